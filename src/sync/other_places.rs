//! Keeps what people changed in, or deleted from, the `locations` and the `provokedBy` of a record.

use std::collections::BTreeSet;

use super::before::Before;
use super::past_code::PastCode;
use crate::matching::CodeLocation;
use crate::model::credentials::{TextKind, mask};
use crate::model::{CodeFacts, OtherLocation};

/// The test and the texts of the other places stay as they are stored, until the code changes there.
pub fn keep(before: &Before, place: &CodeLocation, facts: &mut CodeFacts, past: &mut PastCode) {
    let (Some(commit), Some(changed)) = (&before.commit, &before.changed) else { return };
    let stored = &before.record.facts;
    let is_test_unchanged =
        stored.provoked_by.as_ref().is_some_and(|test| !changed.contains(&test.file_path));
    if is_test_unchanged && !place.is_reworded {
        facts.provoked_by.clone_from(&stored.provoked_by);
    }
    // A scan that placed the record at a declaration may have known no place that raises it.
    let is_declaration = stored.function.is_none() && stored.locations.is_empty() && facts.function.is_none();
    if before.is_scanned() && !place.is_reworded && !is_declaration {
        leave_out_deleted(before, place, facts, (commit, changed), past);
    }
    let (old_files, new_files) = (
        stored.locations.chunk_by(|a, b| a.file_path == b.file_path),
        facts.locations.chunk_by_mut(|a, b| a.file_path == b.file_path),
    );
    let old_files: Vec<_> = old_files.collect();
    for new in new_files {
        let path = new[0].file_path.clone();
        let Some(old) = old_files.iter().find(|old| old[0].file_path == path && old.len() == new.len())
        else {
            continue;
        };
        for (old, new) in old.iter().zip(new) {
            if old.condition.as_deref().map(|text| mask(text, TextKind::Code)).as_deref()
                == new.condition.as_deref()
            {
                continue;
            }
            let mut is_same_in_code = || {
                let file = past.file(commit, &path)?;
                let then = file.source.sites.iter().find(|site| Some(site.line) == old.line_number)?;
                Some(then.facts.condition == new.condition)
            };
            if old.line_number == new.line_number && !changed.contains(&path)
                || is_same_in_code() == Some(true)
            {
                new.condition.clone_from(&old.condition);
            }
        }
    }
}

/// Takes out of `facts` what the code had at the record's `commit` already, and the record does not name.
fn leave_out_deleted(
    before: &Before,
    place: &CodeLocation,
    facts: &mut CodeFacts,
    (commit, changed): (&str, &BTreeSet<String>),
    past: &mut PastCode,
) {
    let (record, stored) = (before.record, &before.record.facts);
    if stored.provoked_by.is_none() {
        facts.provoked_by.take_if(|test| !changed.contains(&test.file_path));
    }
    let is_own_place = |other: &OtherLocation| {
        Some(&other.file_path) == record.file_path.as_ref() && other.line_number == record.line_number
    };
    // A record that was pointed at another of its places does not list the one that led before.
    if stored.locations.iter().any(is_own_place) {
        return;
    }
    let Some(message) = place.site.as_ref().map(|site| &site.message) else { return };
    facts.locations.retain(|new| {
        let mut old = stored.locations.iter().filter(|old| old.file_path == new.file_path);
        if !changed.contains(&new.file_path) {
            return is_own_place(new) || old.any(|old| old.line_number == new.line_number);
        }
        let is_listed = |line| {
            stored.locations.iter().any(|old| old.file_path == new.file_path && old.line_number == Some(line))
                || Some(&new.file_path) == record.file_path.as_ref() && record.line_number == Some(line)
        };
        let Some(file) = past.file(commit, &new.file_path) else { return true };
        let mut then = file
            .source
            .sites
            .iter()
            .filter(|site| {
                site.message == *message
                    && site.facts.function == new.function
                    && site.facts.condition == new.condition
            })
            .peekable();
        then.peek().is_none() || then.any(|site| is_listed(site.line))
    });
}
