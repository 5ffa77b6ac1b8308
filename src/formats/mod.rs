//! Parsers of file formats. They know nothing of errors, so records, catalogues and scan read a file one way.
//!
//! Each takes text, and gives plain values with their places as offsets into it: a `tree` for `json`, `jsonc`, `yaml` and
//! `toml`, a list of [`Resource`] for `properties` and `resx`, and a list of messages for `gettext`.

#[cfg_attr(
    not(feature = "scan-core"),
    allow(dead_code, reason = "only scan has languages with rules of their own")
)]
pub mod escape;
pub mod gettext;
pub mod json;
pub mod jsonc;
pub mod message_format;
pub mod properties;
pub mod resx;
pub mod rst;
pub mod toml;
pub mod tree;
pub mod xlsx;
pub mod yaml;

use std::ops::Range;

/// Of lists and objects. The outermost is the first level.
pub const MAX_DEPTH: usize = 64;

/// A text under a key, as its program prints it.
#[derive(Default)]
pub struct Resource {
    pub key: String,
    pub text: String,
    /// A note for translators.
    pub comment: Option<String>,
    pub key_at: usize,
    pub text_at: usize,
}

/// Why a text cannot be parsed, and where.
#[derive(Debug)]
pub struct Fault {
    pub reason: String,
    pub span: Range<usize>,
    pub help: Option<String>,
    pub is_too_deep: bool,
}

impl Fault {
    pub fn new(reason: impl Into<String>, span: Range<usize>) -> Self {
        Self { reason: reason.into(), span, help: None, is_too_deep: false }
    }

    fn too_deep(span: Range<usize>) -> Self {
        Self { is_too_deep: true, ..Self::new(format!("it is nested deeper than {MAX_DEPTH} levels"), span) }
    }

    /// Each library has a limit of depth of its own, beyond ours, which it may reach first.
    fn of_library(reason: &str, span: Range<usize>) -> Self {
        if reason.contains("recursion") { Self::too_deep(span) } else { Self::new(reason, span) }
    }
}

/// Finds the line of a byte in a text.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).collect())
    }

    pub fn line(&self, at: usize) -> u32 {
        self.0.partition_point(|&end| end < at) as u32 + 1
    }
}

/// Where `part`, a slice of `text`, lies in it.
fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
