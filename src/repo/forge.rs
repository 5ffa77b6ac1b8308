//! Links into a library's repository. Each kind of forge has a template for them, and the config can give one for
//! any other. A host whose kind is unknown gets no links to files, as they could only be guessed.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use super::url::RepoUrl;
use crate::model::{Record, Repo};

pub(super) const IN_QUERY: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');
const IN_PATH: &AsciiSet = &IN_QUERY.remove(b'@').remove(b'+');

const RENDERED: [&str; 7] = ["md", "markdown", "mdx", "rst", "adoc", "csv", "tsv"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForgeKind {
    GitHub,
    GitLab,
    Bitbucket,
    BitbucketServer,
    Gitea,
    Forgejo,
    Codeberg,
    AzureDevOps,
    Unknown,
}

/// What follows a repository's address in the links to its pages.
struct Paths {
    commit: &'static str,
    file: &'static str,
    /// These two follow `file`.
    line: &'static str,
    lines: &'static str,
    /// Goes before those two for a file that the forge would render, and so show without its lines.
    unrendered: &'static str,
    /// A file on a branch: its editor, or its page where an editor has no address.
    edit: &'static str,
}

impl ForgeKind {
    pub const EXPECTED: &str = "`github`, `gitlab`, `bitbucket`, `bitbucket-server`, `gitea`, `forgejo`, \
        `codeberg`, `azure-devops` or `none`";

    pub fn parse(text: &str) -> Option<Self> {
        Some(match &*text.to_ascii_lowercase() {
            "github" => Self::GitHub,
            "gitlab" => Self::GitLab,
            "bitbucket" => Self::Bitbucket,
            "bitbucket-server" => Self::BitbucketServer,
            "gitea" => Self::Gitea,
            "forgejo" => Self::Forgejo,
            "codeberg" => Self::Codeberg,
            "azure-devops" => Self::AzureDevOps,
            _ => return None,
        })
    }

    /// The kind that an address gives away, by its host's name or by a path that only one kind has.
    pub fn of(url: &str) -> Option<Self> {
        RepoUrl::parse(url)?.kind()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GitHub => "GitHub",
            Self::GitLab => "GitLab",
            Self::Bitbucket | Self::BitbucketServer => "Bitbucket",
            Self::Gitea => "Gitea",
            Self::Forgejo => "Forgejo",
            Self::Codeberg => "Codeberg",
            Self::AzureDevOps => "Azure DevOps",
            Self::Unknown => "Git",
        }
    }

    fn paths(self) -> Option<Paths> {
        let github = Paths {
            commit: "/commit/{commit}",
            file: "/blob/{commit}/{path}",
            line: "#L{line}",
            lines: "#L{line}-L{line_end}",
            unrendered: "?plain=1",
            edit: "/edit/{branch}/{path}",
        };
        Some(match self {
            Self::GitHub => github,
            Self::GitLab => Paths {
                commit: "/-/commit/{commit}",
                file: "/-/blob/{commit}/{path}",
                line: "#L{line}",
                lines: "#L{line}-{line_end}",
                edit: "/-/edit/{branch}/{path}",
                ..github
            },
            Self::Bitbucket => Paths {
                commit: "/commits/{commit}",
                file: "/src/{commit}/{path}",
                line: "#lines-{line}",
                lines: "#lines-{line}:{line_end}",
                unrendered: "",
                edit: "/src/{branch}/{path}?mode=edit",
            },
            Self::BitbucketServer => Paths {
                commit: "/commits/{commit}",
                file: "/browse/{path}?at={commit}",
                line: "#{line}",
                lines: "#{line}-{line_end}",
                unrendered: "",
                edit: "/browse/{path}?at=refs/heads/{branch}",
            },
            Self::Gitea | Self::Forgejo | Self::Codeberg => Paths {
                file: "/src/commit/{commit}/{path}",
                unrendered: "?display=source",
                edit: "/_edit/{branch}/{path}",
                ..github
            },
            // A selection ends at the start of the line after it.
            Self::AzureDevOps => Paths {
                commit: "/commit/{commit}",
                file: "?path=/{path}&version=GC{commit}",
                line: "&line={line}&lineEnd={line_after}&lineStartColumn=1&lineEndColumn=1",
                lines: "&line={line}&lineEnd={line_after}&lineStartColumn=1&lineEndColumn=1",
                unrendered: "",
                edit: "?path=/{path}&version=GB{branch}",
            },
            Self::Unknown => return None,
        })
    }
}

/// The address of any file, with `{path}` and perhaps `{commit}`, `{line}` and `{line_end}` in it.
#[derive(Clone, Debug)]
pub struct UrlTemplate(String);

impl UrlTemplate {
    pub const EXPECTED: &str =
        "an http or https address with `{path}` in it, and perhaps `{commit}`, `{line}` and `{line_end}`";

    pub fn parse(text: &str) -> Option<Self> {
        let template = Self(text.to_owned());
        let hosts = ["a", "b"].map(|value| {
            let example = template.fill(Some(value), value, Some((1, 1)))?;
            let url = Url::parse(&example).ok().filter(|url| is_web(url) && !example.contains(['{', '}']))?;
            Some(url.origin())
        });
        // A record's values must not be able to choose the host.
        (text.contains("{path}") && hosts[0].is_some() && hosts[0] == hosts[1]).then_some(template)
    }

