//! What a record remembers of its error, and how well a place in today's code fits that.

use super::condition::Condition;
use super::text::Letters;
use crate::model::Record;
use crate::scan::source::{EXCERPT_REACH, Source};
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, plain};

/// How many lines with code on each side of a throw line are compared.
const NEIGHBOURS: usize = 6;

/// How far from a message the line that a record calls its throw line may be.
const SLACK: u32 = 3;

pub struct Target<'a> {
    pub record: &'a Record,
    pub path: Option<String>,
    pub normalized: String,
    pub fragments: Vec<String>,
    pub quote: Option<StoredExcerpt>,
}

/// A record's excerpt.
pub struct StoredExcerpt {
    excerpt: Source,
    letters: Letters,
    /// The line of the file at which the excerpt started.
    start: u32,
    /// The throw line, counted within the excerpt.
    line: u32,
    /// The nearest line with the message's text, counted likewise.
    text_line: Option<u32>,
}

impl StoredExcerpt {
    fn of(record: &Record, fragments: &[String]) -> Option<Self> {
        let excerpt = Source::new(record.file_path.as_deref().unwrap_or(""), record.source_code.as_ref()?);
        let letters = Letters::of(&excerpt);
        let hits = letters.lines_with(fragments);
        let default_start = record.line_number.map(|line| line.saturating_sub(EXCERPT_REACH).max(1));
        let start = record.source_code_start.or(default_start).unwrap_or(1);
        let stated = record.line_number.and_then(|line| line.checked_sub(start)?.checked_add(1));
        let line = stated.filter(|&line| line <= excerpt.line_count()).or(hits.first().copied())?;
        let text_line = hits.into_iter().min_by_key(|hit| hit.abs_diff(line));
        Some(Self { excerpt, letters, start, line, text_line })
    }

    /// False where the text is elsewhere, as that of a constant is.
    pub fn holds_message(&self) -> bool {
        self.text_line.is_some()
    }

    fn lines_with_text_of(&self, site: &ThrowSite) -> Vec<u32> {
        self.letters.lines_with(&message_text::fragments(&site.message))
    }

    pub fn throw_line(&self) -> &str {
        self.excerpt.code_line(self.line).trim()
    }

    pub fn plain_message(&self) -> Option<String> {
        plain::site_at(&self.excerpt, self.line).map(|site| site.message)
    }

    pub fn guard(&self) -> Option<&str> {
        guard(&self.excerpt, self.line)
    }

    fn has_condition_of(&self, source: &Source, line: u32) -> bool {
        let both = Condition::of(source, line).zip(Condition::of(&self.excerpt, self.line));
        both.is_some_and(|(now, then)| now.succeeds(&then, &self.excerpt))
    }

    /// The [`Self::similarity`] to ask of a place whose nearest line may have changed.
    /// That line is much of a short excerpt.
    fn similarity_after_one_edit(&self) -> f32 {
        let lines: usize = neighbours(&self.excerpt, self.line).iter().map(Vec::len).sum();
        if lines < NEIGHBOURS { 0.3 } else { 0.5 }
    }

    /// Where the throw line is, if `source` has the whole excerpt just where it was.
    pub fn intact_line(&self, source: &Source) -> Option<u32> {
        let last = self.start.checked_add(self.excerpt.line_count())?;
        let mut pairs =
            (self.start..last).zip(1..).map(|(now, then)| (source.line(now), self.excerpt.line(then)));
        pairs.all(|(now, then)| now.trim_end() == then.trim_end()).then(|| self.start + self.line - 1)
    }

    /// For each time that the excerpt has the lines of `site`, whether they are the record's own statement.
    fn occurrences(&self, source: &Source, site: &ThrowSite) -> impl Iterator<Item = bool> {
        let is_at = move |&first: &u32| {
            let mut pairs = (site.line..=site.last_line).zip(first..=self.excerpt.line_count());
            pairs.all(|(now, then)| source.line(now).trim() == self.excerpt.line(then).trim())
        };
        (1..=self.excerpt.line_count()).filter(is_at).map(|first| {
            let last = first + (site.last_line - site.line);
            let is_near = (first.saturating_sub(SLACK)..=last + SLACK).contains(&self.line);
            let spans = |line| (first..=last).contains(&line);
            spans(self.line) || is_near && self.text_line.is_none_or(spans)
        })
    }

