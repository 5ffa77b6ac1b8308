//! Near matches: a message with a few words added or dropped, or cut off.
//!
//! 1. Find the line of the log that has the most of the message's words.
//! 2. Pair the message's words with equal ones there, keeping their order and as many letters as possible.
//! 3. What is left over on either side is the difference. What stands where a placeholder does is its value.

use std::ops::Range;

use super::bounds::starts_message;
use super::constants::{MAX_ALIGNED_WORDS, MAX_TRIES, MAX_WORD_PAIRS, NEAR_LETTERS};
use super::query::Query;
use super::quoted_source::is_quoted_source;
use super::text::{Gap, Kind, Text};
use super::value_bounds::{leading_value, text_before, trailing_value};

/// A stretch of a near match, as it is shown.
pub enum Piece {
    Same(String),
    /// In the message, and not in the log.
    Dropped(String),
    /// In the log, and not in the message.
    Added(String),
    /// The placeholder with this number.
    Value(usize),
}

/// A word of the message.
struct Word {
    /// The number of its literal, and its place there.
    literal: usize,
    range: Range<usize>,
    /// An ideograph says as much as three letters.
    letters: usize,
    /// The place of its equal among the log's words.
    pair: Option<usize>,
}

pub struct Alignment<'a> {
    query: &'a Query,
    placeholders: Vec<&'a str>,
    literals: Vec<Text>,
    words: Vec<Word>,
    /// The places in `words` of those that have a pair.
    paired: Vec<usize>,
    /// The letters of those, and of all the message's words.
    pub letters: usize,
    pub all_letters: usize,
}

impl<'a> Alignment<'a> {
    /// `parts` are literal, placeholder, literal and so on.
    pub fn new(query: &'a Query, parts: &'a [impl AsRef<str>]) -> Self {
        let literals: Vec<Text> = parts.iter().step_by(2).map(|part| Text::new(part.as_ref())).collect();
        let words = literals.iter().enumerate().flat_map(|(literal, text)| {
            text.all_words().map(move |range| {
                let letters = if text.kind(range.start) == Kind::Ideograph { 3 } else { range.len() };
                Word { literal, range, letters, pair: None }
            })
        });
        let mut words: Vec<Word> = words.take(MAX_ALIGNED_WORDS).collect();
        let is_multiline = parts.iter().any(|part| part.as_ref().contains('\n'));
        let mut paired = Vec::new();
        for (word, place) in best_pairs(&words, candidates(query, &literals, &words, is_multiline)) {
            words[word].pair = Some(place);
            paired.push(word);
        }
        Self {
            query,
            placeholders: parts.iter().skip(1).step_by(2).map(AsRef::as_ref).collect(),
            letters: paired.iter().map(|&word| words[word].letters).sum(),
            all_letters: words.iter().map(|word| word.letters).sum(),
            literals,
            words,
            paired,
        }
    }

    /// Where the log has the word numbered `word`.
    fn place(&self, word: usize) -> Option<Range<usize>> {
        Some(self.query.words[self.words.get(word)?.pair?].clone())
    }

    /// The log from the first pair to the last.
    pub fn span(&self) -> Range<usize> {
        let place = |word: Option<&usize>| word.and_then(|&word| self.place(word)).unwrap_or(0..0);
        place(self.paired.first()).start..place(self.paired.last()).end
    }

    /// The log's words between the pairs of `before` and `after`, unless a placeholder accounts for them.
    fn added(&self, before: usize, after: usize) -> Range<usize> {
        match (&self.words[before], &self.words[after]) {
            (Word { literal: a, pair: Some(from), .. }, Word { literal: b, pair: Some(to), .. })
                if a == b =>
            {
                from + 1..*to
            }
            _ => 0..0,
        }
    }

