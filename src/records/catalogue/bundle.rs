//! Message bundles: flat lists of keys and texts.

use foldhash::{HashMap, HashSet};

use super::row::Row;
use super::{Outcome, Reading, limits, names, summary, wording};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{self, Cause, Explanation, Message, Solutions, Title};
use crate::formats::{Lines, Resource};

/// What the last part of a key can say of its text, as in `E1.cause` beside `E1` or `E1.message`.
const PARTS: [CatalogueField; 5] = [Message, Explanation, Cause, Solutions, Title];

pub fn read(config: &CatalogueConfig, kind: &str, text: &str, mut pairs: Vec<Resource>) -> Outcome {
    limits::check_entries(&config.path, pairs.len())?;
    let left_out = pairs.extract_if(.., |pair| is_about_bundle(pair)).map(|pair| pair.key).collect();
    let lines = Lines::of(text);
    let all: HashSet<&str> = pairs.iter().map(|pair| &*pair.key).collect();
    let parts: HashSet<(&str, &str)> =
        all.iter().filter_map(|key| split_part(key)).map(|(key, field)| (key, field.key())).collect();
    let is_an_error = |key: &str| {
        let has = |field: CatalogueField| parts.contains(&(key, field.key()));
        all.contains(key) || has(Message) || has(Title) && has(Explanation)
    };
    let split: Vec<(&str, CatalogueField)> = pairs
        .iter()
        .map(|pair| match split_part(&pair.key) {
            // `a.message` beside `a` is a message of its own.
            Some((key, Message)) if all.contains(key) => (&*pair.key, Message),
            Some((key, field)) if is_an_error(key) => (key, field),
            _ => (&*pair.key, Message),
        })
        .collect();
    // A key in capitals is only a constant's name, so a bundle's codes need a number.
    let is_code = |(key, _): &(&str, _)| names::is_code(key) && is_numbered(key);
    let keys_are_codes =
        config.keys_are_codes.unwrap_or_else(|| config.prefix.is_some() || names::most(&split, is_code));

    let (mut rows, mut positions) = (Vec::<Row>::new(), HashMap::default());
    let (mut taken, mut pieces) = (HashSet::default(), Vec::new());
    for (pair, (key, field)) in pairs.iter().zip(split) {
        if config.keys_are_codes.is_none() && is_piece(key, &all) {
            pieces.push(pair.key.clone());
            continue;
        }
        // A second text for one field gets a row of its own, so that neither is lost.
        let is_first = taken.insert((key, field.key()));
        let position = positions.get(key).copied().filter(|_| is_first).unwrap_or_else(|| {
            let mut row = Row::at(config, lines.line(pair.key_at));
            *(if keys_are_codes { &mut row.code } else { &mut row.name }) = Some(key.to_owned());
            rows.push(row);
            rows.len() - 1
        });
        positions.insert(key, position);
        rows[position].set(field, vec![pair.text.clone()]);
        pair.comment.iter().for_each(|comment| rows[position].keep("comment", comment.clone().into()));
    }
    let keys = if keys_are_codes { "codes" } else { "names" };
    Ok(Reading {
        shape: format!("{kind} whose keys are {keys}"),
        rows,
        left_out,
        missed: pieces.len(),
        skipped: Vec::from_iter(summary::listed(
            &pieces,
            "piece of another entry",
            "pieces of other entries",
        )),
        are_texts: true,
        ..Reading::default()
    })
}

/// Such as `.translator`, `E1.translator`, `@author`, or the `$this.Text` of a form.
fn is_about_bundle(Resource { key, text, .. }: &Resource) -> bool {
    let is_credit = key.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("translator"));
    [".", "@", "$this.", ">>"].iter().any(|start| key.starts_with(start))
        || is_credit && !wording::speaks_of_failure(text)
}

/// Whether `key` is a numbered one of `all` with a further word, as `E12_TIP` and `E12.short` are.
fn is_piece(key: &str, all: &HashSet<&str>) -> bool {
    key.match_indices(['.', '_', '-']).any(|(at, _)| {
        let (start, word) = (&key[..at], &key[at + 1..]);
        is_numbered(start) && all.contains(start) && word.starts_with(char::is_alphabetic)
    })
}

/// `E12` and the cause, for `E12.cause`. `E12_CAUSE` is the same, while `INVALID_ACTION` is one name.
fn split_part(key: &str) -> Option<(&str, CatalogueField)> {
    let numbered = key
        .rsplit_once(['.', '_', '-'])
        .filter(|(key, _)| is_numbered(key) && key.ends_with(char::is_numeric));
    let (start, name) = numbered.or(key.rsplit_once('.'))?;
    let is_plain = |field: &CatalogueField| match field {
        Message if numbered.is_some() => ["message", "msg", "text"].contains(&&*name.to_lowercase()),
        Message => name == "message",
        Title => name.eq_ignore_ascii_case("title"),
        _ => true,
    };
    Some((start, PARTS.into_iter().filter(is_plain).find(|field| names::rank(*field, name).is_some())?))
}

fn is_numbered(key: &str) -> bool {
    key.bytes().filter(u8::is_ascii_digit).count() >= 2
}
