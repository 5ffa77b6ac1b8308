//! Severities that are none of a record's. A page without a severity says "error", so none is dropped in silence.

use std::collections::BTreeSet;

use super::{Reading, summary, wording};
use crate::config::catalogue::CatalogueField::Severity;

/// What linters call the levels below a warning. Under another name than `severity`, such a word may be a category.
const MILD: &[&str] = &["style", "convention", "refactor", "advice", "help", "ignore", "allow", "off"];

/// Takes the mild ones as `info`, and names the rest.
pub fn account_for_unusual(reading: &mut Reading) {
    let mut unknown = BTreeSet::new();
    for row in reading.rows.iter_mut().filter(|row| !row.has("severity")) {
        let stated = row.others.iter().position(|(key, _)| wording::words(key) == ["severity"]);
        let Some((at, word)) = stated.and_then(|at| Some((at, row.others[at].1.as_text()?))) else {
            continue;
        };
        if MILD.contains(&&*word.to_lowercase()) {
            row.others.remove(at);
            row.set(Severity, vec!["info".into()]);
        } else {
            unknown.insert(word.to_owned());
        }
    }
    reading.skipped.extend(summary::listed(
        &Vec::from_iter(unknown),
        "unknown severity, whose pages say \"error\"",
        "unknown severities, whose pages say \"error\"",
    ));
}
