//! The threads of a tracker whose logs show an error. Only a thread's number, title, state and address are kept.

mod exports;
mod log_search;
mod problem;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use self::log_search::{Candidate, Post};
use super::mention;
use crate::diagnostic::Failure;
use crate::matching::{CodeErrors, ErrorKey, Existing, StoredRecord};
use crate::model::credentials::{self, TextKind};
use crate::model::{ErrorId, Mention, Record};
use crate::records::write::{self, FieldValue, RecordsFolder, UpdateFailure, changes};
use crate::repo::issues::Issue;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{Scan, message_text, plain};
use crate::text::{self, counted};

const MAX_LISTED: usize = 5;
const MAX_TITLE_LENGTH: usize = 200;

/// All issues of the exports. Of one that several have, the last counts.
pub struct Threads(BTreeMap<ThreadKey, Issue>);

/// Its number, or else its address.
type ThreadKey = (Option<u64>, Option<String>);

fn key(number: Option<u64>, url: Option<&String>) -> ThreadKey {
    (number, url.filter(|_| number.is_none()).cloned())
}

impl Threads {
    /// Nothing without `paths`.
    pub fn read(paths: &[PathBuf]) -> Result<Option<Self>, Failure> {
        let (issues, comments) = exports::read(paths)?;
        let mut threads: BTreeMap<_, _> =
            issues.into_iter().map(|issue| (key(issue.number, issue.url.as_ref()), issue)).collect();
        for comment in comments {
            // An issue without public posts is confidential, and so are its comments.
            let issue = threads.get_mut(&key(comment.thread.comment_on, None));
            if let Some(issue) = issue.filter(|issue| !issue.thread.public_posts.is_empty()) {
                issue.thread.public_posts.extend(comment.thread.public_posts);
            }
        }
        Ok((!paths.is_empty()).then_some(Self(threads)))
    }

