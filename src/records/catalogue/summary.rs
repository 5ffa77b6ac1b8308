//! The line that accounts for a catalogue: what was read, and what was not.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::names;
use crate::text::{self, counted};

/// How many names one list shows.
const MAX_NAMED: usize = 12;
const MAX_NAME_LENGTH: usize = 40;

#[derive(Default)]
pub struct Summary {
    /// Entries with the code and message of an earlier one, to which they add their text.
    pub repeats: usize,
    pub left_out: Vec<String>,
    pub skipped: Vec<String>,
    /// The columns and keys that are neither a field nor among the `extra_fields`, and in how many entries.
    pub private: BTreeMap<String, usize>,
    pub entries: usize,
}

/// What follows the number of errors and their library.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.repeats > 0 {
            let repeats = counted(self.repeats, "entry repeats", "entries repeat");
            write!(f, "; {repeats} an earlier one, and went into it")?;
        }
        let parts: Vec<String> =
            named(&self.left_out).into_iter().chain(self.skipped.iter().cloned()).collect();
        if !parts.is_empty() {
            write!(f, "; left out: {}", parts.join(", "))?;
        }
        // A key with the name of a field may well be published for the other entries.
        let private =
            self.private.iter().map(|(key, &count)| match count < self.entries && names::is_known(key) {
                true => format!("{} of {}", quoted(key), counted(count, "entry", "entries")),
                false => quoted(key),
            });
        match first_few(private) {
            Some(names) => write!(f, "; not published, unless `extra_fields` names them: {names}"),
            None => Ok(()),
        }
    }
}

fn named<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let mut seen = BTreeSet::new();
    first_few(names.into_iter().filter(|name| seen.insert(*name)).map(|name| quoted(name)))
}

/// Long keys and addresses differ at their ends.
fn quoted(name: &str) -> String {
    match name.char_indices().nth_back(2 * MAX_NAME_LENGTH) {
        _ if name.contains(char::is_whitespace) => format!("`{}`", text::shorten(name, MAX_NAME_LENGTH)),
        Some((at, _)) if at > 0 => format!("`…{}`", &name[at..]),
        _ => format!("`{name}`"),
    }
}

fn first_few(mut names: impl Iterator<Item = String>) -> Option<String> {
    let shown: Vec<String> = names.by_ref().take(MAX_NAMED).collect();
    match names.count() {
        _ if shown.is_empty() => None,
        0 => Some(shown.join(", ")),
        more => Some(format!("{} and {more} more", shown.join(", "))),
    }
}

/// Such as `2 hidden rows`, for a `count` above 0.
pub fn some(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| counted(count, one, many))
}

/// Such as ``2 codes (`E1`, `E2`)``, where there are any.
pub fn listed(names: &[String], one: &str, many: &str) -> Option<String> {
    Some(format!("{} ({})", counted(names.len(), one, many), named(names)?))
}
