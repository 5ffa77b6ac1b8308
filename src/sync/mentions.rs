//! Keeps the mentions of stored records true to the docs, comments and tests. They never make a check fail.

use rayon::prelude::*;

use super::past_code::PastCode;
use super::plan::{Change, Plan, RecordChange};
use crate::mentions::{Finder, Subject};
use crate::model::Mention;
use crate::scan::Scan;

impl Plan<'_> {
    /// With `keeps_edits`, a mention stays as it is stored until its file changes.
    pub fn refresh_mentions(&mut self, scan: &Scan, finder: &Finder, keeps_edits: bool) {
        self.entries.par_iter_mut().for_each(|entry| entry.mentions = wanted(entry, scan, finder));
        let mut past = PastCode::of(scan);
        for entry in &mut self.entries {
            let record = &entry.stored.record;
            let Some(mentions) = entry.mentions.as_mut().filter(|mentions| **mentions != record.mentions)
            else {
                continue;
            };
            let commit =
                record.analyzed_sha.as_deref().filter(|_| keeps_edits && !record.mentions.is_empty());
            if let Some(changed) = commit.and_then(|commit| past.changed_since(commit)) {
                for mention in
                    mentions.iter_mut().filter(|it| it.path().is_some_and(|path| !changed.contains(path)))
                {
                    let stored =
                        record.mentions.iter().find(|old| old.kind == mention.kind && old.url == mention.url);
                    stored.into_iter().for_each(|stored| mention.clone_from(stored));
                }
            }
            if entry.change == Change::None && entry.has_new_mentions() {
                entry.change = Change::Refreshed;
            }
        }
    }
}

impl RecordChange<'_> {
    /// Links go to the record's commit, so lines that have only moved are still right.
    pub(super) fn has_new_mentions(&self) -> bool {
        let said = |it: &Mention| {
            let url = if it.is_from_code() { it.path() } else { it.url.as_deref() };
            (url.map(str::to_owned), it.title.clone(), it.excerpt.clone())
        };
        let stored = self.stored.record.mentions.iter();
        self.mentions.as_ref().is_some_and(|mentions| !mentions.iter().map(said).eq(stored.map(said)))
    }
}

/// Nothing where the record is to keep those that it has.
fn wanted(entry: &RecordChange, scan: &Scan, finder: &Finder) -> Option<Vec<Mention>> {
    let (record, place) = (&entry.stored.record, entry.place?);
    // As with facts, a record that no scan wrote gets them only when it is rewritten anyway.
    let is_scanned = record.facts.line_end.is_some() || entry.change != Change::None;
    if !is_scanned || record.unknown.contains_key("mentions") {
        return None;
    }
    let mut found =
        finder.mentions(Subject { file: &place.source, site: place.site.as_ref()?, facts: &entry.facts });
    let is_same = |a: &Mention, b: &Mention| a.kind == b.kind && a.path() == b.path() && a.title == b.title;
    // Someone who took code out of a record does not want it back by another way.
    if record.source_code.is_none() || entry.edits.is_some_and(|edits| edits.excerpt.is_some()) {
        found.retain(|new| !new.is_from_code() || record.mentions.iter().any(|old| is_same(old, new)));
    }
    // Issues, pages on the web and files that were not read are not a sync's to judge.
    let is_kept =
        |old: &&Mention| old.is_hidden() || old.path().is_none_or(|path| !scan.checkout.covers(path));
    found.retain(|new| !record.mentions.iter().filter(is_kept).any(|old| is_same(old, new)));
    let mut mentions: Vec<Mention> =
        found.into_iter().chain(record.mentions.iter().filter(is_kept).cloned()).collect();
    // The stored order is that of the page, and stays where nothing else has changed.
    if mentions.len() == record.mentions.len() && mentions.iter().all(|new| record.mentions.contains(new)) {
        mentions.clone_from(&record.mentions);
    }
    Some(mentions)
}
