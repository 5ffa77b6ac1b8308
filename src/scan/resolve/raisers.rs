//! Tells which calls make an error: by the config, the language, and what the project's own functions were
//! found to do. `suggested` goes by names.

use foldhash::{HashMap, HashSet};

use super::levels::{is_debug_output, is_logging};
use super::symbols::{FileId, FunctionId, Symbols};
use super::value::{Evaluated, Piece};
use crate::scan::languages::Role;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Function, Name, Operation, Qualifier};
use crate::scan::{message_text, text_kind};

/// What an argument must look like to be taken for the message. The less sure the call, the more is asked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    Word,
    Sentence,
    /// Three words, or two that report a failure.
    Statement,
    /// Words that report a failure, in the first paragraph.
    Failure,
}

impl Demand {
    pub fn is_met_by(self, text: &str) -> bool {
        match self {
            Self::Word => message_text::has_literal_text(text),
            _ if !text_kind::is_prose(text) => false,
            Self::Sentence => true,
            Self::Statement => text_kind::word_count(text) >= 3 || text_kind::reports_failure(text),
            Self::Failure => text_kind::opens_with_failure(text),
        }
    }
}

/// How a call makes an error.
#[derive(Clone)]
pub struct Raising<'a> {
    pub demand: Demand,
    /// How many arguments come before the message.
    pub after: usize,
    /// The arguments that can be the message, where the function's code shows them. Otherwise any can.
    pub arguments: Option<Vec<(usize, Raised<'a>)>>,
    pub class: Option<String>,
    pub kind: &'static str,
    /// It gives the text of the class that it is in.
    pub describes: bool,
    /// It makes the error itself, and so a second sentence among its arguments is printed too.
    pub constructs: bool,
}

/// What a function does with one of its parameters.
#[derive(Clone)]
pub struct Raised<'a> {
    pub parameter: u8,
    pub demand: Demand,
    /// The message around the parameter, if that adds words and is always the same.
    pub template: Option<Evaluated<'a>>,
    pub class: Option<String>,
    pub kind: &'static str,
    pub code: Option<String>,
}

#[derive(Default)]
pub struct Raisers<'a> {
    /// As in the config: `name` or `receiver.name`.
    pub configured: &'a [String],
    pub learned: HashMap<FunctionId, Vec<Raised<'a>>>,
    pub learned_names: HashSet<&'a str>,
    /// Error classes that put what they are given into a message of their own.
    pub templated: HashSet<&'a str>,
    /// Functions that make no error of their message, whatever they are called: it only fills the template of a
    /// declared error, or goes to a log for debugging.
    pub silent: HashSet<FunctionId>,
}

impl Raising<'_> {
    pub fn new(demand: Demand) -> Self {
        Self {
            demand,
            after: 0,
            arguments: None,
            class: None,
            kind: "exception",
            describes: false,
            constructs: false,
        }
    }

    fn of_class(demand: Demand, class: &str) -> Self {
        Self { class: Some(class.to_owned()), ..Self::new(demand) }
    }
}

