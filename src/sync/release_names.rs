//! Keeps `since`, `formerMessages` and `removedIn` true from one sync to the next.

use super::plan::{Change, Options, RecordChange};
use crate::matching::source_path;
use crate::model::FormerMessage;
use crate::releases::{Lookup, SoughtWording, UNRELEASED, add_former_messages, paths, with_lookup};
use crate::scan::Checkout;

/// Gives `entries` their former wordings and their releases.
pub fn add(checkout: &Checkout, entries: &mut [RecordChange], options: Options) {
    let is_unreleased = |name: &Option<String>| name.as_deref() == Some(UNRELEASED);
    let mut entries: Vec<_> = entries
        .iter_mut()
        .filter(|entry| {
            let is_waiting = is_unreleased(&entry.history.since) || is_unreleased(&entry.history.removed_in);
            entry.change == Change::Retired
                || entry.place.is_some_and(|place| place.is_reworded)
                || is_waiting && entry.change != Change::Gone && !options.minimal
        })
        .collect();
    if entries.is_empty() {
        return;
    }
    entries.sort_by_key(|entry| &entry.stored.record.file_path);
    with_lookup(checkout, |mut lookup| {
        for entry in entries {
            name_releases(entry, lookup.as_deref_mut());
            if entry.change == Change::None && entry.history != entry.stored.record.history {
                (entry.change, entry.place) = (Change::Refreshed, None);
            }
        }
    });
}

fn name_releases(entry: &mut RecordChange, mut lookup: Option<&mut Lookup>) {
    let (record, history) = (&*entry.stored.record, &mut entry.history);
    let new_path = entry.place.map(|place| &*place.source.path);
    let old_path = source_path(record).or(new_path.map(str::to_owned)).unwrap_or_default();
    let mut wording =
        SoughtWording::new(&record.error_message, paths(&old_path, &record.facts).chain(new_path));
    let new_message = entry.place.filter(|place| place.is_reworded).and_then(|place| place.site.as_ref());
    let new_message = new_message.map(|site| &site.message);
    if let Some(message) = new_message {
        wording = wording.apart_from(message);
    }
    if history.since.as_deref() == Some(UNRELEASED)
        && let Some(since) = lookup.as_mut().and_then(|lookup| lookup.since(&wording))
    {
        history.since = Some(since);
    }
    let is_removed = entry.change == Change::Retired || history.removed_in.as_deref() == Some(UNRELEASED);
    if !is_removed && new_message.is_none() {
        return;
    }
    let seen_at = record.analyzed_sha.as_deref();
    let (until, first_without) =
        lookup.map_or((None, UNRELEASED.into()), |lookup| lookup.end(&wording, seen_at));
    match new_message {
        None => history.removed_in = Some(first_without),
        Some(message) => {
            let former = FormerMessage { error_message: record.error_message.clone(), until };
            add_former_messages(&mut history.former_messages, [former], message);
        }
    }
}
