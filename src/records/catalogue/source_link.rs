//! Links an entry to its line in the repository.

use std::path::{Path, PathBuf};

use crate::config::Config;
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
    /// The last commit that changed the catalogue. The newest would change every page at every push.
    commit: Option<String>,
    /// The libraries that the remotes name, `origin` first, each with its page if that is not on GitHub.
    remotes: Vec<(Repo, Option<String>)>,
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
        let library = |line: &str| {
            let url = RepoUrl::parse(line.split_whitespace().nth(1)?)?;
            Some((url.library()?, url.page_elsewhere()))
        };
        let last_change = git(&["log", "-1", "--no-show-signature", "--format=%H %P", "--", &file]);
        // The oldest commit of a shallow clone seems to add every file. The forge's `HEAD` is at least a stable name.
        let commit = last_change.filter(|line| !line.is_empty()).map(|line| match line.split_once(' ') {
            Some((sha, _parents)) => sha.to_owned(),
            None if git(&["rev-parse", "--is-shallow-repository"]).as_deref() == Some("true") => {
                "HEAD".to_owned()
            }
            None => line,
        });
        Self {
            folder: folder.to_owned(),
            folder_in_repository,
            commit,
            remotes: remotes.into_iter().filter_map(library).collect(),
            is_modified: git(&["status", "--porcelain", "--", &file]).is_none_or(|status| !status.is_empty()),
        }
    }

    pub fn remote_library(&self) -> Option<&Repo> {
        self.remotes.first().map(|(repo, _)| repo)
    }

    /// Says where the record's library lives and, unless it names a source file, links it to its entry at `location`.
    pub fn add_to(&self, record: &mut Record, location: &Location, config: &Config) {
        let remote = self.remotes.iter().find(|(repo, _)| repo.key() == record.repo.key());
        record.repository =
            remote.and_then(|(_, page)| page.clone()).filter(|_| !config.states_forge(&record.repo));
        let forge = record
            .repository
            .as_deref()
            .map_or_else(|| config.forge(&record.repo), |page| Forge::at(page, None));
        let is_its_repository = remote.is_some() || self.remotes.is_empty();
        let forge = forge.filter(|_| is_its_repository && record.file_path.is_none());
        record.github_url = forge.and_then(|forge| self.link(&forge, location));
    }

    /// `None` where the catalogue is not committed.
    fn link(&self, forge: &Forge, location: &Location) -> Option<String> {
        let below = location.file.strip_prefix(&self.folder).ok()?.to_str()?;
        // The commit may have the entry on another line than the file on disk does.
        let line = Some(location.line).filter(|&line| line > 0 && !self.is_modified);
        forge.link(
            Some(self.commit.as_deref()?),
            &format!("{}{below}", self.folder_in_repository),
            line,
            None,
        )
    }
}
