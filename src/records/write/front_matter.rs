//! Changes top-level keys of TOML or YAML front matter, and keeps its comments and its order.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Field, Splice, spliced};
use crate::formats::tree::{Members, Node};
use crate::records::read::items::keys;
use crate::records::read::markdown::layout::Notation;

struct KeyValue {
    key: String,
    /// Where the key starts.
    start: usize,
    value: Range<usize>,
    /// A TOML `[table]`, or one `[[table]]` of a list. Its `value` runs from its header to its last key's value.
    has_header: bool,
}

pub struct Keys<'a> {
    text: &'a str,
    syntax: Notation,
    entries: Vec<KeyValue>,
}

impl<'a> Keys<'a> {
    pub fn parse(text: &'a str, syntax: Notation) -> Option<Self> {
        let entries = match syntax {
            Notation::Toml => toml_entries(text)?,
            Notation::Yaml => yaml_entries(text),
        };
        Some(Self { text, syntax, entries })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| keys::same(&entry.key, name))
    }

    /// Nothing where the result would not say just what is meant, as with YAML's flow style.
    pub fn edited(&self, fields: &[&Field], line_end: &str) -> Option<String> {
        let edited =
            spliced(self.text, fields.iter().flat_map(|field| self.splices(field, line_end)).collect());
        let field = |key: &str| fields.iter().find(|(name, _)| keys::same(key, name));
        let (mut before, mut after) = (members(self.text, self.syntax)?, members(&edited, self.syntax)?);
        let is_set = |(key, node): (Cow<str>, Node)| {
            let meant = field(&key).and_then(|(_, value)| value.json()?.parse().ok());
            meant == Some(Value::from(node))
        };
        before.retain(|(key, _)| field(key).is_none());
        let all_are_set = after.extract_if(.., |(key, _)| field(key).is_some()).all(is_set);
        (all_are_set && before == after).then_some(edited)
    }

    fn splices(&self, (name, value): &Field, line_end: &str) -> Vec<Splice> {
        let given: Vec<_> = self.entries.iter().filter(|entry| keys::same(&entry.key, name)).collect();
        let (literal, sign, gap) = match self.syntax {
            Notation::Toml => (value.toml().map(|literal| literal.replace('\n', line_end)), " =", ""),
            Notation::Yaml => (value.json(), ":", " "),
        };
        match literal {
            Some(literal) if given.iter().any(|entry| !entry.has_header) => given
                .iter()
                .map(|entry| (entry.value.clone(), format!("{gap}{literal}{}", self.comments(entry))))
                .collect(),
            literal => {
                let end = self.end_of_keys();
                let added = literal.map(|literal| (end..end, format!("{name}{sign} {literal}{line_end}")));
                given.iter().map(|entry| self.removal(entry)).chain(added).collect()
            }
        }
    }

    /// Where a new key goes: below the last one that is outside any TOML table.
    fn end_of_keys(&self) -> usize {
        let last = self.entries.iter().filter(|entry| !entry.has_header).map(|entry| entry.value.end).max();
        last.map_or(0, |last| self.text[last..].find('\n').map_or(self.text.len(), |end| last + end + 1))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Removes the entry with its line end, or up to a comment that it has.
    fn removal(&self, entry: &KeyValue) -> Splice {
        let (start, comments) = (self.line_start(entry.start), self.comments(entry));
        if !comments.is_empty() {
            return (start..entry.value.end, comments.trim_start().to_owned());
        }
        let rest = self.text[entry.value.end..].trim_start_matches([' ', '\t', '\r']);
        (start..self.text.len() - rest.strip_prefix('\n').unwrap_or(rest).len(), String::new())
    }

    /// The comments within the entry's value, each with the space before it.
    fn comments(&self, entry: &KeyValue) -> String {
        match self.syntax {
            Notation::Toml => toml_comments(&self.text[entry.value.clone()]),
            Notation::Yaml => yaml_comments(&self.text[entry.value.clone()]),
        }
    }
}

fn members(text: &str, syntax: Notation) -> Option<Members<'static>> {
    if let (Node::Object(members), _) = syntax.parse(text, 0..text.len()).ok()? {
        Some(members)
    } else {
        None
    }
}

fn toml_entries(text: &str) -> Option<Vec<KeyValue>> {
    let mut entries = Vec::new();
    for (key, value) in DeTable::parse(text).ok()?.get_ref() {
        let before = &text[..key.span().start];
        let has_header = before.trim_end_matches([' ', '\t']).ends_with('[');
        let values = match value.get_ref() {
            DeValue::Array(tables) if has_header => &tables[..],
            _ => std::slice::from_ref(value),
        };
        entries.extend(values.iter().map(|value| KeyValue {
            key: key.get_ref().to_string(),
            start: if has_header { value.span().start } else { key.span().start },
            value: value.span().start..toml_end(value),
            has_header,
        }));
    }
    Some(entries)
}

/// The span of a table that has a header is only that header, so its members are looked at too.
fn toml_end(value: &Spanned<DeValue>) -> usize {
    let members = value.get_ref().as_table().into_iter().flat_map(|table| table.values());
    members.map(toml_end).fold(value.span().end, usize::max)
}

/// The comments inside a list or table of several lines.
fn toml_comments(value: &str) -> String {
    let mut comments = String::new();
    for line in value.split_inclusive('\n').filter(|_| value.starts_with(['[', '{'])) {
        // A `#` is in a string if an odd number of quotes stands before it.
        let is_outside_strings = |at: &usize| {
            let before = line[..*at].replace("\\\\", "").replace("\\\"", "");
            before.matches('"').count().is_multiple_of(2)
        };
        if let Some(at) = line.match_indices('#').map(|(at, _)| at).find(is_outside_strings) {
            comments.extend([" ", line[at..].trim_end()]);
        }
    }
    comments
}

/// A value runs from its key's colon through the indented lines below.
fn yaml_entries(text: &str) -> Vec<KeyValue> {
    let mut entries: Vec<KeyValue> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.trim_end().len();
        let is_outermost = !line.starts_with([' ', '\t', '#', '-', '\r', '\n']);
        if let Some((key, _)) = line.split_once(':').filter(|_| is_outermost) {
            let value = start + key.len() + 1..end;
            let key = key.trim().trim_matches(['"', '\'']).to_owned();
            entries.push(KeyValue { key, start, value, has_header: false });
        } else if let Some(entry) = entries.last_mut().filter(|_| end > start && !line.starts_with('#')) {
            entry.value.end = end;
        }
        start += line.len();
    }
    entries
}

/// A `#` starts a comment if the value means the same without the rest of its line.
fn yaml_comments(value: &str) -> String {
    let meaning = |end: usize| members(&format!("key:{}\n", &value[..end]), Notation::Yaml);
    let (mut comments, mut start) = (String::new(), 0);
    for line in value.split_inclusive('\n') {
        let end = start + line.trim_end().len();
        let mut marks = line.match_indices('#').map(|(at, _)| value[..start + at].trim_end().len());
        let comment = marks.find(|&at| meaning(at).is_some_and(|without| Some(without) == meaning(end)));
        comments.extend(comment.map(|at| &value[at..end]));
        start += line.len();
    }
    comments
}
