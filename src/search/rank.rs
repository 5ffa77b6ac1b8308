//! The steps of a search for one event:
//!
//! 1. Load the shards of the log's anchors, and look for their errors' messages and codes.
//! 2. Unless that gave a sure answer, add the errors that have the log's words.
//! 3. Order the hits: an exact id or code, then messages with causes first, then codes, near matches and words.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;

use super::constants::{
    CAUSE_WORDS, MAX_ANCHOR_SHARDS, MAX_GUESSES, OVERRULING_EVIDENCE, PAGE_SIZE, STRONG_EVIDENCE,
};
use super::format::{IndexedError, Wording};
use super::near::Piece;
use super::query::Query;
use super::recognise::{self, Label, Ranked, Tier};
use super::shards::Shards;
use super::{chain, trace, words};
use crate::diagnostic::Failure;

pub struct Hit {
    pub entry: IndexedError<'static>,
    pub label: Label,
    /// The number of the wording that was found. Any but 0 is a former one.
    pub wording: usize,
    /// What stands in the text for each placeholder of that wording. Empty unless it was found, or nearly.
    pub values: Vec<String>,
    /// For a near match, the wording with its difference from the text.
    pub difference: Option<Vec<Piece>>,
    /// Whether the log has it as a wrapper of the first hit.
    pub is_wrapper: bool,
    /// Whether another error fits the same text about as well, and the trace does not tell them apart.
    pub is_tied: bool,
    /// Whether nothing points to its library, though it has frames, or words as common as `connection timed out`.
    pub may_be_foreign: bool,
    /// Whether it only stands beside what went wrong: as progress, as a warning beside an error, or as text beside a trace.
    pub is_incidental: bool,
    /// Which of the error's places the trace names, or else the first.
    pub place: usize,
    /// How many events have it.
    pub count: usize,
    pub(super) standing: Standing,
}

/// What a hit is ranked by before all else.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Guess,
    Near,
    RemovedMatch,
    Match,
}

/// Templates that differ by no more literal characters than this, such as a pair of quotes, fit about equally.
const TIE_LENGTH: usize = 2;

impl Hit {
    pub fn is_match(&self) -> bool {
        self.label != Label::Words
    }

    pub fn found_wording(&self) -> &Wording<'static> {
        &self.entry.wordings[self.wording]
    }
}

/// The hits of one event, best first, with enough guesses to make up `limit` if it is searched `with_words`.
pub fn search_event(
    shards: &Shards,
    query: &Query,
    limit: usize,
    with_words: bool,
) -> Result<Vec<Hit>, Failure> {
    let anchors = query.anchors(&shards.manifest.anchors);
    let mut fetched = Vec::new();
    for shard in anchors.iter().map(|&anchor| shards.of_anchor(anchor)) {
        if fetched.len() < MAX_ANCHOR_SHARDS && !fetched.contains(&shard) {
            fetched.push(shard);
        }
    }

    let anchors = HashSet::from_iter(anchors);
    let mut seen = HashSet::default();
    let mut ranked = Vec::new();
    for &shard in &fetched {
        for entry in shards.entries(shard)?.iter().filter(|entry| seen.insert(entry.id)) {
            ranked.extend(recognise::by_anchors(query, entry, &anchors));
        }
    }

    // A sure answer is not kept waiting for a further round of fetches, nor followed by far guesses.
    let is_sure = !with_words || limit <= PAGE_SIZE && ranked.iter().any(|hit| is_sure(query, hit));
    let found: HashSet<_> =
        ranked.iter().filter(|hit| hit.tier < Tier::Words).map(|hit| hit.entry.id).collect();
    for candidate in words::candidates(shards, query, !is_sure)?.iter().take(limit.max(PAGE_SIZE)) {
        let (shard, place) = shards.locate(candidate.number);
        if let Some(entry) = shards.entries(shard)?.get(place) {
            let hit = recognise::by_words(query, entry, candidate);
            ranked.extend(hit.filter(|hit| hit.tier == Tier::Exact || !found.contains(&entry.id)));
        }
    }

    sort(&mut ranked);
    seen.clear();
    ranked.retain(|hit| seen.insert(hit.entry.id));
    chain::give_way(query, &mut ranked);
    sort(&mut ranked);
    chain::order(query, &mut ranked);
    sort(&mut ranked);
    chain::accept_near(query, &mut ranked);
    ranked.sort_by_key(|hit| Reverse(standing(hit)));
    let mut guesses = 0;
    ranked.retain(|hit| {
        guesses += usize::from(hit.label == Label::Words && hit.cause.is_none());
        query.is_typed || hit.label != Label::Words || guesses <= MAX_GUESSES
    });
    let ties: Vec<bool> = ranked.iter().map(|hit| ranked.iter().any(|other| is_tie(hit, other))).collect();
    let is_backed = ranked.iter().any(|hit| hit.label != Label::Words && !may_be_foreign(query, hit));
    let hit = |(hit, is_tied)| Hit { may_be_foreign: !is_backed, ..into_hit(query, hit, is_tied) };
    Ok(ranked.into_iter().zip(ties).map(hit).collect())
}

