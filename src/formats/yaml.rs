//! YAML, from the events of yaml-rust2. Its own loader gives no places, and reads the code `0042` as a number.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::tree::{Members, Node, Parsed, Spans};
use super::{Fault, MAX_DEPTH};

/// What to do with valid YAML that the tree cannot hold, such as a list for a key, or that likely lacks its quotes.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// For a file that is published, whose writer can mend it.
    Refuse,
    /// For a file that is only searched.
    #[cfg_attr(not(feature = "scan-core"), expect(dead_code, reason = "only scan searches"))]
    Allow,
}

/// What one value weighs beside its text, in bytes.
const VALUE_WEIGHT: usize = 100;
/// A few lines of aliases can stand for gigabytes. The copies may weigh so many times the text, up to a ceiling.
const COPIES_PER_BYTE: usize = 100;
const MAX_COPIES: usize = 128 << 20;
/// Each quoted text with too little indentation costs one more parse. In all, so many bytes are parsed again.
const MAX_PARSED_AGAIN: usize = 64 << 20;
const UNDER_INDENTED: &str = "invalid indentation in quoted scalar";
/// YAML would drop the first word of an unquoted `&str is empty` or `!ok was set`.
const DROPPED_WORD: &str = "a word that starts with `&` or `!` is left out here; quote the text";

/// Parses the part `content` of `text`.
pub fn parse(text: &str, content: Range<usize>, loss: Loss) -> Parsed<'static> {
    let ends = memchr::memchr_iter(b'\n', text[content.clone()].as_bytes());
    let lines: Vec<usize> =
        [content.start].into_iter().chain(ends.map(|end| content.start + end + 1)).collect();
    let (mut source, mut parsed_again) = (Cow::from(&text[content.clone()]), 0);
    loop {
        let outcome = Yaml {
            text: &text[..content.end],
            parser: Parser::new_from_str(&source),
            lines: &lines,
            last: (0, 0, content.start),
            anchors: HashMap::default(),
            unused: BTreeMap::new(),
            allowance: (COPIES_PER_BYTE * content.len()).min(MAX_COPIES),
            loss,
        }
        .document();
        match outcome {
            // The specification forbids such a text, but most parsers take it, so files have it.
            Err(fault) if fault.reason == UNDER_INDENTED && parsed_again < MAX_PARSED_AGAIN => {
                let line = lines.partition_point(|&start| start <= fault.span.start) - 1;
                source = indented(&source, line, fault.span.start - lines[line]).ok_or(fault)?.into();
                parsed_again += source.len().max(MAX_PARSED_AGAIN >> 9);
            }
            outcome => return outcome,
        }
    }
}

/// `source` with more indentation in the quoted text that starts on `line`, at the byte `column`. `None` if more
/// than a comment follows its closing quote, which is then likelier the opening one of another text.
fn indented(source: &str, line: usize, column: usize) -> Option<String> {
    let start = source.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column;
    let mut characters = source.get(start..)?.char_indices().peekable();
    let (_, quote) = characters.next().filter(|(_, first)| matches!(first, '"' | '\''))?;
    let end = loop {
        match characters.next()? {
            (_, '\\') if quote == '"' => _ = characters.next(),
            (_, '\'') if quote == '\'' && characters.next_if(|(_, next)| *next == '\'').is_some() => {}
            (at, character) if character == quote => break start + at,
            _ => {}
        }
    };
    let after = source[end + 1..].lines().next().unwrap_or_default().trim();
    let inside = source[start..end].replace('\n', &format!("\n{}", " ".repeat(column.min(MAX_DEPTH) + 1)));
    (after.is_empty() || after.starts_with('#')).then(|| [&source[..start], &inside, &source[end..]].concat())
}

struct Yaml<'a> {
    text: &'a str,
    parser: Parser<std::str::Chars<'a>>,
    /// The offset of each line of the content.
    lines: &'a [usize],
    /// The line, column and offset of the latest marker, from which the next is usually a few characters away.
    last: (usize, usize, usize),
    anchors: HashMap<usize, (Node<'static>, Spans)>,
    /// The unquoted texts with an anchor that no alias has named so far.
    unused: BTreeMap<usize, Range<usize>>,
    /// What further copies may weigh.
    allowance: usize,
    loss: Loss,
}

