//! The syntax of placeholders: printf's and its relatives', and expressions in braces.

use std::ops::Range;

/// No placeholder is longer. The bound keeps the scan linear.
const LONGEST: usize = 160;

/// Where the placeholders of `message` are, in order.
pub fn spans(message: &str) -> Vec<Range<usize>> {
    let bytes = message.as_bytes();
    let mut spans = Vec::new();
    let mut at = 0;
    while let Some(skipped) =
        bytes[at..].iter().position(|byte| matches!(byte, b'%' | b'{' | b'$' | b'#' | b'\\'))
    {
        at += skipped;
        let text = &bytes[at..bytes.len().min(at + LONGEST)];
        let length = match text {
            [b'%', b'%', ..] | [b'{', b'{', ..] => {
                at += 2;
                continue;
            }
            [b'$' | b'#' | b'%', b'{', next, ..] if *next != b'{' => {
                group(&text[1..]).map(|length| length + 1)
            }
            [b'\\', b'(', ..] => group(&text[1..]).filter(|&end| text[end - 1] != b'\\').map(|end| end + 1),
            [b'%', ..] => directive(text).filter(|&end| !is_in_a_word(&bytes[..at], text, end)),
            [b'{', ..] => group(text).filter(|&length| is_field(&text[1..length - 1])),
            _ => None,
        };
        spans.extend(length.map(|length| at..at + length));
        at += length.unwrap_or(1);
    }
    spans
}

/// The length of the bracketed group with which `text` starts, if it closes on the same line.
fn group(text: &[u8]) -> Option<usize> {
    let open = *text.first()?;
    let close = match open {
        b'{' => b'}',
        b'(' => b')',
        b'[' => b']',
        _ => b'>',
    };
    let mut depth = 0;
    let closes = |&byte: &u8| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    };
    text.iter().take_while(|&&byte| byte != b'\n').position(closes).map(|end| end + 1)
}

/// The length of `%[name][position][flags][width][.precision][size]conversion`.
/// A space is not taken as a flag, for the sake of `100% sure`.
fn directive(text: &[u8]) -> Option<usize> {
    let skip = |at: usize, set: &[u8]| at + text[at..].iter().take_while(|byte| set.contains(byte)).count();
    let is_name = |name: &[u8]| name.iter().all(|&byte| is_name_byte(byte) || byte == b'.');
    let mut at = 1;
    if matches!(text.get(at), Some(b'(' | b'<')) {
        at += group(&text[at..]).filter(|&length| is_name(&text[2..length]))?;
    }
    let position = skip(at, b"0123456789");
    if position > at && text.get(position) == Some(&b'$') {
        at = position + 1;
    }
    at = skip(skip(at, b"-+#0,"), b"0123456789*");
    if text.get(at) == Some(&b'.') {
        at = skip(at + 1, b"0123456789*");
    }
    if let [b'[', b'1'..=b'9', b']', ..] = text[at..] {
        at += 3;
    }
    match text[at..] {
        [b'l', b'l', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..]
        | [b'h', b'h', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..] => Some(at + 3),
        [b'h' | b'l' | b'z' | b'j' | b't', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..]
        | [b'l' | b'L', b'f' | b'e' | b'g' | b's' | b'c', ..] => Some(at + 2),
        [conversion, ..] if b"abcdefgijmnopqrstuvwxEGOSTUX@".contains(&conversion) => Some(at + 1),
        _ => None,
    }
}

/// Tells `50%off`, `%TEMP%`, `a%20file` and `%3E` from `%dms`. The would-be directive is `text[..end]`.
fn is_in_a_word(before: &[u8], text: &[u8], end: usize) -> bool {
    let next = text.get(end).copied().unwrap_or(b' ');
    match text[..end] {
        [_, b'2'..=b'7', b'E'] => true,
        [_, b'2', b'0', _] => next.is_ascii_alphabetic(),
        [_, b'A'..=b'Z'] => next.is_ascii_alphabetic(),
        _ => before.last().is_some_and(u8::is_ascii_digit) && next.is_ascii_lowercase(),
    }
}

/// Whether what stands between bare braces is an expression and its format, not JSON, a set or prose.
fn is_field(content: &[u8]) -> bool {
    let mut at = match content {
        [] | [b':' | b'!', ..] => return true,
        [b'0'..=b'9', b',', next, ..] => {
            return *next == b'-' || next.is_ascii_alphabetic() || content.len() == 3;
        }
        [quote @ (b'\'' | b'"'), rest @ ..] => match rest.iter().position(|byte| byte == quote) {
            Some(end) if matches!(rest[end + 1..], [b'.', ..] | [b' ', b'%', ..]) => end + 2,
            _ => return false,
        },
        [first, ..] if is_name_byte(*first) || b"$@(-".contains(first) => 0,
        _ => return false,
    };
    let (mut has_space, mut has_operator) = (false, false);
    while at < content.len() {
        match content[at..] {
            [b'(' | b'[', ..] => at += group(&content[at..]).map_or(0, |length| length - 1),
            [b',' | b'|' | b';', ..] | [b':', b' ' | b'"' | b'\'', ..] => return false,
            [b':', ..] => break,
            [b' ', b'+' | b'-' | b'*' | b'/' | b'%', ..] | [b' ', b'i', b'f', b' ', ..] => {
                has_operator = true
            }
            [b' ', ..] => has_space = true,
            _ => {}
        }
        at += 1;
    }
    has_operator || !has_space
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}
