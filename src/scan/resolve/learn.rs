//! Learns a project's own ways of raising. A function that makes an error of one of its parameters is a raiser,
//! and so is a function that hands one of its own to a raiser.

mod doubts;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::evaluate::Evaluator;
use super::message::Reading;
use super::raisers::{Demand, Raised, Raisers, Raising};
use super::symbols::{FileId, FunctionId, Symbols};
use super::value::{Evaluated, Filling, ParameterId, Piece};
use super::{levels, message, suggested};
use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::Call;
use crate::scan::{message_text, text_kind};
use crate::text::is_among;

/// Through how many functions in a row a message is followed.
const MAX_ROUNDS: usize = 5;

pub fn raisers<'a>(symbols: &Symbols<'a>, configured: &'a [String]) -> Raisers<'a> {
    let calls = || {
        (0..symbols.files.len())
            .into_par_iter()
            .flat_map_iter(|file| symbols.outline(file).calls.iter().map(move |call| (file, &**call)))
    };
    let mut raisers = Raisers { configured, ..Raisers::default() };
    let templated: Vec<_> =
        calls().filter_map(|(file, call)| templated_class(symbols, &raisers, file, call)).collect();
    raisers.templated.extend(templated);

    let hiding = doubts::hiding(symbols, &raisers);
    raisers.silent = doubts::silent(symbols);

    // By the call that gives them.
    let mut taught: BTreeMap<usize, Vec<(FunctionId, Raised)>> = BTreeMap::new();
    let mut new_names = HashSet::default();
    let passing: Vec<_> = calls().filter(|(_, call)| call.contents.parameter).collect();
    for round in 0..MAX_ROUNDS {
        let due = passing
            .par_iter()
            .enumerate()
            .filter(|(_, (_, call))| round == 0 || new_names.contains(&*call.name));
        let lessons: Vec<_> = due
            .map(|(at, (file, call))| (at, lessons(symbols, &raisers, *file, call)))
            .filter(|(_, lessons)| !lessons.is_empty())
            .collect();
        new_names =
            lessons.iter().flat_map(|(_, all)| all).map(|(id, _)| &*symbols.function(*id).name).collect();
        for (at, lessons) in lessons {
            revise(symbols, taught.entry(at).or_default(), lessons);
        }
        raisers.learned = merged(taught.values().flatten(), &hiding);
        raisers.learned_names.extend(&new_names);
    }
    raisers
}

/// Adds what a call shows now that more is known of its callee. A function that is named for errors takes over the
/// callee's words. Any other may reach it only on a side path, as `disconnect(reason)` does when its state is wrong.
fn revise<'a>(
    symbols: &Symbols,
    known: &mut Vec<(FunctionId, Raised<'a>)>,
    lessons: Vec<(FunctionId, Raised<'a>)>,
) {
    for (id, raised) in &lessons {
        let is_for_errors = Meaning::of(&symbols.function(*id).name).is_about_errors();
        let earlier = known
            .iter_mut()
            .filter(|(own, it)| is_for_errors && (own, it.parameter) == (id, raised.parameter));
        earlier.for_each(|(_, it)| it.template.clone_from(&raised.template));
    }
    known.extend(lessons);
}

/// What holds for each parameter in all `lessons`. The functions in `hiding` keep no template.
fn merged<'a: 'l, 'l>(
    lessons: impl Iterator<Item = &'l (FunctionId, Raised<'a>)>,
    hiding: &HashSet<FunctionId>,
) -> HashMap<FunctionId, Vec<Raised<'a>>> {
    let mut learned: HashMap<_, Vec<Raised>> = HashMap::default();
    for (function, raised) in lessons {
        let known = learned.entry(*function).or_default();
        match known.iter_mut().find(|known| known.parameter == raised.parameter) {
            Some(known) => known.merge(raised),
            None => known.push(Raised {
                template: raised.template.clone().filter(|_| !hiding.contains(function)),
                ..raised.clone()
            }),
        }
    }
    learned
}

/// The class that `call` describes, if it does so with words of its own around a value.
fn templated_class<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    file: FileId,
    call: &'a Call,
) -> Option<&'a str> {
    let class =
        call.within.as_deref().filter(|class| call.contents.sentence && symbols.is_error_class(class))?;
    let raising = raisers.certain(symbols, file, call).filter(|raising| raising.describes)?;
    let messages = message::read(&Evaluator::new(symbols, raisers), file, call, &raising).messages;
    let has_value = |message: &Evaluated| message_text::placeholders(&message.text()).next().is_some();
    messages.iter().any(has_value).then_some(class)
}

