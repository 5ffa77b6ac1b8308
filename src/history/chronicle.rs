//! Dates the lives of one series by the text of all its releases, also those that were not parsed.

use std::collections::HashSet;
use std::sync::Arc;

use super::timeline::{Life, Stage};
use crate::matching::{CodeErrors, Presence, standing, templates};
use crate::model::{CodeFacts, FormerMessage, History};
use crate::new_records::NewRecord;
use crate::releases::{Bound, Releases, Sightings, add_former_messages, name_at};
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{Scan, message_text};

pub struct Chronicle<'a> {
    pub lives: Vec<Life>,
    pub sightings: Sightings<'a>,
    /// The releases that were parsed, and the work tree.
    parsed: Vec<usize>,
    /// For each life, the numbers by which `sightings` knows its stages.
    pub wordings: Vec<Vec<usize>>,
    /// For each life that the scan no longer sees, where its text still stands today.
    standing: Vec<Option<(Arc<SourceFile>, u32)>>,
    /// Those of today's errors, normalized.
    messages: HashSet<&'a str>,
    sources: &'a [Arc<SourceFile>],
}

impl<'a> Chronicle<'a> {
    pub fn new(
        scan: &'a Scan<'a>,
        errors: &'a CodeErrors,
        (releases, series): (&'a Releases, usize),
        parsed: &[usize],
        lives: Vec<Life>,
    ) -> Self {
        let sought = lives.iter().flat_map(|life| &life.stages).map(|stage| stage.sought.clone());
        let sightings = Sightings::new(scan, releases, series, sought.collect());
        let mut numbers = 0..;
        let wordings = lives.iter().map(|life| numbers.by_ref().take(life.stages.len()).collect()).collect();
        let today = sightings.today();
        let unseen = lives
            .iter()
            .map(Life::last_stage)
            .map(|stage| if stage.last < today { &*stage.message } else { "" });
        let standing = standing::places(scan, errors, &unseen.collect::<Vec<_>>());
        let parsed = parsed.iter().copied().chain([today]).collect();
        let messages = errors.all().iter().map(|error| &*error.key.message).collect();
        Self { lives, sightings, parsed, wordings, standing, messages, sources: &scan.sources }
    }

    /// The last parsed release before `release`, and the first from it on.
    pub fn parsed_around(&self, release: usize) -> (Option<usize>, usize) {
        let at = self.parsed.partition_point(|&parsed| parsed < release);
        (at.checked_sub(1).map(|before| self.parsed[before]), self.parsed.get(at).copied().unwrap_or(release))
    }

    pub fn is_raised_today(&self, message: &str) -> bool {
        self.messages.contains(&*message_text::normalized(message))
    }

    /// Whether the text of `stage` has become a template, in a file that had it.
    fn is_printed_today(&self, stage: &Stage) -> bool {
        let own = self.sources.iter().filter(|source| stage.sought.paths.contains(&source.path));
        templates::printing(own, &stage.message).next().is_some()
    }

    pub fn first(&self, index: usize) -> Bound {
        let life = &self.lives[index];
        let known = life.stages[0].first;
        if life.shares_text {
            return Bound { release: known, is_exact: false };
        }
        let unread = self.parsed_around(known).0.map_or(0, |before| before + 1);
        self.sightings.first(&self.wordings[index], known, unread)
    }

    pub fn history(&self, index: usize) -> History {
        let (life, wordings, sightings) = (&self.lives[index], &self.wordings[index], &self.sightings);
        let mut history = History::default();
        let has_ended = life.last_stage().last < sightings.today()
            && self.standing[index].is_none()
            && !self.is_printed_today(life.last_stage());
        if let Some((first, last)) = life.pre_releases.clone() {
            (history.at_least_since, history.at_least_until) = (Some(first), has_ended.then_some(last));
            return history;
        }
        sightings.set_first(&mut history, self.first(index));
        if has_ended {
            let last = life.last_stage().last;
            let bound = sightings.last(wordings[wordings.len() - 1], last, self.parsed_around(last + 1).1);
            sightings.set_last(&mut history, bound);
            history.successor = life.successor.map(|other| self.lives[other].last_stage().message.clone());
        }
        let changes = life.stages.windows(2).zip(wordings.windows(2));
        let formers =
            changes.filter(|(stages, _)| !self.is_printed_today(&stages[0])).map(|(stages, wordings)| {
                FormerMessage {
                    error_message: stages[0].message.clone(),
                    until: self.until(&stages[0], &stages[1], [wordings[0], wordings[1]]),
                }
            });
        let formers = formers.filter(|former| !self.is_raised_today(&former.error_message));
        add_former_messages(&mut history.former_messages, formers, &life.last_stage().message);
        history
    }

    /// The last release with the wording of `stage`. Nothing if today's code still has that text.
    fn until(&self, stage: &Stage, next: &Stage, [old, new]: [usize; 2]) -> Option<String> {
        let sightings = &self.sightings;
        let has_only_old = |&release: &usize| {
            sightings.presence(release, old) >= Presence::Partial
                && sightings.presence(release, new) == Presence::Absent
        };
        let mut last = (stage.last + 1..next.first).take_while(has_only_old).last().unwrap_or(stage.last);
        // The text does not tell two wordings apart that differ only in the signs between their words.
        let letters = |stage: &Stage| message_text::fragments(&stage.message).concat();
        if letters(stage) != letters(next) || sightings.presence(next.first, old) < Presence::Whole {
            last = sightings.last(old, last, last + 1).release;
        }
        (last < sightings.today()).then(|| name_at(sightings.releases, last))
    }

    /// The record of an error that today's scan does not see. If its text still stands, the record points there.
    pub fn record_of_unseen(&self, index: usize, scan: &Scan) -> Option<NewRecord> {
        let (last, history) = (self.lives[index].last_record.as_ref()?, self.history(index));
        let Some((source, line)) = &self.standing[index] else {
            return history.has_ended().then(|| NewRecord { history, ..last.clone() });
        };
        let site =
            ThrowSite { line: *line, last_line: *line, facts: CodeFacts::default(), ..last.site.clone() };
        let record = NewRecord::at(source, &site, None, scan.checkout.commit.as_ref());
        Some(NewRecord { history, ..record })
    }
}
