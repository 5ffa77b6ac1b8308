//! What a library's first page leads with: its most reported errors, its explained ones and its families.

use std::cmp::Reverse;

use askama::Template;
use foldhash::HashSet;

use super::list::{List, Selection};
use crate::collection::{Entry, Family};
use crate::render::pages::family::{self, FamilyCard};
use crate::render::pages::layout::Layout;
use crate::render::pages::listing::{self, Row};
use crate::render::pages::most_reported::MostReported;
use crate::render::strings::Strings;
use crate::route::Route;

const MAX_CARDS: usize = 6;
/// Of the families that get no card.
const MAX_FAMILY_LINKS: usize = 36;

#[derive(Template)]
#[template(path = "library/highlights.html")]
pub struct Highlights<'a> {
    strings: &'a Strings,
    most_reported: Option<MostReported<'a>>,
    /// Each with the start of its explanation.
    explained: Vec<(Row<'a>, Option<String>)>,
    /// The link to all of them and their number, where the page does not show them all.
    all_explained: Option<(String, usize)>,
    families: Vec<FamilyCard<'a>>,
    further_families: Vec<FamilyLink<'a>>,
    all_families: Option<(String, usize)>,
}

struct FamilyLink<'a> {
    title: &'a str,
    href: String,
    errors: usize,
}

impl<'a> Highlights<'a> {
    pub fn new(list: List<'a>, layout: &Layout) -> Self {
        let (site, library) = (list.site, list.library);
        let explained = if list.lists.are_explanations_rare() { &list.lists.explained[..] } else { &[] };
        let mut explained: Vec<&Entry> =
            explained.iter().map(|&error| &site.collection.entries[error]).collect();
        let explained_count = explained.len();
        // An error that is raised in many places is one that many meet.
        explained.sort_by_cached_key(|entry| {
            (entry.severity_rank(), Reverse(entry.changed_at), Reverse(entry.other_places.len()))
        });
        // The messages of one code share their explanation.
        let mut codes = HashSet::default();
        explained.retain(|entry| entry.code.as_deref().is_none_or(|code| codes.insert(code)));

        // A family's errors stand library by library, so those of this one are a range of its list.
        let position = |family: &Family, error| family.errors.partition_point(|&other| other < error);
        let own =
            |family| (family, position(family, library.errors.start)..position(family, library.errors.end));
        let mut families: Vec<_> = site
            .collection
            .families
            .iter()
            .filter(|it| it.is_listed())
            .map(own)
            .filter(|(_, errors)| !errors.is_empty())
            .collect();
        families.sort_by_cached_key(|(family, errors)| Reverse((family.article.is_some(), errors.len())));
        let has_more = families.len() > MAX_CARDS + MAX_FAMILY_LINKS;
        let mut links = families.into_iter().map(|(family, errors)| {
            let href = match family.libraries.len() {
                1 => layout.link(&family.route),
                _ => listing::group_link(layout, &family.route, errors.start),
            };
            (family, FamilyLink { title: family.title(), href, errors: errors.len() })
        });
        let error_card = |&entry: &&'a Entry| {
            (
                Row::new(site, layout, entry),
                listing::summary(entry).filter(|_| !listing::is_labelled_by_summary(entry)),
            )
        };
        let card = |(family, link): (&'a Family, FamilyLink)| FamilyCard {
            href: link.href,
            extent: site.strings.error_count.count(link.errors).text(),
            ..family::card(site, layout, family)
        };
        Self {
            strings: &site.strings,
            most_reported: MostReported::of(site, layout, &site.collection.entries[library.errors.clone()]),
            explained: explained.iter().take(MAX_CARDS).map(error_card).collect(),
            all_explained: (explained_count > explained.len().min(MAX_CARDS))
                .then(|| (layout.link(&list.select(Selection::Explained).route()), explained_count)),
            families: links.by_ref().take(MAX_CARDS).map(card).collect(),
            further_families: links.take(MAX_FAMILY_LINKS).map(|(_, link)| link).collect(),
            all_families: has_more.then(|| (layout.link(&Route::families()), site.collection.families.len())),
        }
    }
}
