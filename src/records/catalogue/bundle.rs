//! Message bundles: flat lists of keys and texts.

use foldhash::HashSet;

use super::parts::{self, is_numbered};
use super::row::Row;
use super::{Outcome, Reading, limits, names, summary, wording};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::Message;
use crate::formats::{Lines, Resource};

pub fn read(config: &CatalogueConfig, kind: &str, text: &str, mut pairs: Vec<Resource>) -> Outcome {
    limits::check_entries(&config.path, pairs.len())?;
    let left_out = pairs.extract_if(.., |pair| is_about_bundle(pair)).map(|pair| pair.key).collect();
    let lines = Lines::of(text);
    let all: HashSet<&str> = pairs.iter().map(|pair| &*pair.key).collect();
    let row = |pair: &Resource| {
        let mut row = Row { name: Some(pair.key.clone()), ..Row::at(config, lines.line(pair.key_at)) };
        row.set(Message, vec![pair.text.clone()]);
        pair.comment.iter().for_each(|comment| row.keep("comment", comment.clone().into()));
        row
    };
    let mut rows = parts::join(pairs.iter().map(row).collect());
    // A key in capitals is only a constant's name, so a bundle's codes need a number.
    let is_code = |row: &Row| row.key().is_some_and(|key| names::is_code(key) && is_numbered(key));
    let keys_are_codes =
        config.keys_are_codes.unwrap_or_else(|| config.prefix.is_some() || names::most(&rows, is_code));
    let is_piece =
        |row: &mut Row| config.keys_are_codes.is_none() && row.key().is_some_and(|key| is_piece(key, &all));
    let pieces: Vec<String> = rows.extract_if(.., is_piece).map(Row::into_name).collect();
    for row in rows.iter_mut().filter(|row| keys_are_codes && row.code.is_none()) {
        row.code = row.name.take();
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

/// Whether `key` is a numbered one of `all` with a further word, as `E12_ALT` and `E12.short` are.
fn is_piece(key: &str, all: &HashSet<&str>) -> bool {
    key.match_indices(['.', '_', '-']).any(|(at, _)| {
        let (start, word) = (&key[..at], &key[at + 1..]);
        is_numbered(start) && all.contains(start) && word.starts_with(char::is_alphabetic)
    })
}
