//! Terms: what the word index is keyed by.
//!
//! A term is a word, a part of an identifier, two ideographs or one symbol. Keys that are not text start
//! with a symbol and are longer, so they cannot clash with one.

use std::ops::Range;

use super::text::{Gap, Kind, Text};

/// `#` and the start of an id. The entry settles the rest.
pub fn of_id(id: &str) -> String {
    format!("#{id:.6}")
}

/// `=` and a whole code.
pub fn of_code(code: &Text) -> String {
    format!("={}", code.folded(0..code.len()))
}

/// Before a word of an explanation. Only typed queries look those up, so a log does not pay for them.
pub const PROSE: &str = "~";

/// `@`, the initial of a filter, and the place of its value in the manifest's list.
pub fn of_facet(initial: char, place: usize) -> String {
    format!("@{initial}{place}")
}

/// The term for `word` as a whole. `C++` and `C#` keep their signs, and an ideograph takes the next one.
pub fn whole(text: &Text, word: &Range<usize>) -> Range<usize> {
    let is_attached = |at: usize, set: &str| text.gap(at) == Gap::None && text.is_one_of(at, set);
    let further = if text.kind(word.start) == Kind::Ideograph {
        usize::from(text.gap(word.end) == Gap::None && text.kind(word.end) == Kind::Ideograph)
    } else if is_attached(word.end, "+") && is_attached(word.end + 1, "+") {
        2
    } else {
        usize::from(word.len() == 1 && is_attached(word.end, "#"))
    };
    word.start..word.end + further
}

/// The parts of an identifier such as `parseHTTPHeader`, `ERR_INVALID_ARG` or `TS2345`. A plain word has none.
pub fn parts<'a>(text: &'a Text, word: &Range<usize>) -> impl Iterator<Item = Range<usize>> + 'a {
    let Range { start: first, end: last } = *word;
    let starts_part = move |at: usize| match (text.kind(at - 1), text.kind(at)) {
        (Kind::Upper, Kind::Upper) => at + 1 < last && text.kind(at + 1) == Kind::Lower,
        (Kind::Upper, Kind::Lower) => false,
        (before, after) => before != after,
    };
    let mut start = first;
    let ends = (first + 1..=last).filter(move |&at| at == last || starts_part(at));
    ends.map(move |end| std::mem::replace(&mut start, end)..end).filter(move |part| {
        (2..last - first).contains(&part.len()) && text.kind(part.start) != Kind::Underscore
    })
}

pub fn symbols(text: &Text) -> impl Iterator<Item = Range<usize>> {
    (0..text.len()).filter(|&at| text.kind(at) == Kind::Symbol).map(|at| at..at + 1)
}
