//! What has been read of the records folder, kept so that the preview reads again only the files that change.

use std::io;
use std::mem::swap;
use std::path::PathBuf;

use super::input::{Input, LeftOut};
use super::spool::Spool;
use super::{Collection, Entry, spool_failure};
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::model::Record;
use crate::records::links::Pin;

/// Beyond this many, finding each edited error costs about as much as assembling the collection anew.
const MAX_PROSE_EDITS: usize = 20;

/// Holds only while the config stays the same.
pub struct ReadCache {
    input: Input,
    diagnostics: Vec<Diagnostic>,
    spool: Spool,
}

/// Errors of which only the prose has changed, so that no address, list, link or warning changes with them.
pub struct ProseEdits(Vec<Entry>);

impl ReadCache {
    pub fn read(settings: &Settings) -> Result<Self, Failure> {
        let spool = Spool::new().map_err(spool_failure)?;
        let (input, diagnostics) = Input::read(settings, &spool, None).map_err(spool_failure)?;
        Ok(Self { input, diagnostics, spool })
    }

    /// Reads `files` again, which may be gone or new. Returns the edits if they touch nothing but prose.
    pub fn read_again(
        &mut self,
        settings: &Settings,
        files: &[PathBuf],
    ) -> Result<Option<ProseEdits>, Failure> {
        let (mut new, diagnostics) =
            Input::read(settings, &self.spool, Some(files)).map_err(spool_failure)?;
        let is_changed = |location: &Location| files.iter().any(|file| location.file.starts_with(file));
        let input = &mut self.input;
        let mut old: Vec<Entry> = input.entries.extract_if(.., |entry| is_changed(&entry.location)).collect();
        let others_removed = input.articles.extract_if(.., |(_, at)| is_changed(at)).count()
            + input.libraries.extract_if(.., |(_, at)| is_changed(at)).count()
            + self.diagnostics.extract_if(.., |it| it.location.as_ref().is_some_and(is_changed)).count();
        let others_added = new.articles.len() + new.libraries.len() + diagnostics.len();

        old.sort_by(|a, b| a.location.cmp(&b.location));
        new.entries.sort_by(|a, b| a.location.cmp(&b.location));
        let edits = match others_removed + others_added {
            0 => self.prose_edits(&old, &new.entries).map_err(spool_failure)?,
            _ => None,
        };
        self.input.left_out.unpublished.extend(new.left_out.unpublished);
        self.input.entries.extend(new.entries);
        self.input.articles.extend(new.articles);
        self.input.libraries.extend(new.libraries);
        self.diagnostics.extend(diagnostics);
        // Of two records with one id, the content may decide which is kept.
        let is_alone =
            |edited: &Entry| self.input.entries.iter().filter(|entry| entry.id == edited.id).count() == 1;
        Ok(edits.filter(|edits| edits.iter().all(is_alone)).map(ProseEdits))
    }

    fn prose_edits(&self, old: &[Entry], new: &[Entry]) -> io::Result<Option<Vec<Entry>>> {
        if old.len() != new.len() {
            return Ok(None);
        }
        let mut edits = Vec::new();
        for (old, new) in old.iter().zip(new) {
            if beside_the_record(old) != beside_the_record(new) || edits.len() > MAX_PROSE_EDITS {
                return Ok(None);
            }
            if old.stored.hash != new.stored.hash {
                let (mut before, after) = (self.spool.record(old.stored)?, self.spool.record(new.stored)?);
                swap_prose(&mut before, &mut after.clone());
                if before != after {
                    return Ok(None);
                }
                edits.push(new.clone());
            }
        }
        Ok(Some(edits))
    }

    /// Like [`Collection::load`]. It knows only roughly what is left out, which a preview does not show.
    pub fn collection(
        &self,
        settings: &Settings,
        pins: &[Pin],
    ) -> Result<(Collection, Vec<Diagnostic>), Failure> {
        let mut input = Input::default();
        let Input { entries, articles, libraries, left_out, .. } = &self.input;
        (input.entries, input.articles, input.libraries) =
            (entries.clone(), articles.clone(), libraries.clone());
        input.catalogue_summaries.clone_from(&self.input.catalogue_summaries);
        let broken = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        input.left_out = LeftOut {
            drafts: left_out.drafts,
            excluded: left_out.excluded,
            unpublished: left_out.unpublished.clone(),
            broken,
            ..LeftOut::default()
        };
        let assembled =
            Collection::assemble(settings, pins, input, self.spool.clone(), self.diagnostics.clone());
        Collection::unless_empty(settings, assembled.map_err(spool_failure)?)
    }
}

impl Collection {
    /// `edits` come from the cache from which this collection was made.
    pub fn replace_prose(&mut self, edits: ProseEdits) -> Result<(), Failure> {
        for edited in edits.0 {
            // Not by its id, which a pin may have changed.
            let Some(entry) = self.entries.iter_mut().find(|entry| entry.location == edited.location) else {
                continue;
            };
            // The stored record has its final slug, repo and links, which the edited one lacks.
            let mut record = self.spool.record(entry.stored).map_err(spool_failure)?;
            swap_prose(&mut record, &mut self.spool.record(edited.stored).map_err(spool_failure)?);
            entry.stored = self.spool.store(&record).map_err(spool_failure)?;
            entry.search.summary = edited.search.summary;
        }
        Ok(())
    }
}

/// What other pages depend on, and a comparison of two records without their prose would miss.
fn beside_the_record(entry: &Entry) -> impl PartialEq {
    let stated = (entry.id_is_stated, entry.slug_is_stated, entry.states_source_link);
    (
        stated,
        &entry.location,
        &entry.repository,
        &entry.dataset_version,
        entry.is_explained,
        &entry.references,
    )
}

fn swap_prose(a: &mut Record, b: &mut Record) {
    swap(&mut a.documentation, &mut b.documentation);
    swap(&mut a.trigger_scenarios, &mut b.trigger_scenarios);
    swap(&mut a.common_situations, &mut b.common_situations);
    swap(&mut a.solutions, &mut b.solutions);
    swap(&mut a.example_fix, &mut b.example_fix);
    swap(&mut a.validation_code, &mut b.validation_code);
    swap(&mut a.type_guard, &mut b.type_guard);
    swap(&mut a.try_catch_pattern, &mut b.try_catch_pattern);
    swap(&mut a.prevention_tips, &mut b.prevention_tips);
    // The titles of sections are anchors, which other pages may link to.
    a.sections.iter_mut().zip(&mut b.sections).for_each(|(a, b)| swap(&mut a.body, &mut b.body));
}
