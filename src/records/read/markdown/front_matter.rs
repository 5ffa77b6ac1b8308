//! Parses TOML or YAML front matter into a tree, with the span of each node in the whole file.

use std::ops::Range;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::layout::{FrontMatter, Notation};
use crate::formats::tree::{Members, Node, Spans};
use crate::records::read::MAX_DEPTH;
use crate::records::read::items::keys;
use crate::records::read::problem::InputProblem;

pub type Fault = (InputProblem, Range<usize>);
type Parsed = Result<(Node<'static>, Spans), Fault>;

pub fn parse(text: &str, front_matter: &FrontMatter) -> Result<(Members<'static>, Vec<Spans>), Fault> {
    let FrontMatter { syntax, opening, content, .. } = front_matter;
    let fault = |reason: String| invalid(*syntax, reason, opening.clone());
    let content =
        content.clone().ok_or_else(|| fault(format!("no line `{}` closes it", &text[opening.clone()])))?;
    match document(text, content, *syntax)? {
        (Node::Object(members), spans) => Ok((members, spans.children)),
        (Node::Null, _) => Ok(Default::default()),
        _ => Err(fault("expected lines of `key: value`".into())),
    }
}

/// Parses the part `content` of `text`.
pub fn document(text: &str, content: Range<usize>, syntax: Notation) -> Parsed {
    match syntax {
        Notation::Toml => Toml { text, offset: content.start }.document(content),
        Notation::Yaml => Yaml::new(text, content).document(),
    }
}

fn invalid(syntax: Notation, reason: String, span: Range<usize>) -> Fault {
    // Each parser has a limit of its own, beyond ours, which it may reach first.
    if reason.contains("recursion") {
        return (InputProblem::TooDeep, span);
    }
    let language = if syntax == Notation::Toml { "TOML" } else { "YAML" };
    (InputProblem::FrontMatter { language, reason }, span)
}

struct Toml<'a> {
    text: &'a str,
    offset: usize,
}

