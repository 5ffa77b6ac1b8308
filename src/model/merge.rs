//! Joins two records of one error, field by field. Each field names its rule in `fields.rs`.

use std::collections::BTreeMap;
use std::mem;

use serde_json::Value;

use super::{ProseFormat, Record, UnknownFields};
use crate::text;

/// Which of two records decides, where both state a field that holds one value.
#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    FirstWins,
    LaterWins,
}

impl Record {
    /// Adds `later` to this record, which keeps its identity and its message, and whose text comes first.
    pub fn merge(&mut self, mut later: Self, rank: Rank) {
        if later.has_message() && later.error_message != self.error_message {
            later.message_pattern = None;
        }
        if self.error_code.is_none() && later.error_code.is_some() {
            // The default slug follows the code, and the page must not move.
            self.slug = Some(self.wanted_slug());
            self.error_code = later.error_code.take();
        }
        if self.prose_format != later.prose_format {
            self.make_markdown();
            later.make_markdown();
        }
        if self.sections.is_empty() {
            self.sections_above = mem::take(&mut later.sections_above);
        }
        self.add_code_sections_like(&later);
        later.add_code_sections_like(self);

        let (higher, lower) =
            if rank == Rank::FirstWins { (&mut *self, &mut later) } else { (&mut later, &mut *self) };
        if higher.file_path.is_some() || higher.source_code.is_some() {
            lower.github_url = None;
        }
        let is_other_file =
            higher.file_path.as_ref().zip(lower.file_path.as_ref()).is_some_and(|(a, b)| a != b);
        let mut unknown = mem::take(&mut higher.unknown);
        fill(&mut unknown, mem::take(&mut lower.unknown));

        self.merge_fields(later, &Rules { rank, is_other_file });
        self.published = self.published.map(|_| !self.is_draft());
        if !unknown.is_empty() {
            // One record may have a `title` and the other a `title` of another shape, and JSON has room for one.
            let known = self.to_value();
            unknown.retain(|key, _| known.get(key).is_none());
            self.unknown = unknown;
        }
    }

    /// Makes plain text Markdown that shows the same.
    fn make_markdown(&mut self) {
        if mem::replace(&mut self.prose_format, ProseFormat::Markdown).is_text() {
            self.prose_mut().for_each(|prose| prose.edit(escape));
        }
    }

    /// A page shows a code section in place of its field. So where `other` has one, this record's code needs one too.
    fn add_code_sections_like(&mut self, other: &Self) {
        for key in other.code_sections.keys() {
            if let Some(code) = self.to_value()[key].as_str().filter(|code| other.to_value()[key] != *code) {
                let fence = text::delimiter(code, '`', 3);
                let section = format!("{fence}\n{}\n{fence}", code.trim_end());
                self.code_sections.entry(key.clone()).or_insert(section);
            }
        }
    }

    fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("a record's keys are text")
    }
}

pub(super) struct Rules {
    rank: Rank,
    is_other_file: bool,
}

impl Rules {
    /// The first record's value stays.
    pub fn first<T>(&self, _first: &mut T, _later: T) {}

    /// The value of the record that ranks higher, if it states one.
    pub fn ranked<T>(&self, first: &mut Option<T>, later: Option<T>) {
        *first = if self.rank == Rank::FirstWins { first.take().or(later) } else { later.or(first.take()) };
    }

    /// Like `ranked`, for a part of the throw site. The line of one file is never given to another.
    pub fn place<T>(&self, first: &mut Option<T>, later: Option<T>) {
        if !self.is_other_file {
            self.ranked(first, later);
        } else if self.rank == Rank::LaterWins {
            *first = later;
        }
    }

    /// What both records have, without repeats.
    pub fn both<T: Append>(&self, first: &mut T, later: T) {
        first.append(later);
    }

    /// Like `both`, for text in the record's `proseFormat`.
    pub fn prose<T: Append>(&self, first: &mut T, later: T) {
        first.append(later);
    }
}

pub(super) trait Append {
    fn append(&mut self, more: Self);
}

impl Append for bool {
    fn append(&mut self, more: Self) {
        *self |= more;
    }
}

impl Append for String {
    fn append(&mut self, more: Self) {
        if self.is_empty() {
            *self = more;
        } else if *self != more {
            self.extend(["\n\n", &more]);
        }
    }
}

impl Append for Option<String> {
    fn append(&mut self, more: Self) {
        if let Some(more) = more {
            self.get_or_insert_default().append(more);
        }
    }
}

impl<T: PartialEq> Append for Vec<T> {
    fn append(&mut self, mut more: Self) {
        more.retain(|item| !self.contains(item));
        self.extend(more);
    }
}

impl<T: Append + Default> Append for BTreeMap<String, T> {
    fn append(&mut self, more: Self) {
        more.into_iter().for_each(|(key, value)| self.entry(key).or_default().append(value));
    }
}

/// Adds the keys that `fields` lacks, also within an object such as `catalogFields`.
fn fill(fields: &mut UnknownFields, more: UnknownFields) {
    for (key, value) in more {
        match (fields.entry(key).or_insert(Value::Null), value) {
            (Value::Object(inner), Value::Object(more)) => fill(inner, more),
            (unstated @ Value::Null, value) => *unstated = value,
            _ => {}
        }
    }
}

/// Code between backticks means the same in both formats.
fn escape(text: &mut String) {
    let escaped = |words: &str| -> String {
        let escape = |c: char| "\\*_[]<>#~|&$".contains(c).then_some('\\').into_iter().chain([c]);
        words.chars().flat_map(escape).collect::<String>().replace('\n', "  \n")
    };
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { escaped(part) } else { part.to_owned() });
    *text = parts.collect::<Vec<_>>().join("`");
}
