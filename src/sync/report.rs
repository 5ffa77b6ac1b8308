//! The lines in which `errbook sync` tells what it found. Each entry is one line, whatever its message holds.

use super::update::{Change, Plan, RecordChange};
use crate::diagnostic::printable;
use crate::scan::source::Source;
use crate::scan::throw_site::ThrowSite;

const LABELS: [(Change, &str); 5] = [
    (Change::None, "unchanged"),
    (Change::Refreshed, "refreshed"),
    (Change::Moved, "moved"),
    (Change::Reworded, "reworded"),
    (Change::Gone, "gone"),
];

pub fn change(entry: &RecordChange) -> String {
    let record = &entry.stored.record;
    let old = record.file_path.as_ref().map(|path| match record.line_number {
        Some(line) => format!("{path}:{line}"),
        None => path.clone(),
    });
    let new = entry.place.map(|place| format!("{}:{}", place.source.path, place.line));
    let mut places: Vec<_> = old.into_iter().chain(new).collect();
    places.dedup();
    let site = entry.place.filter(|place| place.is_reworded).and_then(|place| place.site.as_ref());
    let messages = std::iter::once(&record.error_message).chain(site.map(|site| &site.message));
    let messages: Vec<_> = messages.map(|message| format!("\"{message}\"")).collect();
    let (_, label) = LABELS[entry.change as usize];
    let file = entry.stored.location.file.display();
    printable(&format!("{label:<9} {}  {}  ({file})", places.join(" -> "), messages.join(" -> ")))
        .into_owned()
}

pub fn new_site(source: &Source, site: &ThrowSite) -> String {
    printable(&format!("{:<9} {}:{}  \"{}\"", "new", source.path, site.line, site.message)).into_owned()
}

pub fn totals(plan: &Plan, new: usize) -> String {
    let counts = LABELS.iter().map(|&(change, label)| (plan.count(change), label)).chain([(new, "new")]);
    let counts: Vec<_> =
        counts.filter(|(count, _)| *count > 0).map(|(count, label)| format!("{count} {label}")).collect();
    if counts.is_empty() { "none is in this folder".to_owned() } else { counts.join(", ") }
}
