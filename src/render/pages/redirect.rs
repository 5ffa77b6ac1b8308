//! Pages that only lead elsewhere: redirects, choices between errors, and notices of errors that are gone or have
//! lost their address.

use std::io;

use askama::Template;

use super::layout::{Layout, Link, Preview};
use super::listing::{self, Row};
use super::{error, message};
use crate::collection::{Destination, Entry, FormerMeaning, Redirect};
use crate::config::OptionalOutput;
use crate::records::links::Pin;
use crate::render::html::Html;
use crate::render::strings::{self, Strings};
use crate::render::{Artifact, Content, Role, Site};
use crate::route::{Area, Links, Route};
use crate::text;

/// More than this are left to the search.
const MAX_CHOICES: usize = 500;

#[derive(Template)]
#[template(path = "forward.html")]
struct ForwardPage<'a> {
    strings: &'a Strings,
    language: &'a str,
    is_right_to_left: bool,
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
    /// The library and the message of an error that had the code and is gone.
    gone: Option<(&'a str, Html)>,
}

#[derive(Template)]
#[template(path = "missing.html")]
struct MissingPage<'a> {
    layout: Layout<'a>,
    heading: &'a str,
    reason: &'a str,
    /// Nothing for a draft or an excluded library.
    error: Option<MissingError<'a>>,
}

struct MissingError<'a> {
    repo: &'a str,
    code: Option<&'a str>,
    message: Html,
    library: Option<Link>,
    rows: Vec<Row<'a>>,
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let Redirect { route, leads_to } = &site.collection.redirects[index];
    let artifact = match leads_to {
        Destination::Error(error) => Artifact::file(route.clone(), |from| {
            let entry = &site.collection.entries[*error];
            forward(site, from, &entry.route, error::preview(site, entry, &site.collection.record(entry)?))
        }),
        Destination::Library(library) => Artifact::file(route.clone(), |from| {
            let library = &site.collection.libraries[*library];
            let title = site.strings.errors_of_library.with("library", &library.repo).text();
            let description = library.description().map_or(title.clone(), |text| text::shorten(text, 150));
            forward(site, from, &library.route, Preview::new(site, &library.route, title, description))
        }),
        Destination::SharedSlug(errors) => {
            Artifact::page(route.clone(), || shared_slug(site, route, errors)).with_role(Role::UnlistedPage)
        }
        Destination::SharedCode(errors, gone) => {
            Artifact::page(route.clone(), || shared_code(site, route, errors, gone.as_deref()))
                .with_role(Role::UnlistedPage)
        }
        Destination::Missing(pin) => {
            Artifact::page(route.clone(), || missing(site, route, pin)).with_role(Role::MissingErrorPage)
        }
    };
    let is_permalink = Area::of(route.as_str()) == Area::Permalinks;
    vec![if is_permalink { artifact.in_output(OptionalOutput::Permalinks) } else { artifact }]
}

/// A page at `from` that sends the reader to `to`. A pasted link to it shows `preview`, which is that of `to`.
pub fn forward<'a>(site: &Site, from: &Route, to: &Route, preview: Preview) -> io::Result<Content<'a>> {
    let mut script = Html::default();
    script.push_markup(include_str!("../../../static/forward.js").trim_ascii_end());
    let href = Links::relative(from, site.settings.name_index_files).to(to);
    Content::document(&ForwardPage {
        strings: &site.strings,
        language: site.language(),
        is_right_to_left: strings::is_right_to_left(site.language()),
        address: from.as_str(),
        preview,
        href,
        script,
    })
}

fn shared_slug<'a>(site: &'a Site, route: &Route, errors: &[usize]) -> ChoicePage<'a> {
    let lead =
        site.strings.shared_address.with("errors", site.strings.error_count.count(errors.len()).text());
    let lead = lead.with("library", &site.collection.entries[errors[0]].repo).text();
    choice(site, route, route.last_name().to_owned(), lead, errors)
}

fn shared_code<'a>(site: &'a Site, route: &Route, errors: &[usize], gone: Option<&'a Pin>) -> ChoicePage<'a> {
    let count = site.strings.error_count.count(errors.len() + usize::from(gone.is_some())).text();
    let lead = site.strings.shared_code.with("errors", count).text();
    let codes = errors.iter().filter_map(|&error| site.collection.entries[error].code.as_deref());
    let is_this_one = |code: &&str| Route::code(code).as_str().eq_ignore_ascii_case(route.as_str());
    let name = route.last_name().trim_end_matches(".html");
    let heading = codes.into_iter().find(is_this_one).unwrap_or(name).to_owned();
    let gone = gone.filter(|pin| !site.collection.left_out.unpublished.has_pin(pin));
    let gone = gone.map(|pin| (pin.repo.as_str(), message::marked(&pin.message)));
    ChoicePage { gone, ..choice(site, route, heading, lead, errors) }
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
    ChoicePage { not_shown: errors.len() - rows.len(), layout, heading, lead, rows, gone: None }
}

fn missing<'a>(site: &'a Site, route: &Route, pin: &'a Pin) -> MissingPage<'a> {
    let strings = &site.strings;
    // Where some records could not be read, this error's may be one of them.
    let (heading, reason) = match site.collection.left_out.broken {
        0 => (strings.error_removed.text(), strings.error_removed_reason.text()),
        _ => (strings.error_unavailable.text(), strings.error_unavailable_reason.text()),
    };
    if site.collection.left_out.unpublished.has_pin(pin) {
        let layout = unlisted_layout(site, route, heading, reason.to_owned());
        return MissingPage { layout, heading, reason, error: None };
    }
    let layout = unlisted_layout(site, route, heading, text::shorten(&pin.message, 150));
    let library = site.collection.library_of(pin);
    let library =
        library.map(|library| Link { text: library.repo.to_string(), href: layout.link(&library.route) });
    let rows = listing::rows(site, &layout, &site.collection.suggestions_for(pin));
    let (repo, code, message) = (pin.repo.as_str(), pin.code.as_deref(), message::marked(&pin.message));
    MissingPage { layout, heading, reason, error: Some(MissingError { repo, code, message, library, rows }) }
}

/// What an error's page says of another message for which its code or address was pinned.
#[derive(Template)]
#[template(path = "error/former-meaning.html")]
pub struct FormerMeaningView<'a> {
    strings: &'a Strings,
    message: Html,
    now_at: Option<Link>,
}

pub fn former_meanings<'a>(site: &'a Site, layout: &Layout, error: usize) -> Vec<FormerMeaningView<'a>> {
    let link = |entry: &Entry| Link { text: entry.heading(), href: layout.link(&entry.route) };
    let view = |FormerMeaning { message, now_at, .. }: &FormerMeaning| FormerMeaningView {
        strings: &site.strings,
        message: message::marked(message),
        now_at: now_at.map(|error| link(&site.collection.entries[error])),
    };
    site.collection.former_meanings(error).iter().map(view).collect()
}
