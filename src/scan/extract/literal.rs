//! Reads a string: its text with the escapes decoded, and its interpolations.

use std::sync::Arc;

use tree_sitter::Node;

use super::pattern::{line_of, operands};
use super::reader::Reader;
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::outline::{Expr, Literal, Operation};

/// A longer string is data. No one reads such a message, and a record has a limit of its own.
const MAX_LENGTH: usize = 8 * 1024;

impl<'a> Reader<'a> {
    pub fn string(&self, node: Node<'a>) -> Expr {
        let source = self.source(node);
        if source.len() > MAX_LENGTH {
            return Expr::Unknown(None);
        }
        let quoting = (self.syntax.language.quoting)(source);
        let (mut start, end) =
            (node.start_byte() + quoting.open, node.end_byte().saturating_sub(quoting.close));
        let indent = quoting.is_indented.then(|| {
            start += self.text.get(start..end).and_then(|body| body.find('\n')).map_or(0, |at| at + 1);
            shared_indent(self.text.get(start..end).unwrap_or(""))
        });
        let first = start;
        let text = |start: usize, end: usize| {
            let written = self.text.get(start..end).unwrap_or("");
            let written =
                indent.map_or_else(|| written.to_owned(), |by| unindented(written, by, start == first));
            self.text_at(
                node,
                quoting.escapes.map_or_else(|| written.clone(), |escapes| escapes.decode(&written)),
            )
        };
        let mut pieces = Vec::new();
        let may_interpolate = source.contains(['{', '$', '#']);
        for child in if may_interpolate { operands(node) } else { Vec::new() } {
            let Some(form) = self.forms.of(child).filter(|form| form.has("interpolation")) else { continue };
            let written = self.source(child);
            let is_placeholder = message_text::placeholders(written).next() == Some(written);
            // A format, as in `{name!r}`, changes the text.
            let inner = form.node("inner").filter(|inner| child.end_byte() - inner.end_byte() <= 1);
            let value = inner.map_or(Expr::Unknown(None), |inner| self.expression(inner));
            let shown = self.name(if is_placeholder { written } else { PLACEHOLDER });
            pieces.extend([text(start, child.start_byte()), Expr::of(Operation::Named(shown), [value])]);
            start = child.end_byte();
        }
        pieces.push(text(start, end));
        if pieces.len() == 1 { pieces.remove(0) } else { Expr::of(Operation::Join, pieces) }
    }

    pub fn text_at(&self, node: Node, text: String) -> Expr {
        Expr::Text(Arc::new(Literal { text: text.into(), at: node.start_byte() as u32, line: line_of(node) }))
    }
}

/// The line of the closing quotes counts even if nothing else is on it.
fn shared_indent(body: &str) -> usize {
    let counted = body.split('\n').filter(|line| !line.trim().is_empty()).chain(body.rsplit('\n').next());
    counted.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0)
}

fn unindented(text: &str, indent: usize, starts_line: bool) -> String {
    let line = |(index, line): (usize, &str)| {
        let line = if index > 0 || starts_line { line.get(indent..).unwrap_or("") } else { line };
        line.to_owned()
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}
