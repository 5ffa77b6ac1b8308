//! The appendix of an error page: where the error is thrown.

use crate::model::{Language, Record};
use crate::render::Site;
use crate::render::highlight::{self, Excerpt};
use crate::render::html::Html;
use crate::render::prose;
use crate::repo::forge::ForgeKind;
use crate::text;

/// Excerpts are cut this many lines before the throw line.
const LINES_BEFORE: u32 = 18;
const SIGNATURE_START_LENGTH: usize = 48;

pub struct SourceView {
    /// `path:line`.
    pub place: Option<String>,
    /// Whether `place` is said to throw the error, and not only to have its message.
    pub is_thrown: bool,
    /// The declaration of the function, where the excerpt starts below it.
    pub signature: Option<Html>,
    pub code: Option<Html>,
    pub href: Option<String>,
    /// Such as `View on GitHub`.
    pub link_text: String,
    pub commit: Option<String>,
}

impl SourceView {
    /// `None` where the record says nothing of its source.
    pub fn new(record: &Record, language: Option<Language>, site: &Site) -> Option<Self> {
        let (config, facts) = (&site.settings.config, &record.facts);
        let place = record.file_path.as_deref().map(|path| match record.line_number {
            Some(line) => format!("{path}:{line}"),
            None => path.to_owned(),
        });
        let code = record.source_code.as_deref().map(|code| {
            let first_line = first_line(record, code);
            // Without a place in the file, no line can be said to be the throw line.
            let throw_line = first_line.and(record.line_number);
            let throw_lines = throw_line.map(|line| line..=facts.line_end.unwrap_or(line).max(line));
            highlight::excerpt(&Excerpt { code, language, first_line: first_line.unwrap_or(1), throw_lines })
        });
        let signature = facts
            .signature
            .as_deref()
            .filter(|signature| record.source_code.as_deref().is_some_and(|code| !shows(code, signature)))
            .map(|signature| highlight::block(signature, language));
        let href = record.github_url.clone().filter(|url| prose::is_live(url));
        let stated_forge = || config.states_forge(&record.repo).then(|| config.forge(&record.repo)).flatten();
        let link_text = match stated_forge()
            .map(|forge| forge.kind)
            .filter(|kind| *kind != ForgeKind::Unknown)
            .or_else(|| ForgeKind::of(href.as_deref()?))
        {
            Some(kind) => site.strings.view_on_forge.with("forge", kind.name()).text(),
            None => site.strings.view_source.text().to_owned(),
        };
        let commit = record.analyzed_sha.as_deref().map(|sha| text::short_commit(sha).to_owned());
        (place.is_some() || code.is_some() || href.is_some()).then_some(Self {
            place,
            // Outside any function and condition, a message is mostly declared, as in a table of texts.
            is_thrown: !is_scanned(record)
                || is_exception(record) && (facts.function.is_some() || facts.condition.is_some()),
            signature,
            code,
            href,
            link_text,
            commit,
        })
    }
}

/// A scan files every failure that is no line of a log under `exception`, also where a language has none.
pub fn is_exception(record: &Record) -> bool {
    let language = record.file_path.as_deref().and_then(Language::from_path);
    let is_value = language.is_some_and(|it| ["C", "Go", "Rust", "Shell"].contains(&it.name()));
    record.error_type.as_deref() == Some("exception") && !(is_scanned(record) && is_value)
}

/// Only a scan says where the statement ends.
fn is_scanned(record: &Record) -> bool {
    record.facts.line_end.is_some()
}

/// Whether `code` has the start of `signature`, which may be laid out on fewer lines or be cut short.
fn shows(code: &str, signature: &str) -> bool {
    // Python and Rust add a comma where they break a list into lines.
    let squeezed = |text: &str| text.replace(|c: char| c.is_whitespace() || c == ',', "");
    let start: String =
        squeezed(signature.trim_end_matches('…')).chars().take(SIGNATURE_START_LENGTH).collect();
    squeezed(code).contains(&start)
}

/// As stated, or as it follows from the last line or from the throw line.
fn first_line(record: &Record, code: &str) -> Option<u32> {
    record.source_code_start.or_else(|| {
        let further_lines = code.matches('\n').count() as u32;
        if let Some(end) = record.source_code_end {
            return end.checked_sub(further_lines).filter(|&first| first > 0);
        }
        match record.line_number? {
            line if further_lines == 0 => Some(line),
            line if line <= LINES_BEFORE + 1 && line <= further_lines + 1 => Some(1),
            line if further_lines == 2 * LINES_BEFORE => line.checked_sub(LINES_BEFORE),
            _ => None,
        }
    })
}