    /// Whether the lines of `site` are those that stood at the throw line.
    fn has_statement(&self, source: &Source, site: &ThrowSite) -> bool {
        self.occurrences(source, site).any(|is_own| is_own)
    }

    /// How much the code around `line` is like that around the throw line, from 0 to 1.
    /// Nearer lines count for more, and for less the further they have slid.
    fn similarity(&self, source: &Source, line: u32) -> Option<f32> {
        let (mut score, mut most) = (0.0, 0.0);
        for (then, now) in neighbours(&self.excerpt, self.line).iter().zip(neighbours(source, line)) {
            for (rank, code) in then.iter().enumerate() {
                let weight = 1.0 / (rank + 1) as f32;
                let places = now.iter().enumerate().filter(|(_, other)| *other == code);
                let slide = places.map(|(place, _)| place.abs_diff(rank)).min();
                score += slide.map_or(0.0, |slide| weight / (1.0 + slide as f32 / 2.0));
                most += weight;
            }
        }
        (most > 0.0).then(|| score / most)
    }
}

impl<'a> Target<'a> {
    pub fn new(record: &'a Record) -> Self {
        let fragments = message_text::fragments(&record.error_message);
        Self {
            record,
            path: record
                .file_path
                .as_ref()
                .map(|path| path.replace('\\', "/").trim_start_matches("./").into()),
            normalized: message_text::normalized(&record.error_message),
            quote: StoredExcerpt::of(record, &fragments),
            fragments,
        }
    }

    /// See [`StoredExcerpt::similarity`]. Nothing where the record quotes no code to compare.
    pub fn surroundings(&self, source: &Source, line: u32) -> Option<f32> {
        self.quote.as_ref()?.similarity(source, line)
    }

    /// Ranks places that all fit: by the code around them, then the file's name, then the line.
    pub fn score(&self, source: &Source, line: u32) -> f32 {
        let has_name = self.path.as_deref().map(file_name) == Some(file_name(&source.path));
        let distance = self.record.line_number.map_or(0, |old| old.abs_diff(line));
        self.surroundings(source, line).unwrap_or(0.0)
            + 0.1 * f32::from(has_name)
            + 0.05 / (distance as f32 + 1.0)
    }

    /// The line to record for a statement on the lines `first` to `last`.
    /// That is `first`, unless the record chose another of them, as exports often do.
    pub fn line_for(&self, source: &Source, first: u32, last: u32) -> u32 {
        let Some(quote) = &self.quote else {
            return self.record.line_number.filter(|line| (first..=last).contains(line)).unwrap_or(first);
        };
        let near = first.saturating_sub(SLACK).max(1)..=last + SLACK;
        let same = near
            .filter(|_| !quote.throw_line().is_empty())
            .filter(|&line| source.code_line(line).trim() == quote.throw_line());
        let best = |one: &u32, other: &u32| self.score(source, *one).total_cmp(&self.score(source, *other));
        std::iter::once(first).chain(same).max_by(best).unwrap_or(first)
    }

    /// Whether the record was made from `site` as it is, though by someone who cut or padded the message.
    pub fn was_made_from(&self, source: &Source, site: &ThrowSite) -> bool {
        self.quote.as_ref().is_some_and(|quote| quote.has_statement(source, site))
            && is_inline(source, site)
            && self.overlaps(&site.message)
    }

    /// Whether `site` stood beside the record's error already, and so is another error.
    fn was_beside(&self, source: &Source, site: &ThrowSite) -> bool {
        let Some(quote) = &self.quote else { return false };
        // Two errors may both be thrown as `raise Error(message)`.
        let is_shortened = quote.has_statement(source, site)
            && message_text::is_part_of(&site.message, &self.record.error_message);
        quote.lines_with_text_of(site).into_iter().any(|line| Some(line) != quote.text_line)
            && !is_shortened
            && quote.occurrences(source, site).any(|is_own| !is_own)
    }

