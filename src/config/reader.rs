//! Takes values out of TOML tables, and notes every one that is wrong with its place in the file.
//! serde would stop at the first.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::ConfigProblem;
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{Diagnostic, hint, nearest};

/// Bounds the work for a file in which everything is wrong.
const MAX_PROBLEMS: usize = 100;

pub struct Reader<'a> {
    file: &'a Path,
    text: &'a str,
    problems: RefCell<Vec<Diagnostic>>,
    /// The keys that have been looked for outside any table.
    top_keys: RefCell<Vec<&'static str>>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Path, text: &'a str) -> Self {
        Self { file, text, problems: RefCell::default(), top_keys: RefCell::default() }
    }

    pub fn root(&'a self) -> Result<Table<'a>, Vec<Diagnostic>> {
        match DeTable::parse(self.text) {
            Ok(entries) => Ok(Table::new(self, String::new(), entries.into_inner())),
            Err(error) => {
                let problem = ConfigProblem::Syntax { cause: error.message().to_owned() };
                let diagnostic = self.diagnostic(problem, error.span().unwrap_or_default());
                Err(vec![diagnostic.helps(hint::for_toml(self.text, &error))])
            }
        }
    }

    pub fn finish(&self) -> Result<(), Vec<Diagnostic>> {
        let problems = self.problems.take();
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    fn note(&self, problem: impl FnOnce() -> Diagnostic) {
        if self.problems.borrow().len() < MAX_PROBLEMS {
            self.problems.borrow_mut().push(problem());
        }
    }

    fn diagnostic(&self, problem: ConfigProblem, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(problem).in_text(self.file, self.text, span)
    }
}

pub struct Table<'a> {
    reader: &'a Reader<'a>,
    /// Such as `outputs.`, to put before a key in a message.
    prefix: String,
    entries: DeTable<'a>,
    known_keys: Vec<&'static str>,
}

impl<'a> Table<'a> {
    fn new(reader: &'a Reader<'a>, prefix: String, entries: DeTable<'a>) -> Self {
        Self { reader, prefix, entries, known_keys: Vec::new() }
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.parsed(key, "text in quotes", |text| Some(text.to_owned()))
    }

    /// An empty text counts as absent.
    pub fn parsed<T>(
        &mut self,
        key: &'static str,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let value = self.take(key)?;
        self.parse(key, &value, expected, &parse)
    }

    /// One text stands for a list of it.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Vec<T> {
        let Some(value) = self.take(key) else { return Vec::new() };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(&value), |items| items);
        items.iter().filter_map(|item| self.parse(key, item, expected, &parse)).collect()
    }

    pub fn boolean(&mut self, key: &'static str) -> Option<bool> {
        let value = self.take(key)?;
        value.get_ref().as_bool().or_else(|| self.refuse(key, "true or false, without quotes", value.span()))
    }

    pub fn table(&mut self, key: &'static str) -> Option<Self> {
        let value = self.take(key)?;
        self.inner_table(key, value)
    }

    /// The tables of `[[key]]`. One `[key]` stands for a list of it.
    pub fn tables(&mut self, key: &'static str) -> Vec<Self> {
        let Some(value) = self.take(key) else { return Vec::new() };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(&value), |items| items);
        items.iter().filter_map(|item| self.inner_table(key, item.clone())).collect()
    }

    /// Reports `key` if the table lacks it.
    pub fn require(&self, key: &str, expected: &'static str) {
        if !self.entries.contains_key(key) {
            let first_key = self.entries.keys().next().map(Spanned::span);
            self.refuse::<()>(key, expected, first_key.unwrap_or_default());
        }
    }

    /// The entries of a table whose keys the user chooses.
    pub fn named_tables<T>(
        mut self,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Vec<(T, Self)> {
        let entries = std::mem::take(&mut self.entries).into_iter();
        let mut seen = BTreeSet::new();
        let named = entries.filter_map(|(key, value)| {
            let quoted = format!("\"{}\"", key.get_ref());
            if !seen.insert(quoted.to_lowercase()) {
                return self.refuse(&quoted, "given once, as letter case does not count", key.span());
            }
            let name = parse(key.get_ref()).or_else(|| self.refuse(&quoted, expected, key.span()))?;
            Some((name, self.inner_table(&quoted, value)?))
        });
        named.collect()
    }

    /// To be called after every known key has been taken.
    pub fn refuse_other_keys(self) {
        for key in self.entries.keys() {
            let problem = ConfigProblem::UnknownKey { key: format!("{}{}", self.prefix, key.get_ref()) };
            let help = || self.advice(&key.get_ref().to_lowercase());
            self.reader.note(|| self.reader.diagnostic(problem, key.span()).help(help()));
        }
    }

    fn advice(&self, unknown_key: &str) -> String {
        let known = || self.known_keys.iter().copied();
        let overlaps = |known: &&str| {
            unknown_key.len() > 2 && (known.contains(unknown_key) || unknown_key.contains(known))
        };
        if !self.prefix.is_empty() && self.reader.top_keys.borrow().contains(&unknown_key) {
            format!("a key belongs to the table above it; move `{unknown_key}` above the first `[table]`")
        } else if let Some(meant) = nearest(unknown_key, known()).or_else(|| known().find(overlaps)) {
            did_you_mean(meant)
        } else {
            format!("the keys here are {}", self.known_keys.join(", "))
        }
    }

    fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.known_keys.push(key);
        if self.prefix.is_empty() {
            self.reader.top_keys.borrow_mut().push(key);
        }
        self.entries.remove(key)
    }

    fn parse<T>(
        &self,
        key: &str,
        value: &Spanned<DeValue>,
        expected: &'static str,
        parse: &impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        match value.get_ref().as_str().map(str::trim) {
            Some("") => None,
            text => text.and_then(parse).or_else(|| self.refuse(key, expected, value.span())),
        }
    }

    fn inner_table(&self, key: &str, value: Spanned<DeValue<'a>>) -> Option<Self> {
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(entries) => {
                Some(Self::new(self.reader, format!("{}{key}.", self.prefix), entries))
            }
            _ => self.refuse(key, "a table", span),
        }
    }

    /// The text of `key`, which stays to be taken.
    pub fn peek_text(&self, key: &str) -> Option<&str> {
        self.entries.get(key)?.get_ref().as_str()
    }

    /// Where the value of `key` stands, until it has been taken.
    pub fn span_of(&self, key: &str) -> Range<usize> {
        self.entries.get(key).map(Spanned::span).unwrap_or_default()
    }

    /// Notes that the value at `span` is wrong, and gives `None` in its place.
    pub fn refuse<T>(&self, key: &str, expected: &'static str, span: Range<usize>) -> Option<T> {
        let problem = || ConfigProblem::BadValue { key: format!("{}{key}", self.prefix), expected };
        self.reader.note(|| self.reader.diagnostic(problem(), span));
        None
    }
}
