//! Reads a record's fields. Every accepted form of a record gives the same `Record`.

use std::collections::BTreeSet;

use super::fields::{self, Fields};
use super::findings::{FieldPath, Findings};
use super::values::{COMMIT, COUNT, DATE, FLAG, ID, LINE, NAME, REPO, SLUG, STATUS, TAG, TEXT};
use super::{Format, keys, prose_format};
use crate::formats::tree::Node;
use crate::model::{Details, ErrorId, Record, Repo, SEVERITIES, Section};
use crate::records::read::Item;
use crate::records::read::problem::InputProblem;
use crate::repo::url;

pub const SCHEMA_VERSION: u32 = 2;
pub const ERROR_TYPES: [&str; 6] = ["exception", "error_code", "console", "http", "validation", "panic"];
pub const HANDLING_STRATEGIES: [&str; 5] = ["try-catch", "type-guard", "validation", "retry", "fallback"];

pub fn read(
    mut fields: Fields,
    format: Format,
    default_repo: Option<&Repo>,
    dataset_version: Option<String>,
) -> Item {
    let stated_id = fields.optional("id", ID);
    let repository = fields.peek_text("repo").and_then(url::page_elsewhere);
    let repo = match default_repo {
        Some(repo) if !fields.is_meant("repo") => Some(repo.clone()),
        _ => fields.required("repo", REPO),
    };
    let error_code = fields.optional("errorCode", NAME);
    let message = match &error_code {
        Some(code) if !fields.is_meant("errorMessage") => Some(code.clone()),
        _ => fields.required("errorMessage", TEXT),
    };
    let file_path = fields.optional("filePath", NAME);
    let is_misread = |name, value: &Option<String>| fields.is_given(name) && value.is_none();
    let id = match (&repo, error_code.as_ref().or(message.as_ref())) {
        _ if fields.is_given("id") => stated_id,
        _ if is_misread("errorCode", &error_code) || is_misread("filePath", &file_path) => None,
        (Some(repo), Some(code_or_message)) => {
            Some(ErrorId::derive(repo, code_or_message, file_path.as_deref()))
        }
        _ => None,
    };
    let is_whole = id.is_some() && repo.is_some() && message.is_some();

    let version = fields.optional("schemaVersion", COUNT);
    let is_exported = format == Format::Json && version == Some(SCHEMA_VERSION.into());
    if let Some(version) = version.filter(|&version| version != u64::from(SCHEMA_VERSION)) {
        let (found, expected) = (version.to_string(), SCHEMA_VERSION.to_string());
        fields.warn("schemaVersion", |field| InputProblem::UnknownValue { field, found, expected }, None);
    }

    // With stand-ins for what it lacks, the rest of a broken record is still checked.
    let Some(repo) = repo.or_else(|| Repo::parse("no/repo")) else { return Item::Broken(id) };
    let mut record = Box::new(Record {
        id: id.unwrap_or_else(|| ErrorId::derive(&repo, "", None)),
        repo,
        slug: fields.optional("slug", SLUG),
        error_code,
        error_message: message.unwrap_or_default(),
        message_pattern: fields.optional("messagePattern", TEXT),
        error_type: fields.choice("errorType", &ERROR_TYPES),
        error_class: fields.optional("errorClass", NAME),
        http_status: fields.optional("httpStatus", STATUS),
        severity: fields.choice("severity", &SEVERITIES).unwrap_or_else(|| "error".into()),
        file_path,
        line_number: fields.optional("lineNumber", LINE),
        source_code: fields.optional("sourceCode", TEXT),
        source_code_start: fields.optional("sourceCodeStart", LINE),
        source_code_end: fields.optional("sourceCodeEnd", LINE),
        github_url: fields.optional("githubUrl", NAME),
        documentation: fields.optional("documentation", TEXT),
        trigger_scenarios: fields.optional("triggerScenarios", TEXT),
        common_situations: fields.optional("commonSituations", TEXT),
        solutions: fields.list("solutions", TEXT),
        example_fix: fields.optional("exampleFix", TEXT),
        handling_strategy: fields.choice("handlingStrategy", &HANDLING_STRATEGIES),
        validation_code: fields.optional("validationCode", TEXT),
        type_guard: fields.optional("typeGuard", TEXT),
        try_catch_pattern: fields.optional("tryCatchPattern", TEXT),
        prevention_tips: fields.list("preventionTips", TEXT),
        tags: without_repeats(fields.names("tags", TAG)),
        background_tag: fields.optional("backgroundTag", TAG),
        analyzed_sha: fields.optional("analyzedSha", COMMIT),
        analyzed_at: fields.optional("analyzedAt", DATE),
        content_changed_at: fields.optional("contentChangedAt", DATE),
        schema_version: SCHEMA_VERSION,
        language: fields.optional("language", NAME),
        aliases: without_repeats(fields.names("aliases", SLUG)),
        draft: fields.optional("draft", FLAG).unwrap_or(false),
        ai_assisted: fields.optional("aiAssisted", FLAG).unwrap_or(is_exported),
        prose_format: prose_format(&mut fields, format),
        sections: fields.list_with("sections", section),
        details: Details::default(),
        unknown: Default::default(),
    });
    check_status(&record, &mut fields);
    check_throw_line(&record, &mut fields);
    record.unknown = fields.finish();
    record.details = Details { repository, ..Details::take_from(&mut record.unknown) };
    record.draft |= record.unknown.get("published").is_some_and(|value| *value == false);
    if is_whole {
        Item::Record { record, id_is_stated: stated_id.is_some(), dataset_version }
    } else {
        Item::Broken(id)
    }
}

fn section(node: Node, place: &FieldPath, findings: &mut Findings) -> Option<Section> {
    let Node::Object(members) = node else {
        fields::report_bad_value(&node, "an object with `title` and `body`", place, findings);
        return None;
    };
    let mut fields = Fields::new(members, keys::SECTION, place, findings);
    let (title, body) = (fields.required("title", NAME), fields.optional("body", TEXT));
    fields.finish_closed();
    Some(Section { title: title?, body: body? })
}

fn without_repeats<T: Ord + Clone>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(item.clone()));
    items
}

fn check_status(record: &Record, fields: &mut Fields) {
    if let Some(status) = record.http_status.filter(|status| !(100..=599).contains(status)) {
        let (found, expected) = (status.to_string(), STATUS.expected.to_owned());
        let problem = |field| InputProblem::UnknownValue { field, found, expected };
        fields.warn("httpStatus", problem, None);
    }
}

fn check_throw_line(record: &Record, fields: &mut Fields) {
    let (Some(line), Some(code)) = (record.line_number, &record.source_code) else { return };
    let further_lines = memchr::memchr_iter(b'\n', code.as_bytes()).count() as u32;
    let (first, last) = match (record.source_code_start, record.source_code_end) {
        (Some(first), _) => (first, first.saturating_add(further_lines)),
        (None, Some(last)) => (last.saturating_sub(further_lines).max(1), last),
        (None, None) => return,
    };
    if !(first..=last).contains(&line) {
        let help = "`lineNumber` and `sourceCodeStart` both count from the top of the source file";
        fields.warn("lineNumber", |_| InputProblem::OutsideExcerpt { line, first, last }, Some(help.into()));
    }
}
