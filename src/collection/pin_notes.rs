//! Says what has become of the pinned links whose errors have changed, and how to mend those that are broken.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::message_words::MessageWords;
use super::{Collection, Entry};
use crate::diagnostic::printable;
use crate::model::ErrorId;
use crate::records::links::Pin;
use crate::text::{counted, shorten};

/// How many links a note names.
const MAX_NAMED: usize = 10;
/// Bounds the search for successors, where thousands of errors are gone.
const MAX_EXAMINED: usize = 200;
const MAX_SAME_CODE: usize = 5;

impl Collection {
    /// A note each on the links that are no longer documented, on those that lead to another record, and on the
    /// codes that have another message.
    pub fn pin_notes(&self, pins: &[Pin]) -> Vec<String> {
        let targets = self.pin_targets.iter().map(|target| target.map(|index| &self.entries[index]));
        let mut seen = HashSet::default();
        let changed: Vec<(&Pin, Option<&Entry>)> = pins
            .iter()
            .zip(targets)
            .filter(|(pin, target)| {
                target.is_none_or(|entry| entry.id != pin.id) && seen.insert((pin.id, &pin.route))
            })
            .collect();
        if changed.is_empty() {
            return Vec::from_iter(self.meanings_note());
        }
        let pinned: HashSet<_> = pins.iter().map(|pin| (pin.id, &pin.route)).collect();
        // The user has said so, or has pinned the result.
        let is_settled = |pin: &Pin, entry: &Entry| {
            let names_it =
                |alias: &str| alias == pin.route.last_name() || ErrorId::parse(alias) == Some(pin.id);
            pinned.contains(&(entry.id, &pin.route))
                || entry.aliases.iter().any(|alias| names_it(alias.as_str()))
                || self.libraries[entry.library].was_named(&pin.repo.key())
        };
        let gone = changed
            .iter()
            .filter(|(pin, target)| target.is_none() && !self.left_out.broken_ids.contains(&pin.id))
            .filter(|(pin, _)| !self.left_out.unpublished.has_pin(pin));
        let moved = changed
            .iter()
            .filter_map(|&(pin, target)| Some((pin, target.filter(|it| !is_settled(pin, it))?)));
        let notes = [
            self.gone_note(&gone.map(|(pin, _)| *pin).collect::<Vec<_>>()),
            moved_note(&moved.collect::<Vec<_>>()),
            self.meanings_note(),
        ];
        notes.into_iter().flatten().collect()
    }

    /// What the page of a pinned error that is gone offers: the errors of its library that have its code, then
    /// those with its words.
    pub fn suggestions_for(&self, pin: &Pin) -> Vec<usize> {
        let in_library =
            self.library_of(pin).filter(|_| pin.code.is_some()).map(|library| library.errors.clone());
        let has_code = |&index: &usize| {
            self.entries[index].code.as_deref() == pin.code.as_deref() && !self.entries[index].is_unlisted
        };
        let mut errors: Vec<usize> =
            in_library.into_iter().flatten().filter(has_code).take(MAX_SAME_CODE).collect();
        let closest: Vec<usize> = self
            .closest_to(pin)
            .into_iter()
            .filter(|index| !errors.contains(index) && !self.entries[*index].is_unlisted)
            .collect();
        errors.extend(closest);
        errors
    }

    fn meanings_note(&self) -> Option<String> {
        let unsettled = self.former_meanings.iter().filter(|(_, all)| all.iter().any(|it| !it.is_settled));
        let mut changed: Vec<_> = unsettled.map(|(&error, all)| (error, &all[0].message)).collect();
        changed.sort_unstable();
        let line = |&(error, old): &(usize, &String)| {
            let Entry { route, message, .. } = &self.entries[error];
            format!("/{route} was \"{}\" and is \"{}\"", shorten(old, 50), shorten(message, 50))
        };
        let heading = counted(changed.len(), "pinned code has", "pinned codes have");
        let heading = format!("{heading} another message, and the page says so");
        (!changed.is_empty()).then(|| note(heading, changed.iter().map(line)))
    }

