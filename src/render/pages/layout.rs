//! What `base.html` puts around every page: its head, the header and the footer.

use crate::config::LinkTarget;
use crate::render::Site;
use crate::render::custom::OwnHtml;
use crate::render::html::Html;
use crate::render::prose::Prose;
use crate::render::strings::{self, Strings};
use crate::route::{Links, Route};

pub struct Layout<'a> {
    pub strings: &'a Strings,
    pub route: Route,
    pub links: Links,
    pub preview: Preview,
    pub language: &'a str,
    pub is_right_to_left: bool,
    pub site_title: &'a str,
    pub home_href: String,
    pub search_href: String,
    pub logo_href: String,
    pub dark_logo_href: Option<String>,
    pub style_hrefs: Vec<String>,
    pub theme_script_href: String,
    pub script_href: String,
    pub extra_script_hrefs: Vec<String>,
    pub navigation: Vec<Link>,
    /// The owner's own, printed as they are.
    pub head_html: Option<String>,
    pub header_html: Option<String>,
    pub footer_html: Option<String>,
    /// Where the page's own file is edited.
    pub edit_href: Option<String>,
    pub footer: Option<Html>,
    /// The library within which the search field searches.
    pub library: Option<&'a str>,
    /// False for a page that search engines should not list.
    pub is_indexed: bool,
    pub structured_data: Vec<Html>,
}

/// What a tab, a search engine and a pasted link show of a page.
#[derive(Clone)]
pub struct Preview {
    /// No two pages have the same.
    pub title: String,
    pub description: String,
    pub is_article: bool,
    pub url: Option<String>,
    pub image: Option<String>,
}

impl Preview {
    pub fn new(site: &Site, route: &Route, title: String, description: String) -> Self {
        // Previews show no SVG.
        let image = Some(&site.assets.logo.route).filter(|logo| !logo.as_str().ends_with(".svg"));
        Self {
            title,
            description,
            is_article: false,
            url: site.url(route),
            image: image.and_then(|logo| site.url(logo)),
        }
    }
}

pub struct Link {
    pub text: String,
    pub href: String,
}

impl<'a> Layout<'a> {
    pub fn new(site: &'a Site, route: Route, preview: Preview) -> Self {
        let links = Links::relative(&route, site.settings.name_index_files);
        Self::with_links(site, route, preview, links)
    }

    pub fn with_links(site: &'a Site, route: Route, preview: Preview, links: Links) -> Self {
        let (assets, strings) = (&site.assets, &site.strings);
        let families = (!site.collection.families.is_empty()).then(|| (&strings.families, Route::families()));
        let tags = site.has_tag_pages().then(|| (&strings.tags, Route::tags()));
        let built_in = families.into_iter().chain(tags);
        let built_in =
            built_in.map(|(name, route)| Link { text: name.text().to_owned(), href: links.to(&route) });
        let own = site.settings.config.custom.header_links.iter().map(|link| Link {
            text: link.text.clone(),
            href: match &link.target {
                LinkTarget::Url(url) => url.to_string(),
                LinkTarget::Path(path) => path_href(site, &links, path),
            },
        });
        let own_html = |html: &Option<OwnHtml>| html.as_ref().map(|html| html.for_page(links.root()));
        Self {
            strings,
            route,
            preview,
            language: site.language(),
            is_right_to_left: strings::is_right_to_left(site.language()),
            site_title: site.title(),
            home_href: links.to(&Route::home()),
            search_href: links.to(&Route::search()),
            logo_href: links.to(&assets.logo.route),
            dark_logo_href: assets.dark_logo.as_ref().map(|logo| links.to(&logo.route)),
            style_hrefs: assets.styles.iter().map(|style| links.to(&style.route)).collect(),
            theme_script_href: links.to(&assets.theme_script.route),
            script_href: links.to(&assets.script.route),
            extra_script_hrefs: assets.extra_scripts.iter().map(|script| links.to(&script.route)).collect(),
            navigation: own.chain(built_in).collect(),
            head_html: own_html(&site.custom.head_html),
            header_html: own_html(&site.custom.header_html),
            footer_html: own_html(&site.custom.footer_html),
            edit_href: None,
            footer: site.settings.config.footer.as_deref().map(|text| {
                Prose::of_file(site, &site.settings.config_file, &Route::home(), &links).document(text)
            }),
            library: None,
            is_indexed: true,
            structured_data: Vec::new(),
            links,
        }
    }

    /// For page `number` of the list at `first`. A page that is not a list has the number 1.
    pub fn titled(site: &'a Site, first: &Route, number: usize, title: &str, description: String) -> Self {
        let route = first.page(number);
        let page = (number > 1).then(|| site.strings.page_number.with("number", number).text());
        let parts = [Some(title).filter(|title| !title.is_empty()), page.as_deref(), Some(site.title())];
        let title = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let preview = Preview::new(site, &route, title, description);
        Self::new(site, route, preview)
    }

    pub fn link(&self, route: &Route) -> String {
        self.links.to(route)
    }
}

/// The link to `path`, which starts at the site's root. A browser that reads from disk needs the name of a
/// folder's index file.
fn path_href(site: &Site, links: &Links, path: &str) -> String {
    let (file, rest) = path.split_at(path.find(['?', '#']).unwrap_or(path.len()));
    let is_own_folder = (file.is_empty() || file.ends_with('/')) && !file.starts_with("../");
    let index = if is_own_folder && site.settings.name_index_files { "index.html" } else { "" };
    format!("{}{file}{index}{rest}", links.root())
}
