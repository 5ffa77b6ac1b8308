//! What can go wrong in reading the exports of `--issues`.

use std::io;
use std::path::PathBuf;

use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum IssuesProblem {
    #[error("cannot read the issues at {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("this export of issues is not valid JSON: {cause}")]
    Broken { cause: serde_json::Error },
    #[error("an issue in this export has neither a number nor a URL")]
    Nameless,
    #[error("this export of issues is empty")]
    Empty,
    #[error("the exports hold only comments, and none of their issues")]
    OnlyComments,
}

impl Problem for IssuesProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "EB732",
            Self::Broken { .. } => "EB733",
            Self::Nameless => "EB734",
            Self::Empty => "EB755",
            Self::OnlyComments => "EB756",
        }
    }
}
