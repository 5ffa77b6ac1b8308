//! Finds an error's code among the arguments that make it, or in its class, and its HTTP status.

use super::evaluate::{Context, Evaluator};
use super::symbols::FileId;
use super::value::Filling;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Outline};
use crate::scan::{message_text, text_kind};

const CODE_FIELDS: [&str; 5] = ["code", "error_code", "errorCode", "ERROR_CODE", "CODE"];

/// The words of up to four letters that stand for a whole kind of errors, where a code could.
const SHORT_WORDS: &str = "any auth bad body busy data date dup enum eof fail file form full gone http info int \
    json key len list lock max min misc name net none null open path port read size sql ssl text time tls \
    type url user uuid warn xml";

/// Whether an argument or a field of this name is the error's code, unlike `status_code` or `exitCode`.
fn names_code(name: &str) -> bool {
    let is_code_word = |word: &str| Meaning::of(word).has(Sense::Code) || Meaning::of(word).has(Sense::Error);
    Meaning::of(name).has(Sense::Code) && names::words(name).all(is_code_word)
}

/// What can be a code where a name says that it is one. A plain word such as `invalid` tells no error from
/// another, though a few letters such as `isce` do. A number such as 404 or 1 is the status of a response or of the
/// program.
fn is_distinctive(text: &str) -> bool {
    match text.parse::<i64>() {
        Ok(number) => number.abs() >= 600,
        Err(_) => {
            let is_word = text.chars().all(char::is_lowercase)
                && (text.len() > 4 || SHORT_WORDS.split(' ').any(|word| word == text));
            !text.contains([' ', '%', '{']) && text.len() > 2 && !is_word
        }
    }
}

/// `arguments` are the values of those of `call`. In a declaration, a number before the text is a code too.
pub fn among(
    evaluator: &Evaluator,
    file: FileId,
    call: &Call,
    arguments: &[Filling],
    is_declaration: bool,
) -> Option<String> {
    let only = |index: usize| if let [only] = &arguments[index].values[..] { Some(only) } else { None };
    let literal = |index| only(index)?.as_literal();
    let is_text = |index: &usize| {
        arguments[*index]
            .values
            .iter()
            .any(|value| message_text::is_sentence(&value.text()) && !value.is_entry)
    };
    let text_at = (0..arguments.len()).find(is_text).unwrap_or(arguments.len());
    // What follows a template only fills it.
    let is_template = arguments.get(text_at).is_some_and(|text| {
        text.values.iter().any(|value| {
            !value.is_filled && message_text::takes_values(&value.text()) && value.as_literal().is_some()
        })
    });
    let end = if is_template { text_at } else { arguments.len() };

    let parameters = || {
        let (callees, _) = evaluator.symbols.callees(file, call);
        callees.first().map(|callee| &evaluator.symbols.function(*callee).parameters[..]).unwrap_or_default()
    };
    let code_at = |index: usize| {
        if let Some(code) = only(index).and_then(|value| value.code.clone()) {
            return Some(code);
        }
        if let Some(code) = in_options(evaluator, file, &call.arguments[index].value) {
            return Some(code);
        }
        let reference = if let Expr::Reference(reference) = &call.arguments[index].value {
            Some(reference)
        } else {
            None
        };
        // An error's class may hold its own codes: `new PoolError("…", PoolError.EFULL)`.
        let holds_codes = |owner: &str| {
            names_code(owner)
                || owner == &*call.name && parameters().get(index).is_some_and(|name| names_code(name))
        };
        let is_of_codes = reference.is_some_and(|name| name.qualifier.last().is_some_and(holds_codes));
        // In the row `{POOL_FULL, "…"}` of a table, the name says more than the number that it stands for.
        // Outside any function, `ROW(POOL_ERR_FULL, "…")` is a macro that makes one.
        let is_macro =
            call.kind == CallKind::Function && call.function.is_none() && names::is_upper_case(&call.name);
        let is_row = (is_macro || is_declaration && call.kind == CallKind::Record)
            && call.class.is_none()
            && text_at < arguments.len();
        if let Some(name) =
            reference.filter(|name| is_row && index < text_at && text_kind::is_code(&name.name))
        {
            return Some(name.name.to_string());
        }
        let is_named = || match arguments[index].keyword {
            Some("id") => {
                literal(index).is_some_and(|id| text_kind::is_evident_code(names::last_segment(id)))
            }
            Some(keyword) => names_code(keyword),
            None => is_of_codes || parameters().get(index).is_some_and(|name| names_code(name)),
        };
        let Some(text) = literal(index) else {
            // A constant with no value of its own is logged by its name.
            return reference
                .filter(|name| is_of_codes && names::is_upper_case(&name.name))
                .map(|name| name.name.to_string());
        };
        let is_number = text.parse::<i64>().is_ok();
        let is_before_text =
            index < text_at && text_at < arguments.len() && arguments[index].keyword.is_none();
        let is_code = match is_number {
            true => is_declaration && is_before_text && index == 0 || is_distinctive(text) && is_named(),
            false => {
                text_kind::is_evident_code(text) && arguments[index].keyword.is_none()
                    || is_before_text && text_kind::is_code(text)
                    || is_distinctive(text) && is_named()
            }
        };
        is_code.then(|| text.to_owned())
    };
    let mut codes = (0..arguments.len())
        .filter(|&index| index < end || arguments[index].keyword.is_some())
        .filter_map(code_at);
    // Of `(1001, "LOCK-01", …)`, logs show the second.
    let first = codes.next()?;
    Some(if first.parse::<i64>().is_ok() { codes.next().unwrap_or(first) } else { first })
}

