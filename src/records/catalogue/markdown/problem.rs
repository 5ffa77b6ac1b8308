//! What can be wrong only with a catalogue that is written as docs.

use crate::diagnostic::Problem;

#[derive(Debug, thiserror::Error)]
pub enum DocsProblem {
    #[error("this row has more cells than its table's header, and those at its end are left out")]
    SurplusCells,
    #[error("this link is not followed, as it leads out of the catalogue's docs")]
    LinkNotFollowed,
}

impl Problem for DocsProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::SurplusCells => "EB925",
            Self::LinkNotFollowed => "EB926",
        }
    }
}
