//! What can go wrong in the preview.

use std::io;

use notify_debouncer_full::notify;

use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum ServeProblem {
    #[error("cannot listen on port {port}: {cause}")]
    CannotListen { port: u16, cause: io::Error },
    #[error("cannot watch for changes, so the preview may not reload: {cause}")]
    CannotWatch { cause: notify::Error },
    #[error("cannot open the preview in a browser: {cause}")]
    NoBrowser { cause: io::Error },
    #[error("the preview server has stopped: {cause}")]
    Stopped { cause: io::Error },
}

impl Problem for ServeProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::CannotListen { .. } => "EB810",
            Self::CannotWatch { .. } => "EB811",
            Self::NoBrowser { .. } => "EB812",
            Self::Stopped { .. } => "EB813",
        }
    }
}
