//! `scan --history`: which releases raise each error, and in which words.
//!
//! 1. `selection` chooses the releases, and `release_reader` gives the errors of each, from git alone.
//! 2. `timeline` follows them from each release to the next, and at last to the work tree.
//! 3. `chronicle` dates what it saw by the text of all releases, so that no gap in a scan becomes a fact.
//! 4. In `series` that becomes fields for new records, and records for the errors that are gone. `subjects` and
//!    `corrections` do the same for the records that exist.
//!
//! Each series of releases is followed by itself, through the files for which it counts.

mod chronicle;
mod corrections;
mod release_reader;
mod selection;
mod series;
mod subjects;
mod timeline;

use std::collections::{BTreeMap, HashSet};

use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Problem};
use crate::matching::standing::may_be_code;
use crate::matching::{ErrorKey, Existing, Matches, Outcome, StoredRecord, source_path};
use crate::model::History;
use crate::new_records::NewRecord;
use crate::records::write::{RecordsFolder, UpdateFailure, changes};
use crate::scan::{Scan, message_text, skip};
use crate::text::counted;
use release_reader::ReleaseReader;
pub use selection::Selection;
use series::SeriesHistory;

/// Where this many records are gone and none is found, the checkout is hardly theirs.
const MANY_RECORDS: usize = 5;

/// What the releases say of the library's errors.
pub struct LibraryHistory {
    selection: Selection,
    /// For each series of releases.
    series: Vec<SeriesHistory>,
    pub warnings: Vec<Diagnostic>,
}

impl LibraryHistory {
    pub fn read(
        scan: &Scan,
        selection: Selection,
        existing: &Existing,
        matches: &Matches,
        console: Console,
    ) -> Self {
        let mut history = Self { selection, series: Vec::new(), warnings: Vec::new() };
        let releases = &history.selection.releases;
        let Some(git) = &scan.checkout.git else { return history };
        if releases.series.is_empty() {
            let help = "`git fetch --tags --unshallow` completes a shallow clone, and --history=GLOB names other tags";
            history.warnings.push(Diagnostic::warning(HistoryProblem::NoReleases).help(help));
        } else if releases.is_shallow {
            let help = "run `git fetch --tags --unshallow`, and then this scan again";
            history.warnings.push(Diagnostic::warning(HistoryProblem::Shallow).help(help));
        }
        if !has_code(scan) {
            history.warnings.push(Diagnostic::warning(HistoryProblem::NoCode).help(NO_CODE_HELP));
            return history;
        }
        let reader = |series: usize| {
            let counts = |path: &str| releases.series_of(path) == series && scan.would_read(path);
            ReleaseReader::new(scan, git, history.selection.to_parse(series), counts)
        };
        let readers: Vec<_> = (0..releases.series.len()).map(reader).collect();
        let progress =
            console.progress("Reading releases", readers.iter().map(ReleaseReader::work).sum(), 200);
        for (series, mut reader) in readers.into_iter().enumerate() {
            let chosen = (&history.selection, series);
            history.series.push(SeriesHistory::read(scan, existing, matches, chosen, &mut reader, &progress));
            history.warnings.append(&mut reader.warnings);
        }
        history.warnings.extend(existing.records.iter().filter_map(warn_if_vendored));
        history
    }

    /// Which tags were read, and what they added to the new `records` and to `updated` existing ones.
    pub fn summary(&self, records: &[NewRecord], updated: usize) -> Vec<String> {
        let removed = records.iter().filter(|record| record.history.has_ended()).count();
        let former: usize = records.iter().map(|record| record.history.former_messages.len()).sum();
        let mut lines = self.selection.describe();
        if removed + former > 0 {
            let removed = counted(removed, "removed error", "removed errors");
            let former = counted(former, "former wording", "former wordings");
            lines.push(format!("The new records have {removed} and {former}"));
        }
        if updated > 0 {
            lines.push(format!(
                "Updated the history of {}",
                counted(updated, "existing record", "existing records")
            ));
        }
        lines
    }

