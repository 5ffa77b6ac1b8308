//! Finds the placeholders of a message: fields in braces, `$name`, `<name>` and, through `printf`, `%s`.

use std::ops::Range;

use super::{Style, printf};

/// No placeholder is longer, an ICU plural with all its forms included. The bound keeps the scan linear.
const LONGEST: usize = 320;

/// What follows the argument in ICU's and Java's `MessageFormat`, as in `{0, number}`.
const FORMAT_TYPES: &[&str] =
    &["number", "date", "time", "choice", "plural", "select", "ordinal", "duration", "spellout"];
/// With a blank on each side, these join the parts of an expression in Python or C#.
const OPERATORS: &[&str] = &[
    "or", "and", "not", "in", "is", "for", "as", "??", "?", "==", "!=", "<", ">", "<=", ">=", "<<", ">>", "&",
];

/// Where the placeholders of `message` are, in order.
pub fn spans(message: &str, style: Style) -> Vec<Range<usize>> {
    let bytes = message.as_bytes();
    let mut spans = Vec::new();
    let mut at = 0;
    while let Some(skipped) =
        bytes[at..].iter().position(|byte| matches!(byte, b'%' | b'{' | b'$' | b'#' | b'\\' | b'<'))
    {
        at += skipped;
        let (before, text) = (&bytes[..at], &bytes[at..bytes.len().min(at + LONGEST)]);
        let length = match text {
            [b'{', b'{', ..] if style.has(Style::JAVASCRIPT) && mustache(text).is_some() => mustache(text),
            [b'%', b'%', ..] | [b'{', b'{', ..] | [b'\\', b'$', b'A'..=b'z', ..] => {
                at += 2;
                continue;
            }
            [b'$' | b'#' | b'%', b'{', next, ..] if *next != b'{' => {
                group(&text[1..]).map(|length| length + 1)
            }
            [b'\\', b'(', ..] => group(&text[1..]).filter(|&end| text[end - 1] != b'\\').map(|end| end + 1),
            [b'%', ..] => printf::length(before, text, style),
            [b'{', ..] => group(text).filter(|&length| is_field(&text[1..length - 1], style)),
            [b'$', ..] if style.has(Style::DOLLAR) => variable(before, text, style),
            [b'<', ..] => angled(before, text, style),
            _ => None,
        };
        let length = length.filter(|length| message.is_char_boundary(at + length));
        spans.extend(length.map(|length| at..at + length));
        at += length.unwrap_or(1);
    }
    spans
}

/// The length of the bracketed group with which `text` starts, if it closes on the same line.
pub(super) fn group(text: &[u8]) -> Option<usize> {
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

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The length of the ASCII identifier with which `text` starts.
fn identifier(text: &[u8]) -> usize {
    let length = text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    if text.first().is_some_and(u8::is_ascii_digit) { 0 } else { length }
}

/// The length of `{{name}}` or `{{ name }}`.
fn mustache(text: &[u8]) -> Option<usize> {
    let length = group(text)?;
    let name = text[2..length].strip_suffix(b"}}")?.trim_ascii();
    (!name.is_empty() && name.iter().all(|&byte| is_name_byte(byte) || byte == b'.')).then_some(length)
}

/// The length of `$name`, or of PHP's `$this->name` and `$row[0]`.
fn variable(before: &[u8], text: &[u8], style: Style) -> Option<usize> {
    let end = 1 + identifier(&text[1..]);
    // With no language to go by, `$HOME` is a variable to set, and `Outer$Inner` a class.
    let is_text = style == Style::ANY
        && (!text[1..end].iter().any(u8::is_ascii_lowercase)
            || text[1].is_ascii_uppercase() && before.last().is_some_and(u8::is_ascii_alphanumeric));
    let member = match &text[end..] {
        _ if !style.has(Style::PHP) => 0,
        [b'-', b'>', name @ ..] if identifier(name) > 0 => 2 + identifier(name),
        index @ [b'[', ..] => group(index).unwrap_or(0),
        _ => 0,
    };
    (end > 1 && !is_text).then_some(end + member)
}

/// The length of `<name>` or `<table name>`. `Vec<T>` and `<b>bold</b>` are text.
fn angled(before: &[u8], text: &[u8], style: Style) -> Option<usize> {
    let length =
        text[1..].iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte));
    let (name, rest) = text[1..].split_at(length.count());
    let (first, last) = (name.first()?, name.last()?);
    let is_name = first.is_ascii_alphabetic()
        && last.is_ascii_alphanumeric()
        && name.iter().filter(|&&byte| byte == b' ').count() <= 2;
    let is_type = before.last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'?')
        || before.ends_with(b"::")
        || first.is_ascii_uppercase() && (name.len() == 1 || style.has(Style::JAVASCRIPT));
    let is_element = || rest.windows(name.len() + 2).any(|tag| tag.strip_prefix(b"</") == Some(name));
    (rest.starts_with(b">") && is_name && !is_type && !is_element()).then_some(name.len() + 2)
}

