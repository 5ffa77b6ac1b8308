//! The code from which one record was written, and whether the record's message came from it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::past_code::{PastCode, PastFile};
use crate::matching::{CodeLocation, ErrorKey, Matches, Target, source_path, starts_of};
use crate::model::Record;
use crate::model::credentials::{TextKind, mask};
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{Scan, extract, message_text};

/// All but the record is missing where the clone lacks its commit.
pub struct Before<'a> {
    pub record: &'a Record,
    pub commit: Option<String>,
    pub file: Option<Rc<PastFile>>,
    /// The paths that have changed since.
    pub changed: Option<Rc<BTreeSet<String>>>,
    /// Its commit is gone for good, as that of a squashed branch is.
    pub is_lost: bool,
}

impl<'a> Before<'a> {
    pub fn of(record: &'a Record, past: &mut PastCode) -> Self {
        let unknown = Self { record, commit: None, file: None, changed: None, is_lost: false };
        let (Some(stated), Some(path)) = (&record.analyzed_sha, source_path(record)) else { return unknown };
        let mut commit = stated.clone();
        let has_excerpt = |past: &mut PastCode, commit: &str| {
            past.file(commit, &path).is_some_and(|file| is_intact(record, &file.source))
        };
        if past.changed_since(stated).is_none() {
            return Self { is_lost: past.is_complete(), ..unknown };
        }
        // A record that was written from uncommitted code names the commit before that code.
        if record.source_code.is_some() && !has_excerpt(past, stated) {
            let later = past.later_commits(stated, &path);
            commit = later.into_iter().find(|later| has_excerpt(past, later)).unwrap_or(commit);
        }
        let is_its_source = |file: &Rc<PastFile>| {
            let (line, target) = (record.line_number.unwrap_or(0), Target::of_record(record));
            file.source.sites.iter().any(|site| site.spans(line))
                || target.quote.is_none_or(|quote| quote.throw_line() == file.source.code_line(line).trim())
        };
        match past.file(&commit, &path).filter(is_its_source) {
            None => unknown,
            file => Self {
                record,
                file,
                changed: past.changed_since(&commit),
                commit: Some(commit),
                is_lost: false,
            },
        }
    }

    /// Whether errbook wrote its facts and excerpt. An export has its own ways with both.
    pub fn is_scanned(&self) -> bool {
        self.record.facts.line_end.is_some()
    }

    pub fn is_all_unchanged(&self) -> bool {
        self.changed.as_ref().is_some_and(|changed| !changed.iter().any(|path| extract::can_read(path)))
    }

    /// The record's throw site. Of several on its line, the one that is most like it.
    pub fn site(&self) -> Option<&ThrowSite> {
        let (line, message) = (self.record.line_number?, &self.record.error_message);
        let sites = self.file.as_ref()?.source.sites.iter().filter(|site| site.spans(line));
        let shared = |site: &ThrowSite| site.message.split(' ').filter(|word| message.contains(word)).count();
        sites.max_by_key(|site| (site.message == *message, site.line, shared(site)))
    }

    /// Where the record's error still stands, though no rule of `matching` knows it by its corrected message.
    pub fn unrecorded_place(&self, scan: &Scan, matches: &Matches) -> Option<CodeLocation> {
        let path = &self.file.as_ref().filter(|_| self.is_scanned())?.source.path;
        let source = scan.sources.iter().find(|source| source.path == *path)?;
        let is_its_own = |site: &&ThrowSite| match self.site() {
            Some(old) if !self.is_all_unchanged() => old.message == site.message,
            _ => self.record.line_number == Some(site.line),
        };
        let site = source.sites.iter().filter(is_its_own).find(|site| self.had_message_of(source, site))?;
        let key = ErrorKey::of(site);
        let place = CodeLocation {
            source: source.clone(),
            line: site.line,
            site: Some(site.clone()),
            is_reworded: false,
        };
        matches.unrecorded().iter().any(|error| error.key == key).then_some(place)
    }

    /// Whether the code had the message of `site` already when the record was written.
    pub fn had_message_of(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        let is_same = |old: &ThrowSite| old.message == site.message;
        let is_untouched = |path: &str| self.changed.as_ref().is_some_and(|changed| !changed.contains(path));
        let mut declared = site.facts.locations.iter().map(|place| &*place.file_path).peekable();
        let is_declared_as_before = declared.peek().is_some() && declared.all(is_untouched);
        let has_statement =
            Target::of_record(self.record).quote.is_some_and(|it| it.has_statement(source, site));
        !self.was_worded(&site.message)
            && (self.site().is_some_and(is_same)
                || self.is_all_unchanged() && self.record.line_number.is_some_and(|line| site.spans(line))
                || self.is_scanned() && has_statement && (is_declared_as_before || is_inline(source, site)))
    }

    /// Whether the record's message has words that the code did not give it.
    pub fn has_own_message(&self, source: &SourceFile, site: &ThrowSite) -> bool {
        let message = &*mask(&self.record.error_message, TextKind::Code);
        if !self.is_scanned() {
            return false;
        }
        let is_quoted = Target::of_record(self.record).quote.is_none_or(|quote| quote.holds_message());
        let values = |message: &str| message_text::placeholders(message).count();
        match self.site().map(|old| &old.message) {
            // Read by itself, a file gives a placeholder for a piece of text that another file declares.
            Some(old) if values(old) > values(message) && message_text::is_part_of(old, message) => false,
            // Nor does it give what a helper in another file puts around its argument.
            Some(old) if message_text::is_part_of(old, message) && !is_inline(source, site) => false,
            Some(old) => !message_text::is_part_of(message, old) && !self.was_worded(old),
            None => !is_quoted && self.record.facts.locations.is_empty() && is_inline(source, site),
        }
    }

    fn was_worded(&self, message: &str) -> bool {
        let (formers, message) = (&self.record.history.former_messages, message_text::normalized(message));
        formers.iter().any(|former| message_text::normalized(&former.error_message) == message)
    }
}

/// Whether all the text of the message stands in the statement itself.
fn is_inline(source: &SourceFile, site: &ThrowSite) -> bool {
    let statement: String = (site.line..=site.last_line).map(|line| source.line(line)).collect();
    starts_of(&message_text::fragments(&site.message), &message_text::letters(&statement)).next().is_some()
}

/// Whether `source` has the whole excerpt of `record` just where it was.
pub fn is_intact(record: &Record, source: &SourceFile) -> bool {
    Target::of_record(record).quote.is_some_and(|quote| quote.intact_line(source).is_some())
}
