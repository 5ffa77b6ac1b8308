//! Finds a message's template in a log: its literals in order, with the reader's values between them.
//!
//! The search starts at the longest literal and works outwards. It never goes back on a choice, and the
//! tries and the length of a value are bounded, so no template can make it slow.

use std::ops::Range;

use super::anchor;
use super::bounds::{ends_message, follows_prefix, may_end_message, may_start_message, starts_message};
use super::constants::{
    MAX_MULTILINE_VALUE_LENGTH, MAX_TRIES, MAX_VALUE_LENGTH, STRONG_EVIDENCE, SWALLOWED_WORDS,
    UNCERTAIN_VALUE_PENALTY,
};
use super::query::Query;
use super::quoted_source::is_quoted_source;
use super::text::{Gap, Kind, Text};
use super::value_bounds::{leading_value, text_before, trailing_value};

pub struct Template<'a> {
    /// Every literal contains text other than whitespace.
    literals: Vec<Literal>,
    /// The placeholders before each literal, and then those after the last.
    placeholders: Vec<Vec<&'a str>>,
}

struct Literal {
    text: Text,
    /// Whether a placeholder touches that end, which may then lie inside a word, as in `%dms`.
    is_glued: [bool; 2],
}

/// How well an end of a match agrees with the end of a message in the log.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    MidSentence = 0,
    Possible = 1,
    Exact = 2,
}

pub struct Match {
    /// From the first literal to the last.
    pub span: Range<usize>,
    /// Where each literal is, and where the longest is.
    pub places: Vec<Range<usize>>,
    pub longest: Range<usize>,
    /// The literal characters.
    pub length: usize,
    /// The literal text, counting double where both ends fit. How well they fit breaks ties.
    pub score: usize,
    /// The literal text that is also the same in case and spacing.
    pub verbatim: usize,
    /// The literal characters with their spaces. An ideograph says as much as three letters.
    pub evidence: usize,
    /// How many of its two ends are where a message in a log may start or end.
    pub bounds: usize,
    /// Whether it starts with a literal, and both ends are surely those of a message.
    pub is_exact: bool,
    /// Whether the value at one end is several words of the sentence, as anything is for `Failed to %s`.
    pub is_loose: bool,
    /// Whether it is one literal at the start of a far longer message.
    pub is_prefix: bool,
    /// Whether the log has another case or spacing, more words for `of{}`, or a colon for the blank of `of {}`.
    pub is_altered: bool,
    /// Whether it is in source code that the log quotes. Then it has no bounds.
    pub is_source: bool,
    /// Where the value of each placeholder is. It is empty where that is not sure.
    pub values: Vec<Range<usize>>,
    /// All that may belong to the placeholders before the first literal, and how many those are.
    leading: (Range<usize>, usize),
}

impl Match {
    pub fn is_bounded(&self) -> bool {
        self.bounds == 2
    }

    /// The message up to its last literal, with the value that starts it.
    pub fn message(&self) -> Range<usize> {
        self.leading.0.start..self.span.end
    }

    pub fn starts_with_value(&self) -> bool {
        self.leading.1 > 0
    }

    /// Whether the two read the same text as literal, so that at most one of them is the log's error.
    pub fn competes_with(&self, other: &Self) -> bool {
        let covers = |a: &Self, b: &Self| a.places.iter().any(|place| overlap(place, &b.longest));
        covers(self, other) || covers(other, self)
    }

