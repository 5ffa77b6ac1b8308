//! Where a message starts and ends in a line of a log, going by what loggers put around one.

use std::ops::Range;

use super::constants::{
    CLOSERS, LEVELS, MAX_CHUNK_LENGTH, MAX_LOGGER_NAMES, MAX_VALUE_LENGTH, OPENERS, SOURCE_ENDINGS,
};
use super::text::{Gap, Kind, Text};

/// Where the text without blanks that ends at `end` starts.
pub fn chunk_start(log: &Text, end: usize) -> usize {
    let earliest = end.saturating_sub(MAX_CHUNK_LENGTH);
    (earliest..end).rfind(|&start| log.gap(start) != Gap::None).unwrap_or(earliest)
}

/// The text from `start` to the next blank.
fn chunk(log: &Text, start: usize) -> String {
    let end = (start + 1..start + MAX_CHUNK_LENGTH)
        .find(|&end| log.gap(end) != Gap::None)
        .unwrap_or(start + MAX_CHUNK_LENGTH);
    log.folded(start.min(log.len())..end.min(log.len()))
}

/// Whether `chunk` is a level, a time or the number of a build step.
fn is_stamp(chunk: &str) -> bool {
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    LEVELS.contains(&chunk)
        || (is_number(chunk) && chunk.contains(':'))
        || chunk.strip_prefix('#').is_some_and(is_number)
}

/// Whether `at` starts a line, or follows what loggers put before a message: `Error: `, `[main] `, a level, a time.
pub fn follows_prefix(log: &Text, at: usize) -> bool {
    match log.gap(at) {
        Gap::None if log.is_one_of(at - 1, "]") => log.folded(chunk_start(log, at)..at).starts_with("##["),
        Gap::None if at > 1 && log.is_one_of(at - 1, ":") => {
            // Python's default is `ERROR:root:`.
            let before = log.folded(chunk_start(log, at)..at);
            let is_logger =
                matches!(before.split(':').collect::<Vec<_>>()[..], [level, _, _] if LEVELS.contains(&level));
            is_logger || log.kind(at - 2) == Kind::Ideograph
        }
        Gap::None => false,
        Gap::Space => {
            let is_bullet = log.kind(at - 1) == Kind::Symbol && log.chars[at - 1] > 0x7f;
            log.is_one_of(at - 1, ":]|>-=") || is_bullet || is_stamp(&log.folded(chunk_start(log, at)..at))
        }
        gap => gap != Gap::Close,
    }
}

/// Whether only names part `at` from a level or a time, as in `ERROR (main) org.acme.Lock ` or `stderr F `.
fn follows_names(log: &Text, at: usize) -> bool {
    let mut end = at;
    for _ in 0..=MAX_LOGGER_NAMES {
        if !matches!(log.gap(end), Gap::Space | Gap::Wide) {
            return false;
        }
        let start = chunk_start(log, end);
        let before = log.folded(start..end);
        let is_letter = matches!(before.as_str(), "e" | "f" | "w") && log.kind(start) == Kind::Upper;
        if is_stamp(&before) || ((is_letter || before == "**") && log.gap(start) == Gap::Line) {
            return true;
        }
        if !is_letter && !before.contains(['.', '(', ')', '[', ']']) {
            return false;
        }
        end = start;
    }
    false
}

pub fn starts_message(log: &Text, at: usize) -> bool {
    follows_prefix(log, at)
        || follows_names(log, at)
        || (log.gap(at) == Gap::None && log.is_one_of(at - 1, ":'\"`(>"))
}

/// Whether the line ends at `at`, or goes on only with a cause, a closing quote or details.
pub fn ends_message(log: &Text, at: usize) -> bool {
    match log.gap(at) {
        Gap::None if log.is_one_of(at, ")") && log.is_one_of(at + 1, ":") => true,
        Gap::None if log.is_one_of(at, "<") => log.is_one_of(at + 1, "/"),
        Gap::None if log.is_one_of(at, ".)") => log.gap(at + 1) > Gap::Space,
        Gap::None => {
            log.is_one_of(at, ":;'\"`")
                && (log.gap(at + 1) != Gap::None || log.kind(at + 1) <= Kind::Ideograph)
        }
        Gap::Space => log.is_one_of(at, "([{|") || starts_details(log, at),
        gap => gap != Gap::Open,
    }
}

