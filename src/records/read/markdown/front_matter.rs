//! Parses TOML or YAML front matter into a tree, with the span of each node in the whole file.

use super::layout::{FrontMatter, Notation};
use crate::diagnostic::{Diagnostic, Location, hint};
use crate::formats::Fault;
use crate::formats::tree::{Members, Node, Spans};
use crate::records::read::items::keys;
use crate::records::read::problem::InputProblem;

pub fn parse_front_matter(
    text: &str,
    front_matter: &FrontMatter,
    start: &Location,
) -> Result<(Members<'static>, Spans), Diagnostic> {
    members(text, front_matter).map_err(|Fault { reason, span, is_too_deep, .. }| {
        let (language, help) = match front_matter.syntax {
            Notation::Toml => ("TOML", r#"between `+++` lines, a field is written `key = "text"`"#),
            Notation::Yaml => ("YAML", r#"between `---` lines, a field is written `key: "text"`"#),
        };
        let help = (front_matter.content.is_some() && !is_too_deep).then(|| help.to_owned());
        let help = hint::for_character(text, span.start).or(help);
        let problem =
            if is_too_deep { InputProblem::TooDeep } else { InputProblem::FrontMatter { language, reason } };
        Diagnostic::error(problem).in_part(start, text, span).helps(help)
    })
}

fn members(text: &str, front_matter: &FrontMatter) -> Result<(Members<'static>, Spans), Fault> {
    let FrontMatter { syntax, opening, content, .. } = front_matter;
    let unclosed = || Fault::new(format!("no line `{}` closes it", &text[opening.clone()]), opening.clone());
    let content = content.clone().ok_or_else(unclosed)?;
    let (node, spans) = syntax.parse(text, content)?;
    let mut members = match node {
        Node::Object(members) => members,
        Node::Null => Vec::new(),
        _ => return Err(Fault::new("expected lines of `key: value`", opening.clone())),
    };
    for ((key, node), spans) in members.iter_mut().zip(&spans.children) {
        // A code is a name, so `0x80004005` must not become `2147500037`.
        if matches!(node, Node::Number(_)) && keys::same(key, "errorCode") {
            let written = &text[spans.value.clone()];
            if ["0x", "0o", "0b"].iter().any(|radix| written.starts_with(radix)) {
                *node = written.to_owned().into();
            }
        }
    }
    Ok((members, spans))
}
