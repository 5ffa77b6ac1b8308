//! What `init` did, and what is left for the user to do.

use std::fmt;
use std::path::{Path, PathBuf};

use super::library::Library;
use super::repository::Repository;
use crate::diagnostic::{printable, shown_path};
use crate::text::counted;

pub struct Report {
    project: PathBuf,
    current_dir: PathBuf,
    root: PathBuf,
    in_repository: bool,
    pub(super) library: Library,
    /// Whether the config is this run's, and so says what was found of the library.
    is_new: bool,
    /// Whether the config states the library's checkout, and its name.
    pub(super) has_checkout: bool,
    pub(super) has_name: bool,
    /// What happened to each file.
    files: Vec<(&'static str, String)>,
    pub(super) site_is_ignored: bool,
    /// Set where another workflow owns the repository's Pages site.
    pub(super) shared_site_advice: Option<String>,
    /// Whether the update workflow that was there already is another project's.
    pub(super) updates_another: bool,
    /// The workflows that do not yet say where errbook comes from.
    pub(super) lacking_source: Vec<String>,
}

impl Report {
    pub(super) fn new(project: &Path, repository: &Repository, library: Library, is_new: bool) -> Self {
        Self {
            project: project.to_owned(),
            current_dir: Path::new(".").canonicalize().unwrap_or_default(),
            root: repository.root.clone(),
            in_repository: repository.exists,
            library,
            is_new,
            has_checkout: false,
            has_name: false,
            files: Vec::new(),
            site_is_ignored: false,
            shared_site_advice: None,
            updates_another: false,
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

    fn findings(&self) -> Vec<String> {
        let Library { remote, checkout, catalogues } = &self.library;
        let name = remote.iter().map(|remote| format!("the library's name, {}", remote.repo));
        let code = checkout.iter().map(|_| "its code, in this repository".to_owned());
        let docs = catalogues.iter().map(|catalogue| {
            let path = self.project.join(&catalogue.path);
            let path = self.shown(&path.canonicalize().unwrap_or(path));
            let doubt =
                if catalogue.is_doubtful { ", as a comment: it may be a translation or a copy" } else { "" };
            format!("docs of {} in {path}{doubt}", counted(catalogue.errors, "error", "errors"))
        });
        name.chain(code).chain(docs).filter(|_| self.is_new).collect()
    }

    fn next_steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        let mut step = |needed: bool, text: &str| steps.extend(needed.then(|| text.to_owned()));
        step(!self.site_is_ignored, "Add the line /site/ to .gitignore.");
        step(
            self.has_checkout && !self.has_name,
            "Name the library in errbook.toml, as no git remote does: repo = \"OWNER/NAME\"",
        );
        step(
            self.has_checkout,
            "Write a record for each error in the code, and pin its link: errbook update",
        );
        if let Some(checkout) = self.library.checkout.as_ref().filter(|_| !self.has_checkout) {
            let text = "under [scan] in errbook.toml, and run init again for the workflow";
            step(
                true,
                &format!("To keep the records true to this code, put checkout = \"{checkout}\" {text}."),
            );
        }
        let has_input = self.has_checkout || self.is_new && !self.library.catalogues.is_empty();
        let scan = if cfg!(feature = "scan-core") {
            ", or start them from code: errbook scan CHECKOUT"
        } else {
            "."
        };
        step(!has_input, &format!("Write your errors in records/{scan}"));
        let look = if cfg!(feature = "serve") { "errbook serve --open" } else { "errbook build" };
        step(true, &format!("Look at the site: {look}"));
        step(!self.has_checkout, "Keep its links alive, now and whenever you add errors: errbook pin");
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
        step(
            self.updates_another,
            "errbook-update.yml works in another folder. Add a step that runs errbook update in this one.",
        );
        step(
            self.has_checkout,
            "Let the weekly update open its pull request: Settings > Actions > General > \
             Allow GitHub Actions to create and approve pull requests.",
        );
        step(true, "Commit and push.");
        steps
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (outcome, path) in &self.files {
            writeln!(f, "{outcome:>9} {path}")?;
        }
        let findings = self.findings();
        if !findings.is_empty() {
            writeln!(f, "\nFound, and written into errbook.toml:")?;
            findings.iter().try_for_each(|finding| writeln!(f, "  {}", printable(finding)))?;
        }
        if let Some(advice) = &self.shared_site_advice {
            writeln!(f, "\n{advice}")?;
        }
        // From above it in its checkout, a command finds the project by itself.
        let is_above =
            self.project.starts_with(&self.current_dir) && self.current_dir.starts_with(&self.root);
        if self.project == self.current_dir || self.has_checkout && is_above {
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
