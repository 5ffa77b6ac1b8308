//! What is known of a library as a whole: its size, its languages, its commit and its repository.

use super::list::List;
use crate::render::Site;
use crate::text;

const MAX_LANGUAGES: usize = 4;

pub struct Fact<'a> {
    pub name: &'a str,
    pub value: String,
    pub href: Option<String>,
}

pub fn of(List { site, library, lists, .. }: List<'_>) -> Vec<Fact<'_>> {
    let (errors, strings) = (site.collection.errors_of(library), &site.strings);
    let (info, forge) = (library.info.as_ref(), site.settings.config.forge(&library.repo));
    // A removed error is pinned to its last release.
    let present = || errors.iter().filter(|entry| !entry.is_removed());
    let newest = present().filter(|entry| entry.commit.is_some()).max_by_key(|entry| entry.analyzed_at);
    let commit = newest.and_then(|entry| entry.commit.as_deref());
    let commit_href = forge.as_ref().zip(commit).and_then(|(forge, sha)| forge.commit(sha));
    let analyzed_at = present().filter_map(|entry| entry.analyzed_at).max();
    let languages = languages(site, errors[0].library);
    let count = |errors: &[usize]| strings.number(errors.len() as u64);
    let facts = [
        (&strings.errors, Some(count(&lists.all)), None),
        (&strings.explained, (!lists.explained.is_empty()).then(|| count(&lists.explained)), None),
        (
            if languages.len() > 1 { &strings.languages } else { &strings.language },
            (!languages.is_empty()).then(|| languages.join(", ")),
            None,
        ),
        (&strings.stars, info.and_then(|info| info.stars).map(|stars| strings.number(stars)), None),
        (&strings.default_branch, info.and_then(|info| info.default_branch.clone()), None),
        (&strings.commit, commit.map(|sha| text::short_commit(sha).to_owned()), commit_href),
        (&strings.analysed, analyzed_at.map(|date| date.day().to_string()), None),
        (
            &strings.repository,
            forge.as_ref().map(|forge| forge.name().to_owned()),
            forge.map(|forge| forge.url),
        ),
    ];
    facts
        .into_iter()
        .filter_map(|(name, value, href)| Some(Fact { name: name.text(), value: value?, href }))
        .collect()
}

/// Those in which the library at `index` raises most errors. A repository's metadata names only one, so it
/// counts only where the errors do not show several.
pub fn languages(site: &Site, index: usize) -> Vec<&str> {
    let library = &site.collection.libraries[index];
    match &site.collection.lists[index].languages[..] {
        [] => library.language(site.collection.errors_of(library)).into_iter().collect(),
        several => several.iter().take(MAX_LANGUAGES).map(|language| &*language.name).collect(),
    }
}
