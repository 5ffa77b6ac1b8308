//! The severities that entries give in other ways than as a record does. A page without a severity says "error", so none
//! is dropped in silence.

use std::collections::BTreeSet;

use super::row::Row;
use super::{Reading, names, summary, wording};
use crate::config::catalogue::CatalogueField::Severity;
use crate::formats::tree::Node;
use crate::text::is_among;

/// What linters call the levels below a warning. Under another name than `severity`, such a word may be a category.
const MILD: &[&str] = &["style", "convention", "refactor", "advice", "help", "ignore", "allow", "off"];

/// Takes the mild ones as `info`, and names the rest.
pub fn account_for_unusual(reading: &mut Reading) {
    let mut unknown = BTreeSet::new();
    for row in reading.rows.iter_mut().filter(|row| !row.has("severity")) {
        let stated = row.others.iter().position(|(key, _)| is_severity(key));
        let word = stated.and_then(|at| match &row.others[at].1 {
            Node::Number(number) => Some(number.to_string()),
            value => value.as_text().map(str::to_owned),
        });
        match stated.zip(word) {
            Some((at, word)) if MILD.contains(&&*word.to_lowercase()) => {
                row.others.remove(at);
                row.set(Severity, vec!["info".into()]);
            }
            // A `Triage severity` is no field, so its values are not printed.
            Some((at, word)) if names::rank(Severity, &row.others[at].0).is_some() => {
                _ = unknown.insert(word)
            }
            _ => {}
        }
    }
    reading.skipped.extend(summary::listed(
        &Vec::from_iter(unknown),
        "unknown severity, whose pages say \"error\"",
        "unknown severities, whose pages say \"error\"",
    ));
}

fn is_severity(key: &str) -> bool {
    !names::is_private(key) && wording::words(key).last().is_some_and(|word| word == "severity")
}

/// For the entries of a data file that state no severity and call themselves warnings, as `W12` beside `E12` does.
pub fn mark_warnings(rows: &mut [Row]) {
    let has_errors = rows.iter().any(|row| has_letter(row, 'E'));
    for row in rows {
        let is_stated = row.has("severity") || row.others.iter().any(|(key, _)| is_severity(key));
        if !is_stated && (is_called_a_warning(row) || has_errors && has_letter(row, 'W')) {
            row.set(Severity, vec!["warning".into()]);
        }
    }
}

/// By a message that opens with `Warning:`, by a group `warnings`, or by a key such as `WARN_LID` or `warning.lid`.
fn is_called_a_warning(row: &Row) -> bool {
    let texts = row.message.iter().chain(&row.listed_as);
    let labels = texts.filter_map(|text| Some(text.trim_start_matches('[').split_once([':', '!', ']'])?.0));
    let keys = row.key().into_iter().chain(row.listed_as.as_deref());
    let prefixes = keys.filter_map(|key| Some(key.split_once(['.', '_', '-'])?.0));
    let groups = row.tags.iter().map(String::as_str);
    labels.chain(prefixes).chain(groups).any(|word| is_among(word.trim(), "warn warning warnings"))
}

/// Whether its code is `letter` and a number.
fn has_letter(row: &Row, letter: char) -> bool {
    let number = row.code.as_deref().and_then(|code| code.strip_prefix(letter));
    number.is_some_and(|it| names::has_digit(it) && !it.contains(char::is_alphabetic))
}
