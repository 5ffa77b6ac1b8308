//! What can be told of a call from its names and its arguments, for the rules to go by.

use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Argument, Call, CallKind, Expr, Function, Reference};
use crate::scan::resolve::raisers::{Demand, Raised, Raising};
use crate::scan::resolve::symbols::{FileId, Symbols};

/// What the rules look at.
pub struct Clues<'a, 'b> {
    pub symbols: &'b Symbols<'a>,
    pub file: FileId,
    pub call: &'b Call,
    /// The one that the call is in.
    pub function: Option<&'b Function>,
    pub name: Meaning,
    pub receiver: Meaning,
    /// Whether it writes to a log or to the ordinary output.
    pub logs: bool,
    pub level: Option<Level>,
}

impl Clues<'_, '_> {
    pub fn logs_errors(&self) -> bool {
        self.symbols.outline(self.file).language.is_some_and(|language| language.logs_errors)
    }

    pub fn describing_methods(&self) -> &'static [&'static str] {
        self.symbols.outline(self.file).language.map_or(&[], |language| language.describing_methods)
    }

    /// Whether it calls an unknown function whose name spells out the fault, and which so is given only values:
    /// `rune_invalid_arguments(node, "one argument")`, unlike `failWithText("…")`.
    pub fn names_one_fault(&self) -> bool {
        let words = || names::words(&self.call.name);
        !self.name.is_about_messages()
            && !self.logs_errors()
            && words().count() >= 3
            && words().skip(1).any(|word| {
                names::is_one_of(word, &["invalid", "illegal", "unexpected", "unsupported", "mismatch"])
            })
            && !words()
                .take(1)
                .any(|first| Meaning::of(first).is_about_errors() || Meaning::of(first).has(Sense::Check))
            && self.symbols.callees(self.file, self.call).0.is_empty()
    }

    pub fn returns(&self) -> bool {
        self.call.kind == CallKind::Return
    }

    pub fn assigns(&self) -> bool {
        self.call.kind == CallKind::Assignment
    }

    /// Logging does not count, since most of what is logged is no error.
    pub fn calls(&self) -> bool {
        self.call.kind == CallKind::Function && !self.logs
    }

    pub fn argument(&self, is_meant: fn(&str) -> bool) -> Option<usize> {
        self.call.arguments.iter().position(|argument| argument.keyword.as_deref().is_some_and(is_meant))
    }

    /// If the rule `fits`, any argument that meets `demand` is the message of an error.
    pub fn demands(&self, demand: Demand, fits: bool) -> Option<Raising<'static>> {
        let is_class = |name: &&str| names::is_capitalized(name) && !names::is_upper_case(name);
        let class = || self.call.class.as_deref().filter(is_class).map(str::to_owned);
        fits.then(|| Raising { class: class(), ..Raising::new(demand) })
    }

    /// The same, for an error that is printed.
    pub fn prints(&self, demand: Demand, fits: bool) -> Option<Raising<'static>> {
        fits.then(|| Raising { kind: "console", ..Raising::new(demand) })
    }

    /// Only the argument whose keyword `is_meant` can be the message.
    pub fn takes(&self, demand: Demand, is_meant: fn(&str) -> bool) -> Option<Raising<'static>> {
        let takes_arguments = self.calls() || matches!(self.call.kind, CallKind::New | CallKind::Record);
        let index = self.argument(is_meant).filter(|_| takes_arguments)?;
        let raised =
            Raised { parameter: 0, demand, template: None, class: None, kind: "exception", code: None };
        Some(Raising { arguments: Some(vec![(index, raised)]), ..Raising::new(demand) })
    }
}

/// Whether `item` is such as `ErrorKind::Io`.
pub fn is_error_kind(item: &Argument) -> bool {
    let is_kind = |kind: &Reference| kind.qualifier.last().is_some_and(names::is_error_type);
    item.keyword.is_none() && matches!(&item.value, Expr::Reference(kind) if is_kind(kind))
}

/// Whether the message comes after a code or a level that is named for an error: `log(pool, LOG_ERROR, "…")`.
pub fn has_error_constant(call: &Call) -> bool {
    let before = call.arguments.iter().take_while(|argument| !argument.value.contents().sentence);
    before.take(3).any(|argument| match &argument.value {
        Expr::Reference(constant) if names::is_upper_case(&constant.name) => {
            Meaning::of(&constant.name).has(Sense::Error) || is_fatal(&constant.name)
        }
        _ => false,
    })
}

pub fn announces_retry(call: &Call) -> bool {
    fn says_so(value: &Expr) -> bool {
        match value {
            Expr::Text(literal) => names::words(&literal.text)
                .any(|word| names::is_one_of(word, &["retry", "retrying", "reconnecting", "again"])),
            Expr::Compound(text) => {
                text.parts.iter().any(|it| matches!(it.value, Expr::Text(_)) && says_so(&it.value))
            }
            _ => false,
        }
    }
    call.arguments.iter().any(|argument| says_so(&argument.value))
}

pub fn is_fatal(name: &str) -> bool {
    names::words(name).any(|word| names::is_one_of(word, &["fatal", "fatalf", "fatalln", "panic", "panicf"]))
}

/// Whether `value` is named as an error is: `e`, `err`, `cause`.
pub fn is_cause(value: &Expr) -> bool {
    let name = match value {
        Expr::Unknown(Some(name)) => name,
        Expr::Reference(reference) => &reference.name,
        Expr::Call(call) => &call.name,
        _ => return false,
    };
    matches!(&**name, "e" | "ex" | "cause" | "throwable") || Meaning::of(name).has(Sense::Error)
}
