//! Pairs errors whose text has left the code with new messages, as one assignment.
//!
//! 1. An index proposes a few places for each error: those that share a rare word, line or function with
//!    it, and those near its old line. So the work grows with the number of errors, not with its square.
//! 2. Each pair gets a score from its wording, its function, its condition and the code around it.
//! 3. The best pairs are taken first.
//! 4. A pair is sure only if its evidence is enough by itself, and no other pair fits about as well.
//!
//! The thresholds were chosen on real histories. `benches/rewordings.js` measures them.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use super::code_errors::ErrorKey;
use super::excerpt;
use super::file::{self, IndexedFile, MAX_ALIKE};
use super::target::Target;
use crate::model::message::literals;
use crate::scan::throw_site::ThrowSite;

/// Scores that are closer than this do not tell two pairs apart.
const MARGIN: f32 = 0.1;

/// A wording that is nearer by this much is a rival, whatever the code around it says.
const NEARER_WORDING: f32 = 0.15;

/// Words that agree in this many first letters count as one, as `supports` and `supported` do.
const STEM_LETTERS: usize = 5;

/// Stems that turn a message into its opposite. `t` is what remains of "isn't".
const NEGATIONS: [&str; 5] = ["not", "no", "non", "never", "t"];

/// A new message and its file.
pub type Place<'a> = (&'a IndexedFile, &'a ThrowSite);

/// A target and a place, by their indexes.
#[derive(Clone, Copy)]
pub struct Pair {
    pub target: usize,
    pub place: usize,
    pub score: f32,
    pub is_sure: bool,
    words: f32,
}

/// At most one pair for each target. One that is not sure is a possible rewording.
pub fn assign(targets: &[&Target], places: &[Place]) -> Vec<Pair> {
    let index = Index::of(places);
    let pairs_of = |(number, target): (usize, &&Target)| {
        let words = stems(target.message);
        let pair = |place: usize| {
            let evidence = Evidence::of(target, &words, places[place], &index.words[place])?;
            let (score, is_sure, words) = (evidence.score(), evidence.is_enough(), evidence.words);
            (is_sure || evidence.is_possible()).then_some(Pair {
                target: number,
                place,
                score,
                is_sure,
                words,
            })
        };
        index.proposals(target, &words).into_iter().filter_map(pair).collect::<Vec<_>>()
    };
    let mut pairs: Vec<_> = targets.par_iter().enumerate().flat_map_iter(pairs_of).collect();
    pairs.sort_by(|one, other| other.score.total_cmp(&one.score));

    let keys: Vec<_> = places.iter().map(|(_, site)| ErrorKey::of(site)).collect();
    let assignment = Assignment::of(targets, places, &keys, &pairs);
    let by_target = file::grouped(pairs.iter().map(|pair| (pair.target, pair)));
    let by_error = file::grouped(pairs.iter().map(|pair| (&keys[pair.place], pair)));
    let judge = |&pair: &Pair| {
        // `its_choice` is the pair that the other end of `other` has got, and may be more content with.
        let is_rival = |other: &Pair, its_choice: Option<&Pair>| {
            other.score > pair.score - MARGIN
                && its_choice.is_none_or(|choice| choice.score < other.score + MARGIN)
                || other.words > pair.words + NEARER_WORDING
                    && its_choice.is_none_or(|choice| choice.words < other.words)
        };
        let has_other_place = by_target[&pair.target].iter().any(|other| {
            let key = &keys[other.place];
            *key != keys[pair.place] && is_rival(other, assignment.by_error.get(key))
        });
        let has_other_target = by_error[&keys[pair.place]].iter().any(|other| {
            !targets[other.target].is_twin_of(targets[pair.target])
                && is_rival(other, assignment.by_target[other.target].as_ref())
        });
        Pair { is_sure: pair.is_sure && !has_other_place && !has_other_target, ..pair }
    };
    assignment.by_target.iter().flatten().map(judge).collect()
}

struct Assignment<'a> {
    by_target: Vec<Option<Pair>>,
    /// The best pair of each new error.
    by_error: HashMap<&'a ErrorKey, Pair>,
}

