//! Orders the unexplained errors by how much an explanation would help.

use std::cmp::Reverse;
use std::io;

use rayon::prelude::*;

use super::tally::Tally;
use crate::collection::{Collection, Entry};
use crate::model::{Mention, Record};

/// How the languages' own classes for a programmer's slip start.
const SLIPS: [&str; 8] = [
    "KeyError",
    "IndexError",
    "IndexOutOf",
    "StopIteration",
    "NoSuchElement",
    "Assertion",
    "NotImplemented",
    "NullPointer",
];
const BUGS: [&str; 5] =
    ["unreachable", "should not happen", "should never", "internal error", "not implemented"];

/// Compared field by field: the greater comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// False for an error that today's code no longer raises.
    pub is_present: bool,
    pub hits: usize,
    /// How many issues report it.
    pub reports: usize,
    /// False where the project's docs already speak of it.
    lacks_answer: bool,
    is_deliberate: bool,
    /// A project gives a code to the errors that it expects users to meet.
    has_code: bool,
    pub is_tested: bool,
    pub is_public: bool,
    pub places: usize,
}

pub fn unexplained<'a>(
    collection: &'a Collection,
    tally: Option<&Tally>,
) -> io::Result<Vec<(&'a Entry, Priority)>> {
    let rate = |entry: &'a Entry| {
        let record = collection.record(entry)?;
        let facts = &record.facts;
        let priority = Priority {
            is_present: !entry.is_removed(),
            hits: tally.and_then(|tally| tally.hits.get(&entry.id)).map_or(0, |hits| hits.count),
            reports: record
                .issue_count
                .map_or(record.mentions_of(Mention::ISSUE).count(), |count| count as usize),
            lacks_answer: !record.has_answer(),
            is_deliberate: !is_incidental(&record),
            has_code: record.error_code.is_some() && record.file_path.is_some(),
            is_tested: facts.provoked_by.is_some(),
            is_public: facts.is_public(entry.language),
            places: 1 + facts.locations.len(),
        };
        Ok((entry, priority))
    };
    let unexplained = collection.entries.par_iter().filter(|entry| !entry.is_explained);
    let mut ranked = unexplained.map(rate).collect::<io::Result<Vec<_>>>()?;
    ranked.sort_by_cached_key(|&(entry, priority)| (Reverse(priority), entry.severity_rank()));
    Ok(ranked)
}

/// An error that mimics the language's own, as a collection's `KeyError` does, or that only a bug can cause. A reader
/// needs no page for it.
fn is_incidental(record: &Record) -> bool {
    let class = record.error_class.as_deref().unwrap_or("");
    let function = record.facts.function.as_deref().unwrap_or("");
    let is_operator = function.ends_with("__")
        && !["__init__", "__new__", "__call__"].iter().any(|name| function.ends_with(name));
    let message = record.error_message.to_lowercase();
    is_operator
        || SLIPS.iter().any(|slip| class.starts_with(slip))
        || BUGS.iter().any(|sign| message.contains(sign))
}
