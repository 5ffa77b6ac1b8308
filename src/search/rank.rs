//! The ranking: an exact id or code, then templates, then distinctive codes, then words.
//!
//! Rank and label are separate. A template that matches ranks high, but only strong evidence makes it a
//! [`Label::Pattern`].

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::constants::{
    KEY_SCORE, MAX_ANCHOR_SHARDS, MAX_CHAIN_LENGTH, PAGE_SIZE, STRONG_EVIDENCE, WEAK_EVIDENCE,
};
use super::format::IndexedError;
use super::paste::Paste;
use super::query::Query;
use super::shards::Shards;
use super::template::{Match, Template};
use super::text::{Gap, Kind, Text};
use super::words;
use crate::diagnostic::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Code,
    Pattern,
    /// A guess.
    Words,
}

pub struct Hit {
    pub entry: IndexedError<'static>,
    pub label: Label,
    /// What stands in the text for each placeholder. Empty unless the template was found.
    pub values: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Exact,
    Template,
    Code,
    ShortTemplate,
    QuotedSource,
    Words,
}

/// A hit and what it is ranked by. Greater numbers come first.
struct Ranked {
    hit: Hit,
    tier: Tier,
    /// For the best match of each passage of the log: how deep a cause that passage is.
    cause: Option<(i32, usize)>,
    scores: [usize; 3],
    found: Option<Match>,
}

/// The `limit` best hits for `paste`.
pub fn search(shards: &mut Shards, paste: &Paste, limit: usize) -> Result<Vec<Hit>, Failure> {
    let query = Query::new(paste);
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
            ranked.extend(recognise(&query, entry, &anchors));
        }
    }
    sort(&mut ranked);
    order_causes(&query, &mut ranked);

    // A sure answer is not kept waiting for a further round of fetches, nor followed by far guesses.
    let is_sure = limit <= PAGE_SIZE && ranked.iter().any(|ranked| ranked.is_sure(&query));
    let mut scores = HashMap::default();
    for term in words::choose(&query, &shards.manifest) {
        term.score(&shards.terms(term.shards(&shards.manifest))?, shards.entry_count(), &mut scores);
    }
    let best = words::best(scores, limit.max(PAGE_SIZE));
    for &(number, score) in &best {
        let (shard, place) = shards.locate(number);
        let is_close = 2 * score >= best[0].1 && fetched.contains(&shard);
        if (!is_sure || is_close || score >= KEY_SCORE)
            && let Some(entry) = shards.entries(shard)?.get(place)
        {
            ranked.extend(by_words(&query, entry, score));
        }
    }
    sort(&mut ranked);
    seen.clear();
    Ok(ranked
        .into_iter()
        .map(|ranked| ranked.hit)
        .filter(|hit| seen.insert(hit.entry.id))
        .take(limit)
        .collect())
}

fn sort(ranked: &mut [Ranked]) {
    ranked.sort_by_key(|ranked| (ranked.tier, Reverse((ranked.cause, ranked.scores)), ranked.hit.entry.id));
}

/// The hit for `entry`, if the text holds its message or its code.
fn recognise(query: &Query, entry: &IndexedError<'static>, anchors: &HashSet<u32>) -> Option<Ranked> {
    let is_anchored = |anchor: Option<u32>| anchor.is_some_and(|anchor| anchors.contains(&anchor));
    let code = entry.code.as_deref().filter(|_| is_anchored(entry.code_anchor));
    let code = code.and_then(|code| find_code(&query.text, code));
    let found = is_anchored(entry.anchor).then(|| Template::new(&entry.parts).find(&query.text)).flatten();
    let is_fixed = entry.parts.len() == 1;
    let found = found.filter(|found| {
        let is_likely = found.is_bounded && !found.is_loose && (found.evidence >= WEAK_EVIDENCE || is_fixed);
        let enough = if found.is_source { WEAK_EVIDENCE } else { STRONG_EVIDENCE };
        is_likely || found.evidence >= enough || code.is_some()
    });
    if found.is_none() && code.is_none() {
        return None;
    }

    let names = query.names(entry);
    let is_strong = found.as_ref().is_some_and(|found| {
        let is_whole_query = is_fixed && found.span.len() == query.text.len();
        // A person may misremember a message, but a program prints it as it is written.
        let is_other = found.is_altered && !query.is_typed && found.span.start > 0;
        let is_enough = if names.is_conclusive {
            found.evidence >= WEAK_EVIDENCE
        } else {
            found.evidence >= STRONG_EVIDENCE && !is_other
        };
        is_whole_query || found.is_bounded && is_enough
    });
    let label = match code {
        _ if is_strong => Label::Pattern,
        Some(_) => Label::Code,
        None => Label::Words,
    };
    let (tier, cause, scores) = match (&found, code) {
        (Some(found), _) if is_strong || found.evidence >= STRONG_EVIDENCE && !found.is_source => {
            (Tier::Template, None, [found.score, found.verbatim, names.score])
        }
        (_, Some(at)) => {
            let score = found.as_ref().map_or(0, |found| found.score);
            (Tier::Code, Some((query.depth(at), 0)), [score, names.score, at])
        }
        (found, None) => {
            let found = found.as_ref()?;
            let tier = if found.is_source { Tier::QuotedSource } else { Tier::ShortTemplate };
            (tier, None, [found.score, found.verbatim, names.score])
        }
    };
    let values = found.as_ref().map(|found| found.values.clone()).unwrap_or_default();
    Some(Ranked { hit: Hit { entry: entry.clone(), label, values }, tier, cause, scores, found })
}

