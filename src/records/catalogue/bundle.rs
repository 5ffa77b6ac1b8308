//! Message bundles: flat lists of keys and texts.

use foldhash::{HashMap, HashSet};

use super::row::Row;
use super::{Outcome, Reading, limits, names, wording};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::formats::{Lines, Resource};

/// What the last part of a key can say of its text, as in `E1.cause` beside `E1` or `E1.message`.
const PARTS: [CatalogueField; 4] =
    [CatalogueField::Message, CatalogueField::Explanation, CatalogueField::Cause, CatalogueField::Solutions];

pub fn read(config: &CatalogueConfig, kind: &str, text: &str, mut pairs: Vec<Resource>) -> Outcome {
    limits::check_entries(&config.path, pairs.len())?;
    let left_out = pairs.extract_if(.., |pair| is_about_bundle(pair)).map(|pair| pair.key).collect();
    let lines = Lines::of(text);
    let all: HashSet<&str> = pairs.iter().map(|pair| &*pair.key).collect();
    let is_an_error = |key: &str| all.contains(key) || all.contains(&*format!("{key}.message"));
    let split: Vec<(&str, CatalogueField)> = pairs
        .iter()
        .map(|pair| match pair.key.rsplit_once('.').and_then(|(key, last)| Some((key, part(last)?))) {
            // `a.message` beside `a` is a message of its own.
            Some((key, CatalogueField::Message)) if all.contains(key) => {
                (&*pair.key, CatalogueField::Message)
            }
            Some((key, field)) if is_an_error(key) => (key, field),
            _ => (&*pair.key, CatalogueField::Message),
        })
        .collect();
    // A key in capitals is only a constant's name, so a bundle's codes need a number.
    let is_code =
        |(key, _): &(&str, _)| names::is_code(key) && key.bytes().filter(u8::is_ascii_digit).count() >= 2;
    let keys_are_codes =
        config.keys_are_codes.unwrap_or_else(|| config.prefix.is_some() || names::most(&split, is_code));

    let (mut rows, mut positions) = (Vec::<Row>::new(), HashMap::default());
    let mut taken = HashSet::default();
    for (pair, (key, field)) in pairs.iter().zip(split) {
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

fn part(name: &str) -> Option<CatalogueField> {
    let is_plain = |field: &CatalogueField| *field != CatalogueField::Message || name == "message";
    PARTS.into_iter().filter(is_plain).find(|field| names::rank(*field, name).is_some())
}
