//! New records for errors: everything but the prose.
//! Each states an id and a slug that no other record answers to, so no address changes when it is added.

mod module_tags;
pub mod starter_families;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Failure};
use crate::matching::{CodeError, Existing, code_errors};
use crate::mentions::{Finder, Subject};
use crate::model::{ErrorId, History, Mention, Repo, Slug, credentials};
use crate::records::write::changes::history_fields;
use crate::records::write::{self, Field, FieldValue, RecordsFolder};
use crate::releases::{Releases, Sightings, Sought, paths};
use crate::repo::checkout::Commit;
use crate::scan::source::{Excerpt, SourceFile};
use crate::scan::throw_site::ThrowSite;
use crate::scan::{Checkout, Scan};
use module_tags::module_tags;

/// All that a new record says, but for its id and slug.
#[derive(Clone)]
pub struct NewRecord {
    pub path: String,
    /// Its facts are those of the record, with the error's other places among the locations.
    pub site: ThrowSite,
    pub excerpt: Option<Excerpt>,
    pub commit: Option<Commit>,
    pub history: History,
    pub mentions: Vec<Mention>,
}

impl NewRecord {
    pub fn of(error: &CodeError, commit: Option<&Commit>) -> Self {
        let (source, site) = error.main_site();
        Self::at(source, site, Some(error), commit)
    }

    /// A record that is placed at `site`, which is one of those of `error` if a scan finds it.
    pub fn at(
        source: &SourceFile,
        site: &ThrowSite,
        error: Option<&CodeError>,
        commit: Option<&Commit>,
    ) -> Self {
        let facts = code_errors::facts(&source.path, site, error.into_iter().flat_map(CodeError::sites));
        Self {
            path: source.path.clone(),
            site: ThrowSite { facts, ..site.clone() },
            excerpt: source.excerpt(site.line),
            commit: commit.cloned(),
            history: History::default(),
            mentions: Vec::new(),
        }
    }

    /// Like [`Self::of`], with what the project has written about the error.
    pub fn with_mentions(error: &CodeError, commit: Option<&Commit>, finder: &Finder) -> Self {
        let (record, (file, site)) = (Self::of(error, commit), error.main_site());
        Self { mentions: finder.mentions(Subject { file, site, facts: &record.site.facts }), ..record }
    }

    /// The files that the record points at.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        paths(&self.path, &self.site.facts)
    }

    fn fields(&self, checkout: &Checkout, id: ErrorId, slug: &Slug) -> Vec<Field> {
        let repo = &checkout.repo;
        let Self { path, site, excerpt, commit, history, mentions } = self;
        let mut fields = vec![
            ("id", FieldValue::text(id)),
            ("repo", FieldValue::text(checkout.unconfigured_page.as_deref().unwrap_or(repo.as_str()))),
            ("slug", FieldValue::text(slug)),
            ("errorCode", FieldValue::optional(site.code.as_ref())),
            ("errorMessage", FieldValue::text(&site.message)),
            ("errorClass", FieldValue::optional(site.class.as_ref())),
            ("errorType", FieldValue::optional(site.error_type.as_ref())),
            ("httpStatus", FieldValue::number(site.http_status.map(u32::from))),
            ("severity", FieldValue::optional(site.is_warning.then_some("warning"))),
            ("tags", FieldValue::list(module_tags(repo, path).iter().map(FieldValue::text))),
            ("filePath", FieldValue::text(path)),
            ("lineNumber", FieldValue::Number(site.line)),
        ];
        fields.extend(write::fact_fields(&site.facts));
        fields.extend(history_fields(history));
        fields.push(write::mentions_field(mentions));
        fields.extend(excerpt_fields(excerpt.as_ref()));
        fields.push(("analyzedSha", FieldValue::optional(commit.as_ref().map(|commit| &commit.sha))));
        fields.push(("analyzedAt", FieldValue::optional(commit.as_ref().and_then(|commit| commit.date))));
        fields
    }
}

pub fn excerpt_fields(excerpt: Option<&Excerpt>) -> [Field; 3] {
    [
        ("sourceCode", FieldValue::optional(excerpt.map(|excerpt| &excerpt.code))),
        ("sourceCodeStart", FieldValue::number(excerpt.map(|excerpt| excerpt.start))),
        ("sourceCodeEnd", FieldValue::number(excerpt.map(|excerpt| excerpt.end))),
    ]
}

