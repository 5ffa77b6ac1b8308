//! Pages that only lead elsewhere: redirects, choices between errors, and notices of errors that are gone.

use std::io;

use askama::Template;

use super::layout::{Layout, Link, Preview};
use super::listing::{self, Row};
use super::{error, message};
use crate::catalog::{Destination, Redirect};
use crate::config::OptionalOutput;
use crate::records::links::Pin;
use crate::render::html::Html;
use crate::render::strings::Strings;
use crate::render::{Artifact, Site};
use crate::render::{Content, Group, Role};
use crate::route::Links;
use crate::route::Route;
use crate::text;

/// More than this are left to the search.
const MAX_CHOICES: usize = 500;

#[derive(Template)]
#[template(path = "forward.html")]
struct ForwardPage<'a> {
    strings: &'a Strings,
    language: &'a str,
    address: &'a str,
    preview: Preview,
    href: String,
    /// Inline, as fetching it would double the wait.
    script: Html,
}

#[derive(Template)]
#[template(path = "choice.html")]
struct ChoicePage<'a> {
    layout: Layout<'a>,
    heading: String,
    lead: String,
    rows: Vec<Row<'a>>,
    not_shown: usize,
}

#[derive(Template)]
#[template(path = "missing.html")]
struct MissingPage<'a> {
    layout: Layout<'a>,
    heading: &'a str,
    reason: &'a str,
    repo: &'a str,
    code: Option<&'a str>,
    message: Html,
    library: Option<Link>,
    rows: Vec<Row<'a>>,
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let Redirect { route, leads_to } = &site.catalog.redirects[index];
    let artifact = match leads_to {
        Destination::Error(index) => Artifact::file(route.clone(), |from| {
            let entry = &site.catalog.entries[*index];
            forward(site, from, &entry.route, error::preview(site, entry, &site.catalog.record(entry)?))
        }),
        Destination::SharedSlug(errors) => {
            Artifact::page(route.clone(), || shared_slug(site, route, errors)).with_role(Role::UnlistedPage)
        }
        Destination::SharedCode(errors) => {
            Artifact::page(route.clone(), || shared_code(site, route, errors)).with_role(Role::UnlistedPage)
        }
        Destination::Missing(pin) => {
            Artifact::page(route.clone(), || missing(site, route, pin)).with_role(Role::MissingErrorPage)
        }
    };
    // A former slug is a folder. Former ids and codes are files among the permalinks.
    vec![artifact.in_group(if route.is_folder() {
        Group::Core
    } else {
        Group::Optional(OptionalOutput::Permalinks)
    })]
}

/// A page at `from` that sends the reader to `to`. A pasted link to it shows `preview`, which is that of `to`.
pub fn forward<'a>(site: &Site, from: &Route, to: &Route, preview: Preview) -> io::Result<Content<'a>> {
    let mut script = Html::default();
    script.push_markup(include_str!("../../../static/forward.js").trim_ascii_end());
    let href = Links::relative(from, site.settings.name_index_files).to(to);
    Content::document(&ForwardPage {
        strings: &site.strings,
        language: site.language(),
        address: from.as_str(),
        preview,
        href,
        script,
    })
}

fn shared_slug<'a>(site: &'a Site, route: &Route, errors: &[usize]) -> ChoicePage<'a> {
    let lead =
        site.strings.shared_address.with("errors", site.strings.error_count.count(errors.len()).text());
    let lead = lead.with("library", &site.catalog.entries[errors[0]].repo).text();
    choice(site, route, route.last_name().to_owned(), lead, errors)
}

fn shared_code<'a>(site: &'a Site, route: &Route, errors: &[usize]) -> ChoicePage<'a> {
    let lead = site.strings.shared_code.with("errors", site.strings.error_count.count(errors.len()).text());
    choice(site, route, site.catalog.entries[errors[0]].heading(), lead.text(), errors)
}

fn unlisted_layout<'a>(site: &'a Site, route: &Route, heading: &str, description: String) -> Layout<'a> {
    let preview = Preview::new(site, route, format!("{heading} · /{route}"), description);
    Layout { is_indexed: false, ..Layout::new(site, route.clone(), preview) }
}

fn choice<'a>(
    site: &'a Site,
    route: &Route,
    heading: String,
    lead: String,
    errors: &[usize],
) -> ChoicePage<'a> {
    let layout = unlisted_layout(site, route, &heading, lead.clone());
    let mut errors = errors.to_vec();
    errors.sort_unstable();
    let rows = listing::rows(site, &layout, &errors[..errors.len().min(MAX_CHOICES)]);
    ChoicePage { not_shown: errors.len() - rows.len(), layout, heading, lead, rows }
}

fn missing<'a>(site: &'a Site, route: &Route, pin: &'a Pin) -> MissingPage<'a> {
    let strings = &site.strings;
    // Where some records could not be read, this error's may be one of them.
    let (heading, reason) = match site.catalog.left_out.broken {
        0 => (strings.error_removed.text(), strings.error_removed_reason.text()),
        _ => (strings.error_unavailable.text(), strings.error_unavailable_reason.text()),
    };
    let layout = unlisted_layout(site, route, heading, text::shorten(&pin.message, 150));
    let library = site.catalog.library_of(pin);
    let library =
        library.map(|library| Link { text: library.repo.to_string(), href: layout.link(&library.route) });
    let rows = listing::rows(site, &layout, &site.catalog.closest_to(pin));
    MissingPage {
        layout,
        heading,
        reason,
        repo: pin.repo.as_str(),
        code: pin.code.as_deref(),
        message: message::marked(&pin.message),
        library,
        rows,
    }
}
