//! Errors that each stand in a part that folds out: in `<details>`, or in MDX's `<Accordion>`.

use super::dialects::mdx;
use super::document::Document;
use super::{entries, list};
use crate::config::catalogue::CatalogueConfig;
use crate::markdown::CodeRanges;
use crate::records::catalogue::Outcome;

/// Below any chapter.
const HEADING: &str = "###### ";

/// Reads `file` with its folds as sections where those hold most of its errors. Otherwise they are examples or
/// asides, and the `plain` reading stands.
pub fn read(config: &CatalogueConfig, file: &str, plain: Outcome) -> Outcome {
    if !file.contains("<summary") && !file.contains("<Accordion ") {
        return plain;
    }
    let document = Document::of_markdown(&config.path, &as_sections(file));
    let mut folds = entries::of(config, &document).taken;
    folds.retain(|entry| document.text[entry.heading.start..].starts_with(HEADING));
    let read = plain.as_ref().map_or(0, |reading| reading.rows.len());
    if folds.len() <= read.max(1) {
        return plain;
    }
    match (list::read(config, &document), plain) {
        (Ok(unfolded), _) if unfolded.rows.len() > read => Ok(unfolded),
        (_, Ok(mut reading)) => {
            reading.missed += folds.len();
            reading.left_out.splice(..0, folds.iter().map(|entry| entry.heading.text.clone()));
            Ok(reading)
        }
        (unfolded, Err(_)) => unfolded,
    }
}

/// With as many lines. The title of a fold becomes a heading, and a heading inside it a label.
fn as_sections(file: &str) -> String {
    let (code, mut text, mut start, mut is_inside) = (CodeRanges::of(file), String::new(), 0, false);
    while let Some(line) = file[start..].split_inclusive('\n').next() {
        let (content, mut length) = (line.trim_start(), line.len());
        let rest = &file[start + line.len() - content.len()..];
        let tag = mdx::tag_at(content);
        match (tag, summary(rest), tag.and_then(|(_, tag)| mdx::shown_property(tag))) {
            _ if code.contains(file.len() - rest.len()) => text += line,
            (_, Some((title, end)), _) => {
                length = line.len() - content.len() + end;
                text.extend([HEADING, &title, &"\n".repeat(rest[..end].matches('\n').count())]);
                is_inside = true;
            }
            (Some(("details", tag)), ..) => {
                text += &content[tag.len()..];
                is_inside = false;
            }
            (Some(("Accordion", tag)), _, Some(title)) => {
                let indent = &line[..line.len() - content.len()];
                text.extend([indent, "<Accordion>", HEADING, title, &content[tag.len()..]]);
                is_inside = true;
            }
            _ if is_inside && content.starts_with("##") => {
                text.extend(["**", content.trim_start_matches('#').trim(), "**\n"]);
            }
            _ => {
                is_inside &= !content.starts_with("</Accordion") && !content.contains("</details>");
                text += &line.replace("</details>", "");
            }
        }
        start += length;
    }
    text
}

/// The title in the `<summary>` with which `text` starts, also after `<details>`, and where the element ends.
fn summary(text: &str) -> Option<(String, usize)> {
    let rest = match mdx::tag_at(text)? {
        ("details", tag) if !tag.starts_with("</") => text[tag.len()..].trim_start_matches(' '),
        _ => text,
    };
    let (_, tag) = mdx::tag_at(rest).filter(|(name, _)| *name == "summary")?;
    let inside = &rest[tag.len()..];
    let (title, _) = inside[..inside.floor_char_boundary(1000)].split_once("</summary>")?;
    let end = text.len() - inside.len() + title.len() + "</summary>".len();
    // A title runs to the end of its line.
    text[end..]
        .lines()
        .next()
        .is_none_or(|it| it.trim().is_empty())
        .then(|| (crate::text::single_spaced(title), end))
}
