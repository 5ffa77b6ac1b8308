//! A folder of a library's code: whose it is, at which commit, and the way to read a file of it.
//! Paths are from the git root, even where only a subfolder is read, and none leads out of it.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::ScanProblem;
use super::source::SourceFile;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Location, printable};
use crate::fs::encoding;
use crate::fs::path::names_a_drive_or_host;
use crate::model::Repo;
use crate::model::language::Row;
use crate::repo::checkout::{Commit, Git};

pub struct Checkout {
    pub repo: Repo,
    pub commit: Option<Commit>,
    pub git: Option<Git>,
    pub(super) root: PathBuf,
    /// The part that is read: the root, or a folder in it.
    pub(super) folder: PathBuf,
    /// The files that a sparse checkout leaves out.
    absent: BTreeSet<String>,
    pub(super) uncommitted: BTreeSet<String>,
    /// Empty outside git.
    pub(super) tracked: BTreeSet<String>,
    /// The remote's page, if it is not on GitHub and the config does not say where the library is.
    pub unconfigured_page: Option<String>,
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

    /// The checkout that holds `file`, and the file's path in it.
    /// Outside git, paths are from the current folder if the file is in it.
    pub fn around(file: &Path, repo: Option<Repo>, settings: &Settings) -> Result<(Self, String), Failure> {
        let absolute = file.canonicalize().map_err(|cause| no_source(file, cause))?;
        let parent = absolute.parent().unwrap_or(&absolute);
        let git = Git::around(parent).map_err(|cause| no_source(file, cause))?;
        let current = Path::new(".").canonicalize().ok().filter(|current| parent.starts_with(current));
        let folder = git.as_ref().map(|git| git.root.clone()).or(current).unwrap_or_else(|| parent.into());
        let checkout = Self::new(folder, git, repo, settings)?;
        let path = relative(&checkout.root, &absolute);
        Ok((checkout, path))
    }

    fn new(
        folder: PathBuf,
        git: Option<Git>,
        repo: Option<Repo>,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        let remote = git.as_ref().and_then(Git::remote);
        // The config's own checkout has the config's name, also in a fork.
        let own = settings.config.scan.checkout.as_ref().and_then(|own| own.canonicalize().ok());
        let is_own = own.is_some_and(|own| folder.starts_with(own));
        let repo = repo.or_else(|| settings.default_repo.clone().filter(|_| is_own));
        let Some(repo) = repo.or_else(|| Some(remote.as_ref()?.repo.clone())) else {
            let reason = if git.is_some() { "no git remote names it" } else { "it is not a git checkout" };
            let problem = Diagnostic::error(ScanProblem::UnknownLibrary { folder, reason });
            return Err(Failure::environment(problem.help("name the library with --repo OWNER/NAME")));
        };
        let remote =
            remote.filter(|remote| remote.repo.key() == repo.key() && !settings.config.states_forge(&repo));
        let tracked =
            git.as_ref().map(Git::tracked).transpose().map_err(|cause| no_source(&folder, cause))?;
        Ok(Self {
            tracked: tracked.unwrap_or_default(),
            unconfigured_page: remote.and_then(|remote| remote.page_elsewhere),
            repo,
            commit: git.as_ref().and_then(Git::head),
            root: git.as_ref().map_or(&folder, |git| &git.root).clone(),
            uncommitted: git.as_ref().map(Git::uncommitted).unwrap_or_default(),
            absent: git.as_ref().map(Git::left_out_of_work_tree).unwrap_or_default(),
            folder,
            git,
        })
    }

    /// Whether `path` would be in the part that is read.
    pub fn covers(&self, path: &str) -> bool {
        self.root.join(path).starts_with(&self.folder) && !self.absent.contains(path)
    }

    /// What `path` leads to. macOS and Windows would still find `Pool.py` after its renaming to `pool.py`,
    /// but a link to it is dead, so the letter case has to be right.
    pub fn find(&self, path: &str) -> io::Result<PathBuf> {
        if names_a_drive_or_host(path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let file = self.root.join(path).canonicalize()?;
        let on_disk = relative(&self.root, &file);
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

    /// The text of a file that a listing gave, for searching only: its credentials are not masked.
    pub fn read_unmasked(&self, path: &str) -> Option<String> {
        let bytes = super::source::read_bytes(&self.root.join(path)).ok()?;
        Some(super::source::with_line_feeds(&encoding::decode(&bytes, None).text))
    }

    /// The first `bytes` of a file that a listing gave, for telling what kind of file it is.
    pub(super) fn head(&self, path: &str, bytes: usize) -> Option<String> {
        let (file, mut head) =
            (Some(self.root.join(path)).filter(|file| file.is_file())?, Vec::with_capacity(4096));
        std::fs::File::open(file).ok()?.take(bytes as u64).read_to_end(&mut head).ok()?;
        Some(encoding::decode(&head, Some(encoding_rs::UTF_8)).text.into_owned())
    }

    /// The language of a file without an extension.
    pub(super) fn language_of_script(&self, path: &str) -> Option<&'static Row> {
        self.find(path).ok().and_then(|_| Row::of_script(&self.head(path, super::layout::EVIDENCE_BYTES)?))
    }

    /// Whether `path` is a file that git does not track, in a repository that tracks others.
    pub fn is_untracked(&self, path: &str) -> bool {
        !self.tracked.is_empty() && !self.tracked.contains(path) && self.find(path).is_ok()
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

    /// What to add to the config, where no record says that this library is not on GitHub.
    pub fn forge_advice(&self) -> Option<String> {
        let (repo, page) = (printable(self.repo.as_str()), printable(self.unconfigured_page.as_ref()?));
        Some(format!(
            "source links go to GitHub unless the config says otherwise:\n\
             [libraries.\"{repo}\"]\nurl = \"{page}\""
        ))
    }

    /// Where `path` is from the current folder, so that a terminal can link to it.
    pub fn location(&self, path: &str, line: u32) -> Location {
        let file = self.root.join(path);
        let current = Path::new(".").canonicalize().unwrap_or_default();
        Location { file: file.strip_prefix(current).unwrap_or(&file).into(), line, column: line.min(1) }
    }
}

pub(super) fn relative(root: &Path, file: &Path) -> String {
    let names = file.strip_prefix(root).unwrap_or(file).components().map(Component::as_os_str);
    names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn no_source(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(ScanProblem::NoSource { path: path.to_owned(), cause }))
}