impl<'a> Assignment<'a> {
    /// Takes `pairs`, which are best first. A new error goes to one record, or to twins in different files.
    fn of(targets: &[&Target], places: &[Place], keys: &'a [ErrorKey], pairs: &[Pair]) -> Self {
        let mut taken = Self { by_target: vec![None; targets.len()], by_error: HashMap::default() };
        let mut files = BTreeSet::new();
        for &pair in pairs {
            let (key, path) = (&keys[pair.place], &places[pair.place].0.source.path);
            let is_twin = |first: &Pair| targets[first.target].is_twin_of(targets[pair.target]);
            if taken.by_target[pair.target].is_none()
                && taken.by_error.get(key).is_none_or(is_twin)
                && files.insert((key, path))
            {
                taken.by_target[pair.target] = Some(pair);
                taken.by_error.entry(key).or_insert(pair);
            }
        }
        taken
    }
}

/// What an old error and a new message can have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature<'a> {
    /// Every place has it. Within a file it finds those near the old line.
    Any,
    Code(&'a str),
    Function(&'a str),
    Word(&'a str),
    LineAbove(&'a str),
}

struct Index<'a> {
    places: &'a [Place<'a>],
    words: Vec<BTreeSet<String>>,
    /// The places by a hash of a feature and their file, and again of the feature alone; in the order of lines.
    postings: HashMap<u64, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn of(places: &'a [Place<'a>]) -> Self {
        let words: Vec<_> = places.iter().map(|(_, site)| stems(&site.message)).collect();
        let mut order: Vec<_> = (0..places.len()).collect();
        order.sort_by_key(|&place| places[place].1.line);
        let postings = file::grouped(order.into_iter().flat_map(|place| {
            let (file, site) = places[place];
            let above = excerpt::lines_above(&file.source, site.line);
            let features =
                features(site.code.as_deref(), site.facts.function.as_deref(), &words[place], above);
            features.flat_map(move |feature| {
                [Some(&*file.source.path), None].map(|path| (posting_key(path, feature), place))
            })
        }));
        Self { places, words, postings }
    }

    fn proposals(&self, target: &Target, words: &BTreeSet<String>) -> BTreeSet<usize> {
        let above = target.quote.as_ref().map(|quote| quote.lines_above()).unwrap_or_default();
        let posting =
            |path, feature| self.postings.get(&posting_key(path, feature)).map_or(&[][..], |list| list);
        let mut proposals = BTreeSet::new();
        for feature in features(target.code, target.facts.function.as_deref(), words, above) {
            let in_file = posting(Some(target.path.as_deref().unwrap_or("")), feature);
            proposals.extend(file::around(in_file, target.line, |&place| self.places[place].1.line));
            proposals
                .extend(Some(posting(None, feature)).filter(|all| all.len() <= MAX_ALIKE).unwrap_or(&[]));
        }
        proposals
    }
}

fn features<'a>(
    code: Option<&'a str>,
    function: Option<&'a str>,
    words: &'a BTreeSet<String>,
    lines_above: Vec<&'a str>,
) -> impl Iterator<Item = Feature<'a>> {
    let named = [Some(Feature::Any), code.map(Feature::Code), function.map(Feature::Function)];
    let lines = lines_above.into_iter().take(2).map(Feature::LineAbove);
    named.into_iter().flatten().chain(words.iter().map(|word| Feature::Word(word))).chain(lines)
}

fn posting_key(path: Option<&str>, feature: Feature) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), (path, feature))
}

fn stems(message: &str) -> BTreeSet<String> {
    let words = literals(message).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let stem = |word: &str| match word.contains(|c: char| c.is_numeric()) {
        true => word.to_lowercase(),
        false => word.to_lowercase().chars().take(STEM_LETTERS).collect(),
    };
    words.filter(|word| !word.is_empty()).map(stem).collect()
}

/// What speaks for and against a place being an old error. `None` is where one of the two does not say.
#[derive(Debug)]
struct Evidence {
    /// The share of their words that the messages have in common.
    words: f32,
    /// How many words the messages share, if words were only added or only dropped. Else 0.
    kept_words: usize,
    is_shorter: bool,
    /// The messages differ by a negation and nothing else.
    is_negated: bool,
    /// How much the code around them is alike.
    around: Option<f32>,
    is_same_file: bool,
    is_same_line: bool,
    is_same_code: Option<bool>,
    is_same_function: Option<bool>,
    is_same_condition: Option<bool>,
    /// The statement is as it was, and only the scan reads it in another way.
    is_same_statement: bool,
}

