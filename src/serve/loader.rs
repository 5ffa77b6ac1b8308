//! Loads the site whenever its inputs change, and keeps the last one that was good. A load does the least of these
//! that is enough:
//!
//! 1. Where only the prose of records has changed, it is replaced in the site that is being served.
//! 2. The record files that changed are read again, and the site is assembled anew.
//! 3. Everything is read again, as after a change to the config.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::changes::Changes;
use super::moves::Moves;
use super::preview_site::PreviewSite;
use super::problem::ServeProblem;
use super::watcher::{Watcher, resolve};
use crate::collection::ReadCache;
use crate::config::{self, Flags, Settings};
use crate::console::Console;
use crate::diagnostic::{self, Diagnostic, Failure};
use crate::render::Site;
use crate::route::BaseUrl;

/// How many changes of address a tab that was out of sight can catch up with.
const MAX_MOVES: usize = 32;

/// The site and its diagnostics, as of the latest load.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// Differs between any two snapshots, also across a restart, so a page can tell that it is old.
    pub version: u128,
    /// The last good site.
    pub site: Option<Arc<PreviewSite>>,
    /// That site's path on its host, percent-encoded, with a slash at each end.
    pub base_path: String,
    /// The diagnostics of the latest load, as plain text.
    pub problems: String,
    pub has_errors: bool,
    /// The oldest first.
    moves: Vec<Arc<Moves>>,
}

impl Snapshot {
    /// Where the page is now that had `path` in the snapshot `version`.
    pub fn follow(&self, path: &str, version: u128) -> String {
        let since = self.moves.iter().filter(|moves| moves.version > version);
        since.fold(path.to_owned(), |path, moves| moves.follow(path))
    }
}

pub struct Loader {
    flags: Flags,
    console: Console,
    watcher: Watcher,
    inputs: Vec<PathBuf>,
    /// Canonical. Those that Markdown names, whether or not they exist.
    images: Vec<PathBuf>,
    /// With the records folder that it was read from.
    cache: Option<(PathBuf, ReadCache)>,
    /// Those of the latest load.
    diagnostics: Vec<Diagnostic>,
    /// Those that were printed last.
    pin_notes: Vec<String>,
    latest: Snapshot,
}

impl Loader {
    /// Fails only for wrong usage. Input with errors gives a snapshot that shows them.
    pub fn start(flags: Flags, console: Console) -> Result<(Self, Snapshot), Failure> {
        if let Err(failure @ Failure::Environment(_)) = Settings::resolve(&flags) {
            return Err(failure);
        }
        let latest = Snapshot {
            version: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(),
            base_path: "/".to_owned(),
            ..Snapshot::default()
        };
        let (inputs, images, diagnostics) = Default::default();
        let mut loader = Self {
            flags,
            console,
            watcher: Watcher::new(),
            inputs,
            images,
            cache: None,
            diagnostics,
            pin_notes: Vec::new(),
            latest,
        };
        loader.load(None);
        let first = loader.latest.clone();
        Ok((loader, first))
    }

    /// Blocks until there is something new to show.
    pub fn next(&mut self) -> Snapshot {
        let shown = self.latest.version;
        while self.latest.version == shown {
            let changed = self.watcher.wait();
            self.load(changed);
        }
        self.latest.clone()
    }

    /// `changed` is `None` where anything may have.
    fn load(&mut self, changed: Option<BTreeSet<PathBuf>>) {
        let settings = Settings::resolve(&self.flags);
        match &settings {
            Ok(settings) => self.inputs = settings.inputs().into_iter().map(PathBuf::from).collect(),
            // A config that names a missing file is repaired by making that file.
            Err(_) => {
                let file = self.flags.config.clone().unwrap_or_else(|| config::FILE_NAME.into());
                self.inputs.extend(config::missing_paths(&file).into_iter().chain([file]));
                self.cache = None;
            }
        }
        let output_dir = settings.as_ref().ok().map(|settings| settings.output_dir.clone());
        // Before the records are read, so that no change falls between the two.
        self.watch(output_dir.as_ref());
        let watched_images = self.images.clone();
        self.diagnostics = match settings.and_then(|settings| self.load_site(settings, changed)) {
            Ok(diagnostics) | Err(Failure::Input(diagnostics)) => diagnostics,
            Err(Failure::Environment(diagnostic)) => vec![*diagnostic],
        };
        if self.images != watched_images {
            self.watch(output_dir.as_ref());
        }
        self.show();
    }

