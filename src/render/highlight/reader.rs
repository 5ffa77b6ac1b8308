//! Reads lines through a memo, since the excerpts of one file overlap and most lines repeat.
//!
//! A line's tokens depend only on its language, its text and the state at its start, so the memo
//! never shows in the output. Each thread has its own, which is emptied when it grows too large.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

use super::grammar::Grammar;
use super::languages;
use super::line::{self, State, Token};
use super::penalty;
use crate::model::Language;
use crate::render::html::Html;

const MEMO_BYTES: usize = 1 << 20;
/// Roughly what a state holds on the heap.
const STATE_BYTES: usize = 1000;
/// States can only be compared, not hashed, so a new one is looked for among this many.
const STATES_SEARCHED: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateId(usize);

/// A line as it reads from one state.
#[derive(Clone)]
pub struct Line {
    /// Evidence that the line does not start in that state.
    pub penalty: u32,
    pub end: StateId,
    /// Empty for plain text.
    tokens: Range<usize>,
}

/// Reads one language. Without a grammar, every line is plain text.
pub struct Reader {
    grammar: Option<&'static Grammar>,
    states: Vec<State>,
    /// The state after an empty first line.
    in_code: StateId,
    /// By the hash of the start and the text. Texts and tokens lie end to end in two buffers,
    /// because small allocations that live long slow down syntect's many short ones.
    memo: HashMap<u64, Known>,
    texts: String,
    tokens: Vec<Token>,
}

struct Known {
    start: StateId,
    text: Range<usize>,
    line: Line,
}

/// Lends this thread's reader of `language`. Its states and lines hold only during the call.
pub fn with<T>(language: Option<Language>, read: impl FnOnce(&mut Reader) -> T) -> T {
    thread_local! {
        static READERS: RefCell<HashMap<Option<Language>, Reader>> = RefCell::default();
    }
    READERS.with_borrow_mut(|readers| {
        let result = read(readers.entry(language).or_insert_with(|| Reader::new(language)));
        if readers.values().map(Reader::bytes).sum::<usize>() > MEMO_BYTES {
            readers.clear();
        }
        result
    })
}

impl Reader {
    fn new(language: Option<Language>) -> Self {
        let grammar = language.and_then(languages::grammar);
        let states = Vec::from_iter(grammar.map(Grammar::first_state));
        let mut reader = Self {
            grammar,
            states,
            in_code: StateId(0),
            memo: HashMap::default(),
            texts: String::new(),
            tokens: Vec::new(),
        };
        reader.in_code = reader.state_after("");
        reader
    }

    pub fn openers(&self) -> &'static [String] {
        self.grammar.map_or(&[], |grammar| &grammar.openers)
    }

    /// The state after a file's first line, if that is `opener`.
    pub fn state_after(&mut self, opener: &str) -> StateId {
        self.read(StateId(0), opener).end
    }

    pub fn is_in_code(&self, id: StateId) -> bool {
        self.states.get(id.0).is_none_or(State::is_in_code)
    }

    /// A line that cannot be highlighted is plain text, and leaves the state as it was.
    pub fn read(&mut self, start: StateId, text: &str) -> Line {
        let plain = Line { penalty: 0, end: start, tokens: 0..0 };
        let Some(grammar) = self.grammar.filter(|grammar| text.len() <= grammar.longest_line) else {
            return plain;
        };
        let (_, text) = self.split_indent(text);
        let key = self.memo.hasher().hash_one((start.0, text));
        if let Some(known) = self.memo.get(&key)
            && known.start == start
            && self.texts[known.text.clone()] == *text
        {
            return known.line.clone();
        }

        let state = &self.states[start.0];
        let is_unmatched =
            start == self.in_code && grammar.signs.as_ref().is_some_and(|signs| !signs.are_in(text));
        let parsed = match is_unmatched {
            true => Some(line::unmatched(grammar, state, text)),
            false => line::parse(grammar, state, text),
        };
        let line = parsed.map(|parsed| (penalty::of(grammar, state, text, &parsed), parsed));
        let line = line.map_or(plain, |(penalty, parsed)| {
            let first = self.tokens.len();
            self.tokens.extend(parsed.tokens);
            Line {
                penalty,
                end: parsed.end.map_or(start, |end| self.id_of(end)),
                tokens: first..self.tokens.len(),
            }
        });
        let first = self.texts.len();
        self.texts.push_str(text);
        self.memo.insert(key, Known { start, text: first..self.texts.len(), line: line.clone() });
        line
    }

    /// Appends `text`, which was read as `line`.
    pub fn push(&self, html: &mut Html, text: &str, line: &Line) {
        if line.tokens.is_empty() {
            return html.push_text(text);
        }
        let (indent, text) = self.split_indent(text);
        html.push_text(indent);
        for token in &self.tokens[line.tokens.clone()] {
            token.class.push_token(html, &text[token.range()]);
        }
    }

    /// Where indentation means nothing, a grammar is spared it, and more lines repeat.
    fn split_indent<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let keeps_indent = self.grammar.is_none_or(|grammar| grammar.reads_indent);
        text.split_at(if keeps_indent { 0 } else { text.len() - text.trim_ascii_start().len() })
    }

    fn id_of(&mut self, state: State) -> StateId {
        let found = self.states.iter().take(STATES_SEARCHED).position(|known| *known == state);
        StateId(found.unwrap_or_else(|| {
            self.states.push(state);
            self.states.len() - 1
        }))
    }

    fn bytes(&self) -> usize {
        let lines = self.memo.len() * size_of::<(u64, Known)>();
        lines + self.texts.len() + size_of_val(&*self.tokens) + self.states.len() * STATE_BYTES
    }
}