impl<'a> Raisers<'a> {
    pub fn is_certain(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> bool {
        self.certain(symbols, file, call).is_some()
    }

    pub fn is_silent(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> bool {
        let is_silent = |(callees, _): (Vec<_>, _)| {
            !callees.is_empty() && callees.iter().all(|id| self.silent.contains(id))
        };
        !self.silent.is_empty() && is_silent(symbols.callees(file, call))
    }

    /// How `call` raises, if the language or the project's code shows that it does.
    pub fn certain(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
        let declared = || {
            call.class
                .as_deref()
                .filter(|name| {
                    names::is_capitalized(name) && (call.name.is_empty() || !names::is_upper_case(name))
                })
                .map(str::to_owned)
        };
        match call.builtin.copied() {
            Some(Role::Raises(raises)) => {
                let class = raises
                    .class
                    .map(str::to_owned)
                    .or_else(declared)
                    .or_else(|| first_argument_class(symbols, call));
                let is_word =
                    raises.takes_word && class.as_ref().is_none_or(|class| takes_word(symbols, file, class));
                let demand = if is_word { Demand::Word } else { Demand::Sentence };
                return Some(Raising {
                    after: raises.after,
                    kind: raises.kind,
                    class,
                    ..Raising::new(demand)
                });
            }
            Some(Role::Ignores) => return None,
            _ => {}
        }
        let raising = match call.kind {
            CallKind::Throw => Raising::new(Demand::Sentence),
            CallKind::Record => Some(Raising::new(Demand::Sentence)).filter(|_| call.is_thrown)?,
            CallKind::Return | CallKind::Assignment => return describing(symbols, file, call),
            CallKind::New | CallKind::Function => (describing(symbols, file, call))
                .or_else(|| self.constructing(symbols, file, call))
                .or_else(|| self.learned(symbols, file, call))
                .or_else(|| self.configured(call))
                .or_else(|| by_factory(symbols, file, call))?,
        };
        Some(Raising { class: raising.class.clone().or_else(declared), ..raising })
    }

    fn configured(&self, call: &Call) -> Option<Raising<'a>> {
        let is_meant = |name: &String| {
            let (receiver, name) = name
                .rsplit_once(['.', ':'])
                .map_or((None, name.as_str()), |(receiver, name)| (Some(receiver), name));
            let receiver = receiver.map(|receiver| names::last_segment(receiver.trim_end_matches(':')));
            name.trim_end_matches('!') == call.name.trim_end_matches('!')
                && receiver.is_none_or(|receiver| {
                    call.qualifier.last().map_or(call.qualifier == Qualifier::Own, |last| last == receiver)
                })
        };
        self.configured.iter().any(is_meant).then(|| Raising::new(Demand::Sentence))
    }

    fn constructing(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
        let calls_construct = symbols.outline(file).language.is_some_and(|language| language.calls_construct);
        let is_new = call.kind == CallKind::New;
        if (is_new || calls_construct) && has_class_in_variable(symbols, file, call) {
            return Some(Raising::new(Demand::Sentence));
        }
        if !(is_new || calls_construct && names::is_capitalized(&call.name)) {
            return None;
        }
        if fills_template(symbols, file, call) {
            return Some(Raising { after: call.arguments.len(), ..Raising::new(Demand::Failure) });
        }
        // `Error::Parse(…)` is a variant, and `errors.ParseError(…)` a class in a module.
        let of_enum = call.qualifier.path().filter(|path| {
            !path.contains('.')
                && names::is_capitalized(names::last_segment(path))
                && symbols.outline(file).language.is_some_and(|language| language.templates_capture)
        });
        let of_own = call.within.as_deref().filter(|_| call.qualifier == Qualifier::Own && !call.is_thrown);
        let class = match of_enum.or(of_own) {
            Some(owner) if symbols.is_error_class(names::last_segment(owner)) => {
                format!("{owner}::{}", call.name)
            }
            _ if call.is_thrown || symbols.is_error_class(&call.name) => call.name.to_string(),
            _ => return None,
        };
        let is_templated = symbols.lineage(&call.name).iter().any(|class| self.templated.contains(class));
        let takes_message = || {
            let (constructors, _) = symbols.callees(file, call);
            let mut parameters = constructors.iter().flat_map(|id| &symbols.function(*id).parameters);
            parameters.any(|name| Meaning::of(name).is_about_messages())
        };
        let takes_subject = |owner: &str| {
            call.arguments.len() > 1
                || names::last_segment(owner)
                    .strip_suffix("Kind")
                    .is_some_and(|it| self.templated.contains(it))
        };
        let made = symbols.constant(file, &call.callee_as_reference()).map(|class| class.value);
        let demand = match is_templated {
            _ if made.is_some_and(|class| class.contents().sentence) => Demand::Failure,
            true if takes_message() => Demand::Sentence,
            true => Demand::Statement,
            // A variant with several fields may be given only a subject: `Error::Parse("the header", cause)`.
            // So may one whose enum puts words around it: `ErrorKind::Feature("zip files")`.
            false if call.kind == CallKind::Function && of_enum.is_some_and(takes_subject) => {
                Demand::Statement
            }
            false if !takes_word(symbols, file, &call.name) => Demand::Sentence,
            false
                if call.is_thrown || is_new && call.arguments.iter().all(|field| field.keyword.is_none()) =>
            {
                Demand::Word
            }
            false => Demand::Sentence,
        };
        let arguments = self.embedded(symbols, file, call, &class);
        Some(Raising { constructs: call.is_thrown, arguments, ..Raising::of_class(demand, &class) })
    }

    /// The argument of a constructor that makes its message a part of a sentence: `super("Failed to " + message)`.
    /// After a mere prefix, such as `Pool error: `, the message stands by itself.
    fn embedded(
        &self,
        symbols: &Symbols<'a>,
        file: FileId,
        call: &Call,
        class: &str,
    ) -> Option<Vec<(usize, Raised<'a>)>> {
        let goes_on = |pieces: &[Piece]| {
            matches!(pieces, [Piece::Text(before), Piece::Parameter(..)]
                if before.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_alphabetic)))
        };
        let says_more = |template: &Evaluated| {
            let end = template.pieces.iter().position(|piece| matches!(piece, Piece::Parameter(..)));
            let start =
                Evaluated { pieces: template.pieces[..end.unwrap_or(0)].to_vec(), ..Evaluated::default() };
            text_kind::word_count(&start.text()) > 3
        };
        let (index, raised) =
            self.learned(symbols, file, call)?.arguments?.into_iter().find(|(_, raised)| {
                raised.demand == Demand::Sentence
                    && raised
                        .template
                        .as_ref()
                        .is_some_and(|it| it.pieces.windows(2).any(goes_on) || says_more(it))
            })?;
        Some(vec![(index, Raised { class: Some(class.to_owned()), ..raised })])
    }

    fn learned(&self, symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
        // The `fmt` that writes a text is not the project's, though it has many of that name.
        let writes = matches!(call.builtin, Some(Role::Writes));
        if !self.learned_names.contains(&*call.name) || writes || is_debug_output(call) {
            return None;
        }
        let (mut callees, is_sure) = symbols.callees(file, call);
        // A function that calls a namesake would seem to put its words around its own.
        callees.retain(|id| (id.file, Some(id.index)) != (file, call.function));
        let raisers: Vec<_> = callees.iter().filter_map(|id| Some((*id, self.learned.get(id)?))).collect();
        let meaning = Meaning::of(&call.name);
        let is_telling = meaning.is_about_errors() || meaning.has(Sense::Check);
        if raisers.is_empty()
            || !is_sure && (raisers.len() * 2 < callees.len() || is_logging(symbols, file, call))
        {
            return None;
        }
        // On an unknown object, a short name such as `add` may as well be a method of another library.
        let is_meant = is_sure || callees[0].file == file || names::words(&call.name).nth(1).is_some();
        let least = if is_meant || is_telling { Demand::Word } else { Demand::Failure };
        let mut arguments: Vec<(usize, Raised)> = Vec::new();
        for (id, raised) in raisers.iter().flat_map(|(id, all)| all.iter().map(move |raised| (id, raised))) {
            let name = &symbols.function(*id).parameters[usize::from(raised.parameter)];
            let by_name = call.arguments.iter().position(|argument| argument.keyword.as_ref() == Some(name));
            let index = by_name.unwrap_or(raised.parameter.into());
            match arguments.iter_mut().find(|(known, _)| *known == index) {
                Some((_, known)) => known.merge(raised),
                None => {
                    let template = raised.template.clone().filter(|_| is_meant);
                    arguments.push((
                        index,
                        Raised { demand: raised.demand.max(least), template, ..raised.clone() },
                    ))
                }
            }
        }
        let Raised { class, kind, .. } = arguments[0].1.clone();
        Some(Raising { class, kind, arguments: Some(arguments), ..Raising::new(Demand::Failure) })
    }
}