/// Whether a field such as `user=7` starts at `at`, or the place of the error, as in `in /srv/app.php:3`.
fn starts_details(log: &Text, at: usize) -> bool {
    match chunk(log, at).as_str() {
        "--->" => true,
        "at" | "in" => chunk(log, at + 2).contains([':', '/']),
        first => first.contains('=') && log.kind(at) != Kind::Symbol,
    }
}

/// Whether what a runtime adds to a message starts at `at`: a cause, a source line, a logger's fields
/// as JSON or, in Ruby, the class.
fn starts_trailer(log: &Text, at: usize) -> bool {
    match log.gap(at) {
        Gap::None => log.has_at(at, ";nestedexception") || log.has_at(at, "</message>"),
        Gap::Space if log.has_at(at, "{\"") => true,
        Gap::Space => match chunk(log, at).as_str() {
            "--->" => true,
            "at" | "in" => {
                let place = chunk(log, at + 2);
                let is_source = SOURCE_ENDINGS.iter().any(|ending| place.contains(ending));
                is_source
                    && (place.contains(':') || log.has_at(at + 2 + place.encode_utf16().count(), "online"))
            }
            first => first.starts_with('(') && first.ends_with("error)") && log.kind(at + 1) == Kind::Upper,
        },
        _ => false,
    }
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

/// The value with which a message starts: back from `end` to the logger's prefix.
pub fn value_before(log: &Text, span: &Range<usize>, placeholders: &[&str]) -> Range<usize> {
    let pair =
        CLOSERS.iter().position(|closer| log.gap(span.end) == Gap::None && log.is_one_of(span.end, closer));
    let end = span.start;
    let (mut start, mut depth, mut chunks) = (end, 0, 0);
    while !placeholders.is_empty() && end - start < MAX_VALUE_LENGTH && log.gap(start) != Gap::Line {
        let is_tight = log.gap(start) == Gap::None;
        chunks += usize::from(start < end && !is_tight);
        let is_opened = is_tight
            && pair.is_some_and(|pair| {
                log.is_one_of(start - 1, OPENERS[pair])
                    && !(start..end).any(|at| log.is_one_of(at, CLOSERS[pair]))
            });
        // A name may be the value itself, so each placeholder first gets a word.
        let is_prefixed =
            follows_prefix(log, start) || (chunks >= placeholders.len() && follows_names(log, start));
        if depth == 0 && (is_prefixed || is_opened) && (start < end || log.gap(start) == Gap::Open) {
            break;
        }
        depth += i32::from(log.gap(start) == Gap::Close) - i32::from(log.gap(start) == Gap::Open);
        start -= 1;
    }
    start..end
}

/// The value with which a message ends: up to the end of the line, or of the string that holds the message.
pub fn value_after(log: &Text, span: &Range<usize>, placeholders: &[&str]) -> Range<usize> {
    let start = span.end;
    if placeholders.is_empty() || start == log.len() || log.gap(start) == Gap::Close {
        return start..start;
    }
    let (mut end, mut depth) = (start + 1, 0);
    while end - start < MAX_VALUE_LENGTH && log.gap(end) != Gap::Line {
        if depth == 0 && (matches!(log.gap(end), Gap::Wide | Gap::Close) || starts_trailer(log, end)) {
            break;
        }
        depth += i32::from(log.gap(end) == Gap::Open) - i32::from(log.gap(end) == Gap::Close);
        end += 1;
    }
    end = closing(log, span.start, start..end).unwrap_or(end);
    let is_number = matches!(placeholders, [placeholder] if placeholder.starts_with('%') && placeholder.ends_with(['d', 'f', 'i', 'u']))
        && log.kind(start) == Kind::Digit;
    let is_clause_end = |at: usize| log.is_one_of(at, ":,;") && log.gap(at + 1) != Gap::None;
    start
        ..(start + 1..end)
            .find(|&at| is_number && (log.gap(at) != Gap::None || is_clause_end(at)))
            .unwrap_or(end)
}
