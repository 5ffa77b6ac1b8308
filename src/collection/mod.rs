//! Everything that is known of the errors as a whole.
//!
//! 1. `input` collects the records, and `overlay` and `join` bring them together with the catalogues.
//!    Each goes into the `spool`, and only its [`Entry`] stays in memory.
//! 2. `duplicates` keeps one record for each id, and `library` sorts them into libraries.
//! 3. `renumbering` and `pin_targets` find the error behind each pinned link, `addresses` gives out pages, and
//!    `redirects` the rest.
//! 4. Families, tags, each library's `lists` and `related` errors are worked out last.
//!
//! The result is the same whatever the order of the files and the number of threads. An error is named by
//! its index in [`Collection::entries`].

mod addresses;
mod clusters;
mod duplicates;
mod entry;
mod families;
mod former_meanings;
mod input;
mod join;
mod library;
mod lists;
mod message_words;
mod overlay;
mod pin_notes;
mod pin_targets;
mod problem;
#[cfg(feature = "serve")]
mod read_cache;
mod redirects;
mod related;
mod renumbering;
mod search_details;
mod spool;
mod summary;
mod title_suffix;
mod unpublished;

use std::collections::BTreeMap;
use std::io;

pub use entry::Entry;
pub use families::{Family, TagGroup};
use foldhash::HashMap;
pub use former_meanings::FormerMeaning;
use input::Input;
pub use input::LeftOut;
pub use join::Drift;
pub use library::Library;
pub use lists::{Change, ChangeKind, FolderTree, Lists};
pub use message_words::MessageWords;
use problem::CollectionProblem;
use rayon::prelude::*;
#[cfg(feature = "serve")]
pub use read_cache::{ProseEdits, ReadCache};
pub use redirects::{Destination, Redirect};
use related::Related;
use spool::Spool;
pub use title_suffix::TitleSuffix;

use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::model::{Article, Record, Slug, Tag};
use crate::records::links::Pin;

pub struct Collection {
    /// Library by library, each in the order of its page.
    pub entries: Vec<Entry>,
    /// By name, as are `families` and `tags`.
    pub libraries: Vec<Library>,
    /// Those of each library.
    pub lists: Vec<Lists>,
    pub families: Vec<Family>,
    pub tags: Vec<TagGroup>,
    pub redirects: Vec<Redirect>,
    /// For each pin, the error that it stands for today.
    pub pin_targets: Vec<Option<usize>>,
    pub left_out: LeftOut,
    /// One line per catalogue that was read, which says what was recognised.
    pub catalogue_summaries: Vec<String>,
    /// For each library whose code and docs were joined, by its key.
    pub drift: BTreeMap<String, Drift>,
    article_locations: BTreeMap<Tag, Location>,
    former_meanings: HashMap<usize, Vec<FormerMeaning>>,
    related: Related,
    spool: Spool,
}

impl Collection {
    /// Holds the good records; the diagnostics tell of the rest. It fails if there is no good one.
    pub fn load(settings: &Settings, pins: &[Pin]) -> Result<(Self, Vec<Diagnostic>), Failure> {
        Self::unless_empty(settings, Self::read(settings, pins).map_err(spool_failure)?)
    }

    fn unless_empty(
        settings: &Settings,
        (collection, mut diagnostics): (Self, Vec<Diagnostic>),
    ) -> Result<(Self, Vec<Diagnostic>), Failure> {
        if !collection.entries.is_empty() {
            return Ok((collection, diagnostics));
        }
        if collection.left_out.broken == 0 || diagnostics.iter().all(crate::records::read::is_skip) {
            diagnostics.push(no_records(settings, &collection.left_out));
        }
        Err(Failure::Input(diagnostics))
    }

    fn read(settings: &Settings, pins: &[Pin]) -> io::Result<(Self, Vec<Diagnostic>)> {
        let spool = Spool::new()?;
        let (input, diagnostics) = Input::read(settings, &spool, None)?;
        Self::assemble(settings, pins, input, spool, diagnostics)
    }

