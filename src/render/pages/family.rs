//! A family of errors across libraries, and the index of all families.

use askama::Template;

use super::layout::Layout;
use super::listing::{self, ListPage, Listing};
use super::pager::{self, Pager};
use crate::collection::Family;
use crate::model::{Article, Cause};
use crate::render::html::Html;
use crate::render::prose::{self, Prose};
use crate::render::{Artifact, Site};
use crate::route::Route;
use crate::text;

const MAX_SUMMARY_LENGTH: usize = 200;
const MAX_BARS: usize = 20;
/// A longer name would run into the count on a phone.
const MAX_LABEL_LENGTH: usize = 34;
const BAR_PITCH: usize = 32;

#[derive(Template)]
#[template(path = "family.html")]
struct FamilyPage<'a> {
    layout: Layout<'a>,
    title: &'a str,
    index_href: String,
    extent: String,
    /// On the first page only, as are `bars`.
    article: Option<ArticleView>,
    bars: Vec<Bar<'a>>,
    chart_height: usize,
    /// With their heading. An article may have none.
    errors: Option<(&'a str, Listing<'a>)>,
}

struct ArticleView {
    summary: Option<Html>,
    background: Option<Html>,
    /// Each cause with its detail.
    causes: Vec<(Html, Option<Html>)>,
    fixes: Html,
    footnotes: Option<Html>,
    ai_assisted: bool,
}

impl ArticleView {
    fn new(site: &Site, layout: &Layout, article: &Article) -> Self {
        let prose = Prose::of_article(site, article, &layout.route, &layout.links);
        let cause = |Cause { cause, detail }: &Cause| {
            (prose.item(cause), detail.as_deref().map(|text| prose.item(text)))
        };
        Self {
            summary: article.summary.as_deref().map(|text| prose.blocks(text)),
            background: article.background.as_deref().map(|text| prose.blocks(text)),
            causes: article.common_causes.iter().map(cause).collect(),
            fixes: prose.steps(&article.fixes),
            footnotes: prose.footnotes(),
            ai_assisted: article.ai_assisted,
        }
    }
}

struct Bar<'a> {
    library: &'a str,
    /// The library's name, shortened where it is long.
    label: String,
    href: String,
    errors: usize,
    /// Its length, as a share of the longest bar's.
    percent: usize,
    top: usize,
}

#[derive(Template)]
#[template(path = "families.html")]
struct IndexPage<'a> {
    layout: Layout<'a>,
    families: Vec<FamilyCard<'a>>,
    pager: Option<Pager>,
}

pub struct FamilyCard<'a> {
    pub href: String,
    pub title: &'a str,
    pub summary: Option<String>,
    pub extent: String,
}

pub fn card<'a>(site: &Site, layout: &Layout, family: &'a Family) -> FamilyCard<'a> {
    FamilyCard {
        href: layout.link(&family.route),
        title: family.title(),
        summary: summary(family, MAX_SUMMARY_LENGTH),
        extent: extent(site, family),
    }
}

/// The start of its article, as plain text of at most `length` characters.
pub(super) fn summary(family: &Family, length: usize) -> Option<String> {
    let article = family.article.as_ref()?;
    Some(text::shorten(&prose::plain(article.prose_format, article.summary.as_deref()?), length))
}

fn extent(site: &Site, family: &Family) -> String {
    let strings = &site.strings;
    let errors = strings.error_count.count(family.errors.len()).text();
    if site.collection.libraries.len() == 1 {
        return errors;
    }
    let libraries = strings.library_count.count(family.libraries.len()).text();
    strings.family_extent.with("errors", errors).with("libraries", libraries).text()
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let family = &site.collection.families[index];
    let numbers = pager::numbers(family.errors.len());
    let pages = pager::artifacts(&family.route, numbers, move |number| page(site, family, number));
    pager::in_sitemap_if(family.is_listed(), pages)
}

pub fn index_artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let count = listed(site).count();
    let pages =
        pager::artifacts(&Route::families(), pager::numbers(count), |number| index_page(site, number));
    pager::in_sitemap_if(count > 0, pages)
}

