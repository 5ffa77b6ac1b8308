//! Parses the JSON of one item, and finds the place of a fault or a value in it.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Location, hint};
use crate::formats::tree::Spans;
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

pub fn syntax_error(start: &Location, text: &str, error: &serde_json::Error) -> Diagnostic {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at =
        if error.is_eof() { text.trim_end().len() } else { (line_start + error.column()).saturating_sub(1) };
    let (before, rest) = text.split_at(text.floor_char_boundary(at));
    let message = error.to_string();
    let reason = message.rsplit_once(" at line ").map_or(message.as_str(), |(reason, _)| reason);
    let (reason, at, help) = match reason {
        _ if error.is_eof() => ("it ends in the middle of a value", at, Some("was it cut short?")),
        "trailing comma" => (reason, before.rfind(',').unwrap_or(at), Some("remove the comma")),
        "expected ident" => ("expected value", before.trim_end_matches(char::is_alphabetic).len(), None),
        "invalid escape" => (reason, before.rfind('\\').unwrap_or(at), Some(r"write a backslash as `\\`")),
        _ if reason.starts_with("control character") => {
            let help = r"close the string, or write a line break as `\n` and a tab as `\t`";
            ("a string holds a line break or another control character", at, Some(help))
        }
        _ if rest.starts_with('\'') => (reason, at, Some("use straight double quotes")),
        _ if ["NaN", "Infinity", "None", "undefined"].iter().any(|word| rest.starts_with(word)) => {
            (reason, at, Some("write `null` where there is no value"))
        }
        _ if rest.starts_with(['/', '#']) => (reason, at, Some("JSON has no comments")),
        _ if rest.starts_with('"') && reason.starts_with("expected `,`") => {
            (reason, at, Some("is a comma missing before this?"))
        }
        _ => (reason, at, None),
    };
    let help = help.map(str::to_owned).or_else(|| hint::for_character(text, before.len()));
    let diagnostic = Diagnostic::error(InputProblem::Json { reason: reason.to_owned() });
    diagnostic.in_part(start, text, at..at + 1).helps(help)
}

/// The id that `text` states, though it cannot be parsed.
pub fn stated_id(text: &[u8]) -> Option<ErrorId> {
    let key = br#""id""#;
    let value = text[memchr::memmem::find(text, key)? + key.len()..].trim_ascii_start().strip_prefix(b":")?;
    let digits = value.trim_ascii_start().strip_prefix(b"\"")?.split(|&byte| byte == b'"').next()?;
    ErrorId::parse(str::from_utf8(digits).ok()?)
}

/// The spans of valid JSON, down to `levels` below its top.
pub fn spans(text: &str, levels: usize) -> Spans {
    spans_within(text, text, levels)
}

fn spans_within(text: &str, value: &str, levels: usize) -> Spans {
    let child = |raw: &RawValue| spans_within(text, raw.get(), levels - 1);
    let children = match value.as_bytes().first().filter(|_| levels > 0) {
        Some(b'[') => serde_json::from_str(value).map(|items: Vec<_>| items.into_iter().map(child).collect()),
        Some(b'{') => serde_json::from_str(value).map(|RawMembers(members)| {
            members.into_iter().map(|(key, raw)| Spans { key: span(text, key.get()), ..child(raw) }).collect()
        }),
        _ => Ok(Vec::new()),
    };
    Spans { children: children.unwrap_or_default(), ..Spans::leaf(span(text, value)) }
}

/// Where `part`, a slice of `text`, lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

#[derive(Default)]
struct RawMembers<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RawMembers<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