/// The code in an object of options: `new PoolError("…", { code: "POOL_FULL" })`.
fn in_options(evaluator: &Evaluator, file: FileId, argument: &Expr) -> Option<String> {
    let Expr::Call(options) = argument else { return None };
    let mut fields = options.arguments.iter().filter(|_| options.kind == CallKind::Record);
    let field = fields.find(|field| field.keyword.as_deref().is_some_and(names_code))?;
    let text = match &field.value {
        Expr::Reference(name) => evaluator.symbols.constant(file, name)?.value,
        value => value,
    };
    let Expr::Text(literal) = text else { return None };
    is_distinctive(&literal.text).then(|| literal.text.to_string())
}

/// The number among the arguments of `call` that is the status of a failed request. Its keyword or its parameter
/// says so, or the call does: `HttpError(404, "…")`, or a declaration such as `createError("E_FULL", "…", 413)`.
pub fn http_status(evaluator: &Evaluator, file: FileId, call: &Call, has_code: bool) -> Option<u16> {
    let is_http = |name: &str| names::words(name).any(|word| word.eq_ignore_ascii_case("http"));
    let names_status = |name: &str| {
        names::words(name).all(|word| names::is_one_of(word, &["http", "status", "code"]))
            && names::words(name).any(|word| !word.eq_ignore_ascii_case("code"))
    };
    call.arguments.iter().enumerate().find_map(|(index, argument)| {
        let Expr::Number(digits) = &argument.value else { return None };
        let status = digits.parse().ok().filter(|status| (400..600).contains(status))?;
        let (callees, _) = evaluator.symbols.callees(file, call);
        let parameter = callees.first().and_then(|id| evaluator.symbols.function(*id).parameters.get(index));
        let declares = has_code && call.function.is_none() && Meaning::of(&call.name).has(Sense::Error);
        let is_status = match argument.keyword.as_ref().or(parameter) {
            Some(name) => names_status(name),
            None => declares || is_http(&call.callee()),
        };
        is_status.then_some(status)
    })
}

/// The code that `class` declares for all its errors.
pub fn of_class(evaluator: &Evaluator, file: FileId, class: &str) -> Option<String> {
    let field = CODE_FIELDS.iter().find_map(|name| evaluator.symbols.field(file, class, name))?;
    let values = evaluator.constant(field, Context::of(file));
    let [value] = &values[..] else { return None };
    let is_code = |text: &&str| {
        is_distinctive(text)
            || text.len() > 2
                && text.chars().all(char::is_lowercase)
                && is_among_codes(evaluator.symbols.outline(field.file))
    };
    value.code.clone().or_else(|| value.as_literal().filter(is_code).map(str::to_owned))
}

pub fn is_code_field(name: &str) -> bool {
    CODE_FIELDS.contains(&name)
}

/// Whether nearly all the codes that a file's classes declare are distinctive. A plain word among them is one too.
fn is_among_codes(outline: &Outline) -> bool {
    let fields = outline.declarations.iter().filter(|field| is_code_field(&field.name));
    let (codes, words): (Vec<_>, Vec<_>) =
        fields.partition(|field| matches!(&field.value, Expr::Text(it) if is_distinctive(&it.text)));
    codes.len() > 3 * words.len()
}

/// The code that the statement after `call` gives its error: `error.code = "EFULL"`, or an object that is merged in.
pub fn added_after<'a>(evaluator: &Evaluator<'a, '_>, file: FileId, call: &Call) -> Option<String> {
    let calls = &evaluator.symbols.outline(file).calls;
    let after = &calls[calls.partition_point(|other| other.place.line < call.place.line)..];
    let is_near = |other: &&std::sync::Arc<Call>| other.place.line <= call.place.last_line + 2;
    let field = after.iter().take_while(is_near).take(8).find_map(|other| match other.kind {
        CallKind::Assignment
            if names_code(&other.name) && !call.is_thrown && other.function == call.function =>
        {
            other.arguments.first()
        }
        CallKind::Record
            if !other.contents.sentence
                && other.place.line <= call.place.last_line + 1
                && !call.is_thrown =>
        {
            other.arguments.iter().find(|field| field.keyword.as_deref().is_some_and(names_code))
        }
        _ => None,
    })?;
    let values = evaluator.values(&field.value, Context::of(file));
    let [value] = &values[..] else { return None };
    value.as_literal().filter(|text| is_distinctive(text)).map(str::to_owned)
}
