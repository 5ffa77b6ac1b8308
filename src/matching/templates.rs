//! Tells whether a template of today's code prints an earlier message, as `"{claim}" must be a number` prints
//! `"exp" must be a number`. Such a message is not absent, though its text is.

use std::sync::Arc;

use crate::scan::message_text;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// A template with fewer letters of its own fits too many texts.
const MIN_LETTERS: usize = 14;

/// Whether `template` prints `message`, and its own words are most of that. `Invalid input: {}` fits any reason.
pub fn prints(template: &str, message: &str) -> bool {
    let letters = |text| message_text::fragments(text).concat().len();
    // This is asked of every template, and the first word rules out most of them.
    message.starts_with(template.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(""))
        && message_text::is_filled_in(template, message)
        && (MIN_LETTERS.max(letters(message) * 2 / 3)..letters(message)).contains(&letters(template))
}

/// The sites among `sources` whose template prints `message`.
pub fn printing<'a>(
    sources: impl IntoIterator<Item = &'a Arc<SourceFile>>,
    message: &str,
) -> impl Iterator<Item = (&'a Arc<SourceFile>, &'a ThrowSite)> {
    let sites = sources.into_iter().flat_map(|source| source.sites.iter().map(move |site| (source, site)));
    sites.filter(move |(_, site)| prints(&site.message, message))
}