    /// Gives `records` their releases, and adds one for each error that is gone and has none.
    pub fn complete(&self, records: &mut Vec<NewRecord>, existing: &Existing) {
        for record in records.iter_mut() {
            let series = self.series.get(self.selection.releases.series_of(&record.path));
            let history = series.and_then(|series| series.present.get(&ErrorKey::of(&record.site)));
            record.history = history.cloned().unwrap_or_default();
        }
        let normalized = |stored: &StoredRecord| message_text::normalized(&stored.record.error_message);
        let stated: HashSet<_> = existing.records.iter().map(normalized).collect();
        let former = existing.records.iter().flat_map(|stored| &stored.record.history.former_messages);
        let former: HashSet<_> =
            former.map(|former| message_text::normalized(&former.error_message)).collect();
        let mut added = HashSet::new();
        for record in self.series.iter().flat_map(|series| &series.unseen) {
            let key = ErrorKey::of(&record.site);
            // A record that was not synced since may still have an earlier wording of the error.
            if !wordings(&record.site.message, &record.history).any(|text| stated.contains(&text))
                && !former.contains(&key.message)
                && added.insert(key)
            {
                records.push(record.clone());
            }
        }
    }

    /// Adds to the existing records what they lack of their history, and corrects what an earlier scan got wrong.
    /// Changes nothing else in them. Returns how many changed.
    pub fn update_existing(
        &self,
        folder: &RecordsFolder,
        existing: &Existing,
    ) -> (usize, Vec<UpdateFailure>) {
        let edits = self.series.iter().flat_map(|series| &series.stated).map(|(index, history)| {
            let StoredRecord { record, location, .. } = &existing.records[*index];
            (location, changes::with_history(record, history))
        });
        let edits: BTreeMap<_, _> = edits.filter(|(_, fields)| !fields.is_empty()).collect();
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

const NO_CODE_HELP: &str = "check the folder, its branch, and `include` and `exclude` under [scan]";

fn has_code(scan: &Scan) -> bool {
    scan.paths.iter().any(|path| may_be_code(path))
}

/// Refuses to retire errors on the word of a checkout that is empty, another library's, or older than they are.
pub fn check_retirement(scan: &Scan, matches: &Matches) -> Result<(), Failure> {
    let gone = matches.outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Gone(_))).count();
    let finds_any = matches.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Found(_)));
    let problem = match gone {
        1.. if !finds_any && !has_code(scan) => HistoryProblem::NoCode,
        MANY_RECORDS.. if !finds_any => HistoryProblem::NoneFound { count: gone },
        _ if !matches.ahead.is_empty() => {
            let problem = Diagnostic::error(HistoryProblem::Behind { count: matches.ahead.len() });
            let help = "pull, or check out the newest commit; `errbook sync --check` lists the errors that seem gone";
            return Err(Failure::Input(vec![problem.help(help)]));
        }
        _ => return Ok(()),
    };
    Err(Failure::Input(vec![Diagnostic::error(problem).help(NO_CODE_HELP)]))
}

/// An earlier scan may have taken what an old release vendored for the library's own.
fn warn_if_vendored(stored: &StoredRecord) -> Option<Diagnostic> {
    let path = source_path(&stored.record).filter(|_| stored.record.history.has_ended())?;
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    let folder = folders.find(|folder| skip::is_foreign_folder(folder))?.to_owned();
    let warning = Diagnostic::warning(HistoryProblem::Vendored { folder }).at(stored.location.clone());
    Some(warning.help("delete the record, unless the error is the library's own"))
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
    #[error("the clone is shallow, so the first release of the older errors cannot be told")]
    Shallow,
    #[error("the checkout has no source file, so no error is marked as removed")]
    NoCode,
    #[error("the checkout has none of the {count} errors, so none is marked as removed")]
    NoneFound { count: usize },
    #[error("the checkout is older than {count} of the records, so no error is marked as removed")]
    Behind { count: usize },
    #[error("this removed error is from {folder}/, which holds code that the library only carried")]
    Vendored { folder: String },
}

impl Problem for HistoryProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::NoCommits => "EB720",
            Self::NoMatch { .. } => "EB721",
            Self::NoReleases => "EB722",
            Self::Unavailable { .. } => "EB723",
            Self::Shallow => "EB726",
            Self::NoCode => "EB727",
            Self::NoneFound { .. } => "EB728",
            Self::Vendored { .. } => "EB729",
            Self::Behind { .. } => "EB730",
        }
    }
}
