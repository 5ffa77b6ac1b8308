//! Finds what people changed in the records, so that a sync keeps it.
//!
//! Nothing is stored for this. A value counts as edited if it is not what the code gave at the record's commit.
//! An earlier errbook may have read that code in another way, so a value that only quotes the code follows it
//! once the quoted lines change.

use std::collections::BTreeSet;

use super::before::{Before, is_intact};
use super::excerpt_edits::{self, Doubt, is_redacted};
use super::other_places;
use super::past_code::PastCode;
use crate::matching::{CodeLocation, Existing, Matches, Outcome};
use crate::model::credentials::{TextKind, mask};
use crate::model::{CodeFacts, Record};
use crate::scan::Scan;
use crate::scan::source::Excerpt;
use crate::scan::throw_site::ThrowSite;

/// What one record keeps against the code.
#[derive(Default)]
pub struct Edits {
    /// Today's facts with the edited ones in their place, if there are any.
    pub facts: Option<CodeFacts>,
    /// Likewise for the excerpt.
    pub excerpt: Option<Excerpt>,
    pub keeps_code: bool,
    pub keeps_status: bool,
    /// The code's message has changed, and the record has one of its own.
    pub is_disputed: bool,
    pub conflicts: Vec<Conflict>,
}

/// A field that both a person and the code have changed.
pub struct Conflict {
    pub field: &'static str,
    /// What the code gives now, unless that is nothing or too long for a line.
    pub now: Option<String>,
}

