use std::io;

use crate::diagnostic::Problem;
use crate::route::Route;

#[derive(Debug, thiserror::Error)]
pub enum ConfigProblem {
    #[error("cannot read the config file: {cause}")]
    Unreadable { cause: io::Error },
    #[error("the config is not valid TOML: {cause}")]
    Syntax { cause: String },
    #[error("the config has an unknown key `{key}`")]
    UnknownKey { key: String },
    #[error("the setting `{key}` must be {expected}")]
    BadValue { key: String, expected: &'static str },
    #[error("cannot read a file that the config names: {cause}")]
    UnreadableAsset { cause: io::Error },
    #[error("this static file is left out, as {reason}")]
    StaticFileSkipped { reason: &'static str },
    #[error("the config is larger than the limit of 2 MiB")]
    TooLarge,
    #[error("this file, which the config names, is larger than the limit of 1 MiB")]
    TextTooLarge,
    #[error("cannot use the string `{name}`: {reason}")]
    BadString { name: String, reason: String },
    #[error("this page cannot have the address /{route}, which belongs to {holder}")]
    PageAddressTaken { route: Route, holder: String },
    #[error("this page is left out, as it is a link to a hidden file or out of the project")]
    PageSkipped,
    #[error("several references are for this checkout: {files}")]
    SeveralProjects { files: String },
}

impl Problem for ConfigProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "EB301",
            Self::Syntax { .. } => "EB302",
            Self::UnknownKey { .. } => "EB303",
            Self::BadValue { .. } => "EB304",
            Self::UnreadableAsset { .. } => "EB305",
            Self::StaticFileSkipped { .. } => "EB306",
            Self::TooLarge => "EB307",
            Self::TextTooLarge => "EB308",
            Self::BadString { .. } => "EB309",
            Self::PageAddressTaken { .. } => "EB310",
            Self::PageSkipped => "EB126",
            Self::SeveralProjects { .. } => "EB814",
        }
    }
}
