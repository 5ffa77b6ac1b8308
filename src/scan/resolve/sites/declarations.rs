//! The errors that constants, bundles and classes declare, and that no known call raises.

use std::cell::LazyCell;

use foldhash::HashSet;
use rayon::prelude::*;

use super::groups::{Groups, names_read};
use super::{Found, code_handle, handles_in_type};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Argument, BundleEntry, CallKind, Expr};
use crate::scan::resolve::codes;
use crate::scan::resolve::evaluate::{Context, Evaluator, bundled};
use crate::scan::resolve::raisers::{Demand, Raisers};
use crate::scan::resolve::symbols::{Constant, Symbols};
use crate::scan::resolve::value::{Evaluated, Origin, Spot};
use crate::scan::text_kind;
use crate::scan::throw_site::ThrowSite;
use crate::text::is_among;

/// The last word in the name of a list of what the code looks for in the errors of others.
const SOUGHT_NOUNS: &str =
    "words phrases fragments patterns keywords markers substrings prefixes suffixes needles indicators";

/// A word anywhere in the name of such a list: `RETRYABLE_ERRORS`.
const SOUGHT_KINDS: &str = "retryable retriable transient ignored ignorable";

/// The fields of a declared error that are shown beside its message.
const SIDE_FIELDS: &str = "name title help doc docstring fix remedy solution advice";

/// The texts that are not `used`, as far as their names, their codes or their neighbours show them to be errors.
pub(super) fn in_constants<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    used: &HashSet<Origin>,
) -> Vec<Found<'a>> {
    let values_of = |constant: &Constant<'a>| {
        let may_be_text = constant.value.contents().sentence
            || matches!(constant.value, Expr::Call(_)) && constant.value.contents().text;
        let values = may_be_text
            .then(|| Evaluator::new(symbols, raisers).constant(*constant, Context::of(constant.file)));
        let mut values = values.unwrap_or_default();
        values.retain(|value| text_kind::is_prose(&value.text()));
        values
    };
    let all: Vec<_> = symbols
        .constants
        .par_iter()
        .map(|constant| (constant, values_of(constant)))
        .filter(|(_, values)| !values.is_empty())
        .collect();
    let groups = Groups::new(symbols, &all, used);

    let mut found = Vec::new();
    // An object comes before its members, and so takes its text with its code.
    let mut taken = HashSet::default();
    for (constant, values) in all {
        let owner = constant.owner.unwrap_or("");
        let is_in_error = !owner.is_empty() && symbols.is_error_class(owner);
        // `msg_template` is a message too.
        let is_template = || {
            constant.name == constant.root
                && names::words(constant.name).all(|word| Meaning::of(word).has(Sense::Message))
        };
        let is_description = is_in_error && (names::is_message_keyword(constant.name) || is_template());
        let [own, around, root, file] =
            [constant.name, owner, constant.root, file_stem(symbols.path(constant.file))].map(Meaning::of);
        let is_called_error = [own, around, root].iter().any(|name| name.has(Sense::Error)) || is_in_error;
        let is_among_messages =
            [own, around, root, file].iter().any(|name| name.is_about_messages() || name.has(Sense::Code))
                && !names::words(constant.name).any(|word| word.to_lowercase().starts_with("desc"));
        let is_beside_raised = groups.is_beside_raised(constant);
        if describes_setting(constant.value) {
            taken.extend(values.iter().filter_map(|value| value.origins.first()).copied());
            continue;
        }
        for value in values {
            let demand = match &value.code {
                _ if own.has(Sense::Quiet) || names::is_beside_message(constant.name) => continue,
                _ if is_among(constant.name, SIDE_FIELDS) => continue,
                _ if text_kind::is_status_name(&value.text()) => continue,
                None if is_sought(constant) || text_kind::is_word_list(&value.text()) => continue,
                _ if is_http_status(constant.name) && !root.has(Sense::Error) => continue,
                _ if is_description => Demand::Sentence,
                None if !value.is_entry
                    && (is_called_error || is_among_messages)
                    && groups.is_unread(constant) =>
                {
                    continue;
                }
                None if constant.name.is_empty() && text_kind::is_title(&value.text()) => continue,
                Some(_) if is_called_error || is_beside_raised || file.has(Sense::Error) => Demand::Sentence,
                Some(code) if text_kind::is_evident_code(code) => {
                    if root.has(Sense::Message) && constant.name != constant.root {
                        Demand::Statement
                    } else {
                        Demand::Failure
                    }
                }
                _ if is_beside_raised && around.has(Sense::Error) && !value.is_entry => Demand::Statement,
                _ if is_called_error
                    && constant.name != constant.root
                    && !value.is_entry
                    && root.has(Sense::Error) =>
                {
                    Demand::Statement
                }
                _ if is_called_error
                    || is_among_messages && !value.is_entry
                    || is_beside_raised && value.is_entry =>
                {
                    Demand::Failure
                }
                _ => continue,
            };
            let is_among_names = groups.is_among_names(constant) && !value.is_entry && !is_description;
            let demand = if is_among_names { Demand::Failure } else { demand };
            let is_own = value.origins.first().is_some_and(|origin| origin.file == constant.file);
            let is_success = value.code.as_deref().is_some_and(|code| matches!(code, "0" | "200"));
            if is_own && !is_success && demand.is_met_by(&value.text()) && taken.insert(value.origins[0]) {
                let class = is_description.then(|| owner.to_owned());
                let code = value.code.clone().or_else(|| {
                    codes::of_class(&Evaluator::new(symbols, raisers), constant.file, class.as_deref()?)
                });
                let kind = if code.is_some() && class.is_none() { "error_code" } else { "exception" };
                let last_line = value
                    .origins
                    .iter()
                    .filter(|origin| origin.file == constant.file)
                    .map(|origin| origin.line)
                    .filter(|line| *line < constant.line + 20)
                    .fold(constant.line, u32::max);
                let spot = Spot { last_line, ..Spot::line(constant.file, constant.line) };
                let mut handles = handles_in_type(&spot, class.as_deref(), None);
                handles.extend(value.code.as_deref().map(code_handle));
                let value = Evaluated { code, ..value };
                found.push(Found { spot, value, class, kind, is_warning: false, handles });
            }
        }
    }
    found
}

