//! Lays records over the entries of catalogues.
//!
//! A record that names no source file adds its prose to an entry, which still gives the message. `join` then brings the
//! entries together with the records that do name one.

use std::collections::BTreeMap;
use std::mem;

use foldhash::{HashMap, HashSet};

use super::entry::Origin;
use super::join::{self, Drift, Index, Pending};
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{self, Diagnostic};
use crate::model::{Rank, Record, Slug};
use crate::records::catalogue::{CatalogueEntry, CatalogueProblem};

/// The entries of each library that has a catalogue, by the library's key.
pub(super) fn by_library(entries: Vec<CatalogueEntry>) -> BTreeMap<String, Vec<Pending>> {
    let mut libraries: BTreeMap<String, Vec<Pending>> = BTreeMap::new();
    for CatalogueEntry { record, message_is_description, location, .. } in entries {
        let origin = Origin { id_is_stated: true, dataset_version: None, location, other_file: None };
        libraries.entry(record.repo.key()).or_default().push(Pending {
            record,
            origin,
            message_is_description,
        });
    }
    libraries
}

/// The errors that one library's `records` and `entries` make together.
pub(super) fn lay(
    records: Vec<Pending>,
    mut entries: Vec<Pending>,
    warn: impl Fn(Diagnostic),
) -> (Vec<Pending>, Option<Drift>) {
    let (sites, mut additions): (Vec<_>, Vec<_>) =
        records.into_iter().partition(|own| own.record.file_path.is_some());
    additions.sort_by(|a, b| a.origin.location.cmp(&b.origin.location));
    let index = Index::of(&entries);
    let mut found: Vec<_> = additions.iter().map(|own| entry_for(&index, &own.record)).collect();
    follow_renamed_keys(&additions, &entries, &mut found);
    let (mut others, mut uncovered) = (Vec::new(), HashMap::default());
    for (own, found) in additions.into_iter().zip(found) {
        match found {
            Ok(Some(number)) => match uncovered.get(&number) {
                // Two records on one entry get one id, and are then dealt with as any duplicates are.
                Some(entry) => others.push(added(own, entry)),
                None => {
                    let covered = added(own, &entries[number]);
                    uncovered.insert(number, mem::replace(&mut entries[number], covered));
                }
            },
            Ok(None) => others.push(own),
            // It keeps a page of its own, so that no prose is lost.
            Err(warning) => {
                warn(warning.at(own.origin.location.clone()));
                others.push(own);
            }
        }
    }
    let (errors, drift) = join::join(sites, entries);
    others.extend(errors);
    (others, drift)
}

fn added(Pending { record: mut own, origin, .. }: Pending, entry: &Pending) -> Pending {
    let mut record = entry.record.clone();
    // Links to the id that the record had by itself keep working.
    if origin.id_is_stated && own.id != record.id {
        own.aliases.extend(Slug::parse(&own.id.to_string()));
    }
    record.merge(own, Rank::LaterWins);
    Pending {
        record,
        origin: Origin { other_file: Some(entry.origin.location.file.clone()), ..origin },
        message_is_description: entry.message_is_description,
    }
}

/// A record whose id names no entry any more goes to the one entry with its message that has no record. It gets a
/// warning where there is no such one, or where it states a code, whose page it may be meant to keep.
fn follow_renamed_keys(
    additions: &[Pending],
    entries: &[Pending],
    found: &mut [Result<Option<usize>, Diagnostic>],
) {
    let mut covered: HashSet<usize> = found.iter().flatten().flatten().copied().collect();
    let mut by_message: HashMap<&str, Vec<usize>> = HashMap::default();
    for (number, entry) in entries.iter().enumerate() {
        by_message.entry(&entry.record.error_message).or_default().push(number);
    }
    let key = |record: &Record| match &record.error_code {
        Some(code) => ("code", "errorCode", code.clone()),
        None => ("id", "id", record.id.to_string()),
    };
    for (Pending { record, origin, .. }, found) in additions.iter().zip(found) {
        let has_lost_key = matches!(found, Ok(None)) && (origin.id_is_stated || record.error_code.is_some());
        let Some(twins) = by_message.get(&*record.error_message).filter(|_| has_lost_key) else { continue };
        let free: Vec<usize> = twins.iter().copied().filter(|twin| !covered.contains(twin)).take(2).collect();
        if let (&[only], None) = (&free[..], &record.error_code) {
            covered.insert(only);
            *found = Ok(Some(only));
            continue;
        }
        let help = |&twin: &usize| {
            let ((_, field, value), at) = (key(&entries[twin].record), &entries[twin].origin.location);
            format!("the entry at {at} has the same message; to add to it, write {field} = {value:?}")
        };
        let (noun, _, value) = key(record);
        let entry = format!("with the {noun} `{value}`");
        let problem = CatalogueProblem::NotInCatalogue { repo: record.repo.clone(), entry };
        *found = Err(Diagnostic::warning(problem).helps(twins.iter().take(5).map(help)));
    }
}

/// Fails with a warning where `record` seems meant to add to an entry, and there is no such entry.
fn entry_for(index: &Index, record: &Record) -> Result<Option<usize>, Diagnostic> {
    let Some(code) = record.error_code.as_ref().filter(|_| !index.by_id.contains_key(&record.id)) else {
        return Ok(index.by_id.get(&record.id).copied());
    };
    let candidates = index.by_code.get(&**code).map_or(&[][..], Vec::as_slice);
    let message = |number: &usize| &index.entries[*number].record.error_message;
    let same_message = candidates.iter().find(|number| *message(number) == record.error_message);
    match (same_message, candidates) {
        (Some(only), _) | (None, [only]) => Ok(Some(*only)),
        (None, []) if record.has_message() => Ok(None),
        (None, []) => {
            let meant = diagnostic::nearest(code, index.by_code.keys().copied());
            let problem = CatalogueProblem::NotInCatalogue {
                repo: record.repo.clone(),
                entry: format!("with the code `{code}`"),
            };
            let warning = Diagnostic::warning(problem).helps(meant.map(did_you_mean));
            Err(warning.help(
                "to keep the page of a code that has left the catalogue, give the record an `errorMessage`",
            ))
        }
        (None, several) => {
            let choices =
                several.iter().take(5).map(|number| format!("errorMessage = {:?}", message(number)));
            Err(Diagnostic::warning(CatalogueProblem::SeveralMessages { code: code.clone() }).helps(choices))
        }
    }
}
