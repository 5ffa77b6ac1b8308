//! A piece of source as a list of tokens: without its comments, and ready to be written on one line.

use std::ops::Range;

use tree_sitter::Node;

use super::File;
use crate::scan::languages::Mark;
use crate::text::single_spaced;

/// Nothing longer is shown, so it need not be read.
const MAX_TOKENS: usize = 400;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// What stands between it and the token before.
    gap: &'a str,
    /// How many brackets are open around it. A bracket is not inside itself.
    depth: usize,
}

impl Token<'_> {
    pub fn is_spaced(&self) -> bool {
        !self.gap.is_empty()
    }
}

impl<'a> File<'a> {
    pub(super) fn tokens(&self, node: Node<'a>) -> Option<Vec<Token<'a>>> {
        self.tokens_in(node, node.byte_range())
    }

    /// The tokens of `node` in `range`, or nothing if they are too many or the grammar could not read them.
    /// A string is one token.
    pub(super) fn tokens_in(&self, node: Node<'a>, range: Range<usize>) -> Option<Vec<Token<'a>>> {
        let (mut tokens, mut depth, mut end) = (Vec::new(), 0_usize, range.start);
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let is_outside = node.end_byte() <= range.start || node.start_byte() >= range.end;
            if is_outside || self.is(node, Mark::Comment) || self.is(node, Mark::Annotation) {
                continue;
            }
            if node.is_error() || tokens.len() > MAX_TOKENS {
                return None;
            }
            if node.child_count() > 0 && !self.is(node, Mark::Literal) {
                let first = pending.len();
                pending.extend(node.children(&mut node.walk()).take_while(|it| it.start_byte() < range.end));
                pending[first..].reverse();
                continue;
            }
            let text = self.text_of(node);
            if text.trim_matches(['\\', '\n']).is_empty() {
                continue;
            }
            // To one grammar, `!is` is two tokens.
            if let Some(not) = tokens.last_mut().filter(|last: &&mut Token| last.text == "!")
                && matches!(text, "is" | "in")
            {
                (not.text, end) = (&self.text[end - 1..node.end_byte()], node.end_byte());
                continue;
            }
            depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
            tokens.push(Token {
                text,
                gap: &self.text[end.min(node.start_byte())..node.start_byte()],
                depth,
            });
            depth += usize::from(matches!(text, "(" | "[" | "{"));
            end = node.end_byte();
        }
        Some(tokens).filter(|tokens| !tokens.is_empty())
    }
}

/// The tokens as they were written, but on one line.
pub fn line(tokens: &[Token]) -> String {
    let mut line = String::new();
    for token in tokens {
        let closes = matches!(token.text, ")" | "]");
        let is_tight = token.gap.contains('\n')
            && (closes
                || line.ends_with(['(', '[', '.']) && !line.ends_with("..")
                || matches!(token.text, "." | "?." | "&." | ","));
        if is_tight && closes && line.ends_with(',') {
            line.pop();
        }
        if token.is_spaced() && !is_tight && !line.is_empty() {
            line.push(' ');
        }
        line.push_str(token.text);
    }
    match line.contains('\n') {
        true => single_spaced(&line),
        false => line,
    }
}

/// The tokens that no bracket encloses, with their places.
pub fn outermost<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    let depth = tokens.first().map_or(0, |token| token.depth);
    tokens.iter().enumerate().filter(move |(_, token)| token.depth == depth)
}

/// The parts between the `separators` that no bracket encloses.
pub fn split<'t, 'a>(tokens: &'t [Token<'a>], separators: &[&str]) -> Vec<&'t [Token<'a>]> {
    let depth = tokens.first().map_or(0, |token| token.depth);
    tokens.split(|token| token.depth == depth && separators.contains(&token.text)).collect()
}

/// `a` for `((a))`, but `(a) + (b)` as it is.
pub fn unwrapped<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [first, inner @ .., last] = tokens
        && (first.text, last.text) == ("(", ")")
        && !inner.is_empty()
        && inner.iter().all(|token| token.depth > first.depth)
    {
        tokens = inner;
    }
    tokens
}
