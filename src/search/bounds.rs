//! Where a message starts and ends in a line of a log, going by what loggers put around one.

use super::constants::{LEVELS, MAX_CHUNK_LENGTH, MAX_LOGGER_NAMES};
use super::text::{Gap, Kind, Text};

/// Where the text without blanks that ends at `end` starts.
pub fn chunk_start(log: &Text, end: usize) -> usize {
    let earliest = end.saturating_sub(MAX_CHUNK_LENGTH);
    (earliest..end).rfind(|&start| log.gap(start) != Gap::None).unwrap_or(earliest)
}

/// The text from `start` to the next blank.
pub fn chunk(log: &Text, start: usize) -> String {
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
pub fn follows_names(log: &Text, at: usize) -> bool {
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
        // Node's `[Error: message] {` and Ruby's `#<Class: message>`.
        Gap::None if log.is_one_of(at, "]") => log.is_one_of(at + 1, "{"),
        Gap::None if log.is_one_of(at, ">") => log.gap(at + 1) != Gap::None || log.is_one_of(at + 1, ",>"),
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

/// Whether a message may start at `at` in mid-line: after a clause or a quoted name, or by its capital.
pub fn may_start_message(log: &Text, at: usize) -> bool {
    match log.gap(at) {
        Gap::None => log.is_one_of(at - 1, "[]={*"),
        _ => log.is_one_of(at - 1, ",.;!?)}'\"`") || log.kind(at) == Kind::Upper,
    }
}

/// Whether a message may end at `at` in mid-line: with its sentence, a clause or a bracket.
pub fn may_end_message(log: &Text, at: usize) -> bool {
    match log.gap(at) {
        Gap::None => {
            log.is_one_of(at, ".,!)]}'\"`*")
                && (log.gap(at + 1) != Gap::None || log.kind(at + 1) == Kind::Symbol)
        }
        _ => log.is_one_of(at - 1, ".!?") || log.is_one_of(at, "-") || log.kind(at) == Kind::Upper,
    }
}
