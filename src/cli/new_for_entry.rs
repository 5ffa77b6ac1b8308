//! `errbook new CODE`: a record that adds prose to an entry of a catalogue.

use std::path::PathBuf;

use crate::config::{Flags, Settings};
use crate::console::Console;
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{self, Diagnostic, Failure, shown_path};
use crate::matching::Existing;
use crate::model::Record;
use crate::records::catalogue::{self, CatalogueEntry, CatalogueProblem};
use crate::records::write::{FieldValue, RecordsFolder};
use crate::scan::ScanProblem;
use crate::text::shell_word;

/// The settings of a preview that had only `--catalog`, for the one catalogue below the current folder that has `key`.
pub fn with_its_catalogue(
    flags: Flags,
    settings: &Settings,
    key: &str,
    console: Console,
) -> Result<Settings, Failure> {
    let found = catalogue::catalogues_with(key, settings);
    let command = |path: &str| format!("errbook new {} --catalog {}", shell_word(key), shell_word(path));
    let help: Vec<String> = match &found[..] {
        [only] => {
            console.note(diagnostic::printable(&format!("found `{key}` in {}", shown_path(only))));
            return Settings::resolve(&Flags { catalogues: found, ..flags });
        }
        [] => vec![
            format!("for an entry of a catalogue, add the flags of the preview: {}", command("PATH")),
            "for a throw site, errbook expected a file and a line, such as src/pool.rs:42".into(),
        ],
        several => several.iter().map(|path| format!("choose one: {}", command(&shown_path(path)))).collect(),
    };
    let problem = CatalogueProblem::NoneNamed { key: key.to_owned() };
    Err(Failure::environment(Diagnostic::error(problem).helps(help)))
}

/// `key` is a code, a name or an id. Of a code with several messages, the first that has no record is taken.
pub fn create(settings: &Settings, key: &str, console: Console) -> Result<PathBuf, Failure> {
    let mut catalogues = catalogue::read(settings);
    catalogues.diagnostics.retain(Diagnostic::is_error);
    let Some(first) = catalogues.entries.first().filter(|_| catalogues.diagnostics.is_empty()) else {
        return Err(Failure::Input(catalogues.diagnostics));
    };
    let is_meant = |entry: &&CatalogueEntry| key_of(entry) == Some(key) || entry.record.id.to_string() == key;
    let mut meant: Vec<&CatalogueEntry> = catalogues.entries.iter().filter(is_meant).collect();
    // Where libraries share the code, `--repo` chooses.
    meant.sort_by_key(|entry| settings.default_repo.as_ref() != Some(&entry.record.repo));
    let Some(repo) = meant.first().map(|entry| &entry.record.repo) else {
        let problem =
            CatalogueProblem::NotInCatalogue { repo: first.record.repo.clone(), entry: format!("`{key}`") };
        let near = diagnostic::nearest(key, catalogues.entries.iter().filter_map(key_of));
        return Err(Failure::Input(vec![Diagnostic::error(problem).helps(near.map(did_you_mean))]));
    };

    let folder = super::sync::lock(settings, console)?;
    let existing = Existing::read_all(settings, repo)?;
    let mut recorded = Vec::new();
    for CatalogueEntry { record: entry, .. } in meant.iter().filter(|entry| entry.record.repo == *repo) {
        let has_same_code = |other: &Record| {
            entry.error_code.is_some() && other.error_code == entry.error_code && other.repo == *repo
        };
        let needs_message = entry.error_code.is_none()
            || catalogues.entries.iter().filter(|other| has_same_code(&other.record)).count() > 1;
        let adds_to_it = |record: &Record| {
            let is_same =
                record.error_message == entry.error_message || !needs_message && !record.has_message();
            record.id == entry.id || record.error_code == entry.error_code && is_same
        };
        match existing.iter().find(|stored| adds_to_it(&stored.record)) {
            Some(stored) => recorded.push(Diagnostic::error(ScanProblem::Recorded {
                record: stored.location.file.to_path_buf(),
            })),
            None => return write_record(&folder, entry, needs_message),
        }
    }
    Err(Failure::Input(recorded))
}

fn key_of(entry: &CatalogueEntry) -> Option<&str> {
    entry.record.error_code.as_deref().or(entry.name.as_deref())
}

fn write_record(folder: &RecordsFolder, entry: &Record, needs_message: bool) -> Result<PathBuf, Failure> {
    let key = match &entry.error_code {
        Some(code) => ("errorCode", FieldValue::text(code)),
        // An entry without a code is found by its id, which outlasts a change of its message.
        None => ("id", FieldValue::text(entry.id)),
    };
    let mut fields = vec![("repo", FieldValue::text(&entry.repo)), key];
    fields.extend(needs_message.then(|| ("errorMessage", FieldValue::text(&entry.error_message))));
    folder.create(&entry.repo, &entry.wanted_slug(), &fields)
}
