//! What the search index needs of a record beside the fields that lists show.

use crate::model::{History, Record};

/// How much of the explanation's first paragraph is searched, in bytes.
const SUMMARY_LENGTH: usize = 240;
/// How many of an error's places a stack trace is compared with.
const MAX_PLACES: usize = 12;

/// A file, a line and a function.
type Place = (Box<str>, Option<u32>, Option<Box<str>>);

#[derive(Clone, Default)]
pub struct SearchDetails {
    pub title: Option<Box<str>>,
    /// The start of the explanation, as Markdown.
    pub summary: Option<Box<str>>,
    /// The function that raises the error in its own file.
    pub function: Option<Box<str>>,
    /// Each further place that raises it.
    pub locations: Box<[Place]>,
    pub history: Option<Box<History>>,
}

impl SearchDetails {
    pub(super) fn of(record: &Record) -> Self {
        let (facts, history) = (&record.facts, &record.history);
        let locations = facts.locations.iter().take(MAX_PLACES - 1);
        Self {
            title: record.title.as_deref().map(Box::from),
            summary: record.documentation.as_deref().and_then(summary).map(Box::from),
            function: facts.function.as_deref().map(Box::from),
            locations: locations
                .map(|place| {
                    (
                        place.file_path.as_str().into(),
                        place.line_number,
                        place.function.as_deref().map(Box::from),
                    )
                })
                .collect(),
            history: (*history != History::default()).then(|| Box::new(history.clone())),
        }
    }
}

/// The first paragraph that is prose, cut after a word.
fn summary(markdown: &str) -> Option<&str> {
    let is_prose = |block: &&str| {
        !block.is_empty() && !block.starts_with(['#', '<', '|', '~']) && !block.contains("```")
    };
    let paragraph = markdown.split("\n\n").map(str::trim).find(is_prose)?;
    let start = &paragraph[..paragraph.floor_char_boundary(SUMMARY_LENGTH)];
    Some(start.rsplit_once(' ').filter(|_| start.len() < paragraph.len()).map_or(start, |(words, _)| words))
}
