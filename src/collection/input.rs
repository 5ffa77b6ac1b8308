//! Collects what `records` reads, in whatever order its threads read it.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;

use super::entry::{Entry, Origin};
use super::overlay::Overlay;
use super::spool::Spool;
use super::unpublished::Unpublished;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Location};
use crate::model::{Article, ErrorId, LibraryInfo, Record, credentials};
use crate::records::catalogue;
use crate::records::read::{self, Item};

#[derive(Default)]
pub struct Input {
    pub entries: Vec<Entry>,
    pub articles: Vec<(Article, Location)>,
    pub libraries: Vec<(LibraryInfo, Location)>,
    pub left_out: LeftOut,
    pub catalogue_summaries: Vec<String>,
    spool_fault: Option<io::Error>,
}

/// The records that are in the input but not in the site.
#[derive(Default)]
pub struct LeftOut {
    pub drafts: usize,
    /// By the config's `include` and `exclude`.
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
        let (overlay, problems) = (Overlay::new(catalogues.entries), Mutex::new(catalogues.diagnostics));
        let report = |problem| problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
        let add = |item, location: Location| match item {
            Item::Record { record, .. } if !settings.config.includes(&record.repo) => {
                let left_out = &mut lock().left_out;
                left_out.excluded += 1;
                left_out.unpublished.add_excluded(&record);
            }
            Item::Record { mut record, id_is_stated, dataset_version } => {
                let is_left_out = |record: &Record| record.is_draft() && !settings.drafts;
                // A draft adds nothing to a published entry, and a record on a draft entry is a draft too.
                if !is_left_out(&record)
                    && let Some(warning) = overlay.apply(&mut record, id_is_stated)
                {
                    report(warning.at(location.clone()));
                }
                if is_left_out(&record) {
                    let left_out = &mut lock().left_out;
                    left_out.drafts += 1;
                    return left_out.unpublished.add_draft(&record);
                }
                if !settings.config.outputs.source {
                    record.drop_code();
                }
                if let count @ 1.. = record.mask_credentials() {
                    report(credentials::note(count).at(location.clone()));
                }
                let origin = Origin { id_is_stated, dataset_version, location };
                match Entry::new(*record, origin, &settings.config, spool) {
                    Ok(entry) => lock().entries.push(entry),
                    Err(fault) => lock().spool_fault = Some(fault),
                }
            }
            Item::Article(mut article) => {
                article.drop_comments();
                lock().articles.push((*article, location));
            }
            Item::Library(library) => lock().libraries.push((*library, location)),
            Item::Broken(id) => lock().left_out.add_broken(id),
        };
        let mut diagnostics = read::read(settings, only, &add);
        overlay.uncovered().collect::<Vec<_>>().into_par_iter().for_each(|entry| {
            let record = Box::new(entry.record.clone());
            add(Item::Record { record, id_is_stated: true, dataset_version: None }, entry.location.clone());
        });
        diagnostics.extend(problems.into_inner().unwrap_or_else(PoisonError::into_inner));
        let mut input = input.into_inner().unwrap_or_else(PoisonError::into_inner);
        input.left_out.broken += catalogues.broken;
        input.catalogue_summaries = catalogues.summaries;
        input.spool_fault.take().map_or(Ok((input, diagnostics)), Err)
    }
}

impl LeftOut {
    pub(super) fn add_broken(&mut self, id: Option<ErrorId>) {
        self.broken += 1;
        self.broken_ids.extend(id);
    }
}
