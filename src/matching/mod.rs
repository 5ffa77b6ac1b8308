//! Pairs a library's records with today's code.
//!
//! 1. `existing` reads the records, and `code_errors` gathers the throw sites of a scan into errors.
//! 2. The rules in `steps` look for each record's exact text, from the surest rule to the least sure. Within
//!    one rule the best fits go first, and a place that one record has taken is closed to others.
//! 3. `rewording` pairs the records that are left with the errors that have no record, as one assignment.
//! 4. A record whose text still stands somewhere is not gone, though the scan sees no error there: `standing`.
//!    Nor is one whose message a template of its file prints: `templates`.

pub mod code_errors;
mod condition;
mod excerpt;
mod existing;
mod file;
mod page_link;
pub mod printed;
pub mod rewording;
pub mod standing;
mod steps;
pub mod successor;
mod target;
pub mod templates;
mod text;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use code_errors::{CodeError, CodeErrors, ErrorKey};
pub use existing::{Existing, StoredRecord};
use file::IndexedFile;
pub use target::{Target, source_path};
pub use text::starts_of;
pub use wording::{Presence, Wording, WordingFinder};

use crate::model::{CodeFacts, ErrorId, Record};
use crate::scan::Scan;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// Where a record's error is today.
#[derive(Clone)]
pub struct CodeLocation {
    pub source: Arc<SourceFile>,
    pub line: u32,
    /// Nothing where only the text or the throw line was found.
    pub site: Option<ThrowSite>,
    /// Whether the message of `site` replaces the record's.
    pub is_reworded: bool,
}

pub enum Outcome {
    Found(CodeLocation),
    /// With the place that may be its rewording, where that is too unsure to be written.
    Gone(Option<CodeLocation>),
    /// The record says that the error was removed, and it has not come back.
    StillRemoved,
    /// The record's file is outside the part of the checkout that was read.
    NotCovered,
}

pub struct Matches {
    /// One for each of the existing records, in their order.
    pub outcomes: Vec<Outcome>,
    pub errors: CodeErrors,
    /// The records that seem gone, and are of a later commit than the checkout. Their errors are yet to come.
    pub ahead: BTreeSet<usize>,
    claims: Claims,
}

impl Matches {
    /// The errors that have no record, in the order of the code.
    pub fn unrecorded(&self) -> Vec<&CodeError> {
        let mut free: Vec<_> =
            self.errors.all().iter().filter(|error| !self.claims.has(&error.key)).collect();
        free.sort_by_key(|error| (&error.main_site().0.path, error.main_site().1.line));
        free
    }

    /// The index of a record of the error at `site`, in the file `path`.
    pub fn record_of(&self, existing: &Existing, path: &str, site: &ThrowSite) -> Option<usize> {
        let key = ErrorKey::of(site);
        let holder = self.claims.0.get(&key).and_then(|holders| holders.get(path).or(holders.values().min()));
        existing.records.iter().position(|stored| {
            let record = &stored.record;
            let is_here =
                || source_path(record).as_deref() == Some(path) && record.error_message == site.message;
            holder.map_or_else(is_here, |id| *id == record.id)
        })
    }

    /// Gives the record at `index`, which no rule found, the error at `place`.
    pub fn assign(&mut self, index: usize, id: ErrorId, place: CodeLocation) {
        place.site.iter().for_each(|site| self.claims.take(ErrorKey::of(site), &place.source.path, id));
        self.outcomes[index] = Outcome::Found(place);
    }

    /// Moves a scanned record that knows only the declaration of its error to the place that leads for that error.
    /// One that lists other places was put at the declaration by choice.
    pub fn lead_with_throw_site(&mut self, index: usize, record: &Record) {
        let Outcome::Found(place) = &self.outcomes[index] else { return };
        let knows_no_other = record.facts.line_end.is_some() && record.facts.locations.is_empty();
        let site = place.site.as_ref().filter(|_| knows_no_other);
        let Some(error) = site.and_then(|site| self.errors.get(&ErrorKey::of(site))) else { return };
        let is_here = |(source, site): (&Arc<SourceFile>, &ThrowSite)| {
            source.path == place.source.path && site.spans(place.line)
        };
        let (source, site) = error.main_site();
        let is_declared_here = site
            .facts
            .locations
            .iter()
            .any(|other| other.file_path == place.source.path && other.line_number == Some(place.line));
        if is_declared_here
            && !error.sites().any(is_here)
            && self.claims.holder(&error.key, &source.path).is_none_or(|holder| holder == record.id)
        {
            let moved =
                CodeLocation { source: source.clone(), line: site.line, site: Some(site.clone()), ..*place };
            self.assign(index, record.id, moved);
        }
    }