/// Whether what stands between bare braces is an expression and its format, not JSON, a set or prose.
fn is_field(content: &[u8], style: Style) -> bool {
    let has_expressions = style.has(Style::EXPRESSIONS);
    let mut at = match content {
        [] | [b':' | b'!', ..] => return true,
        // Fluent's `{ $name }`.
        [b' ', b'$', name @ .., b' '] => return identifier(name) == name.len(),
        [b'.', first, ..] if style.has(Style::DOTTED) && is_name_byte(*first) => 1,
        [quote @ (b'\'' | b'"'), rest @ ..] => match rest.iter().position(|byte| byte == quote) {
            Some(end) if matches!(rest[end + 1..], [b'.', ..] | [b' ', b'%', ..]) => end + 2,
            Some(end) if has_expressions && rest[end + 1..].starts_with(b" if ") => end + 2,
            _ => return false,
        },
        [first, ..] if is_name_byte(*first) || b"$@(-".contains(first) => 0,
        _ => return false,
    };
    let is_operator = |text: &[u8]| {
        let word = text.split(|&byte| byte == b' ').next().filter(|word| word.len() < text.len());
        has_expressions && OPERATORS.iter().any(|operator| word == Some(operator.as_bytes()))
    };
    let mut has_operator =
        has_expressions && (content.starts_with(b"not ") || content.starts_with(b"await "));
    let mut has_space = false;
    while at < content.len() {
        match &content[at..] {
            [b'(' | b'[', ..] => at += group(&content[at..]).map_or(0, |length| length - 1),
            // A string in an expression may hold anything: `{name or 'a, b'}`.
            [quote @ (b'\'' | b'"'), rest @ ..] if has_operator => {
                at += rest.iter().position(|byte| byte == quote).map_or(0, |end| end + 1);
            }
            [b',', rest @ ..] => return !has_space && is_alignment_or_type(content[0], rest, style),
            [b':', b' ', rest @ ..] => return !has_space && follows_blank_in_format(rest),
            [b'|' | b';', ..] | [b':', b'"' | b'\'', ..] => return false,
            [b':', ..] => break,
            [b' ', b'+' | b'-' | b'*' | b'/' | b'%', ..] | [b' ', b'i', b'f', b' ', ..] => {
                has_operator = true
            }
            [b' ', rest @ ..] if is_operator(rest) => has_operator = true,
            [b' ', ..] => has_space = true,
            _ => {}
        }
        at += 1;
    }
    has_operator || !has_space
}

/// Whether `rest`, after a field's comma, is .NET's alignment (`{0,8:F2}`) or ICU's type (`{n, plural, …}`).
/// `{0, 1}` is a set, unless the language is known to have such fields.
fn is_alignment_or_type(first: u8, rest: &[u8], style: Style) -> bool {
    let trimmed = rest.trim_ascii_start();
    let width = trimmed.strip_prefix(b"-").unwrap_or(trimmed);
    let digits = width.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_tight = trimmed.len() == rest.len();
    let is_alignment = digits > 0
        && match width[digits..] {
            [] => is_tight || style == Style::EXPRESSIONS,
            [next, ..] => next == b':',
        };
    is_alignment
        || is_tight && first.is_ascii_digit() && identifier(rest) > 0
        || FORMAT_TYPES.iter().any(|name| trimmed.starts_with(name.as_bytes()))
}

/// Whether a blank after the colon is a fill or a sign, as in `{x: >10}` and `{x: .2f}`, and not that of `{a: 1}`.
fn follows_blank_in_format(rest: &[u8]) -> bool {
    match rest {
        [b'<' | b'>' | b'^' | b'=', next, ..] => next.is_ascii_digit() || b"{+#.".contains(next),
        [width @ .., b'd' | b'e' | b'f' | b'g'] => {
            width.iter().all(|byte| byte.is_ascii_digit() || b",.".contains(byte))
        }
        _ => false,
    }
}