impl Raised<'_> {
    /// Keeps what holds for both of two ways in which a parameter is raised.
    pub fn merge(&mut self, other: &Self) {
        if self.template.as_ref().map(Evaluated::text) != other.template.as_ref().map(Evaluated::text) {
            self.template = None;
        }
        self.class =
            self.class.take().filter(|class| other.class.as_ref().is_none_or(|other| other == class));
        self.code = self.code.take().filter(|code| other.code.as_ref() == Some(code));
        self.demand = self.demand.min(other.demand);
    }
}

/// Whether `call` is of a class that a factory made from a template, as in `createError("E_FULL", "No room in %s")`.
/// Such a class is given only values.
pub fn fills_template(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let made = symbols.constant(file, &call.callee_as_reference()).map(|class| class.value.unnamed());
    let Some(Expr::Call(factory)) = made else { return false };
    factory.arguments.iter().any(|argument| {
        matches!(&argument.value, Expr::Text(it) if message_text::is_sentence(&it.text) && message_text::takes_values(&it.text))
    })
}

/// Whether `call` is such as `new $class(…)` or `cls(…)`, in a place that makes errors.
fn has_class_in_variable(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let is_class = |word: &str| names::is_one_of(word, &["class", "cls", "klass", "clazz", "ctor"]);
    let is_variable = call.name.starts_with('$')
        || !names::is_capitalized(&call.name) && names::words(&call.name).last().is_some_and(is_class);
    let makes_errors = |index| {
        let function = symbols.function(FunctionId { file, index });
        function.returns_error || names::is_error_type(&function.name)
    };
    is_variable
        && (call.is_thrown
            || Meaning::of(&call.name).has(Sense::Error)
            || call.within.as_deref().is_some_and(|class| symbols.is_error_class(class))
            || call.function.is_some_and(makes_errors))
}

