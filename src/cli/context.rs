//! What all commands share.

use std::path::PathBuf;

use crate::config::Flags;
use crate::console::Console;
use crate::model::Repo;
use crate::repo::url;

/// What every command is given: the outcome of `--config` and `-q`.
pub struct Context {
    pub config: Option<PathBuf>,
    pub console: Console,
}

impl Context {
    /// The flags that all commands share, for a command to add its own to.
    pub fn flags(&self) -> Flags {
        Flags { config: self.config.clone(), ..Flags::default() }
    }
}

/// The flags of every command that loads the site.
#[derive(clap::Args)]
pub struct InputArgs {
    /// The records folder, or one file [default: records]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// A catalogue of errors to read in place: JSON, YAML, TOML, a sheet, a message bundle or Markdown
    #[arg(long = "catalog", value_name = "PATH")]
    catalogues: Vec<PathBuf>,
    /// The library of the catalogues and records that name none
    #[arg(long, value_name = "OWNER/NAME", value_parser = |text: &str| parse_repo(text).map(|_| text.to_owned()))]
    repo: Option<String>,
}

impl InputArgs {
    /// [`Context::flags`] with these added.
    pub fn flags(self, context: &Context) -> Flags {
        let Self { records, catalogues, repo: repo_as_typed } = self;
        let repo = repo_as_typed.as_deref().and_then(url::name_or_address);
        Flags { records, catalogues, repo, repo_as_typed, ..context.flags() }
    }
}

pub fn parse_repo(text: &str) -> Result<Repo, &'static str> {
    url::name_or_address(text).ok_or("expected a name such as apache/iceberg")
}
