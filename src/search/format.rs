//! The files of the index. `index` writes them; `shards` and `static/search/shards.js` read them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::anchor::Filter;
use crate::model::ErrorId;

pub const VERSION: u32 = 3;

/// A shard is JSON inside this call, since a page opened from disk may load a script but not fetch a file.
pub const SHARD_START: &str = "errbookShard(";
pub const SHARD_END: &str = ");\n";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub version: u32,
    pub base_url: Option<String>,
    pub libraries: Vec<String>,
    pub severities: Vec<String>,
    pub languages: Vec<String>,
    /// Terms so common that their lists are not worth fetching for a longer query.
    pub common: Vec<String>,
    /// For each shard of entries, its hash and how many entries it numbers. Numbers run on across shards.
    /// An anchor's shard is the anchor modulo the count of shards.
    pub entries: Vec<(String, u32)>,
    /// For each shard of terms, its hash and its first term. Terms are sorted across shards.
    pub terms: Vec<(String, String)>,
    /// For each length from `SHORTEST_SPELLING` on, the hash of the shard that lists the site's words of that
    /// length, commonest first, or "" if there are none. Their numbers follow those of the shards of terms.
    pub spellings: Vec<String>,
    /// The hash of the last shard, which has the [`LibraryLinks`] of each library.
    pub links: String,
    pub anchors: Filter,
}

/// Where a reader goes on whose error is not in the site. In an address, `QUERYTEXT` and `QUERYTITLE` stand for
/// what they pasted.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LibraryLinks<'a> {
    pub repo: &'a str,
    /// The library's page, from the site's root.
    pub url: &'a str,
    pub search_issues: Option<String>,
    pub new_issue: Option<String>,
}

/// One error. Where the anchor of its code or of a former wording leads to another shard, that one has a copy
/// after its numbered entries.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IndexedError<'a> {
    pub id: ErrorId,
    /// The present wording, and then the former ones.
    pub wordings: Vec<Wording<'a>>,
    pub severity: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Cow<'a, str>>,
    pub repo: Cow<'a, str>,
    pub url: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code_anchor: Option<(u32, CodeKind)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Cow<'a, str>>,
    /// Where it is raised. The first is the record's own file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<IndexedPlace<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed_in: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least_since: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least_until: Option<Cow<'a, str>>,
}

impl IndexedError<'_> {
    /// Whether it is no longer found in the code, be it removed for sure or not.
    pub fn has_ended(&self) -> bool {
        self.removed_in.is_some() || self.at_least_until.is_some()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Wording<'a> {
    /// The message as literal, placeholder, literal and so on. It starts and ends with a literal.
    pub parts: Vec<Cow<'a, str>>,
    /// There is none for an error whose message is only its code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<u32>,
    /// The last release that had a former wording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Cow<'a, str>>,
}

/// What it says of a log that it holds a code.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CodeKind {
    /// It names the error.
    Distinctive,
    /// It does so after a cue, as in `error #418`.
    Number,
    /// It names only a group of the library's errors.
    Shared,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct IndexedPlace<'a> {
    /// The end of the source file's path.
    pub path: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<Cow<'a, str>>,
}

/// A term and its postings. A posting is `TERM_SOURCES * step + place`, where the step is the entry's number less
/// that of the posting before.
pub type Postings = (String, Vec<u32>);

/// Where in an entry a term is. The shorter the text, the more one word of it says.
#[derive(Clone, Copy)]
pub enum TermSource {
    /// In a tag or the title, or in the name of the file or the library.
    Metadata,
    LongText,
    MediumText,
    ShortText,
}

pub const TERM_SOURCES: u32 = 4;
