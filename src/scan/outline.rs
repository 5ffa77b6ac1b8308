//! What one file says that can matter to an error: its calls, constants, functions and classes.
//!
//! An outline is plain data, the same for every language, and refers to other files only by name.
//! `extract` makes it, and `resolve` reads a project's outlines together.

use std::sync::Arc;

use super::languages::{Language, Role};
use crate::model::CodeFacts;

pub type Name = Arc<str>;

#[derive(Default)]
pub struct Outline {
    /// Nothing for a message bundle.
    pub language: Option<&'static Language>,
    /// Those that may take a message, in the order of the file.
    pub calls: Vec<Arc<Call>>,
    pub declarations: Vec<Declaration>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// The entries of a message bundle.
    pub entries: Vec<BundleEntry>,
    /// The modules in other files that it declares only for tests: `#[cfg(test)] mod mocks;`.
    pub test_modules: Vec<Name>,
    /// The objects on which the file calls `info` or `debug`.
    pub loggers: Vec<Name>,
    /// The [fingerprints](super::names::fingerprint) of the names that the file calls, each once.
    pub called: Box<[u64]>,
    /// The first line that could not be read and may hold a message. The code around it is still in the outline.
    pub unreadable_line: Option<u32>,
    /// The sentences in code that the grammar could not read.
    pub unparsed: Vec<Literal>,
}

/// An expression, as far as it can make text. Local variables have been replaced by their values.
#[derive(Clone)]
pub enum Expr {
    /// With its source text, where that is short enough to name a placeholder.
    Unknown(Option<Name>),
    Text(Arc<Literal>),
    Number(Name),
    /// By its place in [`Outline::functions`] and in that function's parameters.
    Parameter {
        function: u32,
        index: u8,
    },
    Reference(Arc<Reference>),
    Compound(Arc<Compound>),
    Call(Arc<Call>),
}

pub struct Literal {
    /// With its escapes decoded.
    pub text: Box<str>,
    /// Its offset in the file, which tells it from others with the same text.
    pub at: u32,
    pub line: u32,
}

/// A name that is not a local variable: `CLOSED`, `Texts.CLOSED` or `self.closed`.
pub struct Reference {
    pub qualifier: Qualifier,
    pub name: Name,
    /// The class in which it is used.
    pub within: Option<Name>,
    /// The last name of the module or the class that it is imported from.
    pub module: Option<Name>,
}

/// What stands before the name of a member or a function.
#[derive(Clone, PartialEq)]
pub enum Qualifier {
    None,
    /// `this`, `self` and the like.
    Own,
    /// Names alone, as they are written: `errors`, `self.parser`, `io::Error`.
    Path(Name),
    /// Any other expression.
    Other,
}

pub struct Compound {
    pub operation: Operation,
    pub parts: Box<[Argument]>,
    contents: Contents,
}

pub enum Operation {
    Join,
    /// One of the parts. The arms of a `match` each have a place of their own.
    Choice(Vec<Place>),
    /// The first part is a template, which the others fill.
    Format {
        apostrophes_quote: bool,
    },
    /// The one part is shown as this placeholder unless its text is known: an interpolation, or a variable.
    Named(Name),
    /// A table and a key.
    Lookup,
    /// The one part may be the key of a message that has a text for this context: `pgettext("menu", "err.open")`.
    InContext(Name),
}

#[derive(Clone)]
pub struct Argument {
    pub keyword: Option<Name>,
    pub value: Expr,
}

/// A call, or a statement that hands a value on as a call does.
#[derive(Clone)]
pub struct Call {
    pub kind: CallKind,
    /// Of the function, the class or the assigned field. A macro's ends in `!` where it is written so.
    pub name: Name,
    pub qualifier: Qualifier,
    pub receiver: Option<Expr>,
    pub arguments: Vec<Argument>,
    pub builtin: Option<&'static Role>,
    /// The class, where the syntax around the call gives it: `var ErrClosed = errors.New(…)`.
    pub class: Option<Name>,
    /// The function that holds the call, by its place in [`Outline::functions`].
    pub function: Option<u32>,
    /// The class that holds the call.
    pub within: Option<Name>,
    /// Its result is thrown, or is the start of a chain of calls whose result is.
    pub is_thrown: bool,
    /// It is in a `catch`, or the function or the program ends just after it.
    pub is_on_failure: bool,
    /// It is in a `catch`, or in the `case` of an error's code.
    pub is_in_handler: bool,
    /// It is only compared with, or is a pattern among the tokens of a macro, and so raises nothing.
    pub is_pattern: bool,
    /// Its source text, where that is short enough to name a placeholder.
    pub label: Option<Name>,
    pub place: Place,
    pub contents: Contents,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CallKind {
    Function,
    /// `new Failure(…)`, or a struct with its type.
    New,
    /// An object, a list or a tuple, or the arguments of an enum's constant.
    Record,
    /// `throw VALUE`, where the value is no call.
    Throw,
    Return,
    /// `object.name = VALUE`.
    Assignment,
}

#[derive(Clone, Default)]
pub struct Place {
    pub line: u32,
    pub last_line: u32,
    /// Only where an error is likely, since they take time and memory.
    pub facts: Option<Arc<CodeFacts>>,
    /// Those that it declares, or whose arm it is in.
    pub variants: Option<Variants>,
}

pub type Variants = Arc<[Variant]>;

pub struct Variant {
    /// The name of its enum.
    pub owner: Name,
    pub name: Name,
    /// Its name in logs, where the enum says how that is spelled.
    pub code: Option<String>,
}

/// A constant, a field or a variable outside any function.
pub struct Declaration {
    pub owner: Option<Name>,
    pub name: Name,
    pub value: Expr,
    pub line: u32,
}

pub struct Function {
    /// A constructor has the name of its class.
    pub name: Name,
    pub owner: Option<Name>,
    pub parameters: Box<[Name]>,
    /// Its declared result is an error, and nothing else.
    pub returns_error: bool,
    /// It is named for errors and returns a C string, as `strerror` does. It holds texts, and raises none of them.
    pub describes_errors: bool,
    /// The calls of the kind `Return` whose value may be text.
    pub returns: Vec<Arc<Call>>,
    /// It is a macro that stands for nothing, as one for debugging does in an ordinary build.
    pub is_empty_macro: bool,
    /// It may also return a value of which nothing is known.
    pub returns_more: bool,
}

/// A class, or a part of one such as Rust's `impl`.
pub struct Class {
    pub name: Name,
    pub bases: Vec<Name>,
}

pub struct BundleEntry {
    pub key: Box<str>,
    pub text: Literal,
    pub code: Option<Box<str>>,
}

/// What is anywhere inside an expression.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub depth: u8,
    /// A literal with a letter in it.
    pub text: bool,
    /// A literal of several words.
    pub sentence: bool,
    pub parameter: bool,
    /// A reference whose name suggests a constant or a message.
    pub constant: bool,
}

