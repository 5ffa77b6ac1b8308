//! UTF-8 and UTF-16, with or without a byte order mark. Any other encoding would have to be
//! guessed, so it is an error.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Diagnostic, Location, Problem};

/// The text of a small file, such as the config, whose content is `bytes`.
pub fn decode_text(file: &Path, bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    match detect(bytes) {
        (Some(utf16), mark) => Ok(utf16.decode_without_bom_handling(&bytes[mark..]).0.into_owned()),
        (None, mark) => as_utf8(&Location::start(file), &bytes[mark..]).map(str::to_owned).map_err(Box::new),
    }
}

/// For files that other programs write: by their byte order mark, else as UTF-8, else as Windows-1252.
pub fn decode_guessing(bytes: &[u8]) -> Cow<'_, str> {
    let plain = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    detect(bytes).0.unwrap_or(plain).decode(bytes).0
}

/// Checks `bytes`, the part of a file from `start` on.
pub fn as_utf8<'a>(start: &Location, bytes: &'a [u8]) -> Result<&'a str, Diagnostic> {
    str::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        Diagnostic::error(EncodingProblem::Unknown)
            .in_part(start, &String::from_utf8_lossy(bytes), at..at + 1)
            .help("save the file as UTF-8")
    })
}

/// The kind of UTF-16 that a file starts in, if any, and the length of its byte order mark.
pub fn detect(head: &[u8]) -> (Option<&'static Encoding>, usize) {
    match (Encoding::for_bom(head), head) {
        (Some((encoding, mark)), _) => ((encoding != UTF_8).then_some(encoding), mark),
        (None, [1..=127, 0, 1..=127, 0, ..]) => (Some(UTF_16LE), 0),
        (None, [0, 1..=127, 0, 1..=127, ..]) => (Some(UTF_16BE), 0),
        (None, _) => (None, 0),
    }
}

#[derive(Debug, thiserror::Error)]
enum EncodingProblem {
    #[error("the text is neither UTF-8 nor UTF-16")]
    Unknown,
}

impl Problem for EncodingProblem {
    fn code(&self) -> &'static str {
        "EB103"
    }
}
