//! Finds the paths and names of which Markdown takes a part for markup: `C:\me\.config` loses a backslash, and
//! `__init__.py` becomes a bold "init".

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

/// Bounds the work for a text that is nothing but such words.
const MAX_WORDS: usize = 20;
const MAX_WORD_LENGTH: usize = 120;

/// Names between double underscores that are code even with no `.py` or `(` beside them.
const SPECIAL_NAMES: &[&str] = &[
    "init", "main", "name", "file", "dict", "class", "call", "new", "del", "eq", "hash", "len", "iter",
    "str", "repr", "enter", "exit", "getattr", "getitem", "slots", "future", "pycache", "proto", "tests",
    "mocks", "version",
];

pub struct Finder<'a> {
    text: &'a str,
    /// Where the last piece of text ended. The backslash of an escape lies between two pieces.
    text_end: usize,
    pub words: Vec<String>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, text_end: 0, words: Vec::new() }
    }

    pub fn see(&mut self, event: &Event, range: &Range<usize>) {
        let is_eaten = match event {
            Event::Text(_) => {
                let follows_gap = std::mem::replace(&mut self.text_end, range.end) < range.start;
                follows_gap && self.text[..range.start].ends_with('\\') && is_path(self.word_at(range.start))
            }
            Event::Start(Tag::Emphasis | Tag::Strong) => self.is_part_of_name(range),
            _ => false,
        };
        if is_eaten && self.words.len() < MAX_WORDS {
            let word = self.word_at(range.start);
            if !self.words.iter().any(|known| known == word) {
                self.words.push(word.to_owned());
            }
        }
    }

    fn word_at(&self, at: usize) -> &'a str {
        let is_in_word = |c: &char| !c.is_whitespace() && !"\"'()[]|,`".contains(*c);
        let length = |chars: &mut dyn Iterator<Item = char>| -> usize {
            chars.take(MAX_WORD_LENGTH).take_while(is_in_word).map(char::len_utf8).sum()
        };
        let (before, after) = self.text.split_at(at);
        let word = &self.text[at - length(&mut before.chars().rev())..at + length(&mut after.chars())];
        word.trim_end_matches(['.', ':', ';', '!', '?'])
    }

    fn is_part_of_name(&self, emphasis: &Range<usize>) -> bool {
        let (before, typed, after) =
            (&self.text[..emphasis.start], &self.text[emphasis.clone()], &self.text[emphasis.end..]);
        let inside = typed.trim_matches(['*', '_']);
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        if typed.starts_with('*') {
            // `src/**/*.rs`, `*.c and lib*` and `2*n*m`.
            let is_product = before.ends_with(is_letter) && after.starts_with(is_letter);
            return is_product
                || before.ends_with('/') && inside.starts_with(['/', '.'])
                || inside.ends_with('/')
                    && after.starts_with(['/', '.', '*'])
                    && !inside.starts_with(is_letter);
        }
        let goes_on = after.starts_with('(')
            || after.strip_prefix(['.', '/']).is_some_and(|rest| rest.starts_with(is_letter));
        // One underscore is rather meant, as for the placeholder in `collection._name_.type`.
        typed.starts_with("__")
            && inside.chars().all(|c| is_letter(c) || c == '_')
            && (before.ends_with(['.', '/', '\\']) || goes_on || SPECIAL_NAMES.contains(&inside))
    }
}

/// Whether its backslashes part folders. In `C:\\me` and `a\_b` the author wrote them as escapes.
fn is_path(word: &str) -> bool {
    let starts_name = |text: &str| text.starts_with(char::is_alphanumeric);
    let single = word.replace("\\\\", "/");
    word.strip_prefix("\\\\").is_some_and(|rest| starts_name(rest) && !rest.contains("\\\\"))
        || single.contains(":\\")
        || single.contains("%\\")
        || single.split('\\').skip(1).any(starts_name)
}
