//! Works out the texts that an expression can give, through constants, tables, bundles and functions.

use std::cell::Cell;

use super::raisers::{Demand, Raisers};
use super::symbols::{Constant, FileId, FunctionId, Symbols, members};
use super::value::{Evaluated, Filling, ParameterId, Piece, Spot, placeholder};

use crate::formats::message_format;
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{
    Argument, BundleEntry, Call, CallKind, Compound, Expr, Operation, Qualifier, Reference,
};
use crate::scan::text_kind;

/// How many constants and calls are followed for one argument, and through how many of them in a row.
const MAX_STEPS: u32 = 4000;
const MAX_DEPTH: u32 = 6;

/// A table may have many rows, but texts that are multiplied by choices may not.
const MAX_VALUES: usize = 4000;

pub struct Evaluator<'a, 'p> {
    pub symbols: &'p Symbols<'a>,
    pub raisers: &'p Raisers<'a>,
    steps_left: Cell<u32>,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct Context<'c, 'a> {
    pub file: FileId,
    pub depth: u32,
    /// The function that is being followed into, with the values of its parameters.
    pub bound: Option<(FunctionId, &'c [Filling<'a>])>,
}

impl Context<'_, '_> {
    pub fn of(file: FileId) -> Self {
        Self { file, depth: 0, bound: None }
    }

    pub fn deeper(self, file: FileId) -> Self {
        Self { file, depth: self.depth + 1, bound: None }
    }
}

impl<'a, 'p> Evaluator<'a, 'p> {
    pub fn new(symbols: &'p Symbols<'a>, raisers: &'p Raisers<'a>) -> Self {
        Self { symbols, raisers, steps_left: Cell::new(MAX_STEPS) }
    }

    pub fn fillings(&self, arguments: &'a [Argument], context: Context<'_, 'a>) -> Vec<Filling<'a>> {
        let filling = |argument: &'a Argument| Filling {
            keyword: argument.keyword.as_deref(),
            values: self.values(&argument.value, context),
        };
        arguments.iter().map(filling).collect()
    }

