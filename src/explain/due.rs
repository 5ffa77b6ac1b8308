//! Tells whether the code has changed under an explanation.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::library::CodeFile;
use crate::matching::StoredRecord;
use crate::model::Record;
use crate::records::write::{FieldValue, RecordsFolder, UpdateFailure, changes};
use crate::repo::git;
use crate::scan::Checkout;
use crate::scan::source::SourceFile;

/// Notes in each record whose explanation has become due that it has, since `todo` has no checkout to ask.
/// Returns how many there are.
pub fn mark_due(
    folder: &RecordsFolder,
    records: &[StoredRecord],
    checkout: &Checkout,
) -> (usize, Vec<UpdateFailure>) {
    let due = records
        .par_iter()
        .filter(|stored| !stored.record.is_marked_due() && is_due(&stored.record, checkout));
    let mark = |record: &Record| vec![("outdatedSha", FieldValue::optional(record.explained_sha.as_ref()))];
    let edits: BTreeMap<_, _> = due.map(|stored| (&stored.location, mark(&stored.record))).collect();
    (edits.len(), changes::write(folder, edits))
}

/// Whether the function that raises the error differs from what it was at `explainedSha`, in more than comments and
/// layout. The condition is a part of it. False where git cannot give that file.
pub fn is_due(record: &Record, checkout: &Checkout) -> bool {
    let compare = || {
        let (commit, path) = record.explained_sha.as_ref().zip(record.file_path.as_ref())?;
        let at = |commit: &str| {
            let bytes =
                git::run(&checkout.git.as_ref()?.root, &["cat-file", "blob", &format!("{commit}:{path}")]);
            SourceFile::decode(path, &bytes.ok()?).ok()
        };
        // A draft names a commit, so uncommitted changes would make it due as soon as it is written.
        let (then, now) = (at(commit)?, at("HEAD")?);
        Some(then.text != now.text && raising_code(record, then) != raising_code(record, now))
    };
    record.is_marked_due() || compare().unwrap_or(false)
}

/// Outside any function, only the condition can be compared.
fn raising_code(record: &Record, source: SourceFile) -> String {
    let (file, facts) = (CodeFile::new(source), &record.facts);
    let squeezed = |code: &str| code.replace(char::is_whitespace, "");
    let Some(name) = &facts.function else {
        let condition = squeezed(facts.condition.as_deref().unwrap_or(""));
        return if squeezed(file.source.code()).contains(&condition) { condition } else { String::new() };
    };
    let named = file.functions().iter().filter(|function| function.name == *name);
    named
        .flat_map(|function| function.lines.clone())
        .map(|line| squeezed(file.source.code_line(line)))
        .collect()
}
