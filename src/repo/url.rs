//! Splits the address of a repository, in any form that git or a browser takes.

use crate::model::Repo;

/// An address without its user name and password, so that no part of them can end up in a record.
pub struct RepoUrl<'a> {
    /// With its port, if the address is one on the web.
    authority: &'a str,
    path: &'a str,
}

impl<'a> RepoUrl<'a> {
    /// Takes `https://host/path`, `ssh://git@host:22/path`, `git@host:path` and `host.com/path`, but no local path.
    pub fn parse(url: &'a str) -> Option<Self> {
        if url.starts_with("file:") || url.starts_with(['/', '.', '~']) || url.contains('\\') {
            return None;
        }
        let after_scheme = url.split_once("://").map(|(_, rest)| rest);
        let address = without_credentials(after_scheme.unwrap_or(url));
        let (authority, path) = match after_scheme {
            Some(_) => address.split_once('/')?,
            None => {
                address.split_once(':').or(address.split_once('/').filter(|(host, _)| host.contains('.')))?
            }
        };
        let authority = if url.starts_with("http") { authority } else { authority.split(':').next()? };
        // One letter is a Windows drive.
        (authority.len() > 1).then_some(Self { authority, path: path.split(['?', '#']).next()? })
    }

    pub fn host(&self) -> &'a str {
        self.authority.split(':').next().unwrap_or(self.authority)
    }

    /// Of a GitLab subgroup it keeps the top group and the project.
    pub fn library(&self) -> Option<Repo> {
        let names: Vec<&str> =
            self.path.split("/-/").next()?.split('/').filter(|name| !name.is_empty()).collect();
        let host = self.host().to_ascii_lowercase();
        let may_have_subgroups =
            !["github.com", "bitbucket.org", "codeberg.org"].iter().any(|flat| host.ends_with(flat));
        let name = match names[..] {
            _ if names.iter().any(|name| matches!(*name, "." | "..")) => return None,
            [_, name, ..] if !may_have_subgroups => name,
            [_, .., name] => name,
            _ => return None,
        };
        Repo::parse(&format!("{}/{}", names[0], name.strip_suffix(".git").unwrap_or(name)))
    }

    #[cfg(feature = "scan")]
    pub fn web_page(&self) -> String {
        format!("https://{}/{}", self.authority, self.path.trim_matches('/').trim_end_matches(".git"))
    }
}

/// A password may hold a slash and a path an `@`, so what stands before the first slash tells which it is.
fn without_credentials(address: &str) -> &str {
    let start = address.split('/').next().unwrap_or(address);
    let has_password = start.split_once(':').is_some_and(|(_, rest)| rest.parse::<u16>().is_err());
    address.rsplit_once('@').filter(|_| has_password || start.contains('@')).map_or(address, |(_, rest)| rest)
}

/// The library that `text` names, as `owner/name` or by the address of its repository.
pub fn name_or_address(text: &str) -> Option<Repo> {
    let text = text.trim().trim_end_matches('/');
    let as_name = || {
        let (owner, name) = text.split_once('/').filter(|_| !text.contains(':'))?;
        Repo::parse(&format!("{}/{}", owner.trim(), name.strip_suffix(".git").unwrap_or(name).trim()))
    };
    let is_address = |url: &RepoUrl| text.contains("://") || url.host().contains('.');
    as_name().or_else(|| RepoUrl::parse(text).filter(is_address)?.library())
}