impl Evidence {
    /// Nothing where the place stood beside the old error, and so is another one.
    fn of(
        target: &Target,
        old: &BTreeSet<String>,
        (file, site): Place,
        new: &BTreeSet<String>,
    ) -> Option<Self> {
        let source = &*file.source;
        let shared = old.intersection(new).count();
        let line = target.line_for(source, site.line, site.last_line);
        let mut evidence = Self {
            words: 2.0 * shared as f32 / (old.len() + new.len()).max(1) as f32,
            kept_words: if shared == old.len().min(new.len()) { shared } else { 0 },
            is_shorter: new.len() < old.len(),
            is_negated: old.len() != new.len()
                && old.symmetric_difference(new).all(|word| NEGATIONS.contains(&word.as_str())),
            around: target.surroundings(source, line),
            is_same_file: target.path.as_ref() == Some(&source.path),
            is_same_line: target.line == Some(line),
            is_same_code: target.code.zip(site.code.as_deref()).map(|(old, new)| old == new),
            is_same_function: is_same_function(
                target.facts.function.as_deref(),
                site.facts.function.as_deref(),
            ),
            is_same_condition: target.has_condition_of(file, site, line),
            is_same_statement: false,
        };
        if !evidence.is_possible() {
            return None;
        }
        evidence.is_same_statement = target.was_made_from(source, site);
        (evidence.is_same_statement || !target.was_beside(source, site)).then_some(evidence)
    }

    fn score(&self) -> f32 {
        let vote = |is_same: Option<bool>| is_same.map_or(0.0, |is_same| if is_same { 1.0 } else { -0.5 });
        2.0 * self.words
            + 0.7 * f32::from(self.kept_words >= 3)
            + 0.6 * self.around.unwrap_or(0.0)
            + 0.5 * vote(self.is_same_code)
            + 0.3 * vote(self.is_same_function)
            + 0.3 * vote(self.is_same_condition)
            + 0.2 * f32::from(self.is_same_file)
            + f32::from(self.is_same_statement)
    }

    /// Whether a person should look at the pair.
    fn is_possible(&self) -> bool {
        let around = self.around.unwrap_or(0.0);
        let is_near = self.is_same_function == Some(true) || self.is_same_file && self.is_same_line;
        self.words >= if self.is_same_file { 0.5 } else { 0.7 }
            || around >= if self.is_same_file { 0.3 } else { 0.6 }
            || is_near && (self.words >= 0.25 || self.is_same_condition == Some(true))
            || self.kept_words >= 8
            || self.is_same_code == Some(true) && (self.is_same_file || self.words >= 0.3)
    }

    /// Whether the pair can be written, provided that it has no rival.
    fn is_enough(&self) -> bool {
        let Self { words, kept_words, .. } = *self;
        // Sibling checks look alike: `read` and `write` each catch an I/O error, and say so in all but one word.
        let is_sibling = self.is_same_function == Some(false) && kept_words == 0 && !self.is_same_statement;
        let is_opposite = self.is_negated && self.is_same_condition != Some(true);
        if is_sibling && self.is_same_code != Some(true) || is_opposite {
            return false;
        }
        let is_in_place = self.is_same_file && self.is_same_function != Some(false);
        // Words that were only added or dropped vouch for themselves, and the more of them, the further away.
        // One word for another does not: `cannot drop the table` is not `cannot rename the table`.
        // Nor does a shorter message in another function, which may just be a more general one.
        let may_be_general = self.is_shorter && self.is_same_function == Some(false);
        if words >= 0.8 && kept_words >= if is_in_place { 3 } else { 6 } && !may_be_general {
            return true;
        }
        let Some(around) = self.around else {
            // A record without an excerpt has little but its words.
            let is_near = self.is_same_function == Some(true) || self.is_same_line;
            return is_in_place && (words >= 0.8 || words >= 0.5 && is_near);
        };
        let is_in_function = self.is_same_function == Some(true);
        let is_in_like_code = match self.is_same_condition {
            Some(true) if is_in_place || is_in_function => around >= 0.3 || words >= 0.4,
            Some(true) => around >= 0.7 || around >= 0.2 && words >= 0.7,
            Some(false) => is_in_place && around >= 0.5 && kept_words >= 3,
            None if is_in_function => around >= 0.5 && words >= 0.5 || words >= 0.75,
            None if is_in_place => around >= 0.5 && words >= 0.6 || around >= 0.3 && words >= 0.8,
            None => around >= 0.7 && words >= 0.7,
        };
        is_in_like_code || self.is_same_statement && around >= 0.3
    }
}

/// Nothing where only the class or the module differs, as after a move.
fn is_same_function(old: Option<&str>, new: Option<&str>) -> Option<bool> {
    let (old, new) = (old?, new?);
    let has_same_name = old.rsplit(['.', ':', '#']).next() == new.rsplit(['.', ':', '#']).next();
    (old == new || !has_same_name).then_some(old == new)
}
