//! Where the links and images of Markdown lead.
//!
//! `resolve` finds the page behind an address, by the indexes of `targets`; `images` finds the file behind an image.
//! `check` asks both about every address when the site loads, and reports those that lead nowhere. Pages ask again
//! as they render, and get the same answers.

mod check;
mod documents;
mod images;
mod problem;
mod resolve;
mod suggest;
mod svg;
mod targets;

use std::collections::BTreeMap;
use std::path::Path;

pub use check::check;
pub use images::{Picture, artifacts, picture};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use resolve::Target;
pub use resolve::chosen_related;
pub use targets::Targets;

use super::is_live;
use crate::render::Site;
use crate::route::{Links, Route};

/// The name of a static file may hold these.
const ESCAPED_IN_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');

/// Where a text stands, and where it is published.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a Path,
    pub route: &'a Route,
    /// The error whose record it belongs to.
    pub error: Option<usize>,
}

impl<'a> Origin<'a> {
    pub fn of_error(site: &'a Site, index: usize) -> Self {
        let entry = &site.collection.entries[index];
        Self { file: &entry.location.file, route: &entry.route, error: Some(index) }
    }

    /// An error that is joined from two files has prose from both.
    fn in_other_file(&self, site: &'a Site) -> Option<Self> {
        Some(Self { file: site.collection.entries[self.error?].other_file.as_deref()?, ..*self })
    }
}

/// Where the local links and images in an error's prose lead, from its page.
pub fn of_error(site: &Site, index: usize) -> BTreeMap<&str, String> {
    let Some(references) = &site.collection.entries[index].references else { return BTreeMap::new() };
    let origin = Origin::of_error(site, index);
    let links = Links::relative(origin.route, false);
    let addresses = references.links.iter().chain(&references.images);
    addresses.filter_map(|address| Some((&**address, href(site, &origin, &links, address)?))).collect()
}

/// What a link to `address` gets as its `href`. One that leads to no page stays as it is if a browser can follow
/// it, as the host may have other pages.
pub fn href(site: &Site, origin: &Origin, links: &Links, address: &str) -> Option<String> {
    let href = match resolve::resolve(site, origin, address) {
        Target::Page { route, query, fragment } => {
            let is_here = address.starts_with('#') && route == *origin.route;
            let path = if is_here { String::new() } else { links.to(&route) };
            let mark = if is_here || !fragment.is_empty() { "#" } else { "" };
            // The site's path on its host is encoded already.
            let (root, path) =
                path.split_at(if path.starts_with(links.root()) { links.root().len() } else { 0 });
            format!("{root}{}{query}{mark}{fragment}", utf8_percent_encode(path, ESCAPED_IN_PATH))
        }
        Target::Image(route) => links.to(&route),
        Target::Elsewhere(url) => url,
        Target::Refused => return None,
        Target::Nowhere => is_live(address).then(|| address.to_owned())?,
    };
    Some(href.replace(' ', "%20"))
}
