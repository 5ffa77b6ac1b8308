//! Whether the rows of a data file are errors. Any JSON, sheet or bundle can be parsed into rows, also a
//! `package.json` or the labels of a user interface.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;

use super::row::Row;
use super::wording::{self, speaks_of_failure};
use super::{
    CatalogueProblem, Outcome, Reading, names, not_a_list, problem_in, shapes, statuses, successes, summary,
};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::Diagnostic;
use crate::formats::tree::Node;
use crate::text;

/// Fewer rows than this are too few to judge by their words, and are seen at a glance.
pub const FEW: usize = 5;
/// The fields that only an error has.
const ERROR_FIELDS: &[&str] = &["severity", "httpStatus", "solutions", "triggerScenarios"];

/// Refuses `reading` unless its rows look like errors, or the config says how to read them.
pub fn check(config: &CatalogueConfig, reading: Reading) -> Outcome {
    let rows = &reading.rows;
    if let Some(key) =
        unread_text(rows).filter(|_| config.fields.is_empty() && config.extra_fields.is_empty())
    {
        let reason = format!("its entries have their text under `{key}`, which is no usual name of a field");
        let help =
            format!("if that is the message, state `fields = {{ message = {key:?} }}` under [[catalogs]]");
        return Err(not_a_list(&config.path, reason).help(help));
    }
    if config.fields.iter().all(|(field, _)| *field != CatalogueField::Code) {
        check_codes(config, rows)?;
    }
    if config.fields.is_empty() && config.keys_are_codes.is_none() {
        check_messages(config, rows)?;
    }
    // The lines of a log and the states of a device have codes too, so in a file of any name those are no evidence.
    let count = rows.iter().filter(|row| gives_a_sign(row) || successes::is_success(row)).count();
    if is_stated(config)
        || reading.is_sure
        || 3 * count >= 2 * rows.len()
        || (is_named(&config.path) || rows.len() < FEW) && have_content(rows)
        || is_named(&config.path) && is_plain(&config.path, rows)
    {
        return Ok(reading);
    }
    let reason = format!("of its {} entries, only {count} speak of a failure", rows.len());
    let help = "to publish every entry all the same, state `keys = \"names\"` or `keys = \"codes\"` under [[catalogs]]";
    Err(not_a_list(&config.path, reason).help(format!("it was read as {}", reading.shape)).help(help))
}

/// Refuses `rows` of which most have neither a code nor a message under a usual name.
pub fn check_keys(config: &CatalogueConfig, rows: &[Row]) -> Result<(), Diagnostic> {
    let is_nameless = |row: &Row| row.key().is_none() && row.message.is_none();
    let Some(row) = rows.iter().find(|row| is_nameless(row)).filter(|_| names::most(rows, is_nameless))
    else {
        return Ok(());
    };
    let keys: Vec<String> = row.others.iter().map(|(key, _)| key.to_string()).collect();
    let Some(listed) = summary::listed(&keys, "key", "keys") else { return Ok(()) };
    let key = keys.iter().find(|key| key.to_lowercase().contains("code")).unwrap_or(&keys[0]);
    let help = format!("name it under [[catalogs]], as in `fields = {{ code = {key:?} }}`");
    Err(not_a_list(&config.path, format!("none of {listed} is plainly its entries' code or message"))
        .help(help))
}

/// Rows with one code and one message become one error. Where many of them have names of their own, what was taken
/// for the code is a class of errors, such as an HTTP status.
fn check_codes(config: &CatalogueConfig, rows: &[Row]) -> Result<(), Diagnostic> {
    let (mut first_names, mut clash, mut lost) = (HashMap::default(), None, 0);
    for row in rows {
        let name = row.listed_as.as_deref().or(row.text("title"));
        let (Some(code), Some(name)) = (&row.code, name) else { continue };
        let first = *first_names.entry((code, &row.message)).or_insert(name);
        // A few entries with one message are other names of one error.
        if first != name && (row.message.is_none() || rows.len() >= FEW) {
            clash.get_or_insert((code, first, name));
            lost += 1;
        }
    }
    let Some((code, one, other)) = clash.filter(|_| 4 * lost > rows.len()) else { return Ok(()) };
    let short = |text: &str| text::shorten(text, 40);
    let problem = CatalogueProblem::SharedCodes { code: short(code), one: short(one), other: short(other) };
    let help = "name the key or column that tells them apart under [[catalogs]], as in `fields = { code = \"name\" }`";
    Err(problem_in(&config.path, problem).help(help))
}

/// Under a program's names for its errors may stand other things than messages, such as links or constants.
fn check_messages(config: &CatalogueConfig, rows: &[Row]) -> Result<(), Diagnostic> {
    let is_value = |row: &Row| {
        let word = row.message.as_deref().filter(|text| text.is_ascii() && !text.contains(' '));
        word.is_some_and(|word| word.contains("://") || row.name.is_some() && rows.len() >= FEW)
    };
    if !names::most(rows, is_value) {
        return Ok(());
    }
    let example = rows.iter().find(|row| is_value(row)).and_then(Row::key).unwrap_or_default();
    let example = text::shorten(example, 60);
    let reason = format!("most of its texts are addresses or single words, such as that of `{example}`");
    let help = "to publish each text as an error all the same, state `keys = \"names\"` under [[catalogs]]";
    Err(not_a_list(&config.path, reason).help(help))
}

