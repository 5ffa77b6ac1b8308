//! Cuts one line into tokens, from a given state of its grammar.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use syntect::parsing::{ParseState, ScopeStack, ScopeStackOp, SyntaxReference};

use super::class::Class;
use super::grammar::Grammar;

/// Where a grammar stands between two lines.
#[derive(Clone, PartialEq)]
pub struct State {
    parser: ParseState,
    scopes: ScopeStack,
}

impl State {
    pub fn new(syntax: &SyntaxReference) -> Self {
        Self { parser: ParseState::new(syntax), scopes: ScopeStack::new() }
    }

    pub fn is_in_code(&self) -> bool {
        Class::of(self.scopes.as_slice()).is_code()
    }
}

/// A run of one class, which starts and ends between characters.
pub struct Token {
    pub class: Class,
    range: Range<u16>,
}

impl Token {
    pub fn range(&self) -> Range<usize> {
        self.range.start.into()..self.range.end.into()
    }
}

pub struct Parsed {
    /// They cover the line, and no two neighbours have the same class.
    pub tokens: Vec<Token>,
    pub operations: Vec<(usize, ScopeStackOp)>,
    /// `None` where it is known to be the state at the start.
    pub end: Option<State>,
}

/// `None` if the grammar fails on the line, or the line is too long for a [`Token`] to point into.
pub fn parse(grammar: &Grammar, start: &State, text: &str) -> Option<Parsed> {
    u16::try_from(text.len()).ok()?;
    let mut end = start.clone();
    let terminated = [text, "\n"].concat();
    // syntect panics if a pattern that it builds from the line's own text does not compile.
    let parse = AssertUnwindSafe(|| end.parser.parse_line(&terminated, &grammar.syntaxes));
    let operations = catch_unwind(parse).ok()?.ok()?;
    let tokens = tokens(grammar, text, &operations, &mut end.scopes)?;
    Some(Parsed { tokens, operations, end: Some(end) })
}

/// For a line of code in which no rule of the grammar matches, and which so leaves the state as it is.
pub fn unmatched(grammar: &Grammar, start: &State, text: &str) -> Parsed {
    let mut tokens = Vec::with_capacity(16);
    push_tokens(&mut tokens, grammar, &start.scopes, text, 0..text.len());
    Parsed { tokens, operations: Vec::new(), end: None }
}

/// Leaves `scopes` as they are at the end of the line.
fn tokens(
    grammar: &Grammar,
    text: &str,
    operations: &[(usize, ScopeStackOp)],
    scopes: &mut ScopeStack,
) -> Option<Vec<Token>> {
    let (mut tokens, mut start) = (Vec::with_capacity(16), 0);
    for (at, operation) in operations.iter().chain([&(text.len(), ScopeStackOp::Noop)]) {
        let end = text.floor_char_boundary(*at);
        if end > start {
            push_tokens(&mut tokens, grammar, scopes, text, start..end);
            start = end;
        }
        scopes.apply(operation).ok()?;
    }
    Some(tokens)
}

/// Appends those of `range`, all of which has the same `scopes`.
fn push_tokens(
    tokens: &mut Vec<Token>,
    grammar: &Grammar,
    scopes: &ScopeStack,
    text: &str,
    range: Range<usize>,
) {
    let mut push = |class: Class, range: Range<usize>| match tokens.last_mut() {
        _ if range.is_empty() => {}
        Some(last) if last.class == class => last.range.end = range.end as u16,
        _ => tokens.push(Token { class, range: range.start as u16..range.end as u16 }),
    };
    match Class::of(scopes.as_slice()) {
        Class::Words => grammar.vocabulary.split(text, range, &mut push),
        class => push(class, range),
    }
}
