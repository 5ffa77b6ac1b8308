//! The spellings in which keys are accepted, and the keys of what is not a record.

use crate::formats::tree::{Members, Node};

pub const SECTION: &[&str] = &["title", "body"];
pub const ARTICLE: &[&str] = &[
    "slug",
    "title",
    "summary",
    "background",
    "commonCauses",
    "fixes",
    "proseFormat",
    "aiAssisted",
    "match",
];
pub const CAUSE: &[&str] = &["cause", "detail"];
pub const LIBRARY: &[&str] = &["repo", "description", "language", "stars", "defaultBranch"];

/// What people write for a required key when they go by its meaning.
const SYNONYMS: [(&str, &[&str]); 2] =
    [("errorMessage", &["message", "msg", "error", "errorMsg"]), ("repo", &["repository", "library"])];

/// Whether `written` is `name` but for letter case and what stands between its words.
/// A leading underscore counts, for a database's `_id` is not the record's `id`.
pub fn same(written: &str, name: &str) -> bool {
    !written.starts_with('_') && letters(written).eq(letters(name))
}

/// The one of `names` that `written` spells.
pub fn find(written: &str, names: &[&'static str]) -> Option<&'static str> {
    let exact = names.iter().find(|name| **name == written);
    exact.or_else(|| names.iter().find(|name| same(written, name))).copied()
}

/// The first value that is not blank, under any spelling of `name`.
pub fn value<'a>(members: &'a Members, name: &str) -> Option<&'a Node<'a>> {
    members.iter().find(|(key, node)| same(key, name) && !node.is_blank()).map(|(_, node)| node)
}

/// The one of `names` that `written` is a misspelling of. It must be close, since unknown keys are allowed.
pub fn typo_of(written: &str, names: &[&'static str]) -> Option<&'static str> {
    let plain = |text: &str| letters(text).map(char::from).collect::<String>();
    let written = plain(written);
    let allowed = if written.len() < 8 { 1 } else { 2 };
    let near =
        names.iter().filter(|name| name.len() > 2 && name.len().abs_diff(written.len()) <= allowed + 1);
    let (distance, name) = near.map(|name| (strsim::osa_distance(&written, &plain(name)), *name)).min()?;
    (distance <= allowed).then_some(name)
}

/// Whether `written` was probably meant for the required key `name`.
pub fn stands_for(written: &str, name: &'static str) -> bool {
    typo_of(written, &[name]).is_some()
        || SYNONYMS.iter().any(|(key, synonyms)| *key == name && find(written, synonyms).is_some())
}

fn letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes()
        .filter(|byte| !matches!(byte, b'_' | b'-' | b' ' | b'/'))
        .map(|byte| byte.to_ascii_lowercase())
}