/// In a library whose records tell their first release, new ones do so too.
pub fn add_since(scan: &Scan, existing: &Existing, records: &mut [NewRecord]) {
    let is_dated = |history: &History| history.since.is_some() || history.at_least_since.is_some();
    if records.is_empty() || !existing.records.iter().any(|stored| is_dated(&stored.record.history)) {
        return;
    }
    let releases = Releases::of_checkout(scan.checkout);
    for series in 0..releases.series.len() {
        let own: Vec<_> =
            records.iter_mut().filter(|record| releases.series_of(&record.path) == series).collect();
        let sought = own
            .iter()
            .map(|record| {
                Sought::new(
                    &record.site.message,
                    record.excerpt.as_ref().map_or("", |excerpt| &excerpt.code),
                    record.paths(),
                )
            })
            .collect();
        let sightings = Sightings::new(scan, &releases, series, sought);
        for (index, record) in own.into_iter().enumerate() {
            sightings.set_first(&mut record.history, sightings.first_by_text(&[index]));
        }
    }
}

/// A note for each line of code on which the excerpts of `records` have a mask.
pub fn mask_notes(checkout: &Checkout, records: &[NewRecord]) -> Vec<Diagnostic> {
    let mut counts = BTreeMap::new();
    for NewRecord { path, excerpt, .. } in records {
        let lines = excerpt.iter().flat_map(|excerpt| (excerpt.start..).zip(excerpt.code.lines()));
        let masks = lines.map(|(line, code)| ((path, line), credentials::count_masks(code)));
        counts.extend(masks.filter(|(_, count)| *count > 0));
    }
    counts
        .into_iter()
        .map(|((path, line), count)| credentials::note(count).at(checkout.location(path, line)))
        .collect()
}

/// Writes each of `records` to a new file, and returns the files.
pub fn write(
    folder: &RecordsFolder,
    checkout: &Checkout,
    existing: &Existing,
    records: &[NewRecord],
) -> Result<Vec<PathBuf>, Failure> {
    let repo = &checkout.repo;
    // Today's errors choose first, so that they have the same addresses with and without `--history`.
    let (present, removed): (Vec<_>, Vec<_>) = records.iter().partition(|record| !record.history.has_ended());
    let mut taken = existing.names();
    let mut codes: Vec<_> =
        existing.records.iter().filter_map(|stored| stored.record.error_code.as_deref()).collect();
    let mut named = Vec::new();
    for group in [present, removed] {
        codes.extend(group.iter().filter_map(|record| record.site.code.as_deref()));
        let names = names(repo, &group, &counts(codes.iter().copied()), &mut taken);
        named.extend(group.into_iter().zip(names));
    }
    let write = |(record, (id, slug)): &(&NewRecord, (ErrorId, Slug))| {
        folder.create(repo, slug, &record.fields(checkout, *id, slug))
    };
    named.par_iter().map(write).collect()
}

/// The id and the slug of each record. They come from its code, and from its message if it has no code or
/// shares that with another record, as the counts of `codes` tell.
fn names(
    repo: &Repo,
    records: &[&NewRecord],
    codes: &HashMap<&str, usize>,
    taken: &mut HashSet<String>,
) -> Vec<(ErrorId, Slug)> {
    let default_names = |NewRecord { site, path, .. }: &&NewRecord| {
        let name = match &site.code {
            Some(code) if codes[code.as_str()] == 1 => code.clone(),
            Some(code) => format!("{code}\x01{}", site.message),
            None => site.message.clone(),
        };
        let id = free_id(repo, path, &name, taken);
        (id, Slug::derive(&name, id))
    };
    let mut names: Vec<_> = records.iter().map(default_names).collect();
    let slugs = counts(names.iter().map(|(_, slug)| slug.clone()));
    for (id, slug) in &mut names {
        let is_own_id = slug.as_str() == id.to_string();
        if !is_own_id && (slugs[slug] > 1 || !taken.insert(slug.to_string())) {
            let mut longer = (Slug::ID_DIGITS..=16).map(|digits| slug.with_id(*id, digits));
            *slug = longer.find(|slug| taken.insert(slug.to_string())).unwrap_or(slug.with_id(*id, 16));
        }
    }
    names
}

fn counts<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The default id, unless a record that has since moved or been reworded still holds it.
fn free_id(repo: &Repo, path: &str, name: &str, taken: &mut HashSet<String>) -> ErrorId {
    let mut id = ErrorId::derive(repo, name, Some(path));
    while !taken.insert(id.to_string()) {
        id = ErrorId::derive(repo, &id.to_string(), Some(path));
    }
    id
}
