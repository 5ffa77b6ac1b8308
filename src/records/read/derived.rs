//! Recognises the files that an export derives from its records: the manifest, the indexes, the lists
//! of tags and of published libraries, and the search data. A record can have the same name, so the
//! first value in the file decides.

use std::path::Path;

use super::ignored::{name_of, names_below};
use super::items::keys;
use super::items::kind::{self, Kind};
use crate::formats::tree::{Members, Node};

/// How likely a file is to be derived from the records of an export, going by its place.
#[derive(Clone, Copy, PartialEq)]
pub enum Derived {
    No,
    /// It has the name of a derived file.
    Perhaps,
    /// It has the name of one, and the export's `repos` folder is beside it.
    Likely,
}

pub fn by_place(root: &Path, path: &Path) -> Derived {
    let is = |path: &Path, names: &[&str]| names.iter().any(|name| name_of(path).eq_ignore_ascii_case(name));
    let mut folders = path.ancestors().skip(1).take(names_below(root, path).count().saturating_sub(1));
    let top = match folders.find(|folder| is(folder, &["search"])) {
        Some(search) => search,
        None if is(path, &["manifest.json", "manifest.json.gz", "index.json", "index.json.gz"]) => {
            path.parent().filter(|folder| is(folder, &["info"])).unwrap_or(path)
        }
        None if is(path, &["published.json", "tags.json"]) && is_in_export(path) => path,
        None => return Derived::No,
    };
    if is_in_export(top) { Derived::Likely } else { Derived::Perhaps }
}

fn is_in_export(path: &Path) -> bool {
    path.with_file_name("repos").is_dir()
}

impl Derived {
    /// Whether a file in such a place is derived, given its `first` value (`None` if that cannot be
    /// parsed) and whether that is in a list.
    pub fn is_confirmed_by(self, first: Option<Node>, is_listed: bool) -> bool {
        let members = match first {
            Some(Node::Object(members)) => members,
            Some(_) => return true,
            None => return self == Self::Likely,
        };
        match kind::of(&members) {
            Kind::Envelope(_) => false,
            // Search data has words for keys, so it can have any key, but not with text for its value.
            _ if !has_text(&members, &["repo", "errorMessage", "title"]) => true,
            Kind::Record => is_index_entry(&members, is_listed && self == Self::Likely),
            Kind::Library => self == Self::Likely,
            Kind::Article => is_listed,
            Kind::EmptyList | Kind::Other => true,
        }
    }
}

/// An entry has an id and little else. Only in an export's own list may it spell out `errorMessage`.
fn is_index_entry(members: &Members, may_have_message: bool) -> bool {
    let has_message = members.iter().any(|(key, _)| keys::typo_of(key, &["errorMessage"]).is_some());
    has_text(members, &["id"])
        && !has_text(members, &["documentation", "sourceCode"])
        && (may_have_message || !has_message)
}

fn has_text(members: &Members, names: &[&'static str]) -> bool {
    kind::position(members, names, |node| node.as_text().is_some()).is_some()
}