    /// There is always at least one.
    pub fn values(&self, expression: &'a Expr, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let can_go_on = || {
            context.depth < MAX_DEPTH && self.steps_left.replace(self.steps_left.get().saturating_sub(1)) > 0
        };
        let mut values = match expression {
            Expr::Text(literal) => vec![Evaluated::literal(context.file, literal)],
            Expr::Number(digits) => vec![Evaluated::of(Piece::Text(digits.to_string()))],
            Expr::Parameter { function, index } => {
                self.parameter(FunctionId { file: context.file, index: *function }, *index, context)
            }
            Expr::Reference(reference) if can_go_on() => self.reference(reference, context),
            Expr::Compound(compound) if can_go_on() => self.compound(compound, context),
            Expr::Call(call) if can_go_on() => self.call(call, context),
            _ => Vec::new(),
        };
        values.truncate(MAX_VALUES);
        if values.is_empty() { vec![Evaluated::of(Piece::Unknown(shown(expression)))] } else { values }
    }

    fn parameter(&self, function: FunctionId, index: u8, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let name = &*self.symbols.function(function).parameters[usize::from(index)];
        let shown = placeholder(Some(name));
        match context.bound {
            Some((bound, arguments)) if bound == function => {
                let by_name = arguments.iter().find(|argument| argument.keyword == Some(name));
                let given = by_name
                    .or(arguments.get(usize::from(index)).filter(|argument| argument.keyword.is_none()));
                given.map_or_else(|| vec![Evaluated::unknown(Some(name))], |argument| argument.values.clone())
            }
            _ if context.depth > 0 => vec![Evaluated::unknown(Some(name))],
            _ => vec![Evaluated::of(Piece::Parameter(ParameterId { function, index }, shown))],
        }
    }

    fn compound(&self, compound: &'a Compound, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let part = |index: usize| self.values(&compound.parts[index].value, context);
        match &compound.operation {
            Operation::Join => self.joined(&compound.parts, context),
            Operation::Choice(places) => {
                let placed = |index: usize| {
                    let spot = places.get(index).map(|place| Spot::of(context.file, place));
                    part(index).into_iter().map(move |value| Evaluated { spot: value.spot.or(spot), ..value })
                };
                (0..compound.parts.len()).flat_map(placed).take(MAX_VALUES).collect()
            }
            Operation::Format { apostrophes_quote } => {
                let arguments = self.fillings(&compound.parts[1..], context);
                let unquoted = |mut value: Evaluated<'a>| {
                    for piece in &mut value.pieces {
                        match piece {
                            // A bundle's text is without its quoting already.
                            Piece::Text(text) if *apostrophes_quote && !value.is_entry => {
                                *text = message_format::unquote_known(text)
                            }
                            _ => {}
                        }
                    }
                    value
                };
                let templates = part(0).into_iter().map(|value| unquoted(self.by_key(value, context.file)));
                templates.flat_map(|template| template.filled(&arguments)).collect()
            }
            Operation::Named(shown) => {
                // `header = expect(object, "protected header")` is a header, and not that text.
                let is_other = |value: &Evaluated| {
                    value.is_assumed
                        && value.declared.is_none()
                        && value.has_text()
                        && !names::may_name_message(shown.trim_matches(['{', '}']))
                        && !text_kind::reports_failure(&value.text())
                };
                let is_variable = shown.trim_matches(['{', '}']).chars().all(names::is_identifier_part);
                let values = part(0).into_iter().filter(|value| !(is_variable && is_other(value)));
                // With no text among them, `start + length` is a sum.
                let is_number = |piece: &Piece| match piece {
                    Piece::Text(text) => text.bytes().all(|byte| byte.is_ascii_digit()),
                    Piece::Unknown(name) | Piece::Parameter(_, name) => {
                        !Meaning::of(name).is_about_messages()
                    }
                };
                let is_sum = |value: &Evaluated| value.pieces.len() > 1 && value.pieces.iter().all(is_number);
                values
                    .map(|value| if is_sum(&value) { value.hidden(shown) } else { value.shown_as(shown) })
                    .collect()
            }
            Operation::Lookup => self.looked_up(&compound.parts[0].value, part(1), context),
            Operation::InContext(name) => {
                let entry = |value: &Evaluated| {
                    self.symbols.bundle_entry(context.file, &BundleEntry::key_in(name, value.as_literal()?))
                };
                let text =
                    |value: Evaluated<'a>| entry(&value).map_or(value, |(file, entry)| bundled(file, entry));
                part(0).into_iter().map(text).collect()
            }
        }
    }

    /// Pieces one after another. One that can be several texts is a placeholder, unless it is all the text there is.
    pub fn joined(&self, parts: &'a [Argument], context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let all: Vec<_> = parts.iter().map(|part| self.values(&part.value, context)).collect();
        let is_certain =
            |values: &[Evaluated]| matches!(values, [only] if !only.is_assumed && !only.is_entry);
        let is_own_text = |values: &Vec<Evaluated>| is_certain(values) && values[0].has_text();
        let has_own_text = all.iter().any(is_own_text);
        let has_own_sentence = all
            .iter()
            .filter(|values| is_own_text(values))
            .map(|values| text_kind::word_count(&values[0].text()))
            .sum::<usize>()
            > 1;
        let is_message = |value: &Evaluated| {
            !value.is_entry && text_kind::word_count(&value.text()) >= 3 && text_kind::is_prose(&value.text())
        };
        let choice = all.iter().position(|values| {
            values.len() > 1
                && if has_own_text {
                    !has_own_sentence && values.iter().all(is_message)
                } else {
                    values.iter().any(|value| value.has_text() || value.parameters().next().is_some())
                }
        });
        let join = |chosen: usize| {
            let mut joined = Evaluated::default();
            for (index, (values, part)) in all.iter().zip(parts).enumerate() {
                let value = if choice == Some(index) { &values[chosen] } else { &values[0] };
                let is_known = match &values[..] {
                    _ if choice == Some(index) || is_certain(values) => true,
                    [only] => !has_own_text || !only.has_text() || is_message(only),
                    _ => false,
                };
                match is_known {
                    true => joined.push(value),
                    false if values.len() == 1 => joined.push(&value.hidden(&shown(&part.value))),
                    false => joined.push(&Evaluated::of(Piece::Unknown(shown(&part.value)))),
                }
            }
            joined
        };
        (0..choice.map_or(1, |choice| all[choice].len())).map(join).collect()
    }

    fn reference(&self, reference: &'a Reference, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        if let Some(constant) = self.symbols.constant(context.file, reference) {
            let values = self.constant(constant, context);
            // A variable that starts as a word or a number may well have changed since.
            let is_fixed = |value: &Evaluated| {
                names::is_capitalized(&reference.name)
                    || value.as_literal().is_none_or(|text| {
                        text.contains([' ', ':'])
                            || text_kind::is_code(text) && text.contains(char::is_alphabetic)
                    })
            };
            // With its value filled in, every release would reword the message.
            let is_version = |value: &Evaluated| {
                value.as_literal().is_some_and(text_kind::is_version)
                    && names::words(&reference.name)
                        .any(|word| names::is_one_of(word, &["version", "release"]))
            };
            // `__FUNCTION__` is the compiler's, and a project defines it only for those that lack it.
            let is_reserved = reference.name.starts_with("__") && reference.name.ends_with("__");
            return if !is_reserved && values.iter().all(|value| is_fixed(value) && !is_version(value)) {
                values
            } else {
                Vec::new()
            };
        }
        // `Reason.LOST.message` is the text of `Reason.LOST`.
        if let Some(path) = reference
            .qualifier
            .path()
            .filter(|_| &*reference.name == "value" || names::is_message_keyword(&reference.name))
        {
            let name = names::last_segment(path);
            let outer = path[..path.len() - name.len()].trim_end_matches(|c| !names::is_identifier_part(c));
            let qualifier = if outer.is_empty() { Qualifier::None } else { Qualifier::Path(outer.into()) };
            let object =
                Reference { qualifier, name: name.into(), within: reference.within.clone(), module: None };
            if let Some(constant) = self.symbols.constant(context.file, &object) {
                return self.constant(constant, context);
            }
        }
        let is_resource = names::is_capitalized(&reference.name)
            || reference.qualifier != Qualifier::None && names::words(&reference.name).nth(1).is_some();
        let entry = is_resource.then(|| self.symbols.bundle_entry(context.file, &reference.name)).flatten();
        entry.map(|(file, entry)| bundled(file, entry)).into_iter().collect()
    }

    pub fn constant(&self, constant: Constant<'a>, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let inner = context.deeper(constant.file);
        let mut values = match constant.value.unnamed() {
            Expr::Call(call) if !self.raisers.is_certain(self.symbols, constant.file, call) => {
                let known =
                    if call.kind == CallKind::Function { self.followed(call, inner) } else { Vec::new() };
                if known.iter().any(Evaluated::has_text) {
                    known
                } else {
                    self.entry(call, inner).into_iter().collect()
                }
            }
            _ => self.values(constant.value, inner),
        };
        // In a table, a key such as `E1001` is the code.
        let is_error_table = constant.name != constant.root && Meaning::of(constant.root).has(Sense::Error);
        let key = Some(constant.name).filter(|name| {
            (text_kind::is_evident_code(name) || is_error_table && text_kind::is_code(name))
                && (constant.name != constant.root || name.ends_with(|c: char| c.is_ascii_digit()))
        });
        for value in &mut values {
            if message_text::is_sentence(&value.text()) {
                value.code = value.code.take().or(key.map(str::to_owned));
                value.declared = value.declared.or(Some((constant.file, constant.line)));
            }
        }
        values
    }

    /// The text of an object that is made by `call`, with its code: `LOST("LOCK-01", "The lease was lost")`.
    pub fn entry(&self, call: &'a Call, context: Context<'_, 'a>) -> Option<Evaluated<'a>> {
        let arguments = self.fillings(&call.arguments, context);
        let sentence = |argument: &Filling<'a>| match &argument.values[..] {
            [only] => Some(self.by_key(only.clone(), context.file))
                .filter(|value| !value.is_entry || value.code.is_some() || value.declared.is_some())
                .filter(|value| text_kind::is_prose(&value.text())),
            _ => None,
        };
        let is_message = |keyword: &str| names::is_message_keyword(keyword) || keyword == "why";
        let named = arguments.iter().filter(|argument| argument.keyword.is_some_and(is_message));
        let unnamed = arguments.iter().filter(|argument| argument.keyword.is_none());
        let is_list = call.kind == CallKind::Record && unnamed.clone().filter_map(sentence).count() > 2;
        // A title may come first: `Rule("R1", "Lids fit", "The lid of {0} is loose")`.
        let is_template = |text: &Evaluated| text.as_literal().is_some_and(message_text::takes_values);
        let template = || unnamed.clone().filter_map(sentence).take(2).find(is_template);
        let text = named.filter_map(sentence).next().or_else(template);
        let text = text.or_else(|| unnamed.clone().find_map(sentence)).filter(|_| !is_list);
        let code = super::codes::among(self, context.file, call, &arguments, true);
        let mut entry = text.or_else(|| code.is_some().then(|| Evaluated::unknown(None)))?;
        entry.code = code.or(entry.code);
        entry.http_status = super::codes::http_status(self, context.file, call, entry.code.is_some());
        let is_wrapper = call.kind == CallKind::Function && entry.code.is_none() && call.arguments.len() == 1;
        Some(Evaluated { is_entry: !is_wrapper, is_assumed: is_wrapper, ..entry })
    }

    /// The bundle's message if `value` is its key, or else `value`.
    pub fn by_key(&self, value: Evaluated<'a>, file: FileId) -> Evaluated<'a> {
        let key = value.as_literal().filter(|key| !key.contains(' '));
        key.and_then(|key| self.symbols.bundle_entry(file, key))
            .map_or(value.clone(), |(file, entry)| bundled(file, entry))
    }

    /// The row of `table` under a key that is known, or else every row, each at its own place.
    pub fn looked_up(
        &self,
        table: &'a Expr,
        keys: Vec<Evaluated<'a>>,
        context: Context<'_, 'a>,
    ) -> Vec<Evaluated<'a>> {
        let key = if let [only] = &keys[..] { only.as_literal() } else { None };
        let table = match table.unnamed() {
            Expr::Reference(reference) => self.symbols.constant(context.file, reference),
            value @ Expr::Call(_) => {
                Some(Constant { file: context.file, owner: None, name: "", value, line: 0, root: "" })
            }
            _ => None,
        };
        let rows: Vec<_> = table.into_iter().flat_map(members).collect();
        if let Some(row) = rows.iter().find(|row| Some(row.name) == key) {
            return self.constant(*row, context);
        }
        // It has the names of HTTP's statuses, which no library has worded itself.
        if ["200", "404"].iter().all(|status| rows.iter().any(|row| row.name == *status)) {
            return Vec::new();
        }
        let placed = |row: Constant<'a>| {
            let spot = Some(Spot::line(row.file, row.line));
            self.constant(row, context).into_iter().map(move |value| Evaluated { spot, ..value })
        };
        let mut values: Vec<_> = rows.into_iter().flat_map(placed).collect();
        // Otherwise it is a table of names, which only fill a message.
        if values.iter().filter(|value| Demand::Statement.is_met_by(&value.text())).count() * 2 < values.len()
        {
            values.clear();
        }
        match key.and_then(|key| self.symbols.bundle_entry(context.file, key)) {
            Some((file, entry)) if values.is_empty() => values.push(bundled(file, entry)),
            // Which row it is stays unknown, even if there is just one.
            _ => values.push(Evaluated::unknown(None)),
        }
        values
    }
}

pub fn bundled<'a>(file: FileId, entry: &BundleEntry) -> Evaluated<'a> {
    let code = entry.code.as_deref().map(str::to_owned);
    Evaluated {
        code,
        declared: Some((file, entry.text.line)),
        is_entry: true,
        ..Evaluated::literal(file, &entry.text)
    }
}

/// The placeholder for `expression`, where its text is not known.
fn shown(expression: &Expr) -> String {
    match expression {
        Expr::Unknown(label) => placeholder(label.as_deref()),
        Expr::Call(call) => placeholder(call.label.as_deref()),
        Expr::Reference(reference) => {
            let whole = reference.qualifier.path().map(|path| format!("{path}.{}", reference.name));
            let whole = whole.filter(|whole| whole.len() <= 30 && !whole.contains(':'));
            placeholder(Some(whole.as_deref().unwrap_or(&reference.name)).filter(|label| label.len() <= 30))
        }
        Expr::Compound(compound) => match &compound.operation {
            Operation::Named(shown) => shown.to_string(),
            _ => PLACEHOLDER.to_owned(),
        },
        _ => PLACEHOLDER.to_owned(),
    }
}
