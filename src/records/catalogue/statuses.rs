//! HTTP statuses, and what to do where they, or other numbers that many errors share, stand in the place of codes.

use foldhash::HashSet;

use super::row::Row;
use super::{evidence, names, wording};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{Code, HttpStatus};

/// Each status with its reason phrase, or with several where it was renamed.
const PHRASES: &str = "100 continue,101 switching protocols,102 processing,103 early hints,200 ok,201 created,\
    202 accepted,203 non authoritative information,204 no content,205 reset content,206 partial content,\
    207 multi status,208 already reported,226 im used,300 multiple choices,301 moved permanently,302 found,\
    303 see other,304 not modified,305 use proxy,306 switch proxy,307 temporary redirect,308 permanent redirect,\
    400 bad request,401 unauthorized,402 payment required,403 forbidden,404 not found,405 method not allowed,\
    406 not acceptable,407 proxy authentication required,408 request timeout,409 conflict,410 gone,\
    411 length required,412 precondition failed,413 content too large,413 payload too large,\
    413 request entity too large,414 uri too long,414 request uri too long,415 unsupported media type,\
    416 range not satisfiable,416 requested range not satisfiable,417 expectation failed,421 misdirected request,\
    422 unprocessable content,422 unprocessable entity,423 locked,424 failed dependency,425 too early,\
    426 upgrade required,428 precondition required,429 too many requests,431 request header fields too large,\
    451 unavailable for legal reasons,500 internal server error,501 not implemented,502 bad gateway,\
    503 service unavailable,504 gateway timeout,505 http version not supported,506 variant also negotiates,\
    507 insufficient storage,508 loop detected,510 not extended,511 network authentication required";
const MAX_PHRASE: usize = 40;

/// 404 for `Not Found` and for `not_found`.
pub fn of_phrase(text: &str) -> Option<u16> {
    let words =
        (text.len() <= MAX_PHRASE && !names::has_digit(text)).then(|| wording::words(text).join(" "))?;
    PHRASES.split(',').find(|entry| entry[4..] == words)?[..3].parse().ok()
}

pub fn number(text: &str) -> Option<u16> {
    text.trim().trim_end_matches(".0").parse().ok().filter(|number| (100..600).contains(number))
}

/// Where an entry has no number for its status, it may have `404 Not Found`, or a framework's constant such as
/// `:not_found`. `Not found` may as well be a message, and `accepted` the state of the entry.
pub fn read_spelled_ones(rows: &mut [Row]) {
    let spelled = |text: &str| {
        let is_constant = !text.contains(' ') && (text == text.to_lowercase() || text == text.to_uppercase());
        let leading = names::code_and_title(text).and_then(|(code, _)| number(code));
        leading.or(of_phrase(text).filter(|_| is_constant)).filter(|number| *number >= 400)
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
