//! What can be wrong with the files in the records folder.

use std::io;

use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum InputProblem {
    #[error("this file or folder cannot be read: {cause}")]
    Unreadable { cause: io::Error },
    #[error("skipped {what}, which is not a record")]
    NotARecord { what: String },
    #[error("this is not valid JSON: {reason}")]
    Json { reason: String },
    #[error("the front matter is not valid {language}: {reason}")]
    FrontMatter { language: &'static str, reason: String },
    #[error("this record is larger than the limit of 1 MiB")]
    RecordTooLarge,
    #[error("this value is nested deeper than the limit of 64 levels")]
    TooDeep,
    #[error("this file holds more than the limit of 1 GiB")]
    FileTooLarge,
    #[error("the required field `{field}` is missing or empty")]
    MissingField { field: String },
    #[error("cannot read the value of `{field}`: expected {expected}, found {found}")]
    BadValue { field: String, expected: &'static str, found: String },
    #[error("`{field}` is given twice, with different values")]
    Repeated { field: String },
    #[error("the unknown field `{field}` looks like a misspelling")]
    Misspelt { field: String },
    #[error("`{field}` has the unknown value {found}: expected {expected}")]
    UnknownValue { field: String, found: String, expected: String },
    #[error("the throw line {line} is outside the excerpt, which has lines {first} to {last}")]
    OutsideExcerpt { line: u32, first: u32, last: u32 },
    #[error("the escape `{escape}` is half of a surrogate pair, and is read as U+FFFD")]
    LoneSurrogate { escape: String },
    #[error("this code fence is never closed, so it takes in the text below it")]
    OpenFence,
    #[error("the unknown field `{field}` is left out of the site")]
    Dropped { field: String },
    #[error("this value of `{field}` has no effect on the page")]
    Unused { field: String },
}

impl Problem for InputProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "EB101",
            Self::NotARecord { .. } => "EB102",

            Self::Json { .. } => "EB104",
            Self::FrontMatter { .. } => "EB105",
            Self::RecordTooLarge => "EB106",
            Self::TooDeep => "EB107",
            Self::FileTooLarge => "EB108",
            Self::MissingField { .. } => "EB109",
            Self::BadValue { .. } => "EB110",
            Self::Repeated { .. } => "EB111",
            Self::Misspelt { .. } => "EB112",
            Self::UnknownValue { .. } => "EB113",
            Self::OutsideExcerpt { .. } => "EB114",
            Self::LoneSurrogate { .. } => "EB115",
            Self::OpenFence => "EB116",
            Self::Dropped { .. } => "EB117",
            Self::Unused { .. } => "EB118",
        }
    }
}
