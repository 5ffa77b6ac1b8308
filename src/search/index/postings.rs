//! The word index: for each term, the entries that hold it.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Facets, Shard};
use crate::search::constants::SHORTEST_SPELLING;
use crate::search::format::{Postings, TERM_SOURCES, TermSource};
use crate::search::text::{Kind, Text};
use crate::search::{Document, spelling, terms};

pub struct Terms {
    /// Each shard, and its first term.
    pub shards: Vec<(Shard, String)>,
    pub common: Vec<String>,
    /// The words of each length that a typo is corrected to.
    pub spellings: Vec<Option<Shard>>,
}

/// A shorter word of an explanation says too little to be worth its list.
const SHORTEST_PROSE_WORD: usize = 3;
const LONGEST_SPELLING: usize = 24;

/// `documents` are in the order of their numbers.
pub fn build(documents: &[&Document], facets: &Facets) -> Terms {
    let (mut all, prose) = rayon::join(|| of_messages(documents, facets), || of_explanations(documents));
    let count = documents.len();
    let is_common = |list: &[u32]| list.len() > (count / 25).max(200);
    all.extend(prose.into_iter().filter(|(_, list)| !is_common(list)));
    all.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let common = all.iter().filter(|(term, list)| is_common(list) && term.starts_with(char::is_alphabetic));
    let shard = |lists: &[Postings]| (Shard::new(&lists), lists[0].0.clone());
    Terms {
        shards: split(&all, 2000 + 40 * count.isqrt()).into_par_iter().map(shard).collect(),
        common: common.map(|(term, _)| term.clone()).collect(),
        spellings: spellings(&all),
    }
}

fn of_messages(documents: &[&Document], facets: &Facets) -> Vec<Postings> {
    let mut lists = Lists::default();
    let facets = [('r', &facets.libraries), ('s', &facets.severities), ('l', &facets.languages)].map(
        |(initial, values)| {
            let keys = values
                .iter()
                .enumerate()
                .map(|(place, &value)| (value, lists.of_key(&terms::of_facet(initial, place))));
            keys.collect::<HashMap<&str, usize>>()
        },
    );
    let mut text = Text::default();
    for document in documents {
        lists.add_document(document, &mut text);
        let values = [Some(document.repo), Some(document.severity), document.language];
        for &list in values.iter().zip(&facets).filter_map(|(value, lists)| lists.get((*value)?)) {
            lists.add(list, TermSource::Metadata);
        }
        lists.number += 1;
    }

    let Lists { by_term, mut all, .. } = lists;
    let in_steps = |(term, list): (Box<[u16]>, usize)| {
        (String::from_utf16_lossy(&term), in_steps(std::mem::take(&mut all[list])))
    };
    by_term.into_iter().map(in_steps).collect()
}

/// Explanations are longer than messages and nearly all ASCII, so they take a shorter way than [`Text`].
fn of_explanations(documents: &[&Document]) -> Vec<Postings> {
    let mut by_word = HashMap::<Box<str>, Vec<u32>>::default();
    let (mut lower, mut text) = (String::new(), Text::default());
    for (number, document) in (0..).zip(documents) {
        let Some(summary) = document.summary else { continue };
        let mut add = |word: &str| match by_word.get_mut(word) {
            Some(list) => push(list, number, TermSource::Metadata),
            None => drop(by_word.insert(word.into(), vec![TERM_SOURCES * number])),
        };
        if summary.is_ascii() {
            summary.clone_into(&mut lower);
            lower.make_ascii_lowercase();
            let words = lower.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            words.filter(|word| word.len() >= SHORTEST_PROSE_WORD).for_each(add);
        } else {
            text.read(summary);
            let words = text.all_words().map(|word| text.folded(terms::whole(&text, &word)));
            words.filter(|word| word.len() >= SHORTEST_PROSE_WORD).for_each(|word| add(&word));
        }
    }
    by_word.into_iter().map(|(word, list)| ([terms::PROSE, &word].concat(), in_steps(list))).collect()
}

/// For each length, the words that the site has, commonest first.
fn spellings(all: &[Postings]) -> Vec<Option<Shard>> {
    let is_term = |word: &str| all.binary_search_by(|(term, _)| term.as_str().cmp(word)).is_ok();
    let mut by_length = vec![Vec::new(); LONGEST_SPELLING + 1];
    for (term, list) in all {
        let word = term.strip_prefix(terms::PROSE).filter(|word| !is_term(word)).unwrap_or(term);
        if let Some(words) = by_length.get_mut(word.len()).filter(|_| spelling::is_word(word)) {
            // Equal ranks keep the order of the alphabet, which compresses well.
            words.push((Reverse(list.len().ilog2()), word));
        }
    }
    let shard = |words: &mut Vec<(Reverse<u32>, &str)>| {
        words.sort_by_key(|&(rank, _)| rank);
        (!words.is_empty()).then(|| Shard::new(&words.iter().map(|(_, word)| word).collect::<Vec<_>>()))
    };
    by_length[SHORTEST_SPELLING..].iter_mut().map(shard).collect()
}

