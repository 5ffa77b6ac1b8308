//! Splits the address of a repository, in any form that git or a browser takes.

use super::forge::ForgeKind;
use crate::model::Repo;

/// An address without its user name and password, so that no part of them can end up in a record.
pub struct RepoUrl<'a> {
    /// With its port, if the address is one on the web.
    authority: &'a str,
    path: &'a str,
    is_plain_http: bool,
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
        (authority.len() > 1).then_some(Self {
            authority,
            path: path.split(['?', '#']).next()?,
            is_plain_http: url.starts_with("http:"),
        })
    }

    pub fn host(&self) -> &'a str {
        self.authority.split(':').next().unwrap_or(self.authority)
    }

    pub fn kind(&self) -> Option<ForgeKind> {
        let host = self.host().to_ascii_lowercase();
        let is_azure = host.ends_with("dev.azure.com") || host.ends_with(".visualstudio.com");
        match host.split('.').find_map(ForgeKind::parse) {
            Some(ForgeKind::Bitbucket) if !host.ends_with("bitbucket.org") => {
                Some(ForgeKind::BitbucketServer)
            }
            Some(named) => Some(named),
            None if is_azure || self.path.contains("/_git/") => Some(ForgeKind::AzureDevOps),
            None if self.path.contains("/-/") => Some(ForgeKind::GitLab),
            None => bitbucket_server_parts(&self.names()).map(|_| ForgeKind::BitbucketServer),
        }
    }

    /// Of a GitLab subgroup it keeps the top group and the project, and of Azure DevOps the organization and the
    /// repository.
    pub fn library(&self) -> Option<Repo> {
        let names = self.repository_names();
        let (owner, name) = match (self.kind(), &names[..]) {
            _ if self.names().iter().any(|name| matches!(*name, "." | "..")) => return None,
            (Some(ForgeKind::BitbucketServer), _)
                if let Some((_, project, name)) = bitbucket_server_parts(&names) =>
            {
                (project, name)
            }
            (Some(ForgeKind::AzureDevOps), ["v3", owner, _, name]) | (_, [owner, .., name]) => {
                (*owner, *name)
            }
            _ => return None,
        };
        Repo::parse(&format!("{owner}/{name}"))
    }

    /// The repository's page, if it is not on github.com. A host without a dot, or one such as `github.com-work`, is a
    /// name from the user's SSH config.
    pub fn page_elsewhere(&self) -> Option<String> {
        let host = self.host().to_ascii_lowercase();
        let is_github =
            host == "github.com" || host.ends_with(".github.com") || host.starts_with("github.com-");
        (host.contains('.') && !is_github).then(|| self.web_page())
    }

    pub fn web_page(&self) -> String {
        let (authority, names) = (self.authority, self.repository_names());
        let page = match (self.kind(), &names[..]) {
            (Some(ForgeKind::AzureDevOps), ["v3", organization, project, name]) => {
                format!("dev.azure.com/{organization}/{project}/_git/{name}")
            }
            (Some(ForgeKind::BitbucketServer), _) => {
                let parts = match names[..] {
                    [project, name] => Some((&[][..], project, name)),
                    _ => bitbucket_server_parts(&names),
                };
                let path = parts.map_or(names.clone(), |(context, project, name)| {
                    let owner =
                        project.strip_prefix('~').map_or(["projects", project], |user| ["users", user]);
                    [context, &owner, &["repos", name]].concat()
                });
                format!("{authority}/{}", path.join("/"))
            }
            _ => format!("{authority}/{}", names.join("/")),
        };
        format!("{}://{page}", if self.is_plain_http { "http" } else { "https" })
    }

    fn names(&self) -> Vec<&'a str> {
        self.path.split('/').filter(|name| !name.is_empty()).take_while(|name| *name != "-").collect()
    }

    /// The names of the path, without `.git` and without those of a page inside the repository.
    fn repository_names(&self) -> Vec<&'a str> {
        let mut names = self.names();
        let host = self.host().to_ascii_lowercase();
        if ["github.com", "bitbucket.org", "codeberg.org"].iter().any(|flat| host.ends_with(flat)) {
            names.truncate(2);
        } else if let Some(marker) = names.iter().position(|name| *name == "_git") {
            names.truncate(marker + 2);
        }
        if let Some(last) = names.last_mut() {
            *last = last.strip_suffix(".git").unwrap_or(last);
        }
        names
    }
}

/// Splits `[context/]scm/PROJECT/NAME` or `[context/]projects/PROJECT/repos/NAME[/page]` into those three.
fn bitbucket_server_parts<'n, 'a>(names: &'n [&'a str]) -> Option<(&'n [&'a str], &'a str, &'a str)> {
    (0..names.len().min(2)).find_map(|start| match names[start..] {
        ["scm", project, name] | ["projects", project, "repos", name, ..] => {
            Some((&names[..start], project, name))
        }
        _ => None,
    })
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
    as_name(text).or_else(|| as_address(text)?.library())
}

/// The repository's page, where `text` names a library by an address that is not on GitHub.
pub fn page_elsewhere(text: &str) -> Option<String> {
    let text = text.trim().trim_end_matches('/');
    as_address(text).filter(|_| as_name(text).is_none())?.page_elsewhere()
}

fn as_name(text: &str) -> Option<Repo> {
    let (owner, name) = text.split_once('/').filter(|_| !text.contains(':'))?;
    Repo::parse(&format!("{}/{}", owner.trim(), name.strip_suffix(".git").unwrap_or(name).trim()))
}

fn as_address(text: &str) -> Option<RepoUrl<'_>> {
    RepoUrl::parse(text).filter(|url| text.contains("://") || url.host().contains('.'))
}
