//! Picks the message, and the code, out of the arguments of a call that raises an error.

use super::codes;
use super::evaluate::{Context, Evaluator};
use super::raisers::{Demand, Raised, Raising};
use super::symbols::{FileId, FunctionId};
use super::value::{Evaluated, Filling, Piece, Spot};
use crate::scan::languages::Role;
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Operation, Qualifier};
use crate::scan::text_kind;

/// A longer text is a message, whatever its parameter is called.
const MAX_SUBJECT_WORDS: usize = 7;

/// The arguments of a call, and which of them is its message.
pub struct Reading<'a> {
    pub arguments: Vec<Filling<'a>>,
    pub chosen: Option<usize>,
    /// The texts that the call can raise, each with its code.
    pub messages: Vec<Evaluated<'a>>,
    pub code: Option<String>,
    /// What the called function is known to do with the message.
    pub raised: Option<Raised<'a>>,
}

pub fn read<'a>(
    evaluator: &Evaluator<'a, '_>,
    file: FileId,
    call: &'a Call,
    raising: &Raising<'a>,
) -> Reading<'a> {
    let mut arguments = evaluator.fillings(&call.arguments, Context::of(file));
    let raised =
        |index| raising.arguments.as_ref()?.iter().find(|(at, _)| *at == index).map(|(_, raised)| raised);
    let demand = |index| raised(index).map_or(raising.demand, |raised| raised.demand);
    let is_open = |index: &usize| raising.arguments.is_none() || raised(*index).is_some() || call.is_thrown;
    let is_named = |index: usize, test: fn(&str) -> bool| {
        call.arguments[index].value.contents().text
            && raised(index).is_none_or(|raised| raised.template.is_none() || call.is_thrown)
            && parameter_is(evaluator, file, call, index, test)
    };
    let is_whole = |&index: &usize| !is_addition(call, index) && !is_named(index, names::names_compared);
    let candidates: Vec<_> = (raising.after..arguments.len()).filter(is_open).filter(is_whole).collect();

    // Only the first text can be the key of a bundle's message.
    let is_constant = |index: usize| matches!(call.arguments[index].value, Expr::Reference(_));
    let may_be_key =
        |index, value: &Evaluated| value.has_text() || is_constant(index) && value.as_literal().is_some();
    if let Some(&first) =
        candidates.iter().find(|&&index| arguments[index].values.iter().any(|value| may_be_key(index, value)))
    {
        let values = &mut arguments[first].values;
        *values = values.drain(..).map(|value| evaluator.by_key(value, file)).collect();
    }
    // After a key that no bundle has, such as `err.bad.option`, come the values of its message.
    let is_key = |value: &Evaluated| {
        value.as_literal().is_some_and(|key| key.matches('.').count() > 1 && names::is_path(key))
    };
    let has_key =
        raising.class.is_none() && arguments.first().is_some_and(|first| first.values.iter().any(is_key));
    let is_for_other =
        |index: usize| raised(index).is_none() && names_something_else(evaluator, file, call, index);
    let demand = |index| if has_key || is_for_other(index) { Demand::Failure } else { demand(index) };
    // In `fail("while reading a key", at, "found a tab")` the first text only says when.
    let has_other_text =
        |index: usize| call.arguments[index + 1..].iter().any(|it| it.value.contents().sentence);
    // So does an object that is made of nothing else, to be given to an error: `ErrorNote("while reading a key")`.
    let is_label = call.arguments.len() == 1
        && !call.is_thrown
        && names::is_capitalized(&call.name)
        && call.qualifier == Qualifier::None;
    let meets = |index: usize, value: &Evaluated| {
        let text = value.text();
        if text_kind::only_says_when(&text) && (has_other_text(index) || is_label) {
            return false;
        }
        let may_be_subject = || {
            let is_short =
                text_kind::word_count(&text) <= MAX_SUBJECT_WORDS && !text_kind::opens_with_failure(&text);
            is_short && (!call.is_thrown || text_kind::is_fragment(&text))
        };
        if may_be_subject() && is_named(index, names::names_subject) {
            return false;
        }
        let demand = if value.is_entry { demand(index).min(Demand::Statement) } else { demand(index) };
        // `error = write_line(file, "…")` holds a status, and not that text.
        // Nor does `CHECK(write_line(file, "…"))` print it.
        let takes_status = call.kind == CallKind::Assignment
            || call.arguments.len() == 1 && !call.is_thrown && Meaning::of(&call.name).has(Sense::Check);
        let may_be_status = takes_status && value.is_assumed && value.declared.is_none();
        demand.max(if may_be_status { Demand::Failure } else { Demand::Sentence }).is_met_by(&text)
    };
    let find = |is_wanted: &dyn Fn(usize, &Evaluated) -> bool| {
        candidates
            .iter()
            .copied()
            .find(|&index| arguments[index].values.iter().any(|value| is_wanted(index, value)))
    };
    let is_keyword = |index: usize| arguments[index].keyword.is_some_and(names::is_message_keyword);
    let is_hint = |index: usize| {
        arguments[index].keyword.is_some()
            && raised(index).is_none()
            && candidates.iter().any(|&other| is_keyword(other))
    };
    let named = find(&|index, value| {
        is_keyword(index) && (meets(index, value) || demand(index) == Demand::Word && value.has_text())
    });
    // The arguments after an entry that is a template are its values, even if they are sentences.
    let is_template = |value: &Evaluated| {
        value.is_entry
            && !value.is_filled
            && message_text::placeholders(&value.text())
                .any(|text| text.starts_with('%') || text.starts_with("{0"))
    };
    let chosen = named
        .or_else(|| find(&|index, value| is_template(value) && meets(index, value)))
        .or_else(|| find(&|index, value| !is_hint(index) && !value.is_entry && meets(index, value)))
        .or_else(|| find(&|index, value| !is_hint(index) && meets(index, value)))
        .or_else(|| {
            only_word(raising, &arguments, &candidates)
                .filter(|&index| !names_parameter(evaluator, file, call, index) && !is_variable(call, index))
        });

    let code = codes::among(evaluator, file, call, &arguments, false)
        .or_else(|| raised(chosen?)?.code.clone())
        .or_else(|| {
            (call.kind == CallKind::New || raising.describes)
                .then(|| codes::added_after(evaluator, file, call))?
        })
        .or_else(|| codes::of_class(evaluator, file, raising.class.as_deref()?));
    let mut messages = Vec::new();
    if let Some(index) = chosen {
        let is_word = !arguments[index].values.iter().any(|value| meets(index, value));
        let kept = arguments[index].values.iter().filter(|value| {
            meets(index, value) || value.has_text() && (is_word || raising.demand == Demand::Word)
        });
        // A declared error is filled where it is raised. A number after a message may be a status, and no value.
        let is_declaration = call.class.is_some() && call.builtin.is_none();
        let fillings = if is_declaration { &[][..] } else { &arguments[index + 1..] };
        let end = (index + 1..call.arguments.len())
            .position(|at| matches!(call.arguments[at].value, Expr::Number(_)) && call.builtin.is_none());
        let fillings = &fillings[..end.unwrap_or(usize::MAX).min(fillings.len())];
        messages.extend(kept.flat_map(|value| value.filled(fillings)));
        // The text is only one value of a template without words: `Errorf("%w: %s", ErrKey, "it is empty")`.
        let outer = bare_template(&arguments, &candidates).filter(|&outer| {
            outer < index
                && matches!(call.arguments[index].value, Expr::Text(_))
                && message_text::placeholders(&arguments[outer].values[0].text()).count() > 1
        });
        if let Some(outer) = outer {
            let whole = arguments[outer].values[0].filled(&arguments[outer + 1..]);
            if whole.iter().all(Evaluated::has_text) {
                messages = whole;
            }
        }
        if let Some(template) = raised(index).and_then(|raised| raised.template.as_ref()) {
            messages = messages.iter().map(|message| within(template, message)).collect();
        }
        messages.extend(raising.constructs.then(|| further(file, &arguments, index)).into_iter().flatten());
    } else {
        messages = carried(file, call, evaluator, &arguments, &candidates);
        let is_known = raising.arguments.is_some() && raising.kind != "console";
        messages.retain(|message| is_known || raising.demand.is_met_by(&message.text()));
    }
    let http_status = codes::http_status(evaluator, file, call, code.is_some());
    for message in &mut messages {
        message.http_status = http_status.or(message.http_status);
        message.code = message.code.take().or_else(|| code.clone());
    }
    let is_piece = |message: &Evaluated| {
        (raising.describes
            || raising.demand > Demand::Word
                && raising.arguments.is_none()
                && !call.is_thrown
                && call.builtin.is_none())
            && (message_text::is_continuation(&message.text()) || text_kind::is_advice(&message.text()))
            // A long constant often starts on the line after its quotes.
            && !(message.declared.is_some() && text_kind::starts_on_next_line(&message.text()))
    };
    if matches!(call.kind, CallKind::Assignment | CallKind::Return) && !raising.describes {
        messages.retain(|message| message.code.is_some() || !text_kind::is_stand_in(&message.text()));
    }
    // A status is an error only where the code raises it by that name.
    let is_raised = call.is_thrown
        || matches!(call.builtin, Some(Role::Raises(_)))
        || Meaning::of(&call.name).has(Sense::Error);
    messages
        .retain(|message| !is_piece(message) && (is_raised || !text_kind::is_status_name(&message.text())));
    let is_followed = chosen.is_some_and(|index| index + 1 < arguments.len());
    for message in &mut messages {
        add_subject(message, call);
        add_trailing_value(message, call, raising, is_followed);
    }
    Reading { raised: chosen.and_then(raised).cloned(), arguments, chosen, messages, code }
}

