//! Keeps every published address that is not an error's own page leading somewhere.
//!
//! Where they compete for an address, a pin whose error exists comes first, then an alias, then a pin whose
//! error is gone, then what follows from a library's former name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::addresses::{ResolvedPins, taken};
use super::entry::Entry;
use super::library::Library;
use crate::config::Config;
use crate::config::host::Host;
use crate::diagnostic::Diagnostic;
use crate::model::{ErrorId, Repo};
use crate::records::links::Pin;
use crate::route::Route;

/// An address that is not an error's own page: a former slug or id, a code, or a slug that errors share.
pub struct Redirect {
    pub route: Route,
    pub leads_to: Destination,
}

#[derive(Clone)]
pub enum Destination {
    Error(usize),
    /// From one of its former names.
    Library(usize),
    SharedSlug(Vec<usize>),
    /// The errors that have the code or had it when they were pinned, and one in another library that is gone.
    SharedCode(Vec<usize>, Option<Arc<Pin>>),
    /// Pinned, and in no record that could be read.
    Missing(Arc<Pin>),
}

/// Adds the redirects of codes, aliases, pinned links and former names to those of shared slugs.
pub fn list(
    entries: &[Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    config: &Config,
    mut redirects: BTreeMap<Route, Destination>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Redirect> {
    let with_permalinks = config.outputs.permalinks;
    if with_permalinks {
        redirects.extend(codes(entries, libraries, pins, config.host));
    }
    let pages: HashMap<&Route, usize> =
        entries.iter().enumerate().map(|(index, entry)| (&entry.route, index)).collect();
    let ids: HashSet<ErrorId> = entries.iter().map(|entry| entry.id).collect();
    let permalink = |id: ErrorId| (with_permalinks && !ids.contains(&id)).then(|| Route::permalink(id));

    let lead = |redirects: &mut BTreeMap<Route, Destination>, pin: &Pin, destination: Destination| {
        let page = Some(pin.route.clone()).filter(|route| !pages.contains_key(route));
        for route in page.into_iter().chain(permalink(pin.id)) {
            redirects.entry(route).or_insert_with(|| destination.clone());
        }
    };
    for (pin, target) in pins {
        target.iter().for_each(|&target| lead(&mut redirects, pin, Destination::Error(target)));
    }
    for (index, entry) in entries.iter().enumerate() {
        for alias in &entry.aliases {
            let former_id = ErrorId::parse(alias.as_str());
            // A message without Latin letters has its id as its slug, so its former id was also a page.
            let was_slug = former_id.is_none() || ErrorId::parse(entry.slug.as_str()).is_some();
            let page = was_slug.then(|| Route::error(&libraries[entry.library].address_repo, alias));
            for route in page.into_iter().chain(former_id.and_then(permalink)) {
                let owner = pages.get(&route).copied().or_else(|| {
                    match redirects.entry(route.clone()).or_insert(Destination::Error(index)) {
                        Destination::Error(owner) => Some(*owner),
                        _ => None,
                    }
                });
                if owner != Some(index) {
                    diagnostics
                        .push(taken(entry, &route).help(format!("remove \"{alias}\" from its `aliases`")));
                }
            }
        }
    }
    for (pin, _) in pins.iter().filter(|(_, target)| target.is_none()) {
        lead(&mut redirects, pin, Destination::Missing(Arc::new((*pin).clone())));
    }
    for (index, library) in libraries.iter().enumerate() {
        for name in &library.former_names {
            redirects.insert(Route::library(name), Destination::Library(index));
            for error in library.errors.clone() {
                redirects
                    .entry(Route::error(name, &entries[error].slug))
                    .or_insert(Destination::Error(error));
            }
        }
    }
    redirects.into_iter().map(|(route, leads_to)| Redirect { route, leads_to }).collect()
}

/// All that is known of one code. Spellings that differ only in case count as one, since on macOS and Windows
/// they are one file.
#[derive(Default)]
struct CodeUses<'a> {
    spellings: BTreeSet<&'a str>,
    errors: Vec<usize>,
    pins: Vec<(&'a Pin, Option<usize>)>,
}

impl CodeUses<'_> {
    /// A library that still has the code decides what it means. In any other library, a pinned error keeps its
    /// claim to the code, so that its readers are not sent to a stranger's error.
    fn destination(mut self, entries: &[Entry], libraries: &[Library]) -> Destination {
        let holders: HashSet<usize> = self.errors.iter().map(|&error| entries[error].library).collect();
        let names =
            |&library: &usize| libraries[library].former_names.iter().chain([&libraries[library].repo]);
        let mut holder_names = None;
        self.pins.retain(|(pin, target)| match target {
            Some(target) => !holders.contains(&entries[*target].library),
            None => !holder_names
                .get_or_insert_with(|| holders.iter().flat_map(names).map(Repo::key).collect::<HashSet<_>>())
                .contains(&pin.repo.key()),
        });
        self.errors.extend(self.pins.iter().filter_map(|(_, target)| *target));
        self.errors.sort_unstable();
        self.errors.dedup();
        let gone = self.pins.iter().find(|(_, target)| target.is_none());
        match (&self.errors[..], gone.map(|(pin, _)| Arc::new((*pin).clone()))) {
            ([], Some(gone)) => Destination::Missing(gone),
            (&[only], None) => Destination::Error(only),
            (_, gone) => Destination::SharedCode(self.errors, gone),
        }
    }
}

fn codes(
    entries: &[Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    host: Host,
) -> Vec<(Route, Destination)> {
    let mut uses: HashMap<String, CodeUses> = HashMap::default();
    let file = |code: &str| Route::code(code).as_str().to_ascii_lowercase();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(code) = entry.code.as_deref() {
            let uses = uses.entry(file(code)).or_default();
            uses.spellings.insert(code);
            uses.errors.push(index);
        }
    }
    for &(pin, target) in pins {
        if let Some(code) = pin.code.as_deref() {
            let uses = uses.entry(file(code)).or_default();
            uses.spellings.insert(code);
            uses.pins.push((pin, target));
        }
    }
    // Cloudflare Pages would answer with `c/404.html` for every code that has no file.
    let route = |code: &str| match (host, code) {
        (Host::CloudflarePages, "404") => Route::code_folder(code),
        _ => Route::code(code),
    };
    let redirects = uses.into_values().flat_map(|mut uses| {
        let spellings = std::mem::take(&mut uses.spellings);
        let destination = uses.destination(entries, libraries);
        spellings.into_iter().map(move |code| (route(code), destination.clone()))
    });
    redirects.collect()
}