    fn watch(&mut self, output_dir: Option<&PathBuf>) {
        // A change to the set of paths sets all watches anew, so images in a watched folder are left out of it.
        let mut paths = self.inputs.clone();
        let watched: Vec<PathBuf> = paths.iter().map(|path| resolve(path)).collect();
        paths.extend(
            self.images.iter().filter(|image| !watched.iter().any(|it| image.starts_with(it))).cloned(),
        );
        if let Err(cause) = self.watcher.follow(&paths, output_dir.map(PathBuf::as_path)) {
            self.console.report(&[Diagnostic::warning(ServeProblem::CannotWatch { cause })]);
        }
    }

    fn load_site(
        &mut self,
        settings: Settings,
        changed: Option<BTreeSet<PathBuf>>,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let base_path = settings.base_url.as_ref().map_or("/", BaseUrl::path).to_owned();
        if self.latest.site.is_none() {
            self.latest.base_path.clone_from(&base_path);
        }
        let changes = changed.and_then(|paths| Changes::of(&paths, &settings, &self.images));
        let cache = self.cache.take().filter(|(records, _)| *records == settings.records);
        let (cache, edits) = match cache.zip(changes) {
            Some(((_, cache), changes)) if changes.record_files.is_empty() => (cache, None),
            Some(((_, mut cache), changes)) => {
                let edits = cache.read_again(&settings, &changes.record_files)?;
                (cache, edits.filter(|_| self.can_edit_in_place(&changes)))
            }
            None => (ReadCache::read(&settings)?, None),
        };
        let (_, cache) = self.cache.insert((settings.records.clone(), cache));
        if let Some((edits, site)) = edits.zip(self.latest.site.as_ref()) {
            site.replace_prose(edits)?;
            self.latest.version += 1;
            return Ok(std::mem::take(&mut self.diagnostics));
        }

        let settings = Settings { name_index_files: false, ..settings };
        let (site, diagnostics) =
            Site::load_with(settings, |settings, pins| cache.collection(settings, pins))?;
        self.images = site.image_files().iter().map(|image| resolve(image)).collect();
        self.images.sort();
        if !diagnostics.iter().any(Diagnostic::is_error) {
            let notes = site.collection.pin_notes(&site.pins.pins);
            notes
                .iter()
                .filter(|note| !self.pin_notes.contains(note))
                .for_each(|note| self.console.note(note));
            self.pin_notes = notes;
            self.replace_site(site, base_path);
        }
        Ok(diagnostics)
    }

    /// Whether the site that is served has all earlier changes, and no warning points into the changed files.
    fn can_edit_in_place(&self, changes: &Changes) -> bool {
        let stands_in_the_way = |diagnostic: &Diagnostic| {
            let file = diagnostic.location.as_ref().map(|location| &*location.file);
            diagnostic.is_error() || changes.record_files.iter().any(|changed| Some(&**changed) == file)
        };
        !changes.has_other_files && !self.diagnostics.iter().any(stands_in_the_way)
    }

    fn replace_site(&mut self, site: Site, base_path: String) {
        let latest = &mut self.latest;
        for summary in &site.collection.catalogue_summaries {
            let is_shown =
                |before: &Arc<PreviewSite>| before.site().collection.catalogue_summaries.contains(summary);
            if !latest.site.as_ref().is_some_and(is_shown) {
                self.console.note(diagnostic::printable(summary));
            }
        }
        latest.version += 1;
        let base_paths = [std::mem::replace(&mut latest.base_path, base_path.clone()), base_path];
        let moves = (latest.site.as_ref()).and_then(|before| {
            Moves::between(&before.site().collection, &site.collection, base_paths, latest.version)
        });
        latest.moves.extend(moves.map(Arc::new));
        latest.moves.drain(..latest.moves.len().saturating_sub(MAX_MOVES));
        latest.site = Some(Arc::new(PreviewSite::new(site)));
    }

    /// Prints only what is new. A line for every load would never end where the log lies among the inputs.
    fn show(&mut self) {
        let diagnostics = &self.diagnostics;
        let problems = anstream::adapter::strip_str(&diagnostic::human(diagnostics)).to_string();
        if problems == self.latest.problems {
            return;
        }
        self.console.report(diagnostics);
        if diagnostics.is_empty() {
            self.console.note("no problems are left");
        }
        self.latest.problems = problems;
        self.latest.has_errors = diagnostics.iter().any(Diagnostic::is_error);
        self.latest.version += 1;
    }
}
