//! Finds what a project has already written about each of its errors.
//!
//! Each place to look is a [`Source`]: `docs`, `classes`, `comments` and `test_examples`. `issues` needs a tracker's export and
//! so runs only on request. A source says nothing where it is not sure that a text is about the error.

mod classes;
mod code_comments;
mod comments;
mod docs;
pub mod issues;
mod test_examples;

use crate::config::Settings;
use crate::matching::CodeErrors;
use crate::model::{CodeFacts, Mention};
use crate::scan::Scan;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// An error at the place where its record has it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub file: &'a SourceFile,
    pub site: &'a ThrowSite,
    /// With the error's other places.
    pub facts: &'a CodeFacts,
}

trait Source: Sync {
    fn mentions(&self, subject: Subject) -> Vec<Mention>;
}

pub struct Finder<'a> {
    sources: Vec<Box<dyn Source + 'a>>,
}

impl<'a> Finder<'a> {
    /// `errors` are all of the library's, since a text that fits several is about none.
    pub fn new(scan: &'a Scan<'a>, settings: &Settings, errors: &CodeErrors) -> Self {
        let (docs, classes) =
            rayon::join(|| docs::Docs::read(scan, settings, errors), || classes::Classes::read(scan, errors));
        let tests = test_examples::TestExamples::read(scan);
        Self {
            sources: vec![Box::new(docs), Box::new(classes), Box::new(comments::Comments), Box::new(tests)],
        }
    }

    pub fn mentions(&self, subject: Subject) -> Vec<Mention> {
        let mut found: Vec<Mention> =
            self.sources.iter().flat_map(|source| source.mentions(subject)).collect();
        found.dedup_by(|later, first| later.excerpt == first.excerpt);
        found
    }
}

fn mention(kind: &str, title: Option<String>, url: Option<String>, excerpt: Option<String>) -> Mention {
    Mention { kind: kind.to_owned(), title, url, excerpt, number: None, state: None, hidden: None }
}

/// A mention that starts at `line` of `file`.
fn quote(kind: &str, title: Option<&str>, file: &SourceFile, line: u32, excerpt: String) -> Mention {
    mention(kind, title.map(str::to_owned), Some(format!("{}#L{line}", file.path)), Some(excerpt))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether one of the words of `text` starts with one of `stems`, which are in lower case with spaces between them.
fn has_stem(text: &str, stems: &str) -> bool {
    let starts =
        |word: &str, stem: &str| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
    crate::text::words(text).any(|word| stems.split(' ').any(|stem| starts(word, stem)))
}
