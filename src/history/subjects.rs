//! Tells which life each stored record is about.

use std::collections::HashMap;

use super::corrections::Subject;
use super::timeline::{Life, Stage, Timeline};
use crate::matching::{Existing, Matches, Outcome, printed, source_path};
use crate::model::{History, Record};
use crate::releases::{Release, Releases, Sought, index_of, paths};
use crate::scan::message_text;

/// The records of one series that have a life, each with its index among the `existing`.
/// One that names releases, and whose error no scan has seen, gets a life in `timeline`.
pub fn of<'a>(
    existing: &'a Existing,
    matches: &Matches,
    (releases, series): (&Releases, usize),
    timeline: &mut Timeline,
) -> (Vec<usize>, Vec<Subject<'a>>) {
    let own_releases = &releases.series[series].releases;
    // Of lives with one message, the one that lasted longest counts.
    let mut in_order: Vec<_> = timeline.lives.iter().enumerate().collect();
    in_order.sort_by_key(|(_, life)| life.last_stage().last);
    let mut by_message = HashMap::new();
    for (index, life) in in_order {
        let spellings =
            life.stages.iter().flat_map(|stage| stage.sought.messages.iter().chain([&stage.message]));
        by_message.extend(spellings.map(|message| (message_text::normalized(message), index)));
    }
    let subject = |(index, outcome): (usize, &Outcome)| {
        let record = &*existing.records[index].record;
        let place = match outcome {
            _ if matches.ahead.contains(&index) => return None,
            Outcome::Found(place) => Some(place),
            Outcome::Gone(None) | Outcome::StillRemoved => None,
            Outcome::Gone(Some(_)) | Outcome::NotCovered => return None,
        };
        let path =
            place.map(|place| place.source.path.clone()).or_else(|| source_path(record)).unwrap_or_default();
        if releases.series_of(&path) != series {
            return None;
        }
        let mut history = record.history.clone();
        releases.add_series_name(&path, &mut history);
        let key = place.and_then(|place| Some(printed::key(&place.source, place.site.as_ref()?)));
        let life = key.and_then(|key| timeline.by_key.get(&key).copied());
        let life = life.or_else(|| by_message.get(&message_text::normalized(&record.error_message)).copied());
        let life = life.or_else(|| {
            timeline.lives.push(stated_life(record, &history, &path, place.is_some(), own_releases)?);
            Some(timeline.lives.len() - 1)
        })?;
        // A record that has only fallen behind its error is for `sync` to follow.
        let is_behind = matches!(outcome, Outcome::Gone(_))
            && timeline.lives[life].last_stage().last == own_releases.len();
        (!is_behind).then_some((index, Subject { record, history, life, is_present: place.is_some() }))
    };
    matches.outcomes.iter().enumerate().filter_map(subject).unzip()
}

/// What a record that a scan has dated says of its own life.
fn stated_life(
    record: &Record,
    history: &History,
    path: &str,
    is_present: bool,
    releases: &[Release],
) -> Option<Life> {
    record.analyzed_sha.as_ref()?;
    let known = match &history.removed_in {
        Some(name) => index_of(releases, name)?.checked_sub(1)?,
        None if is_present && history.since.as_ref().or(history.at_least_since.as_ref()).is_some() => {
            releases.len()
        }
        None => return None,
    };
    let sought = Sought::new(
        &record.error_message,
        record.source_code.as_deref().unwrap_or(""),
        paths(path, &record.facts),
    );
    let stage = Stage { message: record.error_message.clone(), sought, first: known, last: known };
    Some(Life { stages: vec![stage], ..Life::default() })
}
