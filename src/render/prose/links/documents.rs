//! The Markdown of a site that belongs to no record.

use std::path::Path;

use crate::diagnostic::Location;
use crate::render::Site;
use crate::route::Route;

pub struct Document<'a> {
    pub file: &'a Path,
    pub route: Route,
    /// Empty for an article in plain text, which can be linked to but is not checked.
    pub texts: Vec<&'a str>,
}

impl Document<'_> {
    pub fn location(&self) -> Location {
        Location::start(self.file)
    }
}

pub fn documents(site: &Site) -> Vec<Document<'_>> {
    let config = &site.settings.config;
    let texts = [&config.footer, &config.home_text].into_iter().flatten().map(String::as_str).collect();
    let mut documents = vec![Document { file: &site.settings.config_file, route: Route::home(), texts }];
    documents.extend(site.collection.families.iter().filter_map(|family| {
        let article = family.article.as_ref()?;
        let file = &site.collection.article_location(article).file;
        Some(Document { file, route: family.route.clone(), texts: article.markdown_texts() })
    }));
    documents.extend(site.own_pages.iter().map(|page| {
        let texts = page.content.heading.iter().chain([&page.content.body]).map(String::as_str).collect();
        Document { file: &page.file, route: page.route.clone(), texts }
    }));
    documents
}
