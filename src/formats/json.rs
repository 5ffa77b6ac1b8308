//! JSON, through serde_json.

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::tree::{Node, Parsed, Spans};
use super::{Fault, MAX_DEPTH, span_of};
use crate::diagnostic::hint;

pub fn parse(text: &str) -> Parsed<'_> {
    let node = parse_without_spans(text)?;
    match depth(&node) {
        levels if levels > MAX_DEPTH => Err(Fault::too_deep(0..1)),
        levels => Ok((node, spans(text, levels))),
    }
}

/// Several times faster than [`parse`], for callers that need [`spans`] only when something is wrong.
pub fn parse_without_spans(text: &str) -> Result<Node<'_>, Fault> {
    serde_json::from_str(text).map_err(|error| fault(text, &error))
}

fn depth(node: &Node) -> usize {
    match node {
        Node::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Node::Object(members) => 1 + members.iter().map(|(_, value)| depth(value)).max().unwrap_or(0),
        _ => 0,
    }
}

fn fault(text: &str, error: &serde_json::Error) -> Fault {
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
    Fault { help, ..Fault::of_library(reason, at..at + 1) }
}

/// The spans of valid JSON, down to `levels` below its top.
pub fn spans(text: &str, levels: usize) -> Spans {
    spans_within(text, text, levels)
}

fn spans_within(text: &str, value: &str, levels: usize) -> Spans {
    let mut spans = Spans::leaf(span_of(text, value));
    let Some(mut rest) = value.strip_prefix(['[', '{']).filter(|_| levels > 0) else { return spans };
    // The next key or value, as it is written. None can be read at the closing bracket.
    let mut next = || {
        rest = rest.trim_start().trim_start_matches([',', ':']).trim_start();
        let part = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[part.len()..];
        Some(part)
    };
    while let Some(first) = next() {
        spans.children.push(match value.starts_with('{').then(&mut next).flatten() {
            Some(member) => Spans { key: span_of(text, first), ..spans_within(text, member, levels - 1) },
            None => spans_within(text, first, levels - 1),
        });
    }
    spans
}
