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
    #[error("Mermaid diagrams show as their source, since the site does not load Mermaid's script")]
    DiagramWithoutScript,
    #[error("the formula `{formula}` is not understood, and shows as typed")]
    BadFormula { formula: String },
    #[error("images on `{host}` show as links, since `image_hosts` does not name that host")]
    ImageHostNotAllowed { host: String },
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
            Self::DiagramWithoutScript => "EB136",
            Self::BadFormula { .. } => "EB137",
            Self::ImageHostNotAllowed { .. } => "EB138",
        }
    }
}
