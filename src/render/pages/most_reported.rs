//! The errors that most issues report, with which the home page and a library's page lead.

use std::cmp::Reverse;

use askama::Template;

use super::layout::Layout;
use super::listing::Row;
use crate::collection::Entry;
use crate::render::Site;
use crate::render::strings::Strings;

const MAX_ERRORS: usize = 6;

#[derive(Template)]
#[template(path = "most-reported.html")]
pub struct MostReported<'a> {
    strings: &'a Strings,
    /// Each with its number of issues, and its library where they are from several.
    errors: Vec<(Row<'a>, usize, Option<&'a str>)>,
}

impl<'a> MostReported<'a> {
    /// Nothing where no issue reports any of `entries`.
    pub fn of(site: &'a Site, layout: &Layout, entries: &'a [Entry]) -> Option<Self> {
        let mut reported: Vec<&Entry> =
            entries.iter().filter(|it| it.reports > 0 && it.is_listed()).collect();
        reported.sort_by_key(|entry| Reverse(entry.reports));
        let is_mixed = entries.first()?.library != entries.last()?.library;
        let card = |entry: &'a Entry| {
            (Row::new(site, layout, entry), entry.reports, is_mixed.then(|| entry.repo.as_str()))
        };
        let errors: Vec<_> = reported.into_iter().take(MAX_ERRORS).map(card).collect();
        (!errors.is_empty()).then_some(Self { strings: &site.strings, errors })
    }
}