    /// Keeps the text of a wrapper, whose last literal ends at `end`, out of the value that starts the message.
    pub fn start_after(&mut self, log: &Text, end: usize) {
        let (text, count) = self.leading.clone();
        if text.start < end && end <= text.end {
            let mut values = Vec::new();
            share(log, leading_value(log, end..text.end, count), &vec![""; count], &mut values);
            self.values.splice(..count, values);
        }
    }
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl<'a> Template<'a> {
    /// `parts` are literal, placeholder, literal and so on.
    pub fn new(parts: &'a [impl AsRef<str>]) -> Self {
        let (mut literals, mut placeholders, mut pending) = (Vec::new(), Vec::new(), Vec::new());
        let doubles_quotes = doubles_quotes(parts);
        for (place, part) in parts.iter().map(AsRef::as_ref).enumerate() {
            if place % 2 == 1 {
                pending.push(part);
                continue;
            }
            let text = if doubles_quotes { Text::new(&part.replace("''", "'")) } else { Text::new(part) };
            if text.len() > 0 {
                let visible = text.source_range(0..text.len());
                let is_glued = [
                    place > 0 && visible.start == 0,
                    place + 1 < parts.len() && visible.end == text.source.len(),
                ];
                literals.push(Literal { text, is_glued });
                placeholders.push(std::mem::take(&mut pending));
            }
        }
        placeholders.push(pending);
        Self { literals, placeholders }
    }

    /// The anchors that every log with this message holds: those of runs if there are any, else of words.
    pub fn anchors(&self) -> Vec<u32> {
        let (mut runs, mut words) = (Vec::new(), Vec::new());
        for Literal { text, is_glued } in &self.literals {
            for word in text.words(usize::from(is_glued[0] && text.kind(0) != Kind::Ideograph)..text.len()) {
                runs.extend(anchor::of_run(text, &word));
                let may_go_on =
                    is_glued[1] && word.end == text.len() && text.kind(word.start) != Kind::Ideograph;
                if runs.is_empty() && !may_go_on {
                    words.push(anchor::of_word(text, &word));
                }
            }
        }
        if runs.is_empty() { words } else { runs }
    }

    /// The folded literals, all of which a log with this message holds.
    pub fn into_literals(self) -> Vec<Vec<u16>> {
        self.literals.into_iter().map(|literal| literal.text.chars).collect()
    }

    /// The best match outside the frames. Of equals it is the last, since traces quote the source before the message.
    pub fn find(&self, query: &Query) -> Option<Match> {
        self.find_all(query).into_iter().rev().max_by_key(|found| found.score)
    }

    /// The matches outside the frames, last first.
    pub fn find_all(&self, query: &Query) -> Vec<Match> {
        let log = &query.text;
        let longest = self.literals.iter().enumerate().rev().max_by_key(|(_, literal)| literal.text.len());
        let Some((pivot, longest)) = longest else { return Vec::new() };
        let starts = log
            .occurrences(&longest.text)
            .filter(|&at| longest.is_at(log, at) && !query.line_at(at).is_frame)
            .take(MAX_TRIES);
        let places = starts.filter_map(|at| self.place(log, query.passage_at(at), pivot, at));
        places.map(|places| self.measure(log, pivot, places)).collect()
    }

    /// Where each literal is in `passage`, given that the one numbered `pivot` is at `at`.
    fn place(&self, log: &Text, passage: Range<usize>, pivot: usize, at: usize) -> Option<Vec<Range<usize>>> {
        let last = self.literals.len() - 1;
        let mut places: Vec<_> = self.literals.iter().map(|literal| at..at + literal.text.len()).collect();
        let is_near = |from: usize, to: usize| {
            to - from <= MAX_MULTILINE_VALUE_LENGTH
                || to - from < MAX_VALUE_LENGTH && log.line(from) == log.line(to)
        };
        for number in (0..pivot).rev() {
            let (literal, next) = (&self.literals[number], places[number + 1].start);
            let length = literal.text.len();
            let ends = (passage.start + length..=next).rev().take_while(|&end| is_near(end, next));
            let is_outer = number == 0 && self.placeholders[0].is_empty();
            let starts = ends.map(|end| end - length);
            places[number] = literal.choose(log, starts, |at| !is_outer || starts_message(log, at))?;
        }
        for number in pivot + 1..=last {
            let (literal, from) = (&self.literals[number], places[number - 1].end);
            let starts = (from..)
                .take_while(|&start| start + literal.text.len() <= passage.end && is_near(from, start));
            let is_outer = number == last && self.placeholders[last + 1].is_empty();
            let is_fine = |at: usize| !is_outer || ends_message(log, at + literal.text.len());
            places[number] = literal.choose(log, starts, is_fine)?;
        }
        Some(places)
    }

    fn measure(&self, log: &Text, pivot: usize, places: Vec<Range<usize>>) -> Match {
        let span = places[0].start..places[places.len() - 1].end;
        let (before, after) = (&self.placeholders[0], &self.placeholders[places.len()]);
        let start = match before.is_empty() {
            true if starts_message(log, span.start) => Fit::Exact,
            true if may_start_message(log, span.start) => Fit::Possible,
            true => Fit::MidSentence,
            false if follows_prefix(log, span.start) => Fit::Possible,
            false => Fit::Exact,
        };
        let end = match after.is_empty() {
            true if ends_message(log, span.end) => Fit::Exact,
            true if self.literals[places.len() - 1].is_unfinished() => Fit::Possible,
            true if may_end_message(log, span.end) => Fit::Possible,
            true => Fit::MidSentence,
            false if log.gap(span.end) >= Gap::Close => Fit::Possible,
            false => Fit::Exact,
        };

        let (mut length, mut verbatim, mut evidence) = (0, 0, 0);
        for (Literal { text, .. }, place) in self.literals.iter().zip(&places) {
            let lead = text.source_range(0..1).start;
            let from = log.source_range(place.clone()).start.checked_sub(lead);
            if from.is_some_and(|from| log.source[from..].starts_with(&text.source)) {
                verbatim += text.source.len();
            }
            length += text.len();
            evidence += text.source.len()
                + 2 * (0..text.len()).filter(|&at| text.kind(at) == Kind::Ideograph).count();
        }

        let leading = text_before(log, &span, before.len());
        let mut stretches = vec![leading.clone()];
        stretches.extend(places.windows(2).map(|pair| pair[0].end..pair[1].start));
        stretches.push(trailing_value(log, &span, after));
        let (mut values, mut is_loose, mut doubts, mut last_words) = (Vec::new(), false, 0, 0);
        for (number, (value, placeholders)) in stretches.into_iter().zip(&self.placeholders).enumerate() {
            let is_inner = 0 < number && number < places.len();
            let is_uncertain = match value.is_empty() {
                true => {
                    is_inner && !self.literals[number - 1].is_glued[1] && !self.literals[number].is_glued[0]
                }
                false => is_inner && log.line(value.start) != log.line(value.end - 1),
            };
            evidence = evidence.saturating_sub(UNCERTAIN_VALUE_PENALTY * usize::from(is_uncertain));
            let is_set_off = number > 0 && log.is_one_of(value.start - 1, ":,='\"`([");
            let blanks = value.clone().skip(1).filter(|&at| log.gap(at) != Gap::None).count();
            (doubts, last_words) = (doubts + usize::from(is_uncertain), blanks + 1);
            is_loose |=
                !is_inner && !placeholders.is_empty() && !is_set_off && blanks >= 2 * placeholders.len();
            // What looks like a placeholder may be printed as it stands, as `<div>` is.
            if matches!(placeholders[..], [only] if only.starts_with(['<', '$']) && log.written(value.clone()) == only)
            {
                (length, evidence) = (length + value.len(), evidence + value.len());
            }
            let value = if number == 0 { leading_value(log, value, placeholders.len()) } else { value };
            share(log, value, placeholders, &mut values);
        }

        let is_altered = self.is_altered(log, &places, evidence);
        let is_open = after.is_empty() && self.literals[places.len() - 1].is_unfinished();
        let is_exact = before.is_empty() && start == Fit::Exact && (end == Fit::Exact || is_open);
        let is_source = is_quoted_source(log, span.start);
        let bounds = [start, end].iter().filter(|&&fit| fit != Fit::MidSentence && !is_source).count();
        let sure_length = length.saturating_sub(doubts * UNCERTAIN_VALUE_PENALTY).max(1);
        let is_prefix = places.len() == 1 && before.is_empty() && last_words >= SWALLOWED_WORDS;
        let score = 2 * sure_length * (2 + bounds) + start as usize + end as usize;
        Match {
            span,
            longest: places[pivot].clone(),
            places,
            length,
            score,
            verbatim,
            evidence,
            bounds,
            is_exact,
            is_loose,
            is_prefix,
            is_altered,
            is_source,
            values,
            leading: (leading, before.len()),
        }
    }

    fn is_altered(&self, log: &Text, places: &[Range<usize>], evidence: usize) -> bool {
        let is_respelled = self.literals.iter().zip(places).any(|(Literal { text, .. }, place)| {
            (0..text.len()).any(|at| {
                let gaps = (text.gap(at), log.gap(place.start + at));
                let is_respaced = matches!(gaps, (Gap::None, Gap::Space) | (Gap::Space, Gap::None));
                text.kind(at) != log.kind(place.start + at) || at > 0 && is_respaced
            })
        });
        let end = places[places.len() - 1].end;
        let goes_on_otherwise = match (self.literals[places.len() - 1].is_glued[1], log.gap(end)) {
            // After a long message, the value is likelier to be an added clause that starts with a blank.
            (true, Gap::Space) if evidence < 2 * STRONG_EVIDENCE => {
                [end - 1, end].iter().all(|&at| log.kind(at) == Kind::Lower)
            }
            (false, Gap::None) => !self.placeholders[places.len()].is_empty() && log.is_one_of(end, ":"),
            _ => false,
        };
        is_respelled || goes_on_otherwise
    }
}

impl Literal {
    fn is_at(&self, log: &Text, at: usize) -> bool {
        log.chars[at..].starts_with(&self.text.chars)
            && (self.is_glued[0] || log.is_boundary(at))
            && (self.is_glued[1] || log.is_boundary(at + self.text.len()))
    }

