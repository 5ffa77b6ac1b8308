//! What is done about an item whose JSON cannot be parsed.

use crate::diagnostic::{Diagnostic, Location};
use crate::formats::Fault;
use crate::model::ErrorId;
use crate::records::read::problem::InputProblem;

const ESCAPE_BYTES: usize = r"\ud800".len();

/// `text` with each lone surrogate escape made that of U+FFFD, which is as long, and a warning of
/// the first. `None` if there is none.
pub fn replace_lone_surrogates(start: &Location, text: &str) -> Option<(String, Diagnostic)> {
    let unit =
        |at: usize| u16::from_str_radix(text.get(at..at + ESCAPE_BYTES)?.strip_prefix(r"\u")?, 16).ok();
    let mut repaired: Option<(String, usize)> = None;
    let mut from = 0;
    while let Some(at) =
        memchr::memchr(b'\\', text.as_bytes().get(from..).unwrap_or_default()).map(|at| from + at)
    {
        from = match (unit(at), unit(at + ESCAPE_BYTES)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at + 2 * ESCAPE_BYTES,
            (Some(0xd800..0xe000), _) => {
                let (copy, _) = repaired.get_or_insert_with(|| (text.to_owned(), at));
                copy.replace_range(at..at + ESCAPE_BYTES, r"\ufffd");
                at + ESCAPE_BYTES
            }
            _ => at + 2,
        };
    }
    let (repaired, first) = repaired?;
    let span = first..first + ESCAPE_BYTES;
    let problem = InputProblem::LoneSurrogate { escape: text[span.clone()].to_owned() };
    Some((repaired, Diagnostic::warning(problem).in_part(start, text, span)))
}

pub fn syntax_error(start: &Location, text: &str, Fault { reason, span, help, .. }: Fault) -> Diagnostic {
    Diagnostic::error(InputProblem::Json { reason }).in_part(start, text, span).helps(help)
}

/// The id that `text` states, though it cannot be parsed.
pub fn stated_id(text: &[u8]) -> Option<ErrorId> {
    let key = br#""id""#;
    let value = text[memchr::memmem::find(text, key)? + key.len()..].trim_ascii_start().strip_prefix(b":")?;
    let digits = value.trim_ascii_start().strip_prefix(b"\"")?.split(|&byte| byte == b'"').next()?;
    ErrorId::parse(str::from_utf8(digits).ok()?)
}
