//! `scan --history`: which releases raise each error, and in which words.
//!
//! 1. `selection` chooses the releases, and `release_reader` gives the errors of each, from git alone.
//! 2. `timeline` follows them from each release to the next, and at last to the work tree.
//! 3. Here that becomes fields for the records of today's errors, and records for those that are gone.
//!
//! Each series of releases is followed by itself, through the files for which it counts.

mod release_reader;
mod selection;
mod timeline;

use std::collections::{BTreeMap, HashSet};

use crate::console::Console;
use crate::diagnostic::{Diagnostic, Problem};
use crate::matching::{CodeErrors, ErrorKey, Existing, Matches, Outcome, StoredRecord};
use crate::model::{FormerMessage, History, Record};
use crate::new_records::NewRecord;
use crate::records::write::{RecordsFolder, UpdateFailure, changes};
use crate::releases::{Lookup, UNRELEASED, add_former_messages};
use crate::scan::{Scan, message_text};
use crate::text::counted;
use release_reader::ReleaseReader;
pub use selection::Selection;
use timeline::{Life, Timeline};

/// What the releases say of the library's errors.
pub struct LibraryHistory {
    selection: Selection,
    /// For each series, its errors by their last wording.
    lives: Vec<BTreeMap<ErrorKey, Life>>,
    pub warnings: Vec<Diagnostic>,
}

impl LibraryHistory {
    pub fn read(scan: &Scan, selection: Selection, matches: &Matches, console: Console) -> Self {
        let releases = &selection.releases;
        let (mut lives, mut warnings) = (Vec::new(), Vec::new());
        let Some((git, head)) = scan.checkout.git.as_ref().zip(scan.checkout.commit.as_ref()) else {
            return Self { selection, lives, warnings };
        };
        if releases.series.is_empty() {
            let help = "`git fetch --tags --unshallow` completes a shallow clone, and --history=GLOB names other tags";
            warnings.push(Diagnostic::warning(HistoryProblem::NoReleases).help(help));
        }
        let readers: Vec<_> = (0..releases.series.len())
            .map(|series| {
                let all = &releases.series[series].releases;
                let counts = |path: &str| releases.series_of(path) == series && scan.would_read(path);
                ReleaseReader::new(
                    scan.config,
                    git,
                    selection.to_read[series].iter().map(|&index| &all[index]),
                    counts,
                )
            })
            .collect();
        let progress =
            console.progress("Reading releases", readers.iter().map(ReleaseReader::work).sum(), 200);
        for (series, mut reader) in readers.into_iter().enumerate() {
            let lookup = Lookup::new(releases, &head.sha, git.object_reader());
            let mut timeline = Timeline::new(&releases.series[series].releases, lookup);
            for &index in &selection.to_read[series] {
                let release = reader.next_release(&progress);
                timeline.advance(Some(index), CodeErrors::of(&release.sources), release.unknown);
            }
            let today = scan.sources.iter().filter(|source| releases.series_of(&source.path) == series);
            timeline.advance(None, CodeErrors::of(&today.cloned().collect::<Vec<_>>()), Default::default());
            lives.push(timeline.into_lives(&matches.errors));
            warnings.append(&mut reader.warnings);
        }
        Self { selection, lives, warnings }
    }

    /// Which tags were read, and what they added to the new `records` and to `updated` existing ones.
    pub fn summary(&self, records: &[NewRecord], updated: usize) -> Vec<String> {
        let removed = records.iter().filter(|record| record.history.removed_in.is_some()).count();
        let former: usize = records.iter().map(|record| record.history.former_messages.len()).sum();
        let mut lines = self.selection.describe();
        if removed + former > 0 {
            let removed = counted(removed, "removed error", "removed errors");
            let former = counted(former, "former wording", "former wordings");
            lines.push(format!("The new records have {removed} and {former}"));
        }
        if updated > 0 {
            lines.push(format!(
                "Added the history to {}",
                counted(updated, "existing record", "existing records")
            ));
        }
        lines
    }

    fn life(&self, path: &str, key: &ErrorKey) -> Option<&Life> {
        self.lives.get(self.selection.releases.series_of(path))?.get(key)
    }