    /// The first of `starts` at which it is, or a later one on the same line that `is_fine` where that is not.
    fn choose(
        &self,
        log: &Text,
        starts: impl Iterator<Item = usize>,
        is_fine: impl Fn(usize) -> bool,
    ) -> Option<Range<usize>> {
        let mut found = starts.filter(|&at| self.is_at(log, at)).peekable();
        let first = *found.peek()?;
        let start = found
            .take_while(|&at| log.line(at) == log.line(first))
            .find(|&at| self.is_spaced_at(log, at) && is_fine(at))
            .unwrap_or(first);
        Some(start..start + self.text.len())
    }

    /// Whether the log has its outer blanks too. The `: ` of `%s: %s` is not the colon of `https://`.
    fn is_spaced_at(&self, log: &Text, at: usize) -> bool {
        let ends = [(self.text.source.first(), at), (self.text.source.last(), at + self.text.len())];
        ends.iter().all(|&(unit, at)| unit != Some(&u16::from(b' ')) || log.gap(at) != Gap::None)
    }

    /// A message that ends in a blank or a colon was cut where the program adds to it.
    fn is_unfinished(&self) -> bool {
        self.text.source.last() == Some(&u16::from(b' ')) || self.text.is_one_of(self.text.len() - 1, ":=")
    }
}

/// Whether the message is for Java's `MessageFormat`, which prints `''{0}''` with single quotes.
fn doubles_quotes(parts: &[impl AsRef<str>]) -> bool {
    let literals = || parts.iter().step_by(2).map(AsRef::as_ref);
    parts.iter().skip(1).step_by(2).any(|part| part.as_ref().starts_with("{0"))
        && literals().any(|text| text.contains("''"))
        && literals().all(|text| !text.replace("''", "").contains('\''))
}

/// Shares `value` among placeholders that only blanks part: a word each, and the rest to the last.
/// Java's `%n` is a line break, and gets none.
pub fn share(log: &Text, value: Range<usize>, placeholders: &[&str], values: &mut Vec<Range<usize>>) {
    let last = placeholders.iter().rposition(|&placeholder| placeholder != "%n");
    let mut start = value.start;
    for (number, &placeholder) in placeholders.iter().enumerate() {
        let blank = || (start + 1..value.end).find(|&at| Some(number) != last && log.gap(at) != Gap::None);
        let end = if placeholder == "%n" { start } else { blank().unwrap_or(value.end) };
        values.push(start..end);
        start = end;
    }
}
