//! Ranks entries by the words that they share with a query, a rare word counting more than a common one.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::constants::{KEY_SCORE, MAX_PHRASES, MAX_PREFIX_SHARDS, MAX_TERMS, PHRASE_SCORE, TERM_WEIGHTS};
use super::format::{IndexedError, Manifest, Postings, TERM_SOURCES};
use super::query::Query;
use super::terms;
use super::text::{Gap, Kind, Text};

#[derive(PartialEq)]
pub struct Term {
    text: String,
    usage: Usage,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Whole,
    Prefix,
    Key,
}

/// The terms to look up for `query`.
pub fn choose(query: &Query, manifest: &Manifest) -> Vec<Term> {
    let text = &query.text;
    let term = |range: Range<usize>, usage| Term { text: text.folded(range), usage };
    let mut all = Vec::new();
    for word in query.focus().take(8 * MAX_TERMS) {
        let whole = terms::whole(text, &word);
        let is_ideograph = text.kind(word.start) == Kind::Ideograph;
        let may_go_on = text.kind(word.end - 1) != Kind::Digit || text.kind(word.start) != Kind::Digit;
        let is_prefix = match whole.len() {
            1 if is_ideograph => true,
            _ => query.is_typed && may_go_on && (word.end == text.len() || word.len() >= 4),
        };
        let is_end_of_pair = is_ideograph
            && whole.len() == 1
            && text.gap(word.start) == Gap::None
            && text.kind(word.start - 1) == Kind::Ideograph;
        if !is_end_of_pair && (query.is_typed || is_prefix || whole.len() > 1) {
            all.push(term(whole, if is_prefix { Usage::Prefix } else { Usage::Whole }));
        }
        if query.is_typed {
            all.extend(terms::parts(text, &word).map(|part| term(part, Usage::Whole)));
        }
    }
    if query.is_typed && all.iter().all(|term| term.text.chars().count() == 1) {
        all.extend(terms::symbols(text).take(MAX_TERMS).map(|symbol| term(symbol, Usage::Whole)));
    }

    let is_rare = |term: &Term| !manifest.common.contains(&term.text);
    let has_enough_rare = all.iter().filter(|term| is_rare(term)).count() >= 3;
    let mut chosen: Vec<Term> = Vec::new();
    for term in all.into_iter().filter(|term| !has_enough_rare || is_rare(term)) {
        if chosen.len() < MAX_TERMS && chosen.iter().all(|other| other.text != term.text) {
            chosen.push(term);
        }
    }
    if query.is_typed {
        chosen.push(Term { text: terms::of_code(text), usage: Usage::Key });
        if text.len() == 16 && (0..16).all(|at| text.is_one_of(at, "0123456789abcdef")) {
            chosen.push(Term { text: terms::of_id(&text.folded(0..16)), usage: Usage::Key });
        }
    }
    chosen
}

impl Term {
    /// The shards that may hold it.
    pub fn shards(&self, manifest: &Manifest) -> Range<usize> {
        let next = manifest.terms.partition_point(|(_, first)| *first <= self.text);
        let further = manifest.terms[next..].iter().take(MAX_PREFIX_SHARDS - 1);
        next.saturating_sub(1)..next + further.take_while(|(_, first)| self.covers(first)).count()
    }

    fn covers(&self, term: &str) -> bool {
        if self.usage == Usage::Prefix { term.starts_with(&self.text) } else { term == self.text }
    }

    /// Adds to `scores` what this term gives each entry. `lists` are those of its shards.
    pub fn score(&self, lists: &[Postings], entry_count: usize, scores: &mut HashMap<u32, usize>) {
        let rarity = |count: usize| 2 + (2 * entry_count / count.max(1)).max(1).ilog2() as usize;
        let lists: Vec<&Postings> = lists.iter().filter(|(term, _)| self.covers(term)).collect();
        let total = lists.iter().map(|(_, postings)| postings.len()).sum();
        let mut best = HashMap::<u32, usize>::default();
        for (term, postings) in lists {
            let worth = match self.usage {
                Usage::Key => KEY_SCORE,
                _ if *term == self.text => 4 * rarity(postings.len()),
                _ => 3 * rarity(total),
            };
            let mut number = 0_u32;
            for posting in postings {
                number = number.saturating_add(posting / TERM_SOURCES);
                let score = best.entry(number).or_default();
                *score = (worth * TERM_WEIGHTS[(posting % TERM_SOURCES) as usize]).max(*score);
            }
        }
        for (number, score) in best {
            *scores.entry(number).or_default() += score;
        }
    }
}

/// The `limit` best of `scores`, as number and score.
pub fn best(scores: HashMap<u32, usize>, limit: usize) -> Vec<(u32, usize)> {
    let mut all = Vec::from_iter(scores);
    all.sort_unstable_by_key(|&(number, score)| (Reverse(score), number));
    all.truncate(limit);
    all
}

/// What an entry earns for having the query's words in the same order.
pub fn phrase_score(query: &Query, entry: &IndexedError) -> usize {
    let message = Text::new(&entry.parts.concat());
    let message = message.folded(0..message.len());
    let words: Vec<Range<usize>> = query.focus().take(MAX_PHRASES).collect();
    let pairs =
        words.windows(2).filter(|pair| query.text.line(pair[0].start) == query.text.line(pair[1].start));
    let phrases =
        pairs.map(|pair| pair[1].start..pair[0].end).chain(query.is_typed.then(|| 0..query.text.len()));
    PHRASE_SCORE * phrases.filter(|phrase| message.contains(&query.text.folded(phrase.clone()))).count()
}
