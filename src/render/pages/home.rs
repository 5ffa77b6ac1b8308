//! The home page: search, then the libraries and the families. With one library, that library's errors.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use askama::Template;

use super::family::{self, FamilyCard};
use super::layout::Layout;
use super::library;
use super::listing::{self, Group, Pager};
use crate::catalog::{Family, Library};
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
    library_count: String,
    text: Option<Html>,
    libraries: Vec<LibraryCard<'a>>,
    /// The errors of the only library.
    groups: Vec<Group<'a>>,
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
    language: Option<&'a str>,
}

pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    listing::artifacts(&Route::home(), numbers(site), |number| page(site, number))
}

fn numbers(site: &Site) -> RangeInclusive<usize> {
    listing::numbers(match &site.catalog.libraries[..] {
        [only] => only.errors.len(),
        libraries => libraries.len(),
    })
}

fn page<'a>(site: &'a Site, number: usize) -> HomePage<'a> {
    let catalog = &site.catalog;
    let layout = Layout::titled(site, &Route::home(), number, "", site.description().to_owned());
    let (libraries, groups) = match &catalog.libraries[..] {
        all @ [only] => (all, library::by_folder(site, &layout, only, number)),
        all => (&all[listing::window(all.len(), number)], Vec::new()),
    };
    let mut families: Vec<&Family> = catalog.families.iter().filter(|_| number == 1).collect();
    families.sort_by_key(|family| Reverse((family.article.is_some(), family.errors.len())));
    let card = |library: &'a Library| LibraryCard {
        name: library.repo.as_str(),
        href: layout.link(&library.route),
        description: library.description().map(|text| text::shorten(text, 160)),
        error_count: site.strings.error_count.count(library.errors.len()).text(),
        language: library.language(catalog.errors_of(library)),
    };
    HomePage {
        description: site.description(),
        feed_href: layout.preview.url.as_ref().map(|_| layout.link(&Route::feed())),
        error_count: site.strings.error_count.count(catalog.entries.len()).text(),
        library_count: site.strings.library_count.count(catalog.libraries.len()).text(),
        all_families: (families.len() > MAX_FAMILIES)
            .then(|| (layout.link(&Route::families()), families.len())),
        text: site
            .settings
            .config
            .home_text
            .as_deref()
            .filter(|_| number == 1)
            .map(|text| Prose::MARKDOWN.blocks(text)),
        libraries: libraries.iter().map(card).collect(),
        groups,
        pager: Pager::new(&layout, &Route::home(), number, numbers(site)),
        families: families
            .into_iter()
            .take(MAX_FAMILIES)
            .map(|family| family::card(site, &layout, family))
            .collect(),
        layout,
    }
}