/// What `call` shows of the function that it is in.
fn lessons<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    file: FileId,
    call: &'a Call,
) -> Vec<(FunctionId, Raised<'a>)> {
    // Any function may warn on the side. Only one that is named for it is called to give a warning.
    let is_for_warnings =
        |index| Level::of(&symbols.function(FunctionId { file, index }).name) == Some(Level::Warning);
    // What an error's class gives to its own helper comes back with words around it: `super(errorText(message))`.
    let is_worded = || {
        let has_words = |id: &FunctionId| symbols.function(*id).returns.iter().any(|it| it.contents.sentence);
        call.within.as_deref().is_some_and(|class| symbols.is_error_class(class))
            && symbols.callees(file, call).0.iter().any(has_words)
    };
    let suggested = || {
        suggested::raising(symbols, file, call).filter(|_| !is_worded()).filter(|raising| {
            if levels::is_warning(call, raising.kind == "console") {
                return call.function.is_some_and(is_for_warnings);
            }
            raising.demand < Demand::Failure && raising.kind != "console"
                || call.is_on_failure && raising.kind == "console"
        })
    };
    let Some(raising) = raisers.certain(symbols, file, call).or_else(suggested) else { return Vec::new() };
    if levels::is_warning(call, false) && !call.function.is_some_and(is_for_warnings)
        || only_tests_parameter(symbols, file, call)
        || call.function.is_some_and(|index| asks_user(&symbols.function(FunctionId { file, index }).name))
    {
        return Vec::new();
    }
    let reading = message::read(&Evaluator::new(symbols, raisers), file, call, &raising);
    // Any other function may put the text into a template only on a side path, as when its own state is wrong.
    let is_for_errors =
        |index| Meaning::of(&symbols.function(FunctionId { file, index }).name).is_about_errors();
    let printed =
        call.function.is_some_and(is_for_errors).then(|| printed_template(&reading, &raising)).flatten();
    let mut lessons = Vec::new();
    for (index, argument) in reading.arguments.iter().enumerate().skip(raising.after) {
        let inner = raising
            .arguments
            .as_ref()
            .map(|all| all.iter().find(|(at, _)| *at == index).map(|(_, raised)| raised));
        if matches!(inner, Some(None)) {
            continue;
        }
        let inner = inner.flatten();
        let values = match &printed {
            Some((at, filled)) if *at == index => filled,
            _ if reading.chosen == Some(index) => &reading.messages,
            _ => &argument.values,
        };
        // In `Error(verbose ? "Bad frame: " + text : text)` the words around the parameter are not always printed.
        let may_be_bare = |id| argument.values.iter().any(|it| !it.has_text() && it.parameters().eq([id]));
        for (value, id) in values.iter().flat_map(|value| value.parameters().map(move |id| (value, id))) {
            let fills = |(at, filled): &(usize, Vec<Evaluated>)| {
                *at < index && filled.iter().any(|it| it.parameters().any(|own| own == id))
            };
            if printed.as_ref().is_some_and(fills) {
                continue;
            }
            let function = symbols.function(id.function);
            let purpose = Meaning::of(&function.name);
            let name = &*function.parameters[usize::from(id.index)];
            let has_words = text_kind::word_count(&value.text()) > 0;
            // In `Cannot save {description}` it names a thing.
            let is_subject = has_words && is_among(name, "description desc") && !purpose.is_about_errors();
            let is_message = Meaning::of(name).is_about_messages() && !is_subject;
            let is_beside_message = reading.chosen.is_some_and(|chosen| {
                chosen != index && !reading.messages.iter().all(|message| message.is_entry)
            });
            let demand = match is_beside_message {
                _ if is_quoted(value, id) => continue,
                _ if is_message => Demand::Sentence,
                true => continue,
                _ if has_words && !purpose.is_about_errors() => continue,
                _ if is_query(name) => Demand::Failure,
                _ if has_words || inner.is_some_and(|inner| inner.template.is_some()) => Demand::Failure,
                _ if purpose.is_about_errors() => Demand::Sentence,
                // A name as short as `f` tells nothing.
                _ if names::may_name_message(name) || name.trim_start_matches('$').len() <= 3 => {
                    Demand::Statement
                }
                // Neither name speaks of a message, so it may be a command or a path that the error only quotes.
                _ => Demand::Failure,
            };
            // A class that builds its own message takes a name or a value, not a message.
            let least = inner.map_or(raising.demand, |inner| inner.demand);
            // Nor is all an error that a function such as `send_line` prints.
            let only_prints = inner.map_or(raising.kind, |inner| inner.kind) == "console"
                && !purpose.has(Sense::Check)
                && Level::of(&function.name).is_none();
            let demand = if is_message && !only_prints { demand } else { demand.max(least) };
            let template = if has_words {
                line_around(value, id).filter(|_| !may_be_bare(id))
            } else {
                inner.and_then(|inner| inner.template.clone())
            };
            let (class, kind) =
                inner.map_or((&raising.class, raising.kind), |inner| (&inner.class, inner.kind));
            let code = reading.code.clone().or_else(|| inner?.code.clone());
            lessons.push((
                id.function,
                Raised { parameter: id.index, demand, template, class: class.clone(), kind, code },
            ));
        }
    }
    lessons
}

