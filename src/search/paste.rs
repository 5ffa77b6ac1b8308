//! Frees a line of what a terminal or a structured log added.

use serde::Deserialize;

use super::constants::{ESCAPE_SPELLINGS, MAX_JSON_LAYERS};
use super::text::{CLOSE, OPEN};

pub fn clean_line(line: &str) -> String {
    let mut text = if line.bytes().any(|byte| [OPEN, CLOSE].contains(&byte.into())) {
        line.replace([OPEN, CLOSE], " ")
    } else {
        line.to_owned()
    };
    if text.contains('"') {
        open_strings(&std::mem::take(&mut text), MAX_JSON_LAYERS, &mut text);
    }
    if text.contains('#') {
        text = with_syslog_blanks(&text);
    }
    without_colours(&text)
}

/// The line that Docker's JSON file wraps, if `line` is one of that file.
pub fn docker_line(line: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Wrapped {
        log: String,
    }

    let Wrapped { log } = line.starts_with("{\"log\":").then(|| serde_json::from_str(line).ok())??;
    Some(log.trim_end().to_owned())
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
