//! The sentences in the code that no throw site has used.

use foldhash::HashSet;

use super::symbols::Symbols;
use super::value::Origin;
use crate::scan::outline::{CallKind, Expr, Literal};
use crate::scan::text_kind;

/// A string that reads as a sentence, and got no record.
pub struct Missed {
    pub path: String,
    pub line: u32,
    pub text: String,
    pub taker: Taker,
}

/// What is done with a string.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Taker {
    /// As the config would name it.
    Function(String),
    Returned,
    /// In a variable, a constant, an object or a list.
    Stored,
    /// Nothing is known, since the grammar could not read the code.
    Unparsed,
}

pub fn find(symbols: &Symbols, used: &HashSet<Origin>) -> Vec<Missed> {
    let mut missed = Vec::new();
    for (file, (path, outline)) in symbols.files.iter().enumerate() {
        let mut seen = HashSet::default();
        let mut add = |expression: &Expr, taker: &Taker| {
            let literals = expression.literals();
            let is_new = |literal: &&Literal| {
                !used.contains(&Origin { file, at: literal.at, line: literal.line })
                    && seen.insert(literal.at)
            };
            let is_sentence = |literal: &&Literal| {
                text_kind::word_count(&literal.text) >= 2 && text_kind::is_prose(&literal.text)
            };
            if let Some(first) =
                literals.into_iter().filter(is_sentence).filter(is_new).collect::<Vec<_>>().first()
            {
                missed.push(Missed {
                    path: (*path).to_owned(),
                    line: first.line,
                    text: first.text.to_string(),
                    taker: taker.clone(),
                });
            }
        };
        let (functions, others): (Vec<_>, Vec<_>) =
            outline.calls.iter().partition(|call| matches!(call.kind, CallKind::Function | CallKind::New));
        for call in functions.into_iter().chain(others) {
            let taker = match call.kind {
                CallKind::Function | CallKind::New if !call.name.is_empty() => Taker::Function(call.callee()),
                CallKind::Return => Taker::Returned,
                _ => Taker::Stored,
            };
            call.arguments.iter().for_each(|argument| add(&argument.value, &taker));
        }
        outline.declarations.iter().for_each(|declaration| add(&declaration.value, &Taker::Stored));
        missed.extend(outline.unparsed.iter().map(|Literal { text, line, .. }| Missed {
            path: (*path).to_owned(),
            line: *line,
            text: text.to_string(),
            taker: Taker::Unparsed,
        }));
    }
    missed.sort_by(|one, other| (&one.path, one.line).cmp(&(&other.path, other.line)));
    missed
}