    fn assemble(
        settings: &Settings,
        pins: &[Pin],
        input: Input,
        spool: Spool,
        mut diagnostics: Vec<Diagnostic>,
    ) -> io::Result<(Self, Vec<Diagnostic>)> {
        let Input { mut entries, articles, libraries, mut left_out, catalogue_summaries, drift, .. } = input;
        duplicates::resolve_records(&mut entries, &spool, &mut left_out, &mut diagnostics)?;
        let mut article_locations: Vec<_> =
            articles.iter().map(|(article, at)| (article.slug.clone(), at.clone())).collect();
        article_locations.sort();
        let articles =
            duplicates::resolve_descriptions(articles, |article| article.slug.clone(), &mut diagnostics);
        let infos = duplicates::resolve_descriptions(libraries, |info| info.repo.key(), &mut diagnostics);
        let libraries = library::group(&mut entries, infos, pins, &settings.config, &mut diagnostics);
        entries.par_chunk_by_mut(|a, b| a.library == b.library).for_each(title_suffix::assign);

        left_out.unpublished.add_excluded_pins(pins, &settings.config);
        let renumbered = renumbering::keep_ids(&mut entries, &libraries, pins, &spool)?;
        let pin_targets = pin_targets::find(pins, &entries, &libraries, &left_out, &renumbered);
        let pins: Vec<_> = pins.iter().zip(pin_targets.iter().copied()).collect();
        let mut shared_slugs = BTreeMap::new();
        let renamed = addresses::assign(
            &mut entries,
            &libraries,
            &pins,
            &renumbered,
            &mut shared_slugs,
            &mut diagnostics,
        );
        store_final_names(&mut entries, &libraries, renamed.into_iter().collect(), &spool)?;
        let config = &settings.config;
        let redirects = redirects::list(&entries, &libraries, &pins, config, shared_slugs, &mut diagnostics);
        let former_meanings = former_meanings::find(&entries, &libraries, &pins, &left_out.unpublished);

        let lists =
            libraries.par_iter().map(|library| Lists::new(&entries, library.errors.clone())).collect();
        let families = families::gather(&mut entries, articles, &spool)?;
        let (related, tags) = rayon::join(|| Related::new(&entries), || families::tags(&entries));
        let collection = Self {
            entries,
            libraries,
            lists,
            families,
            tags,
            redirects,
            pin_targets,
            left_out,
            catalogue_summaries,
            drift,
            article_locations: article_locations.into_iter().collect(),
            former_meanings,
            related,
            spool,
        };
        Ok((collection, diagnostics))
    }

    /// The whole record, as its JSON.
    pub fn json(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        self.spool.json(entry.stored)
    }

    pub fn record(&self, entry: &Entry) -> io::Result<Record> {
        self.spool.record(entry.stored)
    }

    /// `article` is one of the collection's.
    pub fn article_location(&self, article: &Article) -> &Location {
        &self.article_locations[&article.slug]
    }

    pub fn errors_of(&self, library: &Library) -> &[Entry] {
        &self.entries[library.errors.clone()]
    }

    /// The other messages for which the error's code or address was pinned.
    pub fn former_meanings(&self, error: usize) -> &[FormerMeaning] {
        self.former_meanings.get(&error).map_or(&[], Vec::as_slice)
    }

    /// Nothing for a family that is unlisted.
    pub fn family_of(&self, entry: &Entry) -> Option<&Family> {
        let tag = entry.family.as_ref()?;
        self.families
            .binary_search_by(|family| family.tag.cmp(tag))
            .ok()
            .map(|index| &self.families[index])
            .filter(|family| family.is_listed())
    }

    pub fn related_in_library(&self, error: usize) -> Vec<usize> {
        let library = &self.libraries[self.entries[error].library];
        self.related.in_library(error, library.errors.clone(), &self.entries)
    }

    pub fn related_in_other_libraries(&self, error: usize) -> Vec<usize> {
        let entry = &self.entries[error];
        let Some(family) = self.family_of(entry).filter(|family| family.libraries.len() > 1) else {
            return Vec::new();
        };
        self.related.in_other_libraries(
            error,
            self.libraries[entry.library].errors.clone(),
            &family.errors,
            &self.entries,
        )
    }