    /// Whether the record's text on `line` is now only a part of what a variable takes to a throw site.
    pub fn has_grown(&self, source: &Source, line: u32) -> bool {
        let Some(quote) = &self.quote else { return false };
        let is_old_line =
            quote.text_line.is_some_and(|old| quote.excerpt.line(old).trim() == source.line(line).trim());
        source.sites.iter().filter(|site| (line..=line + EXCERPT_REACH).contains(&site.line)).any(|site| {
            message_text::is_part_of(&self.record.error_message, &site.message)
                && !is_inline(source, site)
                && (!is_old_line || quote.lines_with_text_of(site).is_empty())
        })
    }

    pub fn overlaps(&self, message: &str) -> bool {
        let own = &self.record.error_message;
        message_text::is_part_of(own, message) || message_text::is_part_of(message, own)
    }

    /// Whether `site`, which has the record's normalized, differs from it because the code has changed,
    /// and not because the record names its placeholders in its own way.
    pub fn has_new_placeholders(&self, source: &Source, site: &ThrowSite) -> bool {
        let message = &self.record.error_message;
        let were_in_code = |quote: &StoredExcerpt| {
            message_text::placeholders(message).all(|text| quote.excerpt.text.contains(text))
        };
        site.message.trim() != message.trim()
            && self
                .quote
                .as_ref()
                .is_some_and(|quote| were_in_code(quote) && !quote.has_statement(source, site))
    }

    /// Whether the record's message is the plain string at its throw line.
    pub fn is_plain(&self) -> bool {
        let message = self.quote.as_ref().and_then(StoredExcerpt::plain_message);
        message.is_some_and(|message| message_text::normalized(&message) == self.normalized)
    }

    /// How sure it is that `site`, with another message, is the record's error. Nothing if not sure enough.
    pub fn rewording(&self, source: &Source, site: &ThrowSite) -> Option<f32> {
        let words = message_text::similarity(&self.record.error_message, &site.message);
        let line = self.line_for(source, site.line, site.last_line);
        let is_sure = match (&self.quote, self.surroundings(source, line)) {
            (Some(quote), Some(around)) => {
                let is_same_check = quote.guard() == guard(source, line)
                    && plain::opening(quote.throw_line()) == plain::opening(source.code_line(line));
                around >= 0.5 && is_same_check
                    || around >= quote.similarity_after_one_edit() && quote.has_condition_of(source, line)
                    || around >= 0.3 && words >= 0.5
                    || around >= 0.15 && words >= 0.8
            }
            _ => words >= 0.8 || words >= 0.3 && self.record.line_number == Some(line),
        };
        (is_sure && !self.was_beside(source, site)).then(|| self.score(source, line) + words)
    }
}

/// Whether the message is written in the statement, and does not come from a variable.
fn is_inline(source: &Source, site: &ThrowSite) -> bool {
    let statement: String = (site.line..=site.last_line).map(|line| source.line(line)).collect();
    message_text::fragments(&site.message)
        .first()
        .is_some_and(|start| message_text::letters(&statement).contains(start))
}

/// The nearest line with code above `line`, which is usually the condition of the error.
pub fn guard(source: &Source, line: u32) -> Option<&str> {
    let [above, _] = neighbours(source, line);
    above.first().copied()
}

/// The lines above and below `line`, nearest first, without comments and lone brackets.
fn neighbours(source: &Source, line: u32) -> [Vec<&str>; 2] {
    let pick = |numbers: &mut dyn Iterator<Item = u32>| {
        let lines = numbers.take(EXCERPT_REACH as usize).map(|number| source.code_line(number).trim());
        lines.filter(|code| code.contains(char::is_alphanumeric)).take(NEIGHBOURS).collect()
    };
    [pick(&mut (1..line).rev()), pick(&mut (line.saturating_add(1)..=source.line_count()))]
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
