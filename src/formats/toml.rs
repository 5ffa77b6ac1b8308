//! TOML, through the toml crate.

use std::ops::Range;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::tree::{Node, Parsed, Spans};
use super::{Fault, MAX_DEPTH};

/// Parses the part `content` of `text`.
pub fn parse(text: &str, content: Range<usize>) -> Parsed<'static> {
    let toml = Toml { text, offset: content.start };
    let table = DeTable::parse(&text[content]).map_err(|error| {
        Fault::of_library(error.message(), toml.in_file(error.span().unwrap_or_default()))
    })?;
    toml.value(Spanned::new(table.span(), DeValue::Table(table.into_inner())), 0)
}

struct Toml<'a> {
    text: &'a str,
    offset: usize,
}

impl Toml<'_> {
    fn value(&self, value: Spanned<DeValue>, depth: usize) -> Parsed<'static> {
        let mut spans = Spans::leaf(self.in_file(value.span()));
        let written = self.text.get(spans.value.clone()).unwrap_or_default();
        let as_written = || Node::from(written.to_owned());
        let node = match value.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if depth >= MAX_DEPTH => {
                return Err(Fault::too_deep(spans.value));
            }
            DeValue::String(text) if written.contains("\r\n") => text.replace("\r\n", "\n").into(),
            DeValue::String(text) => text.into_owned().into(),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| as_written(), |number| Node::Number(number.into())),
            DeValue::Float(number) => {
                number.as_str().parse().ok().and_then(Number::from_f64).map_or_else(as_written, Node::Number)
            }
            DeValue::Boolean(value) => Node::Bool(value),
            DeValue::Datetime(_) => as_written(),
            DeValue::Array(array) => {
                let items;
                (items, spans.children) =
                    array.into_iter().map(|item| self.value(item, depth + 1)).collect::<Result<_, _>>()?;
                Node::List(items)
            }
            DeValue::Table(table) => {
                let mut members = Vec::new();
                for (key, value) in table {
                    let (node, child) = self.value(value, depth + 1)?;
                    spans.children.push(Spans { key: self.in_file(key.span()), ..child });
                    members.push((key.into_inner().into_owned().into(), node));
                }
                Node::Object(members)
            }
        };
        Ok((node, spans))
    }

    fn in_file(&self, span: Range<usize>) -> Range<usize> {
        self.offset + span.start..self.offset + span.end
    }
}
