//! Writes a checked answer into its record, and into no other.

use std::sync::{Mutex, PoisonError};

use super::Task;
use super::answer::{Answer, FIELDS};
use crate::config::Settings;
use crate::diagnostic::Failure;
use crate::fs::digest;
use crate::model::Record;
use crate::records::read::{self, Item};
use crate::records::write::{Edit, Field, FieldValue, RecordsFolder};
use crate::scan::Checkout;
use crate::text::delimiter;

/// Whether the record has no prose, or only a draft that nobody has reviewed or changed.
pub fn may_write(record: &Record) -> bool {
    let is_untouched = || {
        let Record { documentation, solutions, example_fix, trigger_scenarios, common_situations, .. } =
            record;
        let texts = documentation
            .iter()
            .chain(solutions)
            .chain(example_fix)
            .chain(trigger_scenarios)
            .chain(common_situations);
        record.draft_digest == Some(digest_of(texts))
            && record.sections.is_empty()
            && record.prevention_tips.is_empty()
    };
    record.reviewed != Some(true) && (!record.is_explained() || is_untouched())
}

/// White space does not count, since formatters change it.
fn digest_of<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    digest::hex(texts.flat_map(|text| text.chars().filter(|c| !c.is_whitespace())).collect::<String>(), 8)
}

/// Reads the record again first, since a run may take hours. Returns false if someone has explained it meanwhile.
pub fn write(
    task: &Task,
    answer: &Answer,
    checkout: &Checkout,
    settings: &Settings,
) -> Result<bool, Failure> {
    let folder = RecordsFolder::lock(&settings.records, || {})?;
    let found = Mutex::new(None);
    let is_it = |record: &Record| {
        record.id == task.record.id
            || task.record.aliases.iter().any(|alias| alias.as_str() == record.id.to_string())
    };
    read::read(settings, Some(std::slice::from_ref(&task.file)), &|item, location| match item {
        Item::Record { record, .. } if is_it(&record) && may_write(&record) => {
            *found.lock().unwrap_or_else(PoisonError::into_inner) = Some(location);
        }
        _ => {}
    });
    let Some(location) = found.into_inner().unwrap_or_default() else { return Ok(false) };
    let edit = Edit { location: &location, fields: fields(answer, checkout) };
    folder.update(&task.file, &[edit]).map(|()| true).map_err(|failure| match failure.is_environment {
        true => Failure::environment(failure.diagnostic),
        false => Failure::Input(vec![failure.diagnostic]),
    })
}

fn fields(answer: &Answer, checkout: &Checkout) -> Vec<Field> {
    let texts = |field: &'static str| {
        let parts = answer.parts.iter().filter(move |part| part.field == field);
        parts.map(|part| part.code.as_ref().map_or(&part.markdown, |(_, code)| code))
    };
    let value = |field| match field {
        "solutions" => FieldValue::list(texts(field).map(FieldValue::text)),
        _ => FieldValue::optional(texts(field).next()),
    };
    let example = answer.parts.iter().find_map(|part| part.code.as_ref()).map(|(language, code)| {
        let fence = delimiter(code, '`', 3);
        FieldValue::Table(vec![(
            "exampleFix".into(),
            FieldValue::Text(format!("{fence}{language}\n{code}\n{fence}")),
        )])
    });
    let mut fields = Vec::from(FIELDS.map(|field| (field, value(field))));
    fields.extend([
        ("codeSections", example.unwrap_or(FieldValue::Absent)),
        ("proseFormat", FieldValue::text("markdown")),
        ("aiAssisted", FieldValue::Flag(true)),
        ("explainedSha", FieldValue::optional(checkout.commit.as_ref().map(|commit| &commit.sha))),
        ("outdatedSha", FieldValue::Absent),
        ("draftDigest", FieldValue::Text(digest_of(FIELDS.into_iter().flat_map(texts)))),
    ]);
    fields
}
