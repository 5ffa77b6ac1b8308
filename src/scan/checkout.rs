//! A folder of a library's code: whose it is, at which commit, and which of its files count.
//! Paths are from the git root, even where only a subfolder is read, and none leads out of it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::project::{Findings, Project};
use super::source::SourceFile;
use super::throw_site::ThrowSite;
use super::{ScanProblem, extract, facts, plain, selection, skip};
use crate::config::Settings;
use crate::config::scan::ScanConfig;
use crate::diagnostic::{Diagnostic, Failure, Location, printable};
use crate::fs::path::names_a_drive_or_host;
use crate::model::{OtherLocation, Repo};
use crate::repo::checkout::{Commit, Git};

pub struct Checkout {
    pub repo: Repo,
    pub commit: Option<Commit>,
    pub git: Option<Git>,
    root: PathBuf,
    /// The part that is read: the root, or a folder in it.
    folder: PathBuf,
    uncommitted: BTreeSet<String>,
    /// Where the remote is, if that is not where the site would link to.
    unconfigured_page: Option<String>,
    /// The records and the site, which quote every message and so would seem to throw it.
    own_folders: Vec<PathBuf>,
    pub config: ScanConfig,
    /// Whether a scan also lists the sentences that got no record.
    pub lists_missed: bool,
    findings: OnceLock<Findings>,
}

impl Checkout {
    pub fn open(folder: &Path, repo: Option<Repo>, settings: &Settings) -> Result<Self, Failure> {
        let is_folder = folder.read_dir().map(drop);
        let folder =
            is_folder.and_then(|()| folder.canonicalize()).map_err(|cause| no_source(folder, cause))?;
        // A library that was unpacked inside some other repository is no part of that one.
        let git = Git::around(&folder).map_err(|cause| no_source(&folder, cause))?;
        let git = git.filter(|git| git.root == folder || Git::tracks_anything_in(&folder));
        Self::new(folder, git, repo, settings)
    }

    /// The checkout that holds `file`, and the file itself.
    /// Outside git, paths are from the current folder if the file is in it.
    pub fn around(
        file: &Path,
        repo: Option<Repo>,
        settings: &Settings,
    ) -> Result<(Self, SourceFile), Failure> {
        let absolute = file.canonicalize().map_err(|cause| no_source(file, cause))?;
        let parent = absolute.parent().unwrap_or(&absolute);
        let git = Git::around(parent).map_err(|cause| no_source(file, cause))?;
        let current = Path::new(".").canonicalize().ok().filter(|current| parent.starts_with(current));
        let folder = git.as_ref().map(|git| git.root.clone()).or(current).unwrap_or_else(|| parent.into());
        let checkout = Self::new(folder, git, repo, settings)?;
        let path = checkout.path_of(&absolute);
        let (mut files, _) = if extract::can_read(&path) { checkout.files() } else { Default::default() };
        files.extend((!files.contains(&path)).then(|| path.clone()));
        checkout.findings.get_or_init(|| checkout.project_with_tests(&files, Some(&path)));
        let source = checkout.load(&path).map_err(|cause| no_source(file, cause))?;
        Ok((checkout, source))
    }

    fn new(
        folder: PathBuf,
        git: Option<Git>,
        repo: Option<Repo>,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        let remote = git.as_ref().and_then(Git::remote);
        let Some(repo) = repo.or_else(|| Some(remote.as_ref()?.repo.clone())) else {
            let reason = if git.is_some() { "no git remote names it" } else { "it is not a git checkout" };
            let problem = Diagnostic::error(ScanProblem::UnknownLibrary { folder, reason });
            return Err(Failure::environment(problem.help("name the library with --repo OWNER/NAME")));
        };
        let own_folders = [&settings.records, &settings.output_dir];
        let remote =
            remote.filter(|remote| remote.repo.key() == repo.key() && !settings.config.states_forge(&repo));
        Ok(Self {
            unconfigured_page: remote.and_then(|remote| remote.page_elsewhere),
            repo,
            commit: git.as_ref().and_then(Git::head),
            root: git.as_ref().map_or(&folder, |git| &git.root).clone(),
            uncommitted: git.as_ref().map(Git::uncommitted).unwrap_or_default(),
            own_folders: own_folders.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect(),
            config: settings.config.scan.clone(),
            lists_missed: false,
            findings: OnceLock::new(),
            folder,
            git,
        })
    }

