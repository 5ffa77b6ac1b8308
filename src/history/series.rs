//! What one series of releases says of the errors in its files.

use std::collections::{HashMap, HashSet};

use indicatif::ProgressBar;

use super::chronicle::Chronicle;
use super::release_reader::ReleaseReader;
use super::timeline::Timeline;
use super::{Selection, corrections, subjects};
use crate::matching::{CodeErrors, ErrorKey, Existing, Matches, printed};
use crate::model::History;
use crate::new_records::NewRecord;
use crate::scan::Scan;

pub struct SeriesHistory {
    /// Of today's errors.
    pub present: HashMap<ErrorKey, History>,
    /// The records of the errors that only earlier releases are seen to raise.
    pub unseen: Vec<NewRecord>,
    /// What existing records are to say, each with its index.
    pub stated: Vec<(usize, History)>,
}

impl SeriesHistory {
    pub fn read(
        scan: &Scan,
        existing: &Existing,
        matches: &Matches,
        (selection, series): (&Selection, usize),
        reader: &mut ReleaseReader,
        progress: &ProgressBar,
    ) -> Self {
        let (releases, parsed) = (&selection.releases, &selection.to_read[series]);
        let own_releases = &releases.series[series].releases;
        let mut timeline = Timeline::new(own_releases);
        let mut next_release = || CodeErrors::by(&reader.next_release(progress), printed::key);
        for &index in parsed {
            timeline.advance(index, next_release());
        }
        let mut today = scan.sources.clone();
        today.retain(|source| releases.series_of(&source.path) == series);
        timeline.advance(own_releases.len(), CodeErrors::by(&today, printed::key));
        for release in selection.to_parse(series).skip(parsed.len()) {
            timeline.add_pre_release(release, &next_release());
        }

        let (indexes, subjects) = subjects::of(existing, matches, (releases, series), &mut timeline);
        let Timeline { lives, by_key, errors, .. } = timeline;
        let chronicle = Chronicle::new(scan, &matches.errors, (releases, series), parsed, lives);
        let mut present = HashMap::new();
        for error in errors.all() {
            let history = chronicle.history(by_key[&error.key]);
            present.extend(error.sites().map(|(_, site)| (ErrorKey::of(site), history.clone())));
        }
        let recorded: HashSet<_> = subjects.iter().map(|subject| subject.life).collect();
        let unseen = by_key
            .iter()
            .filter(|(key, life)| errors.with_message(&key.message).is_empty() && !recorded.contains(*life))
            .filter_map(|(_, &life)| chronicle.record_of_unseen(life, scan))
            .filter(|record| !chronicle.is_raised_today(&record.site.message))
            .collect();
        let stated = indexes.into_iter().zip(corrections::histories(&chronicle, &subjects)).collect();
        Self { present, unseen, stated }
    }
}
