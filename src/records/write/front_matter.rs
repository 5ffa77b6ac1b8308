//! Changes top-level keys of TOML or YAML front matter, and keeps its comments and its order.

use std::ops::Range;

use yaml_rust2::{Yaml, YamlLoader};

use super::{Field, Splice, spliced};
use crate::records::read::items::keys;
use crate::records::read::markdown::layout::Syntax;

struct KeyValue {
    key: String,
    /// Where the key starts.
    start: usize,
    value: Range<usize>,
}

pub struct Keys<'a> {
    text: &'a str,
    syntax: Syntax,
    entries: Vec<KeyValue>,
}

impl<'a> Keys<'a> {
    pub fn parse(text: &'a str, syntax: Syntax) -> Option<Self> {
        let entries = match syntax {
            Syntax::Toml => toml_entries(text)?,
            Syntax::Yaml => yaml_entries(text),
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
        (self.syntax == Syntax::Toml || yaml_is_as_meant(self.text, &edited, fields)).then_some(edited)
    }

    fn splices(&self, (name, value): &Field, line_end: &str) -> Vec<Splice> {
        let given = self.entries.iter().filter(|entry| keys::same(&entry.key, name));
        let (sign, gap) = if self.syntax == Syntax::Toml { (" =", "") } else { (":", " ") };
        match value.literal() {
            Some(literal) if self.has(name) => given
                .map(|entry| (entry.value.clone(), format!("{gap}{literal}{}", self.comments(entry))))
                .collect(),
            // At the top, a key cannot fall into a TOML table.
            Some(literal) => {
                let top = self.entries.iter().map(|entry| self.line_start(entry.start)).min().unwrap_or(0);
                vec![(top..top, format!("{name}{sign} {literal}{line_end}"))]
            }
            None => given.map(|entry| self.removal(entry)).collect(),
        }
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
            Syntax::Toml => String::new(),
            Syntax::Yaml => yaml_comments(&self.text[entry.value.clone()]),
        }
    }
}

fn toml_entries(text: &str) -> Option<Vec<KeyValue>> {
    let table = toml::de::DeTable::parse(text).ok()?.into_inner();
    let entries = table.iter().map(|(key, value)| KeyValue {
        key: key.get_ref().to_string(),
        start: key.span().start,
        value: value.span(),
    });
    Some(entries.collect())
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
            entries.push(KeyValue { key: key.trim().trim_matches(['"', '\'']).to_owned(), start, value });
        } else if let Some(entry) = entries.last_mut().filter(|_| end > start && !line.starts_with('#')) {
            entry.value.end = end;
        }
        start += line.len();
    }
    entries
}

/// A `#` starts a comment if the value means the same without the rest of its line.
fn yaml_comments(value: &str) -> String {
    let meaning = |end: usize| YamlLoader::load_from_str(&format!("key:{}\n", &value[..end])).ok();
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

fn yaml_is_as_meant(before: &str, after: &str, fields: &[&Field]) -> bool {
    let members = |text: &str| YamlLoader::load_from_str(text).ok()?.into_iter().next()?.into_hash();
    let (Some(before), Some(after)) = (members(before), members(after)) else { return false };
    let field =
        |key: &Yaml| fields.iter().find(|(name, _)| key.as_str().is_some_and(|key| keys::same(key, name)));
    let others_stay = before.iter().all(|(key, value)| field(key).is_some() || after.get(key) == Some(value));
    let is_set = |(key, value): (&Yaml, &Yaml)| match field(key) {
        Some((_, meant)) => {
            let meant = meant.literal().and_then(|literal| YamlLoader::load_from_str(&literal).ok());
            meant.is_some_and(|meant| meant.first() == Some(value))
        }
        None => before.contains_key(key),
    };
    others_stay && after.iter().all(is_set)
}
