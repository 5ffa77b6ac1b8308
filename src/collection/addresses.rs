//! Gives every error its address.
//!
//! Of errors that want one slug, a pinned link wins, then the one that states it. The others get
//! their id after it, and a slug that nobody wins lists those that wanted it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use super::library::Library;
use super::problem::CollectionProblem;
use super::redirects::Destination;
use crate::diagnostic::Diagnostic;
use crate::model::{Slug, hyphenate};
use crate::records::links::Pin;
use crate::route::Route;

/// Each pin, in their order, with the error that it stands for today.
pub type ResolvedPins<'a> = [(&'a Pin, Option<usize>)];

/// Sets each entry's `route`. Returns the new slugs of those that could not have the one they wanted.
pub fn assign(
    entries: &mut [Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    renumbered: &HashSet<usize>,
    redirects: &mut BTreeMap<Route, Destination>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(usize, Slug)> {
    for entry in entries.iter_mut() {
        entry.route = Route::error(&libraries[entry.library].address_repo, &entry.slug);
    }
    let suffixed = |entry: &Entry| {
        Route::error(&libraries[entry.library].address_repo, &entry.slug.with_id(entry.id, Slug::ID_DIGITS))
    };
    // If two pins share a URL, prefer an error whose current slug produces it, then one that is as it was pinned.
    let claim = |pin: &Pin, entry: &Entry| {
        let is_wanted = entry.route == pin.route || suffixed(entry) == pin.route;
        (is_wanted, entry.id == pin.id && entry.file_path.as_deref() == pin.file_path.as_deref())
    };
    let mut owners: HashMap<&Route, Option<usize>> = HashMap::default();
    let mut best_claims = HashMap::default();
    // An address that is only a code goes with the code, and its page says what that used to mean.
    let is_code = |entry: &&Entry| {
        entry.code.as_deref().is_some_and(|code| is_made_from(entry.route.last_name(), code))
    };
    let passed_on: HashSet<Route> = renumbered
        .iter()
        .map(|&index| &entries[index])
        .filter(is_code)
        .map(|entry| entry.route.clone())
        .collect();
    for &(pin, target) in pins.iter().filter(|(pin, _)| !passed_on.contains(&pin.route)) {
        let owner = owners.entry(&pin.route).or_default();
        let (claim, best) =
            (target.map(|target| claim(pin, &entries[target])), best_claims.entry(&pin.route).or_default());
        if claim > *best {
            (*owner, *best) = (target, claim);
        }
    }
    let mut by_route: Vec<usize> = (0..entries.len()).collect();
    by_route.sort_by_key(|&index| (&entries[index].route, entries[index].id));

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
            (None, &[only], _) if stays_suffixed(&entries[only]) => {
                redirects.insert(route.clone(), Destination::Error(only));
                None
            }
            (None, [only], _) | (None, _, [only]) => Some(*only),
            (None, ..) => {
                redirects.insert(route.clone(), Destination::SharedSlug(claimants.to_vec()));
                None
            }
        };
        // Where the slug was made from the code, the clash only means that a code has been used again.
        if let (Some(None), [stated]) = (owners.get(route), &stating[..])
            && !entries[*stated].code.as_deref().is_some_and(|code| is_made_from(route.last_name(), code))
        {
            let help = format!("if it is the same error, add \"{}\" to its `aliases`", entries[*stated].slug);
            diagnostics.push(taken(&entries[*stated], route).help(help));
        }
        losers.extend(claimants.iter().copied().filter(|&index| Some(index) != winner));
    }

    let mut used: HashSet<Route> = entries.iter().map(|entry| entry.route.clone()).collect();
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

pub fn taken(entry: &Entry, route: &Route) -> Diagnostic {
    Diagnostic::warning(CollectionProblem::AddressTaken { route: route.clone() }).at(entry.location.clone())
}

/// Whether `slug` is only `code`, or that and a number or the start of an id, as in `einval-2`.
pub fn is_made_from(slug: &str, code: &str) -> bool {
    let code = hyphenate(&code.chars().take(50).collect::<String>());
    hyphenate(slug).strip_prefix(&code).is_some_and(|rest| {
        rest.is_empty()
            || rest.strip_prefix('-').is_some_and(|tail| tail.bytes().all(|byte| byte.is_ascii_hexdigit()))
    })
}
