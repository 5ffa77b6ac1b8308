//! What is wrong with one item, by the position of the node at fault. The file's format turns
//! positions into places in its text, and only when there is something to report.

use crate::diagnostic::{Diagnostic, Location};
use crate::formats::tree::Spans;

/// Bounds the work for an item in which everything is wrong.
const MAX_PER_LEVEL: usize = 100;

/// The way from the top of an item to one of its nodes. It lives on the stack.
#[derive(Clone, Copy)]
pub enum FieldPath<'a> {
    Top,
    Member { of: &'a FieldPath<'a>, index: usize, key: &'a str },
    Item { of: &'a FieldPath<'a>, index: usize },
}

impl FieldPath<'_> {
    /// Such as `sections[0].title`.
    pub fn name(&self) -> String {
        match *self {
            Self::Top => String::new(),
            Self::Member { of: Self::Top, key, .. } => key.to_owned(),
            Self::Member { of, key, .. } => format!("{}.{key}", of.name()),
            Self::Item { of, index } => format!("{}[{index}]", of.name()),
        }
    }

    fn path(&self) -> Vec<usize> {
        match *self {
            Self::Top => Vec::new(),
            Self::Member { of, index, .. } | Self::Item { of, index } => [of.path(), vec![index]].concat(),
        }
    }
}

/// Which text of a node to underline.
#[derive(Clone, Copy)]
pub enum Part {
    Key,
    Value,
    /// The first character: of an object, its brace.
    Start,
}

#[derive(Default)]
pub struct Findings(Vec<(Diagnostic, Vec<usize>, Part)>);

impl Findings {
    pub fn add(&mut self, diagnostic: Diagnostic, place: &FieldPath, part: Part) {
        if self.0.iter().filter(|(other, ..)| other.level == diagnostic.level).count() < MAX_PER_LEVEL {
            self.0.push((diagnostic, place.path(), part));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For an item that has no text of its own to point into.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0.into_iter().map(|(diagnostic, ..)| diagnostic).collect()
    }

    /// Points each finding into `text`, the part of a file from `start` on.
    pub fn locate(self, start: &Location, text: &str, spans: &Spans) -> Vec<Diagnostic> {
        let locate = |(diagnostic, path, part): (Diagnostic, Vec<usize>, Part)| {
            let Spans { key, value, .. } = spans.descend(&path);
            let span = match part {
                Part::Key => key.clone(),
                Part::Value => value.clone(),
                Part::Start => value.start..value.start + 1,
            };
            diagnostic.in_part(start, text, span)
        };
        self.0.into_iter().map(locate).collect()
    }
}
