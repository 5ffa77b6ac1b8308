//! Tells the format of a catalogue: by its extension, or else by positive evidence in its content.

use std::path::Path;

use super::{CatalogueProblem, delimited, problem_in, structured};
use crate::config::catalogue::CatalogueFormat;
use crate::diagnostic::Diagnostic;
use crate::formats::tree::Node;

/// How many lines are looked at.
const SAMPLE: usize = 200;
pub const UNKNOWN: &str = "unknown format";

/// Formats in which errors are often listed and that errbook does not read: the name, the extensions, and a text
/// that gives such a file away under any extension.
const UNSUPPORTED: &[(&str, &[&str], Option<&str>)] = &[
    ("AsciiDoc", &["adoc", "asciidoc"], Some("\n== ")),
    ("XLIFF", &["xlf", "xliff"], Some("<xliff")),
    ("Fluent", &["ftl"], Some("{ $")),
    ("protobuf", &["proto"], Some("syntax = \"proto")),
    ("Android's strings", &[], Some("<string name=")),
    ("ODS", &["ods", "fods"], Some("opendocument.spreadsheet")),
    ("XLS", &["xls"], None),
    ("Word", &["doc", "docx"], None),
    ("PDF", &["pdf"], Some("%PDF-")),
    ("HTML", &["html", "htm"], Some("<html")),
];

pub fn of(path: &Path, text: &str) -> Result<CatalogueFormat, Diagnostic> {
    let by_extension = CatalogueFormat::parse(&extension(path));
    if let Some(format) = by_extension.filter(|format| *format != CatalogueFormat::Xlsx) {
        return Ok(format);
    }
    // Exports call their text with tabs `.xls`.
    let is_named = |name: &&str| *name != "XLS";
    match (unsupported_extension(path).filter(is_named), by_content(text)) {
        (Some(name), _) => Err(unsupported(path, name)),
        (None, Some(format)) => Ok(format),
        (None, None) => Err(refuse(path, text.as_bytes())),
    }
}

/// The refusal of a file that no reader takes, with its format's name where that is plain.
pub fn refuse(path: &Path, bytes: &[u8]) -> Diagnostic {
    let has = |sign: &str| memchr::memmem::find(bytes, sign.as_bytes()).is_some();
    let by_sign = || UNSUPPORTED.iter().find(|(.., sign)| sign.is_some_and(has)).map(|(name, ..)| *name);
    unsupported(path, unsupported_extension(path).or_else(by_sign).unwrap_or(UNKNOWN))
}

/// The refusal of a format, by its `name`.
pub fn unsupported(path: &Path, name: &'static str) -> Diagnostic {
    let help = [
        "it reads JSON, JSON Lines, YAML, TOML, OpenAPI, CSV, TSV, XLSX, Java properties, .resx, gettext, Markdown and \
         reStructuredText; `format` under [[catalogs]] names one of them",
        "or convert the file to JSON Lines, as this Python does for lines such as `E1 disk is full`:",
        "  import json, re",
        "  with open('errors.jsonl', 'w') as out:",
        "      for line in open('errors.txt'):",
        "          if m := re.match(r'(\\w*\\d+)\\s+(.+)', line):",
        "              print(json.dumps({'code': m[1], 'message': m[2]}), file=out)",
    ];
    problem_in(path, CatalogueProblem::UnsupportedFormat { name }).helps(help.map(str::to_owned))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn unsupported_extension(path: &Path) -> Option<&'static str> {
    let extension = extension(path);
    UNSUPPORTED.iter().find(|(_, extensions, _)| extensions.contains(&&*extension)).map(|(name, ..)| *name)
}

fn by_content(text: &str) -> Option<CatalogueFormat> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_statement = |line: &&str| !line.starts_with(['#', '!', ' ', '\t', '[']) && *line != "---";
    let statements: Vec<&str> = lines().filter(is_statement).take(SAMPLE).collect();
    let most_have_key =
        |sign| 3 * statements.iter().filter(|line| has_key(line, &[sign])).count() > 2 * statements.len();
    let parses_as =
        |format| matches!(structured::parse(format, text), Ok((Node::Object(_) | Node::List(_), _)));
    let count = |start: &str| lines().filter(|line| line.starts_with(start)).count();
    Some(match text.trim_start().as_bytes() {
        [b'{', ..] => CatalogueFormat::Json,
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) => CatalogueFormat::Json,
        [b'/', ..] if parses_as(CatalogueFormat::Json) => CatalogueFormat::Json,
        [b'<', ..] if text.contains("<data ") => CatalogueFormat::Resx,
        _ if count("msgid \"") > 0 && count("msgstr") > 0 => CatalogueFormat::Gettext,
        _ if most_have_key('=') && parses_as(CatalogueFormat::Toml) => CatalogueFormat::Toml,
        _ if most_have_key(':') && parses_as(CatalogueFormat::Yaml) => CatalogueFormat::Yaml,
        _ if !statements.is_empty() && is_properties(text) => CatalogueFormat::Properties,
        _ if count("## ") + count("### ") > 1 || count("|-") + count("| -") > 0 => CatalogueFormat::Markdown,
        [b'<', ..] => return None,
        _ if delimited::is_sheet(text) => CatalogueFormat::Csv,
        _ => return None,
    })
}

fn has_key(line: &str, signs: &[char]) -> bool {
    let is_key = |key: &str| !key.trim_start_matches("- ").trim_end().contains([' ', ',', ';', '\t']);
    line.split_once(signs).is_some_and(|(key, _)| is_key(key))
}

/// Java takes any line for a key and its text, so here every line must plainly be one, a comment or a continuation.
/// `{ $name }` is Fluent's.
fn is_properties(text: &str) -> bool {
    let mut goes_on = false;
    let is_sound = |line: &str| {
        let is_continued = std::mem::replace(&mut goes_on, line.ends_with('\\'));
        is_continued || line.is_empty() || line.starts_with(['#', '!']) || has_key(line, &['=', ':'])
    };
    !text.contains("{ $") && text.lines().map(str::trim_start).all(is_sound)
}