/// Whether `call` gives the text of the error class that it is in.
fn describing<'a>(symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
    let class = call.within.as_deref()?;
    let function = call.function.map(|index| symbols.function(FunctionId { file, index }));
    let methods = symbols.outline(file).language.map_or(&[][..], |language| language.describing_methods);
    let is_in_description = function.is_some_and(|function| methods.contains(&&*function.name));
    let describes = match (call.kind, call.builtin.copied()) {
        (CallKind::Return, _) => {
            is_in_description || function.is_some_and(|function| gives_text_of_kind(function, call))
        }
        (_, Some(Role::Writes)) => is_in_description,
        (CallKind::Assignment, _) => {
            call.qualifier == Qualifier::Own && names::is_message_keyword(&call.name)
        }
        (_, role) => matches!(role, Some(Role::Delegates)),
    };
    (describes && symbols.is_error_class(class))
        .then(|| Raising { describes, ..Raising::of_class(Demand::Sentence, class) })
}

/// Whether `function` has a text for each kind of its error, as `fn as_str(&self) { match self { … } }` has.
fn gives_text_of_kind(function: &Function, returned: &Call) -> bool {
    let is_match = matches!(&returned.arguments[0].value, Expr::Compound(choice) if matches!(&choice.operation, Operation::Choice(arms) if !arms.is_empty()));
    is_match && function.parameters.is_empty() && !Meaning::of(&function.name).has(Sense::Quiet)
}

/// A call whose result is thrown, or which is declared or named as a way to make an error: `ParseError.at(…)`.
fn by_factory<'a>(symbols: &Symbols<'a>, file: FileId, call: &Call) -> Option<Raising<'a>> {
    let meaning = Meaning::of(&call.name);
    let path = call.qualifier.path().or(call
        .within
        .as_deref()
        .filter(|_| call.qualifier == Qualifier::Own && call.name.starts_with("new")));
    let is_class = |last: &str| {
        names::is_capitalized(last) && !names::is_upper_case(last) && symbols.is_error_class(last)
    };
    let class = path.filter(|path| {
        is_class(names::last_segment(path)) && !meaning.has(Sense::Query) && !meaning.has(Sense::Quiet)
    });
    if !call.is_thrown && class.is_none() {
        return None;
    }
    let is_known = takes_no_message(symbols, file, call);
    let demand = match meaning.has(Sense::Failing) && class.is_some() {
        _ if is_known || meaning.has(Sense::Quiet) => Demand::Failure,
        // One that is named for the fault may be given only what was at fault: `Error::invalid_type("tuple variant")`.
        true => Demand::Statement,
        false => Demand::Sentence,
    };
    let class = class.map(|path| path.rsplit('.').next().unwrap_or(path).to_owned());
    let kind = if meaning.has(Sense::Check) { "validation" } else { "exception" };
    Some(Raising { class, kind, ..Raising::new(demand) })
}

/// Whether many of the texts that `function` returns report a failure, as those of a parser or a check do.
pub fn returns_failures(function: &Function) -> bool {
    let texts = function.returns.iter().flat_map(|returned| returned.arguments[0].value.literals());
    let (failures, others): (Vec<_>, Vec<_>) = texts.partition(|it| text_kind::reports_failure(&it.text));
    failures.len() >= others.len().max(2)
}

/// Whether `call` is of a function of the project that has no parameter for a message.
pub fn takes_no_message(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let (callees, is_sure) = symbols.callees(file, call);
    let may_be_message = |name: &Name| names::may_name_message(name);
    is_sure
        && !callees.is_empty()
        && !callees.iter().any(|id| symbols.function(*id).parameters.iter().any(may_be_message))
}

/// Whether a single word that is given to `class` can be its message. In `CastError("date", value)` it is not, if
/// the constructor calls it `type`.
fn takes_word(symbols: &Symbols, file: FileId, class: &str) -> bool {
    let constructors = symbols.constructors(file, class);
    let mut firsts = constructors.iter().filter_map(|id| symbols.function(*id).parameters.first()).peekable();
    firsts.peek().is_none() || firsts.any(|name| names::may_name_message(name))
}

/// The class in `raise ParseError, "…"`.
fn first_argument_class(symbols: &Symbols, call: &Call) -> Option<String> {
    let Expr::Reference(first) = &call.arguments.first()?.value else { return None };
    let is_class = names::is_capitalized(&first.name)
        && !names::is_upper_case(&first.name)
        && (call.arguments.len() > 1 && first.qualifier.last().is_none_or(names::is_capitalized)
            || symbols.is_error_class(&first.name));
    is_class.then(|| first.name.to_string())
}
