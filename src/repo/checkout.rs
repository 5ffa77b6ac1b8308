//! What git knows of a checkout: its commit, its remote and the state of its files.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::git::{run, text};
use super::remote::Remote;
use crate::model::Date;

pub struct Git {
    pub root: PathBuf,
}

#[derive(Clone)]
pub struct Commit {
    pub sha: String,
    pub date: Option<Date>,
}

impl Git {
    /// The repository that holds `folder`. A folder that it ignores is no part of it.
    /// Fails where there seems to be one and git cannot read it, rather than lose the commit in silence.
    pub fn around(folder: &Path) -> io::Result<Option<Self>> {
        let root = match run(folder, &["rev-parse", "--show-toplevel"]) {
            Ok(root) => Path::new(String::from_utf8_lossy(&root).trim_end_matches('\n')).canonicalize()?,
            Err(cause) if folder.ancestors().any(is_work_tree) => return Err(cause),
            Err(_) => return Ok(None),
        };
        let is_ignored = root != folder && text(folder, &["check-ignore", "."]).is_some();
        Ok((folder.starts_with(&root) && !is_ignored).then_some(Self { root }))
    }

    pub fn tracks_anything_in(folder: &Path) -> bool {
        text(folder, &["ls-files"]).is_some_and(|files| !files.is_empty())
    }

    /// The files in the index: those of the last commit, and those that were added since.
    pub fn tracked(&self) -> io::Result<BTreeSet<String>> {
        let list = run(&self.root, &["ls-files", "-z"])?;
        Ok(String::from_utf8_lossy(&list).split_terminator('\0').map(str::to_owned).collect())
    }

    /// Nothing before the first commit.
    pub fn head(&self) -> Option<Commit> {
        let line = text(&self.root, &["log", "-1", "--no-show-signature", "--format=%H %cI"])?;
        let (sha, date) = line.trim().split_once(' ')?;
        Some(Commit { sha: sha.to_owned(), date: Date::parse(date) })
    }

    pub fn remote(&self) -> Option<Remote> {
        Remote::of(&self.root)
    }

    /// The files that are not as the last commit has them.
    pub fn uncommitted(&self) -> BTreeSet<String> {
        let status =
            text(&self.root, &["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
        status.unwrap_or_default().split('\0').filter_map(|entry| Some(entry.get(3..)?.to_owned())).collect()
    }

    /// The files that `.gitattributes` marks as generated or vendored.
    pub fn generated_or_vendored(&self) -> BTreeSet<String> {
        let list = [
            "ls-files",
            "-z",
            "--",
            ":(attr:linguist-generated)",
            ":(attr:linguist-generated=true)",
            ":(attr:linguist-vendored)",
            ":(attr:linguist-vendored=true)",
        ];
        text(&self.root, &list).unwrap_or_default().split_terminator('\0').map(str::to_owned).collect()
    }
}

/// In a linked work tree or a submodule, `.git` is a file that says where the repository is.
fn is_work_tree(folder: &Path) -> bool {
    let link = || std::fs::read_to_string(folder.join(".git")).unwrap_or_default();
    folder.join(".git/HEAD").exists() || link().starts_with("gitdir:")
}
