//! Links into a library's repository and its issue tracker.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use super::url::RepoUrl;
use crate::model::{Record, Repo};

const IN_QUERY: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');
const IN_PATH: &AsciiSet = &IN_QUERY.remove(b'@').remove(b'+');

/// Longer addresses are refused by some browsers and proxies.
const MAX_URL_LENGTH: usize = 1999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForgeKind {
    GitHub,
    GitLab,
}

impl ForgeKind {
    pub fn parse(text: &str) -> Option<Self> {
        [Self::GitHub, Self::GitLab].into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text))
    }

    /// The kind that an address gives away, by its host or by GitLab's `/-/`.
    pub fn of(url: &str) -> Option<Self> {
        let named = RepoUrl::parse(url)?.host().split('.').find_map(Self::parse);
        named.or(url.contains("/-/").then_some(Self::GitLab))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GitHub => "GitHub",
            Self::GitLab => "GitLab",
        }
    }

    /// What stands between a repository's address and its pages.
    fn separator(self) -> &'static str {
        match self {
            Self::GitHub => "/",
            Self::GitLab => "/-/",
        }
    }
}

/// A repository on the web.
#[derive(Clone, Debug)]
pub struct Forge {
    pub kind: ForgeKind,
    /// With no final slash.
    pub url: String,
}

impl Forge {
    pub fn github(repo: &Repo) -> Self {
        Self::public(ForgeKind::GitHub, repo)
    }

    pub fn public(kind: ForgeKind, repo: &Repo) -> Self {
        let host = kind.name().to_lowercase();
        Self { kind, url: format!("https://{host}.com/{}", utf8_percent_encode(repo.as_str(), IN_PATH)) }
    }

    pub fn at(url: &str, kind: Option<ForgeKind>) -> Option<Self> {
        let url =
            Url::parse(url).ok().filter(|url| is_web(url) && url.query().or(url.fragment()).is_none())?;
        let url = url.as_str().trim_end_matches('/').trim_end_matches(".git").to_owned();
        Some(Self { kind: kind.or(ForgeKind::of(&url)).unwrap_or(ForgeKind::GitHub), url })
    }

    pub fn commit(&self, sha: &str) -> String {
        format!("{}{}commit/{}", self.url, self.kind.separator(), utf8_percent_encode(sha, IN_PATH))
    }

    /// The record's excerpt, or else its line, at the record's commit.
    pub fn source(&self, record: &Record) -> Option<String> {
        let path = record.file_path.as_deref()?.replace('\\', "/");
        let names: Vec<&str> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        // A browser would resolve `..`, and so leave the repository.
        if names.contains(&"..") {
            return None;
        }
        let blob = format!("{}/{}", record.analyzed_sha.as_deref()?, names.join("/"));
        let lines =
            match (record.source_code_start.zip(record.source_code_end), record.line_number, self.kind) {
                (Some((start, end)), _, ForgeKind::GitHub) => format!("#L{start}-L{end}"),
                (Some((start, end)), _, ForgeKind::GitLab) => format!("#L{start}-{end}"),
                (None, Some(line), _) => format!("#L{line}"),
                (None, None, _) => String::new(),
            };
        Some(format!(
            "{}{}blob/{}{lines}",
            self.url,
            self.kind.separator(),
            utf8_percent_encode(&blob, IN_PATH)
        ))
    }

    pub fn tracker(&self) -> Tracker {
        Tracker::Forge { kind: self.kind, issues: format!("{}{}issues", self.url, self.kind.separator()) }
    }
}

/// Where problems are reported.
#[derive(Clone, Debug)]
pub enum Tracker {
    Forge {
        kind: ForgeKind,
        issues: String,
    },
    Mail(String),
    /// A tracker whose URL parameters are unknown, so it is linked as it is.
    Other(Url),
}

impl Tracker {
    pub fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        if url.scheme() == "mailto" {
            return Some(Self::Mail(url.path().to_owned()));
        }
        let address = url.as_str().trim_end_matches('/');
        let issues = address.strip_suffix("/new").unwrap_or(address);
        let is_repository = url.path().trim_matches('/').split('/').count() == 2;
        let tracker = match ForgeKind::of(address) {
            kind if issues.ends_with("/issues") => {
                Self::Forge { kind: kind.unwrap_or(ForgeKind::GitHub), issues: issues.to_owned() }
            }
            Some(kind) if is_repository && url.query().is_none() => Forge::at(address, Some(kind))?.tracker(),
            _ => Self::Other(url.clone()),
        };
        is_web(&url).then_some(tracker)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Forge { kind, issues } if *kind == ForgeKind::GitLab || ForgeKind::of(issues).is_some() => {
                kind.name()
            }
            Self::Forge { issues, .. } => RepoUrl::parse(issues).map_or(issues, |url| url.host()),
            Self::Mail(address) => address,
            Self::Other(url) => url.host_str().unwrap_or(url.as_str()),
        }
    }

    /// A new issue, filled in. `body` is asked for ever shorter texts, in characters, until one fits.
    pub fn new_issue(&self, title: &str, body: impl Fn(usize) -> String) -> String {
        // No `labels`: GitHub answers 404 to those who may not set them.
        let (address, title_key, body_key) = match self {
            Self::Forge { kind: ForgeKind::GitHub, issues } => (format!("{issues}/new"), "title", "body"),
            Self::Forge { issues, .. } => {
                (format!("{issues}/new"), "issue%5Btitle%5D", "issue%5Bdescription%5D")
            }
            Self::Mail(address) => (format!("mailto:{address}"), "subject", "body"),
            Self::Other(url) => return url.to_string(),
        };
        let title = utf8_percent_encode(title, IN_QUERY);
        let filled = |length| {
            format!(
                "{address}?{title_key}={title}&{body_key}={}",
                utf8_percent_encode(&body(length), IN_QUERY)
            )
        };
        [600, 300, 120, 40].into_iter().map(filled).find(|url| url.len() <= MAX_URL_LENGTH).unwrap_or(address)
    }

    /// The open and closed issues that hold `phrase`.
    pub fn search(&self, phrase: &str) -> Option<String> {
        let Self::Forge { kind, issues } = self else { return None };
        let quoted = format!("\"{}\"", phrase.replace(['"', '\\'], " ").trim());
        let phrase = utf8_percent_encode(&quoted, IN_QUERY);
        Some(match kind {
            ForgeKind::GitHub => format!("{issues}?q={phrase}"),
            ForgeKind::GitLab => format!("{issues}?state=all&search={phrase}"),
        })
    }
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
}
