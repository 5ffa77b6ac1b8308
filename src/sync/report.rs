//! The lines in which `errbook sync` tells what it found. Each entry is one line, whatever its message holds.

use super::edits::Conflict;
use super::plan::{Change, Plan, RecordChange};
use crate::diagnostic::{printable, shown_path};
use crate::matching::CodeLocation;
use crate::scan::throw_site::ThrowSite;
use crate::text::counted;

/// In the order of [`Change`].
const LABELS: [(Change, &str); 9] = [
    (Change::None, "unchanged"),
    (Change::Refreshed, "refreshed"),
    (Change::Moved, "moved"),
    (Change::Restored, "restored"),
    (Change::Reworded, "reworded"),
    (Change::Retired, "retired"),
    (Change::Disputed, "disputed"),
    (Change::Gone, "gone"),
    (Change::Refused, "refused"),
];

pub fn change(entry: &RecordChange) -> String {
    let (record, place) = (&entry.stored.record, entry.place.filter(|_| entry.change != Change::Refused));
    let old = record.file_path.as_ref().map(|path| match record.line_number {
        Some(line) => format!("{path}:{line}"),
        None => path.clone(),
    });
    let new = place.map(|place| format!("{}:{}", place.source.path, place.line));
    let mut places: Vec<_> = old.into_iter().chain(new).collect();
    places.dedup();
    let site = place.filter(|place| place.is_reworded).and_then(|place| place.site.as_ref());
    let messages = std::iter::once(&record.error_message).chain(site.map(|site| &site.message));
    let mut text = messages.map(|message| format!("\"{message}\"")).collect::<Vec<_>>().join(" -> ");
    if let (Some(old), Some(new), Some(_)) = (&record.error_code, entry.code, place) {
        text += &format!("  {old} -> {new}");
    }
    let (_, label) = LABELS[entry.change as usize];
    let file = shown_path(&entry.stored.location.file);
    printable(&format!("{label:<9} {}  {text}  ({file})", places.join(" -> "))).into_owned()
}

/// The lines that go under that of a record in which a person and the code have changed the same field.
pub fn conflicts(entry: &RecordChange) -> Vec<String> {
    let file = shown_path(&entry.stored.location.file);
    let line = |Conflict { field, now }: &Conflict| {
        let now = now.as_ref().map_or("changed too".to_owned(), |now| format!("\"{now}\" now"));
        printable(&format!("{:<9} the edited `{field}`, though the code has {now}  ({file})", "kept"))
            .into_owned()
    };
    entry.conflicts().iter().map(line).collect()
}

/// What to do about the records that do not say what the code does.
pub fn edit_notes(plan: &Plan) -> Vec<String> {
    let edited =
        plan.entries.iter().filter(|entry| entry.edits.is_some_and(|edits| !edits.is_empty())).count();
    let kept = format!(
        "{} text that the code does not give; `errbook sync --overwrite` replaces it",
        counted(edited, "record keeps", "records keep")
    );
    let disputed = "to settle a disputed message, put the code's new wording in the record's `errorMessage` and its \
                    old one in `formerMessages`, or run `errbook sync --overwrite`";
    let notes = [(edited, kept), (plan.count(Change::Disputed), disputed.to_owned())];
    notes.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note).collect()
}

pub fn new_site(path: &str, site: &ThrowSite) -> String {
    printable(&format!("{:<9} {path}:{}  \"{}\"", "new", site.line, site.message)).into_owned()
}

/// The line that goes under that of a record which is gone.
pub fn possible_rewording(place: &CodeLocation) -> Option<String> {
    Some(format!(
        "{}  (a possible rewording of the above)",
        new_site(&place.source.path, place.site.as_ref()?)
    ))
}

pub fn totals(plan: &Plan, new: usize) -> String {
    let counts = LABELS.iter().map(|&(change, label)| (plan.count(change), label)).chain([(new, "new")]);
    let counts: Vec<_> =
        counts.filter(|(count, _)| *count > 0).map(|(count, label)| format!("{count} {label}")).collect();
    let totals = if counts.is_empty() { "none is in this folder".to_owned() } else { counts.join(", ") };
    match plan.entries.iter().filter(|entry| entry.possible_rewording.is_some()).count() {
        0 => totals,
        count => format!("{totals}; {}", counted(count, "possible rewording", "possible rewordings")),
    }
}