    /// Whether `path` would be in the part that is read.
    pub fn covers(&self, path: &str) -> bool {
        self.root.join(path).starts_with(&self.folder)
    }

    /// The library's own files, in any language, sorted.
    pub fn files(&self) -> (Vec<String>, Vec<Diagnostic>) {
        let config = self.config.clone();
        self.files_without(move |path, is_folder, has_sibling| {
            selection::is_left_out(&config, path, is_folder, has_sibling)
        })
    }

    /// The files that hold tests, whatever the config says. A scan reads them only for what they expect.
    fn test_files(&self) -> Vec<String> {
        let is_left_out = |path: &str, is_folder, _: &dyn Fn(&str) -> bool| match is_folder {
            true => skip::is_foreign_folder(path),
            false => !facts::is_test_file(path),
        };
        self.files_without(is_left_out).0
    }

    /// `is_left_out` takes the arguments of [`selection::is_left_out`].
    fn files_without(
        &self,
        is_left_out: impl Fn(&str, bool, &dyn Fn(&str) -> bool) -> bool + Send + Sync + 'static,
    ) -> (Vec<String>, Vec<Diagnostic>) {
        let (root, own_folders, in_git) = (self.root.clone(), self.own_folders.clone(), self.git.is_some());
        let is_wanted = move |entry: &ignore::DirEntry| {
            let (on_disk, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
            let is_submodule = is_folder && in_git && on_disk.join(".git").exists();
            let is_own = own_folders.iter().any(|own| own == on_disk);
            let has_sibling = |name: &str| on_disk.with_file_name(name).exists();
            !(is_submodule || is_own || is_left_out(&relative(&root, on_disk), is_folder, &has_sibling))
        };
        // One user's global ignore file must not give other records than another's.
        let mut walk = ignore::WalkBuilder::new(&self.folder);
        walk.require_git(in_git)
            .parents(in_git)
            .git_global(false)
            .ignore(false)
            .hidden(false)
            .filter_entry(is_wanted);

        let foreign = self.git.as_ref().map(Git::generated_or_vendored).unwrap_or_default();
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for entry in walk.build() {
            match entry {
                Ok(file) if file.file_type().is_some_and(|kind| kind.is_file()) => {
                    files.extend(Some(self.path_of(file.path())).filter(|path| !foreign.contains(path)));
                }
                Ok(_) => {}
                Err(cause) => {
                    warnings.push(Diagnostic::warning(ScanProblem::Unreadable {
                        cause: io::Error::other(cause),
                    }));
                }
            }
        }
        files.sort();
        (files, warnings)
    }

    /// Those of `files` that have a throw site. They are read as one project, and only once.
    pub fn scan(&self, files: &[String]) -> (Vec<SourceFile>, Vec<Diagnostic>) {
        let findings = self.findings.get_or_init(|| self.project_with_tests(files, None));
        let unreadable = findings.unreadable.iter().map(|(path, cause)| {
            let cause = io::Error::new(cause.kind(), cause.to_string());
            Diagnostic::warning(ScanProblem::Unreadable { cause }).at(self.location(path, 0))
        });
        let unparsable = (findings.unparsable.iter())
            .map(|(path, line)| Diagnostic::warning(ScanProblem::Unparsable).at(self.location(path, *line)));
        let with_sites = findings.sites.par_iter().filter(|(_, sites)| !sites.is_empty());
        (
            with_sites.filter_map(|(path, _)| self.load(path).ok()).collect(),
            unreadable.chain(unparsable).collect(),
        )
    }

    /// Nothing before [`Self::scan`].
    pub fn findings(&self) -> Option<&Findings> {
        self.findings.get()
    }

    fn project_with_tests(&self, files: &[String], wanted: Option<&str>) -> Findings {
        let mut findings = self.project(files, wanted);
        facts::add_provoking_tests(&mut findings, &self.test_files(), &|path| {
            Some(self.read(path).ok()?.text)
        });
        findings
    }

    fn project(&self, files: &[String], wanted: Option<&str>) -> Findings {
        let (raisers, lists_missed) = (&self.config.raisers, self.lists_missed);
        Project { files, read: &|path| self.read(path), raisers, wanted, lists_missed }.scan()
    }

    /// Any one file with its throw sites. One that the scan skipped is read by itself.
    pub fn load(&self, path: &str) -> io::Result<SourceFile> {
        let mut source = self.read(path)?;
        let scanned = self.findings().and_then(|findings| findings.sites.get(path)).cloned();
        source.sites = scanned
            .or_else(|| self.project(&[path.to_owned()], Some(path)).sites.remove(path))
            .unwrap_or_default();
        Ok(source)
    }

    /// What `path` leads to. macOS and Windows would still find `Pool.py` after its renaming to `pool.py`,
    /// but a link to it is dead, so the letter case has to be right.
    pub fn find(&self, path: &str) -> io::Result<PathBuf> {
        if names_a_drive_or_host(path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let file = self.root.join(path).canonicalize()?;
        let on_disk = self.path_of(&file);
        let is_renamed = on_disk != path && on_disk.eq_ignore_ascii_case(path);
        if is_renamed { Err(io::ErrorKind::NotFound.into()) } else { Ok(file) }
    }

    /// A record's path comes from anywhere, and what it leads to gets published.
    pub fn read(&self, path: &str) -> io::Result<SourceFile> {
        let file = self.find(path)?;
        match file.starts_with(&self.root) && file.is_file() {
            true => SourceFile::read(&file, path),
            false => Err(io::Error::other("it is not a file of the checkout")),
        }
    }

    /// The errors that `line` is part of, in an idiom that a scan knows or else as a plain string.
    /// There is at least one.
    pub fn sites_at(&self, source: &SourceFile, line: u32) -> Result<Vec<ThrowSite>, Failure> {
        let spanning = || source.sites.iter().filter(|site| site.spans(line));
        if let Some(innermost) = spanning().next_back() {
            return Ok(spanning().filter(|site| site.line == innermost.line).cloned().collect());
        }
        if let Some(declared) = self.sites_declared_at(source, line) {
            return Ok(declared);
        }
        plain::site_at(source, line).map(|site| vec![site]).ok_or_else(|| {
            let help = match source.line_count() {
                count if count < line => format!("the file ends at line {count}"),
                _ => "give the line that throws the error, or the one that holds its text".to_owned(),
            };
            let problem = Diagnostic::error(ScanProblem::NoMessage { line });
            Failure::Input(vec![problem.at(self.location(&source.path, 0)).help(help)])
        })
    }

    /// The errors whose text `line` declares, each as a site on that line.
    fn sites_declared_at(&self, source: &SourceFile, line: u32) -> Option<Vec<ThrowSite>> {
        let is_here =
            |place: &OtherLocation| place.file_path == source.path && place.line_number == Some(line);
        let sites =
            self.findings()?.sites.values().flatten().filter(|site| site.facts.locations.iter().any(is_here));
        let moved =
            |site: &ThrowSite| ThrowSite { line, last_line: line, facts: Default::default(), ..site.clone() };
        Some(sites.map(moved).collect::<Vec<_>>()).filter(|sites| !sites.is_empty())
    }

    pub fn is_committed(&self, path: &str) -> bool {
        !self.uncommitted.contains(path)
    }

    /// A warning for each of `paths` that the commit does not have as it is now.
    pub fn warn_of_uncommitted<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<Diagnostic> {
        let paths: BTreeSet<_> = paths.filter(|path| !self.is_committed(path)).collect();
        let warning =
            Diagnostic::warning(ScanProblem::Uncommitted).help("commit it, then run `errbook sync`");
        paths.into_iter().map(|path| warning.clone().at(self.location(path, 0))).collect()
    }

    /// What to add to the config, if links to this library would go to GitHub and it is not there.
    pub fn forge_advice(&self) -> Option<String> {
        let (repo, page) = (printable(self.repo.as_str()), printable(self.unconfigured_page.as_ref()?));
        Some(format!(
            "source links go to GitHub unless the config says otherwise:\n\
             [libraries.\"{repo}\"]\nurl = \"{page}\""
        ))
    }

    fn path_of(&self, file: &Path) -> String {
        relative(&self.root, file)
    }

    /// Where `path` is from the current folder, so that a terminal can link to it.
    fn location(&self, path: &str, line: u32) -> Location {
        let file = self.root.join(path);
        let current = Path::new(".").canonicalize().unwrap_or_default();
        Location { file: file.strip_prefix(current).unwrap_or(&file).into(), line, column: line.min(1) }
    }
}

fn relative(root: &Path, file: &Path) -> String {
    let names = file.strip_prefix(root).unwrap_or(file).components().map(Component::as_os_str);
    names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn no_source(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(ScanProblem::NoSource { path: path.to_owned(), cause }))
}
