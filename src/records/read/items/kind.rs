//! Tells what an object is meant to be, from its keys. In doubt it is a record, for a record that
//! lacks a field is reported, while one taken for something else would be lost.

use super::keys;
use crate::formats::tree::{Members, Node};
use crate::model::Record;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Record,
    /// `{"record": ...}`, as the API gives it, with the position of that member.
    Envelope(usize),
    Article,
    Library,
    /// `{"errors": []}`.
    EmptyList,
    Other,
}

/// The keys under which an object holds a list of records, or of libraries.
pub const LIST_KEYS: &[&str] = &["errors", "records", "repos"];

/// A record's keys that the metadata of a library, an article or an index may have too.
const SHARED: &[&str] = &[
    "id",
    "repo",
    "slug",
    "githubUrl",
    "tags",
    "analyzedSha",
    "analyzedAt",
    "contentChangedAt",
    "schemaVersion",
    "language",
    "draft",
    "aiAssisted",
    "proseFormat",
];

pub fn of(members: &Members) -> Kind {
    let has = |names: &[&'static str]| members.iter().any(|(key, _)| keys::find(key, names).is_some());
    if has(&["errorMessage"]) {
        return Kind::Record;
    }
    if let Some(index) = position(members, &["record"], |node| matches!(node, Node::Object(_))) {
        return Kind::Envelope(index);
    }
    let has_stand_in = |name| members.iter().any(|(key, _)| keys::stands_for(key, name));
    let signs_of_record = record_keys(members) + usize::from(has_stand_in("errorMessage"));
    if has(&["repo"]) {
        let is_library = if has(&["stars", "defaultBranch", "errorCount"]) {
            !has_stand_in("errorMessage") && signs_of_record < 2
        } else {
            signs_of_record == 0
                && !has(&["id", "slug"])
                && (has(&["description", "language"]) || has(LIST_KEYS))
        };
        return if is_library { Kind::Library } else { Kind::Record };
    }
    let has_article_text = has(&["background", "commonCauses", "fixes"]);
    if (has(&["slug"]) && has(&["title", "summary"])) || (has(&["slug", "title"]) && has_article_text) {
        Kind::Article
    } else if has(&["errorCode"]) || signs_of_record + usize::from(has_stand_in("repo")) >= 2 {
        Kind::Record
    } else if position(members, LIST_KEYS, |node| *node == Node::List(Vec::new())).is_some() {
        Kind::EmptyList
    } else {
        Kind::Other
    }
}

/// The first member with one of `names` whose value passes `test`.
pub fn position(members: &Members, names: &[&'static str], test: impl Fn(&Node) -> bool) -> Option<usize> {
    members.iter().position(|(key, node)| test(node) && keys::find(key, names).is_some())
}

/// How many keys there are that only a record has. Added fields, such as `title`, may be anyone's.
fn record_keys(members: &Members) -> usize {
    members
        .iter()
        .filter_map(|(key, _)| keys::find(key, Record::ORIGINAL_KEYS))
        .filter(|key| !SHARED.contains(key))
        .count()
}
