//! The errors of languages whose functions fail with a number, and leave the text in a log or a buffer.
//! No `throw` shows which calls those are, so this goes by what the code does next and by what the text says.

use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr};
use crate::scan::resolve::levels;
use crate::scan::resolve::raisers::{Demand, Raising, returns_failures};
use crate::scan::resolve::symbols::{FileId, FunctionId, Symbols};

/// How `call` reports an error, where the rules for all languages have not found its message.
pub fn raising<'a>(symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
    symbols.outline(file).language.filter(|language| language.logs_errors && call.contents.sentence)?;
    let meaning = Meaning::of(&call.name);
    let function = call.function.map(|index| symbols.function(FunctionId { file, index }));
    let demand = match call.kind {
        CallKind::Return if function.is_some_and(returns_failures) => Demand::Statement,
        CallKind::Assignment if meaning.has(Sense::Message) => Demand::Failure,
        CallKind::Function if call.builtin.is_some() || meaning.has(Sense::Query) || is_chatter(call) => {
            return None;
        }
        // What is written to a plain stream is the program's output.
        CallKind::Function
            if &*call.name == "<<" && !call.qualifier.last().is_some_and(names::is_upper_case) =>
        {
            return None;
        }
        // A macro of this name may drop the text, in a build without messages.
        CallKind::Function
            if (meaning.is_about_errors() || call.name.starts_with("THROW"))
                && !meaning.has(Sense::Quiet) =>
        {
            if call.is_on_failure || !only_prints(symbols, file, call) {
                Demand::Statement
            } else {
                Demand::Failure
            }
        }
        // A script's last words on the error stream say why it stops, however they are put.
        CallKind::Function if call.is_on_failure && call.qualifier.last() == Some("stderr") => {
            return Some(Raising { kind: "console", ..Raising::new(Demand::Statement) });
        }
        CallKind::Function if call.is_on_failure => Demand::Failure,
        _ => return None,
    };
    Some(Raising::new(demand))
}

/// Whether `call` is of a shell function that goes on after it has printed, and so may as well tell of progress.
/// Only those are given arguments though they have no parameter.
pub fn only_prints(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let takes_nothing = || {
        let (callees, _) = symbols.callees(file, call);
        !callees.is_empty() && callees.iter().all(|id| symbols.function(*id).parameters.is_empty())
    };
    symbols.outline(file).language.is_some_and(|language| language.logs_errors)
        && call.kind == CallKind::Function
        && !call.is_thrown
        && takes_nothing()
}

/// Whether `call` logs below the level of a warning, by its name or by that of a constant that it is given.
fn is_chatter(call: &Call) -> bool {
    let is_low = |word: &str| {
        Level::of(word) == Some(Level::Debug)
            || Meaning::of(word).has(Sense::Quiet) && !word.to_lowercase().starts_with("warn")
    };
    let constants = call.arguments.iter().filter_map(|argument| match &argument.value {
        Expr::Reference(constant) if names::is_capitalized(&constant.name) => Some(&*constant.name),
        _ => None,
    });
    constants.chain([&*call.name]).flat_map(names::words).any(is_low)
        || levels::by_constant(call).is_some_and(|level| level < Level::Warning)
}