    /// Whether at most one word in three differs. What the reader cut off at the end of the line does not count.
    pub fn is_near(&self) -> bool {
        let (Some(&first), Some(&last)) = (self.paired.first(), self.paired.last()) else { return false };
        let (log, span) = (&self.query.text, self.span());
        let changed = self
            .paired
            .windows(2)
            .map(|pair| (pair[1] - pair[0] - 1).max(self.added(pair[0], pair[1]).len()));
        let rest = self.words.len() - last - 1;
        let words_after = log.words(span.end..self.query.line_at(span.end - 1).range.end).count();
        let ends_in_value = rest > 0 && self.words[last + 1].literal > self.words[last].literal;
        let is_cut = words_after <= 1 || ends_in_value && self.letters >= 2 * NEAR_LETTERS;
        let is_start_cut = log.gap(span.start) == Gap::Line && self.letters >= 2 * NEAR_LETTERS;
        let differences =
            changed.sum::<usize>() + if is_start_cut { 0 } else { first } + if is_cut { 0 } else { rest };
        self.letters >= NEAR_LETTERS
            && self.paired.len() >= 3 + usize::from(self.query.is_typed)
            && 2 * differences <= self.paired.len()
            && !is_quoted_source(log, span.start)
    }

    /// Whether the event ends with the start of the message, word for word. It must be near.
    pub fn is_cut_off(&self) -> bool {
        let (log, span, count) = (&self.query.text, self.span(), self.paired.len());
        let is_start = (self.paired.iter().enumerate())
            .all(|(place, &word)| word == place && (place == 0 || self.added(place - 1, place).is_empty()));
        let Some(next) = self.words.get(count).filter(|_| is_start) else { return false };
        let end = self.query.line_at(span.end - 1).range.end;
        let ends_in_value = next.literal > self.words[count - 1].literal;
        let ends_in_word = match &log.words(span.end..end).collect::<Vec<_>>()[..] {
            [] => true,
            [last] => {
                self.literals[next.literal].chars[next.range.clone()].starts_with(&log.chars[last.clone()])
            }
            _ => false,
        };
        (end == log.len() || log.has_before(end, "..."))
            && (ends_in_value || ends_in_word)
            && (self.words[0].literal > 0 || starts_message(log, span.start))
    }

    /// Where the value of each placeholder is. It is known only if the words on both sides of it have a pair.
    pub fn values(&self) -> Vec<Range<usize>> {
        let (log, count) = (&self.query.text, self.placeholders.len());
        let mut values = Vec::new();
        while values.len() < count {
            // Only signs or blanks part the placeholders from `first` to `last`, as in `%q: %w`.
            let first = values.len();
            let last = (first..count).find(|&number| self.literals[number + 1].all_words().next().is_some());
            let last = last.unwrap_or(count - 1);
            let Range { mut start, end } = self.stretch(first, last).unwrap_or(0..0);
            for signs in &self.literals[first + 1..=last] {
                let is_there = |&at: &usize| match signs.len() {
                    0 => log.gap(at) != Gap::None,
                    _ => log.chars[at..end].starts_with(&signs.chars),
                };
                let at = (start + 1..end).find(is_there);
                values.push(start..at.unwrap_or(start));
                start = at.map_or(end, |at| at + signs.len());
            }
            values.push(start..end);
        }
        values
    }

    /// The text that stands for the placeholders numbered `first` to `last`.
    fn stretch(&self, first: usize, last: usize) -> Option<Range<usize>> {
        let log = &self.query.text;
        let next = self.words.partition_point(|word| word.literal <= first);
        let before = next.checked_sub(1);
        let after = Some(next).filter(|&word| word < self.words.len());
        let (left, right) = (&self.literals[first], &self.literals[last + 1]);
        if before.is_some_and(|word| self.words[word].literal != first) {
            return None;
        }
        let signs_before = &left.chars[before.map_or(0, |word| self.words[word].range.end)..];
        let signs_after = &right.chars[..after.map_or(right.len(), |word| self.words[word].range.start)];
        let skip_signs = |mut at: usize| {
            for sign in signs_before {
                at += usize::from(log.chars.get(at) == Some(sign));
            }
            at + usize::from(log.gap(at) == Gap::None && log.is_one_of(at, ":"))
        };

        let span = self.span();
        let Range { start, mut end } = match (before, after) {
            (Some(before), Some(after)) => skip_signs(self.place(before)?.end)..self.place(after)?.start,
            (None, Some(after)) => {
                let text = text_before(log, &(self.place(after)?.start..span.end), last + 1);
                let value = leading_value(log, text, last + 1);
                skip_signs(value.start)..value.end
            }
            (Some(before), None) if self.words.len() < MAX_ALIGNED_WORDS => trailing_value(
                log,
                &(span.start..skip_signs(self.place(before)?.end)),
                &self.placeholders[first..],
            ),
            _ => return None,
        };
        for sign in signs_after.iter().rev() {
            end -= usize::from(start < end && log.chars[end - 1] == *sign);
        }
        (start < end && !log.has_before(end, "...")).then_some(start..end)
    }

