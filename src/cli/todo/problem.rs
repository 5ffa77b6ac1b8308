//! What can go wrong in reading the logs of `todo`.

use std::io;
use std::path::PathBuf;

use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum LogsProblem {
    #[error("cannot read the logs at {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the list of issues is not valid JSON: {cause}")]
    BrokenIssues { cause: serde_json::Error },
    #[error("this log is compressed or binary, and was not read")]
    NotText,
}

impl Problem for LogsProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "EB620",
            Self::BrokenIssues { .. } => "EB621",
            Self::NotText => "EB622",
        }
    }
}