/// Where the log has `code` as it is spelled, and not as a part of a longer one.
fn find_code(log: &Text, code: &str) -> Option<usize> {
    let is_joint = |at: usize| {
        let is_tight = log.gap(at) == Gap::None && log.gap(at + 1) == Gap::None;
        is_tight
            && log.is_one_of(at, "-")
            && log.kind(at - 1) != Kind::Symbol
            && log.kind(at + 1) != Kind::Symbol
    };
    let needle = Text::new(code);
    log.occurrences(&needle).find(|&start| {
        let end = start + needle.len();
        let is_alone = log.is_boundary(start) && log.is_boundary(end) && !is_joint(end);
        is_alone && (start == 0 || !is_joint(start - 1)) && log.written(start..end) == code
    })
}

/// Marks the best template of each passage of the log, so that causes come before their wrappers.
/// A short template takes part only if it is of the best one's library, or the best is a guess as well.
fn order_causes(query: &Query, ranked: &mut [Ranked]) {
    let mut templates = ranked.iter_mut().filter(|ranked| ranked.tier != Tier::Code).peekable();
    let Some(best) = templates.peek() else { return };
    let (tier, repo, label) = (best.tier, best.hit.entry.repo.clone(), best.hit.label);
    let mut chain: Vec<(Range<usize>, &mut Ranked)> = Vec::new();
    for ranked in templates {
        let Some(Match { span, is_bounded, .. }) = &ranked.found else { continue };
        let is_plausible = *is_bounded && (label == Label::Words || ranked.hit.entry.repo == repo);
        let is_apart = chain.iter().all(|(other, _)| span.end <= other.start || other.end <= span.start);
        if chain.len() < MAX_CHAIN_LENGTH
            && is_apart
            && (chain.is_empty() || is_plausible || ranked.hit.label != Label::Words)
        {
            chain.push((span.clone(), ranked));
        }
    }
    let starts: Vec<usize> = chain.iter().map(|(span, _)| span.start).collect();
    for (span, ranked) in chain {
        // Within a line, as in Go, each error wraps the next.
        let line = query.text.line(span.start);
        let wrappers =
            starts.iter().filter(|&&start| start < span.start && query.text.line(start) == line).count();
        (ranked.tier, ranked.cause) = (tier, Some((query.depth(span.start), wrappers)));
    }
}

/// The hit for an entry that the word index gave `score`.
fn by_words(query: &Query, entry: &IndexedError<'static>, score: usize) -> Option<Ranked> {
    let code = Text::new(entry.code.as_deref().unwrap_or(""));
    let whole = 0..query.text.len();
    let is_exact = score >= KEY_SCORE
        && (code.chars == query.text.chars || entry.id.to_string() == query.text.folded(whole.clone()));
    let (tier, label, scores) = if is_exact {
        (
            Tier::Exact,
            Label::Code,
            [usize::from(entry.code.as_deref() == Some(&query.text.written(whole))), 0, 0],
        )
    } else {
        let score = Some(score % KEY_SCORE).filter(|&score| score > 0)?;
        (
            Tier::Words,
            Label::Words,
            [score + words::phrase_score(query, entry) + 8 * query.names(entry).score, 0, 0],
        )
    };
    let hit = Hit { entry: entry.clone(), label, values: Vec::new() };
    Some(Ranked { hit, tier, cause: None, scores, found: None })
}

impl Ranked {
    fn is_sure(&self, query: &Query) -> bool {
        match self.hit.label {
            Label::Pattern => {
                !query.is_typed || self.found.as_ref().is_some_and(|found| found.evidence >= STRONG_EVIDENCE)
            }
            Label::Code => !query.is_typed,
            Label::Words => false,
        }
    }
}