fn standing(hit: &Ranked) -> Standing {
    match hit.label {
        Label::Words if hit.tier < Tier::Words => Standing::Near,
        Label::Words => Standing::Guess,
        _ if hit.entry.removed_in.is_some() => Standing::RemovedMatch,
        _ => Standing::Match,
    }
}

fn may_be_foreign(query: &Query, Ranked { entry, found, names, .. }: &Ranked) -> bool {
    let is_unnamed = !(names.code || names.file || names.function || names.library);
    found.as_ref().filter(|_| is_unnamed).is_some_and(|found| {
        let is_short = found.evidence < OVERRULING_EVIDENCE;
        !recognise::is_distinctive(&query.text, found)
            || is_short && !names.own_class && trace::should_name(query, entry, found.span.start)
    })
}

fn is_tie(hit: &Ranked, other: &Ranked) -> bool {
    let is_alike = match (&hit.found, &other.found) {
        _ if hit.tier == Tier::Exact => other.tier == Tier::Exact,
        (Some(own), Some(rival)) => {
            own.competes_with(rival) && rival.bounds >= own.bounds && rival.length + TIE_LENGTH >= own.length
        }
        (None, _) => hit.code.is_some() && hit.code == other.code,
        (Some(_), None) => false,
    };
    let backing = |hit: &Ranked| (hit.scores[0], hit.names.score, !hit.entry.has_ended());
    is_alike && hit.entry.id != other.entry.id && backing(other) >= backing(hit)
}

/// An error that has ended loses a tie, and so does a former wording.
fn sort(ranked: &mut [Ranked]) {
    ranked.sort_by_cached_key(|hit| {
        (hit.tier, Reverse((hit.cause, hit.scores)), hit.entry.has_ended(), hit.wording > 0, hit.entry.id)
    });
}

fn is_sure(query: &Query, hit: &Ranked) -> bool {
    match hit.label {
        Label::Pattern => hit.found.as_ref().is_some_and(|found| {
            let last = found.values.last().filter(|value| value.start >= found.span.end);
            found.evidence >= STRONG_EVIDENCE
                && last.is_none_or(|value| query.text.words(value.clone()).count() < CAUSE_WORDS)
        }),
        Label::Code => !query.is_typed,
        Label::Words => false,
    }
}

fn into_hit(query: &Query, ranked: Ranked, is_tied: bool) -> Hit {
    let standing = standing(&ranked);
    let Ranked { entry, label, wording, found, near, is_wrapper, names, .. } = ranked;
    let written =
        |values: &[Range<usize>]| values.iter().map(|value| query.text.written(value.clone())).collect();
    let values = found.as_ref().map(|found| &found.values).or(near.as_ref().map(|near| &near.values));
    let values = values.map_or_else(Vec::new, |values| written(values));
    Hit {
        entry,
        label,
        wording,
        values,
        difference: near.filter(|_| label == Label::Words).map(|near| near.pieces),
        is_wrapper,
        is_tied,
        may_be_foreign: false,
        is_incidental: false,
        place: names.place,
        count: 1,
        standing,
    }
}