/// Whether the argument at `index` is only shown with the message: the `ERROR_TITLE` above it, or the `reason` that a
/// decorator adds to its own words about a deprecation.
fn is_addition(call: &Call, index: usize) -> bool {
    let argument = &call.arguments[index];
    matches!(&argument.value, Expr::Reference(it) if call.arguments.len() > 1 && names::is_beside_message(&it.name))
        || argument.keyword.as_deref() == Some("reason")
            && names::words(&call.name).any(names::is_deprecation)
}

/// Adds a placeholder before a message such as `is missing`. What is thrown is printed as it stands, and a list of
/// errors may keep such a text by itself, under the name of its subject.
fn add_subject(message: &mut Evaluated, call: &Call) {
    let is_listed = call.qualifier.last().is_some_and(|last| Meaning::of(last).has(Sense::Error))
        || Meaning::of(&call.name).has(Sense::Collect);
    if text_kind::is_predicate(&message.text()) && !call.is_thrown && call.builtin.is_none() && !is_listed {
        message.pieces.splice(..0, [Piece::Unknown(PLACEHOLDER.to_owned()), Piece::Text(" ".to_owned())]);
    }
}

/// Adds a placeholder where a value is printed after `message`, as it is after `cannot write: `.
/// It `is_followed` if the call has further arguments.
fn add_trailing_value(message: &mut Evaluated, call: &Call, raising: &Raising, is_followed: bool) {
    let Some(Piece::Text(end)) = message.pieces.last() else { return };
    if names::adds_cause(&call.name) && message_text::placeholders(end).next().is_none() {
        message.pieces.push(Piece::Text(": %s".to_owned()));
    } else if (raising.kind != "console" || is_followed)
        && !call.is_thrown
        && call.builtin.is_none()
        && end.ends_with(": ")
        || text_kind::awaits_value(end)
        || raising.kind == "console"
            && is_followed
            && end.ends_with(' ')
            && message_text::placeholders(end).next().is_none()
        || matches!(call.builtin, Some(Role::Writes)) && end.ends_with(' ')
    {
        message.push(&Evaluated::unknown(None));
    }
}

