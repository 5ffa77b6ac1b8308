//! Placeholders that start with a percent sign: printf's, and those of Go, Java, Python, Ruby and Qt.

use super::Style;
use super::placeholder::{group, is_name_byte};

/// The length of the placeholder with which `text` starts. `before` is the message up to there.
pub fn length(before: &[u8], text: &[u8], style: Style) -> Option<usize> {
    let numbered = || numbered(text).filter(|_| style.has(Style::NUMBERED));
    directive(text, style).or_else(numbered).filter(|&end| !is_prose(before, text, end))
}

fn skip(text: &[u8], at: usize, set: &[u8]) -> usize {
    at + text[at..].iter().take_while(|byte| set.contains(byte)).count()
}

/// The length of `%[name][position][flags][width][.precision][size]conversion`.
fn directive(text: &[u8], style: Style) -> Option<usize> {
    let is_name = |name: &[u8]| name.iter().all(|&byte| is_name_byte(byte) || byte == b'.');
    let mut at = 1;
    if matches!(text.get(at), Some(b'(' | b'<')) {
        match group(&text[at..]).filter(|&length| is_name(&text[2..length])) {
            Some(length) => at += length,
            None if style.has(Style::JAVA) => at += 1,
            None => return None,
        }
    }
    let position = skip(text, at, b"0123456789");
    if position > at && text.get(position) == Some(&b'$') {
        at = position + 1;
    }
    let flags = at;
    at = skip(text, at, b"-+#0,");
    if style.has(Style::PRINTF) && matches!(text.get(at), Some(b' ' | b'\'')) {
        // PHP names its padding after the quote, as in `%'.10d`.
        let has_padding =
            style.has(Style::PHP) && matches!(text[at..], [b'\'', b'.' | b'*', b'1'..=b'9', ..]);
        at = skip(text, at + 1 + usize::from(has_padding), b"-+#0,");
    }
    let has_rare_flag = text[flags..at].iter().any(|flag| b" '".contains(flag));
    at = amount(text, at);
    if text.get(at) == Some(&b'.') {
        at = amount(text, at + 1);
    }
    let end = at + conversion(&text[at..], style)?;
    // These flags are for numbers. Anything else is prose, as in `a % b` or `'%' is`.
    let is_number =
        b"dfgiuxX".contains(&text[end - 1]) && !text.get(end).is_some_and(u8::is_ascii_alphabetic);
    (is_number || !has_rare_flag).then_some(end)
}

/// Passes a width or a precision: `10`, `*`, C's `*2$`, and Go's argument numbers, as in `[2]*[1]`.
fn amount(text: &[u8], at: usize) -> usize {
    let past_index = |at: usize| match text[at..] {
        [b'[', b'1'..=b'9', b']', ..] => at + 3,
        [b'[', b'1'..=b'9', b'0'..=b'9', b']', ..] => at + 4,
        _ => at,
    };
    let start = past_index(at);
    let end = skip(text, start, b"0123456789*");
    past_index(end + usize::from(matches!(text[start..], [b'*', b'1'..=b'9', b'$', ..])))
}

/// The length of the size and the conversion with which `text` starts.
fn conversion(text: &[u8], style: Style) -> Option<usize> {
    match *text {
        [b't' | b'T', field, ref rest @ ..]
            if style.has(Style::JAVA)
                && b"ABCDFHILMNQRSTYZabcdehjklmprsyz".contains(&field)
                && !rest.first().is_some_and(u8::is_ascii_lowercase) =>
        {
            Some(2)
        }
        [b'I', b'6', b'4', b'd' | b'i' | b'u' | b'x' | b'X', ..] => Some(4),
        [b'l', b'l', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..]
        | [b'h', b'h', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..] => Some(3),
        [b'h' | b'l' | b'z' | b'j' | b't', b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..]
        | [b'l' | b'L', b'f' | b'e' | b'g' | b's' | b'c', ..] => Some(2),
        [letter, ..] if b"abcdefgijmnopqrstuvwxEGOSTUX@".contains(&letter) => Some(1),
        [b'A' | b'B' | b'C' | b'F' | b'R', ..] if style.has(Style::PRINTF) => Some(1),
        [b'h' | b'H', ..] if style.has(Style::JAVA) => Some(1),
        _ => None,
    }
}

/// The length of `%1`, Boost's `%1%` or Windows's `%1!d!`.
fn numbered(text: &[u8]) -> Option<usize> {
    match *text {
        [_, b'1'..=b'9', b'!', b'a'..=b'z', b'!', ..] => Some(5),
        [_, b'1'..=b'9', b'%', next, ..] if next.is_ascii_digit() => Some(2),
        [_, b'1'..=b'9', b'%', ..] => Some(3),
        [_, b'1'..=b'9', next, ..] if next.is_ascii_alphanumeric() => None,
        [_, b'1'..=b'9', ..] => Some(2),
        _ => None,
    }
}

/// Tells `50%off`, `5% d`, `%TEMP%`, `a%20file` and `%3E` from `%dms`. The would-be placeholder is `text[..end]`.
fn is_prose(before: &[u8], text: &[u8], end: usize) -> bool {
    let next = text.get(end).copied().unwrap_or(b' ');
    let last = before.last().copied().unwrap_or(b' ');
    match text[..end] {
        [_, b'2'..=b'7', b'A'..=b'F'] | [_, b'0', b'A'] => true,
        [_, b'2', b'0', _] => next.is_ascii_alphabetic(),
        [_, b'A'..=b'Z'] => next.is_ascii_alphanumeric(),
        [_, b' ', ..] => last.is_ascii_alphanumeric() || last == b'}',
        _ => last.is_ascii_digit() && next.is_ascii_lowercase(),
    }
}
