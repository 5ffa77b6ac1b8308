//! The calls that only names, or the words of their message, suggest to be errors: `errors.add("…")`,
//! `reportError("…")`, a failure that is logged before the function ends.

use super::raisers::{Demand, Raised, Raisers, Raising, takes_no_message};
use super::symbols::{FileId, FunctionId, Symbols};
use crate::scan::languages::Role;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Argument, Call, CallKind, Expr, Qualifier, Reference};

impl<'a> Raisers<'a> {
    /// How `call` raises, if only names or the words of its message suggest that it does.
    pub fn suggested(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
        let meaning = Meaning::of(&call.name);
        let is_ignored = call.builtin.is_some_and(|builtin| matches!(builtin.role, Role::Ignores));
        if is_ignored || meaning.has(Sense::Quiet) || meaning.has(Sense::Query) {
            return None;
        }
        let function = call.function.map(|index| symbols.function(FunctionId { file, index }));
        let around = function.map(|function| Meaning::of(&function.name)).unwrap_or_default();
        let receiver = call.qualifier.last().map(Meaning::of).unwrap_or_default();
        let is_named = |is_meant: &dyn Fn(&str) -> bool| {
            let named =
                |(_, argument): &(usize, &Argument)| argument.keyword.as_deref().is_some_and(is_meant);
            let found = call.arguments.iter().enumerate().find(named)?;
            Some(found.0)
        };
        let logs_errors = symbols.outline(file).language.is_some_and(|language| language.logs_errors);
        let has_code = is_named(&|name| name == "code").is_some();
        let demand = match call.kind {
            CallKind::Return | CallKind::Assignment if has_code => Demand::Sentence,
            CallKind::Return if function.is_some_and(|function| function.returns_error) => Demand::Statement,
            CallKind::Return if around.has(Sense::Error) && !around.has(Sense::Quiet) => Demand::Statement,
            CallKind::Return
                if around.has(Sense::Check)
                    || function.is_some_and(|function| {
                        names::words(&function.name).any(names::is_message_keyword)
                    })
                    || call.is_on_failure =>
            {
                Demand::Failure
            }
            CallKind::Assignment if meaning.has(Sense::Error) => Demand::Sentence,
            CallKind::Assignment if receiver.has(Sense::Error) && meaning.has(Sense::Message) => {
                Demand::Sentence
            }
            CallKind::Assignment if receiver.has(Sense::Error) => Demand::Statement,
            CallKind::Assignment if meaning.has(Sense::Message) && call.qualifier != Qualifier::None => {
                Demand::Failure
            }
            CallKind::Return | CallKind::Assignment | CallKind::Throw => return None,
            CallKind::Function
                if is_logging(symbols, file, call)
                    || meaning.has(Sense::Print) && !receiver.has(Sense::Error) =>
            {
                let is_error_level =
                    meaning.is_about_errors() && !meaning.has(Sense::Print) || has_error_constant(call);
                if logs_errors && is_error_level {
                    return Some(Raising { kind: "console", ..Raising::new(Demand::Sentence) });
                }
                let is_error = is_error_level || meaning.is_about_errors() || meaning.has(Sense::Print);
                let has_cause = call.arguments.iter().any(|argument| is_cause(&argument.value));
                let demand = if is_fatal(&call.name) { Demand::Sentence } else { Demand::Failure };
                let is_reported = demand == Demand::Sentence || is_error && (call.is_on_failure || has_cause);
                return is_reported.then(|| Raising { kind: "console", ..Raising::new(demand) });
            }
            CallKind::Function
                if meaning.has(Sense::Print)
                    || &*call.name == "<<" && call.qualifier.last() == Some("cerr") =>
            {
                return Some(Raising { kind: "console", ..Raising::new(Demand::Failure) });
            }
            CallKind::Function if meaning.is_about_errors() && takes_no_message(symbols, file, call) => {
                Demand::Failure
            }
            CallKind::Function if meaning.is_about_errors() => Demand::Sentence,
            CallKind::Function if receiver.has(Sense::Error) && meaning.has(Sense::Collect) => {
                Demand::Sentence
            }
            CallKind::Function if receiver.has(Sense::Error) => Demand::Statement,
            CallKind::Function if receiver.has(Sense::Failing) => Demand::Failure,
            CallKind::Record if call.arguments.first().is_some_and(is_error_kind) => Demand::Statement,
            CallKind::Function
                if meaning.has(Sense::Collect)
                    && call.arguments.first().is_some_and(|list| is_cause(&list.value)) =>
            {
                Demand::Statement
            }
            CallKind::New if meaning.is_about_errors() => Demand::Statement,
            // A macro, whose message often states the rule and not its breach.
            CallKind::Function if meaning.has(Sense::Check) && names::is_upper_case(&call.name) => {
                Demand::Sentence
            }
            CallKind::Function if meaning.has(Sense::Check) => Demand::Failure,
            CallKind::Function if has_error_constant(call) => Demand::Statement,
            _ => {
                let is_error = |name: &str| {
                    Meaning::of(name).has(Sense::Error)
                        && names::words(name).all(|word| Meaning::of(word).is_about_messages())
                };
                let (index, demand) = match is_named(&is_error) {
                    Some(index) => (index, Demand::Sentence),
                    None => (
                        is_named(&|name| {
                            matches!(name, "message" | "Message" | "msg" | "Msg" | "reason" | "Reason")
                        })?,
                        Demand::Failure,
                    ),
                };
                let raised = Raised {
                    parameter: 0,
                    demand,
                    template: None,
                    class: None,
                    kind: "exception",
                    code: None,
                };
                return Some(Raising { arguments: Some(vec![(index, raised)]), ..Raising::new(demand) });
            }
        };
        let class =
            call.class.as_deref().filter(|name| names::is_capitalized(name) && !names::is_upper_case(name));
        Some(Raising { class: class.map(str::to_owned), ..Raising::new(demand) })
    }
}