/// Whether a function that is only named for errors takes something else than its message at `index`: it has a
/// parameter for the message or the error, and this is another. `abortWith(reason, timing)` does not print its `timing`.
fn names_something_else(evaluator: &Evaluator, file: FileId, call: &Call, index: usize) -> bool {
    if call.kind != CallKind::Function || call.is_thrown || call.builtin.is_some() || call.arguments.len() < 2
    {
        return false;
    }
    let (callees, is_sure) = evaluator.symbols.callees(file, call);
    let is_other = |callee: &FunctionId| {
        let parameters = &evaluator.symbols.function(*callee).parameters;
        let name = call.arguments[index].keyword.as_ref().or(parameters.get(index));
        name.is_some_and(|name| !names::may_name_message(name))
            && parameters.iter().any(|name| Meaning::of(name).is_about_messages())
    };
    is_sure && !callees.is_empty() && callees.iter().all(is_other)
}

/// Whether the name under which `call` gives its argument at `index` is known, and passes `test`.
fn parameter_is(
    evaluator: &Evaluator,
    file: FileId,
    call: &Call,
    index: usize,
    test: fn(&str) -> bool,
) -> bool {
    if let Some(keyword) = &call.arguments[index].keyword {
        return test(keyword);
    }
    if call.builtin.is_some() || !matches!(call.kind, CallKind::Function | CallKind::New) {
        return false;
    }
    let (callees, is_sure) = evaluator.symbols.callees(file, call);
    let passes =
        |id: &FunctionId| evaluator.symbols.function(*id).parameters.get(index).is_some_and(|it| test(it));
    is_sure && !callees.is_empty() && callees.iter().all(passes)
}

