//! Lays records over the entries of catalogues. The record gives the prose, and the entry still gives the message.

use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::{HashMap, HashSet};

use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{self, Diagnostic};
use crate::model::{ErrorId, Rank, Record, Slug};
use crate::records::catalogue::{CatalogueEntry, CatalogueProblem};

pub struct Overlay {
    entries: Vec<CatalogueEntry>,
    /// For each entry, whether a record has taken its place.
    is_covered: Vec<AtomicBool>,
    by_id: HashMap<ErrorId, usize>,
    /// By the library's key and the code.
    by_code: HashMap<(String, String), Vec<usize>>,
    libraries: HashSet<String>,
}

impl Overlay {
    pub fn new(entries: Vec<CatalogueEntry>) -> Self {
        let records = || entries.iter().map(|entry| &entry.record).enumerate();
        let mut by_code: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, record) in records() {
            if let Some(code) = &record.error_code {
                by_code.entry((record.repo.key(), code.clone())).or_default().push(index);
            }
        }
        Self {
            is_covered: entries.iter().map(|_| AtomicBool::new(false)).collect(),
            by_id: records().map(|(index, record)| (record.id, index)).collect(),
            by_code,
            libraries: records().map(|(_, record)| record.repo.key()).collect(),
            entries,
        }
    }

    /// Makes `record` the whole of its error, if it adds to an entry. Returns a warning where it seems meant to,
    /// and there is no such entry. It then keeps a page of its own, so that no prose is lost.
    pub fn apply(&self, record: &mut Record, id_is_stated: bool) -> Option<Diagnostic> {
        if self.entries.is_empty() || !self.libraries.contains(&record.repo.key()) {
            return None;
        }
        let index = match self.find(record) {
            Ok(index) => index?,
            Err(warning) => return Some(*warning),
        };
        self.is_covered[index].store(true, Ordering::Relaxed);
        let entry = &self.entries[index].record;
        // Links to the id that the record had by itself keep working.
        if id_is_stated && record.id != entry.id {
            record.aliases.extend(Slug::parse(&record.id.to_string()));
        }
        if record != entry {
            let own = std::mem::replace(record, entry.clone());
            record.merge(own, Rank::LaterWins);
        }
        None
    }

    fn find(&self, record: &Record) -> Result<Option<usize>, Box<Diagnostic>> {
        let Some(code) = record.error_code.as_ref().filter(|_| !self.by_id.contains_key(&record.id)) else {
            return Ok(self.by_id.get(&record.id).copied());
        };
        let candidates = self.by_code.get(&(record.repo.key(), code.clone())).map_or(&[][..], Vec::as_slice);
        let message = |index: &usize| &self.entries[*index].record.error_message;
        let same_message = candidates.iter().find(|index| *message(index) == record.error_message);
        // A throw site that adds a sentence of its own to a code is an error of its own.
        let is_own_error = record.has_message() && record.file_path.is_some();
        match (same_message, candidates) {
            (Some(index), _) => Ok(Some(*index)),
            _ if is_own_error => Ok(None),
            (None, [only]) => Ok(Some(*only)),
            (None, []) if record.has_message() => Ok(None),
            (None, []) => {
                let codes = self.by_code.keys().filter(|(library, _)| *library == record.repo.key());
                let meant = diagnostic::nearest(code, codes.map(|(_, code)| code.as_str()));
                let problem = CatalogueProblem::NotInCatalogue {
                    repo: record.repo.clone(),
                    entry: format!("with the code `{code}`"),
                };
                let warning = Diagnostic::warning(problem).helps(meant.map(did_you_mean));
                Err(warning.help("to keep the page of a code that has left the catalogue, give the record an `errorMessage`").into())
            }
            (None, several) => {
                let choices =
                    several.iter().take(5).map(|index| format!("errorMessage = {:?}", message(index)));
                Err(Diagnostic::warning(CatalogueProblem::SeveralMessages { code: code.clone() })
                    .helps(choices)
                    .into())
            }
        }
    }

    /// The entries that no record adds to.
    pub fn uncovered(&self) -> impl Iterator<Item = &CatalogueEntry> {
        let entries = self.entries.iter().zip(&self.is_covered);
        entries.filter(|(_, is_covered)| !is_covered.load(Ordering::Relaxed)).map(|(entry, _)| entry)
    }
}
