//! What `init` did, and what is left for the user to do.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::diagnostic::shown_path;

pub struct Report {
    project: PathBuf,
    current_dir: PathBuf,
    in_repository: bool,
    /// What happened to each file.
    files: Vec<(&'static str, String)>,
    pub(super) site_is_ignored: bool,
    /// Set where another workflow owns the repository's Pages site.
    pub(super) shared_site_advice: Option<String>,
    /// The workflows that do not yet say where errbook comes from.
    pub(super) lacking_source: Vec<String>,
}

impl Report {
    pub(super) fn new(project: &Path, in_repository: bool) -> Self {
        Self {
            project: project.to_owned(),
            current_dir: Path::new(".").canonicalize().unwrap_or_default(),
            in_repository,
            files: Vec::new(),
            site_is_ignored: false,
            shared_site_advice: None,
            lacking_source: Vec::new(),
        }
    }

    pub(super) fn created(&mut self, path: &Path) {
        self.files.push(("created", self.shown(path)));
    }

    pub(super) fn kept(&mut self, path: &Path) {
        self.files.push(("kept", self.shown(path)));
    }

    /// The way to `path` from the current folder, as text that is safe on a terminal.
    pub(super) fn shown(&self, path: &Path) -> String {
        let mut up = PathBuf::new();
        let relative = self.current_dir.ancestors().find_map(|ancestor| {
            let way = path.strip_prefix(ancestor).ok().map(|down| up.join(down));
            up.push("..");
            way
        });
        shown_path(relative.as_deref().unwrap_or(path)).replace(char::is_control, "\u{fffd}")
    }

    fn next_steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        let mut step = |needed: bool, text: &str| steps.extend(needed.then(|| text.to_owned()));
        step(!self.site_is_ignored, "Add the line /site/ to .gitignore.");
        let scan = if cfg!(feature = "scan-core") {
            ", or start them from code: errbook scan CHECKOUT"
        } else {
            "."
        };
        step(true, &format!("Write your errors in records/{scan}"));
        let look = if cfg!(feature = "serve") { "errbook serve --open" } else { "errbook build" };
        step(true, &format!("Look at the site: {look}"));
        step(true, "Keep its links alive, now and whenever you add errors: errbook pin");
        let lacking = self.lacking_source.join(" and ");
        step(
            !lacking.is_empty(),
            &format!("Set ERRBOOK_GIT_URL in {lacking} to the URL of errbook's git repository."),
        );
        step(!self.in_repository, "Make the folder a git repository, with a remote on GitHub.");
        if self.shared_site_advice.is_some() {
            step(true, "Add the steps above to the workflow, and check that Pages is on: Settings > Pages.");
        } else {
            step(true, "Turn GitHub Pages on: Settings > Pages > Source: GitHub Actions.");
        }
        step(true, "Commit and push.");
        steps
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (outcome, path) in &self.files {
            writeln!(f, "{outcome:>9} {path}")?;
        }
        if let Some(advice) = &self.shared_site_advice {
            writeln!(f, "\n{advice}")?;
        }
        if self.project == self.current_dir {
            write!(f, "\nNext steps:")?;
        } else {
            write!(f, "\nNext steps, with the commands run in {}:", self.shown(&self.project))?;
        }
        for (number, step) in (1..).zip(self.next_steps()) {
            write!(f, "\n  {number}. {step}")?;
        }
        Ok(())
    }
}
