//! Which errors are like which.
//!
//! Errors have features: tags, file, family and message words. One sorted list of (feature, error)
//! pairs finds those that share one. Only a fixed number of them is ever scored, those of the rarest
//! features first, so the work for one error is bounded. Scores are integers and ties go to the
//! error that is listed first.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use super::entry::Entry;
use crate::model::message;

const SHOWN: usize = 5;
const MAX_CANDIDATES: usize = 64;
const CANDIDATES_PER_FEATURE: usize = 12;
const MAX_TAGS: usize = 16;
const MAX_WORDS: usize = 16;
const OTHER_LIBRARIES_TRIED: usize = 8;

/// A hash, with its [`Kind`] in the two lowest bits.
type Feature = u32;

#[derive(Clone, Copy)]
enum Kind {
    Tag,
    File,
    Family,
    Word,
}

/// By [`Kind`].
const WEIGHTS: [u32; 4] = [6, 5, 4, 2];

/// A feature and an error that has it.
type Posting = (Feature, u32);

pub struct Related {
    /// Sorted, for each error.
    features: Vec<Box<[Feature]>>,
    /// Sorted. The errors of one library stand together, as they do in the collection.
    postings: Vec<Posting>,
}

impl Related {
    pub fn new(entries: &[Entry]) -> Self {
        let features: Vec<Box<[Feature]>> = entries.par_iter().map(features_of).collect();
        let pairs = features
            .iter()
            .enumerate()
            .flat_map(|(index, features)| features.iter().map(move |&f| (f, index as u32)));
        let mut postings: Vec<Posting> = pairs.collect();
        postings.par_sort_unstable();
        Self { features, postings }
    }

    /// Up to five of the errors in `library`, which is that of `error`. Its twins would only repeat it.
    pub fn in_library(&self, error: usize, library: Range<usize>, entries: &[Entry]) -> Vec<usize> {
        let shared = self.lists(&self.features[error], &library);
        let mut candidates = candidates(&shared, error);
        // Its neighbours in the listing fill up where too few share anything.
        candidates.extend(library.start.max(error.saturating_sub(SHOWN))..library.end.min(error + SHOWN + 1));
        let is_twin = |other: usize| {
            entries[other].message == entries[error].message && !entries[error].message.is_empty()
        };
        let ranked = self.ranked(candidates, &shared, library.len());
        let shown = ranked.filter(|&other| other != error && entries[other].is_listed() && !is_twin(other));
        varied(shown, |index| &entries[index].message)
    }

    /// Up to five of `family` that lie outside `library`, from as many libraries as there are.
    pub fn in_other_libraries(
        &self,
        error: usize,
        library: Range<usize>,
        family: &[usize],
        entries: &[Entry],
    ) -> Vec<usize> {
        let shared = self.lists(&self.features[error], &(0..entries.len()));
        let mut candidates = candidates(&shared, error);
        candidates.retain(|&other| entries[other].family == entries[error].family);
        // A few from each of the libraries that follow its own, round to the start.
        let mut at = family.partition_point(|&member| member < library.end);
        for _ in 0..OTHER_LIBRARIES_TRIED {
            let rest = if at < family.len() { &family[at..] } else { family };
            let same = rest.partition_point(|&member| entries[member].library == entries[rest[0]].library);
            candidates.extend(&rest[..same.min(SHOWN)]);
            at = family.len() - rest.len() + same;
        }
        candidates.retain(|other| !library.contains(other));
        let ranked = self.ranked(candidates, &shared, entries.len());
        varied(ranked.filter(|&other| entries[other].is_listed()), |index| entries[index].library)
    }

    /// Up to five of `among` that share words with `message`.
    pub fn closest(&self, message: &str, among: Range<usize>) -> Vec<usize> {
        let shared = self.lists(&sorted(words(message).collect()), &among);
        self.ranked(candidates(&shared, among.start), &shared, among.len()).take(SHOWN).collect()
    }

    /// For each feature, in order, the errors of `among` that have it. Features that none has are left out.
    fn lists(&self, features: &[Feature], among: &Range<usize>) -> Vec<&[Posting]> {
        let list = |&feature: &Feature| {
            let start = self.postings.partition_point(|&pair| pair < (feature, among.start as u32));
            let rest = &self.postings[start..];
            let rest = &rest[..rest.len().min(among.len())];
            &rest[..rest.partition_point(|&pair| pair < (feature, among.end as u32))]
        };
        features.iter().map(list).filter(|list| !list.is_empty()).collect()
    }

    fn ranked(
        &self,
        mut candidates: Vec<usize>,
        shared: &[&[Posting]],
        total: usize,
    ) -> impl Iterator<Item = usize> {
        // The rarer a feature, the more it says. Rounding the logarithm keeps a new record from
        // reordering the lists of many pages.
        let weigh = |list: &&[Posting]| {
            let (feature, _) = list[0];
            (feature, WEIGHTS[feature as usize & 3] * (1 + (total / list.len()).ilog2()))
        };
        let weights: Vec<(Feature, u32)> = shared.iter().map(weigh).collect();
        let score = |index: usize| -> u32 {
            let own = &self.features[index];
            weights.iter().filter(|(feature, _)| own.contains(feature)).map(|(_, weight)| weight).sum()
        };
        candidates.sort_unstable();
        candidates.dedup();
        candidates.sort_by_cached_key(|&index| Reverse(score(index)));
        candidates.into_iter()
    }
}

/// From the shortest lists first, the errors that stand nearest to `near`.
fn candidates(shared: &[&[Posting]], near: usize) -> Vec<usize> {
    let mut lists = shared.to_vec();
    lists.sort_by_key(|list| list.len());
    let nearest = lists.into_iter().flat_map(|list| {
        let middle = list.partition_point(|&(_, error)| (error as usize) < near);
        let start = middle
            .saturating_sub(CANDIDATES_PER_FEATURE / 2)
            .min(list.len().saturating_sub(CANDIDATES_PER_FEATURE));
        list[start..].iter().take(CANDIDATES_PER_FEATURE).map(|&(_, error)| error as usize)
    });
    nearest.take(MAX_CANDIDATES).collect()
}

/// The best five that differ in `key`, filled up with repeats only where there are no more.
fn varied<K: PartialEq>(ranked: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<usize> {
    let (mut picked, mut repeats) = (Vec::with_capacity(SHOWN), Vec::new());
    for index in ranked {
        if picked.len() == SHOWN {
            break;
        }
        let is_repeat = picked.iter().any(|&other| key(other) == key(index));
        if is_repeat { repeats.push(index) } else { picked.push(index) }
    }
    picked.into_iter().chain(repeats).take(SHOWN).collect()
}

fn features_of(entry: &Entry) -> Box<[Feature]> {
    let tags = entry.tags.iter().take(MAX_TAGS).map(|tag| feature(Kind::Tag, tag.as_str()));
    let file = entry.file_path.as_deref().map(|path| feature(Kind::File, path));
    let family = entry.family.as_ref().map(|family| feature(Kind::Family, family.as_str()));
    sorted(tags.chain(file).chain(family).chain(words(&entry.message)).collect()).into()
}

fn words(message: &str) -> impl Iterator<Item = Feature> {
    let words = message::literals(message)
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| word.len() > 2);
    words.take(MAX_WORDS).map(|word| feature(Kind::Word, word))
}

fn sorted(mut features: Vec<Feature>) -> Vec<Feature> {
    features.sort_unstable();
    features.dedup();
    features
}

/// FNV-1a, which unlike a hash map's hasher is the same on every machine.
fn feature(kind: Kind, text: &str) -> Feature {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811c_9dc5, step) << 2 | kind as u32
}
