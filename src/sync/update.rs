//! Decides what a sync changes in each record. A record whose code is as it was is left alone,
//! whatever commit is checked out, and no change gives a record another id or address.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;

use super::existing::{Existing, StoredRecord};
use super::locate::{CodeLocation, Matches, Outcome, Target};
use super::new_records::excerpt_fields;
use crate::diagnostic::Diagnostic;
use crate::model::Record;
use crate::model::message;
use crate::records::write::{self, Edit, Field, Value};
use crate::scan::Checkout;
use crate::scan::source::{self, Source};

/// From the smallest change to the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    /// The throw line is where it was, but the excerpt or its commit is out of date.
    Refreshed,
    Moved,
    Reworded,
    Gone,
}

pub struct RecordChange<'a> {
    pub stored: &'a StoredRecord,
    pub change: Change,
    pub place: Option<&'a CodeLocation>,
}

pub struct Plan<'a> {
    checkout: &'a Checkout,
    existing: &'a Existing,
    /// The records whose files are in the part of the checkout that was read.
    pub entries: Vec<RecordChange<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(checkout: &'a Checkout, existing: &'a Existing, matches: &'a Matches) -> Self {
        let entry = |(stored, outcome): (&'a StoredRecord, &'a Outcome)| match outcome {
            Outcome::NotCovered => None,
            Outcome::Gone => Some(RecordChange { stored, change: Change::Gone, place: None }),
            Outcome::Found(place) => {
                Some(RecordChange { stored, change: change(&stored.record, place), place: Some(place) })
            }
        };
        let entries = existing.records.iter().zip(&matches.outcomes).filter_map(entry).collect();
        let mut plan = Self { checkout, existing, entries };
        plan.mark_wrong_commits();
        plan
    }

    pub fn count(&self, change: Change) -> usize {
        self.entries.iter().filter(|entry| entry.change == change).count()
    }

    /// The records that [`Self::apply`] changes, with their new places.
    pub fn updates(&self) -> impl Iterator<Item = (&'a StoredRecord, &'a CodeLocation)> {
        let changed = self.entries.iter().filter(|entry| entry.change != Change::None);
        changed.filter_map(|entry| Some((entry.stored, entry.place?)))
    }

    /// Rewrites the records' files. One that cannot be rewritten does not stop the others.
    pub fn apply(&self) -> Vec<Diagnostic> {
        // A reworded record gets its present slug written into it. Records that shared its default slug get
        // theirs too, or they would move to the slug that it frees.
        let reworded =
            self.updates().filter(|(stored, place)| place.is_reworded && stored.record.error_code.is_none());
        let vacated: HashSet<_> = reworded
            .filter(|(stored, _)| stored.record.slug.is_none())
            .map(|(stored, _)| stored.record.wanted_slug())
            .collect();
        let mut fields: BTreeMap<_, _> =
            self.updates().map(|(stored, place)| (&stored.location, self.fields(stored, place))).collect();
        for StoredRecord { record, location, .. } in &self.existing.records {
            if record.slug.is_none() && vacated.contains(&record.wanted_slug()) {
                fields
                    .entry(location)
                    .or_default()
                    .push(("slug", Value::text(self.existing.slug_of(record))));
            }
        }
        let mut files: BTreeMap<&Path, Vec<Edit>> = BTreeMap::new();
        for (location, fields) in fields {
            files.entry(&location.file).or_default().push(Edit { location, fields });
        }
        files
            .into_par_iter()
            .filter_map(|(file, edits)| write::update(file, &edits).err().map(|error| *error))
            .collect()
    }

    fn fields(&self, stored: &StoredRecord, place: &CodeLocation) -> Vec<Field> {
        let (record, source) = (&*stored.record, &*place.source);
        let is_in_other_file = record.file_path.as_ref() != Some(&source.path);
        let mut fields = Vec::new();
        if !stored.id_is_stated && (is_in_other_file || place.is_reworded) {
            fields.push(("id", Value::text(record.id)));
        }
        if let Some(site) = place.site.as_ref().filter(|_| place.is_reworded) {
            fields.push(("errorMessage", Value::text(&site.message)));
            if record.message_pattern.is_some() {
                fields.push(("messagePattern", Value::Text(message::pattern(&site.message))));
            }
        }
        fields.extend(new_class(record, place).map(|class| ("errorClass", Value::text(class))));
        if is_in_other_file {
            fields.push(("filePath", Value::text(&source.path)));
        }
        if record.line_number != Some(place.line) {
            fields.push(("lineNumber", Value::Number(place.line)));
        }
        let [code, start, end] = excerpt_fields(source, place.line);
        // A record that gives its line and quotes nothing does so by choice.
        if record.source_code.is_some() || record.line_number.is_none() {
            fields.extend([code, start, end]);
        } else if record.source_code_start.or(record.source_code_end).is_some() {
            fields.extend([start, end]);
        }
        // Outside git there is no commit to link to, and the old one no longer has these lines.
        let sha = self.checkout.commit.as_ref().map(|commit| commit.sha.as_str());
        if record.analyzed_sha.as_deref() != sha {
            fields.push(("analyzedSha", sha.map_or(Value::Absent, Value::text)));
        }
        if let Some(url) = &record.github_url {
            fields.push(("githubUrl", moved_url(url, record, place, sha).map_or(Value::Absent, Value::Text)));
        }
        fields
    }

    /// A record that was written from uncommitted code names a commit that never had its excerpt.
    /// Once the code is committed, the record can name one that does.
    fn mark_wrong_commits(&mut self) {
        let (Some(git), Some(head)) = (&self.checkout.git, &self.checkout.commit) else { return };
        let checkout = self.checkout;
        let names = |entry: &RecordChange| {
            let sha = entry.stored.record.analyzed_sha.as_ref().filter(|sha| !head.sha.starts_with(*sha))?;
            let path = &entry.place?.source.path;
            let can_tell =
                entry.change == Change::None && checkout.is_committed(path) && !path.contains('\n');
            can_tell.then(|| [format!("{sha}^{{commit}}"), format!("{sha}:{path}")])
        };
        let objects = git.objects(self.entries.iter().filter_map(names).flatten().collect::<BTreeSet<_>>());
        for entry in &mut self.entries {
            let Some([_, file]) = names(entry).filter(|[commit, _]| objects.contains_key(commit)) else {
                continue;
            };
            let Some(quote) = Target::new(&entry.stored.record).quote else { continue };
            if objects
                .get(&file)
                .and_then(|bytes| quote.intact_line(&Source::new("", &source::decode(bytes))))
                .is_none()
            {
                entry.change = Change::Refreshed;
            }
        }
    }
}