    /// How many different errors the scan found.
    pub fn error_count(&self) -> usize {
        self.errors.all().len()
    }

    /// What the code says of the record `id`, which was found at `place`. Twins share out the sites of their
    /// error: each has those of its own file, and the one with the lowest id has those of other files too.
    pub fn facts(&self, id: ErrorId, place: &CodeLocation) -> Option<CodeFacts> {
        let site = place.site.as_ref()?;
        let key = ErrorKey::of(site);
        let holders = self.claims.0.get(&key)?;
        let first = holders.values().min();
        let sites = self.errors.get(&key).into_iter().flat_map(CodeError::sites);
        let own = sites.filter(|(source, _)| holders.get(&source.path).or(first) == Some(&id));
        Some(code_errors::facts(&place.source.path, site, own))
    }
}

/// For each error that has a record, the record that has taken it in each file.
#[derive(Default)]
struct Claims(HashMap<ErrorKey, HashMap<String, ErrorId>>);

impl Claims {
    fn has(&self, key: &ErrorKey) -> bool {
        self.0.contains_key(key)
    }

    fn holder(&self, key: &ErrorKey, path: &str) -> Option<ErrorId> {
        self.0.get(key)?.get(path).copied()
    }

    fn take(&mut self, key: ErrorKey, path: &str, id: ErrorId) {
        self.0.entry(key).or_default().entry(path.to_owned()).or_insert(id);
    }
}

/// A place that a rule proposes for a record.
struct Candidate {
    record: usize,
    score: f32,
    place: CodeLocation,
}

/// All that the rules can look at.
struct Search<'a> {
    scan: &'a Scan<'a>,
    existing: &'a Existing,
    /// The files that have throw sites, and those that records name.
    files: BTreeMap<String, IndexedFile>,
    errors: CodeErrors,
    targets: Vec<Target<'a>>,
    outcomes: Vec<Outcome>,
    claims: Claims,
}

pub fn match_records(scan: &Scan, existing: &Existing) -> Matches {
    let targets: Vec<_> =
        existing.records.par_iter().map(|stored| Target::of_record(&stored.record)).collect();

    let covers = |path: &str| scan.checkout.covers(path);
    let outcome = |(target, stored): (&Target, &StoredRecord)| match &target.path {
        Some(path) if !covers(path) => Outcome::NotCovered,
        _ if stored.record.history.has_ended() => Outcome::StillRemoved,
        _ => Outcome::Gone(None),
    };
    let outcomes = targets.iter().zip(&existing.records).map(outcome).collect();
    let named = targets.iter().filter_map(|target| target.path.as_deref()).filter(|path| covers(path));
    let files = source_files(scan, named.collect());

    let (errors, claims) = (CodeErrors::of(&scan.sources), Claims::default());
    let mut search = Search { scan, existing, files, errors, targets, outcomes, claims };
    search.run();
    let Search { outcomes, errors, claims, .. } = search;
    Matches { ahead: records_ahead(scan, existing, &outcomes), outcomes, errors, claims }
}

fn records_ahead(scan: &Scan, existing: &Existing, outcomes: &[Outcome]) -> BTreeSet<usize> {
    let (Some(git), Some(head)) = (&scan.checkout.git, &scan.checkout.commit) else { return BTreeSet::new() };
    let mut verdicts = HashMap::default();
    let is_ahead = |&index: &usize| {
        let sha = existing.records[index].record.analyzed_sha.as_deref();
        matches!(outcomes[index], Outcome::Gone(_))
            && sha.is_some_and(|sha| *verdicts.entry(sha).or_insert_with(|| git.is_later(sha, &head.sha)))
    };
    (0..outcomes.len()).filter(is_ahead).collect()
}

