//! The lists by which a library is browsed: its errors by folder, severity, language, code and release.
//!
//! They hold indexes into [`super::Collection::entries`], and only of errors that are listed. Removed errors
//! appear among the [`Change`]s alone.

mod changes;
mod folders;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

pub use changes::{Change, ChangeKind};
pub use folders::FolderTree;

use super::Entry;
use crate::text::NaturalOrder;

pub struct Lists {
    /// Those that issues report, the most reported first. Then folder by folder, with those that have no file last.
    /// The subsets keep this order.
    pub all: Vec<usize>,
    pub folders: FolderTree,
    /// The most severe first. Empty where all errors have one severity.
    pub severities: Vec<Subset>,
    /// The one with most errors first. Empty where they name fewer than two languages.
    pub languages: Vec<Subset>,
    /// Empty where all errors are explained.
    pub explained: Vec<usize>,
    /// Those that have a code, in its order.
    pub by_code: Vec<usize>,
    /// The newest release first.
    pub changes: Vec<Change>,
}

pub struct Subset {
    pub name: Box<str>,
    pub errors: Vec<usize>,
}

impl Lists {
    /// `library` is the part of `entries` that holds its errors.
    pub(super) fn new(entries: &[Entry], library: Range<usize>) -> Self {
        let (mut folders, mut all) = FolderTree::new(entries, library.clone());
        if all.iter().any(|&error| entries[error].reports > 0) {
            all.sort_by_key(|&error| Reverse(entries[error].reports));
            for folder in &mut folders.folders {
                folder.places.sort_by_key(|place| Reverse(entries[place.error()].reports));
            }
        }
        let severities =
            subsets(&all, |error| Some((entries[error].severity_rank(), &*entries[error].severity)));
        let mut languages = subsets(&all, |error| Some((0, entries[error].language?.name())));
        languages.sort_by_key(|language| Reverse(language.errors.len()));
        let mut explained: Vec<usize> =
            all.iter().copied().filter(|&error| entries[error].is_explained).collect();
        if explained.len() == all.len() {
            explained = Vec::new();
        }
        let (by_code, changes) = (by_code(entries, &all), changes::of(entries, library));
        Self { all, folders, severities, languages, explained, by_code, changes }
    }

    /// Whether so few errors are explained that it is worth pointing them out.
    pub fn are_explanations_rare(&self) -> bool {
        (1..=self.all.len() / 2).contains(&self.explained.len())
    }

    /// Whether the library is a catalogue of codes, whose own list is their table.
    pub fn is_table(&self) -> bool {
        self.by_code.len() == self.all.len() && !self.folders.has_subfolders()
    }
}

/// Groups `errors` by a rank and a name. One group alone would only repeat the library's list.
fn subsets<'a>(errors: &[usize], key: impl Fn(usize) -> Option<(usize, &'a str)>) -> Vec<Subset> {
    let mut groups: BTreeMap<(usize, &str), Vec<usize>> = BTreeMap::new();
    for (key, error) in errors.iter().filter_map(|&error| Some((key(error)?, error))) {
        groups.entry(key).or_default().push(error);
    }
    if groups.len() < 2 {
        return Vec::new();
    }
    groups.into_iter().map(|((_, name), errors)| Subset { name: name.into(), errors }).collect()
}

fn by_code(entries: &[Entry], errors: &[usize]) -> Vec<usize> {
    let mut coded: Vec<(&str, usize)> =
        errors.iter().filter_map(|&error| Some((entries[error].code.as_deref()?, error))).collect();
    // Codes of one width often mix digits and letters, as `22012` and `2E000` do, and count like numbers.
    if coded.iter().all(|(code, _)| code.len() == coded[0].0.len()) {
        coded.sort_by_cached_key(|(code, _)| code.to_ascii_uppercase());
    } else {
        coded.sort_by_key(|&(code, _)| NaturalOrder(code));
    }
    coded.into_iter().map(|(_, error)| error).collect()
}