/// Whether `item` is such as `ErrorKind::Io`.
fn is_error_kind(item: &Argument) -> bool {
    let is_kind = |kind: &Reference| kind.qualifier.last().is_some_and(names::is_error_type);
    item.keyword.is_none() && matches!(&item.value, Expr::Reference(kind) if is_kind(kind))
}

/// Whether the message comes after a code or a level that is named for an error: `log(pool, LOG_ERROR, "…")`.
fn has_error_constant(call: &Call) -> bool {
    let before = call.arguments.iter().take_while(|argument| !argument.value.contents().sentence);
    before.take(3).any(|argument| match &argument.value {
        Expr::Reference(constant) if names::is_upper_case(&constant.name) => {
            Meaning::of(&constant.name).has(Sense::Error) || is_fatal(&constant.name)
        }
        _ => false,
    })
}

fn is_fatal(name: &str) -> bool {
    names::words(name).any(|word| {
        ["fatal", "fatalf", "fatalln", "panic", "panicf"].iter().any(|fatal| fatal.eq_ignore_ascii_case(word))
    })
}

/// Whether `value` is named as an error is: `e`, `err`, `cause`.
fn is_cause(value: &Expr) -> bool {
    let name = match value {
        Expr::Unknown(Some(name)) => name,
        Expr::Reference(reference) => &reference.name,
        Expr::Call(call) => &call.name,
        _ => return false,
    };
    matches!(&**name, "e" | "ex" | "cause" | "throwable") || Meaning::of(name).has(Sense::Error)
}

pub fn is_logging(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let is_level = ["error", "errorf", "errorln", "error!", "exception", "severe", "err"]
        .iter()
        .any(|level| level.eq_ignore_ascii_case(&call.name));
    let has_levels = || {
        symbols.outline(file).functions.iter().any(|function| matches!(&*function.name, "infof" | "debugf"))
    };
    let is_in_logger =
        || call.within.as_deref().map_or_else(has_levels, |class| symbols.is_logger_class(class));
    Meaning::of(&call.name).has(Sense::Logger)
        || match &call.qualifier {
            Qualifier::Path(path) => {
                let last = names::last_segment(path);
                Meaning::of(path).has(Sense::Logger)
                    || is_level && (symbols.is_logger(last) || is_in_logger() && last.len() <= 2)
            }
            Qualifier::Own => is_level && is_in_logger(),
            Qualifier::None => &*call.name == "error!" || is_level && is_in_logger(),
            // As in `log.WithField(…).Error(…)`.
            Qualifier::Other => is_level,
        }
}