/// The template among the arguments of a call, with its place, and filled with those after it: `die("pool: %s", text)`.
fn printed_template<'a>(reading: &Reading<'a>, raising: &Raising<'a>) -> Option<(usize, Vec<Evaluated<'a>>)> {
    let is_template = |argument: &Filling| match &argument.values[..] {
        [only] => only.has_text() && only.as_literal().is_some_and(message_text::takes_values),
        _ => false,
    };
    let at = reading.arguments.iter().position(is_template).filter(|_| raising.arguments.is_none())?;
    match reading.chosen {
        Some(chosen) => (chosen == at).then(|| (at, reading.messages.clone())),
        None => Some((at, reading.arguments[at].values[0].filled(&reading.arguments[at + 1..]))),
    }
}

/// A function of this name may fail for want of a terminal, and its message is still a question.
fn asks_user(name: &str) -> bool {
    names::words(name).next().is_some_and(|verb| names::is_one_of(verb, &["prompt", "ask", "confirm"]))
        && !Meaning::of(name).is_about_errors()
}

/// Whether `call` is such as C's `assert(format != NULL)`, which prints its own source and not the parameter.
/// In a macro that wraps it, that source is the caller's, and may hold a text: `MY_ASSERT(size && "it is empty")`.
fn only_tests_parameter(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let asserts = |name: &str| name.to_ascii_lowercase().contains("assert");
    let wraps = |index| {
        let name = &symbols.function(FunctionId { file, index }).name;
        asserts(name) || names::is_upper_case(name) && !Meaning::of(name).has(Sense::Logger)
    };
    symbols.outline(file).language.is_some_and(|language| language.logs_errors)
        && call.arguments.len() == 1
        && asserts(&call.name)
        && !call.function.is_some_and(wraps)
}

/// A database's error shows the statement that failed, which is still no message.
fn is_query(parameter: &str) -> bool {
    names::is_one_of(parameter, &["sql", "statement", "stmt", "query"])
}

/// Whether the parameter stands in quotes, as in `bad format '{format}'`. It is then a value, whatever its name.
fn is_quoted(message: &Evaluated, id: ParameterId) -> bool {
    const QUOTES: [char; 3] = ['\'', '"', '`'];
    message.pieces.windows(3).any(|pieces| {
        matches!(pieces, [Piece::Text(before), Piece::Parameter(own, _), Piece::Text(after)]
            if *own == id && before.ends_with(QUOTES) && after.starts_with(QUOTES))
    })
}

/// The line of `message` that has the parameter, with every other parameter as an unknown value.
/// Nothing if that line has no words of its own.
fn line_around<'a>(message: &Evaluated<'a>, id: ParameterId) -> Option<Evaluated<'a>> {
    let mut line = Evaluated::default();
    let mut is_found = false;
    for piece in &message.pieces {
        match piece {
            Piece::Parameter(own, _) if *own == id && !is_found => {
                is_found = true;
                line.pieces.push(piece.clone());
            }
            Piece::Parameter(_, shown) => line.pieces.push(Piece::Unknown(shown.clone())),
            Piece::Text(text) if text.contains('\n') && is_found => {
                line.pieces.extend(text.split('\n').next().map(|start| Piece::Text(start.to_owned())));
                break;
            }
            Piece::Text(text) if text.contains('\n') => {
                line.pieces = Vec::from_iter(text.rsplit('\n').next().map(|end| Piece::Text(end.to_owned())));
            }
            _ => line.pieces.push(piece.clone()),
        }
    }
    Some(line).filter(Evaluated::has_text)
}
