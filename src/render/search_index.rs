//! Hands the catalog's errors to the search index.

use super::Site;
use crate::catalog::Entry;
use crate::route::BaseUrl;
use crate::search::{self, Document};

pub fn build(site: &Site) -> search::Index {
    let mut documents: Vec<Document> = site
        .catalog
        .entries
        .iter()
        .filter(|entry| !entry.is_unlisted)
        .map(|entry| document(site, entry))
        .collect();
    documents.sort_unstable_by_key(|document| document.url);
    search::build(&documents, site.settings.base_url.as_ref().map(BaseUrl::as_str))
}

fn document<'a>(site: &'a Site, entry: &'a Entry) -> Document<'a> {
    let library_language = || site.catalog.libraries[entry.library].info.as_ref()?.language.as_deref();
    let details = &entry.search;
    Document {
        id: entry.id,
        repo: entry.repo.as_str(),
        url: entry.route.as_str(),
        message: &entry.message,
        style: entry.placeholder_style(),
        pattern: entry.pattern.as_deref(),
        code: entry.code.as_deref(),
        class: entry.class.as_deref(),
        file_path: entry.file_path.as_deref(),
        line: entry.line,
        function: details.function.as_deref(),
        locations: &details.locations,
        title: details.title.as_deref(),
        summary: details.summary.as_deref(),
        history: details.history.as_deref(),
        severity: &entry.severity,
        language: entry.language.map(|language| language.name()).or_else(library_language),
        tags: entry.tags.iter().collect(),
    }
}
