//! The files in the root of the site that machines read: the sitemap, the feed, `robots.txt`, `llms.txt` and
//! the schema. Every date comes from the records, never from the clock.

use std::cmp::Reverse;
use std::io;

use askama::Template;

use super::error;
use super::layout::Preview;
use crate::collection::{Entry, Library};
use crate::model::{Date, ErrorId};
use crate::records;
use crate::render::strings::Strings;
use crate::render::{Artifact, Batch, Content, Role, Site};
use crate::route::Route;
use crate::text;

/// The sitemap protocol allows no more in one file.
const URLS_PER_SITEMAP: usize = 50_000;
const FEED_LENGTH: usize = 50;

struct Dated {
    url: String,
    changed_at: Option<Date>,
}

#[derive(Template)]
#[template(path = "sitemap.xml")]
struct Sitemap {
    /// `urlset` of `url`, or `sitemapindex` of `sitemap`.
    list: &'static str,
    item: &'static str,
    urls: Vec<Dated>,
}

#[derive(Template)]
#[template(path = "feed.xml")]
struct Feed<'a> {
    strings: &'a Strings,
    title: &'a str,
    home_url: String,
    url: String,
    updated: jiff::Timestamp,
    items: Vec<FeedItem>,
}

struct FeedItem {
    id: ErrorId,
    url: String,
    updated: jiff::Timestamp,
    preview: Preview,
}

/// Its texts are escaped for Markdown.
#[derive(Template)]
#[template(path = "llms.txt")]
struct Llms {
    title: String,
    description: String,
    /// The address of any record's JSON, with `<id>` for its id.
    record_url: Option<String>,
    libraries: Vec<LlmsLibrary>,
    dataset: Option<LlmsDataset>,
    schema_url: String,
}

struct LlmsLibrary {
    name: String,
    url: String,
    error_count: String,
    description: Option<String>,
}

struct LlmsDataset {
    index_url: String,
    libraries_url: String,
    records_path: &'static str,
}

pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let mut artifacts = vec![
        Artifact::file(Route::llms(), |_| Ok(format!("{}\n", llms(site)).into())),
        Artifact::file(Route::robots(), |_| Ok(robots(site).into())),
        Artifact::file(Route::schema(), |_| Ok(records::schema().into())),
        Artifact::bytes(Route::no_jekyll(), b""),
    ];
    if site.settings.base_url.is_some() {
        artifacts.extend(sitemaps(listed_pages(site), |route| address(site, route)));
        artifacts.push(Artifact::file(Route::feed(), |_| Content::document(&feed(site)?)));
    }
    artifacts
}

fn listed_pages(site: &Site) -> Vec<Dated> {
    let dated = |artifact: Artifact| match artifact.role {
        Role::ListedPage { changed_at } => Some(Dated { url: address(site, &artifact.route), changed_at }),
        _ => None,
    };
    Batch::for_readers(site).flat_map(|batch| batch.artifacts(site)).filter_map(dated).collect()
}

/// One list, or an index and its parts.
fn sitemaps<'a>(mut pages: Vec<Dated>, address: impl Fn(&Route) -> String) -> Vec<Artifact<'a>> {
    let artifact = |route, sitemap: Sitemap| Artifact::file(route, move |_| Content::document(&sitemap));
    let list = |urls| Sitemap { list: "urlset", item: "url", urls };
    if pages.len() <= URLS_PER_SITEMAP {
        return vec![artifact(Route::sitemap(), list(pages))];
    }
    let (mut artifacts, mut parts) = (Vec::new(), Vec::new());
    while !pages.is_empty() {
        let urls: Vec<Dated> = pages.drain(..pages.len().min(URLS_PER_SITEMAP)).collect();
        let route = Route::sitemap_part(parts.len() + 1);
        parts.push(Dated {
            url: address(&route),
            changed_at: urls.iter().filter_map(|url| url.changed_at).max(),
        });
        artifacts.push(artifact(route, list(urls)));
    }
    artifacts
        .push(artifact(Route::sitemap(), Sitemap { list: "sitemapindex", item: "sitemap", urls: parts }));
    artifacts
}

