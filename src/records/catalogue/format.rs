//! Tells the format of a catalogue that is text: by its extension, or else by its content.

use std::path::Path;

use super::{CatalogueProblem, problem_in};
use crate::config::catalogue::CatalogueFormat;
use crate::diagnostic::Diagnostic;
use crate::formats::tree::Node;

/// How many lines are looked at.
const SAMPLE: usize = 200;

pub fn of(path: &Path, text: &str) -> CatalogueFormat {
    let by_extension = path.extension().and_then(|extension| CatalogueFormat::parse(extension.to_str()?));
    by_extension.filter(|format| *format != CatalogueFormat::Xlsx).unwrap_or_else(|| by_content(text))
}

/// The refusal of a format, by its `name`.
pub fn unsupported(path: &Path, name: &'static str) -> Diagnostic {
    problem_in(path, CatalogueProblem::UnsupportedFormat { name })
}

fn by_content(text: &str) -> CatalogueFormat {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let is_statement = |line: &&str| !line.starts_with(['#', '!', ' ', '\t', '[']) && *line != "---";
    let statements: Vec<&str> = lines.clone().filter(is_statement).take(SAMPLE).collect();
    let most_have_key = |signs: &[char]| {
        let is_key = |key: &str| !key.trim_start_matches("- ").trim_end().contains([' ', ',', ';', '\t']);
        let keyed =
            statements.iter().filter(|line| line.split_once(signs).is_some_and(|(key, _)| is_key(key)));
        3 * keyed.count() > 2 * statements.len()
    };
    let parses_as =
        |format| matches!(super::structured::parse(format, text), Ok((Node::Object(_) | Node::List(_), _)));
    match text.trim_start().as_bytes() {
        [b'{', ..] => CatalogueFormat::Json,
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) => CatalogueFormat::Json,
        [b'<', ..] if text.contains("<data ") => CatalogueFormat::Resx,
        _ if most_have_key(&['=']) && parses_as(CatalogueFormat::Toml) => CatalogueFormat::Toml,

        _ if most_have_key(&[':']) && parses_as(CatalogueFormat::Yaml) => CatalogueFormat::Yaml,
        _ if most_have_key(&['=', ':']) => CatalogueFormat::Properties,
        _ if lines.filter(|line| line.starts_with("# ") || line.starts_with("##")).count() > 1 => {
            CatalogueFormat::Markdown
        }
        _ => CatalogueFormat::Csv,
    }
}
