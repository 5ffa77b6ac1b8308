//! The word index: for each term, the entries that hold it.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Facets, Shard};
use crate::search::format::{Postings, TERM_SOURCES, TermSource};
use crate::search::text::{Kind, Text};
use crate::search::{Document, terms};

pub struct Terms {
    /// Each shard, and its first term.
    pub shards: Vec<(Shard, String)>,
    pub common: Vec<String>,
}

pub fn build<'a>(documents: impl Iterator<Item = &'a Document<'a>>, facets: &Facets) -> Terms {
    let keys = |initial: char, values: &[&str]| -> HashMap<String, String> {
        values
            .iter()
            .enumerate()
            .map(|(place, &value)| (value.into(), terms::of_facet(initial, place)))
            .collect()
    };
    let facets = [keys('r', &facets.libraries), keys('s', &facets.severities), keys('l', &facets.languages)];
    let mut lists = Lists::default();
    let mut text = Text::default();
    for document in documents {
        lists.add_document(document, &mut text);
        let values = [Some(document.repo), Some(document.severity), document.language];
        for key in values.iter().zip(&facets).filter_map(|(value, keys)| keys.get((*value)?)) {
            lists.add_key(key);
        }
        lists.number += 1;
    }

    let count = lists.number as usize;
    let in_steps = |(term, list): (Box<[u16]>, Vec<u32>)| (String::from_utf16_lossy(&term), in_steps(list));
    let mut all: Vec<Postings> = lists.by_term.into_iter().map(in_steps).collect();
    all.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let is_common = |(term, list): &&Postings| {
        list.len() > (count / 25).max(200) && term.starts_with(char::is_alphabetic)
    };
    let common = all.iter().filter(is_common).map(|(term, _)| term.clone()).collect();
    let shard = |lists: &[Postings]| (Shard::new(&lists), lists[0].0.clone());
    Terms { shards: split(&all, 2000 + 40 * count.isqrt()).into_par_iter().map(shard).collect(), common }
}

#[derive(Default)]
struct Lists {
    /// `TERM_SOURCES * number + place` for each entry that holds the term.
    by_term: HashMap<Box<[u16]>, Vec<u32>>,
    /// Of the entry that is being added.
    number: u32,
    key: Vec<u16>,
}

impl Lists {
    fn add_document(&mut self, document: &Document, text: &mut Text) {
        text.read(document.message);
        let place = match text.len() {
            0..30 => TermSource::ShortText,
            30..60 => TermSource::MediumText,
            _ => TermSource::LongText,
        };
        self.add_words(text, place);
        terms::symbols(text).for_each(|symbol| self.add(&text.chars[symbol], place));

        if let Some(code) = document.code {
            text.read(code);
            self.add_words(text, TermSource::ShortText);
            self.add_key(&terms::of_code(text));
        }
        if let Some(class) = document.class {
            text.read(class);
            self.add_words(text, TermSource::Metadata);
            if let Some(name) = text.all_words().next_back() {
                self.add(&text.chars[name], TermSource::MediumText);
            }
        }
        let file = document.file_path.and_then(|path| path.rsplit(['/', '\\']).next()?.split('.').next());
        let names = [file, document.repo.rsplit('/').next()].into_iter().flatten();
        for name in names.chain(document.tags.iter().map(|tag| tag.as_str())) {
            text.read(name);
            self.add_words(text, TermSource::Metadata);
        }
        self.add_key(&terms::of_id(&document.id.to_string()));
    }

    fn add_words(&mut self, text: &Text, place: TermSource) {
        for word in text.all_words() {
            self.add(&text.chars[terms::whole(text, &word)], place);
            if !is_plain(text, &word) {
                terms::parts(text, &word).for_each(|part| self.add(&text.chars[part], place));
            }
        }
    }

    fn add_key(&mut self, key: &str) {
        let mut units = std::mem::take(&mut self.key);
        units.clear();
        units.extend(key.encode_utf16());
        self.add(&units, TermSource::Metadata);
        self.key = units;
    }

    fn add(&mut self, term: &[u16], place: TermSource) {
        let posting = TERM_SOURCES * self.number + place as u32;
        match self.by_term.get_mut(term) {
            None => drop(self.by_term.insert(term.into(), vec![posting])),
            Some(list) => match list.last_mut() {
                Some(last) if *last / TERM_SOURCES == self.number => *last = posting.max(*last),
                _ => list.push(posting),
            },
        }
    }
}

/// Most words have no parts, and this is the quick way to tell.
fn is_plain(text: &Text, word: &Range<usize>) -> bool {
    text.kind(word.start) >= Kind::Lower && (word.start + 1..word.end).all(|at| text.kind(at) == Kind::Lower)
}

fn in_steps(mut list: Vec<u32>) -> Vec<u32> {
    let mut before = 0;
    for posting in &mut list {
        let number = *posting / TERM_SOURCES;
        *posting -= TERM_SOURCES * std::mem::replace(&mut before, number);
    }
    list
}

/// Cuts `all` into runs of about `bytes` of JSON. A longer list gets a shard to itself.
fn split(all: &[Postings], bytes: usize) -> Vec<&[Postings]> {
    let size = |(term, list): &Postings| term.len() + 8 + 4 * list.len();
    let mut runs = Vec::new();
    let (mut start, mut filled) = (0, 0);
    for (at, postings) in all.iter().enumerate() {
        if filled > 0 && filled + size(postings) > bytes {
            runs.push(&all[start..at]);
            (start, filled) = (at, 0);
        }
        filled += size(postings);
    }
    runs.extend(Some(&all[start..]).filter(|run| !run.is_empty()));
    runs
}
