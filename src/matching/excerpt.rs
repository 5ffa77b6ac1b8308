//! The code that stood around an error, and how much a place in today's code is like it.

use super::condition::Condition;
use super::file::IndexedFile;
use super::text::Letters;
use crate::model::Record;
use crate::scan::source::{EXCERPT_REACH, SourceFile};
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, plain};

/// How many lines with code on each side of a throw line are compared.
const NEIGHBOURS: usize = 6;

/// How far from a message the line that a record calls its throw line may be.
pub const SLACK: u32 = 3;

/// A record's excerpt.
pub struct StoredExcerpt {
    excerpt: SourceFile,
    letters: Letters,
    /// The line of the file at which the excerpt started.
    start: u32,
    /// The throw line, counted within the excerpt.
    line: u32,
    /// The nearest line with the message's text, counted likewise.
    text_line: Option<u32>,
}

impl StoredExcerpt {
    pub fn of_record(record: &Record, fragments: &[String]) -> Option<Self> {
        let default_start = record.line_number.map(|line| line.saturating_sub(EXCERPT_REACH).max(1));
        let start = record.source_code_start.or(default_start).unwrap_or(1);
        let excerpt =
            SourceFile::new(record.file_path.as_deref().unwrap_or(""), record.source_code.as_ref()?);
        Self::new(excerpt, start, record.line_number, fragments)
    }

    /// The excerpt that a record of `line` would have.
    pub fn of_line(source: &SourceFile, line: u32, fragments: &[String]) -> Option<Self> {
        let excerpt = source.excerpt(line)?;
        Self::new(SourceFile::new(&source.path, &excerpt.code), excerpt.start, Some(line), fragments)
    }

    fn new(excerpt: SourceFile, start: u32, line: Option<u32>, fragments: &[String]) -> Option<Self> {
        let letters = Letters::of(&excerpt);
        let hits = letters.lines_with(fragments);
        let stated = line.and_then(|line| line.checked_sub(start)?.checked_add(1));
        let line = stated.filter(|&line| line <= excerpt.line_count()).or(hits.first().copied())?;
        let text_line = hits.into_iter().min_by_key(|hit| hit.abs_diff(line));
        Some(Self { excerpt, letters, start, line, text_line })
    }

    /// False where the text is elsewhere, as that of a constant is.
    pub fn holds_message(&self) -> bool {
        self.text_line.is_some()
    }

    pub fn contains(&self, text: &str) -> bool {
        self.excerpt.text.contains(text)
    }

    pub fn lines_with_text_of(&self, site: &ThrowSite) -> Vec<u32> {
        self.letters.lines_with(&message_text::fragments(&site.message))
    }

    /// Whether `line` is the one that held the message's text.
    pub fn had_text_on(&self, line: &str) -> bool {
        self.text_line.is_some_and(|old| self.excerpt.line(old).trim() == line.trim())
    }

    /// Whether the excerpt shows `site`, with its text, apart from the record's own statement.
    pub fn shows_apart(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        self.lines_with_text_of(site).into_iter().any(|line| Some(line) != self.text_line)
            && self.occurrences(source, site).any(|is_own| !is_own)
    }

    pub fn throw_line(&self) -> &str {
        self.excerpt.code_line(self.line).trim()
    }

    pub fn plain_message(&self) -> Option<String> {
        plain::site_at(&self.excerpt, self.line).map(|site| site.message)
    }

    pub fn lines_above(&self) -> Vec<&str> {
        lines_above(&self.excerpt, self.line)
    }

    /// Whether `line` stands under the check that the throw line stood under, going by the text alone.
    /// Nothing where one of them has no check in sight.
    pub fn has_condition_of(&self, file: &IndexedFile, line: u32) -> Option<bool> {
        let source = &*file.source;
        let (then, now) = (self.lines_above(), lines_above(source, line));
        // A line such as `if err != nil {` says nothing alone, so the one above it has to be the same too.
        let is_common = now.first().is_some_and(|code| file.lines_of(code).len() > 2);
        let same_lines = then.iter().zip(&now).take_while(|(then, now)| then == now).count();
        let has_same_start = plain::opening(self.throw_line()) == plain::opening(source.code_line(line));
        if has_same_start && same_lines > usize::from(is_common) && Condition::of(source, line).is_none() {
            return Some(true);
        }
        let (now, then) = (Condition::of(source, line)?, Condition::of(&self.excerpt, self.line)?);
        match now.succeeds(&then, &self.excerpt) {
            true if is_common && same_lines == 1 && !now.is_in_statement() => None,
            is_same => Some(is_same),
        }
    }

    /// Where the throw line is, if `source` has the whole excerpt just where it was.
    pub fn intact_line(&self, source: &SourceFile) -> Option<u32> {
        let last = self.start.checked_add(self.excerpt.line_count())?;
        let mut pairs =
            (self.start..last).zip(1..).map(|(now, then)| (source.line(now), self.excerpt.line(then)));
        pairs.all(|(now, then)| now.trim_end() == then.trim_end()).then(|| self.start + self.line - 1)
    }

    /// For each time that the excerpt has the lines of `site`, whether they are the record's own statement.
    fn occurrences(&self, source: &SourceFile, site: &ThrowSite) -> impl Iterator<Item = bool> {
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
    pub fn has_statement(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        self.occurrences(source, site).any(|is_own| is_own)
    }

    /// How much the code around `line` is like that around the throw line, from 0 to 1.
    /// Nearer lines count for more, and for less the further they have slid.
    pub fn similarity(&self, source: &SourceFile, line: u32) -> Option<f32> {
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

/// The lines with code above `line`, nearest first. The first is usually the condition of the error.
pub fn lines_above(source: &SourceFile, line: u32) -> Vec<&str> {
    code_on(source, (1..line).rev())
}

/// The lines above and below `line`, nearest first.
fn neighbours(source: &SourceFile, line: u32) -> [Vec<&str>; 2] {
    [lines_above(source, line), code_on(source, line.saturating_add(1)..=source.line_count())]
}

/// The first few of `lines` that have more than a comment or a lone bracket.
fn code_on(source: &SourceFile, lines: impl Iterator<Item = u32>) -> Vec<&str> {
    let code = lines.take(EXCERPT_REACH as usize).map(|number| source.code_line(number).trim());
    code.filter(|code| code.contains(char::is_alphanumeric)).take(NEIGHBOURS).collect()
}
