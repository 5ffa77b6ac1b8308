//! Links an entry to its line in the repository.

use std::path::{Path, PathBuf};

use crate::diagnostic::Location;
use crate::model::{Record, Repo};
use crate::repo::forge::Forge;
use crate::repo::git;
use crate::repo::url::RepoUrl;

/// What git knows of one catalogue. Outside git it knows nothing, and there are no links.
#[derive(Default)]
pub struct SourceLinks {
    /// The folder that is or holds the catalogue, as the user wrote it and from the repository's root.
    folder: PathBuf,
    folder_in_repository: String,
    /// The last commit that changed the catalogue. `HEAD` would change every page at every commit.
    commit: Option<String>,
    /// The libraries that the remotes name, `origin` first.
    remotes: Vec<Repo>,
    is_modified: bool,
}

impl SourceLinks {
    pub fn of(catalogue: &Path) -> Self {
        let (folder, name) = match (catalogue.parent(), catalogue.file_name()) {
            (Some(folder), Some(name)) if !catalogue.is_dir() => (folder, name.to_string_lossy()),
            _ => (catalogue, ".".into()),
        };
        let git = |args: &[&str]| Some(git::text(&Path::new(".").join(folder), args)?.trim_end().to_owned());
        let Some(folder_in_repository) = git(&["rev-parse", "--show-prefix"]) else { return Self::default() };
        let file = format!(":(literal){name}");
        let remotes = git(&["remote", "--verbose"]).unwrap_or_default();
        let mut remotes: Vec<&str> = remotes.lines().collect();
        remotes.sort_by_key(|line| !line.starts_with("origin\t"));
        let library = |line: &str| RepoUrl::parse(line.split_whitespace().nth(1)?)?.library();
        Self {
            folder: folder.to_owned(),
            folder_in_repository,
            commit: git(&["log", "-1", "--no-show-signature", "--format=%H", "--", &file])
                .filter(|sha| !sha.is_empty()),
            remotes: remotes.into_iter().filter_map(library).collect(),
            is_modified: git(&["status", "--porcelain", "--", &file]).is_none_or(|status| !status.is_empty()),
        }
    }

    pub fn remote_library(&self) -> Option<&Repo> {
        self.remotes.first()
    }

    /// `None` where the catalogue is not committed, or lies in the repository of another library.
    pub fn to(&self, forge: &Forge, record: &Record, location: &Location) -> Option<String> {
        let is_its_repository =
            self.remotes.is_empty() || self.remotes.iter().any(|repo| repo.key() == record.repo.key());
        let commit = self.commit.clone().filter(|_| is_its_repository)?;
        let below = location.file.strip_prefix(&self.folder).ok()?.to_str()?;
        // The commit may have the entry on another line than the file on disk does.
        let line_number = Some(location.line).filter(|&line| line > 0 && !self.is_modified);
        let file_path = Some(format!("{}{below}", self.folder_in_repository));
        forge.source(&Record { file_path, line_number, analyzed_sha: Some(commit), ..record.clone() })
    }
}
