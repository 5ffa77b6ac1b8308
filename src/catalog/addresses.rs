//! Gives every error its address, and keeps every other published address leading somewhere.
//!
//! Of errors that want one slug, a pinned link wins, then the one that states it. The others get
//! their id after it, and a slug that nobody wins lists those that wanted it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use super::library::Library;
use super::problem::CatalogProblem;
use crate::diagnostic::Diagnostic;
use crate::model::{ErrorId, Slug};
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
    SharedSlug(Vec<usize>),
    SharedCode(Vec<usize>),
    /// Pinned, and in no record that could be read.
    Missing(Box<Pin>),
}

/// Each pin, in their order, with the error that it stands for today.
pub type ResolvedPins<'a> = [(&'a Pin, Option<usize>)];

/// Sets each entry's `route`. Returns the new slugs of those that could not have the one they wanted.
pub fn assign(
    entries: &mut [Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    redirects: &mut BTreeMap<Route, Destination>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(usize, Slug)> {
    for entry in entries.iter_mut() {
        entry.route = Route::error(&libraries[entry.library].address_repo, &entry.slug);
    }
    let suffixed = |entry: &Entry| {
        Route::error(&libraries[entry.library].address_repo, &entry.slug.with_id(entry.id, Slug::ID_DIGITS))
    };
    // If two pins share a URL, prefer the error whose current slug produces it.
    let wants = |entry: &Entry, route: &Route| entry.route == *route || suffixed(entry) == *route;
    let mut owners: HashMap<&Route, Option<usize>> = HashMap::default();
    for (pin, target) in pins {
        let owner = owners.entry(&pin.route).or_default();
        *owner = match (*owner, *target) {
            (Some(first), Some(next))
                if !wants(&entries[first], &pin.route) && wants(&entries[next], &pin.route) =>
            {
                *target
            }
            _ => owner.or(*target),
        };
    }
    let mut by_route: Vec<usize> = (0..entries.len()).collect();
    by_route.sort_unstable_by_key(|&index| (&entries[index].route, entries[index].id));

    // An error that is pinned at `slug-abc123` stays there when its twin is deleted, so the twin can come back.
    let is_pinned_at = |entry: &Entry, route: &Route| {
        pins.binary_search_by_key(&(entry.id, route), |(pin, _)| (pin.id, &pin.route)).is_ok()
    };
    let stays_suffixed = |entry: &Entry| {
        !entry.slug_is_stated && !is_pinned_at(entry, &entry.route) && is_pinned_at(entry, &suffixed(entry))
    };

    let mut losers = Vec::new();
    for claimants in by_route.chunk_by(|&a, &b| entries[a].route == entries[b].route) {
        let route = &entries[claimants[0]].route;
        let stating: Vec<usize> =
            claimants.iter().copied().filter(|&index| entries[index].slug_is_stated).collect();
        let winner = match (owners.get(route), claimants, &stating[..]) {
            (Some(owner), ..) => owner.filter(|&owner| !stays_suffixed(&entries[owner])),
            (None, [only], _) | (None, _, [only]) => Some(*only),
            (None, ..) => {
                redirects.insert(route.clone(), Destination::SharedSlug(claimants.to_vec()));
                None
            }
        };
        if let (Some(None), [stated]) = (owners.get(route), &stating[..]) {
            let help = format!("if it is the same error, add \"{}\" to its `aliases`", entries[*stated].slug);
            diagnostics.push(taken(&entries[*stated], route).help(help));
        }
        losers.extend(claimants.iter().copied().filter(|&index| Some(index) != winner));
    }

    let mut used: HashSet<Route> = if losers.is_empty() {
        HashSet::default()
    } else {
        entries.iter().map(|e| e.route.clone()).collect()
    };
    let renamed = losers.into_iter().map(|index| {
        let entry = &mut entries[index];
        let mut slug = entry.slug.with_id(entry.id, Slug::ID_DIGITS);
        let mut longer =
            std::iter::successors(Some(entry.slug.clone()), |slug| Some(slug.with_id(entry.id, 16))).skip(1);
        entry.route = loop {
            let route = Route::error(&libraries[entry.library].address_repo, &slug);
            if owners.get(&route).is_none_or(|owner| *owner == Some(index)) && used.insert(route.clone()) {
                break route;
            }
            slug = longer.next().unwrap_or(slug);
        };
        (index, slug)
    });
    renamed.collect()
}

/// Adds the redirects of codes, aliases and pinned links to those of shared slugs.
pub fn redirects(
    entries: &[Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    with_permalinks: bool,
    mut redirects: BTreeMap<Route, Destination>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Redirect> {
    if with_permalinks {
        redirects.extend(code_redirects(entries));
    }
    let pages: HashMap<&Route, usize> =
        entries.iter().enumerate().map(|(index, entry)| (&entry.route, index)).collect();
    let ids: HashSet<ErrorId> = entries.iter().map(|entry| entry.id).collect();
    let permalink = |id: ErrorId| (with_permalinks && !ids.contains(&id)).then(|| Route::permalink(id));

    // Where they compete for an address, a pin whose error exists comes first, then an alias, then a pin
    // whose error is gone.
    let lead = |redirects: &mut BTreeMap<Route, Destination>, pin: &Pin, target: Option<usize>| {
        let page = Some(pin.route.clone()).filter(|route| !pages.contains_key(route));
        let code = pin.code.as_deref().filter(|_| with_permalinks).map(Route::code);
        for route in [page, permalink(pin.id), code].into_iter().flatten() {
            let missing = || Destination::Missing(Box::new(pin.clone()));
            redirects.entry(route).or_insert_with(|| target.map_or_else(missing, Destination::Error));
        }
    };
    pins.iter()
        .filter(|(_, target)| target.is_some())
        .for_each(|(pin, target)| lead(&mut redirects, pin, *target));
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
    pins.iter().filter(|(_, target)| target.is_none()).for_each(|(pin, _)| lead(&mut redirects, pin, None));
    redirects.into_iter().map(|(route, leads_to)| Redirect { route, leads_to }).collect()
}

/// Codes that differ only in case count as shared, since on macOS and Windows they are one file.
fn code_redirects(entries: &[Entry]) -> Vec<(Route, Destination)> {
    let coded = entries
        .iter()
        .enumerate()
        .filter_map(|(index, entry)| Some((Route::code(entry.code.as_deref()?), index)));
    let mut coded: Vec<(Route, usize)> = coded.collect();
    coded.sort_by_cached_key(|(route, _)| route.as_str().to_ascii_lowercase());
    let mut redirects = Vec::new();
    for sharing in coded.chunk_by(|a, b| a.0.as_str().eq_ignore_ascii_case(b.0.as_str())) {
        let destination = match sharing {
            [(_, only)] => Destination::Error(*only),
            _ => Destination::SharedCode(sharing.iter().map(|(_, index)| *index).collect()),
        };
        let spellings: HashSet<&Route> = sharing.iter().map(|(route, _)| route).collect();
        redirects.extend(spellings.into_iter().map(|route| (route.clone(), destination.clone())));
    }
    redirects
}

fn taken(entry: &Entry, route: &Route) -> Diagnostic {
    Diagnostic::warning(CatalogProblem::AddressTaken { route: route.clone() }).at(entry.location.clone())
}
