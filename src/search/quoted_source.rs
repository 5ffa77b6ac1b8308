//! Tells the source code that a trace quotes from what the program printed. pytest and others list
//! whole functions, with the messages of errors that were never raised.

use super::bounds::chunk_start;
use super::constants::{MAX_LINE_NUMBER_DIGITS, SOURCE_REACH};
use super::text::{Gap, Kind, Text};

/// Whether `at` is inside a string on a numbered line, or one from which an error is raised.
pub fn is_quoted_source(log: &Text, at: usize) -> bool {
    let earliest = at.saturating_sub(SOURCE_REACH);
    let Some(line) = (earliest..=at).rfind(|&start| log.gap(start) == Gap::Line) else { return false };
    let Some(quote) = (line..at).find(|&before| log.is_one_of(before, "\"'`")) else { return false };
    // Python quotes only the first line of a statement, and the printed message follows it. So a
    // later line is code only if it starts with its string, be that `f"`.
    let starts_with_string = (line + 1..quote).all(|next| log.kind(next - 1) < Kind::Lower);
    is_numbered(log, line)
        || (line..quote).any(|before| log.is_one_of(before, "=")) && is_raised_next(log, at)
        || raising_bracket(log, earliest, at).is_some_and(|at| at >= line || starts_with_string)
}

/// As in `12 | code` and `> 12 │ code`.
fn is_numbered(log: &Text, line: usize) -> bool {
    let start = line + usize::from(log.kind(line) == Kind::Symbol);
    let digits = (start..log.len()).take_while(|&at| log.kind(at) == Kind::Digit).count();
    (1..=MAX_LINE_NUMBER_DIGITS).contains(&digits)
        && matches!(log.source[log.source_range(start..start + digits).end..], [0x20, 0x7c | 0x2502, ..])
}

/// Whether the next line starts with `raise`, as it does after `message = "…"`.
fn is_raised_next(log: &Text, at: usize) -> bool {
    let Some(next) = (at + 1..at + SOURCE_REACH).find(|&start| log.gap(start) == Gap::Line) else {
        return false;
    };
    let start = next + usize::from(log.is_one_of(next, ">"));
    start + "raise".len() < log.len() && log.has_at(start, "raise")
}

/// The bracket of a `raise X(`, `throw X(` or `new X(` that is still open at `at`.
fn raising_bracket(log: &Text, earliest: usize, at: usize) -> Option<usize> {
    let mut closed = 0;
    for before in (earliest..at).rev() {
        if log.is_one_of(before, ")") {
            closed += 1;
        } else if log.is_one_of(before, "(") && closed > 0 {
            closed -= 1;
        } else if log.is_one_of(before, "(") {
            let callee = chunk_start(log, before + 1);
            if matches!(log.folded(chunk_start(log, callee)..callee).as_str(), "raise" | "throw" | "new") {
                return Some(before);
            }
        }
    }
    None
}
