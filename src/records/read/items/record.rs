//! Reads a record's fields. Every accepted form of a record gives the same `Record`.

use super::fields::{self, Fields};
use super::findings::{FieldPath, Findings};
use super::values::*;
use super::{Format, keys, prose_format};
use crate::formats::tree::Node;
use crate::model::{
    self, ERROR_TYPES, ErrorId, HANDLING_STRATEGIES, Record, Repo, SCHEMA_VERSION, SEVERITIES, Section,
    with_fields,
};
use crate::records::read::Item;
use crate::records::read::problem::InputProblem;
use crate::repo::url;

macro_rules! make_reader {
    (
        original { $($(#[$o_meta:meta])* $o_key:literal $o:ident: $o_type:ty $(= $o_read:ident($o_of:expr))?, $o_rule:ident;)* }
        added { $($(#[$a_meta:meta])* $a_key:literal $a:ident: $a_type:ty = $a_read:ident($a_of:expr), $a_rule:ident;)* }
        groups { $($(#[$group_meta:meta])* $group:ident: $Group:ident {
            $($(#[$g_meta:meta])* $g_key:literal $g:ident: $g_type:ty = $g_read:ident($g_of:expr), $g_rule:ident;)*
        })* }
        objects { $($shape:ident: $Object:ident, $expected:literal {
            $($(#[$m_meta:meta])* $m_key:literal $m:ident: $m_type:ty = $m_read:ident($m_of:expr);)*
        })* }
    ) => {
        fn read_table(record: &mut Record, fields: &mut Fields) {
            $($(record.$o = fields.$o_read($o_key, $o_of);)?)*
            $(record.$a = fields.or_unknown($a_key, |fields| fields.$a_read($a_key, $a_of));)*
            $($(record.$group.$g = fields.or_unknown($g_key, |fields| fields.$g_read($g_key, $g_of));)*)*
        }

        $(const $shape: Type<model::$Object> = Type {
            expected: $expected,
            read: |node| {
                fields::object(node, &[$($m_key),*], |fields| model::$Object { $($m: fields.$m_read($m_key, $m_of)),* })
            },
        };)*
    };
}

with_fields!(make_reader);

pub fn read(
    mut fields: Fields,
    format: Format,
    default_repo: Option<&Repo>,
    dataset_version: Option<String>,
) -> Item {
    let mut record = Box::<Record>::default();
    read_table(&mut record, &mut fields);

    let stated_id = fields.optional("id", ID);
    record.repository = fields.peek_text("repo").and_then(url::page_elsewhere);
    let repo = match default_repo {
        Some(repo) if !fields.is_meant("repo") => Some(repo.clone()),
        _ => fields.required("repo", REPO),
    };
    let Record { error_code, file_path, .. } = &*record;
    let message = match error_code {
        Some(code) if !fields.is_meant("errorMessage") => Some(code.clone()),
        _ => fields.required("errorMessage", TEXT),
    };
    let is_misread = |name, value: &Option<String>| fields.is_given(name) && value.is_none();
    let id = match (&repo, error_code.as_ref().or(message.as_ref())) {
        _ if fields.is_given("id") => stated_id,
        _ if is_misread("errorCode", error_code) || is_misread("filePath", file_path) => None,
        (Some(repo), Some(code_or_message)) => {
            Some(ErrorId::derive(repo, code_or_message, file_path.as_deref()))
        }
        _ => None,
    };

    let version = fields.optional("schemaVersion", COUNT);
    let is_exported = format == Format::Json && version == Some(SCHEMA_VERSION.into());
    if let Some(version) = version.filter(|&version| version != u64::from(SCHEMA_VERSION)) {
        let (found, expected) = (version.to_string(), SCHEMA_VERSION.to_string());
        fields.warn("schemaVersion", |field| InputProblem::UnknownValue { field, found, expected }, None);
    }
    record.schema_version = SCHEMA_VERSION;
    record.ai_assisted = fields.optional("aiAssisted", FLAG).unwrap_or(is_exported);
    record.prose_format = prose_format(&mut fields, format);
    // Where the two disagree, the record is a draft.
    record.draft = record.draft.max(record.published.map(|is_published| !is_published));
    check_status(&record, &mut fields);
    check_throw_line(&record, &mut fields);
    record.unknown = fields.finish();

    let (Some(known_id), Some(repo), Some(message)) = (id, repo, message) else { return Item::Broken(id) };
    (record.id, record.repo, record.error_message) = (known_id, repo, message);
    Item::Record { record, id_is_stated: stated_id.is_some(), dataset_version }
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