    /// The error that `pin` may have become, whatever its words: the one new error of a record's file that is
    /// named after the pinned slug, or else of the same source file.
    fn successor_in_place(&self, pin: &Pin, pinned: &HashSet<usize>) -> Option<usize> {
        let errors = self.library_of(pin)?.errors.clone();
        let only = |fits: &dyn Fn(&Entry) -> bool| {
            let mut new =
                errors.clone().filter(|index| !pinned.contains(index) && fits(&self.entries[*index]));
            new.next().filter(|_| new.next().is_none())
        };
        only(&|entry| entry.location.file.file_stem().is_some_and(|stem| stem == pin.route.last_name()))
            .or_else(|| only(&|entry| entry.file_path.as_deref() == pin.file_path.as_deref()))
    }

    fn gone_note(&self, gone: &[&Pin]) -> Option<String> {
        if gone.is_empty() {
            return None;
        }
        let pinned: HashSet<usize> = self.pin_targets.iter().flatten().copied().collect();
        let mend = |pin: &Pin| {
            let (library, wording) = (self.library_of(pin), MessageWords::of(&pin.message));
            let shared = |index: usize| {
                wording
                    .as_ref()
                    .zip(MessageWords::of(&self.entries[index].message))
                    .map_or(0, |(a, b)| a.percent_shared(&b))
            };
            let is_likely = |&index: &usize| {
                let entry = &self.entries[index];
                let file_name = pin.file_path.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
                let is_in_its_file = file_name.unwrap_or("") == entry.folder_and_file().1;
                let has_code = pin.code.is_some() && entry.code.as_deref() == pin.code.as_deref();
                has_code && library.is_some_and(|library| library.errors.contains(&index))
                    || shared(index) >= if is_in_its_file { 50 } else { 80 }
            };
            // An error that has taken over the code from another one is no rewording of this one.
            let has_moved_in = |index: &usize| {
                pinned.contains(index)
                    && self.former_meanings(*index).iter().any(|it| it.message == pin.message)
                    && self.entries[*index].route == pin.route
            };
            let candidates =
                self.suggestions_for(pin).into_iter().filter(|it| is_likely(it) && !has_moved_in(it));
            let likely = candidates.min_by_key(|&index| (pinned.contains(&index), Reverse(shared(index))));
            let successor = &self.entries[likely.or_else(|| self.successor_in_place(pin, &pinned))?];
            Some(match library {
                None if *successor.message == pin.message => format!(
                    "if {0} was renamed, add `former_names = [\"{0}\"]` under [libraries.\"{1}\"]",
                    pin.repo, successor.repo
                ),
                _ => format!(
                    "if /{} is now \"{}\", add \"{}\" to `aliases` in {}",
                    pin.route,
                    shorten(&successor.message, 50),
                    pin.id,
                    successor.location
                ),
            })
        };
        let (mut mends, mut others) = (Vec::new(), Vec::new());
        for pin in gone.iter().take(MAX_EXAMINED) {
            match mend(pin) {
                Some(mend) if mends.contains(&mend) => {}
                Some(mend) => mends.push(mend),
                None => others.push(format!(
                    "/{} was \"{}\"; if it was reworded, add \"{}\" to its record's `aliases`",
                    pin.route,
                    shorten(&pin.message, 50),
                    pin.id
                )),
            }
        }
        let heading =
            format!("{} no longer documented", counted(gone.len(), "pinned link is", "pinned links are"));
        Some(note(heading, mends.into_iter().chain(others)))
    }
}

fn moved_note(moved: &[(&Pin, &Entry)]) -> Option<String> {
    let heading =
        format!("{} to another record", counted(moved.len(), "pinned link leads", "pinned links lead"));
    let line = |(pin, entry): &(&Pin, &Entry)| {
        format!("/{} now shows \"{}\" from {}", pin.route, shorten(&entry.message, 50), entry.location)
    };
    (!moved.is_empty()).then(|| note(heading, moved.iter().map(line)))
}

fn note(heading: String, mut lines: impl Iterator<Item = String>) -> String {
    let named: String =
        lines.by_ref().take(MAX_NAMED).map(|line| format!("\n  {}", printable(&line))).collect();
    format!("{heading}:{named}{}", if lines.next().is_some() { "\n  and more" } else { "" })
}
