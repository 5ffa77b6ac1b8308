//! Hands the collection's errors to the search index.

use super::Site;
use crate::collection::{Entry, Library};
use crate::route::BaseUrl;
use crate::search::{self, Document, LibraryLinks};

pub fn build(site: &Site) -> search::Index {
    let mut documents: Vec<Document> = site
        .collection
        .entries
        .iter()
        .filter(|entry| entry.is_searchable)
        .map(|entry| document(site, entry).with_class_as_code())
        .collect();
    documents.sort_by_cached_key(|document| document.url);
    let libraries: Vec<_> = site.collection.libraries.iter().map(|library| links(site, library)).collect();
    search::build(&documents, &libraries, site.settings.base_url.as_ref().map(BaseUrl::as_str))
}

fn links<'a>(site: &Site, library: &'a Library) -> LibraryLinks<'a> {
    let (config, repo) = (&site.settings.config, &library.repo);
    LibraryLinks {
        repo: repo.as_str(),
        url: library.route.as_str(),
        search_issues: config.library_tracker(repo).and_then(|tracker| tracker.search("QUERYTEXT")),
        new_issue: config
            .report_tracker(repo)
            .map(|tracker| tracker.new_issue("QUERYTITLE", |_| "QUERYTEXT".into())),
    }
}

fn document<'a>(site: &'a Site, entry: &'a Entry) -> Document<'a> {
    let library_language = || site.collection.libraries[entry.library].info.as_ref()?.language.as_deref();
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