    /// `None` where the template needs a commit and there is none. Without `lines`, the link is to line 1.
    pub fn fill(&self, commit: Option<&str>, path: &str, lines: Option<(u32, u32)>) -> Option<String> {
        let path = path.replace('\\', "/");
        let names: Vec<&str> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        // A browser would resolve `..`, and so leave the repository.
        if names.contains(&"..") || commit.is_none() && self.0.contains("{commit}") {
            return None;
        }
        let is_in_query = self.0.split("{path}").next().is_some_and(|before| before.contains('?'));
        let encoded =
            |text| utf8_percent_encode(text, if is_in_query { IN_QUERY } else { IN_PATH }).to_string();
        let ((first, last), path) = (lines.unwrap_or((1, 1)), names.join("/"));
        let values = [
            ("{commit}", encoded(commit.unwrap_or_default())),
            ("{line}", first.to_string()),
            ("{line_end}", last.to_string()),
            ("{line_after}", last.saturating_add(1).to_string()),
            ("{path}", encoded(&path)),
        ];
        Some(values.iter().fold(self.0.clone(), |url, (name, value)| url.replace(name, value)))
    }
}

/// A repository on the web.
#[derive(Clone, Debug)]
pub struct Forge {
    pub kind: ForgeKind,
    /// With no final slash.
    pub url: String,
    /// The config's own form for links to files.
    template: Option<UrlTemplate>,
}

impl Forge {
    pub fn github(repo: &Repo) -> Self {
        Self::on_host(ForgeKind::GitHub, "github.com", repo)
    }

    /// `None` for a kind that has no one host on which `owner/name` is a whole address.
    pub fn public(kind: ForgeKind, repo: &Repo) -> Option<Self> {
        let host = match kind {
            ForgeKind::GitHub => "github.com",
            ForgeKind::GitLab => "gitlab.com",
            ForgeKind::Bitbucket => "bitbucket.org",
            ForgeKind::Codeberg => "codeberg.org",
            _ => return None,
        };
        Some(Self::on_host(kind, host, repo))
    }

    fn on_host(kind: ForgeKind, host: &str, repo: &Repo) -> Self {
        let url = format!("https://{host}/{}", utf8_percent_encode(repo.as_str(), IN_PATH));
        Self { kind, url, template: None }
    }

    /// `url` is the repository's page, or the http address from which it is cloned.
    pub fn at(url: &str, kind: Option<ForgeKind>) -> Option<Self> {
        let url =
            Url::parse(url).ok().filter(|url| is_web(url) && url.query().or(url.fragment()).is_none())?;
        let url = url.as_str().trim_end_matches('/').trim_end_matches(".git");
        let kind = match (kind, ForgeKind::of(url)) {
            (Some(ForgeKind::Bitbucket), Some(found @ ForgeKind::BitbucketServer)) => found,
            (stated, found) => stated.or(found).unwrap_or(ForgeKind::Unknown),
        };
        let page =
            RepoUrl::parse(url).filter(|_| kind == ForgeKind::BitbucketServer).map(|url| url.web_page());
        Some(Self { kind, url: page.unwrap_or_else(|| url.to_owned()), template: None })
    }

    /// Like [`Self::at`], for an address that must be the repository's own and not that of a page inside it.
    pub fn repository_at(url: &str) -> Option<Self> {
        let page = RepoUrl::parse(url)?.web_page();
        Self::at(url, None).filter(|forge| forge.url.eq_ignore_ascii_case(&page))
    }

    /// Without a `forge`, the repository is known only by the template's host.
    pub fn with_template(forge: Option<Self>, template: UrlTemplate) -> Self {
        let forge = forge.unwrap_or_else(|| {
            let host = Url::parse(&template.0).map(|url| url.origin().ascii_serialization());
            Self { kind: ForgeKind::Unknown, url: host.unwrap_or_default(), template: None }
        });
        Self { template: Some(template), ..forge }
    }

    /// The name of its kind, or else of its host.
    pub fn name(&self) -> &str {
        match self.kind {
            ForgeKind::Unknown => self.url.split('/').nth(2).unwrap_or(&self.url),
            kind => kind.name(),
        }
    }

    pub fn links_to_files(&self) -> bool {
        self.template.is_some() || self.kind != ForgeKind::Unknown
    }

    pub fn commit(&self, sha: &str) -> Option<String> {
        let sha = utf8_percent_encode(sha, IN_PATH).to_string();
        Some(format!("{}{}", self.url, self.kind.paths()?.commit.replace("{commit}", &sha)))
    }

    /// The record's excerpt, or else its line, at the record's commit.
    pub fn source(&self, record: &Record) -> Option<String> {
        let excerpt = record.source_code_start.zip(record.source_code_end);
        self.link(record.analyzed_sha.as_deref(), record.file_path.as_deref()?, record.line_number, excerpt)
    }

    /// The file at `path`, with `lines` marked, or else `line`.
    pub fn link(
        &self,
        commit: Option<&str>,
        path: &str,
        line: Option<u32>,
        lines: Option<(u32, u32)>,
    ) -> Option<String> {
        let line = line.map(|line| (line, line));
        if let Some(template) = &self.template {
            let marked = if template.0.contains("{line_end}") { lines.or(line) } else { line.or(lines) };
            return template.fill(commit, path, marked);
        }
        let paths = self.kind.paths()?;
        let mark = lines.map(|_| paths.lines).or(line.map(|_| paths.line)).unwrap_or_default();
        let is_rendered =
            path.rsplit_once('.').is_some_and(|(_, end)| RENDERED.contains(&&*end.to_lowercase()));
        let query = if is_rendered && !mark.is_empty() { paths.unrendered } else { "" };
        UrlTemplate(format!("{}{}{query}{mark}", self.url, paths.file)).fill(commit, path, lines.or(line))
    }

    /// Where a file of `branch` is edited.
    pub fn edit_template(&self, branch: &str) -> Option<UrlTemplate> {
        let branch = utf8_percent_encode(branch, IN_QUERY).to_string();
        Some(UrlTemplate(format!("{}{}", self.url, self.kind.paths()?.edit.replace("{branch}", &branch))))
    }
}

pub(super) fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
}
