//! Brings the history that a record states together with the one that was found.
//!
//! What a record lacks is added. A release that it names is replaced only if the tags refute it and a scan could
//! have written it: the record has a commit, the name is a tag's, and at that release something changed that
//! could make a scan see the error or lose sight of it. Any other value is a person's, and stays.

use super::chronicle::Chronicle;
use crate::matching::{Presence, printed};
use crate::model::{FormerMessage, History, Record};
use crate::releases::{Bound, UNRELEASED, add_former_messages, index_of};
use crate::scan::message_text;

/// A stored record, and the life of its error.
pub struct Subject<'a> {
    pub record: &'a Record,
    /// The record's, with its releases named as they are today.
    pub history: History,
    pub life: usize,
    /// Whether the record was found in today's code.
    pub is_present: bool,
}

/// The history that each of `subjects` is to have.
pub fn histories(chronicle: &Chronicle, subjects: &[Subject]) -> Vec<History> {
    let first_seen: Vec<_> = subjects.iter().map(|subject| chronicle.first_seen(subject.life)).collect();
    // A scan of a shallow clone gave its oldest tag to all errors that are older.
    let is_floor = |release: usize| {
        let older = subjects.iter().zip(&first_seen).filter(|(_, first)| **first < release);
        let stated: Vec<_> =
            older.filter_map(|(subject, _)| chronicle.index(&subject.history.since)).collect();
        2 * stated.iter().filter(|&&stated| stated == release).count() > stated.len()
    };
    let history = |(subject, &first_seen): (&Subject, &usize)| {
        let (found, mut history) = (chronicle.history(subject.life), subject.history.clone());
        let first = chronicle.first(subject.life);
        let takes_first = match (history.since.as_deref(), &history.at_least_since) {
            (None, None) | (Some(UNRELEASED), _) => true,
            (None, stated) => chronicle.index(stated).is_some_and(|stated| first.release <= stated),
            (Some(_), _) => chronicle.index(&history.since).is_some_and(|stated| {
                first_seen < stated
                    && first.release <= stated
                    && subject.record.analyzed_sha.is_some()
                    && chronicle.is_seen(subject.life, stated)
                    && (chronicle.changes_at(subject.life, stated) || is_floor(stated))
            }),
        };
        if takes_first {
            (history.since, history.at_least_since) = (found.since.clone(), found.at_least_since.clone());
        }
        chronicle.correct_end(subject, &mut history, &found);
        chronicle.correct_former_messages(subject, &mut history, &found);
        history
    };
    subjects.iter().zip(&first_seen).map(history).collect()
}

impl Chronicle<'_> {
    fn index(&self, name: &Option<String>) -> Option<usize> {
        index_of(self.sightings.releases, name.as_deref()?)
    }

    fn is_parsed_in(&self, life: usize, release: usize) -> bool {
        let life = &self.lives[life];
        life.pre_releases.is_none()
            && life.stages.iter().any(|stage| (stage.first..=stage.last).contains(&release))
    }

    fn is_seen(&self, life: usize, release: usize) -> bool {
        self.is_parsed_in(life, release)
            || self.sightings.best(release, &self.wordings[life]) >= Presence::Partial
    }

    fn first_seen(&self, life: usize) -> usize {
        let today = self.sightings.today();
        (0..today).find(|&release| self.is_seen(life, release)).unwrap_or(today)
    }

    /// Whether the parsed releases on the two sides of `release` differ in how they raise the error.
    fn changes_at(&self, life: usize, release: usize) -> bool {
        let (Some(before), after) = self.parsed_around(release) else { return true };
        self.is_parsed_in(life, before) != self.is_parsed_in(life, after)
            || self.wordings[life].iter().any(|&wording| self.sightings.differs(before, after, wording))
    }

    fn correct_end(&self, subject: &Subject, history: &mut History, found: &History) {
        let (Subject { record, life, is_present, .. }, today) = (subject, self.sightings.today());
        let last_stage = self.lives[*life].last_stage();
        let takes_end = match (history.removed_in.as_deref(), &history.at_least_until) {
            (None, None) => !is_present,
            (None, Some(_)) => found.removed_in.is_some(),
            (Some(UNRELEASED), _) => true,
            (Some(_), _) => self.index(&history.removed_in).is_some_and(|stated| {
                record.analyzed_sha.is_some()
                    && stated > 0
                    && (stated..=today).any(|release| self.is_seen(*life, release))
                    && self.is_seen(*life, stated - 1)
                    && self.changes_at(*life, stated)
            }),
        };
        if takes_end && *is_present {
            history.reopen();
        } else if takes_end && last_stage.last == today {
            // The error lives on, and has another record. This one keeps its page, and leads there.
            let known = self.index(&history.removed_in).unwrap_or(today).saturating_sub(1);
            self.sightings.set_last(history, Bound { release: known, is_exact: false });
            let heir = Some(last_stage.message.clone()).filter(|message| *message != record.error_message);
            history.successor = history.successor.take().or(heir);
        } else if takes_end {
            (history.removed_in, history.at_least_until) =
                (found.removed_in.clone(), found.at_least_until.clone());
        }
        if history.has_ended() && history.successor.is_none() {
            history.successor.clone_from(&found.successor);
        }
    }

    fn correct_former_messages(&self, subject: &Subject, history: &mut History, found: &History) {
        let is_alike =
            |one: &str, other: &str| message_text::normalized(one) == message_text::normalized(other);
        let mut stated = std::mem::take(&mut history.former_messages);
        if subject.record.analyzed_sha.is_some() {
            stated.retain_mut(|former| {
                let Some(until) = self.index(&former.until) else { return true };
                let mut formers = found.former_messages.iter();
                if let Some(found) =
                    formers.find(|found| is_alike(&found.error_message, &former.error_message))
                {
                    if self.index(&found.until).is_none_or(|found| found > until) {
                        former.until.clone_from(&found.until);
                    }
                    return true;
                }
                // It only spells a wording of the error in another way, or with another version.
                let spellings =
                    [former.error_message.clone(), printed::without_versions(&former.error_message, "")];
                let mut known =
                    self.lives[subject.life].stages.iter().flat_map(|stage| &stage.sought.messages);
                self.is_raised_today(&former.error_message)
                    || !known.any(|known| spellings.iter().any(|spelling| is_alike(known, spelling)))
            });
        }
        // The earlier wordings come first. A record that the error has left behind gets none of the later ones.
        let is_new = |former: &&FormerMessage| {
            stated.iter().all(|known| !is_alike(&known.error_message, &former.error_message))
        };
        let earlier = found.former_messages.iter();
        let earlier =
            earlier.take_while(|former| !is_alike(&former.error_message, &subject.record.error_message));
        let new: Vec<_> = earlier.filter(is_new).cloned().collect();
        add_former_messages(&mut history.former_messages, new, &subject.record.error_message);
        history.former_messages.extend(stated);
    }
}