    /// The message with its difference from the log.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut words = self.words.iter().enumerate().peekable();
        let mut last_paired = None;
        for (number, text) in self.literals.iter().enumerate() {
            let source = |range: Range<usize>| String::from_utf16_lossy(&text.source[range]);
            let mut shown = 0;
            while let Some((place, word)) = words.next_if(|(_, word)| word.literal == number) {
                let Range { start, mut end } = text.source_range(word.range.clone());
                let start = start.max(shown);
                if word.pair.is_none() {
                    while let Some((_, next)) =
                        words.next_if(|(_, next)| next.literal == number && next.pair.is_none())
                    {
                        end = text.source_range(next.range.clone()).end;
                    }
                    pieces.extend([Piece::Same(source(shown..start)), Piece::Dropped(source(start..end))]);
                    shown = end;
                    continue;
                }
                let added = last_paired.replace(place).map_or(0..0, |before| self.added(before, place));
                if !added.is_empty() {
                    let range = self.query.words[added.start].start..self.query.words[added.end - 1].end;
                    let blank = if self.query.text.gap(range.end) == Gap::None { "" } else { " " };
                    let added = Piece::Added(self.query.text.written(range));
                    pieces.extend([Piece::Same(source(shown..start)), added, Piece::Same(blank.into())]);
                    shown = start;
                }
            }
            pieces.push(Piece::Same(source(shown..text.source.len())));
            pieces.extend((number < self.placeholders.len()).then_some(Piece::Value(number)));
        }
        pieces
    }
}

/// Each pair of a word of the message and its equal on the best line, as their places, in order.
fn candidates(query: &Query, literals: &[Text], words: &[Word], is_multiline: bool) -> Vec<(usize, usize)> {
    let line_of = |place: usize| query.text.line(query.words[place].start);
    let places = |word: &Word| query.places_of(&literals[word.literal].chars[word.range.clone()]);
    let mut letters = vec![0; query.lines.len()];
    for word in words {
        let mut lines: Vec<usize> = places(word).iter().map(|&place| line_of(place)).collect();
        lines.dedup();
        for line in lines.into_iter().filter(|&line| !query.lines[line].is_frame) {
            letters[line] += word.letters;
        }
    }
    let best = (0..letters.len()).max_by_key(|&line| letters[line]).filter(|&line| letters[line] > 0);
    let reach = if is_multiline { 3 } else { 0 };
    let is_close = |&&place: &&usize| best.is_some_and(|best| line_of(place).abs_diff(best) <= reach);
    let pairs = words.iter().enumerate().flat_map(|(number, word)| {
        places(word).iter().filter(is_close).take(MAX_TRIES).map(move |&place| (number, place))
    });
    pairs.take(MAX_WORD_PAIRS).collect()
}

/// The rising run of `pairs` with the most letters. Each word of the log that it passes over costs one, unless
/// a placeholder stands there.
fn best_pairs(words: &[Word], pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    // For each pair, the score of the best run that ends with it, and the pair before it in that run.
    let mut runs: Vec<(usize, Option<usize>)> = Vec::new();
    for &(word, place) in &pairs {
        let mut best = (0, None);
        for (before, (&(earlier, at), &(score, _))) in pairs.iter().zip(&runs).enumerate() {
            if earlier < word && at < place {
                let passed = if words[earlier].literal == words[word].literal { place - at - 1 } else { 0 };
                let score = score.saturating_sub(passed);
                best = if score > 0 && score >= best.0 { (score, Some(before)) } else { best };
            }
        }
        runs.push((best.0 + words[word].letters, best.1));
    }
    let last = (0..runs.len()).rev().max_by_key(|&pair| runs[pair].0);
    let mut run: Vec<_> = std::iter::successors(last, |&pair| runs[pair].1).map(|pair| pairs[pair]).collect();
    run.reverse();
    run
}
