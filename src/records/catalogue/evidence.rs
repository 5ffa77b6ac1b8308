//! Whether the rows of a data file are errors. Any JSON, sheet or bundle can be parsed into rows, also a
//! `package.json` or the labels of a user interface.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;

use super::row::{self, Row};
use super::{CatalogueProblem, Outcome, Reading, names, not_a_list, problem_in, shapes};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::Diagnostic;
use crate::formats::tree::Node;
use crate::text;

/// Fewer rows than this are too few to judge by their words, and are seen at a glance.
const FEW: usize = 5;
/// The starts of words by which a file or its folder says what it lists.
const FILE_WORDS: &[&str] =
    &["err", "exception", "fault", "diagnostic", "problem", "warning", "fehler", "valid"];
const FAILURE_WORDS: &str = "no not cannot cant unable must too bad already only never without out err wrong required \
    requires empty full closed busy gone lost denied refused rejected forbidden blocked locked should needs";
const FAILURE_STEMS: &str = "error fail invalid illegal unknown unexpect unsupport unrecogni undefin unavail unauthori \
    unresolv unterminat unreach missing expect exceed incorrect incompatib incomplete inconsisten insufficien malform \
    mismatch corrupt conflict duplicate ambiguous timeout timed expired abort overflow violat exception deprecat \
    disallow broken interrupt ignor warn fatal";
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
    let is_stated = !config.fields.is_empty() || config.keys_are_codes.is_some() || config.prefix.is_some();
    if is_stated
        || reading.is_sure
        || rows.is_empty()
        || is_plain(&config.path, rows)
        || rows.len() < FEW && have_content(rows)
    {
        return Ok(reading);
    }
    let count = rows.iter().enumerate().filter(|(position, row)| is_error(*position, row)).count();
    let reason = format!("of its {} entries, {count} have a code or speak of a failure", rows.len());
    let help = "to publish every entry all the same, state `keys = \"names\"` or `keys = \"codes\"` under [[catalogs]]";
    Err(not_a_list(&config.path, reason).help(format!("it was read as {}", reading.shape)).help(help))
}

/// Rows with one code and one message become one error. Where many of them have names of their own, what was taken
/// for the code is a class of errors, such as an HTTP status.
fn check_codes(config: &CatalogueConfig, rows: &[Row]) -> Result<(), Diagnostic> {
    let (mut first_names, mut clash, mut lost) = (HashMap::default(), None, 0);
    for row in rows {
        let title =
            row.fields.iter().find(|(name, _)| name == "title").and_then(|(_, title)| title.as_text());
        let (Some(code), Some(name)) = (&row.code, row.listed_as.as_deref().or(title)) else { continue };
        let first = *first_names.entry((code, &row.message)).or_insert(name);
        if first != name {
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

/// Under a program's names for its errors may stand other things than messages: links, constants, or the lines of
/// help that it prints after a message.
fn check_messages(config: &CatalogueConfig, rows: &[Row]) -> Result<(), Diagnostic> {
    let is_value = |row: &Row| {
        let word = row.message.as_deref().filter(|text| text.is_ascii() && !text.contains(' '));
        word.is_some_and(|word| word.contains("://") || row.name.is_some() && rows.len() >= FEW)
    };
    let (example, what) = if names::most(rows, is_value) {
        (rows.iter().find(|row| is_value(row)), "most of its texts are addresses or single words")
    } else if 5 * rows.iter().filter(|row| is_aside(row)).count() > rows.len().max(FEW) {
        (rows.iter().find(|row| is_aside(row)), "many of its texts are titles, hints or steps")
    } else {
        return Ok(());
    };
    let example = example.and_then(Row::key).unwrap_or_default();
    let reason = format!("{what}, such as that of `{}`", text::shorten(example, 60));
    let help = "to publish each text as an error all the same, state `keys = \"names\"` under [[catalogs]]";
    Err(not_a_list(&config.path, reason).help(help))
}

/// Such as `full.hint = Delete some files`, or `full.step2 = 2. Try again`.
fn is_aside(row: &Row) -> bool {
    let (Some(name), Some(message)) = (&row.name, &row.message) else { return false };
    let words = names::words(name).to_lowercase();
    let last = words.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    let is_item = message.split_once(' ').is_some_and(|(first, _)| row::is_list_marker(first));
    (is_item || last == "title" || names::rank(CatalogueField::Solutions, last).is_some())
        && !speaks_of_failure(message)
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
    // Groups that all have the same few keys, such as `headline` and `advice`, are entries with those fields.
    let groups: BTreeSet<&[String]> = reading.rows.iter().map(|row| &row.tags[..]).collect();
    let keys: BTreeSet<&str> =
        reading.rows.iter().filter_map(|row| row.name.as_deref()?.rsplit('.').next()).collect();
    let are_alike = groups.len() > 1 && 4 * reading.rows.len() > 3 * groups.len() * keys.len();
    match keys.first() {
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

pub fn is_plain(path: &Path, rows: &[Row]) -> bool {
    let is_file_word = |word: &str| FILE_WORDS.iter().any(|start| word.starts_with(start));
    let is_named = path.iter().rev().take(2).any(|name| has_word(&name.to_string_lossy(), is_file_word));
    is_named && have_content(rows)
        || names::most(rows.iter().enumerate(), |(position, row)| is_error(position, row))
}

fn have_content(rows: &[Row]) -> bool {
    let is_prose = |text: &String| text.contains(' ') || !text.is_ascii();
    names::most(rows, |row| {
        row.code.as_deref().is_some_and(names::is_code)
            || row.message.iter().chain(&row.explanation).any(is_prose)
    })
}

fn is_error(position: usize, row: &Row) -> bool {
    // Any table may number its rows.
    let is_numbering = |code: &str| code.parse().is_ok_and(|number: usize| number.abs_diff(position) <= 1);
    let is_code = |code: &str| names::is_code(code) && names::has_digit(code) && !is_numbering(code);
    let titles = row.fields.iter().filter_map(|(_, value)| value.as_text());
    let texts = [&row.code, &row.name, &row.listed_as, &row.message, &row.explanation];
    row.code.as_deref().is_some_and(is_code)
        || row.fields.iter().any(|(name, _)| ERROR_FIELDS.contains(&&**name))
        || texts
            .into_iter()
            .flatten()
            .chain(&row.tags)
            .map(String::as_str)
            .chain(titles)
            .any(speaks_of_failure)
}

pub fn speaks_of_failure(text: &str) -> bool {
    let is_failure = |word: &str| {
        FAILURE_WORDS.split(' ').any(|known| known == word)
            || FAILURE_STEMS.split(' ').any(|stem| word.starts_with(stem))
    };
    text.contains("n't") || text.contains("n’t") || has_word(text, is_failure)
}

fn has_word(text: &str, test: impl Fn(&str) -> bool) -> bool {
    names::words(text).to_lowercase().split(|c: char| !c.is_alphabetic()).any(test)
}
