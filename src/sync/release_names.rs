//! Keeps `since`, `formerMessages` and `removedIn` true from one sync or scan to the next.

use super::existing::Existing;
use super::locate::source_path;
use super::new_records::NewRecord;
use super::releases::{Lookup, Releases, SoughtWording, UNRELEASED};
use super::update::{Change, Options, RecordChange};
use crate::model::{CodeFacts, FormerMessage};
use crate::scan::{Checkout, message_text};
use crate::sort::Sort;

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
    entries.order_by_key(|entry| &entry.stored.record.file_path);
    with_lookup(checkout, |mut lookup| {
        for entry in entries {
            name_releases(entry, lookup.as_deref_mut());
            if entry.change == Change::None && entry.history != entry.stored.record.details.history {
                (entry.change, entry.place) = (Change::Refreshed, None);
            }
        }
    });
}

/// In a library whose records tell their first release, new ones do so too.
pub fn add_since(checkout: &Checkout, existing: &Existing, records: &mut [NewRecord]) {
    if records.is_empty()
        || existing.records.iter().all(|stored| stored.record.details.history.since.is_none())
    {
        return;
    }
    with_lookup(checkout, |lookup| {
        let Some(lookup) = lookup else { return };
        let head = checkout.commit.as_ref().map_or("", |commit| &commit.sha);
        for NewRecord { path, site, history, .. } in records {
            let wording = SoughtWording::new(&site.message, paths(path, &site.facts));
            if !checkout.is_committed(path) || lookup.has(head, &wording) {
                history.since = lookup.since(&wording);
            }
        }
    });
}

fn with_lookup(checkout: &Checkout, run: impl FnOnce(Option<&mut Lookup>)) {
    let (Some(git), Some(head)) = (&checkout.git, &checkout.commit) else { return run(None) };
    let releases = Releases::of(git, &head.sha, &checkout.repo, None);
    run(Some(&mut Lookup::new(&releases, &head.sha, git.object_reader())));
}

fn name_releases(entry: &mut RecordChange, mut lookup: Option<&mut Lookup>) {
    let (record, history) = (&*entry.stored.record, &mut entry.history);
    let new_path = entry.place.map(|place| &*place.source.path);
    let old_path = source_path(record).or(new_path.map(str::to_owned)).unwrap_or_default();
    let mut wording =
        SoughtWording::new(&record.error_message, paths(&old_path, &record.details.facts).chain(new_path));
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

/// Adds `more` to `list`, in which each wording stands once and the `present` one does not.
/// Wordings that differ only in their placeholders print alike, and so are one.
pub fn add_former_messages(
    list: &mut Vec<FormerMessage>,
    more: impl IntoIterator<Item = FormerMessage>,
    present: &str,
) {
    let is_alike = |one: &str, other: &str| message_text::normalized(one) == message_text::normalized(other);
    for former in more {
        if !list.iter().any(|known| is_alike(&known.error_message, &former.error_message)) {
            list.push(former);
        }
    }
    list.retain(|former| !is_alike(&former.error_message, present));
}

/// The files in which the text of an error in `path` may stand.
pub fn paths<'a>(path: &'a str, facts: &'a CodeFacts) -> impl Iterator<Item = &'a str> {
    std::iter::once(path).chain(facts.locations.iter().map(|other| &*other.file_path))
}
