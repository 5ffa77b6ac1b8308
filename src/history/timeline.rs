//! Follows errors from one release to the next, by the rules by which `sync` follows a record: the exact
//! text anywhere first, then a rewording that is sure. Any other error that leaves was removed.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::matching::{CodeError, CodeErrors, ErrorKey, IndexedFile, Target, rewording};
use crate::model::{FormerMessage, History};
use crate::new_records::NewRecord;
use crate::releases::{Lookup, Release, SoughtWording, add_former_messages, name_at, paths};
use crate::scan::message_text;

/// One error, through all of its wordings.
#[derive(Default)]
pub struct Life {
    pub history: History,
    /// Of an error that is gone: its record as of the last release that was read with it.
    pub last_record: Option<NewRecord>,
}

pub struct Timeline<'a> {
    /// All of the series, also those that are not read.
    releases: &'a [Release],
    lookup: Lookup<'a>,
    lives: BTreeMap<ErrorKey, Life>,
    /// The last release that was read, its errors, and the files of which git could give no version.
    index: Option<usize>,
    errors: CodeErrors,
    unknown: BTreeSet<String>,
}

impl<'a> Timeline<'a> {
    pub fn new(releases: &'a [Release], lookup: Lookup<'a>) -> Self {
        let (lives, errors, unknown) = Default::default();
        Self { releases, lookup, lives, index: None, errors, unknown }
    }

    /// Goes on to the release `index`, or to the work tree, which has the errors `next`.
    pub fn advance(&mut self, index: Option<usize>, next: CodeErrors, unknown: BTreeSet<String>) {
        let previous = std::mem::take(&mut self.errors);
        let mut gone: Vec<_> = previous.all().iter().filter(|error| next.get(&error.key).is_none()).collect();
        let mut new: BTreeMap<_, _> = next
            .all()
            .iter()
            .filter(|error| previous.get(&error.key).is_none())
            .map(|error| (&error.key, error))
            .collect();

        // An error that comes back takes up its life again.
        new.retain(|key, _| {
            let Some(life) = self.lives.get_mut(key) else { return true };
            (life.history.removed_in, life.last_record) = (None, None);
            false
        });
        // A message that only gets another code is the same error.
        gone.retain(|error| {
            let same_text = next.with_message(&error.key.message);
            if let Some(successor) = same_text.iter().find_map(|other| new.remove(&other.key)) {
                let life = self.lives.remove(&error.key).unwrap_or_default();
                self.lives.insert(successor.key.clone(), life);
            } else if !same_text.is_empty() && error.key.code.is_none() {
                self.lives.remove(&error.key);
            } else {
                return true;
            }
            false
        });
        for (error, successor) in gone.iter().zip(rewordings(&gone, &new)) {
            let mut life = self.lives.remove(&error.key).unwrap_or_default();
            let successor = successor.and_then(|key| new.remove(key));
            let last = self.last_release_with(error, successor, index);
            match successor {
                Some(successor) => {
                    let (error_message, until) =
                        (error.main_site().1.message.clone(), Some(name_at(self.releases, last)));
                    let (list, present) =
                        (&mut life.history.former_messages, &successor.main_site().1.message);
                    add_former_messages(list, [FormerMessage { error_message, until }], present);
                    self.lives.insert(successor.key.clone(), life);
                }
                None => {
                    let commit = self.index.map(|index| self.releases[index].to_commit());
                    life.history.removed_in = Some(name_at(self.releases, last.map(|last| last + 1)));
                    life.last_record = Some(NewRecord::of(error, commit.as_ref()));
                    self.lives.insert(error.key.clone(), life);
                }
            }
        }
        for (key, error) in new {
            // It may be older, if git could not give its file.
            let is_known = error.sites().all(|(source, _)| !self.unknown.contains(&source.path));
            let since = is_known
                .then(|| self.first_release_with(error, index))
                .map(|first| name_at(self.releases, first));
            self.lives.insert(
                key.clone(),
                Life { history: History { since, ..History::default() }, last_record: None },
            );
        }
        (self.index, self.errors, self.unknown) = (index, next, unknown);
    }

    /// A text that an error of `today` has is no former wording, and no removed error.
    pub fn into_lives(mut self, today: &CodeErrors) -> BTreeMap<ErrorKey, Life> {
        self.lives.retain(|key, life| {
            let is_free = |message: &str| today.with_message(&message_text::normalized(message)).is_empty();
            life.history.former_messages.retain(|former| is_free(&former.error_message));
            life.last_record.is_none() || today.with_message(&key.message).is_empty()
        });
        self.lives
    }

    /// The releases that were not read, between the previous one and `index`.
    fn skipped(&self, index: Option<usize>) -> std::ops::Range<usize> {
        self.index.map_or(0, |previous| previous + 1)..index.unwrap_or(self.releases.len())
    }

    fn has(&mut self, index: usize, wording: &SoughtWording) -> bool {
        self.lookup.has(&self.releases[index].commit, wording)
    }

    /// Which patch brought `error`, which the release `index` has. Its text tells, unless that was there before.
    fn first_release_with(&mut self, error: &CodeError, index: Option<usize>) -> Option<usize> {
        let (skipped, wording) = (self.skipped(index), wording_of(error));
        if skipped.is_empty() || self.index.is_some_and(|previous| self.has(previous, &wording)) {
            return index;
        }
        skipped.rev().take_while(|&patch| self.has(patch, &wording)).last().or(index)
    }

    /// The last patch with `error`, which the release `index` lacks.
    fn last_release_with(
        &mut self,
        error: &CodeError,
        successor: Option<&CodeError>,
        index: Option<usize>,
    ) -> Option<usize> {
        let (skipped, mut wording) = (self.skipped(index), wording_of(error));
        if let Some(successor) = successor {
            wording = wording.apart_from(&successor.main_site().1.message);
        }
        if skipped.is_empty() || index.is_some_and(|index| self.has(index, &wording)) {
            return self.index;
        }
        skipped.take_while(|&patch| self.has(patch, &wording)).last().or(self.index)
    }
}

fn wording_of(error: &CodeError) -> SoughtWording<'_> {
    let files = error.sites().rev().flat_map(|(source, site)| paths(&source.path, &site.facts));
    SoughtWording::new(&error.main_site().1.message, files)
}

/// For each of `gone`, the one of `new` that is surely its rewording.
fn rewordings<'a>(
    gone: &[&CodeError],
    new: &BTreeMap<&'a ErrorKey, &'a CodeError>,
) -> Vec<Option<&'a ErrorKey>> {
    let mut successors = vec![None; gone.len()];
    if gone.is_empty() || new.is_empty() {
        return successors;
    }
    let targets: Vec<_> = gone
        .par_iter()
        .map(|error| error.main_site())
        .map(|(source, site)| Target::of_site(source, site))
        .collect();
    let sites: Vec<_> = new.values().flat_map(|error| error.sites().map(|site| (&error.key, site))).collect();
    let files: BTreeMap<_, _> =
        sites.iter().map(|(_, (source, _))| (&source.path, IndexedFile::new((*source).clone()))).collect();
    let places: Vec<_> = sites.iter().map(|(_, (source, site))| (&files[&source.path], *site)).collect();
    for pair in rewording::assign(&targets.iter().collect::<Vec<_>>(), &places) {
        successors[pair.target] = pair.is_sure.then_some(sites[pair.place].0);
    }
    successors
}
