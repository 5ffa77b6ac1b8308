//! Ranks entries by the words that they share with a query, a rare word counting more than a common one.
//!
//! A typed word also finds longer words that start with it, its other forms, the words of explanations and, if no
//! entry has all the typed words, what it may be a typo for.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::constants::{
    KEY_SCORE, MAX_PHRASES, MAX_PREFIX_SHARDS, MAX_TERMS, PHRASE_SCORE, RARE_WORD_COUNT, TERM_WEIGHTS,
    TYPED_WORD_SCORE,
};
use super::format::{IndexedError, Manifest, Postings, TERM_SOURCES};
use super::query::Query;
use super::shards::Shards;
use super::text::{Gap, Kind, Text};
use super::{codes, spelling, terms};
use crate::diagnostic::Failure;

/// An entry that has some of the query's words.
pub struct Candidate {
    pub number: u32,
    pub score: usize,
    /// Whether those make up half of the query, a rare word counting more.
    pub covers_query: bool,
}

struct Term {
    text: String,
    usage: Usage,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Whole,
    Prefix,
    /// The text is a stem, and stands for its forms.
    Forms,
    /// The text is what the reader may have meant.
    Correction,
}

/// What one word of the query gives each entry that has it, by the entry's number.
type Scores = HashMap<u32, usize>;

/// The entries that have the id or the code that `query` is and, `with_words`, those that have a word of it. Best first.
pub fn candidates(shards: &Shards, query: &Query, with_words: bool) -> Result<Vec<Candidate>, Failure> {
    let chosen = if with_words { choose(query, &shards.manifest) } else { Vec::new() };
    let mut all = Vec::new();
    for term in &chosen {
        let mut scores = Scores::default();
        for variant in term.variants(query.is_typed) {
            variant.score(shards, &mut scores)?;
        }
        all.push(scores);
    }
    let has_all_words = |all: &[Scores], number| all.iter().all(|scores| scores.contains_key(number));
    if query.is_typed
        && !all.first().is_some_and(|first| first.keys().any(|number| has_all_words(&all, number)))
    {
        for (term, scores) in chosen.iter().zip(&mut all).filter(|(term, _)| spelling::is_word(&term.text)) {
            if term.count(shards)? <= RARE_WORD_COUNT {
                let lengths = term.text.len() - 1..=term.text.len() + 1;
                let lists = lengths.map(|length| shards.spellings(length)).collect::<Result<Vec<_>, _>>()?;
                for text in spelling::corrections(&term.text, &lists) {
                    Term { text: format!("{}{text}", terms::PROSE), usage: Usage::Correction }
                        .score(shards, scores)?;
                    Term { text, usage: Usage::Correction }.score(shards, scores)?;
                }
            }
        }
    }

    let bonus = if query.is_typed { TYPED_WORD_SCORE } else { 0 };
    let mut sums = HashMap::<u32, (usize, usize)>::default();
    let mut whole = 0;
    for scores in &all {
        let weight = rarity(shards.entry_count(), scores.len());
        // A reader's own sentence has words that no error has.
        whole += if scores.is_empty() && query.is_sentence { 0 } else { weight };
        for (&number, score) in scores {
            let sum = sums.entry(number).or_default();
            *sum = (sum.0 + score + bonus, sum.1 + weight);
        }
    }
    let mut keyed = Scores::default();
    let code = query.is_typed.then(|| terms::of_code(&query.text));
    for text in code.into_iter().chain(codes::ids(query).iter().map(|id| terms::of_id(id))) {
        Term { text, usage: Usage::Whole }.score(shards, &mut keyed)?;
    }
    keyed.into_keys().for_each(|number| sums.entry(number).or_default().0 += KEY_SCORE);

    let candidate =
        |(number, (score, weight))| Candidate { number, score, covers_query: 2 * weight >= whole };
    let mut candidates: Vec<Candidate> = sums.into_iter().map(candidate).collect();
    candidates.sort_by_key(|candidate| (Reverse(candidate.score), candidate.number));
    Ok(candidates)
}