/// Any nested text can be taken for a message in a group. This refuses the trees in which that is plainly wrong.
pub fn check_tree(config: &CatalogueConfig, tree: &Node, reading: &Reading) -> Result<(), Diagnostic> {
    if !config.fields.is_empty() || config.keys_are_codes.is_some() {
        return Ok(());
    }
    let has_codes = names::most(&reading.rows, |row| row.code.as_deref().is_some_and(names::is_code));
    if !has_codes && shapes::has_schema(tree) {
        let help = "name the whole OpenAPI description, if this is a part of one";
        return Err(not_a_list(&config.path, "it is a schema, which describes the shape of data").help(help));
    }
    if matches!(tree, Node::Object(members) if members.iter().any(|(key, _)| key == "apiVersion"))
        && !has_codes
    {
        let help =
            "to publish each text as an error all the same, state `keys = \"names\"` under [[catalogs]]";
        return Err(not_a_list(&config.path, "it is a manifest, which describes a resource").help(help));
    }
    // Groups that all have the same few keys, such as `headline` and `advice`, are entries with those fields.
    let groups: BTreeSet<&[String]> = reading.rows.iter().map(|row| &row.tags[..]).collect();
    let keys: BTreeSet<&str> =
        reading.rows.iter().filter_map(|row| row.name.as_deref()?.rsplit('.').next()).collect();
    let are_alike = groups.len() > 1 && 4 * reading.rows.len() > 3 * groups.len() * keys.len();
    match keys.iter().find(|key| !names::is_known(key)).or(keys.first()) {
        Some(key) if are_alike && !names::most(&keys, |key| speaks_of_failure(key)) => {
            let reason = format!("every entry has keys such as `{key}`, which are no usual names of fields");
            let help = format!(
                "name the message's key under [[catalogs]], as in `fields = {{ message = {key:?} }}`"
            );
            Err(not_a_list(&config.path, reason)
                .help(help)
                .help("if each text is an error, state `keys = \"names\"`"))
        }
        _ => Ok(()),
    }
}

/// A key that holds a sentence, where most rows have no other text and would become pages with only a code.
fn unread_text(rows: &[Row]) -> Option<&str> {
    fn of(row: &Row) -> Option<&str> {
        let is_prose = |name: &str| ["title", "solutions", "triggerScenarios"].contains(&name);
        let has_text = row.message.is_some()
            || row.explanation.is_some()
            || row.fields.iter().any(|(name, _)| is_prose(name));
        let mut others = row.others.iter().filter(|(key, _)| !has_text && !names::is_private(key));
        others.find(|(_, value)| shapes::sentences(value) > 0).map(|(key, _)| &**key)
    }
    rows.iter().find_map(of).filter(|_| names::most(rows, |row| of(row).is_some()))
}

/// Whether the config or the file's name says that it lists errors.
pub fn is_vouched(config: &CatalogueConfig) -> bool {
    is_stated(config) || is_named(&config.path)
}

fn is_stated(config: &CatalogueConfig) -> bool {
    !config.fields.is_empty() || config.keys_are_codes.is_some() || config.prefix.is_some()
}

fn is_named(path: &Path) -> bool {
    path.iter().rev().take(2).any(|name| wording::names_errors(&name.to_string_lossy()))
}

pub fn is_plain(path: &Path, rows: &[Row]) -> bool {
    is_named(path) && have_content(rows)
        || names::most(rows.iter().enumerate(), |(position, row)| is_error(position, row))
}

fn have_content(rows: &[Row]) -> bool {
    let is_prose = |text: &String| text.contains(' ') || !text.is_ascii();
    names::most(rows, |row| {
        row.code.as_deref().is_some_and(names::is_code)
            || row.code.is_some() && row.text("title").is_some_and(names::is_name)
            || row.message.iter().chain(&row.explanation).any(is_prose)
    })
}

fn is_error(position: usize, row: &Row) -> bool {
    // Any table may number its rows.
    let is_numbering = |code: &str| code.parse().is_ok_and(|number: usize| number.abs_diff(position) <= 1);
    has_number(row) && !row.code.as_deref().is_some_and(is_numbering) || gives_a_sign(row)
}

/// Whether a row shows that it is an error: by its words, by its fields, or by a code such as `E12`, `404` or `-3`.
pub fn gives_a_sign(row: &Row) -> bool {
    let is_failing = |code: &str| {
        statuses::is_failing(code)
            || has_number(row) && (code.starts_with(['E', '-']) || code.ends_with(['E', 'W']))
    };
    let titles = row.fields.iter().filter_map(|(_, value)| value.as_text());
    let texts = [&row.code, &row.name, &row.listed_as, &row.message, &row.explanation];
    let mut texts = texts.into_iter().flatten().chain(&row.tags).map(String::as_str).chain(titles);
    row.code.as_deref().is_some_and(is_failing) || has_fields_of_an_error(row) || texts.any(speaks_of_failure)
}

/// Whether its code is one with a number, such as `E12`, and no name.
pub fn has_number(row: &Row) -> bool {
    row.code.as_deref().is_some_and(|code| {
        let digits = code.bytes().filter(u8::is_ascii_digit).count();
        digits > 2 || digits > 0 && names::is_code(code)
    })
}

pub fn has_fields_of_an_error(row: &Row) -> bool {
    ERROR_FIELDS.iter().any(|name| row.has(name))
}
