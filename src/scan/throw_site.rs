//! What a scan finds.

use crate::model::CodeFacts;

/// A place in a file that makes an error with a message.
#[derive(Clone, Debug, Default)]
pub struct ThrowSite {
    /// Lines count from 1.
    pub line: u32,
    /// The line on which the arguments end.
    pub last_line: u32,
    pub message: String,
    /// As users see it in logs.
    pub code: Option<String>,
    /// Its `locations` have the place that declares the text, if that is elsewhere.
    pub facts: CodeFacts,
    pub class: Option<String>,
    pub error_type: Option<String>,
}

impl ThrowSite {
    pub fn spans(&self, line: u32) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}
