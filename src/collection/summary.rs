//! What lists say of an error that has a code and no message.

use crate::markdown::{self, Node};
use crate::model::Record;
use crate::text;

const MAX_LENGTH: usize = 140;

/// The first sentence of its prose, as plain text. Quotes and notes above that are passed over.
pub fn of(record: &Record) -> Option<String> {
    let sections = record.sections.iter().map(|section| &section.body);
    let mut texts = record.documentation.iter().chain(&record.trigger_scenarios).chain(sections);
    let paragraph = texts.find_map(|text| {
        if record.prose_format.is_text() {
            return text.trim().split("\n\n").next().map(str::to_owned);
        }
        let nodes = markdown::parse(text).nodes;
        let paragraphs = nodes.iter().filter_map(|node| Node::children_of(node, "p"));
        paragraphs.map(markdown::plain).find(|words| !words.is_empty())
    })?;
    // A full stop ends a sentence only before a capital, which `e.g. this` lacks.
    let mut stops = paragraph.match_indices(". ").map(|(at, _)| at + 1);
    let end = stops.find(|&end| paragraph[end + 1..].starts_with(char::is_uppercase));
    Some(text::shorten(&paragraph[..end.unwrap_or(paragraph.len())], MAX_LENGTH))
}
