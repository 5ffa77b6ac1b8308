use std::io;

use crate::diagnostic::{Location, Problem};
use crate::model::{ErrorId, Repo};
use crate::route::Route;

#[derive(Debug, thiserror::Error)]
pub enum CollectionProblem {
    #[error("there are no records to publish in {place}")]
    NoRecords { place: String },
    #[error("this record is left out, as a newer one has the id {id}: {newer}")]
    Superseded { id: ErrorId, newer: Location },
    #[error("two records have the id {id}, and their dates do not say which is newer: {other}")]
    Conflict { id: ErrorId, other: Location },
    #[error("two different messages get the same default id {id}: {other}")]
    DefaultIdClash { id: ErrorId, other: Location },
    #[error("this description of `{name}` is left out, as there is another: {kept}")]
    DescribedTwice { name: String, kept: Location },
    #[error("the address /{route} belongs to another error, so this one cannot have it")]
    AddressTaken { route: Route },
    #[error("cannot keep the records in a temporary file: {cause}")]
    Spool { cause: io::Error },
    #[error("the name {name} is in use, so it cannot be a former name of {library}")]
    FormerNameInUse { name: Repo, library: Repo },
}

impl Problem for CollectionProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::NoRecords { .. } => "EB201",
            Self::Superseded { .. } => "EB202",
            Self::Conflict { .. } => "EB203",
            Self::DefaultIdClash { .. } => "EB204",
            Self::DescribedTwice { .. } => "EB205",
            Self::AddressTaken { .. } => "EB206",
            Self::Spool { .. } => "EB207",
            Self::FormerNameInUse { .. } => "EB208",
        }
    }
}