#[derive(Default)]
struct Lists<'a> {
    /// For each term, `TERM_SOURCES * number + source` of each entry that holds it.
    all: Vec<Vec<u32>>,
    /// The place in `all` of each term's list.
    by_term: HashMap<Box<[u16]>, usize>,
    /// The lists of the terms of a class, a file, a library or a tag. Many entries share those, so each is read once.
    by_name: HashMap<(&'a str, bool), Vec<(usize, TermSource)>>,
    /// Of the entry that is being added.
    number: u32,
}

impl<'a> Lists<'a> {
    fn add_document(&mut self, document: &Document<'a>, text: &mut Text) {
        text.read(document.message);
        let source = match text.len() {
            0..30 => TermSource::ShortText,
            30..60 => TermSource::MediumText,
            _ => TermSource::LongText,
        };
        self.add_words(text, source);
        terms::symbols(text).for_each(|symbol| self.add_term(&text.chars[symbol], source));

        for former in document.former_messages() {
            text.read(&former.error_message);
            self.add_words(text, TermSource::LongText);
        }
        if let Some(title) = document.title {
            text.read(title);
            self.add_words(text, TermSource::Metadata);
        }
        if let Some(code) = document.code {
            text.read(code);
            self.add_words(text, TermSource::ShortText);
            self.add_key(&terms::of_code(text));
        }
        if let Some(class) = document.class {
            self.add_name(class, true, text);
        }
        let file = document.file_path.and_then(|path| path.rsplit(['/', '\\']).next()?.split('.').next());
        let names = [file, document.repo.rsplit('/').next()].into_iter().flatten();
        for name in names.chain(document.tags.iter().map(|&tag| tag.as_str())) {
            self.add_name(name, false, text);
        }
        self.add_key(&terms::of_id(&document.id.to_string()));
    }

    /// The last word of a class counts as a word of a message does.
    fn add_name(&mut self, name: &'a str, is_class: bool, text: &mut Text) {
        if !self.by_name.contains_key(&(name, is_class)) {
            text.read(name);
            let mut lists = Vec::new();
            each_term(text, |term| lists.push((self.of_term(term), TermSource::Metadata)));
            let last = text.all_words().next_back().filter(|_| is_class);
            lists.extend(last.map(|word| (self.of_term(&text.chars[word]), TermSource::MediumText)));
            self.by_name.insert((name, is_class), lists);
        }
        for &(list, source) in &self.by_name[&(name, is_class)] {
            push(&mut self.all[list], self.number, source);
        }
    }

    fn add_words(&mut self, text: &Text, source: TermSource) {
        each_term(text, |term| self.add_term(term, source));
    }

    fn add_key(&mut self, key: &str) {
        let list = self.of_key(key);
        self.add(list, TermSource::Metadata);
    }

    fn add_term(&mut self, term: &[u16], source: TermSource) {
        let list = self.of_term(term);
        self.add(list, source);
    }

    fn add(&mut self, list: usize, source: TermSource) {
        push(&mut self.all[list], self.number, source);
    }

    fn of_key(&mut self, key: &str) -> usize {
        self.of_term(&key.encode_utf16().collect::<Vec<_>>())
    }

    /// The place of the term's list, which is made if there is none.
    fn of_term(&mut self, term: &[u16]) -> usize {
        self.by_term.get(term).copied().unwrap_or_else(|| {
            self.by_term.insert(term.into(), self.all.len());
            self.all.push(Vec::new());
            self.all.len() - 1
        })
    }
}

/// An entry has one posting in a list: that of the source which counts most.
fn push(list: &mut Vec<u32>, number: u32, source: TermSource) {
    let posting = TERM_SOURCES * number + source as u32;
    match list.last_mut() {
        Some(last) if *last / TERM_SOURCES == number => *last = posting.max(*last),
        _ => list.push(posting),
    }
}

/// Each word of `text`, and the parts of those that are identifiers.
fn each_term(text: &Text, mut visit: impl FnMut(&[u16])) {
    for word in text.all_words() {
        visit(&text.chars[terms::whole(text, &word)]);
        if !is_plain(text, &word) {
            terms::parts(text, &word).for_each(|part| visit(&text.chars[part]));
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