fn source_files(scan: &Scan, named: BTreeSet<&str>) -> BTreeMap<String, IndexedFile> {
    let file = |source: Arc<SourceFile>| (source.path.clone(), IndexedFile::new(source));
    let mut files: BTreeMap<_, _> = scan.sources.iter().cloned().map(file).collect();
    let others: Vec<_> = named.iter().filter(|path| !files.contains_key(**path)).collect();
    let others: Vec<_> = others.into_par_iter().filter_map(|path| scan.load(path).ok()).collect();
    files.extend(others.into_iter().map(Arc::new).map(file));

    let mut seen = HashSet::default();
    for site in scan.sources.iter().flat_map(|source| &source.sites) {
        for declared in site.facts.locations.iter().filter(|declared| named.contains(&*declared.file_path)) {
            if let (Some(file), Some(line)) = (files.get_mut(&declared.file_path), declared.line_number)
                && seen.insert((&declared.file_path, line, &site.message, &site.code))
            {
                let facts = CodeFacts { function: declared.function.clone(), ..CodeFacts::default() };
                file.declarations.push(ThrowSite { line, last_line: line, facts, ..site.clone() });
            }
        }
    }
    files
}

impl<'a> Search<'a> {
    fn run(&mut self) {
        for step in steps::EXACT_TEXT {
            self.accept(step(self));
        }
        self.cover_other_records();
        self.accept(page_link::appended(self));
        self.accept(steps::same_code(self));
        let pairs = steps::reworded(self);
        let (sure, possible): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|(_, is_sure)| *is_sure);
        self.accept(sure.into_iter().map(|(candidate, _)| candidate).collect());
        self.accept(steps::same_statement(self));
        self.accept(steps::still_written(self));
        // The first record takes the template as its message, and the others stand beside it.
        self.accept(steps::in_template(self));
        self.accept(steps::in_template(self));
        for (Candidate { record, place, .. }, _) in possible {
            let is_free = place.site.as_ref().is_some_and(|site| !self.claims.has(&ErrorKey::of(site)));
            if let Outcome::Gone(possible) = &mut self.outcomes[record] {
                *possible = is_free.then_some(place);
            }
        }
    }

    /// The records that no rule has found yet.
    fn left(&self) -> Vec<(usize, &Target<'a>)> {
        let all = self.targets.iter().enumerate();
        all.filter(|(index, _)| matches!(self.outcomes[*index], Outcome::Gone(_))).collect()
    }

    fn own_file(&self, target: &Target) -> Option<&IndexedFile> {
        self.files.get(target.path.as_ref()?)
    }

    fn id(&self, record: usize) -> ErrorId {
        self.existing.records[record].record.id
    }

    fn accept(&mut self, mut candidates: Vec<Candidate>) {
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        for Candidate { record, mut place, .. } in candidates {
            if matches!(self.outcomes[record], Outcome::Found(_)) {
                continue;
            }
            let (target, id, path) = (&self.targets[record], self.id(record), &place.source.path);
            // Two records may well describe one site, if neither has to change for it.
            let is_at_home = target.path.as_ref() == Some(path) && !place.is_reworded;
            let holder = place.site.as_ref().and_then(|site| self.claims.holder(&ErrorKey::of(site), path));
            if !is_at_home && holder.is_some_and(|holder| holder != id) {
                continue;
            }
            let file = self.files.get(path).filter(|_| place.site.is_none());
            let sites = file.map(|file| target.sites_at(file, place.line)).unwrap_or_default();
            place.site = place.site.take().or_else(|| sites.first().copied().cloned());
            let mut keys: Vec<_> = place.site.iter().chain(sites).map(ErrorKey::of).collect();
            if !place.is_reworded {
                keys.extend(target.errors_in(&self.errors).map(|error| error.key.clone()));
            }
            keys.into_iter().for_each(|key| self.claims.take(key, path, id));
            self.outcomes[record] = Outcome::Found(place);
        }
    }

    /// An error has a record also where that lies outside the folder that was read, or says that it was removed.
    fn cover_other_records(&mut self) {
        let is_not_covered = |record: &usize| matches!(self.outcomes[*record], Outcome::NotCovered);
        for record in (0..self.targets.len()).filter(is_not_covered) {
            let (target, id) = (&self.targets[record], self.id(record));
            for error in target.errors_in(&self.errors) {
                self.claims.take(error.key.clone(), target.path.as_deref().unwrap_or(""), id);
            }
        }
        self.accept(steps::restored(self));
    }
}
