//! One source file, with indexes that let each record be looked up in it without reading all of it again.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::text::Letters;
use crate::scan::message_text;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// How many of the places that are alike, such as equal lines, are tried for one record.
pub const MAX_ALIKE: usize = 16;

pub struct IndexedFile {
    pub source: Arc<SourceFile>,
    /// Stand-ins at the lines that declare the text of a throw site, where a record may be placed too.
    pub declarations: Vec<ThrowSite>,
    by_message: OnceLock<HashMap<String, Vec<usize>>>,
    by_line: OnceLock<HashMap<u32, Vec<usize>>>,
    lines: OnceLock<HashMap<String, Vec<u32>>>,
    conditions: OnceLock<HashMap<String, Vec<u32>>>,
    letters: OnceLock<Letters>,
}

impl IndexedFile {
    pub fn new(source: Arc<SourceFile>) -> Self {
        let (by_message, by_line, lines, conditions, letters) = Default::default();
        Self { source, declarations: Vec::new(), by_message, by_line, lines, conditions, letters }
    }

    /// The throw sites, then the declarations.
    pub fn places(&self) -> impl Iterator<Item = &ThrowSite> {
        self.source.sites.iter().chain(&self.declarations)
    }

    pub fn is_declaration(&self, place: &ThrowSite) -> bool {
        self.declarations.as_ptr_range().contains(&std::ptr::from_ref(place))
    }

    fn places_at<'a>(&'a self, indexes: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a ThrowSite> {
        let sites = &self.source.sites;
        let place =
            |&index: &usize| sites.get(index).unwrap_or_else(|| &self.declarations[index - sites.len()]);
        indexes.into_iter().flatten().map(place)
    }

    pub fn with_message(&self, normalized: &str) -> impl Iterator<Item = &ThrowSite> {
        let index = self.by_message.get_or_init(|| {
            grouped(self.places().map(|place| message_text::normalized(&place.message)).zip(0..))
        });
        self.places_at(index.get(normalized))
    }

    /// The places that `line` is part of.
    pub fn spanning(&self, line: u32) -> impl Iterator<Item = &ThrowSite> {
        let index = self.by_line.get_or_init(|| {
            let lines = |(place, index): (&ThrowSite, usize)| {
                (place.line..=place.last_line).map(move |line| (line, index))
            };
            grouped(self.places().zip(0..).flat_map(lines))
        });
        self.places_at(index.get(&line))
    }

    /// The lines that have just this `code`, without their comments and indentation.
    pub fn lines_of(&self, code: &str) -> &[u32] {
        let index = self
            .lines
            .get_or_init(|| grouped(self.source.code_lines().map(|(line, code)| (code.to_owned(), line))));
        index.get(code).map_or(&[], Vec::as_slice)
    }

    /// How many throw sites have `condition`.
    pub fn sites_under(&self, condition: &str) -> usize {
        let entry = |site: &ThrowSite| Some((site.facts.condition.clone()?, site.line));
        let index = self.conditions.get_or_init(|| grouped(self.source.sites.iter().filter_map(entry)));
        index.get(condition).map_or(0, Vec::len)
    }

    pub fn letters(&self) -> &Letters {
        self.letters.get_or_init(|| Letters::of(&self.source))
    }
}

pub fn grouped<K: Eq + std::hash::Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> HashMap<K, Vec<V>> {
    let mut groups: HashMap<K, Vec<V>> = HashMap::default();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// At most [`MAX_ALIKE`] of `items`, which are in the order of their lines: those around `line`.
pub fn around<T>(items: &[T], line: Option<u32>, line_of: impl Fn(&T) -> u32) -> &[T] {
    let middle = items.partition_point(|item| line_of(item) < line.unwrap_or(0));
    let end = items.len().min(middle.saturating_sub(MAX_ALIKE / 2) + MAX_ALIKE);
    &items[end.saturating_sub(MAX_ALIKE)..end]
}
