//! What can be wrong in Markdown that is otherwise read.

use super::images::Refusal;
use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum ProseProblem {
    #[error("the link `{address}` leads to no page")]
    DeadLink { address: String },
    #[error("the link `{address}` names an anchor that its page does not have")]
    DeadAnchor { address: String },
    #[error("the image `{address}` is left out: {reason}")]
    ImageLeftOut { address: String, reason: Refusal },
    #[error("`related` names `{name}`, which is no error of the site")]
    UnknownRelated { name: String },
    #[error("Markdown takes a part of `{word}` for markup, and does not show it")]
    Eaten { word: String },
    #[error("this HTML comment is never closed, so it is published")]
    UnclosedComment,
}

impl Problem for ProseProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::DeadLink { .. } => "EB130",
            Self::DeadAnchor { .. } => "EB131",
            Self::ImageLeftOut { .. } => "EB132",
            Self::UnknownRelated { .. } => "EB133",
            Self::Eaten { .. } => "EB134",
            Self::UnclosedComment => "EB135",
        }
    }
}
