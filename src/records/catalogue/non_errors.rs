//! Takes out the entries of a catalogue that are no errors, and names them: the code for success, and the texts of a
//! user interface that stand among its messages. Whoever states `keys` has said that every entry is one.

use super::row::{self, Row};
use super::{Reading, evidence, names, statuses, summary, wording};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{HttpStatus, Severity};

/// Such as `0 OK`, `200 Created` and `17 Reserved`.
pub fn leave_out_successes(config: &CatalogueConfig, reading: &mut Reading) {
    if config.keys_are_codes.is_some() {
        return;
    }
    let rows = &mut reading.rows;
    // Some services answer every request with 200, and some number their own errors from 100.
    let statuses_tell = names::most(&*rows, |row| status(row).is_some_and(|status| status >= 400));
    let numbers = || rows.iter().filter_map(number).filter(|number| (100..600).contains(number));
    let codes_are_statuses =
        numbers().any(|number| number == 404) && names::most(numbers(), statuses::is_registered);
    let is_good_status = |row: &Row| {
        let code = number(row).filter(|code| codes_are_statuses && statuses::is_registered(*code));
        match code.or(status(row).filter(|status| statuses_tell && *status < 300)) {
            // Their names have a denial in them, as `No Content` does.
            Some(204 | 304) => true,
            Some(100..400) => !captions(row).any(wording::speaks_of_failure),
            _ => false,
        }
    };
    let successes: Vec<String> =
        rows.extract_if(.., |row| is_success(row) || is_good_status(row)).map(name).collect();
    reading.skipped.extend(summary::listed(
        &successes,
        "entry that reports no failure",
        "entries that report no failure",
    ));
}

fn is_success(row: &Row) -> bool {
    let is_caption = |test: fn(&str) -> bool| captions(row).any(test);
    let is_failing = |text: &str| wording::speaks_of_failure(text) && !wording::is_success(text);
    let kinds = row
        .others
        .iter()
        .filter(|(key, _)| [Severity, HttpStatus].into_iter().any(|field| names::rank(field, key).is_some()));
    let kinds = kinds.filter_map(|(_, value)| value.as_text()).chain(row.tags.iter().map(String::as_str));
    let mut kinds =
        kinds.filter(|kind| kind.eq_ignore_ascii_case("ok") || kind.to_lowercase().contains("success"));
    let mut keys = [&row.code, &row.name, &row.listed_as].into_iter().flatten();
    let is_named = (is_caption(wording::is_success) || keys.any(|key| wording::is_success(key)))
        && !row.message.as_deref().is_some_and(is_failing);
    let is_zero = |code: &str| code.trim_start_matches("0x").bytes().all(|digit| digit == b'0');
    let is_likely = row.code.as_deref().is_some_and(is_zero) || is_caption(wording::tells_of_success);
    let is_marked = row.has("solutions") || row.text("severity").is_some_and(|severity| severity != "info");
    (is_named || is_likely && !is_marked && !captions(row).any(is_failing))
        && status(row).is_none_or(|it| it < 400)
        || kinds.any(|kind| !wording::speaks_of_failure(kind))
        || evidence::has_number(row) && is_caption(wording::is_unused)
}

/// What a row says of itself in short: its message and its title, or else the start of its explanation.
fn captions(row: &Row) -> impl Iterator<Item = &str> {
    let opening = row.explanation.as_deref().filter(|_| row.message.is_none());
    let opening = opening.and_then(|text| text.split(['.', '\n']).next());
    row.message.as_deref().into_iter().chain(row.text("title")).chain(opening)
}

fn status(row: &Row) -> Option<u16> {
    row.text("httpStatus")?.parse().ok()
}

fn number(row: &Row) -> Option<u16> {
    row.code.as_deref()?.parse().ok()
}

/// A text without a numbered code stays if it speaks of a failure, or if the name of its file or group vouches for it.
/// One label among the texts for which such a name vouches, or a twentieth that may be labels, shows that it cannot be trusted.
pub fn leave_out_labels(config: &CatalogueConfig, reading: &mut Reading) {
    if config.keys_are_codes.is_some() {
        return;
    }
    let Reading { rows, is_sure, are_texts, .. } = reading;
    let is_file_vouched = *is_sure || evidence::is_vouched(config) || rows.len() < evidence::FEW;
    let is_vouched = |row: &Row| is_file_vouched || groups(row).any(wording::names_errors);
    let is_text = |row: &Row| !evidence::has_number(row) && !evidence::has_fields_of_an_error(row);
    let is_a_label = |row: &Row| *are_texts && is_text(row) && is_label(row);
    let texts = || rows.iter().filter(|row| *are_texts && is_text(row) && is_vouched(row));
    let is_mixed =
        texts().any(is_label) || 20 * texts().filter(|row| may_be_label(row)).count() >= rows.len();
    let mut unsure = 0;
    let is_left_out = |row: &mut Row| {
        let needs_sign = is_text(row) && (is_mixed || !is_vouched(row));
        // A success is named as such later.
        let is_unsure = needs_sign && !speaks_of_failure(row) && !is_success(row);
        unsure += usize::from(is_unsure && !is_a_label(row));
        is_unsure || is_a_label(row)
    };
    let labels: Vec<String> = rows.extract_if(.., is_left_out).map(name).collect();
    reading.missed += unsure;
    reading.skipped.extend(summary::listed(
        &labels,
        "text that gives no sign of being an error",
        "texts that give no sign of being errors",
    ));
}

fn is_label(row: &Row) -> bool {
    let (key, text) = (own_key(row), captions(row).next().unwrap_or_default());
    let is_step = text.split_once(' ').is_some_and(|(first, _)| row::is_list_marker(first));
    // `rate_limit = Please try again` is an error, and `error = Error` is not.
    let key_tells = wording::speaks_of_failure(key) && !wording::is_label(key);
    wording::is_key_of_label(key, text) || (is_step || wording::is_label(text)) && !key_tells
}

/// Such as `cooldown = Cooldown`, or a text for success. Keys in capitals are a program's constants, among which
/// `OK` and `DATA_LOSS = Data loss` are usual.
fn may_be_label(row: &Row) -> bool {
    let is_short = |text: &str| text.is_ascii() && text.split_whitespace().count() <= 2;
    !row.key().is_some_and(|key| !key.contains(char::is_lowercase))
        && (is_success(row) || row.message.as_deref().is_some_and(is_short) && !speaks_of_failure(row))
}

fn speaks_of_failure(row: &Row) -> bool {
    let groups = groups(row).filter(|group| !wording::names_errors(group));
    let texts = row.explanations().chain(&row.listed_as).map(String::as_str).chain(captions(row));
    texts.chain(groups).chain([own_key(row)]).any(wording::speaks_of_failure)
}

/// `errors` and `pool` of the key `errors.pool.full`.
fn groups(row: &Row) -> impl Iterator<Item = &str> {
    let path = row.key().unwrap_or_default().rsplit('.').skip(1);
    path.chain(row.tags.iter().map(String::as_str))
}

/// `full` of that key.
fn own_key(row: &Row) -> &str {
    row.key().and_then(|key| key.rsplit('.').next()).unwrap_or_default()
}

fn name(row: Row) -> String {
    row.code.or(row.name).or(row.message).unwrap_or_default()
}
