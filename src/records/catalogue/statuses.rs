//! HTTP statuses in the place of codes.

use foldhash::HashSet;

use super::names;
use super::row::Row;
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{Code, HttpStatus};

pub fn is_registered(number: u16) -> bool {
    matches!(number, 100..=103 | 200..=208 | 226 | 300..=308 | 400..=431 | 451 | 500..=511)
}

pub fn is_failing(text: &str) -> bool {
    text.parse().is_ok_and(|number| number >= 400 && is_registered(number))
}

/// Where many entries share a few statuses as their `code`, as in `{code: 400, name: NO_LID}`, their names are the codes.
/// Returns whether that was so.
pub fn take_names_as_codes(config: &CatalogueConfig, rows: &mut [Row]) -> bool {
    let codes: HashSet<&str> = rows.iter().filter_map(|row| row.code.as_deref()).collect();
    let applies = config.fields.iter().all(|(field, _)| *field != Code)
        && 4 * codes.len() <= 3 * rows.len()
        && names::most(&*rows, |row| row.code.as_deref().is_some_and(is_failing) && name(row).is_some());
    for row in rows.iter_mut().filter(|_| applies) {
        let Some(name) = name(row).map(str::to_owned) else { continue };
        row.fields.retain(|(field, value)| field != "title" || value.as_text() != Some(&name));
        row.others.retain(|(_, value)| value.as_text() != Some(&name));
        let status = row.code.replace(name).filter(|_| !row.has("httpStatus"));
        row.set(HttpStatus, Vec::from_iter(status));
    }
    applies
}

fn name(row: &Row) -> Option<&str> {
    let others = row.others.iter().filter(|(key, _)| names::rank(Code, key).is_some());
    // A key has the groups around it in front.
    let key = row.listed_as.as_deref().map(|path| {
        row.tags.iter().fold(path, |rest, group| rest.strip_prefix(&format!("{group}.")).unwrap_or(rest))
    });
    let mut all =
        key.into_iter().chain(others.filter_map(|(_, value)| value.as_text())).chain(row.text("title"));
    all.find(|name| !name.contains(' ') && !is_failing(name))
}
