//! Finds a message in code by its letters alone, so that quotes, escapes and line breaks do not matter.

use memchr::memmem;

use crate::formats::escape::Escapes;
use crate::scan::message_text;
use crate::scan::source::SourceFile;

/// The most letters that an expression between two fragments of a message may have.
const WIDEST_GAP: usize = 200;

/// The letters and digits of a file, without its comments.
pub struct Letters {
    letters: String,
    line_starts: Vec<usize>,
}

impl Letters {
    pub fn of(source: &SourceFile) -> Self {
        let (mut letters, mut line_starts) = (String::new(), Vec::new());
        for (_, line) in source.code_lines() {
            line_starts.push(letters.len());
            // The `f` of `f"..."` would stand in the middle of a message that is split over lines.
            let unprefixed = line.trim_start_matches(['f', 'r', 'b', 'u', 'L']);
            let decoded =
                Escapes::USUAL.decode(if unprefixed.starts_with(['"', '\'']) { unprefixed } else { line });
            letters.push_str(&message_text::letters(&decoded));
        }
        Self { letters, line_starts }
    }

    pub fn as_str(&self) -> &str {
        &self.letters
    }

    /// The lines on which `fragments` start, where all of them follow one another closely.
    pub fn lines_with(&self, fragments: &[String]) -> Vec<u32> {
        let starts = starts_of(fragments, &self.letters);
        let mut lines: Vec<u32> =
            starts.map(|start| self.line_starts.partition_point(|&at| at <= start) as u32).collect();
        lines.dedup();
        lines
    }
}

/// Each offset in `text` from which all `fragments` follow one another closely.
pub fn starts_of<'a>(fragments: &'a [String], text: &'a str) -> impl Iterator<Item = usize> {
    let text = text.as_bytes();
    fragments.split_first().into_iter().flat_map(move |(first, others)| {
        memmem::find_iter(text, first).filter(move |start| {
            let end = others.iter().try_fold(start + first.len(), |at, fragment| {
                let window = &text[at..text.len().min(at + WIDEST_GAP + fragment.len())];
                memmem::find(window, fragment.as_bytes()).map(|gap| at + gap + fragment.len())
            });
            end.is_some()
        })
    })
}
