//! What is known of an error as it was, and how well a place in today's code fits that.

use super::code_errors::{CodeError, CodeErrors, ErrorKey};
use super::excerpt::{SLACK, StoredExcerpt};
use super::file::IndexedFile;
use crate::model::{CodeFacts, Record};
use crate::scan::message_text;
use crate::scan::source::{EXCERPT_REACH, SourceFile};
use crate::scan::throw_site::ThrowSite;

/// An error to look for: that of a record, or one of an earlier release.
pub struct Target<'a> {
    pub message: &'a str,
    pub code: Option<&'a str>,
    pub facts: &'a CodeFacts,
    pub path: Option<String>,
    pub line: Option<u32>,
    pub normalized: String,
    pub fragments: Vec<String>,
    pub quote: Option<StoredExcerpt>,
}

impl<'a> Target<'a> {
    pub fn of_record(record: &'a Record) -> Self {
        let fragments = message_text::fragments(&record.error_message);
        Self {
            message: &record.error_message,
            code: record.error_code.as_deref(),
            facts: &record.facts,
            path: source_path(record),
            line: record.line_number,
            normalized: message_text::normalized(&record.error_message),
            quote: StoredExcerpt::of_record(record, &fragments),
            fragments,
        }
    }

    pub fn of_site(source: &SourceFile, site: &'a ThrowSite) -> Self {
        let fragments = message_text::fragments(&site.message);
        Self {
            message: &site.message,
            code: site.code.as_deref(),
            facts: &site.facts,
            path: Some(source.path.clone()),
            line: Some(site.line),
            normalized: message_text::normalized(&site.message),
            quote: StoredExcerpt::of_line(source, site.line, &fragments),
            fragments,
        }
    }

    pub fn is_twin_of(&self, other: &Target) -> bool {
        self.normalized == other.normalized && self.code == other.code
    }

