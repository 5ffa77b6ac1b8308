//! The links from an error's page to its library's issue tracker.

use super::layout::Link;
use crate::collection::Entry;
use crate::model::message;
use crate::render::Site;
use crate::text;

const MAX_SEARCH_PHRASE_LENGTH: usize = 80;

/// A new issue about the error, filled in. `url` is that of its page.
pub fn report(site: &Site, entry: &Entry, url: Option<&str>) -> Option<Link> {
    let tracker = site.settings.config.report_tracker(&entry.repo)?;
    let place = url.map_or_else(|| site.strings.issue_names_error.with("id", entry.id).text(), str::to_owned);
    let href =
        tracker.new_issue(&text::shorten(&entry.name(), 80), |length| issue_body(entry, &place, length));
    Some(Link { text: tracker.name().to_owned(), href })
}

/// The library's issues that quote the message.
pub fn search(site: &Site, entry: &Entry) -> Option<String> {
    site.settings.config.library_tracker(&entry.repo)?.search(search_phrase(entry))
}

/// The message in a fence that nothing in it can close, and where it is documented.
fn issue_body(entry: &Entry, place: &str, length: usize) -> String {
    let message: String = entry.message.chars().take(length).collect();
    let cut = if message.len() < entry.message.len() { "…" } else { "" };
    let fence = text::delimiter(&message, '`', 3);
    format!("{fence}\n{message}{cut}\n{fence}\n{place}")
}

/// The longest run of the message that is the same in every log.
fn search_phrase(entry: &Entry) -> &str {
    let literals = message::literals(&entry.message)
        .flat_map(str::lines)
        .map(|text| text.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|text| !text.is_empty());
    let phrase =
        literals.rev().max_by_key(|text| text.len()).or(entry.code.as_deref()).unwrap_or(&entry.message);
    match phrase.char_indices().nth(MAX_SEARCH_PHRASE_LENGTH) {
        Some((limit, _)) => &phrase[..phrase[..limit].rfind(' ').unwrap_or(limit)],
        None => phrase,
    }
}
