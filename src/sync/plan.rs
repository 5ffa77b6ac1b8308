//! Decides what a sync changes in each record, and writes it. A record whose code is as it was is left alone,
//! whatever commit is checked out.

use std::collections::{BTreeMap, HashSet};
use std::io;

use rayon::prelude::*;

use super::before::is_intact;
use super::edits::{Conflict, Edits};
use super::excerpt_edits::lines;
use super::{fields, release_names};
use crate::diagnostic::Location;
use crate::fs::encoding;
use crate::matching::code_errors::sort_locations;
use crate::matching::{CodeLocation, Existing, Matches, Outcome, StoredRecord, Target, source_path};
use crate::model::{CodeFacts, History, Mention, Record};
use crate::records::write::{Field, FieldValue, RecordsFolder, UpdateFailure, changes};
use crate::scan::source::{MAX_FILE_BYTES, SourceFile};
use crate::scan::{Checkout, Scan};

/// From the smallest change to the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    /// The throw line is where it was, but the excerpt, its commit, a fact or a release is out of date.
    Refreshed,
    Moved,
    /// The record says that the error was removed, and it is raised again.
    Restored,
    /// The message or the code is another.
    Reworded,
    /// It is gone, and its record is to say so.
    Retired,
    /// Both a person and the code have changed the message, so the record is left as it is.
    Disputed,
    Gone,
    /// It should have changed, but its file could not be written.
    Refused,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Leave a record alone unless its message, code, file or condition has changed.
    pub minimal: bool,
    /// Mark the errors that are gone as removed.
    pub retire: bool,
}

pub struct RecordChange<'a> {
    pub stored: &'a StoredRecord,
    pub change: Change,
    /// Where the record is to point. Nothing if it keeps its place, or has none in today's code.
    pub place: Option<&'a CodeLocation>,
    /// Where an error that is gone may be, in other words.
    pub possible_rewording: Option<&'a CodeLocation>,
    /// The record's new code.
    pub code: Option<&'a str>,
    /// What takes the place of a stray commit, which may be nothing.
    pub commit: Option<Option<String>>,
    /// What the record is to say, new or not.
    pub facts: CodeFacts,
    pub history: History,
    /// Nothing if it keeps those that it has.
    pub mentions: Option<Vec<Mention>>,
    /// What it keeps against the code.
    pub edits: Option<&'a Edits>,
}

pub struct Plan<'a> {
    pub(super) checkout: &'a Checkout,
    existing: &'a Existing,
    /// The records whose files are in the part of the checkout that was read.
    pub entries: Vec<RecordChange<'a>>,
}

impl<'a> Plan<'a> {
    /// `edits` has one item for each record, or none if all are to be overwritten.
    pub fn new(
        scan: &Scan<'a>,
        existing: &'a Existing,
        matches: &'a Matches,
        edits: &'a [Edits],
        options: Options,
    ) -> Self {
        let checkout = scan.checkout;
        let entry = |(index, (stored, outcome)): (usize, (&'a StoredRecord, &'a Outcome))| {
            let mut entry = RecordChange { edits: edits.get(index), ..RecordChange::none(stored) };
            match outcome {
                Outcome::NotCovered => return None,
                Outcome::StillRemoved => {}
                Outcome::Gone(possible) => {
                    let may_retire =
                        options.retire && possible.is_none() && is_surely_gone(checkout, &stored.record);
                    entry.change = if may_retire { Change::Retired } else { Change::Gone };
                    entry.possible_rewording = possible.as_ref();
                }
                Outcome::Found(_) if entry.edits.is_some_and(|edits| edits.is_disputed) => {
                    entry.change = Change::Disputed;
                }
                Outcome::Found(place) => {
                    let edited = entry.edits.and_then(|edits| edits.facts.clone());
                    let facts = edited.or_else(|| matches.facts(stored.record.id, place));
                    entry.go_to(place, facts_at(checkout, &stored.record, place, facts));
                    if options.minimal && !entry.is_essential(place) {
                        entry = RecordChange::none(stored);
                    }
                }
            }
            Some(entry)
        };
        let entries =
            existing.records.par_iter().zip(&matches.outcomes).enumerate().filter_map(entry).collect();
        let mut plan = Self { checkout, existing, entries };
        let is_as_quoted = |entry: &RecordChange| {
            entry.change == Change::None
                && entry.place.is_some_and(|place| is_intact(&entry.stored.record, &place.source))
        };
        for index in plan.wrong_commits(is_as_quoted) {
            plan.entries[index].change = Change::Refreshed;
        }
        release_names::add(scan, matches, &mut plan.entries, options);
        plan
    }

