//! The text of the GitHub workflows. A folder, a branch or a URL enters it only as a [`Scalar`], so that
//! neither YAML, nor GitHub's expressions, nor a shell reads anything into it.

use std::fmt::{self, Write};
use std::path::Path;

use askama::Template;
use url::Url;

use super::docs_site::{DocsSite, Generator};
use super::repository::ExistingWorkflow;
use crate::repo::url::RepoUrl;

/// The comment on the step that runs errbook's action. A later `init` knows the step by it.
const ACTION_NOTE: &str = "# errbook; a tag in place of main holds its version";

/// What differs from one project's workflows to another's.
pub struct Setup {
    folder: Scalar,
    branches: Vec<Scalar>,
    install_from: Scalar,
    /// The value of `uses:` for errbook's own action, where errbook comes from GitHub.
    action: Option<String>,
}

impl Setup {
    /// `folder` leads from the root of the repository to the project.
    pub fn new(folder: &Path, branches: &[String], install_from: Option<&Url>) -> Self {
        let names: Vec<_> = folder.iter().map(|name| name.to_string_lossy()).collect();
        // Of the characters that are special in a branch filter, git allows only these in a name.
        let filter = |branch: &String| Scalar(branch.replace('+', "\\+").replace('!', "\\!"));
        Self {
            folder: Scalar::literal(&if names.is_empty() { ".".to_owned() } else { names.join("/") }),
            branches: branches.iter().map(filter).collect(),
            action: install_from.and_then(action),
            install_from: Scalar::literal(install_from.map_or("", Url::as_str)),
        }
    }

    /// With `is_updated`, the update workflow pins new links, so a contributor need not.
    pub fn pages(&self, is_updated: bool) -> String {
        format!("{}\n", Pages { setup: self, is_updated })
    }

    pub fn update(&self) -> String {
        format!("{}\n", Update { setup: self })
    }

    /// With a `site_folder`, the reference is in that folder of another site.
    pub fn triage(&self, site_folder: Option<&str>) -> String {
        format!("{}\n", Triage { setup: self, site_folder })
    }

    /// How to add the reference to the `site` that `other` deploys.
    pub fn shared_site_advice(&self, site: &DocsSite, other: &str) -> String {
        SharedSite { setup: self, site, other }.to_string()
    }

    /// Whether `workflow` works in this very project.
    pub fn is_run_by(&self, workflow: &ExistingWorkflow) -> bool {
        let folder = format!("working-directory: {}", self.folder);
        workflow.lines().any(|line| line == folder)
    }

    pub fn is_built_by(&self, workflow: &ExistingWorkflow) -> bool {
        self.is_run_by(workflow) && workflow.lines().any(|line| line.contains("errbook build"))
    }
}

/// Only the characters of GitHub's names pass, so the result needs no quotes.
fn action(url: &Url) -> Option<String> {
    let repo = RepoUrl::parse(url.as_str())
        .filter(|url| url.host().eq_ignore_ascii_case("github.com"))?
        .library()?;
    let is_plain = repo.as_str().chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    is_plain.then(|| format!("{repo}@main {ACTION_NOTE}"))
}

/// The URL that an earlier `init` was given, or that the user filled in.
pub fn installs_from(workflow: &ExistingWorkflow) -> Option<Url> {
    let from_action = || {
        let step = workflow.lines().find(|line| line.ends_with(ACTION_NOTE))?.strip_prefix("- uses: ")?;
        Some(format!("https://github.com/{}", step.split('@').next()?))
    };
    Url::parse(&source(workflow).map(str::to_owned).or_else(from_action)?).ok()
}

/// The folder of another site into which `workflow` builds the reference, by the steps that `init` gave.
pub fn site_folder(workflow: &ExistingWorkflow) -> Option<&str> {
    workflow.lines().find_map(|line| {
        let base_url = line.strip_prefix("BASE_URL:").and_then(|url| url.split_once("}}/"));
        let path = base_url.map(|(_, path)| path).or(line.strip_prefix("OUTPUT_DIR:"))?;
        let name = path.trim_matches([' ', '"', '/']).rsplit('/').next()?;
        (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))).then_some(name)
    })
}

/// Whether `workflow` would install errbook, but has not been told from where.
pub fn lacks_source(workflow: &ExistingWorkflow) -> bool {
    source(workflow) == Some("")
}

fn source(workflow: &ExistingWorkflow) -> Option<&str> {
    let value = workflow.lines().find_map(|line| line.strip_prefix("ERRBOOK_GIT_URL:"))?;
    Some(value.split_whitespace().next().unwrap_or("").trim_matches(['"', '\'']))
}

#[derive(Template)]
#[template(path = "init/pages.yml", syntax = "workflow", escape = "none")]
struct Pages<'a> {
    setup: &'a Setup,
    is_updated: bool,
}

#[derive(Template)]
#[template(path = "init/update.yml", syntax = "workflow", escape = "none")]
struct Update<'a> {
    setup: &'a Setup,
}

#[derive(Template)]
#[template(path = "init/triage.yml", syntax = "workflow", escape = "none")]
struct Triage<'a> {
    setup: &'a Setup,
    site_folder: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "init/shared-site.txt", syntax = "workflow", escape = "none")]
struct SharedSite<'a> {
    setup: &'a Setup,
    site: &'a DocsSite,
    other: &'a str,
}

impl SharedSite<'_> {
    fn output_dir(&self, generator: &Generator) -> Scalar {
        Scalar::literal(&format!("{}{}", generator.copied_folder, self.site.folder))
    }
}

/// A YAML string in double quotes.
struct Scalar(String);

impl Scalar {
    /// For a place in which GitHub evaluates expressions. Only an expression can spell their opening.
    fn literal(text: &str) -> Self {
        Self(text.replace("${{", "${{ '$' }}{{"))
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}') => {
                    write!(f, "\\u{:04x}", u32::from(c))?;
                }
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
