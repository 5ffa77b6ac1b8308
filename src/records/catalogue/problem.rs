//! What can be wrong with a catalogue, or with a record that adds to one.

use crate::diagnostic::Problem;
use crate::model::Repo;

#[derive(Debug, thiserror::Error)]
pub enum CatalogueProblem {
    #[error("cannot read this catalogue: {cause}")]
    Unreadable { cause: String },
    #[error("this catalogue is not valid {format}: {reason}")]
    Invalid { format: &'static str, reason: String },
    #[error("this catalogue holds more than the limit of {limit}")]
    TooLarge { limit: &'static str },
    #[error("found no errors in this catalogue")]
    NoEntries,
    #[error("cannot tell which library this catalogue belongs to")]
    UnknownLibrary,
    #[error("cannot tell which column of {sheet} is which: {reason}")]
    AmbiguousColumns { sheet: String, reason: String },
    #[error("skipped {what}, which has neither a code nor a message")]
    Skipped { what: String },
    #[error("the catalogue has no column or key `{name}`, which `fields.{field}` names")]
    UnknownField { name: String, field: &'static str },
    #[error("the MDX component `<{name}>` cannot be rendered, so only its text is shown")]
    Component { name: String },
    #[error("the catalogue of {repo} has no entry {entry}")]
    NotInCatalogue { repo: Repo, entry: String },
    #[error("the catalogue has several messages for `{code}`, and this record states none of them")]
    SeveralMessages { code: String },
    #[error("errbook does not read this catalogue's format: {name}")]
    UnsupportedFormat { name: &'static str },
    #[error("cannot tell that this is a list of errors: {reason}")]
    NotAList { reason: String },
    #[error(
        "a large part of this catalogue is left out: about {missed} {unit}, beside the {read} that were read"
    )]
    MuchLeftOut { missed: usize, unit: &'static str, read: usize },
    #[error("formulas without a value are read as empty cells: {cells}")]
    FormulaWithoutValue { cells: String },
    #[error("many entries would become one error, as `{one}` and `{other}` share the code `{code}`")]
    SharedCodes { code: String, one: String, other: String },
    #[error("this catalogue would be misread: {reason}")]
    Misread { reason: String },
    #[error("no catalogue is named in which to look for `{key}`")]
    #[cfg_attr(not(feature = "scan-core"), expect(dead_code, reason = "only `errbook new` looks for one"))]
    NoneNamed { key: String },
}

impl Problem for CatalogueProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "EB901",
            Self::Invalid { .. } => "EB902",
            Self::TooLarge { .. } => "EB903",
            Self::NoEntries => "EB904",
            Self::UnknownLibrary => "EB905",
            Self::AmbiguousColumns { .. } => "EB906",
            Self::Skipped { .. } => "EB907",
            Self::UnknownField { .. } => "EB908",
            Self::Component { .. } => "EB909",
            Self::NotInCatalogue { .. } => "EB910",
            Self::SeveralMessages { .. } => "EB911",
            Self::UnsupportedFormat { .. } => "EB912",
            Self::NotAList { .. } => "EB913",
            Self::MuchLeftOut { .. } => "EB914",
            Self::FormulaWithoutValue { .. } => "EB915",
            Self::SharedCodes { .. } => "EB916",
            Self::NoneNamed { .. } => "EB917",
            Self::Misread { .. } => "EB918",
        }
    }
}
