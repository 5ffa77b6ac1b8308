//! The errors that a description lists in its introduction or under a tag, in Markdown.

use std::collections::BTreeSet;

use super::document::Place;
use crate::config::catalogue::{CatalogueConfig, CatalogueFormat};
use crate::formats::Lines;
use crate::records::catalogue::{Reading, evidence, limits, markdown, names, statuses};

pub fn texts(root: Place<'_>) -> impl Iterator<Item = Place<'_>> {
    let tags = root.get("tags").into_iter().flat_map(Place::items);
    root.get("info").into_iter().chain(tags).filter_map(|it| it.get("description"))
}

/// Such a text is mostly about other things. So its codes are taken only if a response has one of them among its
/// `stated` ones, or if most show a failure. Otherwise they are named.
pub fn read(
    config: &CatalogueConfig,
    root: Place,
    lines: &Lines,
    stated: &BTreeSet<&str>,
    reading: &mut Reading,
) {
    for place in texts(root) {
        let text = place.node.as_text().unwrap_or_default();
        // One heading that is a stated code shows what the others like it are, in any language.
        let is_heading =
            |line: &str| line.starts_with('#') && stated.contains(line.trim_matches(['#', ' ', '`']));
        let keys_are_codes = text.lines().any(is_heading).then_some(true);
        let found = limits::check_text(&config.path, Some(CatalogueFormat::Markdown), text)
            .and_then(|()| markdown::read_file(&CatalogueConfig { keys_are_codes, ..config.clone() }, text));
        let Ok(Reading { mut rows, unread, .. }) = found else { continue };
        // The responses have the statuses.
        rows.retain(|row| {
            row.code.as_deref().is_some_and(|code| statuses::number(code).is_none() || stated.contains(code))
        });
        rows.retain(|row| {
            row.key()
                .is_some_and(|code| names::is_code(code) || names::is_name(code) || stated.contains(code))
        });
        let is_stated = rows.iter().any(|row| row.key().is_some_and(|code| stated.contains(code)));
        if is_stated
            || names::most(&rows, |row| row.key().is_some_and(names::is_code) && evidence::gives_a_sign(row))
        {
            rows.iter_mut().for_each(|row| row.location.line = lines.line(place.in_first_file()));
            reading.rows.extend(rows);
            reading.unread.extend(unread.into_iter().filter(|code| statuses::number(code).is_none()));
        } else {
            reading.unread.extend(rows.into_iter().filter_map(|row| row.code));
        }
    }
}
