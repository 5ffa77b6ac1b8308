//! A library may add the address of an error's page to its message. That is the same error in the same words.

use super::steps::{at_site, for_each};
use super::{Candidate, Search};

/// The words that lead up to an address, or follow it.
const POINTER_WORDS: &str = "see visit read learn check refer go please more further information info details help \
    docs documentation background reference error this the about at for on to also";
/// After one of these, a placeholder is an address. Elsewhere it is a value, as in `cannot fetch {url}`.
const SURE_WORDS: &str = "see visit more details docs documentation";

/// So is one that stands apart from the sentence, and has one of these in its name: `it is closed. {docs_url}`.
const LINK_NAMES: [&str; 3] = ["url", "link", "docs"];

/// A site with the record's message, and after it only a link.
pub fn appended(search: &Search) -> Vec<Candidate> {
    for_each(search.left(), |target| {
        let start = target.normalized.trim_end_matches(['.', '!']);
        let errors = search.errors.starting_with(start).iter().filter(|error| {
            let code = error.key.code.as_deref();
            !target.fragments.is_empty()
                && is_link(&error.key.message[start.len()..], &error.main_site().1.message)
                && (code == target.code || target.code.is_none())
                && !search.claims.has(&error.key)
        });
        errors
            .flat_map(|error| error.sites())
            .map(|(source, site)| at_site(target, source, site, false))
            .collect()
    })
}

/// Whether `text`, the end of `message` once that is normalized, is like `. See https://example.com/e/1 for details`.
fn is_link(text: &str, message: &str) -> bool {
    let is_among =
        |word: &str, list| crate::text::is_among(word.trim_matches(|c: char| !c.is_alphanumeric()), list);
    let (addresses, words): (Vec<_>, Vec<_>) =
        text.split(' ').partition(|word| word.contains("://") || word.contains('\0'));
    let is_address = |text: &str| {
        ["://", "/e/", "/c/"].iter().any(|sign| text.contains(sign))
            || words.iter().any(|word| is_among(word, SURE_WORDS))
            || ends_in_named_link(message)
    };
    !text.starts_with(char::is_alphanumeric)
        && matches!(addresses[..], [address] if is_address(address))
        && words.iter().all(|word| !word.contains(char::is_alphanumeric) || is_among(word, POINTER_WORDS))
}

fn ends_in_named_link(message: &str) -> bool {
    message.rsplit_once('{').is_some_and(|(sentence, name)| {
        sentence.trim_end_matches([' ', '$', '#']).ends_with(['.', '!', '\n'])
            && LINK_NAMES.iter().any(|word| name.to_lowercase().contains(word))
    })
}
