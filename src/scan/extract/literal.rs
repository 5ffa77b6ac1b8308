//! Reads a string: its text with the escapes decoded, and its interpolations.

use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Node;

use super::pattern::line_of;
use super::reader::Reader;
use crate::model::message;
use crate::scan::languages::Mark;
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::outline::{Expr, Literal, Operation};

/// A longer string is data. No one reads such a message, and a record has a limit of its own.
const MAX_LENGTH: usize = 8 * 1024;

impl<'a> Reader<'a> {
    pub fn string(&self, node: Node<'a>) -> Expr {
        let body = self.heredoc_body(node).unwrap_or(node);
        let source = self.text.get(node.start_byte()..node.end_byte().max(body.end_byte())).unwrap_or("");
        if source.len() > MAX_LENGTH {
            return Expr::Unknown(None);
        }
        let quoting = (self.syntax.language.quoting)(source, &self.syntax.language.escapes);
        let (mut start, end) = (
            body.start_byte() + quoting.open,
            (node.start_byte() + source.len()).saturating_sub(quoting.close),
        );
        let indent = quoting.is_indented.then(|| {
            start += self.text.get(start..end).and_then(|body| body.find('\n')).map_or(0, |at| at + 1);
            shared_indent(self.text.get(start..end).unwrap_or(""))
        });
        let first = start;
        let text = |start: usize, end: usize| {
            let written = self.text.get(start..end).unwrap_or("");
            let written =
                indent.map_or_else(|| written.to_owned(), |by| unindented(written, by, start == first));
            let decoded = quoting.escapes.map_or_else(|| written.clone(), |escapes| escapes.decode(&written));
            self.text_at(node, (quoting.finish)(decoded))
        };
        let mut pieces = Vec::new();
        let values =
            if source.contains(['{', '$', '#', '(']) { self.interpolations(body) } else { Vec::new() };
        for (mut place, value) in values {
            // The shell's grammar counts the blanks between two values to the second.
            place.start = place.end - self.text[place.clone()].trim_start().len();
            if place.start < start {
                continue;
            }
            let shown = self.name(&placeholder(&self.text[place.clone()]));
            pieces.extend([text(start, place.start), Expr::of(Operation::Named(shown), [value])]);
            start = place.end;
        }
        pieces.push(text(start, end));
        if pieces.len() == 1 { pieces.remove(0) } else { Expr::of(Operation::Join, pieces) }
    }

    /// The body of a heredoc is a child of `string`, or a node of its own after the line that opens it.
    fn heredoc_body(&self, string: Node<'a>) -> Option<Node<'a>> {
        let tag = self.source(string).strip_prefix("<<")?.trim_matches(['~', '-', '\'', '"']);
        let is_body = |node: &Node<'a>| self.shapes.is(*node, Mark::Heredoc);
        if string.child_count() > 0 {
            return string.children(&mut string.walk()).find(is_body);
        }
        let mut end = string.end_byte();
        // One line may open several, whose bodies follow each other.
        loop {
            let next_line = end + self.text[end..].find('\n')? + 1;
            let inner = self.root.descendant_for_byte_range(next_line, next_line + 1);
            let body = std::iter::successors(inner, Node::parent).take(3).find(is_body)?;
            if self.source(body).ends_with(tag) {
                return Some(body);
            }
            end = body.end_byte();
        }
    }

    fn interpolations(&self, body: Node<'a>) -> Vec<(Range<usize>, Expr)> {
        let children: Vec<_> = body.children(&mut body.walk()).collect();
        let sign = |at: Option<usize>, capture| {
            children.get(at?).filter(|sign| self.forms.of(**sign).is_some_and(|form| form.has(capture)))
        };
        let interpolation = |(at, &child): (usize, &Node<'a>)| {
            let form = self.forms.of(child).filter(|form| form.has("interpolation"))?;
            let value = match form.node("inner") {
                // A format, as in `{name!r}`, changes the text.
                Some(inner) if child.end_byte() - inner.end_byte() > 1 => Expr::Unknown(None),
                inner => self.expression(inner.unwrap_or(child)),
            };
            // The signs around a value may be its siblings.
            let opening = sign(at.checked_sub(1), "opening");
            let closing = opening.and_then(|_| sign(Some(at + 1), "closing"));
            Some((opening.unwrap_or(&child).start_byte()..closing.unwrap_or(&child).end_byte(), value))
        };
        children.iter().enumerate().filter_map(interpolation).collect()
    }

    pub fn text_at(&self, node: Node, text: String) -> Expr {
        Expr::Text(Arc::new(Literal { text: text.into(), at: node.start_byte() as u32, line: line_of(node) }))
    }
}

/// How an interpolation is shown. `$HOME` and `$1` get braces, without which they would read as text.
fn placeholder(written: &str) -> String {
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if message_text::placeholders(written).next() == Some(written) && message::readable(written) == written {
        return written.to_owned();
    }
    written.strip_prefix('$').filter(is_name).map_or(PLACEHOLDER.to_owned(), |name| format!("${{{name}}}"))
}

/// The blanks before the closing quotes count even if nothing else is on their line.
fn shared_indent(body: &str) -> usize {
    let last = body.rsplit('\n').next().filter(|last| !last.is_empty());
    let counted = body.split('\n').filter(|line| !line.trim().is_empty()).chain(last);
    counted.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0)
}

fn unindented(text: &str, indent: usize, starts_line: bool) -> String {
    let line = |(index, line): (usize, &str)| {
        let line = if index > 0 || starts_line { line.get(indent..).unwrap_or("") } else { line };
        line.to_owned()
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}
