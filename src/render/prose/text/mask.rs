//! Lets the Markdown parser see only the little Markdown that plain text may hold.
//!
//! The parser gets a copy of the text in which every other special character is a comma, and every
//! digit a letter. The copy has the same length, so what is shown is cut from the original, and
//! nothing in it can vanish.

use std::ops::Range;

use crate::render::prose::is_live;

const INERT: u8 = b',';

/// What stands for each byte in the copy, until its place is found to give it a meaning.
const MASKED: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        table[index] = match index as u8 {
            b'\\' | b'<' | b'>' | b'&' | b'_' | b'#' | b'=' | b'!' | b'~' | b'|' | b'*' | b'[' | b']'
            | b'+' | b'-' | 0 => INERT,
            b'0'..=b'9' => b'x',
            byte => byte,
        };
        index += 1;
    }
    table
};

/// Leaves code spans, fences, lists, live links and `**bold**` to be found.
pub fn mask(text: &str) -> String {
    let mut masked: Vec<u8> = text.bytes().map(|byte| MASKED[usize::from(byte)]).collect();
    unmask_lines(text, &mut masked);
    stray_backticks(text, &mut masked);
    // Only ASCII was replaced, and by ASCII.
    String::from_utf8(masked).unwrap_or_default()
}

fn unmask_lines(text: &str, masked: &mut [u8]) {
    // In a text of one line, `* matches anything` is a sentence.
    let may_list = lines(text.trim()).nth(1).is_some();
    let (mut start, mut open_fence) = (0, None);
    for line in lines(text) {
        let content = line.trim_start_matches([' ', '\t']);
        let marker = list_marker(content).filter(|_| may_list).unwrap_or("");
        let end = start + line.len();
        masked[end - content.len()..][..marker.len()].copy_from_slice(marker.as_bytes());
        let content = content[marker.len()..].trim_start_matches([' ', '\t']);
        if content.starts_with("```") {
            fence(content, end - content.len(), &mut open_fence, masked);
        }
        let masked_line = &mut masked[start..end];
        start = end;
        if line.contains("**") {
            bold(line, masked_line);
        }
        if line.contains("](") {
            links(line, masked_line);
        }
    }
}

/// Each with its end, which for the parser may also be a lone CR.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) =
            text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).map_or(text.len(), |at| at + 1));
        Some(line).filter(|line| !line.is_empty())
    })
}

/// A bullet, or a number of one or two digits: `404. Not found` is no item.
fn list_marker(content: &str) -> Option<&str> {
    let length = match content.as_bytes() {
        [b'-' | b'*', b' ', ..] => 1,
        [b'0'..=b'9', b'.' | b')', b' ', ..] => 2,
        [b'1'..=b'9', b'0'..=b'9', b'.' | b')', b' ', ..] => 3,
        _ => return None,
    };
    let (marker, item) = content.split_at(length);
    item.trim_start_matches([' ', '\t']).starts_with(|c: char| !c.is_control()).then_some(marker)
}

struct Fence {
    backticks: Range<usize>,
    /// What follows a fence on its line is not shown, so it may only be a language.
    hides_text: bool,
}

/// Backticks that start a line, at `at` in the text, are a fence only once they are closed.
fn fence(content: &str, at: usize, open: &mut Option<Fence>, masked: &mut [u8]) {
    let rest = content.trim_start_matches('`');
    let (backticks, info) = (at..at + content.len() - rest.len(), rest.trim_ascii());
    if info.contains('`') {
        return;
    }
    masked[backticks.clone()].fill(INERT);
    match open.take_if(|open| info.is_empty() && backticks.len() >= open.backticks.len()) {
        Some(Fence { hides_text: true, .. }) => {}
        Some(opening) => [opening.backticks, backticks].into_iter().for_each(|run| masked[run].fill(b'`')),
        None => {
            let is_language = info.starts_with(|c: char| c.is_ascii_alphabetic())
                && info.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_.,".contains(c));
            open.get_or_insert(Fence { backticks, hides_text: !info.is_empty() && !is_language });
        }
    }
}

/// A backtick before a word closes nothing, so the quotes of `` `this' and `that' `` stay.
fn stray_backticks(text: &str, masked: &mut [u8]) {
    let mut opening = None;
    for at in memchr::memchr_iter(b'`', text.as_bytes()) {
        let opens = text[..at].chars().next_back().is_none_or(char::is_whitespace)
            && text[at + 1..].starts_with(|c: char| c.is_ascii_alphanumeric() || "_<".contains(c));
        if let Some(stray) = opening.filter(|_| opens) {
            masked[stray] = INERT;
        }
        opening = opens.then_some(at);
    }
}

/// Stars make bold only around words: not in `2**8`, `**kwargs` or `src/**/*.rs`.
fn bold(line: &str, masked: &mut [u8]) {
    let is_outside = |c: Option<char>, marks: &str| {
        c.is_none_or(|c| c.is_whitespace() || !c.is_ascii() || marks.contains(c))
    };
    let mut opening = None;
    for (at, _) in line.match_indices("**") {
        let (before, after) = (line[..at].chars().next_back(), line[at + 2..].chars().next());
        let closes = before.is_some_and(|c| !c.is_whitespace() && !"/(*,".contains(c))
            && is_outside(after, ".,;:!?)]\"'-");
        let opens = after.is_some_and(|c| c.is_alphanumeric() || "`\"'[-<$@".contains(c))
            && is_outside(before, "([\"'");
        match opening {
            Some(start) if closes => {
                masked[start..start + 2].fill(b'*');
                masked[at..at + 2].fill(b'*');
                opening = None;
            }
            _ if opens => opening = Some(at),
            _ => {}
        }
    }
}

/// Brackets make a link only before a live address, and not after a name: `handlers[name](args)`.
fn links(line: &str, masked: &mut [u8]) {
    let mut opening = None;
    for (at, bracket) in line.match_indices(['[', ']']) {
        if bracket == "[" {
            opening = Some(at);
            continue;
        }
        let (Some(start), Some(rest)) = (opening.take(), line[at + 1..].strip_prefix('(')) else { continue };
        let address = &rest[..rest.find([')', ' ', '\t', '[']).unwrap_or(0)];
        let is_code =
            |before: &str| before.ends_with(|c: char| c.is_ascii_alphanumeric() || "_])".contains(c));
        if is_live(address) && rest[address.len()..].starts_with(')') && !is_code(&line[..start]) {
            masked[start] = b'[';
            masked[at] = b']';
            if line[..start].strip_suffix('!').is_some_and(|before| !is_code(before)) {
                masked[start - 1] = b'!';
            }
        }
    }
}