impl Edits {
    /// One for each of the existing records. A record whose message alone was corrected gets its place in
    /// `matches`, as not reworded.
    pub fn find(scan: &Scan, existing: &Existing, matches: &mut Matches) -> Vec<Self> {
        let mut all: Vec<Self> = existing.records.iter().map(|_| Self::default()).collect();
        let path = |index: usize| &existing.records[index].record.file_path;
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_key(|&index| path(index));
        let mut past = PastCode::of(scan);
        for same_file in order.chunk_by(|&a, &b| path(a) == path(b)) {
            for &index in same_file {
                let record = &existing.records[index].record;
                all[index] = Self::of(record, index, scan, matches, &mut past);
                if all[index].is_empty() && !all[index].is_disputed {
                    matches.lead_with_throw_site(index, record);
                }
            }
            past.forget_files();
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_none() && self.excerpt.is_none() && !self.keeps_code && !self.keeps_status
    }

    fn of(record: &Record, index: usize, scan: &Scan, matches: &mut Matches, past: &mut PastCode) -> Self {
        let mut edits = Self::default();
        let (before, mut place) = match &matches.outcomes[index] {
            Outcome::Found(place) if agrees(record, place, matches) => return edits,
            Outcome::Found(place) => (Before::of(record, past), place.clone()),
            Outcome::Gone(_) => {
                let before = Before::of(record, past);
                let Some(place) = before.unrecorded_place(scan, matches) else { return edits };
                matches.assign(index, record.id, place.clone());
                (before, place)
            }
            Outcome::StillRemoved | Outcome::NotCovered => return edits,
        };
        if let Some(site) = &place.site {
            if place.is_reworded && before.had_message_of(&place.source, site) {
                place.is_reworded = false;
            }
            if place.is_reworded && before.has_own_message(&place.source, site) {
                edits.is_disputed = true;
                edits.conflicts.push(Conflict { field: "errorMessage", now: Some(site.message.clone()) });
            }
            // Lines that were added to the excerpt or taken out of it make another one seem the throw line.
            if let Some(old) = before.site().filter(|_| before.is_scanned()) {
                place.line = site.line + record.line_number.map_or(0, |line| line - old.line);
                place.line = place.line.min(site.last_line);
            }
            edits.keep_code(&before, site);
            edits.keep_status(&before, site);
        }
        if let Some(facts) = matches.facts(record.id, &place) {
            edits.keep_facts(&before, &place, facts, past);
        }
        edits.keep_excerpt(&before, &place);
        matches.outcomes[index] = Outcome::Found(place);
        edits
    }

    fn keep_code(&mut self, before: &Before, site: &ThrowSite) {
        let stored = &before.record.error_code;
        if stored.is_none() || site.code.is_none() || *stored == site.code || !before.is_scanned() {
            return;
        }
        let then = before.site().map(|old| &old.code).filter(|code| code.is_some());
        self.keeps_code = before.is_all_unchanged() || then.is_some_and(|then| then != stored);
        if self.keeps_code && !before.is_all_unchanged() && then != Some(&site.code) {
            self.conflicts.push(Conflict { field: "errorCode", now: site.code.clone() });
        }
    }

    fn keep_status(&mut self, before: &Before, site: &ThrowSite) {
        let (Some(stored), Some(now)) = (before.record.http_status, site.http_status) else { return };
        let then = before.site().and_then(|old| old.http_status);
        let mut files =
            site.facts.locations.iter().map(|place| &place.file_path).chain(&before.record.file_path);
        let has_changed =
            before.changed.as_ref().is_some_and(|changed| files.any(|path| changed.contains(path)));
        self.keeps_status = stored != now && then.map_or(!has_changed, |then| then != stored);
    }

    fn keep_facts(&mut self, before: &Before, place: &CodeLocation, today: CodeFacts, past: &mut PastCode) {
        let (record, mut facts) = (before.record, today.clone());
        let old_text = before.file.as_ref().map(|file| &*file.source.text).or(record.source_code.as_deref());
        let texts = Texts { old: old_text.unwrap_or(""), new: &place.source.text };
        let is_unchanged = match &before.file {
            Some(_) => texts.old == texts.new,
            None => is_intact(record, &place.source),
        };
        let (mut stored, mut then) = (record.facts.clone(), before.site().map(|site| site.facts.clone()));
        for (field, of) in TEXT_FACTS {
            let (stored, then) = (of(&mut stored).take(), then.as_mut().map(|then| of(then).take()));
            let now = of(&mut facts);
            let is_same_in_code = is_unchanged || then.as_ref() == Some(&*now);
            let is_kept = match &stored {
                // It was deleted, unless the record never had the code's facts.
                None => is_same_in_code && before.is_scanned() && before.file.is_some(),
                Some(stored) => {
                    let is = |text: Option<&str>| text == Some(&*mask(stored, TextKind::Code));
                    let is_from_code = is(now.as_deref()) || is(then.as_ref().and_then(Option::as_deref));
                    !is_from_code && (is_same_in_code || !texts.has_left(stored))
                }
            };
            if is_kept {
                let stood_there = then.is_none() && now.as_deref().is_some_and(|now| quotes(texts.old, now));
                if !is_same_in_code && !stood_there {
                    self.conflicts.push(Conflict { field, now: now.clone() });
                }
                *now = stored;
            }
        }
        other_places::keep(before, place, &mut facts, past);
        self.facts = (facts != today).then_some(facts);
    }

    fn keep_excerpt(&mut self, before: &Before, place: &CodeLocation) {
        let record = before.record;
        let Some(stored) = record.source_code.as_deref() else { return };
        let edited = match before.file.as_deref().zip(record.line_number) {
            Some(old) if before.is_scanned() => {
                excerpt_edits::carry_over(stored, old, (&place.source, place.line))
            }
            _ => {
                let in_doubt =
                    if before.is_lost && before.is_scanned() { Doubt::Cut } else { Doubt::TakeCode };
                excerpt_edits::carry_over_marked(stored, &place.source, place.line, in_doubt)
            }
        };
        let Some(edited) = edited else { return };
        self.conflicts.extend(edited.has_conflict.then_some(Conflict { field: "sourceCode", now: None }));
        self.excerpt = Some(edited.excerpt);
    }
}

type TextFact = (&'static str, fn(&mut CodeFacts) -> &mut Option<String>);

const TEXT_FACTS: [TextFact; 4] = [
    ("function", |facts| &mut facts.function),
    ("signature", |facts| &mut facts.signature),
    ("condition", |facts| &mut facts.condition),
    ("functionDoc", |facts| &mut facts.function_doc),
];

/// Whether the record says just what the code does, as most do. Git need not be asked about those.
fn agrees(record: &Record, place: &CodeLocation, matches: &Matches) -> bool {
    let stored = record.source_code.as_deref().map(str::trim_end);
    !place.is_reworded
        && place.site.as_ref().is_none_or(|site| site.code.is_none() || site.code == record.error_code)
        && place
            .site
            .as_ref()
            .is_none_or(|site| site.http_status.is_none() || site.http_status == record.http_status)
        && matches.facts(record.id, place).is_none_or(|facts| facts == record.facts)
        && stored.is_none_or(|stored| {
            place.source.excerpt(place.line).is_some_and(|excerpt| excerpt.code.trim_end() == stored)
        })
}

/// A file, or what is known of it, at the record's commit and today.
struct Texts<'a> {
    old: &'a str,
    new: &'a str,
}

impl Texts<'_> {
    /// Whether `fact` quotes lines that have changed since.
    fn has_left(&self, fact: &str) -> bool {
        let today: BTreeSet<&str> = self.new.lines().map(str::trim).collect();
        let remaining = || self.old.lines().filter(|line| today.contains(line.trim())).collect::<String>();
        quotes(self.old, fact) && !is_redacted(fact, self.new) && !quotes(&remaining(), fact)
    }
}

/// Signs and negations do not count, since `assert size > 0` gives the condition `size <= 0`.
fn quotes(code: &str, fact: &str) -> bool {
    let bare = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || "<>=!()&|*/#".contains(c));
        words.filter(|word| !["not", "and", "or"].contains(word)).collect::<String>()
    };
    bare(code).contains(&bare(fact))
}
