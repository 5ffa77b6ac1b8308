use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Failure, Problem};

#[derive(Debug, thiserror::Error)]
pub enum ExplainProblem {
    #[error("the command failed: {reason}")]
    CommandFailed { reason: String },
    #[error("{what} left out, as the checks found faults")]
    Rejected { what: &'static str },
    #[error("no error with a place in this checkout has the id or code `{name}`")]
    UnknownError { name: String },
    #[error("cannot use {path}: {cause}")]
    File { path: PathBuf, cause: io::Error },
    #[error("the template {path} has no place for the evidence")]
    NoEvidence { path: PathBuf },
}

impl ExplainProblem {
    pub fn file(path: &Path, cause: io::Error) -> Failure {
        Failure::environment(Diagnostic::error(Self::File { path: path.to_owned(), cause }))
    }
}

impl Problem for ExplainProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::CommandFailed { .. } => "EB750",
            Self::Rejected { .. } => "EB751",
            Self::UnknownError { .. } => "EB752",
            Self::File { .. } => "EB753",
            Self::NoEvidence { .. } => "EB754",
        }
    }
}