    fn posts(&self) -> Vec<Post<'_>> {
        self.0
            .values()
            .flat_map(|issue| issue.thread.public_posts.iter().map(move |post| (issue, &**post)))
            .collect()
    }

    /// The sentences of the code that are no error to the scan and have no record, but which a log shows.
    pub fn missed_sites(
        &self,
        scan: &Scan,
        errors: &CodeErrors,
        existing: &Existing,
    ) -> Result<Vec<(SourceFile, ThrowSite)>, Failure> {
        let mut sites = Vec::new();
        for missed in scan.findings.missed.chunk_by(|a, b| a.path == b.path) {
            let Ok(file) = scan.checkout.read(&missed[0].path) else { continue };
            for sentence in missed {
                // The whole statement may give more of the message than its first string.
                let whole = plain::site_at(&file, sentence.line)
                    .filter(|it| it.message.contains(sentence.text.trim()));
                let (line, message) = (sentence.line, sentence.text.trim().to_owned());
                sites.push((
                    &sentence.path,
                    whole.unwrap_or(ThrowSite { line, last_line: line, message, ..ThrowSite::default() }),
                ));
            }
        }
        let records = existing.records.iter().map(|stored| &*stored.record);
        let mut known: BTreeSet<String> =
            errors.all().iter().map(|error| error.key.message.clone()).collect();
        known.extend(records.map(|record| message_text::normalized(&record.error_message)));
        sites.retain(|(_, site)| {
            log_search::is_telling(&site.message) && known.insert(ErrorKey::of(site).message)
        });

        let raised =
            errors.all().iter().map(|error| error.main_site()).map(|(file, site)| (&file.path, site));
        let all = sites.iter().map(|(path, site)| (*path, site)).chain(raised);
        let candidates: Vec<_> = all.map(|(path, site)| Candidate::of_site(path, site)).collect();
        let shown = log_search::failures(&candidates, &self.posts())?;
        let shown = shown.into_iter().filter_map(|index| sites.get(index));
        Ok(shown.filter_map(|(path, site)| Some((scan.checkout.read(path).ok()?, site.clone()))).collect())
    }

    /// The threads that report each of `records`, which are all of one library.
    pub fn reports(&self, records: &[Record]) -> Result<BTreeMap<ErrorId, Vec<&Issue>>, Failure> {
        let candidates: Vec<_> = records.iter().map(Candidate::of_record).collect();
        let mut reports: BTreeMap<_, Vec<&Issue>> = BTreeMap::new();
        for (issue, error) in log_search::topics(&candidates, &self.posts())? {
            reports.entry(records[error].id).or_default().push(issue);
        }
        // Several posts of one thread may show the error.
        reports.values_mut().for_each(|issues| issues.dedup_by(|a, b| std::ptr::eq(*a, *b)));
        Ok(reports)
    }

    /// Writes the threads into the records, and returns a line that tells of it.
    pub fn add_to(
        &self,
        folder: &RecordsFolder,
        records: &[StoredRecord],
    ) -> Result<(String, Vec<UpdateFailure>), Failure> {
        let candidates: Vec<_> = records.iter().map(|stored| Candidate::of_record(&stored.record)).collect();
        let mut found: Vec<Vec<Mention>> = vec![Vec::new(); records.len()];
        let mut matched = BTreeSet::new();
        for (issue, error) in log_search::topics(&candidates, &self.posts())? {
            matched.insert(key(issue.number, issue.url.as_ref()));
            found[error].push(listed(issue));
        }
        let errors = counted(found.iter().filter(|threads| !threads.is_empty()).count(), "error", "errors");
        let edit = |(stored, found): (&'_ StoredRecord, _)| self.changed_fields(&stored.record, found);
        let edits = records.iter().map(|stored| &stored.location).zip(records.iter().zip(found).map(edit));
        let edits: BTreeMap<_, _> = edits.filter(|(_, fields)| !fields.is_empty()).collect();
        let (issues, changed) =
            (counted(self.0.len(), "issue", "issues"), counted(edits.len(), "record", "records"));
        let summary = format!("Found {errors} in {} of {issues}; that changed {changed}", matched.len());
        Ok((summary, changes::write(folder, edits)))
    }

    /// An export may be only a part of the tracker, so it says nothing against a thread that it lacks.
    fn changed_fields(&self, record: &Record, mut threads: Vec<Mention>) -> Vec<write::Field> {
        let key_of = |thread: &Mention| key(thread.number, thread.url.as_ref());
        let (kept, replaced): (Vec<_>, Vec<_>) = record
            .mentions_of(Mention::ISSUE)
            .partition(|it| it.is_hidden() || !self.0.contains_key(&key_of(it)));
        let (hidden, absent): (Vec<_>, Vec<_>) = kept.into_iter().partition(|it| it.is_hidden());
        threads.retain(|thread| !hidden.iter().any(|it| key_of(it) == key_of(thread)));
        let is_whole = absent.is_empty() && !replaced.is_empty();
        threads.extend(absent.into_iter().cloned());
        threads.sort_by_key(|thread| (Reverse((thread.is_closed(), thread.number)), thread.url.clone()));
        threads.dedup();
        let count = (threads.len() as u64).max(record.issue_count.filter(|_| !is_whole).unwrap_or(0));
        threads.truncate(MAX_LISTED);

        let count = Some(count).filter(|count| *count > threads.len() as u64);
        let others = record.mentions.iter().filter(|it| it.kind != Mention::ISSUE);
        let mentions: Vec<Mention> = others.chain(&threads).chain(hidden).cloned().collect();
        let fields = |mentions, count: Option<u64>| {
            vec![
                write::mentions_field(mentions),
                ("issueCount", FieldValue::number(count.and_then(|it| it.try_into().ok()))),
            ]
        };
        changes::changed(record, fields(&record.mentions, record.issue_count), fields(&mentions, count))
    }
}

fn listed(issue: &Issue) -> Mention {
    let title = issue
        .thread
        .title
        .as_deref()
        .filter(|it| !it.trim().is_empty())
        .map(|it| text::shorten(&credentials::mask(it, TextKind::Log), MAX_TITLE_LENGTH));
    let url = issue.url.clone().filter(|url| url.starts_with("http"));
    let state =
        issue.thread.is_closed.map(|is_closed| if is_closed { Mention::CLOSED } else { "open" }.to_owned());
    Mention { number: issue.number, state, ..mention(Mention::ISSUE, title, url, None) }
}
