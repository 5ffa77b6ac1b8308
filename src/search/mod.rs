//! The search index, and the ranking that finds an error from a pasted log.
//!
//! The index has two parts. *Entries* hold the errors, each filed under an anchor: a rare piece of its
//! message. A log that holds the message holds the anchor, so one round of fetches finds it. *Terms* map
//! words to entries, for text that matches no message.
//!
//! The browser ranks with `static/search/`, where each file mirrors the module of the same name. Both sides
//! count in UTF-16 units and score in integers, and `tests/search/cases.json` holds them to one result.
//! `docs/search.md` describes the ranking.

mod anchor;
mod bounds;
mod chain;
mod codes;
mod constants;
mod format;
mod index;
mod near;
mod paste;
mod problem;
mod query;
mod quoted_source;
mod rank;
mod recognise;
mod shards;
mod spelling;
mod template;
mod terms;
mod text;
mod trace;
mod value_bounds;
mod words;

pub use format::LibraryLinks;
pub use index::build;
pub use near::Piece;
pub use paste::Paste;
pub use problem::SearchProblem;
pub use rank::{Hit, search};
pub use recognise::Label;
pub use shards::Shards;

use crate::model::message::Style;
use crate::model::{ErrorId, FormerMessage, History, Tag};
use crate::route::Route;

/// What the index needs to know of one error.
pub struct Document<'a> {
    pub id: ErrorId,
    pub repo: &'a str,
    /// The error page's folder, from the site's root: `apache/iceberg/failed-to-heartbeat/`.
    pub url: &'a str,
    pub message: &'a str,
    pub style: Style,
    /// The record's `messagePattern`, where it is not the default one.
    pub pattern: Option<&'a str>,
    pub code: Option<&'a str>,
    pub class: Option<&'a str>,
    pub file_path: Option<&'a str>,
    pub line: Option<u32>,
    pub function: Option<&'a str>,
    /// The file and the function of each further place that raises it.
    pub locations: &'a [(Box<str>, Option<Box<str>>)],
    pub title: Option<&'a str>,
    /// The start of the explanation.
    pub summary: Option<&'a str>,
    pub history: Option<&'a History>,
    pub severity: &'a str,
    pub language: Option<&'a str>,
    pub tags: Vec<&'a Tag>,
}

impl<'a> Document<'a> {
    fn former_messages(&self) -> &'a [FormerMessage] {
        self.history.map_or(&[], |history| &history.former_messages)
    }
}

pub struct Index {
    /// JSON that names the shards. The search page and the 404 page carry it, to save a round trip.
    pub manifest: String,
    /// The manifest and the shards.
    pub files: Vec<(Route, Vec<u8>)>,
}
