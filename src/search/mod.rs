//! The search index, and the ranking that finds an error from a pasted log.
//!
//! A log is read as its events (`stream`, `events`, `plain_output`), each event is matched on its own (`rank`), and
//! `log` ranks the hits of all of them.
//!
//! The index has two parts. *Entries* hold the errors, each filed under an anchor: a rare piece of its
//! message. A log that holds the message holds the anchor, so one round of fetches finds it. *Terms* map
//! words to entries, for text that matches no message.
//!
//! The browser ranks with `static/search/`, where each file mirrors the module of the same name. Both sides
//! count in UTF-16 units and score in integers, and `tests/search/cases.json` holds them to one result.

mod anchor;
mod bounds;
mod chain;
mod codes;
mod constants;
mod events;
mod format;
mod index;
mod line_ends;
mod log;
mod log_line;
mod near;
mod paste;
mod plain_output;
mod problem;
mod query;
mod quoted_source;
mod rank;
mod recognise;
mod shards;
mod spelling;
mod stream;
mod template;
mod terms;
mod text;
mod trace;
mod value_bounds;
mod words;

pub use events::Event;
pub use format::LibraryLinks;
pub use index::build;
pub use log::{match_events, search, search_text};
pub use log_line::Level;
pub use near::Piece;
pub use problem::SearchProblem;
pub use rank::Hit;
pub use recognise::Label;
pub use shards::Shards;
pub use stream::Events;

use crate::model::message::{Part, Style};
use crate::model::{ErrorId, FormerMessage, History, Tag};
use crate::route::Route;

type Location = (Box<str>, Option<u32>, Option<Box<str>>);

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
    /// The file, the line and the function of each further place that raises it.
    pub locations: &'a [Location],
    pub title: Option<&'a str>,
    /// The start of the explanation.
    pub summary: Option<&'a str>,
    pub history: Option<&'a History>,
    pub severity: &'a str,
    pub language: Option<&'a str>,
    pub tags: Vec<&'a Tag>,
}

impl<'a> Document<'a> {
    /// An error that is only a class, such as `IntegrityError`, is found by that as others are by their code.
    pub fn with_class_as_code(self) -> Self {
        let is_class =
            |text: &&str| !text.contains(' ') && (text.ends_with("Error") || text.ends_with("Exception"));
        let has_words = || {
            let mut parts = self.style.template(self.message, self.pattern).into_iter();
            parts.any(|part| matches!(part, Part::Literal(text) if text.contains(char::is_alphanumeric)))
        };
        let own = self
            .class
            .filter(|class| class.ends_with(self.message) && !self.message.contains(' ') || !has_words());
        let class = own
            .or(Some(self.message))
            .filter(is_class)
            .and_then(|class| class.rsplit(['.', ':', '\\']).next());
        Self { code: self.code.or(class), ..self }
    }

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