    /// Gives `records` their releases, and adds one for each error that is gone and has none.
    pub fn complete(&self, records: &mut Vec<NewRecord>, existing: &Existing) {
        for record in records.iter_mut() {
            let life = self.life(&record.path, &ErrorKey::of(&record.site));
            record.history = life.map(|life| life.history.clone()).unwrap_or_default();
        }
        let normalized = |stored: &StoredRecord| message_text::normalized(&stored.record.error_message);
        let stated: HashSet<_> = existing.records.iter().map(normalized).collect();
        let former = existing.records.iter().flat_map(|stored| &stored.record.history.former_messages);
        let former: HashSet<_> =
            former.map(|former| message_text::normalized(&former.error_message)).collect();
        let mut added = HashSet::new();
        for (key, life) in self.lives.iter().flatten() {
            // A record that was not synced since may still have an earlier wording of the error.
            if let Some(last) = &life.last_record
                && !wordings(&key.message, &life.history).any(|text| stated.contains(&text))
                && !former.contains(&key.message)
                && added.insert(key)
            {
                records.push(NewRecord { history: life.history.clone(), ..last.clone() });
            }
        }
    }

    /// Adds to the existing records what they lack of their history, and changes nothing else in them.
    /// Returns how many got something.
    pub fn add_to_existing(
        &self,
        folder: &RecordsFolder,
        existing: &Existing,
        matches: &Matches,
    ) -> (usize, Vec<UpdateFailure>) {
        let removed = self.lives.iter().flatten().filter(|(_, life)| life.last_record.is_some());
        let removed: BTreeMap<_, _> = removed
            .flat_map(|(key, life)| wordings(&key.message, &life.history).map(move |text| (text, life)))
            .collect();
        let mut edits = BTreeMap::new();
        for (stored, outcome) in existing.records.iter().zip(&matches.outcomes) {
            let record = &*stored.record;
            let life = match outcome {
                Outcome::Found(place) => {
                    place.site.as_ref().and_then(|site| self.life(&place.source.path, &ErrorKey::of(site)))
                }
                Outcome::Gone(None) | Outcome::StillRemoved => {
                    removed.get(&message_text::normalized(&record.error_message)).copied()
                }
                Outcome::Gone(Some(_)) | Outcome::NotCovered => None,
            };
            let fields = life.map(|life| changes::with_history(record, &merged(record, &life.history)));
            edits.extend(fields.filter(|fields| !fields.is_empty()).map(|fields| (&stored.location, fields)));
        }
        let files: Vec<_> = edits.keys().map(|location| location.file.clone()).collect();
        let failures = changes::write(folder, edits);
        let refused = changes::refused_files(&failures);
        (files.iter().filter(|file| !refused.contains(&***file)).count(), failures)
    }
}

/// `message` and its former wordings, normalized.
fn wordings<'a>(message: &'a str, history: &'a History) -> impl Iterator<Item = String> {
    let former = history.former_messages.iter().map(|former| &*former.error_message);
    former.chain([message]).map(message_text::normalized)
}

/// The history of `record`, with what it lacks from `found`. A release that it names stays.
fn merged(record: &Record, found: &History) -> History {
    let mut history = record.history.clone();
    for (stated, found) in [(&mut history.since, &found.since), (&mut history.removed_in, &found.removed_in)]
    {
        if found.is_some() && stated.as_deref().is_none_or(|name| name == UNRELEASED) {
            stated.clone_from(found);
        }
    }
    let stated = std::mem::take(&mut history.former_messages);
    // The earlier wordings come first. Of one that both have, the record's is kept.
    let is_new = |former: &&FormerMessage| {
        let text = message_text::normalized(&former.error_message);
        stated.iter().all(|known| message_text::normalized(&known.error_message) != text)
    };
    let new: Vec<_> = found.former_messages.iter().filter(is_new).cloned().collect();
    add_former_messages(&mut history.former_messages, new, &record.error_message);
    history.former_messages.extend(stated);
    history
}

#[derive(Debug, thiserror::Error)]
enum HistoryProblem {
    #[error("cannot read the history: the folder is not a git checkout with commits")]
    NoCommits,
    #[error("no tag up to this commit fits `{glob}`")]
    NoMatch { glob: String },
    #[error("found no release tags, so the records get no history")]
    NoReleases,
    #[error("git cannot give {what} of {tag}: {cause}")]
    Unavailable { what: String, tag: String, cause: std::io::Error },
}

impl Problem for HistoryProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::NoCommits => "EB720",
            Self::NoMatch { .. } => "EB721",
            Self::NoReleases => "EB722",
            Self::Unavailable { .. } => "EB723",
        }
    }
}