impl Toml<'_> {
    fn document(&self, content: Range<usize>) -> Parsed {
        let table = DeTable::parse(&self.text[content]).map_err(|error| {
            invalid(
                Notation::Toml,
                error.message().to_owned(),
                self.in_file(error.span().unwrap_or_default()),
            )
        })?;
        self.value(Spanned::new(table.span(), DeValue::Table(table.into_inner())), 0)
    }

    fn value(&self, value: Spanned<DeValue>, depth: usize) -> Parsed {
        let mut spans = Spans::leaf(self.in_file(value.span()));
        let written = self.text.get(spans.value.clone()).unwrap_or_default();
        let as_written = || Node::from(written.to_owned());
        let node = match value.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if depth >= MAX_DEPTH => {
                return Err((InputProblem::TooDeep, spans.value));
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
                    // A code is a name, so `0x80004005` must not become `2147500037`.
                    let is_spelled_code = keys::same(key.get_ref(), "errorCode")
                        && value.get_ref().as_integer().is_some_and(|number| number.radix() != 10);
                    let (mut node, child) = self.value(value, depth + 1)?;
                    if is_spelled_code {
                        node = self.text[child.value.clone()].to_owned().into();
                    }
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

struct Yaml<'a> {
    text: &'a str,
    parser: Parser<std::str::Chars<'a>>,
    /// The offset of each character of the front matter, line by line.
    lines: Vec<Vec<usize>>,
    end: usize,
}

impl<'a> Yaml<'a> {
    fn new(text: &'a str, content: Range<usize>) -> Self {
        let mut lines = vec![Vec::new()];
        for (at, c) in text[content.clone()].char_indices() {
            lines.last_mut().into_iter().for_each(|line| line.push(content.start + at));
            if c == '\n' {
                lines.push(Vec::new());
            }
        }
        Self { text, parser: Parser::new_from_str(&text[content.clone()]), lines, end: content.end }
    }

    /// Several documents, with `---` between them, are a list.
    fn document(&mut self) -> Parsed {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => break,
                (Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _) => {}
                (event, at) => documents.push(self.value(event, at, 0)?),
            }
        }
        documents.retain(|(node, _)| *node != Node::Null);
        if documents.len() < 2 {
            return Ok(documents.pop().unwrap_or_default());
        }
        let (items, children) = documents.into_iter().unzip();
        Ok((Node::List(items), Spans { children, ..Spans::default() }))
    }

    fn value(&mut self, event: Event, at: usize, depth: usize) -> Parsed {
        let mut spans = Spans::leaf(at..at + 1);
        let node = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= MAX_DEPTH => {
                return Err((InputProblem::TooDeep, spans.value));
            }
            // YAML would drop the first word of an unquoted `&str is empty` or `!ok was set`.
            Event::Scalar(_, _, anchor, tag)
                if anchor != 0
                    || tag.as_ref().is_some_and(|tag| tag.handle == "!" || tag.handle.is_empty()) =>
            {
                let reason = "a word that starts with `&` or `!` is left out here; quote the text";
                return Err(invalid(Notation::Yaml, reason.into(), spans.value));
            }
            Event::Scalar(text, style, ..) => {
                let is_plain = style == TScalarStyle::Plain;
                spans.value.end =
                    self.text.ceil_char_boundary(at + text.len() + if is_plain { 0 } else { 2 });
                match text.as_str() {
                    "" | "~" | "null" | "Null" | "NULL" if is_plain => Node::Null,
                    _ if is_plain => self.plain(text, &spans)?,
                    _ => text.into(),
                }
            }
            Event::SequenceStart(..) => {
                let items;
                (items, spans.children) = self.children(depth)?.into_iter().unzip();
                Node::List(items)
            }
            Event::MappingStart(..) => {
                let (mut members, mut children) = (Vec::new(), self.children(depth)?.into_iter());
                while let (Some((key, place)), Some((node, child))) = (children.next(), children.next()) {
                    let Some(key) = key.as_text() else {
                        return Err(invalid(
                            Notation::Yaml,
                            "a key must be text; quote this".into(),
                            place.value,
                        ));
                    };
                    members.push((key.to_owned().into(), node));
                    spans.children.push(Spans { key: place.value, ..child });
                }
                Node::Object(members)
            }
            // A few lines of aliases can stand for gigabytes.
            _ => return Err(invalid(Notation::Yaml, "aliases are not supported".into(), spans.value)),
        };
        Ok((node, spans))
    }

    /// YAML would drop the end of an unquoted `no user #{name}` or `bad argument #1`, as a comment.
    fn plain(&self, text: String, spans: &Spans) -> Result<Node<'static>, Fault> {
        let comment = self.text[spans.value.end..].strip_prefix(" #").unwrap_or_default();
        if comment.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '{' | '%' | '$' | '<')) {
            return Err(invalid(
                Notation::Yaml,
                "` #` starts a comment here; quote the text".into(),
                spans.value.clone(),
            ));
        }
        Ok(Node::Plain(text))
    }

    fn children(&mut self, depth: usize) -> Result<Vec<(Node<'static>, Spans)>, Fault> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (event, at) => children.push(self.value(event, at, depth + 1)?),
            }
        }
    }

    fn next(&mut self) -> Result<(Event, usize), Fault> {
        match self.parser.next_token() {
            Ok((event, marker)) => Ok((event, self.offset(&marker))),
            Err(error) => {
                let at = self.offset(error.marker());
                Err(invalid(Notation::Yaml, error.info().to_owned(), at..at + 1))
            }
        }
    }

    /// A marker's own index counts characters in some places and bytes in others.
    fn offset(&self, marker: &Marker) -> usize {
        let line = self.lines.get(marker.line().saturating_sub(1));
        line.and_then(|line| line.get(marker.col()).or(line.last())).copied().unwrap_or(self.end)
    }
}
