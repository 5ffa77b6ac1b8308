//! Loads the site whenever its inputs change, and keeps the last one that was good.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::preview_site::PreviewSite;
use super::problem::ServeProblem;
use super::watcher::Watcher;
use crate::config;
use crate::config::{Flags, Settings};
use crate::console::Console;
use crate::diagnostic::{self, Diagnostic, Failure};
use crate::render::Site;
use crate::route::BaseUrl;

/// The site and its diagnostics, as of the latest load.
#[derive(Clone)]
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
}

pub struct Loader {
    flags: Flags,
    console: Console,
    watcher: Watcher,
    inputs: Vec<PathBuf>,
    config_is_broken: bool,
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
            site: None,
            base_path: "/".to_owned(),
            problems: String::new(),
            has_errors: false,
        };
        let inputs = vec![flags.config.clone().unwrap_or_else(|| config::FILE_NAME.into())];
        let mut loader =
            Self { flags, console, watcher: Watcher::new(), inputs, config_is_broken: false, latest };
        loader.load();
        let first = loader.latest.clone();
        Ok((loader, first))
    }

    /// Blocks until there is something new to show.
    pub fn next(&mut self) -> Snapshot {
        let shown = self.latest.version;
        while self.latest.version == shown {
            // A config that names a missing file is repaired by making that file.
            self.watcher.wait(self.config_is_broken);
            self.load();
        }
        self.latest.clone()
    }

    fn load(&mut self) {
        let settings = Settings::resolve(&self.flags);
        self.config_is_broken = settings.is_err();
        if let Ok(settings) = &settings {
            self.inputs = settings.inputs().into_iter().map(PathBuf::from).collect();
        }
        // Before the records are read, so that no change falls between the two.
        let output_dir = settings.as_ref().ok().map(|settings| settings.output_dir.as_path());
        if let Err(cause) = self.watcher.follow(&self.inputs, output_dir) {
            self.console.report(&[Diagnostic::warning(ServeProblem::CannotWatch { cause })]);
        }
        let diagnostics = match settings.and_then(|settings| self.load_site(settings)) {
            Ok(diagnostics) | Err(Failure::Input(diagnostics)) => diagnostics,
            Err(Failure::Environment(diagnostic)) => vec![*diagnostic],
        };
        self.show(&diagnostics);
    }

    fn load_site(&mut self, settings: Settings) -> Result<Vec<Diagnostic>, Failure> {
        let base_path = settings.base_url.as_ref().map_or("/", BaseUrl::path).to_owned();
        if self.latest.site.is_none() {
            self.latest.base_path.clone_from(&base_path);
        }
        let (site, diagnostics) = Site::load(Settings { name_index_files: false, ..settings })?;
        if !diagnostics.iter().any(Diagnostic::is_error) {
            self.latest.site = Some(Arc::new(PreviewSite::new(site)));
            self.latest.base_path = base_path;
            self.latest.version += 1;
        }
        Ok(diagnostics)
    }

    /// Prints only what is new. A line for every load would never end where the log lies among the inputs.
    fn show(&mut self, diagnostics: &[Diagnostic]) {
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
