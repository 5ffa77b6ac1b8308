//! Waits for a change to the site's inputs.
//!
//! Editors and git replace files and folders, which ends a watch on them. So each input is also watched
//! through the folder that holds it, and the watches are set anew when an input itself comes or goes.
//! Reading is never a change, so a load cannot cause the next one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use crate::records::read::is_junk;

/// A save is a burst of events. It is over after this much silence.
const QUIET: Duration = Duration::from_millis(10);

pub struct Watcher {
    sender: Sender<DebounceEventResult>,
    events: Receiver<DebounceEventResult>,
    backend: Option<Debouncer<RecommendedWatcher, NoCache>>,
    inputs: BTreeSet<PathBuf>,
    /// A build may write here while the preview runs.
    output_dir: Option<PathBuf>,
    is_stale: bool,
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { sender, events, backend: None, inputs: BTreeSet::new(), output_dir: None, is_stale: true }
    }

    /// Watches these files and folders, which need not exist, in place of the earlier ones.
    /// The error is the first of any that left something unwatched.
    pub fn follow(&mut self, inputs: &[PathBuf], output_dir: Option<&Path>) -> notify::Result<()> {
        // A symbolic link can change, and so can what it points to.
        let link = |path: &Path| Some(resolve(path.parent()?).join(path.file_name()?));
        let inputs: BTreeSet<PathBuf> =
            inputs.iter().flat_map(|path| link(path).into_iter().chain([resolve(path)])).collect();
        self.output_dir =
            output_dir.map(resolve).filter(|dir| !inputs.iter().any(|path| path.starts_with(dir)));
        if inputs == self.inputs && !self.is_stale {
            return Ok(());
        }
        (self.inputs, self.is_stale) = (inputs, false);

        let trees: Vec<&Path> = self
            .inputs
            .iter()
            .map(PathBuf::as_path)
            .filter(|path| path.is_dir() && !path.is_symlink())
            .collect();
        let holders: BTreeSet<&Path> = (self.inputs.iter())
            .filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()))
            .filter(|folder| !trees.iter().any(|tree| folder.starts_with(tree)))
            .collect();
        let kinds = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(QUIET).with_notify_config(kinds);
        let mut backend = new_debouncer_opt(config, self.sender.clone(), NoCache)?;
        let mut outcome = Ok(());
        let shallow = holders.into_iter().map(|folder| (folder, RecursiveMode::NonRecursive));
        for (folder, mode) in shallow.chain(trees.into_iter().map(|tree| (tree, RecursiveMode::Recursive))) {
            outcome = outcome.and(backend.watch(folder, mode));
        }
        self.backend = Some(backend);
        outcome
    }

    /// Blocks until an input has changed. Returns the paths that did, or `None` where events were lost.
    pub fn wait(&mut self) -> Option<BTreeSet<PathBuf>> {
        loop {
            let first = self.events.recv().ok()?;
            // Errors are dropped: a folder that was gone before it could be watched also has an event for its removal.
            let events: Vec<_> =
                [first].into_iter().chain(self.events.try_iter()).flatten().flatten().collect();
            if events.iter().any(|event| event.need_rescan()) {
                self.is_stale = true;
                return None;
            }
            let paths = events.iter().flat_map(|event| &event.paths);
            let changed: BTreeSet<PathBuf> = paths.filter(|path| self.take(path)).cloned().collect();
            if !changed.is_empty() {
                return Some(changed);
            }
        }
    }

    /// Whether an event at `path` may have changed an input.
    fn take(&mut self, path: &Path) -> bool {
        let is_replaced = self.inputs.iter().any(|input| input.starts_with(path));
        self.is_stale |= is_replaced;
        is_replaced || self.is_inside_an_input(path)
    }

    fn is_inside_an_input(&self, path: &Path) -> bool {
        let is_in = |input: &PathBuf| {
            path.starts_with(input) && !path.ancestors().take_while(|part| part != input).any(is_junk)
        };
        self.inputs.iter().any(is_in) && !self.output_dir.as_ref().is_some_and(|dir| path.starts_with(dir))
    }
}

/// The canonical form of `path`, or of as much of it as exists. Events come with such paths.
pub fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolved = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolved).map_or_else(|| path.clone(), |path| path.components().collect())
}
