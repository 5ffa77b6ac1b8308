//! Finds the bundles that are written as code: a table from keys to texts, in a file or a function that is named
//! for languages or messages. PHP and Ruby keep their translations so.

use crate::scan::message_text;
use crate::scan::names;
use crate::scan::outline::{Argument, BundleEntry, Call, CallKind, Expr, Literal, Outline};

const NAMES: [&str; 7] = ["en", "lang", "language", "locale", "locales", "i18n", "translations"];

/// Fewer rows are likelier the options of one call.
const MIN_ROWS: usize = 5;

pub fn entries(path: &str, outline: &Outline) -> Vec<BundleEntry> {
    let is_name = |word: &str| names::is_one_of(word, &NAMES);
    let is_in_named_file = path.split(['/', '.']).any(is_name);
    let is_in_named_function = |table: &Call| {
        table.function.is_some_and(|index| names::words(&outline.functions[index as usize].name).any(is_name))
    };
    let tables = outline.calls.iter().filter(|call| call.kind == CallKind::Record);
    let tables = tables.filter(|table| is_in_named_file || is_in_named_function(table));
    let rows = tables.map(|table| table.arguments.iter().filter_map(entry).collect::<Vec<_>>());
    rows.filter(|rows| rows.len() >= MIN_ROWS).flatten().collect()
}

fn entry(row: &Argument) -> Option<BundleEntry> {
    let (Some(key), Expr::Text(literal)) = (&row.keyword, &row.value) else { return None };
    let text = Literal { text: literal.text.clone(), ..**literal };
    message_text::is_sentence(&text.text).then(|| BundleEntry {
        key: key.to_string().into(),
        text,
        code: None,
    })
}
