//! Penalties for signs that a line was parsed from the wrong state: a stray `*/` suggests that the
//! excerpt started inside a comment.

use std::sync::LazyLock;

use syntect::parsing::{Scope, ScopeStackOp};

use super::class::Class;
use super::grammar::Grammar;
use super::line::{Parsed, State, Token};
use super::names::first_word;

/// Most excerpts start in code.
pub const STARTS_INSIDE: u32 = 1;
/// A line of a comment or string that looks like a statement.
const CODE_IN_TEXT: u32 = 1;
/// Legal but rare, such as a line of code that starts with `* `.
const UNLIKELY: u32 = 2;
const PROSE_IN_CODE: u32 = 3;
/// Such as a `*/` that closes nothing, or a quote that its line does not close.
const ILLEGAL: u32 = 6;
/// Not decisive, because a record may point at an example in a comment.
pub const THROW_LINE_IN_TEXT: u32 = 20;

pub fn of(grammar: &Grammar, start: &State, text: &str, line: &Parsed) -> u32 {
    let weighed = [
        (has_stray_closer(grammar, text, &line.tokens), ILLEGAL),
        (!grammar.is_wordy && has_prose(text, &line.tokens), PROSE_IN_CODE),
        (!start.is_in_code() && looks_like_a_statement(grammar, text), CODE_IN_TEXT),
    ];
    marked(&line.operations)
        + weighed.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<u32>()
}

/// The weight of the worst thing that the grammar itself marks as out of place.
fn marked(operations: &[(usize, ScopeStackOp)]) -> u32 {
    static MARKS: LazyLock<Vec<(Scope, u32)>> = LazyLock::new(|| {
        let marks = [("invalid.illegal", ILLEGAL), ("invalid.unlikely", UNLIKELY)];
        marks.iter().filter_map(|&(name, weight)| Some((Scope::new(name).ok()?, weight))).collect()
    });
    // Only these exact names count: stock grammars mark every bracket that the cut left unmatched.
    let weight = |(_, operation): &(usize, ScopeStackOp)| match operation {
        ScopeStackOp::Push(scope) => MARKS.iter().find(|(mark, _)| mark == scope).map(|&(_, weight)| weight),
        _ => None,
    };
    operations.iter().filter_map(weight).max().unwrap_or(0)
}

fn has_stray_closer(grammar: &Grammar, text: &str, tokens: &[Token]) -> bool {
    let is_code = |at: usize| tokens.iter().any(|token| token.range().contains(&at) && token.class.is_code());
    let is_stray = |closer: &&str| text.rfind(closer).is_some_and(|at| is_code(at) && is_code(at + 1));
    grammar.closers.iter().filter(|closer| text.contains(**closer)).any(is_stray)
}

/// Whether the code has three plain words in a row, which sentences have and statements do not.
fn has_prose(text: &str, tokens: &[Token]) -> bool {
    let is_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_lowercase);
    tokens.iter().filter(|token| token.class == Class::Plain).any(|token| {
        let mut run = 0;
        text.as_bytes()[token.range()].split(|&byte| byte == b' ').any(|word| {
            run = if is_word(word) { run + 1 } else { 0 };
            run == 3
        })
    })
}

fn looks_like_a_statement(grammar: &Grammar, text: &str) -> bool {
    let text = text.trim_ascii();
    let word = first_word(text);
    if word.is_empty() && !text.starts_with(['}', '$', '@']) {
        return false;
    }
    let is_clause = || text.ends_with([':', ')']) || text.bytes().filter(|&byte| byte == b' ').count() <= 1;
    text.ends_with([';', '{', '}'])
        || text.contains(" = ")
        || (grammar.vocabulary.is_keyword(word) && is_clause())
}
