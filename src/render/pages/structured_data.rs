//! JSON-LD, which tells search engines what a page is and where it stands in the site.

use serde::Serialize;

use super::layout::Layout;
use crate::model::Date;
use crate::render::Site;
use crate::render::html::Html;
use crate::route::Route;

#[derive(Serialize)]
struct Document<T> {
    #[serde(rename = "@context")]
    context: &'static str,
    #[serde(flatten)]
    thing: T,
}

#[derive(Serialize)]
#[serde(tag = "@type", rename_all = "camelCase")]
struct TechArticle<'a> {
    headline: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date_modified: Option<Date>,
}

#[derive(Serialize)]
#[serde(tag = "@type", rename_all = "camelCase")]
struct BreadcrumbList<'a> {
    item_list_element: Vec<ListItem<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "@type")]
struct ListItem<'a> {
    position: usize,
    name: &'a str,
    /// The last item is the page itself, and needs none.
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<String>,
}

impl Layout<'_> {
    pub fn mark_as_article(&mut self, headline: &str, date_modified: Option<Date>) {
        let article = document(TechArticle { headline, url: self.preview.url.as_deref(), date_modified });
        self.structured_data.extend(article);
    }

    /// Adds the breadcrumbs from the home page to this one, which is called `name`. It needs a base URL.
    pub fn add_breadcrumbs(&mut self, site: &Site, above: Option<(&str, &Route)>, name: &str) {
        let Some(home) = site.url(&Route::home()) else { return };
        let above = above.map(|(name, route)| (name, site.url(route)));
        let steps = [(site.title(), Some(home))].into_iter().chain(above).chain([(name, None)]);
        let items = steps.zip(1..).map(|((name, item), position)| ListItem { position, name, item });
        self.structured_data.extend(document(BreadcrumbList { item_list_element: items.collect() }));
    }
}

fn document(thing: impl Serialize) -> Option<Html> {
    let json = serde_json::to_string(&Document { context: "https://schema.org", thing }).ok()?;
    Some(Html::script_data(&json))
}