/// Whether the argument at `index` spells a parameter of the function that `call` is in: `ArgumentException("size")`.
fn names_parameter(evaluator: &Evaluator, file: FileId, call: &Call, index: usize) -> bool {
    let (Some(function), Expr::Text(word)) = (call.function, &call.arguments[index].value) else {
        return false;
    };
    evaluator
        .symbols
        .function(FunctionId { file, index: function })
        .parameters
        .iter()
        .any(|name| **name == *word.text)
}

/// Whether the argument at `index` is a local variable, which with one word in it holds a value and no message.
fn is_variable(call: &Call, index: usize) -> bool {
    let Expr::Compound(compound) = &call.arguments[index].value else { return false };
    matches!(&compound.operation, Operation::Named(name) if !Meaning::of(name).is_about_messages())
}

/// One word among many arguments is likelier a name or a code than the message.
fn only_word(raising: &Raising, arguments: &[Filling], candidates: &[usize]) -> Option<usize> {
    let has_text =
        |index: &&usize| arguments[**index].values.iter().any(|value| value.has_text() && !value.is_assumed);
    let [&only] = candidates.iter().filter(has_text).collect::<Vec<_>>()[..] else { return None };
    let is_plain =
        arguments[only].keyword.is_none() && arguments[only].values.iter().all(|value| !value.is_entry);
    let is_name =
        |text: &str| text.contains('_') || only > 0 && names::is_path(text) && names::words(text).count() > 1;
    let is_key = arguments[only]
        .values
        .iter()
        .map(Evaluated::text)
        .any(|text| arguments.len() > 1 && is_name(&text) || text_kind::is_identifier(&text));
    (raising.demand == Demand::Word && is_plain && !is_key && (only == 0 || arguments.len() <= 2))
        .then_some(only)
}

/// The message of a call that has none as an argument of its own: `write!(f, "{}", text)`, `"…".fmt(f)`.
fn carried<'a>(
    file: FileId,
    call: &'a Call,
    evaluator: &Evaluator<'a, '_>,
    arguments: &[Filling<'a>],
    candidates: &[usize],
) -> Vec<Evaluated<'a>> {
    let writes = matches!(call.builtin, Some(Role::Writes));
    let mut values = match (bare_template(arguments, candidates), &call.receiver) {
        (Some(index), _) => arguments[index].values[0].filled(&arguments[index + 1..]),
        (None, Some(receiver)) if writes => evaluator.values(receiver, Context::of(file)),
        _ => Vec::new(),
    };
    values.retain(|value| Demand::Sentence.is_met_by(&value.text()));
    values
}

/// The argument that is a template without words, such as `%s: %w`.
fn bare_template(arguments: &[Filling], candidates: &[usize]) -> Option<usize> {
    candidates.iter().copied().find(|&index| match &arguments[index].values[..] {
        [only] => {
            !only.has_text()
                && only.as_literal().is_some_and(|text| message_text::placeholders(text).next().is_some())
        }
        _ => false,
    })
}

/// `message` in the place of the one parameter that `template` has.
fn within<'a>(template: &Evaluated<'a>, message: &Evaluated<'a>) -> Evaluated<'a> {
    let mut whole = Evaluated { pieces: Vec::new(), ..message.clone() };
    for piece in &template.pieces {
        let pieces = if matches!(piece, Piece::Parameter(..)) {
            &message.pieces[..]
        } else {
            std::slice::from_ref(piece)
        };
        whole.pieces.extend(pieces.iter().cloned());
    }
    whole
}

/// The sentences after the first, as in `Error("the key is broken", at, "found a tab")`, each at its own line.
fn further<'a>(file: FileId, arguments: &[Filling<'a>], first: usize) -> Vec<Evaluated<'a>> {
    let is_template = |argument: &Filling| {
        argument
            .values
            .iter()
            .any(|value| !value.is_filled && value.as_literal().is_some_and(message_text::takes_values))
    };
    // What follows a template only fills it.
    let end = arguments[first..].iter().position(is_template).map_or(arguments.len(), |at| first + at + 1);
    let values = arguments[first + 1..end]
        .iter()
        .filter(|argument| argument.keyword.is_none())
        .flat_map(|argument| &argument.values);
    let own = values.filter(|value| {
        !value.is_entry
            && !value.is_assumed
            && value.declared.is_none()
            && message_text::stands_alone(&value.text())
            && text_kind::is_prose(&value.text())
    });
    own.map(|value| Evaluated {
        spot: value.origins.first().map(|origin| Spot::line(file, origin.line)),
        ..value.clone()
    })
    .collect()
}
