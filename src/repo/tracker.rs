//! Links into an issue tracker.

use percent_encoding::utf8_percent_encode;
use url::Url;

use super::forge::{Forge, ForgeKind, IN_QUERY, is_web};
use super::url::RepoUrl;

/// Longer addresses are refused by some browsers and proxies.
const MAX_URL_LENGTH: usize = 1999;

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
    /// The repository's own. Bitbucket and Azure DevOps keep issues elsewhere, at an address that cannot be told.
    pub fn of(forge: &Forge) -> Option<Self> {
        let issues = match forge.kind {
            ForgeKind::GitLab => format!("{}/-/issues", forge.url),
            kind if has_issues(kind) => format!("{}/issues", forge.url),
            _ => return None,
        };
        Some(Self::Forge { kind: forge.kind, issues })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        if url.scheme() == "mailto" {
            return Some(Self::Mail(url.path().to_owned()));
        }
        let address = url.as_str().trim_end_matches('/');
        let issues = address.strip_suffix("/new").unwrap_or(address);
        let is_repository = url.path().trim_matches('/').split('/').count() == 2;
        let tracker = match ForgeKind::of(address) {
            Some(kind) if !has_issues(kind) => Self::Other(url.clone()),
            kind if issues.ends_with("/issues") => {
                Self::Forge { kind: kind.unwrap_or(ForgeKind::GitHub), issues: issues.to_owned() }
            }
            Some(kind) if is_repository && url.query().is_none() => {
                Self::of(&Forge::at(address, Some(kind))?)?
            }
            _ => Self::Other(url.clone()),
        };
        is_web(&url).then_some(tracker)
    }

    pub fn name(&self) -> &str {
        match self {
            // Any address that ends in `/issues` is given GitHub's parameters, but not its name.
            Self::Forge { kind: ForgeKind::GitHub, issues } if ForgeKind::of(issues).is_none() => {
                RepoUrl::parse(issues).map_or(issues, |url| url.host())
            }
            Self::Forge { kind, .. } => kind.name(),
            Self::Mail(address) => address,
            Self::Other(url) => url.host_str().unwrap_or(url.as_str()),
        }
    }

    /// A new issue, filled in. `body` is asked for ever shorter texts, in characters, until one fits.
    pub fn new_issue(&self, title: &str, body: impl Fn(usize) -> String) -> String {
        // No `labels`: GitHub answers 404 to those who may not set them.
        let (address, title_key, body_key) = match self {
            Self::Forge { kind: ForgeKind::GitLab, issues } => {
                (format!("{issues}/new"), "issue%5Btitle%5D", "issue%5Bdescription%5D")
            }
            Self::Forge { issues, .. } => (format!("{issues}/new"), "title", "body"),
            Self::Mail(address) => (format!("mailto:{address}"), "subject", "body"),
            Self::Other(url) => return url.to_string(),
        };
        let filled = |length| {
            let encoded = |text: &str| utf8_percent_encode(text, IN_QUERY).collect::<String>();
            format!("{address}?{title_key}={}&{body_key}={}", encoded(title), encoded(&body(length)))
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
            _ => format!("{issues}?state=all&q={phrase}"),
        })
    }
}

fn has_issues(kind: ForgeKind) -> bool {
    use ForgeKind::{Codeberg, Forgejo, GitHub, GitLab, Gitea};
    matches!(kind, GitHub | GitLab | Gitea | Forgejo | Codeberg)
}
