//! The home page: search, then the libraries and the families. With one library, what that library's
//! own page has.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use askama::Template;

use super::family::{self, FamilyCard};
use super::layout::Layout;
use super::library::{self, Browser};
use super::most_reported::MostReported;
use super::pager::{self, Pager};
use crate::collection::Family;
use crate::render::html::Html;
use crate::render::prose::Prose;
use crate::render::{Artifact, Site};
use crate::route::Route;
use crate::text;

const MAX_FAMILIES: usize = 12;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    layout: Layout<'a>,
    description: &'a str,
    feed_href: Option<String>,
    error_count: String,
    /// Their number, or the name of the only one.
    libraries_text: String,
    text: Option<Html>,
    most_reported: Option<MostReported<'a>>,
    libraries: Vec<LibraryCard<'a>>,
    /// In place of the libraries and the families.
    only_library: Option<Browser<'a>>,
    pager: Option<Pager>,
    families: Vec<FamilyCard<'a>>,
    /// The link to their index and their number, where the page does not show them all.
    all_families: Option<(String, usize)>,
}

struct LibraryCard<'a> {
    name: &'a str,
    href: String,
    description: Option<String>,
    error_count: String,
    languages: String,
}

pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    pager::artifacts(&Route::home(), numbers(site), |number| page(site, number))
}

fn numbers(site: &Site) -> RangeInclusive<usize> {
    pager::numbers(match &site.collection.lists[..] {
        [only] => only.all.len(),
        libraries => libraries.len(),
    })
}

fn page(site: &Site, number: usize) -> HomePage<'_> {
    let collection = &site.collection;
    let layout = Layout::titled(site, &Route::home(), number, "", site.description().to_owned());
    let only_library = (collection.libraries.len() == 1).then(|| Browser::for_home(site, &layout, number));
    let has_several = only_library.is_none();
    let mut families: Vec<&Family> = collection
        .families
        .iter()
        .filter(|family| has_several && number == 1 && family.is_listed())
        .collect();
    families.sort_by_key(|family| Reverse((family.article.is_some(), family.errors.len())));
    let card = |index: usize| LibraryCard {
        name: collection.libraries[index].repo.as_str(),
        href: layout.link(&collection.libraries[index].route),
        description: collection.libraries[index].description().map(|text| text::shorten(text, 160)),
        error_count: site.strings.error_count.count(collection.lists[index].all.len()).text(),
        languages: library::languages(site, index).join(", "),
    };
    HomePage {
        description: site.description(),
        feed_href: layout.preview.url.as_ref().map(|_| layout.link(&Route::feed())),
        error_count: site
            .strings
            .error_count
            .count(collection.lists.iter().map(|lists| lists.all.len()).sum())
            .text(),
        libraries_text: match &collection.libraries[..] {
            [only] => only.repo.to_string(),
            all => site.strings.library_count.count(all.len()).text(),
        },
        all_families: (families.len() > MAX_FAMILIES)
            .then(|| (layout.link(&Route::families()), families.len())),
        text: site.settings.config.home_text.as_deref().filter(|_| number == 1).map(|text| {
            Prose::of_file(site, &site.settings.config_file, &Route::home(), &layout.links).document(text)
        }),
        libraries: pager::window(collection.libraries.len(), number)
            .filter(|_| has_several)
            .map(card)
            .collect(),
        only_library,
        most_reported: (has_several && number == 1)
            .then(|| MostReported::of(site, &layout, &collection.entries))
            .flatten(),
        pager: Pager::new(&layout, &Route::home(), number, numbers(site)).filter(|_| has_several),
        families: families
            .into_iter()
            .take(MAX_FAMILIES)
            .map(|family| family::card(site, &layout, family))
            .collect(),
        layout,
    }
}
