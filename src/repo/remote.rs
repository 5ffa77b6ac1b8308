//! The library that a checkout's git remote names.

use std::path::Path;

use super::git::text;
use super::url::RepoUrl;
use crate::model::Repo;

pub struct Remote {
    pub repo: Repo,
    /// The repository's likely web page, if that is not on GitHub. It has no user name or password.
    pub page_elsewhere: Option<String>,
}

impl Remote {
    /// `origin`, or else the first remote that names a library.
    pub fn of(root: &Path) -> Option<Self> {
        let remotes = text(root, &["remote"])?;
        ["origin", "upstream"].into_iter().chain(remotes.lines()).find_map(|name| {
            let address = text(root, &["remote", "get-url", "--", name])?;
            let url = RepoUrl::parse(address.trim())?;
            Some(Self { repo: url.library()?, page_elsewhere: url.page_elsewhere() })
        })
    }
}
