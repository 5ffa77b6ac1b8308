//! Pairs a library's records with today's code.
//!
//! The rules in `steps` run from the surest to the least sure, each on the records that are left.
//! Within one rule the best fits go first, and a throw site that one record has taken is closed to others.

mod condition;
mod steps;
mod target;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

pub use target::Target;

use super::Existing;
use crate::diagnostic::Diagnostic;
use crate::model::ErrorId;
use crate::scan::source::Source;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{Checkout, message_text};

/// Where a record's error is today.
#[derive(Clone)]
pub struct CodeLocation {
    pub source: Arc<Source>,
    pub line: u32,
    /// Nothing where only the text or the throw line was found.
    pub site: Option<ThrowSite>,
    /// Whether the message of `site` replaces the record's.
    pub is_reworded: bool,
}

pub enum Outcome {
    Found(CodeLocation),
    Gone,
    /// The record's file is outside the folder that was read.
    NotCovered,
}

pub struct Matches {
    /// One for each of the existing records, in their order.
    pub outcomes: Vec<Outcome>,
    /// Of source files that could not be read or parsed.
    pub warnings: Vec<Diagnostic>,
    scanned: Vec<Arc<Source>>,
    claims: Claims,
}

impl Matches {
    /// The throw sites that have no record. Of a message that a file repeats, the last is taken.
    pub fn unrecorded(&self) -> Vec<(&Source, &ThrowSite)> {
        let mut sites = Vec::new();
        for source in &self.scanned {
            let last: HashMap<_, _> =
                source.sites.iter().enumerate().map(|(at, site)| (&site.message, at)).collect();
            let distinct = source.sites.iter().enumerate().filter(|(at, site)| last[&site.message] == *at);
            let free = distinct.filter(|(_, site)| self.claims.holder(source, site).is_none());
            sites.extend(free.map(|(_, site)| (&**source, site)));
        }
        sites
    }

    /// How many different errors the scan found.
    pub fn error_count(&self) -> usize {
        let distinct =
            |source: &Source| source.sites.iter().map(|site| &site.message).collect::<BTreeSet<_>>().len();
        self.scanned.iter().map(|source| distinct(source)).sum()
    }
}

/// The record that has taken each message of each file.
#[derive(Default)]
struct Claims(HashMap<String, HashMap<String, ErrorId>>);

impl Claims {
    fn holder(&self, source: &Source, site: &ThrowSite) -> Option<ErrorId> {
        self.0.get(&source.path)?.get(&site.message).copied()
    }

    fn take(&mut self, target: &Target, place: &CodeLocation) {
        let here = || place.source.sites.iter().filter(|site| site.spans(place.line));
        let same = here().find(|site| message_text::normalized(&site.message) == target.normalized);
        let site =
            place.site.as_ref().or(same).or_else(|| here().find(|site| target.overlaps(&site.message)));
        let message = site.map_or(&target.record.error_message, |site| &site.message);
        self.0
            .entry(place.source.path.clone())
            .or_default()
            .entry(message.clone())
            .or_insert(target.record.id);
    }
}

/// A place that a rule candidates for a record.
struct Candidate {
    record: usize,
    score: f32,
    place: CodeLocation,
}

/// All that the rules can look at.
struct Search<'a> {
    checkout: &'a Checkout,
    files: Vec<String>,
    scanned: Vec<Arc<Source>>,
    /// The scanned files, and those that records name.
    sources: BTreeMap<String, Arc<Source>>,
    target: Vec<Target<'a>>,
    outcomes: Vec<Outcome>,
    claims: Claims,
}

pub fn match_records(checkout: &Checkout, existing: &Existing) -> Matches {
    let (files, mut warnings) = checkout.files();
    let (scanned, unparsable) = checkout.scan(&files);
    warnings.extend(unparsable);
    let scanned: Vec<_> = scanned.into_iter().map(Arc::new).collect();
    let target: Vec<_> = existing.records.par_iter().map(|stored| Target::new(&stored.record)).collect();

    let mut sources: BTreeMap<_, _> =
        scanned.iter().map(|source| (source.path.clone(), source.clone())).collect();
    let named = target.iter().filter_map(|target| target.path.as_deref());
    let others: BTreeSet<_> =
        named.filter(|path| checkout.covers(path) && !sources.contains_key(*path)).collect();
    let others: Vec<_> = others.into_par_iter().filter_map(|path| checkout.load(path).ok()).collect();
    sources.extend(others.into_iter().map(|source| (source.path.clone(), Arc::new(source))));

    let outcomes = target.iter().map(|target| match &target.path {
        Some(path) if !checkout.covers(path) => Outcome::NotCovered,
        _ => Outcome::Gone,
    });
    let outcomes = outcomes.collect();
    let mut search =
        Search { checkout, files, scanned, sources, target, outcomes, claims: Claims::default() };
    for step in steps::ALL {
        if search.left().is_empty() {
            break;
        }
        search.accept(step(&search));
    }
    Matches { outcomes: search.outcomes, warnings, scanned: search.scanned, claims: search.claims }
}

impl<'a> Search<'a> {
    /// The records that no rule has found yet.
    fn left(&self) -> Vec<(usize, &Target<'a>)> {
        let all = self.target.iter().enumerate();
        all.filter(|(index, _)| matches!(self.outcomes[*index], Outcome::Gone)).collect()
    }

    fn own_file(&self, target: &Target) -> Option<&Arc<Source>> {
        self.sources.get(target.path.as_ref()?)
    }

    fn accept(&mut self, mut candidates: Vec<Candidate>) {
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        for Candidate { record, place, .. } in candidates {
            let target = &self.target[record];
            // Two records may well describe one site, if neither has to change for it.
            let is_own = |site: &ThrowSite| {
                site.message == target.record.error_message || target.was_made_from(&place.source, site)
            };
            let is_at_home =
                target.path.as_ref() == Some(&place.source.path) && place.site.as_ref().is_none_or(is_own);
            let holder = place.site.as_ref().and_then(|site| self.claims.holder(&place.source, site));
            let is_free = is_at_home || holder.is_none_or(|id| id == target.record.id);
            if is_free && matches!(self.outcomes[record], Outcome::Gone) {
                self.claims.take(target, &place);
                self.outcomes[record] = Outcome::Found(place);
            }
        }
    }
}