    /// The errors that the record is about by its message and code, wherever they are raised.
    /// One that was written without the code's facts may just not know its code, and so stands for any.
    pub fn errors_in<'e>(&self, errors: &'e CodeErrors) -> impl Iterator<Item = &'e CodeError> {
        let knows_no_code = self.code.is_none() && self.facts.line_end.is_none();
        let same = errors.with_message(&self.normalized).iter();
        same.filter(move |error| knows_no_code || error.key.code.as_deref() == self.code)
    }

    /// Whether `site` has another code than the record, though the record's is still raised with its message.
    pub fn is_raised_apart_from(&self, site: &ThrowSite, errors: &CodeErrors) -> bool {
        let own = || ErrorKey { message: self.normalized.clone(), code: self.code.map(str::to_owned) };
        self.code.is_some() && site.code.as_deref() != self.code && errors.get(&own()).is_some()
    }

    /// See [`StoredExcerpt::similarity`]. Nothing where the record quotes no code to compare.
    pub fn surroundings(&self, source: &SourceFile, line: u32) -> Option<f32> {
        self.quote.as_ref()?.similarity(source, line)
    }

    /// Ranks places that all fit: by the code around them, then the file's name, then the line.
    pub fn score(&self, source: &SourceFile, line: u32) -> f32 {
        let has_name = self.path.as_deref().map(file_name) == Some(file_name(&source.path));
        let distance = self.line.map_or(0, |old| old.abs_diff(line));
        self.surroundings(source, line).unwrap_or(0.0)
            + 0.1 * f32::from(has_name)
            + 0.05 / (distance as f32 + 1.0)
    }

    /// What a site adds to its [`Self::score`] by having the record's very message, code and function.
    pub fn agreement(&self, site: &ThrowSite) -> f32 {
        let has_function = self.facts.function.is_some() && site.facts.function == self.facts.function;
        f32::from(site.message == self.message)
            + f32::from(self.code.is_some() && site.code.as_deref() == self.code)
            + 0.3 * f32::from(has_function)
    }

    /// The line to record for a statement on the lines `first` to `last`.
    /// That is `first`, unless the record chose another of them, as exports often do.
    pub fn line_for(&self, source: &SourceFile, first: u32, last: u32) -> u32 {
        let Some(quote) = &self.quote else {
            return self.line.filter(|line| (first..=last).contains(line)).unwrap_or(first);
        };
        let near = first.saturating_sub(SLACK).max(1)..=last + SLACK;
        let throw_line = quote.throw_line();
        let same = near.filter(|&line| !throw_line.is_empty() && source.code_line(line).trim() == throw_line);
        let best = |one: &u32, other: &u32| self.score(source, *one).total_cmp(&self.score(source, *other));
        std::iter::once(first).chain(same).max_by(best).unwrap_or(first)
    }

    /// The sites that a record at `line` may mean, nearest first. One may come several times.
    pub fn sites_near(file: &IndexedFile, line: u32) -> impl Iterator<Item = &ThrowSite> {
        let lines = (0..=SLACK).flat_map(move |step| [line.saturating_add(step), line.saturating_sub(step)]);
        lines.flat_map(|line| file.spanning(line))
    }

    /// The sites that the record stands for, where its text was found on `line`: the one with its message,
    /// or else those of which its message is another reading.
    pub fn sites_at<'f>(&self, file: &'f IndexedFile, line: u32) -> Vec<&'f ThrowSite> {
        let distance = |site: &&ThrowSite| if site.spans(line) { 0 } else { site.line.abs_diff(line) };
        let same = file.with_message(&self.normalized).filter(|site| distance(site) <= EXCERPT_REACH);
        match same.min_by_key(|site| (distance(site), site.code.as_deref() != self.code)) {
            Some(site) => vec![site],
            None => file.spanning(line).filter(|site| self.overlaps(&site.message)).collect(),
        }
    }

    /// Whether the record was made from `site` as it is, by someone who cut or padded the message, or by a
    /// scan that left a placeholder where this one knows the text.
    pub fn was_made_from(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        // A statement such as `raise Error(text)` may stand anywhere, so its surroundings have to agree too.
        let is_in_place = || self.surroundings(source, site.line).is_none_or(|alike| alike >= 0.5);
        self.quote.as_ref().is_some_and(|quote| quote.has_statement(source, site))
            && (is_inline(source, site) && self.overlaps(&site.message)
                || message_text::is_filled_in(self.message, &site.message) && is_in_place())
    }

    /// Whether `site` stood beside the record's error already, and so is another error.
    pub fn was_beside(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        let Some(quote) = &self.quote else { return false };
        // Two errors may both be thrown as `raise Error(message)`.
        let is_shortened =
            || quote.has_statement(source, site) && message_text::is_part_of(&site.message, self.message);
        quote.shows_apart(source, site) && !is_shortened()
    }

    /// Whether `site`, on `line`, is raised under the record's condition or one small edit of it.
    pub fn has_condition_of(&self, file: &IndexedFile, site: &ThrowSite, line: u32) -> Option<bool> {
        let by_text = self.quote.as_ref().and_then(|quote| quote.has_condition_of(file, line));
        match (&self.facts.condition, &site.facts.condition) {
            _ if by_text == Some(true) => by_text,
            (Some(old), Some(new)) if old != new => Some(false),
            // One such as `err != nil` stands over many errors, and so tells none from another.
            (Some(_), Some(new)) => (file.sites_under(new) <= 2).then_some(true),
            _ => by_text,
        }
    }

    /// Whether the record's text on `line` is now only a part of what a variable takes to a throw site.
    pub fn has_grown(&self, file: &IndexedFile, line: u32) -> bool {
        let Some(quote) = &self.quote else { return false };
        let is_old_line = quote.had_text_on(file.source.line(line));
        (line..=line + EXCERPT_REACH).flat_map(|line| file.spanning(line)).any(|site| {
            message_text::is_part_of(self.message, &site.message)
                && !is_inline(&file.source, site)
                && (!is_old_line || quote.lines_with_text_of(site).is_empty())
        })
    }

    fn overlaps(&self, message: &str) -> bool {
        message_text::is_part_of(self.message, message) || message_text::is_part_of(message, self.message)
    }

    /// Whether `site`, which has the record's message but for its placeholders, differs because the code
    /// has changed, and not because the record names them in its own way.
    pub fn has_new_placeholders(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        let were_in_code =
            |quote: &StoredExcerpt| message_text::placeholders(self.message).all(|text| quote.contains(text));
        site.message.trim() != self.message.trim()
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
}

/// The record's `filePath`, spelled as a scan spells it.
pub fn source_path(record: &Record) -> Option<String> {
    record.file_path.as_ref().map(|path| path.replace('\\', "/").trim_start_matches("./").into())
}

/// Whether the message is written in the statement, and does not come from a variable.
fn is_inline(source: &SourceFile, site: &ThrowSite) -> bool {
    let statement: String = (site.line..=site.last_line).map(|line| source.line(line)).collect();
    message_text::fragments(&site.message)
        .first()
        .is_some_and(|start| message_text::letters(&statement).contains(start))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