fn rarity(entry_count: usize, count: usize) -> usize {
    2 + (2 * entry_count / count.max(1)).max(1).ilog2() as usize
}

/// The words to look up for `query`.
fn choose(query: &Query, manifest: &Manifest) -> Vec<Term> {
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
    chosen
}

impl Term {
    /// The term itself and, for a typed word, its forms in messages and in explanations.
    fn variants(&self, is_typed: bool) -> Vec<Self> {
        let mut variants = vec![Self { text: self.text.clone(), usage: self.usage }];
        if is_typed && spelling::is_word(&self.text) {
            let stem = spelling::stem(&self.text);
            variants.extend(
                ["", terms::PROSE].map(|mark| Self { text: format!("{mark}{stem}"), usage: Usage::Forms }),
            );
        } else if is_typed {
            variants.push(Self { text: format!("{}{}", terms::PROSE, self.text), usage: Usage::Whole });
        }
        variants
    }

    /// The lists of the terms that it stands for.
    fn lists(&self, shards: &Shards) -> Result<Vec<Postings>, Failure> {
        let firsts = &shards.manifest.terms;
        let next = firsts.partition_point(|(_, first)| *first <= self.text);
        let is_open = matches!(self.usage, Usage::Prefix | Usage::Forms);
        let further = firsts[next..].iter().take(MAX_PREFIX_SHARDS - 1);
        let end = next + further.take_while(|(_, first)| is_open && first.starts_with(&self.text)).count();
        let covers = |(term, _): &&Postings| match self.usage {
            Usage::Prefix => term.starts_with(&self.text),
            Usage::Forms => spelling::is_form(term, &self.text),
            _ => *term == self.text,
        };
        let mut lists = Vec::new();
        for shard in next.saturating_sub(1)..end {
            lists.extend(shards.terms(shard)?.iter().filter(covers).cloned());
        }
        Ok(lists)
    }

    /// How many entries have exactly this word.
    fn count(&self, shards: &Shards) -> Result<usize, Failure> {
        Ok(self
            .lists(shards)?
            .iter()
            .find(|(term, _)| *term == self.text)
            .map_or(0, |(_, postings)| postings.len()))
    }

    /// Raises `scores` to what this term gives each entry.
    fn score(&self, shards: &Shards, scores: &mut Scores) -> Result<(), Failure> {
        let lists = self.lists(shards)?;
        let total = lists.iter().map(|(_, postings)| postings.len()).sum();
        let is_prose = self.text.len() > 1 && self.text.starts_with(terms::PROSE);
        for (term, postings) in lists {
            let worth = match self.usage {
                Usage::Whole | Usage::Prefix if term == self.text => {
                    4 * rarity(shards.entry_count(), postings.len())
                }
                _ => 3 * rarity(shards.entry_count(), total),
            };
            let mut number = 0_u32;
            for posting in postings {
                number = number.saturating_add(posting / TERM_SOURCES);
                let weight = if is_prose { 1 } else { TERM_WEIGHTS[(posting % TERM_SOURCES) as usize] };
                let score = scores.entry(number).or_default();
                *score = (worth * weight).max(*score);
            }
        }
        Ok(())
    }
}

/// What an entry earns for having the query's words in the same order.
pub fn phrase_score(query: &Query, entry: &IndexedError) -> usize {
    let message = Text::new(&entry.wordings[0].parts.concat());
    let message = message.folded(0..message.len());
    let words: Vec<Range<usize>> = query.focus().take(MAX_PHRASES).collect();
    let pairs =
        words.windows(2).filter(|pair| query.text.line(pair[0].start) == query.text.line(pair[1].start));
    let phrases =
        pairs.map(|pair| pair[1].start..pair[0].end).chain(query.is_typed.then(|| 0..query.text.len()));
    PHRASE_SCORE * phrases.filter(|phrase| message.contains(&query.text.folded(phrase.clone()))).count()
}
