//! What can go wrong between a checkout and its records.

use std::io;
use std::path::PathBuf;

use crate::diagnostic::{Problem, shown_path};
use crate::model::Repo;

#[derive(Debug, thiserror::Error)]
pub enum ScanProblem {
    #[error("cannot open the source at {}: {cause}", shown_path(path))]
    NoSource { path: PathBuf, cause: io::Error },
    #[error("cannot tell which library {} holds: {reason}", shown_path(folder))]
    UnknownLibrary { folder: PathBuf, reason: &'static str },
    #[error("skipped a source file that cannot be read: {cause}")]
    Unreadable { cause: io::Error },
    #[error("cannot parse this code, so a throw site near it may be missed")]
    Unparsable,
    #[error("this file has uncommitted changes, so the link to its commit may show other lines")]
    Uncommitted,
    #[error("found no error message on line {line}")]
    NoMessage { line: u32 },
    #[error("this error has a record already: {record}")]
    Recorded { record: PathBuf },
    #[error("there is no record of {repo} in {records}")]
    NothingToSync { repo: Repo, records: PathBuf },
    #[error("the records of {repo} no longer match its code")]
    OutOfDate { repo: Repo },
    #[error("found no source file that a scan can read in {}", shown_path(folder))]
    NothingToRead { folder: PathBuf },
    #[error("this record quotes {path}, which git does not track")]
    QuotesUntracked { path: String },
}

impl Problem for ScanProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::NoSource { .. } => "EB701",
            Self::UnknownLibrary { .. } => "EB702",
            Self::Unreadable { .. } => "EB703",
            Self::Unparsable => "EB704",
            Self::Uncommitted => "EB705",
            Self::NoMessage { .. } => "EB706",
            Self::Recorded { .. } => "EB707",
            Self::NothingToSync { .. } => "EB708",
            Self::OutOfDate { .. } => "EB709",
            Self::NothingToRead { .. } => "EB715",
            Self::QuotesUntracked { .. } => "EB716",
        }
    }
}
