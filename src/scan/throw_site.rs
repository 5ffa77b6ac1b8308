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
    /// The work goes on after it.
    pub is_warning: bool,
    pub http_status: Option<u16>,
    pub prominence: Prominence,
}

/// Of the sites of one error, the greatest leads its page. Earlier fields count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prominence {
    /// A text that is thrown in one place and only logged in another leads with the throw.
    pub is_raised: bool,
    pub is_error: bool,
    pub has_function: bool,
    /// A method of the error's own type, or a function such as `map_error`, only converts or copies it.
    pub is_outside_error_type: bool,
    pub has_condition: bool,
    /// How much the project itself calls the function. Users too meet `loadTable` more than `renameTable`.
    pub usage: usize,
}

impl ThrowSite {
    pub fn spans(&self, line: u32) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}
