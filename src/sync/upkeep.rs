//! What `errbook update` makes of a sync: as few changed records as keep every page true.

use std::collections::HashSet;

use super::plan::{Change, Plan, RecordChange};
use super::stray_commits::StrayCommits;
use crate::matching::{Existing, Matches, Outcome};

/// A possible rewording waits for a person only where an explanation is at stake. Otherwise the old error is
/// retired and the new one recorded, which is true whether or not they are one.
pub fn part_unexplained(existing: &Existing, matches: &mut Matches) {
    for (stored, outcome) in existing.records.iter().zip(&mut matches.outcomes) {
        if let Outcome::Gone(possible) = outcome
            && !stored.record.is_explained()
        {
            *possible = None;
        }
    }
}

impl Plan<'_> {
    /// Drops the changes to records that are still true of the commit that they link to, and moves those that
    /// link to a stray commit into the history.
    pub fn keep_needed(&mut self, strays: &StrayCommits) {
        let quotes_code = |entry: &RecordChange| {
            entry.stored.record.facts.line_end.is_some()
                && entry.edits.is_none_or(|edits| edits.excerpt.is_none())
        };
        let miscited: HashSet<usize> = self.wrong_commits(quotes_code).into_iter().collect();
        let head = self.checkout.commit.as_ref().map(|commit| commit.sha.clone());
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.commit = match (strays.0.get(&entry.stored.location), entry.place) {
                (Some(_), Some(_)) => Some(head.clone()),
                // An error that came and went on the branch is in no commit of the history.
                (Some(commit), None) if commit.is_some() || entry.history.has_ended() => Some(commit.clone()),
                _ => None,
            };
            if entry.commit.is_some() || miscited.contains(&index) {
                entry.change = entry.change.max(Change::Refreshed);
            } else if entry.place.is_some_and(|place| !entry.is_essential(place)) && !entry.has_new_mentions()
            {
                let history = std::mem::take(&mut entry.history);
                let change =
                    if history == entry.stored.record.history { Change::None } else { Change::Refreshed };
                *entry = RecordChange { history, change, ..RecordChange::none(entry.stored) };
            }
        }
    }
}

impl RecordChange<'_> {
    /// Whether the code has another message than the record, and only a person can say what follows from it.
    pub fn is_undecided(&self) -> bool {
        self.change == Change::Disputed || self.possible_rewording.is_some()
    }
}
