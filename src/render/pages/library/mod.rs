//! One library: the list of all its errors, and its lists by folder, severity, language, code and release.
//!
//! Each page holds a [`Browser`]: a page of one [`List`], beside the links to the others. The first page of
//! all errors starts with the library's facts and highlights.

mod facts;
mod highlights;
mod list;
mod sidebar;

use askama::Template;
use facts::Fact;
pub(super) use facts::languages;
use highlights::Highlights;
use list::{List, Selection};
use sidebar::Sidebar;

use super::layout::{Layout, Link};
use super::listing::{ListPage, Listing};
use super::pager;
use crate::render::{Artifact, Site};
use crate::route::Route;
use crate::text;

#[derive(Template)]
#[template(path = "library.html")]
struct LibraryPage<'a> {
    layout: Layout<'a>,
    /// The way back to all errors, on the other lists.
    library: Option<Link>,
    /// The small line above the heading.
    context: String,
    heading: String,
    description: Option<&'a str>,
    browser: Browser<'a>,
}

#[derive(Template)]
#[template(path = "library/browser.html")]
pub(super) struct Browser<'a> {
    facts: Vec<Fact<'a>>,
    highlights: Option<Highlights<'a>>,
    /// Above the list, where the page's own heading does not name it.
    heading: Option<Link>,
    sidebar: Option<Sidebar<'a>>,
    listing: Listing<'a>,
}

impl<'a> Browser<'a> {
    /// For page `number` of `list`, which starts at the address `first`.
    fn new(list: List<'a>, layout: &Layout<'a>, first: &Route, number: usize, heading: Option<Link>) -> Self {
        let is_overview = list.selection == Selection::All && number == 1;
        let listing = list.listing(ListPage { site: list.site, layout, first, number });
        Self {
            facts: if is_overview { facts::of(list) } else { Vec::new() },
            highlights: is_overview.then(|| Highlights::new(list, layout)),
            sidebar: Sidebar::new(list, layout, number),
            listing: if heading.is_some() { listing } else { listing.at_top_level() },
            heading,
        }
    }

    /// For the home page of a site that has one library.
    pub(super) fn for_home(site: &'a Site, layout: &Layout<'a>, number: usize) -> Self {
        let list = List::all(site, 0);
        let text = site.strings.errors_of_library.with("library", &list.library.repo).text();
        Self::new(list, layout, &Route::home(), number, Some(Link { text, href: layout.link(&list.route()) }))
    }
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    pages(List::all(site, index))
}

/// A batch of its own, as are the folders, so that threads share the work of one large library.
pub fn subset_artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let all = List::all(site, index);
    all.views().chain(all.severities()).chain(all.languages()).flat_map(pages).collect()
}

pub fn folder_artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    List::all(site, index).folders().flat_map(pages).collect()
}

fn pages(list: List<'_>) -> Vec<Artifact<'_>> {
    let pages =
        pager::artifacts(&list.route(), pager::numbers(list.length()), move |number| page(list, number));
    // The other lists repeat rows that these have.
    let says_more = matches!(list.selection, Selection::All | Selection::Codes | Selection::Changes);
    pager::in_sitemap_if(says_more && list.length() > 0, pages)
}

fn page(list: List<'_>, number: usize) -> LibraryPage<'_> {
    let List { site, library, selection, .. } = list;
    let (strings, first, heading, repo) =
        (&site.strings, list.route(), list.heading(), library.repo.as_str());
    let is_all = selection == Selection::All;
    let count = if selection == Selection::Changes { &strings.change_count } else { &strings.error_count };
    let count = count.count(list.length()).text();
    let counted = strings.library_description.with("errors", &count).with("library", repo).text();
    let description = library.description().filter(|_| is_all);
    let title = if is_all {
        strings.errors_of_library.with("library", repo).text()
    } else {
        format!("{heading} · {repo}")
    };
    let preview = description.map_or(counted, |text| text::shorten(text, 150));
    let mut layout = Layout::titled(site, &first, number, &title, preview);
    layout.add_breadcrumbs(site, (!is_all).then_some((repo, &library.route)), &heading);
    layout.library = Some(repo);
    let list_heading = (is_all && number == 1)
        .then(|| Link { text: strings.all_errors.text().to_owned(), href: "#errors".to_owned() });
    LibraryPage {
        library: (!is_all).then(|| Link { text: repo.to_owned(), href: layout.link(&library.route) }),
        context: if is_all { strings.library.text().to_owned() } else { count },
        heading,
        description: description.filter(|_| number == 1),
        browser: Browser::new(list, &layout, &first, number, list_heading),
        layout,
    }
}
