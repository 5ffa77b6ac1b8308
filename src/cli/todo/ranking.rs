//! Orders the unexplained errors by how much an explanation would help.

use std::cmp::Reverse;
use std::io;

use rayon::prelude::*;

use super::tally::Tally;
use crate::collection::{Collection, Entry};
use crate::model::language::Visibility;
use crate::model::{CodeFacts, Language};

const PUBLIC_MODIFIERS: [&str; 4] = ["public", "pub", "export", "open"];
const PRIVATE_MODIFIERS: [&str; 5] = ["private", "protected", "internal", "fileprivate", "defp"];

/// Compared field by field: the greater comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// False for an error that today's code no longer raises.
    pub is_present: bool,
    pub hits: usize,
    pub is_tested: bool,
    pub is_public: bool,
    pub places: usize,
}

pub fn unexplained<'a>(
    collection: &'a Collection,
    tally: Option<&Tally>,
) -> io::Result<Vec<(&'a Entry, Priority)>> {
    let rate = |entry: &'a Entry| {
        let facts = if entry.has_facts { collection.record(entry)?.facts } else { CodeFacts::default() };
        let priority = Priority {
            is_present: !entry.is_removed(),
            hits: tally.and_then(|tally| tally.hits.get(&entry.id)).map_or(0, |hits| hits.count),
            is_tested: facts.provoked_by.is_some(),
            is_public: is_public(&facts, entry.language),
            places: 1 + facts.locations.len(),
        };
        Ok((entry, priority))
    };
    let unexplained = collection.entries.par_iter().filter(|entry| !entry.is_explained);
    let mut ranked = unexplained.map(rate).collect::<io::Result<Vec<_>>>()?;
    ranked.sort_by_cached_key(|&(entry, priority)| (Reverse(priority), entry.severity_rank()));
    Ok(ranked)
}

/// Whether the library's users can call the function: by a modifier in its signature, or else by its
/// language's default or naming convention.
fn is_public(facts: &CodeFacts, language: Option<Language>) -> bool {
    let Some(function) = facts.function.as_deref() else { return false };
    let name = function.rsplit(['.', ':']).next().unwrap_or(function);
    // `pub(crate)` is one word, and so no modifier.
    let words = facts.signature.as_deref().unwrap_or_default().split_whitespace();
    let modifiers: Vec<&str> = words.take_while(|word| !word.contains('(')).collect();
    let has_one_of = |known: &[&str]| modifiers.iter().any(|word| known.contains(word));
    let is_hidden =
        |part: &str| part.starts_with(['_', '#']) && !part.ends_with("__") && part != "__construct";
    if has_one_of(&PRIVATE_MODIFIERS) || function.split(['.', ':']).any(is_hidden) {
        return false;
    }
    has_one_of(&PUBLIC_MODIFIERS)
        || match Language::row(language).visibility {
            Visibility::Never => false,
            Visibility::Capitalized => name.starts_with(char::is_uppercase),
            Visibility::Without(words) => !has_one_of(words),
        }
}