impl Contents {
    pub fn around<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> Self {
        parts.into_iter().map(Expr::contents).fold(Self::default(), |all, part| Self {
            depth: all.depth.max(part.depth.saturating_add(1)),
            text: all.text || part.text,
            sentence: all.sentence || part.sentence,
            parameter: all.parameter || part.parameter,
            constant: all.constant || part.constant,
        })
    }

    pub fn may_be_text(self) -> bool {
        self.text || self.parameter || self.constant
    }
}

impl Expr {
    /// Deeper expressions are cut off, so that no walk over one can overflow the stack.
    pub const MAX_DEPTH: u8 = 60;

    pub fn compound(operation: Operation, parts: Vec<Argument>) -> Self {
        let contents = Contents::around(parts.iter().map(|part| &part.value));
        match contents.depth > Self::MAX_DEPTH {
            true => Self::Unknown(None),
            false => Self::Compound(Arc::new(Compound { operation, parts: parts.into(), contents })),
        }
    }

    pub fn of(operation: Operation, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::compound(operation, parts.into_iter().map(Argument::from).collect())
    }

    pub fn contents(&self) -> Contents {
        match self {
            Self::Unknown(_) | Self::Number(_) => Contents::default(),
            Self::Text(literal) => {
                let text = literal.text.contains(char::is_alphabetic);
                let sentence = text && literal.text.contains(|c: char| c == ' ' || c >= '\u{e00}');
                Contents { text, sentence, ..Contents::default() }
            }
            Self::Parameter { .. } => Contents { parameter: true, ..Contents::default() },
            Self::Reference(reference) => {
                Contents { constant: super::names::may_hold_message(reference), ..Contents::default() }
            }
            Self::Compound(compound) => compound.contents,
            Self::Call(call) => call.contents,
        }
    }

    /// Its literals in order, but for those in the arguments of its calls.
    pub fn literals(&self) -> Vec<&Literal> {
        self.leaves()
            .filter_map(|leaf| if let Self::Text(literal) = leaf { Some(&**literal) } else { None })
            .collect()
    }

    /// What it is put together of, in order. A call counts as one part.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        let (mut pending, mut visited) = (vec![self], foldhash::HashSet::default());
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    // The value of a variable is shared by all its uses.
                    Self::Compound(compound) if visited.insert(Arc::as_ptr(compound)) => {
                        pending.extend(compound.parts.iter().rev().map(|part| &part.value));
                    }
                    Self::Compound(_) => {}
                    leaf => return Some(leaf),
                }
            }
        })
    }

    /// The value of a variable, without its name.
    pub fn unnamed(&self) -> &Self {
        match self {
            Self::Compound(compound) if matches!(compound.operation, Operation::Named(_)) => {
                compound.parts[0].value.unnamed()
            }
            _ => self,
        }
    }
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Self { keyword: None, value }
    }
}

impl BundleEntry {
    /// The key of a text that holds only in `context`, as gettext itself spells it.
    pub fn key_in(context: &str, key: &str) -> String {
        format!("{context}\u{4}{key}")
    }
}

impl Qualifier {
    pub fn path(&self) -> Option<&str> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// The last name of a path: `Error` in `io::Error`.
    pub fn last(&self) -> Option<&str> {
        self.path().map(super::names::last_segment)
    }
}

impl Call {
    /// Whether it stands for an attribute or a comment that declares an error's text.
    pub fn is_attribute(&self) -> bool {
        self.name.is_empty() && self.builtin.is_some() && self.class.is_some()
    }

    /// Whether it returns its argument, or keeps it to be returned: `result = POOL_FULL`.
    pub fn gives_result(&self) -> bool {
        let is_variable = self.kind == CallKind::Assignment && self.qualifier == Qualifier::None;
        self.kind == CallKind::Return || is_variable && super::names::is_result(&self.name)
    }

    /// What is called, in case that is a constant or a class.
    pub fn callee_as_reference(&self) -> Reference {
        let (qualifier, name, within) = (self.qualifier.clone(), self.name.clone(), self.within.clone());
        Reference { qualifier, name, within, module: None }
    }

    /// As a person would write it in the config: `log.error`, `Errors.invalid`, `bail!`.
    pub fn callee(&self) -> String {
        self.qualifier.last().map_or_else(|| self.name.to_string(), |last| format!("{last}.{}", self.name))
    }
}
