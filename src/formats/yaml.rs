//! YAML, from the events of yaml-rust2. Its own loader gives no places, and reads the code `0042` as a number.

use std::ops::Range;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::tree::{Node, Parsed, Spans};
use super::{Fault, MAX_DEPTH};

/// What to do with valid YAML that the tree cannot hold, such as an alias, or that likely lacks its quotes.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// For a file that is published, whose writer can mend it.
    Refuse,
    /// For a file that is only searched.
    #[cfg_attr(not(feature = "scan-core"), expect(dead_code, reason = "only scan searches"))]
    Allow,
}

/// Parses the part `content` of `text`.
pub fn parse(text: &str, content: Range<usize>, loss: Loss) -> Parsed<'static> {
    let mut lines = vec![Vec::new()];
    for (at, c) in text[content.clone()].char_indices() {
        lines.last_mut().into_iter().for_each(|line| line.push(content.start + at));
        if c == '\n' {
            lines.push(Vec::new());
        }
    }
    Yaml { text, parser: Parser::new_from_str(&text[content.clone()]), lines, end: content.end, loss }
        .document()
}

struct Yaml<'a> {
    text: &'a str,
    parser: Parser<std::str::Chars<'a>>,
    /// The offset of each character of the content, line by line.
    lines: Vec<Vec<usize>>,
    end: usize,
    loss: Loss,
}

impl Yaml<'_> {
    /// Several documents, with `---` between them, are a list.
    fn document(&mut self) -> Parsed<'static> {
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

    fn value(&mut self, event: Event, at: usize, depth: usize) -> Parsed<'static> {
        let mut spans = Spans::leaf(at..at + 1);
        let node = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= MAX_DEPTH => {
                return Err(Fault::too_deep(spans.value));
            }
            Event::Scalar(text, style, anchor, tag) => {
                // YAML would drop the first word of an unquoted `&str is empty` or `!ok was set`.
                if anchor != 0 || tag.is_some_and(|tag| tag.handle == "!" || tag.handle.is_empty()) {
                    self.lose("a word that starts with `&` or `!` is left out here; quote the text", &spans)?;
                }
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
                        self.lose("a key must be text; quote this", &place)?;
                        continue;
                    };
                    members.push((key.to_owned().into(), node));
                    spans.children.push(Spans { key: place.value, ..child });
                }
                Node::Object(members)
            }
            // A few lines of aliases can stand for gigabytes.
            _ => self.lose("aliases are not supported", &spans).map(|()| Node::Null)?,
        };
        Ok((node, spans))
    }

    /// YAML would drop the end of an unquoted `no user #{name}` or `bad argument #1`, as a comment.
    fn plain(&self, text: String, spans: &Spans) -> Result<Node<'static>, Fault> {
        let comment = self.text[spans.value.end..].strip_prefix(" #").unwrap_or_default();
        if comment.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '{' | '%' | '$' | '<')) {
            self.lose("` #` starts a comment here; quote the text", spans)?;
        }
        Ok(Node::Plain(text))
    }

    fn lose(&self, reason: &str, spans: &Spans) -> Result<(), Fault> {
        if self.loss == Loss::Refuse { Err(Fault::new(reason, spans.value.clone())) } else { Ok(()) }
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
                Err(Fault::of_library(error.info(), at..at + 1))
            }
        }
    }

    /// A marker's own index counts characters in some places and bytes in others.
    fn offset(&self, marker: &Marker) -> usize {
        let line = self.lines.get(marker.line().saturating_sub(1));
        line.and_then(|line| line.get(marker.col()).or(line.last())).copied().unwrap_or(self.end)
    }
}