/// Adds the members of what stands under `<<`, an object or a list of them, but for those that are there already.
fn merge(node: Node<'static>, places: Spans, members: &mut Members<'static>, spans: &mut Spans) {
    match node {
        Node::List(items) => items
            .into_iter()
            .zip(places.children)
            .for_each(|(node, places)| merge(node, places, members, spans)),
        Node::Object(more) => {
            let own: HashSet<_> = members.iter().map(|(key, _)| key.clone()).collect();
            for (member, place) in
                more.into_iter().zip(places.children).filter(|((key, _), _)| !own.contains(key))
            {
                members.push(member);
                spans.children.push(place);
            }
        }
        _ => {}
    }
}

/// What `node` weighs, and how many levels it has.
fn measure(node: &Node) -> (usize, usize) {
    let add = |(weight, levels): (usize, usize), (more, inner): (usize, usize)| {
        (weight + more, levels.max(inner + 1))
    };
    match node {
        Node::List(items) => items.iter().map(measure).fold((VALUE_WEIGHT, 1), add),
        Node::Object(members) => {
            let keys: usize = members.iter().map(|(key, _)| key.len()).sum();
            members.iter().map(|(_, value)| measure(value)).fold((VALUE_WEIGHT + keys, 1), add)
        }
        _ => (VALUE_WEIGHT + node.as_text().map_or(0, str::len), 0),
    }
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
        if let Some((_, span)) = self.unused.pop_first() {
            self.lose(DROPPED_WORD, &Spans::leaf(span))?;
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
        let anchor = match event {
            Event::Scalar(_, _, anchor, _)
            | Event::SequenceStart(anchor, _)
            | Event::MappingStart(anchor, _) => anchor,
            _ => 0,
        };
        let node = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= MAX_DEPTH => {
                return Err(Fault::too_deep(spans.value));
            }
            Event::Scalar(text, style, _, tag) => {
                if tag.is_some_and(|tag| tag.handle == "!" || tag.handle.is_empty()) {
                    self.lose(DROPPED_WORD, &spans)?;
                }
                let is_plain = style == TScalarStyle::Plain;
                self.unused.extend((anchor != 0 && is_plain).then(|| (anchor, spans.value.clone())));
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
                let mut merged = Vec::new();
                while let (Some((key, place)), Some((node, child))) = (children.next(), children.next()) {
                    let Some(key) = key.as_text() else {
                        self.lose("a key must be text; quote this", &place)?;
                        continue;
                    };
                    if key == "<<" && !self.text[place.value.start..].starts_with(['"', '\'']) {
                        merged.push((node, child));
                        continue;
                    }
                    members.push((key.to_owned().into(), node));
                    spans.children.push(Spans { key: place.value, ..child });
                }
                merged.into_iter().for_each(|(node, child)| merge(node, child, &mut members, &mut spans));
                Node::Object(members)
            }
            Event::Alias(anchor) => {
                self.unused.remove(&anchor);
                let Some((node, named)) = self.anchors.get(&anchor).cloned() else {
                    return Err(Fault::new("this alias stands inside what it names", spans.value));
                };
                self.charge(&node, depth, &spans)?;
                spans.children = named.children;
                node
            }
            _ => Node::Null,
        };
        if anchor != 0 {
            self.charge(&node, depth, &spans)?;
            self.anchors.insert(anchor, (node.clone(), spans.clone()));
        }
        Ok((node, spans))
    }

    /// Counts a copy of `node` against the limits.
    fn charge(&mut self, node: &Node, depth: usize, spans: &Spans) -> Result<(), Fault> {
        let (weight, levels) = measure(node);
        let too_much = || Fault::new("its aliases stand for too much text", spans.value.clone());
        self.allowance = self.allowance.checked_sub(weight).ok_or_else(too_much)?;
        if depth + levels > MAX_DEPTH { Err(Fault::too_deep(spans.value.clone())) } else { Ok(()) }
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
    fn offset(&mut self, marker: &Marker) -> usize {
        let (line, column) = (marker.line().saturating_sub(1), marker.col());
        let Some(&start) = self.lines.get(line) else { return self.text.len() };
        let end = self.lines.get(line + 1).map_or(self.text.len(), |next| next - 1);
        let (known, from) = if self.last.0 == line { (self.last.1, self.last.2) } else { (0, start) };
        let found = match column.checked_sub(known) {
            Some(ahead) => self.text[from..end].char_indices().nth(ahead).map(|(at, _)| from + at),
            None => {
                self.text[start..from].char_indices().nth_back(known - column - 1).map(|(at, _)| start + at)
            }
        };
        self.last = found.map_or(self.last, |at| (line, column, at));
        found.unwrap_or(end)
    }
}
