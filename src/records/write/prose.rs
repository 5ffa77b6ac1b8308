//! Writes prose under the headings of a Markdown record.

use super::{Field, FieldValue, Splice};
use crate::records::read::markdown::layout::{Layout, Section};

/// The fields that stand in the body, with their headings. `codeSections` holds the example with its fence.
const HEADINGS: [(&str, &str); 5] = [
    ("documentation", "What it means"),
    ("solutions", "Solutions"),
    ("exampleFix", "Example fix"),
    ("triggerScenarios", "Trigger"),
    ("commonSituations", "Common situations"),
];

/// Whether a Markdown record says `field` by its body, and not in its front matter.
pub fn is_in_body(field: &str) -> bool {
    ["codeSections", "proseFormat"].contains(&field) || HEADINGS.iter().any(|(name, _)| *name == field)
}

/// Each of `fields` takes the place of its section. A new section goes above the source.
pub fn splices(text: &str, layout: &Layout, fields: &[Field]) -> Vec<Splice> {
    let value = |wanted: &str| fields.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value);
    let section = |field: &str| {
        layout.sections.iter().find(|section| section.heading.is_some_and(|known| known.field == field))
    };
    let start_of = |section: &Section| text[..section.title.start].rfind('\n').map_or(0, |at| at + 1);
    let end = section("sourceCode").map_or(text.len(), start_of);
    let (mut splices, mut added) = (Vec::new(), String::new());
    for (field, title) in HEADINGS.into_iter().filter(|(field, _)| value(field).is_some()) {
        let content = value(if field == "exampleFix" { "codeSections" } else { field }).and_then(markdown);
        match (section(field), content) {
            // What a section without blocks holds is a person's comment, which stays.
            (Some(old), Some(content)) if old.blocks.is_empty() => {
                let at = text[..old.body.end].trim_end().len();
                splices.push((at..at, format!("\n\n{content}")));
            }
            (Some(old), Some(content)) => {
                splices.push((start_of(old)..old.body.end, format!("## {title}\n\n{content}\n\n")))
            }
            (Some(old), None) if !old.blocks.is_empty() => {
                splices.push((start_of(old)..old.body.end, String::new()))
            }
            (None, Some(content)) => added += &format!("## {title}\n\n{content}\n\n"),
            (_, None) => {}
        }
    }
    if !added.is_empty() {
        let gap = if text[..end].ends_with("\n\n") || text[..end].ends_with("\n\r\n") { "" } else { "\n\n" };
        splices.push((end..end, format!("{gap}{added}")));
    }
    splices
}

fn markdown(value: &FieldValue) -> Option<String> {
    let item = |(number, item): (u32, &FieldValue)| {
        let marker = format!("{number}. ");
        let indent = format!("\n{}", " ".repeat(marker.len()));
        Some(marker + &markdown(item)?.replace('\n', &indent))
    };
    match value {
        FieldValue::Text(text) => Some(text.clone()),
        FieldValue::List(items) => Some((1..).zip(items).filter_map(item).collect::<Vec<_>>().join("\n")),
        FieldValue::Table(members) => markdown(&members.first()?.1),
        _ => None,
    }
}
