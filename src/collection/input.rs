//! Collects what `records` reads, in whatever order its threads read it.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;

use super::entry::{Entry, Origin};
use super::join::{Drift, Pending};
use super::overlay;
use super::spool::Spool;
use super::unpublished::Unpublished;
use crate::config::{Settings, Unexplained};
use crate::diagnostic::{Diagnostic, Location};
use crate::model::{Article, ErrorId, LibraryInfo, Mention, Record, Repo, credentials};
use crate::records::catalogue;
use crate::records::read::{self, Item};

#[derive(Default)]
pub struct Input {
    pub entries: Vec<Entry>,
    pub articles: Vec<(Article, Location)>,
    pub libraries: Vec<(LibraryInfo, Location)>,
    pub left_out: LeftOut,
    pub catalogue_summaries: Vec<String>,
    /// By the library's key.
    pub drift: BTreeMap<String, Drift>,
    /// The records of libraries that have a catalogue, until all are read.
    held: BTreeMap<String, Vec<Pending>>,
    example: Option<Pending>,
    spool_fault: Option<io::Error>,
    /// What many entries repeat, so that they share one copy.
    repos: HashSet<Repo>,
    texts: HashSet<Arc<str>>,
}

/// The records that are in the input but not in the site.
#[derive(Default)]
pub struct LeftOut {
    pub drafts: usize,
    /// By the config's `include`, `exclude`, `[scan] exclude` and `unexplained`.
    pub excluded: usize,
    /// The addresses of the drafts and the excluded records.
    pub unpublished: Unpublished,
    pub broken: usize,
    /// The ids of the broken records, where those could be read.
    pub(super) broken_ids: HashSet<ErrorId>,
}

impl Input {
    /// With `only`, it reads just those files of the records folder.
    pub fn read(
        settings: &Settings,
        spool: &Spool,
        only: Option<&[PathBuf]>,
    ) -> io::Result<(Self, Vec<Diagnostic>)> {
        let input = Mutex::new(Self::default());
        let lock = || input.lock().unwrap_or_else(PoisonError::into_inner);
        let catalogues = catalogue::read(settings);
        let (entries, problems) =
            (overlay::by_library(catalogues.entries), Mutex::new(catalogues.diagnostics));
        let report = |problem| problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
        let is_draft = |record: &Record| record.is_draft() && !settings.drafts;
        let exclude = |record: &Record| {
            let left_out = &mut lock().left_out;
            left_out.excluded += 1;
            left_out.unpublished.add_excluded(record);
        };
        let publish = |Pending { mut record, origin, .. }| {
            let config = &settings.config;
            if !config.includes(&record.repo)
                || config.unexplained == Unexplained::Omitted && !record.has_answer()
            {
                return exclude(&record);
            }
            if is_draft(&record) {
                let left_out = &mut lock().left_out;
                left_out.drafts += 1;
                return left_out.unpublished.add_draft(&record);
            }
            if !config.outputs.source {
                record.drop_code();
            }
            if let count @ 1.. = record.mask_credentials() {
                report(credentials::note(count).at(origin.location.clone()));
            }
            match Entry::new(record, origin, config, spool) {
                Ok(entry) => lock().add_entry(entry),
                Err(fault) => lock().spool_fault = Some(fault),
            }
        };
        let add = |item, location: Location| match item {
            Item::Record { mut record, id_is_stated, dataset_version } => {
                // A catalogue's prose is on the page already.
                let is_in_catalogue =
                    |it: &Mention| settings.catalogues.iter().any(|file| it.lies_in(&file.path));
                record
                    .mentions
                    .retain(|it| !(it.is_hidden() || it.kind == Mention::DOCS && is_in_catalogue(it)));
                if !record.drop_places(|path| settings.config.scan.exclude.set.is_match(path)) {
                    return exclude(&record);
                }
                // A draft adds nothing to a published entry.
                let library = (!entries.is_empty() && !is_draft(&record)).then(|| record.repo.key());
                let origin = Origin { id_is_stated, dataset_version, location, other_file: None };
                let pending = Pending { record: *record, origin, message_is_description: false };
                if is_draft(&pending.record) && pending.record.repo.is_example() {
                    let earlier = lock().example.replace(pending);
                    return earlier.into_iter().for_each(publish);
                }
                match library.filter(|library| entries.contains_key(library)) {
                    Some(library) => lock().held.entry(library).or_default().push(pending),
                    None => publish(pending),
                }
            }
            Item::Article(article) if article.visibility.is_draft && !settings.drafts => {
                let left_out = &mut lock().left_out;
                left_out.drafts += 1;
                left_out.unpublished.add_draft_article(&article);
            }
            Item::Article(mut article) => {
                article.drop_comments();
                lock().articles.push((*article, location));
            }
            Item::Library(library) => lock().libraries.push((*library, location)),
            Item::Broken(id) => lock().left_out.add_broken(id),
        };
        let mut diagnostics = read::read(settings, only, &add);
        for (library, entries) in entries {
            let records = lock().held.remove(&library).unwrap_or_default();
            let (errors, drift) = overlay::lay(records, entries, report);
            lock().drift.extend(drift.map(|drift| (library, drift)));
            errors.into_par_iter().for_each(publish);
        }
        // The example is a draft, but a new project's first look, at a site with no address, should show something.
        let example = lock().example.take();
        if let Some(mut example) = example {
            let is_first_look = settings.base_url.is_none() && lock().entries.is_empty();
            example.record.draft = Some(!is_first_look);
            publish(example);
        }
        diagnostics.extend(problems.into_inner().unwrap_or_else(PoisonError::into_inner));
        let mut input = input.into_inner().unwrap_or_else(PoisonError::into_inner);
        input.left_out.broken += catalogues.broken;
        input.catalogue_summaries = catalogues.summaries;
        input.spool_fault.take().map_or(Ok((input, diagnostics)), Err)
    }

    fn add_entry(&mut self, mut entry: Entry) {
        share(&mut entry.repo, &mut self.repos);
        entry.commit.iter_mut().chain(&mut entry.file_path).for_each(|text| share(text, &mut self.texts));
        self.entries.push(entry);
    }
}

/// Replaces `value` with its equal in `known`, or else adds it there.
fn share<T: Clone + Eq + Hash>(value: &mut T, known: &mut HashSet<T>) {
    match known.get(value) {
        Some(first) => value.clone_from(first),
        None => drop(known.insert(value.clone())),
    }
}

impl LeftOut {
    pub(super) fn add_broken(&mut self, id: Option<ErrorId>) {
        self.broken += 1;
        self.broken_ids.extend(id);
    }
}
