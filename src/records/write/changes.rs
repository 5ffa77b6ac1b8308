//! Changes to many stored records at once: which fields differ, and the writing of those.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::value::fields_of;
use super::{Edit, Field, RecordsFolder, UpdateFailure};
use crate::diagnostic::Location;
use crate::model::{History, Record};

/// What gives `record` this `history`.
pub fn with_history(record: &Record, history: &History) -> Vec<Field> {
    changed(record, history_fields(&record.history), history_fields(history))
}

/// Those of the `new` fields that differ. A name that the record uses for something of its own is left alone.
pub fn changed(record: &Record, old: Vec<Field>, new: Vec<Field>) -> Vec<Field> {
    let differing = new.into_iter().zip(old).filter(|(new, old)| new != old).map(|(new, _)| new);
    differing.filter(|(name, _)| !record.unknown.contains_key(*name)).collect()
}

pub fn history_fields(history: &History) -> Vec<Field> {
    fields_of(history, History::KEYS)
}

/// Makes the edits of each file together, and returns the failures.
pub fn write(folder: &RecordsFolder, edits: BTreeMap<&Location, Vec<Field>>) -> Vec<UpdateFailure> {
    let mut files: BTreeMap<&Path, Vec<Edit>> = BTreeMap::new();
    for (location, fields) in edits.into_iter().filter(|(_, fields)| !fields.is_empty()) {
        files.entry(&location.file).or_default().push(Edit { location, fields });
    }
    let update =
        |(file, edits): (&Path, Vec<Edit>)| folder.update(file, &edits).err().map(|failure| *failure);
    files.into_par_iter().filter_map(update).collect()
}

pub fn refused_files(failures: &[UpdateFailure]) -> HashSet<&Path> {
    failures.iter().filter_map(|failure| Some(&*failure.diagnostic.location.as_ref()?.file)).collect()
}
