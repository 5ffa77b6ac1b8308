//! The search index's files, and the two pages that use it: search and 404.

use askama::Template;

use super::layout::Layout;
use crate::render::html::Html;
use crate::render::{Artifact, Site};
use crate::render::{Group, Role};
use crate::route::{BaseUrl, Links, Route};

#[derive(Template)]
#[template(path = "search.html")]
struct SearchPage<'a> {
    layout: Layout<'a>,
    manifest: Html,
    script: &'a Html,
}

#[derive(Template)]
#[template(path = "404.html")]
struct NotFoundPage<'a> {
    layout: Layout<'a>,
    manifest: Html,
    script_href: String,
    /// Without a base URL the path to the style sheet is a guess, so the page carries it.
    inline_style: Option<Html>,
}

pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let search = Artifact::page(Route::search(), || search_page(site)).with_role(Role::UnlistedPage);
    let not_found = Artifact::page(Route::not_found(), || not_found_page(site)).with_role(Role::UnlistedPage);
    let shards = site.search_index().files.iter().map(|(route, bytes)| Artifact::bytes(route.clone(), bytes));
    [search]
        .into_iter()
        .chain(shards)
        .map(|artifact| artifact.in_group(Group::Search))
        .chain([not_found])
        .collect()
}

fn manifest(site: &Site) -> Html {
    Html::script_data(&site.search_index().manifest)
}

fn search_page(site: &Site) -> SearchPage<'_> {
    let (title, description) = (site.strings.search.text(), site.strings.search_description.text());
    SearchPage {
        layout: Layout::titled(site, &Route::search(), 1, title, description.to_owned()),
        manifest: manifest(site),
        script: &site.assets.search_script,
    }
}

/// A host serves it at whatever address was missed, so its links cannot be relative.
fn not_found_page(site: &Site) -> NotFoundPage<'_> {
    let base_url = site.settings.base_url.as_ref();
    let (title, description) = (site.strings.not_found.text(), site.strings.not_found_description.text());
    let Layout { route, preview, .. } =
        Layout::titled(site, &Route::not_found(), 1, title, description.to_owned());
    let mut layout =
        Layout::with_links(site, route, preview, Links::rooted(base_url.map_or("/", BaseUrl::path)));
    layout.is_indexed = false;
    layout.preview.url = None;
    let style = || Html::style_sheet(&String::from_utf8_lossy(&site.assets.styles[0].content));
    NotFoundPage {
        manifest: manifest(site),
        script_href: layout.link(&site.assets.suggestion_script.route),
        inline_style: base_url.is_none().then(style),
        layout,
    }
}
