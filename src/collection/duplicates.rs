//! Keeps one of each thing that the input holds twice. The choice never depends on the file order.

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;
use serde::Serialize;

use super::entry::Entry;
use super::input::LeftOut;
use super::problem::CollectionProblem;
use super::spool::Spool;
use crate::diagnostic::{Collector, Diagnostic, Location};
use crate::model::{Date, Record};

/// Keeps the newest record for each id. Where their dates do not say which is newest, none is kept.
pub fn resolve_records(
    entries: &mut Vec<Entry>,
    spool: &Spool,
    left_out: &mut LeftOut,
    diagnostics: &mut Vec<Diagnostic>,
) -> io::Result<()> {
    // The one to keep comes first in its group.
    entries.par_sort_unstable_by(|a, b| {
        let priority = |entry: &Entry| (dates(entry), entry.slug_is_stated, entry.stored.hash);
        let by_priority = || (priority(b), &b.dataset_version).cmp(&(priority(a), &a.dataset_version));
        a.id.cmp(&b.id).then_with(by_priority).then_with(|| a.location.cmp(&b.location))
    });
    let (mut undecided, found) = (Vec::new(), Collector::default());
    for group in entries.chunk_by(|a, b| a.id == b.id) {
        let (best, mut is_decided) = (&group[0], true);
        for other in &group[1..] {
            if !has_same_content(best, other, spool)? {
                let diagnostic = compare(best, other).at(other.location.clone());
                is_decided &= !diagnostic.is_error();
                found.push(diagnostic);
            }
        }
        if !is_decided {
            undecided.push(best.id);
            group.iter().for_each(|entry| left_out.add_broken(Some(entry.id)));
        }
    }
    diagnostics.extend(found.into_vec());
    entries.dedup_by_key(|entry| entry.id);
    entries.retain(|entry| undecided.binary_search(&entry.id).is_err());
    Ok(())
}

/// The dates that can tell two versions of a record apart, the most reliable first.
fn dates(entry: &Entry) -> [Option<jiff::Timestamp>; 3] {
    let exported = entry.dataset_version.as_deref().and_then(Date::parse);
    [entry.changed_at, entry.analyzed_at, exported].map(|date| date.map(Date::instant))
}

/// The letter case of the repo does not count, and neither does the precision of a date.
fn has_same_content(a: &Entry, b: &Entry, spool: &Spool) -> io::Result<bool> {
    if a.stored.hash == b.stored.hash {
        return Ok(true);
    }
    if a.repo.key() != b.repo.key() || dates(a)[..2] != dates(b)[..2] {
        return Ok(false);
    }
    let the_rest = |entry: &Entry| -> io::Result<Record> {
        let record = spool.record(entry.stored)?;
        let github_url = record.github_url.map(|url| url.to_lowercase());
        Ok(Record { repo: a.repo.clone(), github_url, analyzed_at: None, content_changed_at: None, ..record })
    };
    Ok(the_rest(a)? == the_rest(b)?)
}

fn compare(best: &Entry, other: &Entry) -> Diagnostic {
    let (id, place) = (best.id, best.location.clone());
    let mut comparable =
        dates(best).into_iter().zip(dates(other)).filter_map(|(best, other)| best.zip(other));
    let is_newer = comparable.find(|(best, other)| best != other).is_some_and(|(best, other)| best > other);
    if !best.id_is_stated && !other.id_is_stated && best.message != other.message {
        Diagnostic::error(CollectionProblem::DefaultIdClash { id, other: place })
            .help("give one of them an `id` of its own: any 16 hex digits")
    } else if is_newer {
        Diagnostic::warning(CollectionProblem::Superseded { id, newer: place })
    } else {
        Diagnostic::error(CollectionProblem::Conflict { id, other: place })
            .help("delete one, give one a later `contentChangedAt`, or give one another `id`")
    }
}

/// Of articles or library metadata that differ, the fuller one is kept.
pub fn resolve_descriptions<T: Serialize + PartialEq, K: Ord + ToString>(
    mut found: Vec<(T, Location)>,
    key: impl Fn(&T) -> K,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<K, T> {
    found.sort_by_cached_key(|(item, location)| {
        let json = serde_json::to_string(item).unwrap_or_default();
        (std::cmp::Reverse(json.len()), json, location.clone())
    });
    let mut kept: BTreeMap<K, (T, Location)> = BTreeMap::new();
    let repeats = Collector::default();
    for (item, location) in found {
        match kept.get(&key(&item)) {
            None => drop(kept.insert(key(&item), (item, location))),
            Some((first, _)) if *first == item => {}
            Some((_, first_location)) => {
                let problem = CollectionProblem::DescribedTwice {
                    name: key(&item).to_string(),
                    kept: first_location.clone(),
                };
                repeats.push(Diagnostic::warning(problem).at(location));
            }
        }
    }
    diagnostics.extend(repeats.into_vec());
    kept.into_iter().map(|(key, (item, _))| (key, item)).collect()
}
