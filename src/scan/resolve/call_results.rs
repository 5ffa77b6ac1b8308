//! Works out the text that a call gives, where it stands in a message.

use super::evaluate::{Context, Evaluator, bundled};
use super::value::{Evaluated, ParameterId, Spot, placeholder};
use crate::scan::languages::Role;
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr};
use crate::scan::{extract, text_kind};

impl<'a> Evaluator<'a, '_> {
    pub fn call(&self, call: &'a Call, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        // An error inside another's arguments is its cause, and has a record of its own.
        if self.raisers.is_certain(self.symbols, context.file, call) {
            return Vec::new();
        }
        if call.kind == CallKind::Record {
            let key =
                call.arguments.iter().find(|it| it.keyword.as_deref().is_some_and(names::is_message_key));
            if let Some(key) = key {
                let keys = self.values(&key.value, context);
                let rows = keys.iter().filter_map(|key| self.row_of_messages(key.as_literal()?, context));
                let rows: Vec<_> = rows.flatten().collect();
                if !rows.is_empty() {
                    return rows;
                }
            }
            let has_message = call
                .arguments
                .iter()
                .any(|field| field.keyword.as_deref().is_some_and(names::is_message_keyword));
            // A kind and its text, as in `(ErrorKind::Io, "the pipe broke")`.
            if !has_message
                && call.arguments.len() <= 4
                && call.arguments.iter().all(|item| item.keyword.is_none())
            {
                return self
                    .entry(call, context)
                    .into_iter()
                    .map(|entry| Evaluated { is_entry: false, is_assumed: true, ..entry })
                    .collect();
            }
            let fields = if has_message { self.fillings(&call.arguments, context) } else { Vec::new() };
            let code = super::codes::among(self, context.file, call, &fields, false);
            let message =
                fields.into_iter().find(|field| field.keyword.is_some_and(names::is_message_keyword));
            return message
                .into_iter()
                .flat_map(|field| field.values)
                .map(|value| Evaluated { code: code.clone().or(value.code.clone()), ..value })
                .collect();
        }
        let meaning = Meaning::of(&call.name);
        if let Some(receiver) = &call.receiver {
            if matches!(&*call.name, "get" | "getOrDefault" | "fetch")
                && let Some(key) = call.arguments.first()
            {
                let rows = self.looked_up(receiver, self.values(&key.value, context), context);
                if rows.iter().any(Evaluated::has_text) {
                    return rows;
                }
            } else if meaning.is_about_messages() || meaning.has(Sense::Code) {
                let mut values = self.values(receiver, context);
                if values.iter().any(|value| {
                    value.is_entry || value.parameters().next().is_some() && call.arguments.is_empty()
                }) {
                    if meaning.has(Sense::Code) {
                        values.iter_mut().for_each(|value| *value = value.hidden(PLACEHOLDER));
                    }
                    let arguments = self.fillings(&call.arguments, context);
                    return values
                        .iter()
                        .flat_map(|value| value.filled(&arguments))
                        .map(|value| value.shown_as(&placeholder(call.label.as_deref())))
                        .collect();
                }
            }
        }
        // A generated class gives each message of a bundle a method: `Strings.PoolFull(name)`.
        if call
            .qualifier
            .last()
            .is_some_and(|it| names::is_capitalized(&call.name) || names::is_translator(it))
            && let Some((file, entry)) = self.symbols.bundle_entry(context.file, &call.name)
        {
            return bundled(file, entry).filled(&self.fillings(&call.arguments, context));
        }
        if meaning.has(Sense::Query)
            || names::is_measure(&call.name)
            || names::takes_fallback(&call.name)
            || matches!(call.builtin, Some(Role::Ignores))
        {
            return Vec::new();
        }
        // What a function does with the key of a bundle's message is to look it up.
        let is_key = |first: &Expr| match first {
            Expr::Text(key) => self.symbols.bundle_entry(context.file, &key.text).is_some(),
            _ => false,
        };
        if call.arguments.first().is_some_and(|first| is_key(&first.value)) {
            return self.assumed(call, context);
        }
        let known = self.followed(call, context);
        if known.iter().any(|value| message_text::is_sentence(&value.text())) {
            known
        } else {
            self.assumed(call, context)
        }
    }

    /// The text under `key` in the file's table of `messages`, where a checker keeps its findings.
    fn row_of_messages(&self, key: &str, context: Context<'_, 'a>) -> Option<Vec<Evaluated<'a>>> {
        let field = |record: &'a Call, name: &str| {
            let field = record.arguments.iter().find(|field| field.keyword.as_deref() == Some(name));
            field.map(|field| field.value.unnamed())
        };
        let row = self.symbols.outline(context.file).calls.iter().find_map(|call| {
            if let Expr::Call(table) = field(call, "messages")? { field(table, key) } else { None }
        })?;
        let declared = |value: Evaluated<'a>| {
            let declared = value.origins.first().map(|origin| (origin.file, origin.line));
            Evaluated { declared, is_entry: true, is_filled: true, ..value }
        };
        Some(self.values(row, context.deeper(context.file)).into_iter().map(declared).collect())
    }

    /// What a function of the project returns for these arguments.
    pub fn followed(&self, call: &'a Call, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        let (callees, is_sure) = self.symbols.callees(context.file, call);
        let has_clauses = self.symbols.outline(context.file).language.is_some_and(|it| it.has_clauses);
        let callee = match callees[..] {
            [only] => only,
            // The last clause takes all that the others leave.
            [first, .., last] if has_clauses && first.file == last.file => last,
            _ => return Vec::new(),
        };
        let function = self.symbols.function(callee);
        // A method of this name on an unknown object, such as `getMessage`, is as likely another class's.
        if function.returns.is_empty() || !is_sure && names::words(&call.name).count() < 3 {
            return Vec::new();
        }
        let arguments = self.fillings(&call.arguments, context);
        let inner = Context { bound: Some((callee, &arguments)), ..context.deeper(callee.file) };
        let returned = |returned: &'a std::sync::Arc<Call>| {
            let spot = Some(Spot::of(callee.file, &returned.place));
            self.values(&returned.arguments[0].value, inner).into_iter().map(move |value| {
                let is_own = value.origins.first().is_some_and(|origin| {
                    origin.file == callee.file
                        && (returned.place.line..=returned.place.last_line).contains(&origin.line)
                });
                let declared = value.declared.or(is_own.then_some((callee.file, returned.place.line)));
                let spot = value.spot.or(spot.filter(|_| is_own && function.returns.len() > 1));
                let code = match returned.arguments.get(1).map(|label| &label.value) {
                    Some(Expr::Text(label)) if is_own => Some(label.text.to_string()),
                    _ => value.code.clone(),
                };
                Evaluated { declared, spot, code, is_assumed: true, ..value }
            })
        };
        let mut values: Vec<_> = function.returns.iter().flat_map(returned).collect();
        values.dedup_by(|one, other| one.pieces == other.pieces);
        // Many texts of which hardly one tells of a failure are names, such as those of a parser's tokens.
        let failures = values.iter().filter(|value| text_kind::reports_failure(&value.text())).count();
        if values.len() > 4 * failures.max(1) && !Meaning::of(&function.name).is_about_messages() {
            return Vec::new();
        }
        values.extend(function.returns_more.then(|| Evaluated::unknown(call.label.as_deref())));
        // A function that formats its first argument is given the values after it.
        let fill = |value: Evaluated<'a>| match arguments.iter().position(|argument| {
            argument.values.first().is_some_and(|given| {
                !given.origins.is_empty() && given.origins.first() == value.origins.first()
            })
        }) {
            Some(template) => value.filled(&arguments[template + 1..]),
            None => vec![value],
        };
        values.into_iter().flat_map(fill).collect()
    }

    /// A function that is not known, where a message is wanted, is taken to translate, format or join its arguments.
    fn assumed(&self, call: &'a Call, context: Context<'_, 'a>) -> Vec<Evaluated<'a>> {
        if call.arguments.iter().all(|argument| argument.keyword.is_none())
            && !call.receiver.as_ref().is_some_and(|receiver| receiver.contents().sentence)
            && let Some(start) = extract::start_of_pieces(&call.arguments)
        {
            let whole = self.joined(&call.arguments[start..], context).into_iter();
            return whole.map(|text| Evaluated { is_assumed: true, is_filled: true, ..text }).collect();
        }
        let arguments = self.fillings(&call.arguments, context);
        // A method of a text, as in `"…".FormatWith(name)`, is taken to give that text.
        let texts = call.receiver.iter().filter(|receiver| !matches!(receiver.unnamed(), Expr::Call(_)));
        let texts = texts.flat_map(|receiver| self.values(receiver, context));
        let texts: Vec<_> =
            texts.filter(|text| !text.is_entry && text_kind::is_prose(&text.text())).collect();
        if !texts.is_empty() {
            return texts
                .into_iter()
                .map(|text| Evaluated { is_assumed: true, is_filled: true, ..text })
                .collect();
        }
        let is_message = |value: &Evaluated| {
            let text = value.text();
            let is_passed_on = |id: ParameterId| {
                let name = &self.symbols.function(id.function).parameters[usize::from(id.index)];
                Meaning::of(name).has(Sense::Message)
                    || ["key", "text", "code", "id"].contains(&&*name.to_lowercase())
            };
            // An object such as `ErrorNote("while reading a key")` is only shown beside the message.
            let is_note = names::is_capitalized(&call.name) && text_kind::only_says_when(&text);
            text_kind::is_prose(&text) && !message_text::is_continuation(&text) && !is_note
                || value.parameters().any(is_passed_on)
        };
        for (index, argument) in arguments.iter().enumerate().take(3) {
            let values: Vec<_> =
                argument.values.iter().map(|value| self.by_key(value.clone(), context.file)).collect();
            if values.iter().any(is_message) {
                let filled = values.iter().flat_map(|value| value.filled(&arguments[index + 1..]));
                return filled
                    .map(|value| Evaluated {
                        is_assumed: true,
                        ..value.shown_as(&placeholder(call.label.as_deref()))
                    })
                    .collect();
            }
        }
        Vec::new()
    }
}
