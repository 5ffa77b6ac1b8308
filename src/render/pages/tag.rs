//! The errors that carry one tag, and the index of all tags.

use std::ops::RangeInclusive;

use askama::Template;

use super::layout::Layout;
use super::listing::{ListPage, Listing};
use super::pager::{self, Pager};
use crate::collection::TagGroup;
use crate::config::OptionalOutput;
use crate::render::{Artifact, Site};
use crate::route::Route;

/// A tag takes far less room than an error does.
const TAGS_PER_PAGE: usize = 500;

#[derive(Template)]
#[template(path = "tag.html")]
struct TagPage<'a> {
    layout: Layout<'a>,
    name: &'a str,
    index_href: String,
    error_count: String,
    listing: Listing<'a>,
}

#[derive(Template)]
#[template(path = "tags.html")]
struct IndexPage<'a> {
    layout: Layout<'a>,
    tags: Vec<TagLink<'a>>,
    pager: Option<Pager>,
}

struct TagLink<'a> {
    name: &'a str,
    href: String,
    errors: usize,
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let group = &site.collection.tags[index];
    let numbers = pager::numbers(group.errors.len());
    optional(pager::artifacts(&Route::tag(&group.tag), numbers, move |number| page(site, group, number)))
}

pub fn index_artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let pages = pager::artifacts(&Route::tags(), index_numbers(site), |number| index_page(site, number));
    optional(pager::in_sitemap_if(!site.collection.tags.is_empty(), pages))
}

fn optional(artifacts: Vec<Artifact>) -> Vec<Artifact> {
    artifacts.into_iter().map(|artifact| artifact.in_output(OptionalOutput::Tags)).collect()
}

fn page<'a>(site: &'a Site, TagGroup { tag, errors }: &'a TagGroup, number: usize) -> TagPage<'a> {
    let (strings, first) = (&site.strings, Route::tag(tag));
    let error_count = strings.error_count.count(errors.len()).text();
    let description = strings.tag_description.with("errors", &error_count).with("tag", tag).text();
    let layout =
        Layout::titled(site, &first, number, &strings.tag_title.with("tag", tag).text(), description);
    TagPage {
        name: tag.as_str(),
        index_href: layout.link(&Route::tags()),
        error_count,
        listing: ListPage { site, layout: &layout, first: &first, number }
            .across_libraries(errors)
            .at_top_level(),
        layout,
    }
}

fn index_numbers(site: &Site) -> RangeInclusive<usize> {
    1..=site.collection.tags.len().div_ceil(TAGS_PER_PAGE).max(1)
}

fn index_page<'a>(site: &'a Site, number: usize) -> IndexPage<'a> {
    let description = site.strings.tags_description.text().to_owned();
    let layout = Layout::titled(site, &Route::tags(), number, site.strings.tags.text(), description);
    let shown = site.collection.tags.chunks(TAGS_PER_PAGE).nth(number - 1).unwrap_or_default();
    let link = |TagGroup { tag, errors }: &'a TagGroup| TagLink {
        name: tag.as_str(),
        href: layout.link(&Route::tag(tag)),
        errors: errors.len(),
    };
    IndexPage {
        tags: shown.iter().map(link).collect(),
        pager: Pager::new(&layout, &Route::tags(), number, index_numbers(site)),
        layout,
    }
}
