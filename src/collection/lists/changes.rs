//! What each release of a library added, reworded and removed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::collection::Entry;
use crate::model::History;
use crate::text::NaturalOrder;

pub struct Change {
    pub release: Box<str>,
    pub kind: ChangeKind,
    pub error: usize,
    /// For a rewording, the index of the wording that it replaced among the error's former messages.
    pub former: Option<usize>,
}

impl Change {
    /// What stands before the number of its release: `python-`, or nothing for the library's own series.
    pub fn series(&self) -> &str {
        series(&self.release)
    }
}

/// In the order in which a release lists them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// By a release that follows this one, and that no record names.
    RewordedLater,
    Added,
    /// A record names only `until`, the last release with the old wording. The change is filed under the next
    /// release that any record names.
    Reworded {
        until: Box<str>,
    },
    Removed,
}

pub(super) fn of(entries: &[Entry], library: Range<usize>) -> Vec<Change> {
    let histories = || library.clone().filter_map(|error| Some((error, entries[error].public_history()?)));
    let known: BTreeSet<_> = histories()
        .flat_map(|(_, history)| {
            let untils = history.former_messages.iter().map(|former| &former.until);
            [&history.since, &history.removed_in].into_iter().chain(untils).flatten()
        })
        .map(|release| order(release))
        .collect();

    let mut changes = Vec::new();
    for (error, history) in histories() {
        let mut push = |release: &str, kind, former| {
            changes.push(Change { release: release.into(), kind, error, former });
        };
        history.since.iter().for_each(|release| push(release, ChangeKind::Added, None));
        history.removed_in.iter().for_each(|release| push(release, ChangeKind::Removed, None));
        for (index, former) in history.former_messages.iter().enumerate() {
            let Some(until) = former.until.as_deref() else { continue };
            let next = known.range(order(until)..).nth(1).map(|(_, _, NaturalOrder(next))| *next);
            let reworded = ChangeKind::Reworded { until: until.into() };
            match next.filter(|next| series(next) == series(until)) {
                Some(next) => push(next, reworded, Some(index)),
                None if until == History::UNRELEASED => push(until, reworded, Some(index)),
                None => push(until, ChangeKind::RewordedLater, Some(index)),
            }
        }
    }
    changes.sort_by(|a, b| order(&b.release).cmp(&order(&a.release)).then_with(|| a.kind.cmp(&b.kind)));
    changes
}

/// Ascending: side series such as `python-0.21.0`, then the main series, then what is not released.
fn order(release: &str) -> (bool, Reverse<&str>, NaturalOrder<'_>) {
    (release == History::UNRELEASED, Reverse(series(release)), NaturalOrder(release))
}

/// What stands before the version number.
fn series(release: &str) -> &str {
    release.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default()
}
