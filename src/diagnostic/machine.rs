//! Prints diagnostics for programs: as JSON, and as GitHub's workflow commands. Both are sorted,
//! and neither is folded.

use serde::{Serialize, Serializer};

use super::{Diagnostic, printable, shown_path, sorted};

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    level: &'static str,
    code: &'static str,
    message: &'a str,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    field: Option<&'a str>,
    help: &'a [String],
}

/// As a list with one object per diagnostic.
pub fn serialize<S: Serializer>(diagnostics: &[Diagnostic], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(sorted(diagnostics).into_iter().map(fields))
}

/// One line per diagnostic.
pub fn annotations(diagnostics: &[Diagnostic]) -> impl Iterator<Item = String> {
    sorted(diagnostics).into_iter().map(|diagnostic| annotation(&fields(diagnostic)))
}

fn fields(diagnostic: &Diagnostic) -> JsonDiagnostic<'_> {
    let location = diagnostic.location.as_ref();
    let within_file = location.filter(|location| location.line > 0);
    JsonDiagnostic {
        level: diagnostic.level.name(),
        code: diagnostic.code,
        message: &diagnostic.message,
        file: location.map(|location| shown_path(&location.file).into_owned()),
        line: within_file.map(|location| location.line),
        column: within_file.map(|location| location.column),
        field: diagnostic.field.as_deref(),
        help: &diagnostic.help,
    }
}

fn annotation(fields: &JsonDiagnostic) -> String {
    // GitHub matches the path against the repository's as text.
    let file = fields
        .file
        .as_deref()
        .map(|file| escape(from_workspace(file).as_deref().unwrap_or(file.trim_start_matches("./"))));
    let properties = [
        file.as_ref().map(|file| format!("file={}", file.replace(':', "%3A").replace(',', "%2C"))),
        fields.line.map(|line| format!("line={line}")),
        fields.column.map(|column| format!("col={column}")),
        Some(format!("title={}", fields.code)),
    ];
    let properties: Vec<String> = properties.into_iter().flatten().collect();
    let help: String = fields.help.iter().map(|help| format!("%0Ahelp: {}", escape(help))).collect();
    // GitHub shows ten annotations of each level. The rest are only in the log, which has no properties.
    let line = fields.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = file.map(|file| format!("{file}{line}: ")).unwrap_or_default();
    let command = if fields.level == "note" { "notice" } else { fields.level };
    format!("::{} {}::{place}{}{help}", command, properties.join(","), escape(fields.message))
}

/// The path from the repository's root, for a workflow that runs errbook in a subfolder.
fn from_workspace(file: &str) -> Option<String> {
    let workspace = std::fs::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()?;
    let file = std::fs::canonicalize(file).ok()?;
    Some(shown_path(file.strip_prefix(workspace).ok()?).into_owned())
}

fn escape(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
