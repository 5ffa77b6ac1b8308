//! The flags by which a command is told of a library and its records.

use std::path::{Path, PathBuf};

use super::context::{Context, parse_repo};
use crate::config::{Flags, Settings};
use crate::diagnostic::{Diagnostic, Failure, Problem};
use crate::model::Repo;
use crate::scan::Checkout;

#[derive(clap::Args)]
pub struct Library {
    /// The library [default: the one that the git remote names]
    #[arg(long, value_name = "OWNER/NAME", value_parser = parse_repo)]
    pub repo: Option<Repo>,
    /// The records folder [default: records]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
}

impl Library {
    pub fn flags(&self, context: &Context) -> Flags {
        Flags { records: self.records.clone(), repo: self.repo.clone(), ..context.flags() }
    }

    /// The checkout in `folder`, or else the config's.
    pub fn open(&self, folder: Option<&Path>, settings: &Settings) -> Result<Checkout, Failure> {
        let configured = settings.config.scan.checkout.as_deref();
        let folder = folder.or(configured).ok_or_else(|| {
            let help = "give its folder after the command, or as `checkout` under [scan] in errbook.toml";
            Failure::environment(Diagnostic::error(NoCheckout).help(help))
        })?;
        Checkout::open(folder, self.repo.clone(), settings)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("no checkout is named")]
struct NoCheckout;

impl Problem for NoCheckout {
    fn code(&self) -> &'static str {
        "EB816"
    }
}
