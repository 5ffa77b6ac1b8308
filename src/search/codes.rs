//! Finds an error's code or its id in a log.

use std::ops::Range;

use super::constants::{CODE_CUES, MAX_IDS, STATUS_CUES};
use super::format::CodeKind;
use super::query::Query;
use super::text::{Gap, Kind, Text};

const ID_LENGTH: usize = 16;

/// The ids in the text: the whole of it, `ERR-<id>` and the address `/e/<id>`.
pub fn ids(query: &Query) -> Vec<String> {
    let text = &query.text;
    let is_id = |word: &&Range<usize>| {
        word.len() == ID_LENGTH
            && (word.start..word.end).all(|at| text.is_one_of(at, "0123456789abcdef"))
            && (query.words.len() == 1
                || text.has_before(word.start, "err-")
                || text.has_before(word.start, "/e/"))
    };
    query.words.iter().filter(is_id).take(MAX_IDS).map(|word| text.folded(word.clone())).collect()
}

/// Where the log has `code` as it is spelled, and not as a part of a longer one. Hexadecimal has no case.
pub fn find(query: &Query, code: &str, kind: CodeKind) -> Option<Range<usize>> {
    let (log, needle) = (&query.text, Text::new(code));
    let sign = usize::from(code.starts_with('-'));
    log.occurrences(&needle).map(|start| start..start + needle.len()).find(|place| {
        let is_alone = log.is_boundary(place.start)
            && log.is_boundary(place.end)
            && !joins(log, place.end, "-")
            && (place.start == 0 || !joins(log, place.start - 1, "-"));
        let is_spelled = needle.has_at(0, "0x") || log.written(place.clone()) == code;
        is_alone
            && is_spelled
            && (kind != CodeKind::Number || is_cued(query, &(place.start + sign..place.end)))
    })
}

/// Whether the character at `at` is one of `signs`, with a word right on each side.
fn joins(log: &Text, at: usize, signs: &str) -> bool {
    log.gap(at) == Gap::None
        && log.gap(at + 1) == Gap::None
        && log.is_one_of(at, signs)
        && log.kind(at - 1) != Kind::Symbol
        && log.kind(at + 1) != Kind::Symbol
}

/// Whether what stands around `number` says that it is a code, and not a count, a time or a process.
pub fn is_cued(query: &Query, number: &Range<usize>) -> bool {
    let log = &query.text;
    let is_sign = |at: usize| log.gap(at + 1) != Gap::Line && log.is_one_of(at, "#:=[('\"-");
    let cue_end = number.start - (0..number.start).rev().take(4).take_while(|&at| is_sign(at)).count();
    let signs = log.folded(cue_end..number.start);
    let is_on_line = log.gap(cue_end) != Gap::Line;
    if joins(log, number.end, "-.:/,") && log.kind(number.end + 1) == Kind::Digit {
        return false;
    }
    if let Some(cue) = CODE_CUES.iter().find(|cue| is_on_line && log.has_before(cue_end, cue)) {
        let start = cue_end - cue.len();
        let end = start - usize::from(log.has_before(start, "_"));
        return !STATUS_CUES.iter().any(|status| log.has_before(end, status));
    }
    let is_counted = log.gap(number.end) == Gap::Space
        && (log.kind(number.end) == Kind::Lower || log.has_at(number.end, "---"));
    if is_on_line
        && log.has_before(cue_end, "error")
        && (signs.contains('#') || number.len() >= 3 && !is_counted)
    {
        return true;
    }
    // PostgreSQL's own form is `FATAL: 53300: too many connections`. Nothing is counted with a leading zero.
    let is_labelled = signs == ":" && log.gap(number.start) != Gap::None && log.is_one_of(number.end, ":");
    let is_padded = log.is_one_of(number.start, "0")
        && (log.gap(number.start) != Gap::None || log.is_one_of(number.start - 1, "[('\"="));
    number.len() >= 5 && (is_labelled || is_padded) && query.line_at(number.start).reports_failure
}
