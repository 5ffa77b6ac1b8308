//! Java's properties format, as `java.util.Properties` reads it. The java-properties crate would bring in regex.

use super::{Resource, message_format, span_of};

pub fn parse(text: &str) -> Vec<Resource> {
    let mut resources = Vec::new();
    let mut lines = text.lines().map(str::trim_start);
    while let Some(first) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!']) {
            continue;
        }
        let mut whole = first.to_owned();
        while whole.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            whole.pop();
            whole.extend(lines.next());
        }
        let (key, value) = split(&whole);
        let at = span_of(text, first).start;
        let (key, text) = (unescape(key), message_format::unquote(&unescape(value)));
        resources.push(Resource { key, text, comment: None, key_at: at, text_at: at });
    }
    resources
}

/// The key ends at the first `=`, `:` or blank that is not escaped.
fn split(line: &str) -> (&str, &str) {
    let mut is_escaped = false;
    let ends_key = |c: char| {
        let ends = !is_escaped && (matches!(c, '=' | ':') || c.is_ascii_whitespace());
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    let (key, rest) = line.split_at(line.find(ends_key).unwrap_or(line.len()));
    (key, rest.trim_start().strip_prefix(['=', ':']).unwrap_or(rest).trim_start())
}

fn unescape(text: &str) -> String {
    // UTF-16, so that the two escapes of a surrogate pair become one character.
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let code = after.strip_prefix('u').and_then(|digits| u16::from_str_radix(digits.get(..4)?, 16).ok());
        let (unit, length) = match (code, after.as_bytes().first()) {
            (Some(code), _) => (Some(code), 5),
            (_, Some(b'n')) => (Some(0x0a), 1),
            (_, Some(b'r')) => (Some(0x0d), 1),
            (_, Some(b't')) => (Some(0x09), 1),
            (_, Some(b'f')) => (Some(0x0c), 1),
            (_, Some(b'\\')) => (Some(0x5c), 1),
            _ => (None, 0),
        };
        units.extend(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
