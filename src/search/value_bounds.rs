//! Where a value ends that has no literal beyond it: the one that starts a message, or the one that ends it.
//!
//! Such a value borders on what a logger or a wrapper added. Where the two cannot be told apart, it is left out.

use std::ops::Range;

use super::bounds::{chunk, chunk_start, follows_names, follows_prefix};
use super::constants::{
    CLOSERS, MAX_LEADING_WORDS, MAX_VALUE_LENGTH, OPENERS, SOURCE_EXTENSIONS, SOURCE_REACH, TRAILERS,
};
use super::text::{Gap, Kind, Text};

/// By how much the character at `at` deepens the nesting of brackets.
fn nesting(log: &Text, at: usize) -> i32 {
    i32::from(log.is_one_of(at, "([{")) - i32::from(log.is_one_of(at, ")]}"))
}

/// The text before `span` back to the logger's prefix, for a message that starts with `count` placeholders.
pub fn text_before(log: &Text, span: &Range<usize>, count: usize) -> Range<usize> {
    let pair =
        CLOSERS.iter().position(|closer| log.gap(span.end) == Gap::None && log.is_one_of(span.end, closer));
    let end = span.start;
    let (mut start, mut depth, mut chunks) = (end, 0, 0);
    while count > 0 && end - start < MAX_VALUE_LENGTH && log.gap(start) != Gap::Line {
        let is_tight = log.gap(start) == Gap::None;
        chunks += usize::from(start < end && !is_tight);
        let is_quoted = is_tight
            && pair.is_some_and(|pair| {
                log.is_one_of(start - 1, OPENERS[pair])
                    && !(start..end).any(|at| log.is_one_of(at, CLOSERS[pair]))
            });
        // A name may be the value itself, so each placeholder first gets a word.
        let is_prefixed = follows_prefix(log, start) || (chunks >= count && follows_names(log, start));
        let is_start = is_prefixed || is_quoted || nesting(log, start - 1) > 0;
        if depth == 0 && is_start && (start < end || log.gap(start) == Gap::Open) {
            break;
        }
        depth += i32::from(log.gap(start) == Gap::Close) - i32::from(log.gap(start) == Gap::Open);
        start -= 1;
        depth -= nesting(log, start);
    }
    start..end
}

/// `text`, which starts a message, if it is `count` values and no more. `Invalid input, orders` is not.
pub fn leading_value(log: &Text, text: Range<usize>, count: usize) -> Range<usize> {
    let (mut depth, mut words, mut has_clause) = (0, 1, false);
    let mut quote = None;
    for at in text.clone() {
        let is_outside = depth == 0 && quote.is_none();
        if at > text.start && is_outside && log.gap(at) != Gap::None {
            words += 1;
            has_clause |= log.is_one_of(at - 1, ",.;") || words > count && log.is_one_of(at - 1, "'\"`)");
        }
        depth += nesting(log, at);
        if quote == Some(log.chars[at]) {
            quote = None;
        } else if is_outside && log.is_one_of(at, "'\"`") && (at == text.start || log.gap(at) != Gap::None) {
            quote = Some(log.chars[at]);
        }
    }
    if has_clause || words > MAX_LEADING_WORDS * count { text.end..text.end } else { text }
}

