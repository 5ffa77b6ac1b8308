//! The functions that do not do with a message what their name, or one of their calls, suggests.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::scan::names::{Meaning, Sense};
use crate::scan::outline::{Argument, Call, Expr};
use crate::scan::resolve::evaluate::{Context, Evaluator};
use crate::scan::resolve::levels;
use crate::scan::resolve::raisers::{self, Raisers};
use crate::scan::resolve::symbols::{FileId, FunctionId, Symbols};

/// Those that make no error of their message.
pub fn silent(symbols: &Symbols) -> HashSet<FunctionId> {
    let in_file = |file| {
        let calls = symbols.outline(file).calls.iter();
        calls
            .filter_map(move |call| filling_function(symbols, file, call))
            .chain(debugging_functions(symbols, file))
    };
    (0..symbols.files.len()).into_par_iter().flat_map_iter(in_file).collect()
}

/// Those whose words around a message, as far as they can be read, may not be the ones that users see.
pub fn hiding<'a>(symbols: &Symbols<'a>, raisers: &Raisers<'a>) -> HashSet<FunctionId> {
    let in_file = |file| {
        let calls = symbols
            .outline(file)
            .calls
            .iter()
            .filter(move |call| hides_parameter(symbols, raisers, file, call));
        calls
            .filter_map(move |call| Some(FunctionId { file, index: call.function? }))
            .chain(branching_functions(symbols, file))
    };
    (0..symbols.files.len()).into_par_iter().flat_map_iter(in_file).collect()
}

/// The function that `call` is in, if `call` gives that function's message to a declared template as a value.
fn filling_function(symbols: &Symbols, file: FileId, call: &Call) -> Option<FunctionId> {
    let id = FunctionId { file, index: call.function.filter(|_| call.is_thrown && call.contents.parameter)? };
    let is_message = |argument: &Argument| match argument.value {
        Expr::Parameter { function, index } if function == id.index => {
            Meaning::of(&symbols.function(id).parameters[usize::from(index)]).has(Sense::Message)
        }
        _ => false,
    };
    (call.arguments.iter().any(is_message) && raisers::fills_template(symbols, file, call)).then_some(id)
}

/// The functions of `file` that do nothing with any text, or only log it for debugging.
fn debugging_functions(symbols: &Symbols, file: FileId) -> Vec<FunctionId> {
    let (mut debugs, mut debugged_until) = (HashMap::default(), 0);
    for call in &symbols.outline(file).calls {
        let Some(index) = call.function else { continue };
        if levels::is_debug_output(call) {
            debugged_until = call.place.last_line;
        }
        *debugs.entry(index).or_insert(true) &= call.place.line <= debugged_until && !call.is_thrown;
    }
    let functions = (0..).zip(&symbols.outline(file).functions);
    functions
        .filter(|(index, function)| debugs.get(index).copied().unwrap_or(function.is_empty_macro))
        .map(|(index, _)| FunctionId { file, index })
        .collect()
}

/// The functions of `file` that give one parameter to one callee in several places. The words around it in one place
/// need not be those in the other, even if only one of them can be read.
fn branching_functions(symbols: &Symbols, file: FileId) -> Vec<FunctionId> {
    let (mut seen, mut found) = (HashSet::default(), Vec::new());
    for call in
        symbols.outline(file).calls.iter().filter(|call| call.contents.parameter && call.contents.sentence)
    {
        for argument in &call.arguments {
            if let Expr::Parameter { function, index } = argument.value
                && !seen.insert((function, index, &call.name))
            {
                found.push(FunctionId { file, index: function });
            }
        }
    }
    found
}

/// Whether `call` throws a text that is made of a parameter in a way that cannot be followed. The words that its
/// function puts around that parameter elsewhere may then not be the ones that users see.
fn hides_parameter<'a>(symbols: &Symbols<'a>, raisers: &Raisers<'a>, file: FileId, call: &'a Call) -> bool {
    let shows_none = || {
        let arguments = Evaluator::new(symbols, raisers).fillings(&call.arguments, Context::of(file));
        arguments
            .iter()
            .flat_map(|argument| &argument.values)
            .all(|value| value.parameters().next().is_none())
    };
    call.is_thrown && call.contents.parameter && shows_none()
}