/// The messages of bundles whose keys the code puts together at run time, as far as their names show errors.
pub(super) fn in_bundles<'a>(symbols: &Symbols<'a>, used: &HashSet<Origin>) -> Vec<Found<'a>> {
    let read = LazyCell::new(|| names_read(symbols));
    let mut found = Vec::new();
    for (file, (path, outline)) in symbols.files.iter().enumerate() {
        let is_used = |it: &&BundleEntry| used.contains(&Origin { file, at: it.text.at, line: it.text.line });
        // Where most keys are spelled out, the others are left over, unless the code has them or their start.
        let is_spelled_out = outline.entries.iter().filter(is_used).count() * 2 > outline.entries.len();
        let is_read = |key: &str| {
            let ends = key.match_indices(['.', '_', '-']).flat_map(|(at, _)| [at, at + 1]);
            ends.chain([key.len()]).any(|end| read.contains(&key[..end]))
        };
        for entry in outline.entries.iter().filter(|it| !is_spelled_out || is_read(&it.key)) {
            let key = Meaning::of(&entry.key);
            let is_called_error = key.has(Sense::Error) || Meaning::of(file_stem(path)).has(Sense::Error);
            let demand = if entry.code.is_some() { Demand::Sentence } else { Demand::Failure };
            if is_called_error && !key.has(Sense::Quiet) && demand.is_met_by(&entry.text.text) {
                found.push(Found {
                    spot: Spot::line(file, entry.text.line),
                    value: bundled(file, entry),
                    class: None,
                    kind: "exception",
                    is_warning: false,
                    handles: Vec::new(),
                });
            }
        }
    }
    found
}

/// The codes that error classes declare, and that none of `sites` has. The message of such a class is made at run
/// time, as when it wraps a driver's error, so its code stands in for it.
pub(super) fn bare_codes<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    sites: &[Vec<ThrowSite>],
) -> Vec<Found<'a>> {
    let raised: HashSet<_> = sites.iter().flatten().filter_map(|site| site.code.as_deref()).collect();
    let found = |field: &Constant<'a>| {
        let (Some(class), Expr::Text(literal)) = (field.owner, field.value) else { return None };
        let is_own =
            codes::is_code_field(field.name) && field.name == field.root && symbols.is_error_class(class);
        let code = is_own.then(|| codes::of_class(&Evaluator::new(symbols, raisers), field.file, class))?;
        let code = code.filter(|code| **code == *literal.text && !raised.contains(code.as_str()))?;
        Some(Found {
            spot: Spot::line(field.file, field.line),
            value: Evaluated { code: Some(code), ..Evaluated::literal(field.file, literal) },
            class: Some(class.to_owned()),
            kind: "exception",
            is_warning: false,
            handles: Vec::new(),
        })
    };
    symbols.constants.iter().filter_map(found).collect()
}

/// Whether `item` is, or is in, a list such as `FAILURE_PHRASES`, whose texts the code looks for and does not print.
fn is_sought(item: &Constant) -> bool {
    let is_list = matches!(item.value, Expr::Call(list) if list.kind == CallKind::Record && list.arguments.iter().all(|it| it.keyword.is_none()));
    (item.name.is_empty() || is_list && item.name == item.root)
        && (names::words(item.root).last().is_some_and(|last| is_among(last, SOUGHT_NOUNS))
            || names::words(item.root).any(|word| is_among(word, SOUGHT_KINDS)))
}

/// Whether `value` declares a setting or a column with its description, which may well speak of errors:
/// `option("strict").withDescription("…")`, `Field(description="…")`, `column("error", Types.TEXT, "…")`.
fn describes_setting(value: &Expr) -> bool {
    let Expr::Call(call) = value.unnamed() else { return false };
    let has_word = |name: &str, known: &[&str]| names::words(name).any(|word| names::is_one_of(word, known));
    let describes =
        |name: &str| has_word(name, &["description", "describe", "doc", "documentation", "help", "comment"]);
    let is_type = |name: &str| has_word(name, &["type", "types"]) && !Meaning::of(name).has(Sense::Error);
    let is_sign = |argument: &Argument| match &argument.value {
        _ if argument.keyword.as_deref().is_some_and(describes) => true,
        Expr::Reference(name) => name.qualifier.last().is_some_and(is_type),
        Expr::Call(made) => is_type(&made.callee()),
        _ => false,
    };
    call.kind != CallKind::Record
        && !Meaning::of(&call.callee()).is_about_errors()
        && (describes(&call.name) || call.arguments.iter().any(is_sign))
}

/// Whether a row with this key is likely in a table of HTTP's statuses, such as `404 => "Not Found"`.
fn is_http_status(key: &str) -> bool {
    key.parse::<u16>().is_ok_and(|number| (100..600).contains(&number))
}

fn file_stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(path)
}