/// The value with which a message ends: up to the end of the line, or of the string that holds the message.
pub fn trailing_value(log: &Text, span: &Range<usize>, placeholders: &[&str]) -> Range<usize> {
    let start = span.end;
    if placeholders.is_empty() || start == log.len() || log.gap(start) == Gap::Close {
        return start..start;
    }
    let (mut end, mut strings, mut brackets) = (start + 1, 0, nesting(log, start));
    let is_bracketed = is_in_brackets(log, span.start);
    // Where the logger's fields start, while nothing but fields has followed.
    let mut fields = None;
    while end - start < MAX_VALUE_LENGTH && log.gap(end) != Gap::Line {
        let gap = log.gap(end);
        let is_outside = strings == 0 && brackets <= 0;
        let is_closed = is_outside && is_bracketed && nesting(log, end) < 0;
        if strings == 0 && matches!(gap, Gap::Wide | Gap::Close)
            || is_closed
            || is_outside && starts_trailer(log, end)
        {
            break;
        }
        if is_outside && gap == Gap::Space {
            fields = starts_field(log, end).then(|| fields.unwrap_or(end));
        }
        strings += i32::from(gap == Gap::Open) - i32::from(gap == Gap::Close);
        brackets += nesting(log, end);
        end += 1;
    }
    if let Some(fields) = fields {
        // In `bad options: a=1 b=2`, nothing tells the value from the fields.
        end = if starts_field(log, start) { start } else { fields };
    }
    if end - start > 1 && log.is_one_of(end - 1, ">") && is_inspected(log, span.start) {
        end -= 1;
    }
    end = closing(log, span.start, start..end).unwrap_or(end);
    let is_number = matches!(placeholders, [only] if only.starts_with('%') && only.ends_with(['d', 'f', 'i', 'u']))
        && log.kind(start) == Kind::Digit;
    let is_clause_end = |at: usize| log.is_one_of(at, ":,;") && log.gap(at + 1) != Gap::None;
    let number_end =
        (start + 1..end).find(|&at| is_number && (log.gap(at) != Gap::None || is_clause_end(at)));
    start..number_end.unwrap_or(end)
}

/// Whether a bracket on the same line is still open at `at`, as in Node's `[Error: …]`.
fn is_in_brackets(log: &Text, at: usize) -> bool {
    let mut depth = 0;
    let line =
        (at.saturating_sub(SOURCE_REACH)..at).rev().take_while(|&before| log.gap(before + 1) != Gap::Line);
    line.into_iter().any(|before| {
        depth += nesting(log, before);
        depth > 0
    })
}

/// Whether the message at `at` is inside Ruby's `#<Class: message>`.
fn is_inspected(log: &Text, at: usize) -> bool {
    at > 0 && log.is_one_of(at - 1, ":") && log.folded(chunk_start(log, at)..at).contains("#<")
}

/// Whether `name=` starts at `at`, and is not part of a list with commas.
fn starts_field(log: &Text, at: usize) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    log.kind(at) >= Kind::Lower
        && !log.is_one_of(at - 1, ",")
        && chunk(log, at).split_once('=').is_some_and(|(name, _)| is_name(name))
}

/// Whether `text` has a source file with its line, such as `app.js:3`, or is a PHP file.
fn is_place(text: &str) -> bool {
    let mut extensions = SOURCE_EXTENSIONS.iter().flatten();
    text.ends_with(".php") || extensions.any(|extension| text.contains(&format!(".{extension}:")))
}

/// Whether what a runtime adds to a message starts at `at`: a cause, a stack frame, a logger's fields
/// as JSON or, in Ruby, the class.
fn starts_trailer(log: &Text, at: usize) -> bool {
    let gap = log.gap(at);
    if (gap == Gap::Space || log.is_one_of(at, ";<")) && TRAILERS.iter().any(|cue| log.has_at(at, cue)) {
        return true;
    }
    if gap != Gap::Space {
        return false;
    }
    let first = chunk(log, at);
    if first == "at" || first == "in" {
        let second = chunk(log, at + 2);
        let third = chunk(log, at + 2 + second.encode_utf16().count());
        return is_place(&second) || first == "at" && third.starts_with('(') && is_place(&third);
    }
    first.starts_with('(')
        && (is_place(&first) || first.ends_with("error)") && log.kind(at + 1) == Kind::Upper)
}

/// Where the bracket or quote just before `message` closes within `value`. Pairs inside are passed over.
fn closing(log: &Text, message: usize, value: Range<usize>) -> Option<usize> {
    let pair = OPENERS
        .iter()
        .position(|opener| log.gap(message) == Gap::None && log.is_one_of(message - 1, opener))?;
    let mut depth = 0;
    value.into_iter().find(|&at| {
        let is_closer = log.is_one_of(at, CLOSERS[pair]);
        if log.is_one_of(at, OPENERS[pair])
            && (!is_closer || log.gap(at) != Gap::None || log.is_one_of(at - 1, "=(["))
        {
            depth += 1;
        } else if is_closer && (log.gap(at + 1) != Gap::None || log.kind(at + 1) == Kind::Symbol) {
            depth -= 1;
        }
        depth < 0
    })
}
