//! Finds, for each pinned link, the error that it stands for today.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use super::input::LeftOut;
use super::library::Library;
use crate::model::ErrorId;
use crate::records::links::Pin;
use crate::route::Route;

/// Something that an error may still have in common with its pin after its id has changed.
#[derive(PartialEq, Eq, Hash)]
enum MatchKey<'a> {
    Alias(Route),
    /// With its code or its message.
    StatedSlug(Route, &'a str),
    /// The end of its file's path, with its code, else its message.
    File(&'a str, &'a str),
    CodeAndMessage(Option<&'a str>, &'a str),
    Code(&'a str),
    Message(&'a str),
}

impl<'a> MatchKey<'a> {
    /// Of `path`, only the last `names` count, which a file keeps when a folder above them moves.
    fn file(path: Option<&'a str>, names: usize, code: Option<&'a str>, message: &'a str) -> Option<Self> {
        let start = path?.rmatch_indices(['/', '\\']).nth(names - 1).map_or(0, |(slash, _)| slash + 1);
        Some(Self::File(&path?[start..], code.unwrap_or(message)))
    }
}

/// The most reliable key first.
const MATCH_KEYS: [fn(&Pin) -> Option<MatchKey<'_>>; 8] = [
    |pin| Some(MatchKey::Alias(pin.route.clone())),
    |pin| Some(MatchKey::StatedSlug(pin.route.clone(), &pin.message)),
    |pin| Some(MatchKey::StatedSlug(pin.route.clone(), pin.code.as_deref()?)),
    |pin| MatchKey::file(pin.file_path.as_deref(), 2, pin.code.as_deref(), &pin.message),
    |pin| MatchKey::file(pin.file_path.as_deref(), 1, pin.code.as_deref(), &pin.message),
    |pin| Some(MatchKey::CodeAndMessage(pin.code.as_deref(), &pin.message)),
    |pin| Some(MatchKey::Code(pin.code.as_deref()?)),
    |pin| Some(MatchKey::Message(&pin.message)),
];

/// One index into `entries` per pin, or `None` where its error is gone or broken.
pub fn find(
    pins: &[Pin],
    entries: &[Entry],
    libraries: &[Library],
    left_out: &LeftOut,
) -> Vec<Option<usize>> {
    if pins.is_empty() {
        return Vec::new();
    }
    let mut by_id: HashMap<ErrorId, usize> =
        entries.iter().enumerate().map(|(index, entry)| (entry.id, index)).collect();
    for (index, entry) in entries.iter().enumerate() {
        for former_id in entry.aliases.iter().filter_map(|alias| ErrorId::parse(alias.as_str())) {
            by_id.entry(former_id).or_insert(index);
        }
    }
    let mut targets: Vec<Option<usize>> = pins.iter().map(|pin| by_id.get(&pin.id).copied()).collect();
    let mut open: Vec<usize> = (0..pins.len())
        .filter(|&index| targets[index].is_none() && !left_out.broken_ids.contains(&pins[index].id))
        .collect();
    // An error whose id changed was pinned again at the same address, so pins that share an id or an
    // address have the same target.
    let propagate = |open: &mut Vec<usize>, targets: &mut [Option<usize>]| {
        share(open, targets, |index| pins[index].id);
        share(open, targets, |index| &pins[index].route);
    };
    propagate(&mut open, &mut targets);
    if open.is_empty() {
        return targets;
    }

    let by_key = index_by_key(entries, libraries, &targets.iter().flatten().copied().collect());
    let library_of: HashMap<String, usize> =
        libraries.iter().enumerate().map(|(i, library)| (library.repo.key(), i)).collect();
    for key_of in MATCH_KEYS {
        let before = open.len();
        resolve(&mut open, &mut targets, |index| {
            let library = *library_of.get(&pins[index].repo.key())?;
            by_key.get(&(library, key_of(&pins[index])?)).copied()
        });
        if open.len() < before {
            propagate(&mut open, &mut targets);
        }
    }
    targets
}

/// Removes from `open` the pins for which `target` finds an error.
fn resolve(open: &mut Vec<usize>, targets: &mut [Option<usize>], target: impl Fn(usize) -> Option<usize>) {
    open.retain(|&index| {
        targets[index] = target(index);
        targets[index].is_none()
    });
}

/// Gives each open pin the target of the first pin that has the same `key`.
fn share<K: Eq + Hash>(open: &mut Vec<usize>, targets: &mut [Option<usize>], key: impl Fn(usize) -> K) {
    if !open.is_empty() {
        let known: HashMap<K, usize> =
            (0..targets.len()).rev().filter_map(|index| Some((key(index), targets[index]?))).collect();
        resolve(open, targets, |index| known.get(&key(index)).copied());
    }
}

/// The error for each key in each library. Where errors share a key, one without a pin wins, since it is
/// the likelier to have changed its id.
fn index_by_key<'a>(
    entries: &'a [Entry],
    libraries: &[Library],
    pinned: &HashSet<usize>,
) -> HashMap<(usize, MatchKey<'a>), usize> {
    let (old, new): (Vec<usize>, Vec<usize>) = (0..entries.len()).partition(|index| pinned.contains(index));
    let mut by_key = HashMap::default();
    for index in new.into_iter().chain(old) {
        let entry = &entries[index];
        let (code, message) = (entry.code.as_deref(), &*entry.message);
        let route = |slug| Route::error(&libraries[entry.library].address_repo, slug);
        let mut kept = vec![MatchKey::CodeAndMessage(code, message)];
        kept.extend(entry.aliases.iter().map(|alias| MatchKey::Alias(route(alias))));
        // An error that is pinned itself has not moved, and may only share a code with one that is gone.
        if !pinned.contains(&index) {
            kept.extend([MatchKey::Message(message)].into_iter().chain(code.map(MatchKey::Code)));
            let texts = code.into_iter().chain([message]).filter(|_| entry.slug_is_stated);
            kept.extend(texts.map(|text| MatchKey::StatedSlug(route(&entry.slug), text)));
            kept.extend(
                (1..=2).filter_map(|names| MatchKey::file(entry.file_path.as_deref(), names, code, message)),
            );
        }
        for kept in kept {
            by_key.entry((entry.library, kept)).or_insert(index);
        }
    }
    by_key
}