    pub fn count(&self, change: Change) -> usize {
        self.entries.iter().filter(|entry| entry.change == change).count()
    }

    /// The records that [`Self::apply`] changes.
    pub fn updates(&self) -> impl Iterator<Item = &RecordChange<'a>> {
        self.entries.iter().filter(|entry| entry.is_written())
    }

    /// The files of the code that those records will quote.
    pub fn updated_paths(&self) -> impl Iterator<Item = &str> {
        self.updates().filter_map(|entry| Some(&*entry.place?.source.path))
    }

    /// Rewrites the records' files. One that cannot be rewritten does not stop the others.
    pub fn apply(&mut self, folder: &RecordsFolder) -> Vec<UpdateFailure> {
        let sha = self.checkout.commit.as_ref().map(|commit| commit.sha.as_str());
        let mut edits: BTreeMap<&Location, Vec<Field>> = BTreeMap::new();
        for entry in self.updates() {
            let mut fields = entry.place.map(|place| fields::at_place(entry, place, sha)).unwrap_or_default();
            fields.extend(changes::with_history(&entry.stored.record, &entry.history));
            if let Some(commit) = &entry.commit {
                fields.retain(|(name, _)| *name != "analyzedSha");
                fields.push(("analyzedSha", FieldValue::optional(commit.as_ref())));
            }
            edits.insert(&entry.stored.location, fields);
        }
        // A record whose default slug would change gets its present slug written into it. Records that shared
        // that default get theirs too, or they would move to the slug that it frees.
        let renamed = self.updates().filter(|entry| entry.stored.record.slug.is_none() && entry.is_renamed());
        let vacated: HashSet<_> = renamed.map(|entry| entry.stored.record.wanted_slug()).collect();
        for StoredRecord { record, location, .. } in &self.existing.records {
            if record.slug.is_none() && vacated.contains(&record.wanted_slug()) {
                edits
                    .entry(location)
                    .or_default()
                    .push(("slug", FieldValue::text(self.existing.slug_of(record))));
            }
        }
        let failures = changes::write(folder, edits);
        let refused = changes::refused_files(&failures);
        for entry in self.entries.iter_mut().filter(|entry| entry.is_written()) {
            if refused.contains(&*entry.stored.location.file) {
                entry.change = Change::Refused;
            }
        }
        failures
    }

    /// A record that was written from uncommitted code names a commit that never had its excerpt.
    /// Once the code is committed, the record can name one that does. Returns the indexes of such entries.
    pub(super) fn wrong_commits(&self, is_candidate: impl Fn(&RecordChange) -> bool) -> Vec<usize> {
        let (checkout, mut wrong) = (self.checkout, Vec::new());
        let (Some(git), Some(head)) = (&checkout.git, &checkout.commit) else { return wrong };
        let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let record: &Record = &entry.stored.record;
            if let (Some(sha), Some(place)) = (&record.analyzed_sha, entry.place)
                && record.source_code.is_some()
                && !head.sha.starts_with(sha)
                && checkout.is_committed(&place.source.path)
                && is_candidate(entry)
            {
                let path = source_path(record).unwrap_or_else(|| place.source.path.clone());
                by_file.entry((sha, path)).or_default().push(index);
            }
        }
        let (mut objects, mut absent_commits) = (git.object_reader(), HashSet::new());
        for ((sha, path), indexes) in &by_file {
            let old = match objects.read(&format!("{sha}:{path}"), MAX_FILE_BYTES) {
                Ok(bytes) => SourceFile::new(path, &encoding::decode(&bytes, None).text),
                Err(_) if absent_commits.contains(sha) => continue,
                // A shallow clone lacks the commit and a blobless one the content. Neither says anything.
                Err(_) => match git.tree(sha, &[path]) {
                    Ok(files) if files.is_empty() => SourceFile::new(path, ""),
                    Ok(_) => continue,
                    Err(_) => {
                        absent_commits.insert(sha);
                        continue;
                    }
                },
            };
            wrong.extend(indexes.iter().copied().filter(|&index| {
                let quote = Target::of_record(&self.entries[index].stored.record).quote;
                quote.is_some_and(|quote| quote.intact_line(&old).is_none())
            }));
        }
        wrong
    }
}

