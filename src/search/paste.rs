//! What the reader pasted, cut to size and freed of what a terminal or a structured log added.

use std::io::{self, Read};
use std::path::Path;

use super::constants::{ESCAPE_SPELLINGS, MAX_JSON_LAYERS, PASTE_END_BYTES};
use super::text::{CLOSE, OPEN};
use crate::diagnostic::Diagnostic;
use crate::fs::encoding;

pub struct Paste {
    pub(super) text: String,
    /// Whether the middle was left out.
    pub is_clipped: bool,
}

impl Paste {
    pub fn new(text: &str) -> Self {
        let is_clipped = text.len() > 2 * PASTE_END_BYTES;
        let kept = if is_clipped {
            let (head, tail) = (
                text.ceil_char_boundary(PASTE_END_BYTES),
                text.floor_char_boundary(text.len() - PASTE_END_BYTES),
            );
            &format!("{}\n…\n{}", &text[..head], &text[tail..])
        } else {
            text
        };
        let mut opened = String::with_capacity(kept.len());
        open_strings(&kept.replace([OPEN, CLOSE], " "), MAX_JSON_LAYERS, &mut opened);
        Self { text: without_margins(&without_colours(&with_syslog_blanks(&opened))), is_clipped }
    }

    /// Reads a stream of any length in bounded memory. Adds a note if its encoding is guessed.
    pub fn read(input: impl Read, notes: &mut Vec<Diagnostic>) -> io::Result<Self> {
        const KEPT: usize = 4 * PASTE_END_BYTES;
        let (mut input, mut bytes) = (encoding::without_mark(input), Vec::new());
        while input.by_ref().take(KEPT as u64).read_to_end(&mut bytes)? == KEPT {
            if bytes.len() > 2 * KEPT {
                // A cut through a character would leave a line that is no longer UTF-8.
                let start = |at: usize| (at..at + 4).find(|&at| bytes[at] & 0xc0 != 0x80).unwrap_or(at);
                bytes.drain(start(KEPT)..start(bytes.len() - KEPT));
            }
        }
        // Line by line, since programs that share a log need not share an encoding.
        let lines: Vec<_> =
            bytes.split_inclusive(|&byte| byte == b'\n').map(|line| encoding::decode(line, None)).collect();
        notes.extend(lines.iter().find_map(|line| line.note(Path::new("<stdin>"))));
        Ok(Self::new(&lines.into_iter().map(|line| line.text).collect::<String>()))
    }
}

/// Copies `text`, with each string that is a field's value unescaped and marked off.
fn open_strings(text: &str, layers: usize, out: &mut String) {
    let mut rest = text;
    while let Some(quote) = find_quote(rest, true).filter(|_| layers > 0) {
        let (before, after) = (&rest[..quote], &rest[quote + 1..]);
        out.push_str(&rest[..=quote]);
        let Some(length) = find_quote(after, false) else {
            rest = after;
            continue;
        };
        let content = &after[..length];
        let last = before.trim_end_matches(' ').chars().next_back();
        if last.is_none_or(|last| ":=([,\n".contains(last)) {
            out.push(OPEN);
            open_strings(decode(content).as_deref().unwrap_or(content), layers - 1, out);
            out.push(CLOSE);
        } else {
            out.push_str(content);
        }
        out.push('"');
        rest = &after[length + 1..];
    }
    out.push_str(rest);
}

/// The first double quote that no backslash escapes.
fn find_quote(text: &str, past_lines: bool) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().take_while(|&byte| past_lines || byte != b'\n').position(|byte| {
        let is_quote = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_quote
    })
}

/// `content` read as the inside of a JSON string, unless it is none or is a path like `C:\new`.
fn decode(content: &str) -> Option<String> {
    if !content.contains('\\') || matches!(content.as_bytes(), [b'A'..=b'Z', b':', b'\\', b'a'..=b'z', ..]) {
        return None;
    }
    serde_json::from_str(&format!("\"{content}\"")).ok()
}

/// Undoes rsyslog's `#012`, `#015` and `#011`. `error #012` and `order#0123` are left alone.
fn with_syslog_blanks(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut from = 0;
    for (at, _) in text.match_indices("#01") {
        let (blank, next) = match text.as_bytes()[at + 3..] {
            [b'1', ref rest @ ..] => ('\t', rest.first()),
            [b'2' | b'5', ref rest @ ..] => ('\n', rest.first()),
            _ => continue,
        };
        let is_number = match next {
            Some(b'0'..=b'9') => true,
            Some(b'#' | b'A'..=b'Z' | b'a'..=b'z') => false,
            _ => text[..at].ends_with(' '),
        };
        if !is_number {
            out.push_str(&text[from..at]);
            out.push(blank);
            from = at + 4;
        }
    }
    out + &text[from..]
}

/// Drops terminal codes. Copying often loses or respells their escape character, so `[31m` is one too,
/// unless its bracket closes, as that of `[5min, 1h]` does.
fn without_colours(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut rest, mut is_coloured) = (text, false);
    while let Some(bracket) = rest.find('[') {
        let bracket =
            bracket + usize::from(rest[..bracket].ends_with('^') && rest[bracket..].starts_with("[["));
        let (before, after) = (&rest[..bracket], &rest[bracket + 1..]);
        let bare = ESCAPE_SPELLINGS.iter().find_map(|escape| before.strip_suffix(escape));
        let parameters = after.bytes().take_while(|byte| b"0123456789;?".contains(byte)).count();
        let is_reset = matches!(&after[..parameters], "" | "0" | "00" | "22" | "39");
        let closes =
            || after.bytes().find(|byte| b"[]()\n".contains(byte)).is_some_and(|byte| b"])".contains(&byte));
        let is_code = match after.as_bytes()[parameters..] {
            [last, ..] if bare.is_some() => last.is_ascii_alphabetic(),
            [b'm', next, ..] if is_reset && is_coloured && !next.is_ascii_lowercase() => true,
            [b'm', ..] => parameters > 0 && (after[..parameters].contains(';') || !closes()),
            _ => false,
        };
        is_coloured = if is_code { !is_reset } else { is_coloured };
        out.push_str(if is_code { bare.unwrap_or(before) } else { &rest[..=bracket] });
        rest = if is_code { &after[parameters + 1..] } else { after };
    }
    out + rest
}

/// Drops what pytest (`E   `) and Compose (`web-1  | `) put before each line, and so inside a long message.
fn without_margins(text: &str) -> String {
    fn without_margin(line: &str) -> &str {
        let name =
            line.bytes().take_while(|byte| byte.is_ascii_lowercase() || b"0123456789_-".contains(byte));
        let (name, rest) = line.split_at(name.count());
        let is_service =
            name.starts_with(char::is_alphabetic) && (name.contains(['-', '_']) || rest.starts_with("  "));
        let after_service = rest.trim_start_matches(' ').strip_prefix("| ").filter(|_| is_service);
        after_service.or_else(|| line.strip_prefix("E  ")).unwrap_or(line)
    }
    text.split_inclusive('\n').map(without_margin).collect()
}
