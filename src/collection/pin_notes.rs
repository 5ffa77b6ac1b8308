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
    /// One note on the links that are no longer documented, and one on those that lead to another record.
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
            return Vec::new();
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
            .filter(|(pin, target)| target.is_none() && !self.left_out.broken_ids.contains(&pin.id));
        let moved = changed
            .iter()
            .filter_map(|&(pin, target)| Some((pin, target.filter(|it| !is_settled(pin, it))?)));
        let notes = [
            self.gone_note(&gone.map(|(pin, _)| *pin).collect::<Vec<_>>()),
            moved_note(&moved.collect::<Vec<_>>()),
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
            let candidates = self.suggestions_for(pin).into_iter().filter(is_likely);
            let successor = &self.entries
                [candidates.min_by_key(|&index| (pinned.contains(&index), Reverse(shared(index))))?];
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
                None => others.push(format!("/{} was \"{}\"", pin.route, shorten(&pin.message, 50))),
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