impl<'a> RecordChange<'a> {
    pub(super) fn none(stored: &'a StoredRecord) -> Self {
        let record = &stored.record;
        let (facts, history) = (record.facts.clone(), record.history.clone());
        Self {
            stored,
            change: Change::None,
            place: None,
            possible_rewording: None,
            code: None,
            commit: None,
            facts,
            history,
            mentions: None,
            edits: None,
        }
    }

    fn is_written(&self) -> bool {
        match self.change {
            Change::None | Change::Refused => false,
            // It waits for a person, but its link to the source must work meanwhile.
            Change::Disputed | Change::Gone => self.commit.is_some(),
            _ => true,
        }
    }

    pub fn conflicts(&self) -> &[Conflict] {
        self.edits.map_or(&[], |edits| &edits.conflicts)
    }

    fn go_to(&mut self, place: &'a CodeLocation, facts: CodeFacts) {
        let record = &*self.stored.record;
        let target = Target::of_record(record);
        // A record from before there were facts gets them, and a code, only when it is rewritten anyway.
        // A code that it has is then its author's.
        let has_facts = *target.facts != CodeFacts::default();
        let code = place.site.as_ref().and_then(|site| site.code.as_deref());
        let code = code.filter(|_| self.edits.is_none_or(|edits| !edits.keeps_code));
        self.code = code.filter(|code| target.code.is_none_or(|old| has_facts && old != *code));
        (self.place, self.facts) = (Some(place), facts);

        let is_up_to_date = |stored: &str| match self.edits.and_then(|edits| edits.excerpt.as_ref()) {
            Some(edited) => lines(edited.code.trim_end()) == lines(stored.trim_end()),
            None => target.quote.as_ref().is_some_and(|quote| quote.intact_line(&place.source).is_some()),
        };
        // After a conflict the record names today's commit, so that it is reported once.
        let is_stale =
            !record.source_code.as_deref().is_none_or(is_up_to_date) || !self.conflicts().is_empty();
        self.change = if self.history.reopen() {
            Change::Restored
        } else if place.is_reworded || self.code.is_some() && target.code.is_some() {
            Change::Reworded
        } else if target.path.as_ref() != Some(&place.source.path) || target.line != Some(place.line) {
            Change::Moved
        } else if is_stale
            || !fields::status_and_severity(self, place).is_empty()
            || has_facts && (self.code.is_some() || fields::has_new_facts(self))
        {
            Change::Refreshed
        } else {
            Change::None
        };
    }

    /// Whether the message, the code, the file or the condition has changed.
    pub(super) fn is_essential(&self, place: &CodeLocation) -> bool {
        let record = &*self.stored.record;
        let old = &record.facts;
        self.change >= Change::Restored
            || self.conflicts().iter().any(|conflict| ["errorCode", "condition"].contains(&conflict.field))
            || source_path(record).as_ref() != Some(&place.source.path)
            || *old != CodeFacts::default() && (self.code.is_some() || old.condition != self.facts.condition)
    }

    /// Whether the text from which the default slug is made changes.
    fn is_renamed(&self) -> bool {
        self.code.is_some()
            || self.stored.record.error_code.is_none() && self.place.is_some_and(|place| place.is_reworded)
    }
}

/// The facts of `record` at `place`, of which the scan gives `found`. Where only its text was found, they are those that it has.
fn facts_at(
    checkout: &Checkout,
    record: &Record,
    place: &CodeLocation,
    found: Option<CodeFacts>,
) -> CodeFacts {
    let old = &record.facts;
    let Some(mut facts) = found else {
        let length = old.line_end.zip(record.line_number).map(|(last, first)| last.saturating_sub(first));
        return CodeFacts { line_end: length.map(|length| place.line.saturating_add(length)), ..old.clone() };
    };
    // Files that were not read say nothing against what the record knows of them.
    let is_unread = |path: &str| !checkout.covers(path);
    facts.locations.extend(old.locations.iter().filter(|other| is_unread(&other.file_path)).cloned());
    sort_locations(&mut facts.locations);
    facts.provoked_by =
        old.provoked_by.clone().filter(|test| is_unread(&test.file_path)).or(facts.provoked_by);
    facts
}

/// False for a record that names no file, or one that is there and cannot be read.
fn is_surely_gone(checkout: &Checkout, record: &Record) -> bool {
    source_path(record).is_some_and(|path| {
        checkout.read(&path).err().is_none_or(|cause| cause.kind() == io::ErrorKind::NotFound)
    })
}
