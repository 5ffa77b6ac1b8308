//! The one rule by which an error gets its first and last release: it is absent from a release only if its text is
//! absent from that release's shipped code. Where that cannot be told, it gets the releases that surely have it.

use super::sightings::Sightings;
use super::{UNRELEASED, name_at};
use crate::matching::Presence::{self, Absent, Partial, Whole};
use crate::model::History;

/// The first or the last release that raises an error, by its index.
#[derive(Clone, Copy)]
pub struct Bound {
    pub release: usize,
    /// The releases beyond it surely lack the error.
    pub is_exact: bool,
}

impl Sightings<'_> {
    /// The most that `release` has of any of `wordings`.
    pub fn best(&self, release: usize, wordings: &[usize]) -> Presence {
        wordings.iter().map(|&wording| self.presence(release, wording)).max().unwrap_or_default()
    }

    /// The first release of an error that the release `known` raises, in the first of its `wordings`.
    /// From `unread` up to `known` no scan speaks against it, so there a partial text is enough.
    pub fn first(&self, wordings: &[usize], known: usize, unread: usize) -> Bound {
        let at = |release: usize| self.best(release, wordings);
        let sure = (0..known).find(|&release| at(release) == Whole).unwrap_or(known);
        let possible = (0..sure).find(|&release| at(release) != Absent).unwrap_or(sure);
        // A message that is put together from several places is absent everywhere.
        let can_be_found = sure == 0 || at(sure) >= Partial;
        let is_run = possible >= unread && (possible..sure).all(|release| at(release) >= Partial);
        if can_be_found && (possible == sure || is_run) && !(possible == 0 && self.is_shallow()) {
            Bound { release: possible, is_exact: true }
        } else {
            Bound { release: sure, is_exact: false }
        }
    }

    /// The last release of a `wording` that the release `known` raises. No scan has read those between it and `read`.
    pub fn last(&self, wording: usize, known: usize, read: usize) -> Bound {
        let at = |release: usize| self.presence(release, wording);
        let last_after = |start: usize, least: Presence| {
            (start + 1..=self.today()).rev().find(|&release| at(release) >= least).unwrap_or(start)
        };
        let sure = last_after(known, Whole);
        let possible = last_after(sure, Presence::Unknown);
        let is_run = possible < read && (sure..=possible).all(|release| at(release) >= Partial);
        if at(sure) >= Partial && possible < self.today() && (possible == sure || is_run) {
            Bound { release: possible, is_exact: true }
        } else {
            Bound { release: sure, is_exact: false }
        }
    }

    /// The first release of an error that today's code raises, where no release is parsed.
    pub fn first_by_text(&self, wordings: &[usize]) -> Bound {
        let today = self.today();
        let is_never_whole = self.best(today, wordings) == Partial;
        self.first(wordings, today, if is_never_whole { 0 } else { today })
    }

    pub fn set_first(&self, history: &mut History, first: Bound) {
        let name = name_at(self.releases, first.release);
        (history.since, history.at_least_since) = match first.is_exact {
            _ if self.releases.is_empty() => (None, None),
            true => (Some(name), None),
            false => (None, Some(name).filter(|name| name != UNRELEASED)),
        };
    }

    pub fn set_last(&self, history: &mut History, last: Bound) {
        (history.removed_in, history.at_least_until) = match last.is_exact {
            true => (Some(name_at(self.releases, last.release + 1)), None),
            false => (None, Some(name_at(self.releases, last.release.min(self.today().saturating_sub(1))))),
        };
    }
}