fn change(record: &Record, place: &CodeLocation) -> Change {
    let target = Target::new(record);
    let is_intact = || target.quote.as_ref().is_some_and(|quote| quote.intact_line(&place.source).is_some());
    if place.is_reworded {
        Change::Reworded
    } else if target.path.as_ref() != Some(&place.source.path) || record.line_number != Some(place.line) {
        Change::Moved
    } else if record.source_code.is_some() && !is_intact() {
        Change::Refreshed
    } else {
        Change::None
    }
}

/// The class that is thrown now, where the record's was taken from its throw line and has left it.
fn new_class<'a>(record: &Record, place: &'a CodeLocation) -> Option<&'a String> {
    let (old, new) = (record.error_class.as_ref()?, place.site.as_ref()?.class.as_ref()?);
    let was_thrown = Target::new(record).quote?.throw_line().contains(old);
    (was_thrown && !old.ends_with(new) && place.source.line(place.line).contains(new)).then_some(new)
}

const PATH_ESCAPES: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `url` with its commit, path and lines brought up to date, in the form that it had.
/// Nothing where it names a commit and there is none to put in its place.
fn moved_url(url: &str, record: &Record, place: &CodeLocation, sha: Option<&str>) -> Option<String> {
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let escape = |path: &str| utf8_percent_encode(path, PATH_ESCAPES).to_string();
    let old_paths = record.file_path.iter().flat_map(|path| [escape(path), path.clone()]);
    let start = old_paths.filter_map(|path| address.strip_suffix(&path)).next();
    let Some((repository, revision)) = start.and_then(|start| start.strip_suffix('/')?.rsplit_once('/'))
    else {
        return Some(url.to_owned());
    };
    let is_commit = revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
    let revision = if is_commit { sha? } else { revision };
    let lines = match (fragment.split_once('-'), place.source.excerpt(place.line)) {
        _ if fragment.is_empty() => String::new(),
        (Some((_, end)), Some(excerpt)) => {
            format!("#L{}-{}{}", excerpt.start, if end.starts_with('L') { "L" } else { "" }, excerpt.end)
        }
        _ => format!("#L{}", place.line),
    };
    Some(format!("{repository}/{revision}/{}{lines}", escape(&place.source.path)))
}