/// Atom needs a date for every item, so errors that have none are left out.
fn feed(site: &Site) -> io::Result<Feed<'_>> {
    let listed = site.collection.entries.iter().filter(|entry| !entry.is_unlisted);
    let dated = listed.filter_map(|entry| Some((entry, entry.changed_at?.instant())));
    let mut newest: Vec<_> = dated.collect();
    newest.sort_by_key(|&(entry, changed_at)| (Reverse(changed_at), entry.id));
    let item = |&(entry, updated): &(&Entry, jiff::Timestamp)| {
        let preview = error::preview(site, entry, &site.collection.record(entry)?);
        Ok(FeedItem { id: entry.id, url: address(site, &entry.route), updated, preview })
    };
    Ok(Feed {
        strings: &site.strings,
        title: site.title(),
        home_url: address(site, &Route::home()),
        url: address(site, &Route::feed()),
        updated: newest.first().map_or(jiff::Timestamp::UNIX_EPOCH, |&(_, changed_at)| changed_at),
        items: newest.iter().take(FEED_LENGTH).map(item).collect::<io::Result<_>>()?,
    })
}

fn robots(site: &Site) -> String {
    let sitemap = site.url(&Route::sitemap()).map(|url| format!("\nSitemap: {url}\n"));
    format!("User-agent: *\nAllow: /\n{}", sitemap.unwrap_or_default())
}

fn llms(site: &Site) -> Llms {
    let outputs = site.settings.config.outputs;
    let library = |library: &Library| LlmsLibrary {
        name: escape_markdown(library.repo.as_str()),
        url: address(site, &library.route),
        error_count: text::counted(library.errors.len(), "error", "errors"),
        description: library.description().map(escape_markdown),
    };
    Llms {
        title: escape_markdown(site.title()),
        description: escape_markdown(site.description()),
        record_url: outputs.json.then(|| address(site, &Route::record_json_pattern())),
        libraries: site.collection.libraries.iter().map(library).collect(),
        dataset: outputs.dataset.then(|| LlmsDataset {
            index_url: address(site, &Route::data_index()),
            libraries_url: address(site, &Route::data_libraries()),
            records_path: Route::DATA_LIBRARY_PATTERN,
        }),
        schema_url: address(site, &Route::schema()),
    }
}

/// Absolute where there is a base URL, and else from the site's root.
fn address(site: &Site, route: &Route) -> String {
    site.url(route).unwrap_or_else(|| route.to_string())
}

/// `text` on one line, so that Markdown reads none of it as markup.
fn escape_markdown(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>&#~|".contains(c).then_some('\\').into_iter().chain([c]);
    text::shorten(text, 300).chars().filter(|c| !c.is_control()).flat_map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name and text of each sitemap of `count` pages, of which only the second has a date.
    fn sitemaps_of(count: usize) -> Vec<(String, String)> {
        let date: Date = serde_json::from_str("\"2026-03-04\"").unwrap();
        let dated = |page: usize| Dated { url: page.to_string(), changed_at: (page == 2).then_some(date) };
        let files = sitemaps((1..=count).map(dated).collect(), |route| format!("/{route}"));
        let read = |artifact: Artifact| {
            let mut bytes = Vec::new();
            artifact.render().unwrap().write_to(&mut bytes).unwrap();
            (artifact.route.to_string(), String::from_utf8(bytes).unwrap())
        };
        files.into_iter().map(read).collect()
    }

    #[test]
    fn a_sitemap_becomes_an_index_of_parts_past_50_000_urls() {
        let sizes = |files: &[(String, String)]| -> Vec<String> {
            files.iter().map(|(name, text)| format!("{name} {}", text.matches("<url>").count())).collect()
        };
        assert_eq!(sizes(&sitemaps_of(50_000)), ["sitemap.xml 50000"]);
        let files = sitemaps_of(50_001);
        assert_eq!(sizes(&files), ["sitemap-1.xml 50000", "sitemap-2.xml 1", "sitemap.xml 0"]);
        assert!(files[1].1.contains("<loc>50001</loc>"));
        let index = roxmltree::Document::parse(&files[2].1).unwrap();
        assert_eq!(index.root_element().tag_name().name(), "sitemapindex");
        let texts = index.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
        let texts: Vec<&str> = texts.flat_map(str::split_whitespace).collect();
        assert_eq!(texts, ["/sitemap-1.xml", "2026-03-04", "/sitemap-2.xml"]);
    }
}
