//! JSON as people keep it by hand or write it line by line: with comments, trailing commas, or several values.
//!
//! The extras are blanked out and `json` does the rest, so places and faults are those of plain JSON.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::tree::{Node, Parsed, Spans};
use super::{Fault, json};

/// Several values in a row, as in JSON Lines, are a list.
pub fn parse(text: &str) -> Parsed<'_> {
    match without_extras(text) {
        Cow::Borrowed(text) => values(text),
        Cow::Owned(text) => values(&text).map(|(node, spans)| (node.into_owned(), spans)),
    }
}

fn values(text: &str) -> Parsed<'_> {
    let mut stream = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut items, mut children, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(value) = stream.next() {
        let end = if value.is_ok() { stream.byte_offset() } else { text.len() };
        start = end - text[start..end].trim_ascii_start().len();
        let moved = |fault: Fault| Fault { span: start + fault.span.start..start + fault.span.end, ..fault };
        let (node, mut spans) = json::parse(&text[start..end]).map_err(moved)?;
        shift(&mut spans, start);
        items.push(node);
        children.push(spans);
        start = end;
    }
    match items.len() {
        0 => json::parse(text),
        1 => Ok((items.remove(0), children.remove(0))),
        _ => Ok((Node::List(items), Spans { children, ..Spans::default() })),
    }
}

fn shift(spans: &mut Spans, by: usize) {
    for span in [&mut spans.key, &mut spans.value] {
        *span = span.start + by..span.end + by;
    }
    spans.children.iter_mut().for_each(|child| shift(child, by));
}

/// With blanks in place of each comment and trailing comma.
fn without_extras(text: &str) -> Cow<'_, str> {
    let (mut extras, mut comma, mut at) = (Vec::new(), None, 0);
    let bytes = text.as_bytes();
    while at < bytes.len() {
        let rest = &bytes[at..];
        let comment = match rest {
            [b'/', b'/', ..] => Some(memchr::memchr(b'\n', rest).unwrap_or(rest.len())),
            [b'/', b'*', inside @ ..] => match memchr::memmem::find(inside, b"*/") {
                Some(length) => Some(length + 4),
                None => break,
            },
            _ => None,
        };
        match (comment, rest[0]) {
            (Some(length), _) => extras.push(at..at + length),
            (_, b',') => comma = Some(at..at + 1),
            (_, b']' | b'}') => extras.extend(comma.take()),
            (_, byte) if !byte.is_ascii_whitespace() => comma = None,
            _ => {}
        }
        at += comment.unwrap_or_else(|| if rest[0] == b'"' { string_length(rest) } else { 1 });
    }
    if extras.is_empty() {
        return text.into();
    }
    let mut blanked = bytes.to_vec();
    extras.into_iter().for_each(|extra| blanked[extra].fill(b' '));
    String::from_utf8_lossy(&blanked).into_owned().into()
}

fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != b'"' {
        at += 1 + usize::from(text[at] == b'\\');
    }
    at + 1
}
