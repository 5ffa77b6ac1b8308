//! Loads a language's grammar, with what it says about words and about where excerpts may start.

use std::collections::HashMap;
use std::sync::Arc;

use syntect::parsing::syntax_definition::{Context, ContextReference, Pattern};
use syntect::parsing::{ParseSyntaxError, SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

use super::line::{self, State};
use super::names::Vocabulary;

/// At worst our patterns take time that grows with the square of a line, and two-face's with its cube.
const MAX_LINE_LENGTH: usize = 1000;
const MAX_STOCK_LINE_LENGTH: usize = 400;

/// How comments and strings that span lines commonly open and close.
const DELIMITERS: &[(&str, &str)] = &[
    ("/*", "*/"),
    ("(*", "*)"),
    ("{-", "-}"),
    ("<!--", "-->"),
    ("#=", "=#"),
    ("<#", "#>"),
    ("#|", "|#"),
    ("=begin", "=end"),
    ("=pod", "=cut"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
];

#[derive(Default)]
pub struct Grammar {
    pub syntaxes: Arc<SyntaxSet>,
    index: usize,
    /// In bytes. Longer lines are not highlighted.
    pub longest_line: usize,
    /// Whether its patterns need the spaces at the start of a line.
    pub reads_indent: bool,
    /// Whether its code may read like a sentence, as `git remote add` does.
    pub is_wordy: bool,
    pub vocabulary: Vocabulary,
    /// Lines that open something in which an excerpt may start, the commonest first.
    pub openers: Vec<String>,
    /// Text that is out of place in code, as it can only close a comment.
    pub closers: Vec<&'static str>,
    /// `None` unless each of the grammar's files declares `signs`.
    pub signs: Option<Signs>,
}

/// In plain code, a rule can match only a line with one of these characters or a number.
/// Half of all lines have neither, and need no regular expression.
#[derive(Default)]
pub struct Signs {
    anywhere: Vec<u8>,
    /// Those of rules that only match at the start of a line.
    first: Vec<u8>,
}

impl Signs {
    pub fn are_in(&self, line: &str) -> bool {
        let bytes = line.as_bytes();
        let starts_number =
            |pair: &[u8]| pair[1].is_ascii_digit() && !pair[0].is_ascii_alphanumeric() && pair[0] != b'_';
        bytes.first().is_none_or(|first| first.is_ascii_digit() || self.first.contains(first))
            || self.anywhere.iter().any(|sign| memchr::memchr(*sign, bytes).is_some())
            || bytes.windows(2).any(starts_number)
    }
}

impl Grammar {
    /// Joins grammar files. Their lists add up; of two contexts with one name the first wins.
    pub fn own(layers: &[&str]) -> Result<Self, ParseSyntaxError> {
        let mut grammar =
            Self { longest_line: MAX_LINE_LENGTH, signs: Some(Signs::default()), ..Self::default() };
        let mut joined: Option<SyntaxDefinition> = None;
        for layer in layers {
            let mut definition = SyntaxDefinition::load_from_str(layer, true, None)?;
            let list =
                |name: &str| definition.variables.get(name).map_or("", String::as_str).split_whitespace();
            grammar.vocabulary.add(list);
            grammar.openers.extend(list("starts_inside").map(str::to_owned));
            grammar.reads_indent |= list("traits").any(|name| name == "reads_indent");
            grammar.is_wordy |= list("traits").any(|name| name == "wordy");
            grammar.signs.take_if(|_| !definition.variables.contains_key("signs"));
            if let Some(signs) = &mut grammar.signs {
                signs.anywhere.extend(list("signs").flat_map(str::bytes));
                signs.first.extend(list("first_signs").flat_map(str::bytes));
            }
            if let Some(upper) = joined {
                definition.contexts.extend(upper.contexts);
                definition.scope = upper.scope;
            }
            joined = Some(definition);
        }
        let mut definition = joined.ok_or(ParseSyntaxError::EmptyFile)?;

        // syntect allocates for each include that it follows, at every token.
        let nested = definition.contexts.clone();
        for context in definition.contexts.values_mut() {
            context.patterns = without_includes(&context.patterns, &nested)?;
        }
        let mut builder = SyntaxSetBuilder::new();
        builder.add(definition);
        Ok(Self { syntaxes: Arc::new(builder.build()), closers: closers(&grammar.openers), ..grammar })
    }

    /// A stock grammar does not say what spans lines, so the common delimiters are tried on it.
    pub fn stock(syntaxes: Arc<SyntaxSet>, index: usize) -> Self {
        let grammar = Self {
            syntaxes,
            index,
            longest_line: MAX_STOCK_LINE_LENGTH,
            reads_indent: true,
            is_wordy: true,
            ..Self::default()
        };
        let after = |state: State, text: &str| line::parse(&grammar, &state, text)?.end;
        let spans_lines = |(opener, closer): &&(&str, &str)| {
            let inside = after(grammar.first_state(), opener).and_then(|state| after(state, "a"));
            let inside = inside.filter(|state| !state.is_in_code());
            inside.and_then(|state| after(state, closer)).is_some_and(|state| state.is_in_code())
        };
        let openers: Vec<_> = DELIMITERS.iter().filter(spans_lines).map(|pair| pair.0.to_owned()).collect();
        Self { closers: closers(&openers), openers, ..grammar }
    }

    pub fn first_state(&self) -> State {
        State::new(&self.syntaxes.syntaxes()[self.index])
    }
}

fn closers(openers: &[String]) -> Vec<&'static str> {
    let applies =
        |(opener, closer): &&(&str, &str)| opener != closer && openers.iter().any(|own| own == opener);
    DELIMITERS.iter().filter(applies).map(|&(_, closer)| closer).collect()
}

fn without_includes(
    patterns: &[Pattern],
    contexts: &HashMap<String, Context>,
) -> Result<Vec<Pattern>, ParseSyntaxError> {
    let mut flat = Vec::new();
    for pattern in patterns {
        if let Pattern::Include(ContextReference::Named { 0: name, .. }) = pattern {
            let included = contexts.get(name).ok_or(ParseSyntaxError::BadFileRef)?;
            flat.extend(without_includes(&included.patterns, contexts)?);
        } else {
            flat.push(pattern.clone());
        }
    }
    Ok(flat)
}
