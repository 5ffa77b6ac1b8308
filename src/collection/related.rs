//! Which errors are like which.
//!
//! Errors have features: tags, file, family and message words. An index from each feature to its
//! errors finds those that share one. Only a fixed number of them is ever scored, those of the rarest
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
/// With a file and a family.
const MAX_FEATURES: usize = MAX_TAGS + MAX_WORDS + 2;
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

pub struct Related {
    /// Every feature that some error has, sorted. Its position here is its number.
    features: Vec<Feature>,
    /// For each error, the numbers of its features.
    numbers: Lists,
    /// For each feature's number, its errors. Those of one library stand together, as they do in the collection.
    errors: Lists,
}

/// Sorted lists, end to end in one buffer.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// `pairs` are an index below `count` and an item of that list, and sorted.
    fn new(count: usize, pairs: &[(u32, u32)]) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.iter().for_each(|&(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        Self { starts, items: pairs.iter().map(|&(_, item)| item).collect() }
    }

    fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// A feature's number, and the errors that have it among those in question.
type Shared<'a> = (u32, &'a [u32]);

impl Related {
    pub fn new(entries: &[Entry]) -> Self {
        let pairs_of =
            |(error, entry)| features_of(entry).into_iter().map(move |feature| (feature, error as u32));
        let mut pairs: Vec<(Feature, u32)> = entries.par_iter().enumerate().flat_map_iter(pairs_of).collect();
        pairs.par_sort_unstable();
        let mut features = Vec::new();
        for (feature, _) in &mut pairs {
            if features.last() != Some(feature) {
                features.push(*feature);
            }
            *feature = features.len() as u32 - 1;
        }
        let errors = Lists::new(features.len(), &pairs);
        pairs.iter_mut().for_each(|pair| *pair = (pair.1, pair.0));
        pairs.par_sort_unstable();
        Self { features, numbers: Lists::new(entries.len(), &pairs), errors }
    }

    /// Up to five of the errors in `library`, which is that of `error`. Its twins would only repeat it.
    pub fn in_library(&self, error: usize, library: Range<usize>, entries: &[Entry]) -> Vec<usize> {
        let shared = self.shared(self.numbers.get(error), &library);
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
        let shared = self.shared(self.numbers.get(error), &(0..entries.len()));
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
        let number = |feature| self.features.binary_search(&feature).ok().map(|number| number as u32);
        let shared = self.shared(&sorted(words(message).filter_map(number).collect()), &among);
        self.ranked(candidates(&shared, among.start), &shared, among.len()).take(SHOWN).collect()
    }

    /// For each feature, in order, the errors of `among` that have it. Features that none has are left out.
    fn shared(&self, numbers: &[u32], among: &Range<usize>) -> Vec<Shared<'_>> {
        let with_errors = |&number: &u32| {
            let all = self.errors.get(number as usize);
            let position = |bound: usize| all.partition_point(|&error| (error as usize) < bound);
            (number, &all[position(among.start)..position(among.end)])
        };
        numbers.iter().map(with_errors).filter(|(_, errors)| !errors.is_empty()).collect()
    }

    fn ranked(
        &self,
        mut candidates: Vec<usize>,
        shared: &[Shared],
        total: usize,
    ) -> impl Iterator<Item = usize> {
        // The rarer a feature, the more it says. Rounding the logarithm keeps a new record from
        // reordering the lists of many pages.
        let weigh = |&(number, errors): &Shared| {
            let kind = self.features[number as usize] as usize & 3;
            (number, WEIGHTS[kind] * (1 + (total / errors.len()).ilog2()))
        };
        let (mut numbers, mut weights) = ([0; MAX_FEATURES], [0; MAX_FEATURES]);
        for (at, feature) in shared.iter().enumerate() {
            (numbers[at], weights[at]) = weigh(feature);
        }
        // A sum of fixed length, unlike a search, is vectorised and has no branch to mispredict.
        let weight_of = |&own: &u32| -> u32 {
            (0..MAX_FEATURES).map(|at| u32::from(numbers[at] == own) * weights[at]).sum()
        };
        let score = |index: usize| -> u32 { self.numbers.get(index).iter().map(weight_of).sum() };
        candidates.sort_unstable();
        candidates.dedup();
        candidates.sort_by_cached_key(|&index| Reverse(score(index)));
        candidates.into_iter()
    }
}

/// From the shortest lists first, the errors that stand nearest to `near`.
fn candidates(shared: &[Shared], near: usize) -> Vec<usize> {
    let mut lists: Vec<&[u32]> = shared.iter().map(|&(_, errors)| errors).collect();
    lists.sort_by_key(|list| list.len());
    let nearest = lists.into_iter().flat_map(|list| {
        let middle = list.partition_point(|&error| (error as usize) < near);
        let start = middle
            .saturating_sub(CANDIDATES_PER_FEATURE / 2)
            .min(list.len().saturating_sub(CANDIDATES_PER_FEATURE));
        list[start..].iter().take(CANDIDATES_PER_FEATURE).map(|&error| error as usize)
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

fn features_of(entry: &Entry) -> Vec<Feature> {
    let tags = entry.tags.iter().take(MAX_TAGS).map(|tag| feature(Kind::Tag, tag.as_str()));
    let file = entry.file_path.as_deref().map(|path| feature(Kind::File, path));
    let family = entry.family.as_ref().map(|family| feature(Kind::Family, family.as_str()));
    sorted(tags.chain(file).chain(family).chain(words(&entry.message)).collect())
}

fn words(message: &str) -> impl Iterator<Item = Feature> {
    let words = message::literals(message)
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| word.len() > 2);
    words.take(MAX_WORDS).map(|word| feature(Kind::Word, word))
}

fn sorted(mut items: Vec<u32>) -> Vec<u32> {
    items.sort_unstable();
    items.dedup();
    items
}

/// FNV-1a, which unlike a hash map's hasher is the same on every machine.
fn feature(kind: Kind, text: &str) -> Feature {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811c_9dc5, step) << 2 | kind as u32
}
