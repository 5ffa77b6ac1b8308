//! Keeps `since`, `formerMessages` and `removedIn` true from one sync to the next.

use std::cell::LazyCell;

use super::plan::{Change, Options, RecordChange};
use crate::matching::{CodeError, Matches, Presence, Target, Wording, printed, source_path, successor};
use crate::model::{FormerMessage, History, Record};
use crate::releases::{Releases, Sightings, Sought, UNRELEASED, add_former_messages, name_at, paths};
use crate::scan::Scan;
use crate::scan::source::SourceFile;

/// Gives `entries` their former wordings and their releases.
pub fn add(scan: &Scan, matches: &Matches, entries: &mut [RecordChange], options: Options) {
    let releases = LazyCell::new(|| Releases::of_checkout(scan.checkout));
    for entry in entries.iter_mut().filter(|entry| entry.history != History::default() && !options.minimal) {
        releases.add_series_name(&old_path(entry), &mut entry.history);
        refresh_if_changed(entry);
    }
    let is_affected = |entry: &&mut RecordChange| {
        let is_waiting = is_unreleased(&entry.history.since) || is_unreleased(&entry.history.removed_in);
        entry.change == Change::Retired
            || new_message(entry).is_some()
            || is_waiting && entry.change != Change::Gone && !options.minimal
    };
    let mut entries: Vec<_> = entries.iter_mut().filter(is_affected).collect();
    let series_of = |entry: &RecordChange| releases.series_of(&old_path(entry));
    entries.sort_by_cached_key(|entry| series_of(entry));
    for entries in entries.chunk_by_mut(|one, other| series_of(one) == series_of(other)) {
        let successors = successors(matches, entries);
        // Each entry has two: its record's wording, and the one that follows it.
        let sought = entries.iter().zip(&successors).flat_map(|(entry, successor)| {
            let (record, path) = (&entry.stored.record, old_path(entry));
            let paths = || paths(&path, &record.facts).chain(entry.place.map(|place| &*place.source.path));
            let next = new_message(entry).or(*successor).unwrap_or(&record.error_message);
            let excerpt = record.source_code.as_deref().unwrap_or("");
            [Sought::new(&record.error_message, excerpt, paths()), Sought::new(next, "", paths())]
        });
        let sightings = Sightings::new(scan, &releases, series_of(entries[0]), sought.collect());
        for (index, (entry, successor)) in entries.iter_mut().zip(successors).enumerate() {
            name_releases(entry, &sightings, [2 * index, 2 * index + 1], successor);
            refresh_if_changed(entry);
        }
    }
}

fn refresh_if_changed(entry: &mut RecordChange) {
    if entry.change == Change::None && entry.history != entry.stored.record.history {
        (entry.change, entry.place) = (Change::Refreshed, None);
    }
}

fn is_unreleased(name: &Option<String>) -> bool {
    name.as_deref() == Some(UNRELEASED)
}

fn new_message<'a>(entry: &RecordChange<'a>) -> Option<&'a str> {
    Some(&entry.place.filter(|place| place.is_reworded)?.site.as_ref()?.message)
}

fn old_path(entry: &RecordChange) -> String {
    source_path(&entry.stored.record).or_else(|| Some(entry.place?.source.path.clone())).unwrap_or_default()
}

/// For each entry that is retired, the message that may have taken its place.
fn successors<'m>(matches: &'m Matches, entries: &[&mut RecordChange]) -> Vec<Option<&'m str>> {
    let retired: Vec<_> =
        (0..entries.len()).filter(|&index| entries[index].change == Change::Retired).collect();
    let targets: Vec<_> =
        retired.iter().map(|&index| Target::of_record(&entries[index].stored.record)).collect();
    let errors: Vec<&CodeError> = matches.errors.all().iter().collect();
    let mut messages = vec![None; entries.len()];
    for (index, found) in
        retired.into_iter().zip(successor::find(&targets.iter().collect::<Vec<_>>(), &errors))
    {
        messages[index] = found.map(|successor| successor.error.main_site().1.message.as_str());
    }
    messages
}

fn name_releases(
    entry: &mut RecordChange,
    sightings: &Sightings,
    [old, next]: [usize; 2],
    successor: Option<&str>,
) {
    let (record, new_message) = (&*entry.stored.record, new_message(entry));
    let is_removed = entry.change == Change::Retired || is_unreleased(&entry.history.removed_in);
    let (history, today) = (&mut entry.history, sightings.today());
    let own = if new_message.is_some() { &[old, next][..] } else { &[old][..] };
    // Of an error that is still raised, only the latest release need be read to know that it still waits.
    let mut recent = (0..today).rev().take(if is_removed { today } else { 1 });
    if is_unreleased(&history.since)
        && recent.any(|release| sightings.best(release, own) >= Presence::Partial)
    {
        sightings.set_first(history, sightings.first_by_text(own));
    }
    if !is_removed && new_message.is_none() {
        return;
    }
    // Text that the record's own excerpt has only in part is found no better in a release.
    let quoted = quoted(record);
    let last_with = |least| (0..today).rev().find(|&release| sightings.presence(release, old) >= least);
    let last = last_with(Presence::Whole).or_else(|| last_with(quoted.max(Presence::Partial)));
    let was_never_released =
        || quoted >= Presence::Partial && !sightings.is_shallow() && last_with(Presence::Unknown).is_none();

    if let Some(message) = new_message {
        let until = match last {
            _ if today == 0 || sightings.presence(today, old) >= quoted.max(Presence::Partial) => None,
            Some(last) => Some(name_at(sightings.releases, last)),
            None => (quoted >= Presence::Partial && !sightings.is_shallow()).then(|| UNRELEASED.to_owned()),
        };
        let former = FormerMessage { error_message: record.error_message.clone(), until };
        return add_former_messages(&mut history.former_messages, [former], message);
    }
    match last {
        Some(last) => sightings.set_last(history, sightings.last(old, last, last + 1)),
        None if sightings.presence(today, old) == Presence::Absent
            && (today == 0 || was_never_released()) =>
        {
            history.removed_in = Some(UNRELEASED.to_owned());
        }
        None => (history.removed_in, history.at_least_until) = (None, Some(UNRELEASED.to_owned())),
    }
    // An error that was raised beside this one has not taken its place.
    if history.successor.is_none() && last.is_none_or(|last| sightings.presence(last, next) < Presence::Whole)
    {
        history.successor = successor.map(str::to_owned);
    }
}

/// How much of its message the excerpt of `record` has.
fn quoted(record: &Record) -> Presence {
    let (path, code) =
        (record.file_path.as_deref().unwrap_or(""), record.source_code.as_deref().unwrap_or(""));
    match printed::written_part(&record.error_message, code) {
        Some(_) => Presence::Partial,
        None => Wording::new(&record.error_message).presence_in(&SourceFile::new(path, code)),
    }
}
