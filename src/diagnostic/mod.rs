//! Diagnostics are data: collected, sorted, then printed for people, as JSON or as annotations.
//!
//! Each module lists what can go wrong in it as one enum that implements [`Problem`]. Every code has
//! a record in `records/errbook/`, and a released code never changes its meaning.

mod collector;
mod excerpt;
pub mod hint;
mod human;
mod machine;
mod path;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use collector::Collector;
use excerpt::Excerpt;
pub use human::human;
pub use machine::{annotations, serialize};
pub use path::shown_path;

/// One kind of thing that can go wrong. Its `Display` is the message.
pub trait Problem: fmt::Display {
    /// `EB` and three digits.
    fn code(&self) -> &'static str;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
    /// Advice, which is not counted and which `--strict` lets pass.
    Note,
}

impl Level {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A place in a file. Lines and columns count from 1, columns in characters; line 0 is the whole file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: Arc<Path>,
    pub line: u32,
    pub column: u32,
}

impl Location {
    pub fn whole(file: &Path) -> Self {
        Self { file: file.into(), line: 0, column: 0 }
    }

    pub fn start(file: &Path) -> Self {
        Self { file: file.into(), line: 1, column: 1 }
    }

    /// The place just after `text`, UTF-8 that starts here.
    pub fn after(&self, text: &[u8]) -> Self {
        let add = |to: u32, count: usize| to.saturating_add(count.try_into().unwrap_or(u32::MAX));
        let (column, last_line) = match memchr::memrchr(b'\n', text) {
            Some(newline) => (1, &text[newline + 1..]),
            None => (self.column, text),
        };
        let characters = || last_line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Self {
            file: Arc::clone(&self.file),
            line: add(self.line, memchr::memchr_iter(b'\n', text).count()),
            column: add(column, if last_line.is_ascii() { last_line.len() } else { characters() }),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", shown_path(&self.file)),
            line => write!(f, "{}:{line}:{}", shown_path(&self.file), self.column),
        }
    }
}

/// Diagnostics order as they are printed: by file, line and column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub location: Option<Location>,
    pub level: Level,
    pub code: &'static str,
    pub message: String,
    /// Suggestions, one a line.
    pub help: Vec<String>,
    /// The path of the field at fault, such as `sections[0].title`.
    field: Option<Box<str>>,
    excerpt: Option<Box<Excerpt>>,
    /// How many more of this code a [`Collector`] counted and did not keep.
    omitted: u32,
}

impl Diagnostic {
    pub fn error(problem: impl Problem) -> Self {
        Self {
            location: None,
            level: Level::Error,
            code: problem.code(),
            message: problem.to_string(),
            help: Vec::new(),
            field: None,
            excerpt: None,
            omitted: 0,
        }
    }

    pub fn warning(problem: impl Problem) -> Self {
        Self { level: Level::Warning, ..Self::error(problem) }
    }

    pub fn note(problem: impl Problem) -> Self {
        Self { level: Level::Note, ..Self::error(problem) }
    }

    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// Points at the bytes `span` of `text`, the whole content of `file`, and underlines them.
    pub fn in_text(self, file: &Path, text: &str, span: Range<usize>) -> Self {
        self.in_part(&Location::start(file), text, span)
    }

    /// Like [`Self::in_text`], for `text` that is the part of a file from `start` on.
    pub fn in_part(self, start: &Location, text: &str, span: Range<usize>) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let location = start.after(&text.as_bytes()[..span.start]);
        Self { excerpt: Some(Box::new(Excerpt::new(text, span))), ..self.at(location) }
    }

    pub fn in_field(self, path: &str) -> Self {
        Self { field: Some(path.into()), ..self }
    }

    pub fn help(mut self, suggestion: impl Into<String>) -> Self {
        self.help.push(suggestion.into());
        self
    }

    pub fn helps(mut self, suggestions: impl IntoIterator<Item = String>) -> Self {
        self.help.extend(suggestions);
        self
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}

/// How many problems of `level` the diagnostics stand for.
pub fn count(diagnostics: &[Diagnostic], level: Level) -> usize {
    diagnostics.iter().filter(|d| d.level == level).map(|d| 1 + d.omitted as usize).sum()
}

/// Why a command stopped. The diagnostics are still to be printed.
#[derive(Debug)]
pub enum Failure {
    /// The input has errors: exit status 1. The list is empty where they were already shown.
    Input(Vec<Diagnostic>),
    /// Wrong usage, or a fault of the environment: exit status 2.
    Environment(Box<Diagnostic>),
}

impl Failure {
    pub fn environment(diagnostic: Diagnostic) -> Self {
        Self::Environment(Box::new(diagnostic))
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances =
        candidates.into_iter().map(|candidate| (strsim::osa_distance(word, candidate), candidate));
    distances
        .min()
        .filter(|(distance, _)| *distance <= word.chars().count().div_ceil(3))
        .map(|(_, candidate)| candidate)
}

/// `text` with a visible stand-in for each character that a terminal would act on.
pub fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |c: char| match c {
        '\t' => Some(' '),
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        _ => None,
    };
    if text.chars().any(|c| stand_in(c).is_some()) {
        text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
    } else {
        text.into()
    }
}

fn sorted(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut sorted: Vec<&Diagnostic> = diagnostics.iter().collect();
    sorted.sort();
    sorted
}
