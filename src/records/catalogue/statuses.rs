//! HTTP statuses, and what to do where they, or other numbers that many errors share, stand in the place of codes.

use foldhash::HashSet;

use super::row::Row;
use super::{evidence, names};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{Code, HttpStatus};
use crate::model::http_status;

pub fn number(text: &str) -> Option<u16> {
    text.trim().trim_end_matches(".0").parse().ok().filter(|number| (100..600).contains(number))
}

/// Where an entry has no number for its status, it may have `404 Not Found`, or a framework's constant such as
/// `:not_found`. `Not found` may as well be a message, and `accepted` the state of the entry.
pub fn read_spelled_ones(rows: &mut [Row]) {
    let spelled = |text: &str| {
        let is_constant = !text.contains(' ') && (text == text.to_lowercase() || text == text.to_uppercase());
        let leading = names::code_and_title(text).and_then(|(code, _)| number(code));
        leading.or(http_status::of_phrase(text).filter(|_| is_constant)).filter(|number| *number >= 400)
    };
    for row in rows.iter_mut().filter(|row| !row.has("httpStatus")) {
        let mut statuses =
            row.others.iter().enumerate().filter(|(_, (key, _))| names::rank(HttpStatus, key).is_some());
        if let Some((at, status)) =
            statuses.find_map(|(at, (_, value))| Some((at, spelled(value.as_text()?)?)))
        {
            row.others.remove(at);
            row.set(HttpStatus, vec![status.to_string()]);
        }
    }
}

pub fn is_registered(number: u16) -> bool {
    matches!(number, 100..=103 | 200..=208 | 226 | 300..=308 | 400..=431 | 451 | 500..=511)
}

pub fn is_failing(text: &str) -> bool {
    text.parse().is_ok_and(|number| number >= 400 && is_registered(number))
}

/// Where many entries share a few codes and each has a name, as in `{code: 400, name: NO_LID}`, the names are the codes.
/// What was called so is a status, a class, or a number within a group. Returns whether that was so.
pub fn take_names_as_codes(config: &CatalogueConfig, rows: &mut [Row]) -> bool {
    let codes: HashSet<&str> = rows.iter().filter_map(|row| row.code.as_deref()).collect();
    let own: HashSet<&str> = rows.iter().filter(|row| row.code.is_some()).filter_map(name).collect();
    let are_statuses =
        names::most(&*rows, |row| row.code.as_deref().is_some_and(is_failing) && name(row).is_some());
    let are_classes = rows.len() >= evidence::FEW && 10 * own.len() >= 9 * rows.len();
    let are_numbered = names::most(&own, |name| names::is_code(name) && names::has_digit(name));
    let applies = config.fields.iter().all(|(field, _)| *field != Code)
        && (4 * codes.len() <= 3 * rows.len() && (are_statuses || are_classes)
            || are_statuses && are_numbered);
    for row in rows.iter_mut().filter(|_| applies) {
        let Some(name) = name(row).map(str::to_owned) else { continue };
        row.fields.retain(|(field, value)| field != "title" || value.as_text() != Some(&name));
        row.others.retain(|(_, value)| value.as_text() != Some(&name));
        match row.code.replace(name) {
            Some(status) if are_statuses && !row.has("httpStatus") => row.set(HttpStatus, vec![status]),
            Some(code) => row.keep("code", code.into()),
            None => {}
        }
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