    /// The library of a pinned error, if the site still has it.
    pub fn library_of(&self, pin: &Pin) -> Option<&Library> {
        let key = pin.repo.key();
        self.libraries
            .binary_search_by(|library| library.repo.key().cmp(&key))
            .ok()
            .map(|index| &self.libraries[index])
            .or_else(|| self.libraries.iter().find(|library| library.was_named(&key)))
    }

    /// The errors that are most like a pinned one: from its library if that has any, else from all.
    pub fn closest_to(&self, pin: &Pin) -> Vec<usize> {
        let in_library =
            self.library_of(pin).map(|library| self.related.closest(&pin.message, library.errors.clone()));
        let in_library = in_library.filter(|closest| !closest.is_empty());
        in_library.unwrap_or_else(|| self.related.closest(&pin.message, 0..self.entries.len()))
    }
}

/// The slug that a build gives each of `records`, which come with whether they state their id and where they
/// were read. A draft gets the slug that it has with `--drafts`.
#[cfg(feature = "scan-core")]
pub fn assigned_slugs<'a>(
    settings: &Settings,
    pins: &[Pin],
    records: impl Iterator<Item = (&'a Record, bool, &'a Location)> + Clone,
) -> Result<HashMap<crate::model::ErrorId, Slug>, Failure> {
    let slugs = |with_drafts: bool| -> io::Result<_> {
        let (spool, mut input) = (Spool::new()?, Input::default());
        for (record, id_is_stated, location) in
            records.clone().filter(|(record, ..)| with_drafts || !record.is_draft())
        {
            let origin = entry::Origin {
                id_is_stated,
                dataset_version: None,
                location: location.clone(),
                other_file: None,
            };
            input.entries.push(Entry::new(record.clone(), origin, &settings.config, &spool)?);
        }
        let (collection, _) = Collection::assemble(settings, pins, input, spool, Vec::new())?;
        Ok(collection.entries.into_iter().map(|entry| (entry.id, entry.slug)))
    };
    let has_drafts = records.clone().any(|(record, ..)| record.is_draft());
    let with_drafts = has_drafts.then(|| slugs(true)).transpose().map_err(spool_failure)?;
    Ok(with_drafts.into_iter().flatten().chain(slugs(false).map_err(spool_failure)?).collect())
}

pub fn spool_failure(cause: io::Error) -> Failure {
    let help = format!(
        "it lies in {}; set TMPDIR (TMP on Windows) to use another folder",
        std::env::temp_dir().display()
    );
    Failure::environment(Diagnostic::error(CollectionProblem::Spool { cause }).help(help))
}

fn no_records(settings: &Settings, left_out: &LeftOut) -> Diagnostic {
    let place = std::path::absolute(&settings.records).unwrap_or_else(|_| settings.records.clone());
    let help = match left_out {
        LeftOut { drafts: 1.., .. } => "there are only drafts; --drafts builds them",
        LeftOut { excluded: 1.., .. } => {
            "the config's `include`, `exclude` or `unexplained` leaves out every record"
        }
        _ if !place.exists() => {
            "it does not exist; name another folder with --records, or start one with `errbook init`"
        }
        _ => "a record is a JSON or Markdown file with at least `repo` and `errorMessage`",
    };
    Diagnostic::error(CollectionProblem::NoRecords { place: place.display().to_string() }).help(help)
}

/// Makes each record's JSON state the slug and the repo that its page has, and link to its library's forge.
fn store_final_names(
    entries: &mut [Entry],
    libraries: &[Library],
    renamed: HashMap<usize, Slug>,
    spool: &Spool,
) -> io::Result<()> {
    entries.par_iter_mut().enumerate().try_for_each(|(index, entry)| {
        let (Library { repo, forge_in_records, .. }, slug) = (&libraries[entry.library], renamed.get(&index));
        let forge =
            forge_in_records.as_ref().filter(|_| entry.repository.is_none() && !entry.states_source_link);
        if slug.is_some() || entry.repo != *repo || forge.is_some() {
            (entry.repo, entry.slug) = (repo.clone(), slug.unwrap_or(&entry.slug).clone());
            let mut record =
                Record { repo: repo.clone(), slug: Some(entry.slug.clone()), ..spool.record(entry.stored)? };
            if let Some(forge) = forge {
                record.github_url = forge.source(&record);
            }
            entry.stored = spool.store(&record)?;
        }
        Ok(())
    })
}
