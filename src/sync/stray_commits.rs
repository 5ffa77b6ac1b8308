//! Records that link to a commit outside the library's history, as those written on a branch do once it is
//! squashed or rebased.

use std::collections::{BTreeMap, BTreeSet};

use super::before::is_intact;
use crate::diagnostic::Location;
use crate::fs::encoding;
use crate::matching::{Existing, StoredRecord, Target, source_path};
use crate::model::Record;
use crate::repo::checkout::Git;
use crate::repo::git;
use crate::scan::Checkout;
use crate::scan::source::{MAX_FILE_BYTES, SourceFile};

/// How many of a file's latest versions may be the one that a branch became.
const MAX_VERSIONS: usize = 20;

/// For each such record, the commit of the history that has its code, if one does.
#[derive(Default)]
pub struct StrayCommits(pub(super) BTreeMap<Location, Option<String>>);

impl StrayCommits {
    /// Where the clone lacks a record's commit and another has its whole excerpt, the record in `existing` gets that
    /// one. Its edits are then told by it.
    pub fn find(checkout: &Checkout, existing: &mut Existing) -> Self {
        let mut strays = Self::default();
        // A shallow clone cannot tell a stray commit from an old one.
        let Some(git) = checkout.git.as_ref().filter(|git| !git.is_shallow()) else { return strays };
        let Some(history) = git::text(&git.root, &["rev-list", "HEAD", "--tags", "--"]) else {
            return strays;
        };
        let history: BTreeSet<&str> = history.lines().collect();
        let is_stray = |sha: &str| history.range(sha..).next().is_none_or(|commit| !commit.starts_with(sha));

        let mut by_file: BTreeMap<String, Vec<&mut StoredRecord>> = BTreeMap::new();
        for stored in &mut existing.records {
            // A record from an export may well be of a fork, or of another branch.
            if stored.record.facts.line_end.is_some()
                && stored.record.analyzed_sha.as_deref().is_some_and(is_stray)
                && let Some(path) = source_path(&stored.record)
            {
                by_file.entry(path).or_default().push(stored);
            }
        }
        let mut objects = git.object_reader();
        for (path, records) in by_file {
            let versions = versions(git, &path);
            for StoredRecord { record, location, .. } in records {
                let whole =
                    versions.iter().find(|(_, file)| is_intact(record, file)).map(|(it, _)| it.clone());
                let commit = whole.clone().or_else(|| commit_with_throw(record, &versions));
                let is_absent =
                    record.analyzed_sha.iter().any(|sha| objects.read(sha, MAX_FILE_BYTES).is_err());
                if is_absent && whole.is_some() {
                    record.analyzed_sha = whole;
                }
                strays.0.insert(location.clone(), commit);
            }
        }
        strays
    }
}

/// The latest commits that changed the file at `path`, the oldest first, each with the file as it left it.
fn versions(git: &Git, path: &str) -> Vec<(String, SourceFile)> {
    let limit = format!("--max-count={MAX_VERSIONS}");
    let commits = git::text(&git.root, &["--literal-pathspecs", "rev-list", &limit, "HEAD", "--", path]);
    let mut objects = git.object_reader();
    let version = |commit: &str| {
        let bytes = objects.read(&format!("{commit}:{path}"), MAX_FILE_BYTES).ok()?;
        Some((commit.to_owned(), SourceFile::new(path, &encoding::decode(&bytes, None).text)))
    };
    commits.unwrap_or_default().lines().rev().filter_map(version).collect()
}

/// An excerpt that someone has edited is in no version, but its throw line or the line with its message is.
fn commit_with_throw(record: &Record, versions: &[(String, SourceFile)]) -> Option<String> {
    let (quote, line) = (Target::of_record(record).quote?, record.line_number?);
    let has_statement = |file: &SourceFile| {
        let mut lines = line..=record.facts.line_end.unwrap_or(line).min(file.line_count());
        !quote.throw_line().is_empty() && file.code_line(line).trim() == quote.throw_line()
            || lines.any(|line| quote.had_text_on(file.line(line)))
    };
    versions.iter().find(|(_, file)| has_statement(file)).map(|(commit, _)| commit.clone())
}
