//! The files of the index. `index` writes them; `shards` and `static/search/shards.js` read them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::anchor::Filter;
use crate::model::ErrorId;

pub const VERSION: u32 = 1;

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
    pub anchors: Filter,
}

/// One error. Where its code's anchor leads to another shard, that one has a copy after its numbered entries.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IndexedError<'a> {
    pub id: ErrorId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<u32>,
    /// The message as literal, placeholder, literal and so on. It starts and ends with a literal.
    pub parts: Vec<Cow<'a, str>>,
    pub severity: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Cow<'a, str>>,
    pub repo: Cow<'a, str>,
    pub url: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Cow<'a, str>>,
    /// Only a distinctive code has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code_anchor: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Cow<'a, str>>,
    /// The end of the source file's path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Cow<'a, str>>,
}

/// A term and its postings. A posting is `TERM_SOURCES * step + place`, where the step is the entry's number less
/// that of the posting before.
pub type Postings = (String, Vec<u32>);

/// Where in an entry a term is. The shorter the text, the more one word of it says.
#[derive(Clone, Copy)]
pub enum TermSource {
    /// In a tag, or in the name of the file or the library.
    Metadata,
    LongText,
    MediumText,
    ShortText,
}

pub const TERM_SOURCES: u32 = 4;
