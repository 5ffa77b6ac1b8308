//! Where a text has code, in which nothing else has a meaning.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::{OPTIONS, callouts};

/// The code spans and code blocks of a text, in order.
pub struct CodeRanges(Vec<Range<usize>>);

impl CodeRanges {
    pub fn of(text: &str) -> Self {
        // The parser gets a copy of the same length. In it no tag opens a block that would hide a fence, and the
        // body of `!!! note` belongs to a list item, where otherwise its indentation would make it code.
        let mut masked = text.replace('<', "x").replace("x!--", "<!--").replace('\r', " ");
        for (start, line) in lines(text) {
            let marker = start + callouts::prefix(line).len();
            if callouts::opens_indented(&text[marker..start + line.len()]) {
                masked.replace_range(marker..marker + 5, "-   x");
            }
        }
        let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
        let events = Parser::new_ext(&masked, OPTIONS).into_offset_iter();
        Self(events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect())
    }

    pub fn contains(&self, at: usize) -> bool {
        self.0.get(self.0.partition_point(|range| range.end <= at)).is_some_and(|range| range.start <= at)
    }
}

/// Each line with its end, and the place at which it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)))
}