fn listed(site: &Site) -> impl Iterator<Item = &Family> {
    site.collection.families.iter().filter(|family| family.is_listed())
}

fn page<'a>(site: &'a Site, family: &'a Family, number: usize) -> FamilyPage<'a> {
    let article = family.article.as_ref().filter(|_| number == 1);
    // Two articles may have one title, but no two have one tag.
    let title = match &family.article {
        Some(article) => format!("{} ({})", text::shorten(&article.title, 80), family.tag),
        None => site.strings.family_title.with("tag", &family.tag).text(),
    };
    let description =
        summary(family, MAX_SUMMARY_LENGTH).unwrap_or_else(|| format!("{}.", extent(site, family)));
    let mut layout = Layout::titled(site, &family.route, number, &title, description);
    layout.is_indexed &= family.is_listed();
    if let Some(article) = article {
        layout.mark_as_article(&article.title, None);
    }
    layout.add_breadcrumbs(site, Some((site.strings.families.text(), &Route::families())), family.title());
    let is_by_folder = listing::is_one_library_with_folders(site);
    let heading = if is_by_folder { &site.strings.errors } else { &site.strings.errors_by_library };
    let list = ListPage { site, layout: &layout, first: &family.route, number };
    let bars = if number == 1 && !is_by_folder { bars(site, &layout, family) } else { Vec::new() };
    FamilyPage {
        title: family.title(),
        index_href: layout.link(&Route::families()),
        extent: extent(site, family),
        article: article.map(|article| ArticleView::new(site, &layout, article)),
        chart_height: bars.len() * BAR_PITCH,
        bars,
        errors: (!family.errors.is_empty()).then(|| (heading.text(), list.across_libraries(&family.errors))),
        layout,
    }
}

fn bars<'a>(site: &'a Site, layout: &Layout, family: &Family) -> Vec<Bar<'a>> {
    let name = |&(library, _): &(usize, usize)| site.collection.libraries[library].repo.as_str();
    let names: Vec<&str> = family.libraries.iter().take(MAX_BARS).map(name).collect();
    let most = family.libraries.first().map_or(1, |&(_, errors)| errors);
    let bar = |(position, &(library, errors)): (usize, &(usize, usize))| {
        let library = &site.collection.libraries[library];
        let start = family.errors.partition_point(|&error| error < library.errors.start);
        Bar {
            library: names[position],
            label: label(names[position], &names),
            href: listing::group_link(layout, &family.route, start),
            errors,
            percent: (errors * 100).div_ceil(most),
            top: position * BAR_PITCH,
        }
    };
    family.libraries.iter().take(MAX_BARS).enumerate().map(bar).collect()
}

/// A long name is cut at its end, unless that would cut away what tells it from one of `names`. Then its middle
/// goes: `spring-proj…ud-starter-stream-kafka`.
fn label(name: &str, names: &[&str]) -> String {
    let shared = |other: &&str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let shared = names.iter().filter(|other| **other != name).map(shared).max().unwrap_or(0);
    let (length, head) = (name.chars().count(), MAX_LABEL_LENGTH / 3);
    if length <= MAX_LABEL_LENGTH || shared < 2 * head {
        return text::shorten(name, MAX_LABEL_LENGTH);
    }
    let room = MAX_LABEL_LENGTH - head - 1;
    let tail: String = name.chars().skip((shared - head / 2).min(length - room)).collect();
    format!("{}…{}", name.chars().take(head).collect::<String>(), text::shorten(&tail, room))
}

fn index_page(site: &Site, number: usize) -> IndexPage<'_> {
    let (all, first) = (listed(site).collect::<Vec<_>>(), Route::families());
    let description = site.strings.families_description.text().to_owned();
    let layout = Layout::titled(site, &first, number, site.strings.families.text(), description);
    IndexPage {
        families: all[pager::window(all.len(), number)]
            .iter()
            .map(|family| card(site, &layout, family))
            .collect(),
        pager: Pager::new(&layout, &first, number, pager::numbers(all.len())),
        layout,
    }
}
