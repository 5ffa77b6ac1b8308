//! The fields that a sync writes into a record. None of them gives the record another id or address.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::plan::RecordChange;
use crate::matching::{CodeLocation, Target};
use crate::model::{Record, message};
use crate::new_records::excerpt_fields;
use crate::records::write::changes::changed;
use crate::records::write::{self, Field, FieldValue};

/// What brings the record of `entry` to its `place` at the commit `sha`.
pub fn at_place(entry: &RecordChange, place: &CodeLocation, sha: Option<&str>) -> Vec<Field> {
    let (record, source) = (&*entry.stored.record, &*place.source);
    let is_in_other_file = record.file_path.as_ref() != Some(&source.path);
    let mut fields = Vec::new();
    if !entry.stored.id_is_stated && (is_in_other_file || place.is_reworded || entry.code.is_some()) {
        fields.push(("id", FieldValue::text(record.id)));
    }
    fields.extend(entry.code.map(|code| ("errorCode", FieldValue::text(code))));
    if let Some(site) = place.site.as_ref().filter(|_| place.is_reworded) {
        fields.push(("errorMessage", FieldValue::text(&site.message)));
        if record.message_pattern.is_some() {
            fields.push(("messagePattern", FieldValue::Text(message::pattern(&site.message))));
        }
    }
    fields.extend(new_class(record, place).map(|class| ("errorClass", FieldValue::text(class))));
    fields.extend(status_and_severity(entry, place));
    if is_in_other_file {
        fields.push(("filePath", FieldValue::text(&source.path)));
    }
    if record.line_number != Some(place.line) {
        fields.push(("lineNumber", FieldValue::Number(place.line)));
    }
    fields.extend(changed(record, write::fact_fields(&record.facts), write::fact_fields(&entry.facts)));
    let edited = entry.edits.and_then(|edits| edits.excerpt.clone());
    let new_mentions = entry.mentions.as_deref().filter(|mentions| *mentions != record.mentions);
    fields.extend(new_mentions.map(write::mentions_field));
    let [code, start, end] = excerpt_fields(edited.or_else(|| source.excerpt(place.line)).as_ref());
    // A record that gives its line and quotes nothing does so by choice.
    if record.source_code.is_some() || record.line_number.is_none() {
        fields.extend([code, start, end]);
    } else if record.source_code_start.or(record.source_code_end).is_some() {
        fields.extend([start, end]);
    }
    // Outside git there is no commit to link to, and the old one no longer has these lines.
    if record.analyzed_sha.as_deref() != sha {
        fields.push(("analyzedSha", FieldValue::optional(sha)));
    }
    if let Some(url) = &record.github_url {
        fields.push(("githubUrl", FieldValue::optional(moved_url(url, record, place, sha))));
    }
    fields
}

/// The HTTP status and the severity that the code gives a scanned record, where it does not have them.
/// A severity that the record states is a person's judgement, and stays.
pub fn status_and_severity(entry: &RecordChange, place: &CodeLocation) -> Vec<Field> {
    let record = &entry.stored.record;
    let Some(site) = place.site.as_ref().filter(|_| record.facts.line_end.is_some()) else {
        return Vec::new();
    };
    let is_kept = entry.edits.is_some_and(|edits| edits.keeps_status);
    let status = site.http_status.filter(|status| Some(*status) != record.http_status && !is_kept);
    let status = status.map(|status| ("httpStatus", FieldValue::Number(status.into())));
    let is_warning = site.is_warning && record.severity.is_none();
    status.into_iter().chain(is_warning.then(|| ("severity", FieldValue::text("warning")))).collect()
}

/// Whether a sync would write any of the facts of `entry`.
pub fn has_new_facts(entry: &RecordChange) -> bool {
    let record = &entry.stored.record;
    record.facts != entry.facts
        && !changed(record, write::fact_fields(&record.facts), write::fact_fields(&entry.facts)).is_empty()
}

/// The class that is thrown now, where the record's was taken from its throw line and has left it.
fn new_class<'a>(record: &Record, place: &'a CodeLocation) -> Option<&'a String> {
    let (old, new) = (record.error_class.as_ref()?, place.site.as_ref()?.class.as_ref()?);
    let was_thrown = Target::of_record(record).quote?.throw_line().contains(old);
    (was_thrown && !old.ends_with(new) && place.source.line(place.line).contains(new)).then_some(new)
}

const PATH_ESCAPES: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `url` with its commit, path and lines brought up to date, in the form that it had.
/// Nothing where it names a commit and there is none to put in its place.
fn moved_url(url: &str, record: &Record, place: &CodeLocation, sha: Option<&str>) -> Option<String> {
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let escape = |path: &str| utf8_percent_encode(path, PATH_ESCAPES).to_string();
    let old_paths = record.file_path.iter().flat_map(|path| [escape(path), path.clone()]);
    let start = old_paths.filter_map(|path| address.strip_suffix(&path)).next();
    let Some((repository, revision)) = start.and_then(|start| start.strip_suffix('/')?.rsplit_once('/'))
    else {
        return Some(url.to_owned());
    };
    let is_commit = revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
    let revision = if is_commit { sha? } else { revision };
    let lines = match (fragment.split_once('-'), place.source.excerpt(place.line)) {
        _ if fragment.is_empty() => String::new(),
        (Some((_, end)), Some(excerpt)) => {
            format!("#L{}-{}{}", excerpt.start, if end.starts_with('L') { "L" } else { "" }, excerpt.end)
        }
        _ => format!("#L{}", place.line),
    };
    Some(format!("{repository}/{revision}/{}{lines}", escape(&place.source.path)))
}
