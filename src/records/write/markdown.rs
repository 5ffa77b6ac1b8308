//! Changes a Markdown record: fields in its front matter, its prose, and the excerpt under its Source heading.

use super::front_matter::Keys;
use super::{Field, FieldValue, Splice, prose, spliced};
use crate::records::read::markdown::layout::{FrontMatter, Layout, Section};
use crate::records::read::markdown::{headings, open_fence};
use crate::text;

pub const SOURCE_FIELD: &str = "sourceCode";

const ODD_FRONT_MATTER: &str = "its front matter does not have each key on a line of its own";

/// Fails with the reason where an edit could harm the rest of the file.
pub fn edited(text: &str, fields: &[Field]) -> Result<String, &'static str> {
    let layout = Layout::of(text, headings::RECORD);
    let front_matter = &FrontMatter::of(text).ok_or(ODD_FRONT_MATTER)?;
    let content = front_matter.content.clone().ok_or(ODD_FRONT_MATTER)?;
    let line_end = if text[..content.start].ends_with("\r\n") { "\r\n" } else { "\n" };
    let keys = Keys::parse(&text[content.clone()], front_matter.syntax).ok_or(ODD_FRONT_MATTER)?;

    let (in_body, in_front): (Vec<_>, Vec<_>) = fields
        .iter()
        .filter(|(name, _)| !prose::is_in_body(name))
        .partition(|(name, _)| *name == SOURCE_FIELD && !keys.has(name));
    let source = in_body.iter().filter_map(|(_, code)| source_splice(text, &layout, code));
    let in_body = source.chain(prose::splices(text, &layout, fields));
    let mut splices: Vec<_> = in_body.map(|(span, block)| (span, block.replace('\n', line_end))).collect();
    let takes_in_prose = |(span, _): &Splice| {
        let mut blocks = layout.sections.iter().flat_map(|section| &section.blocks);
        blocks.any(|block| block.span.start == span.start && open_fence::holds_an_opening(text, block))
    };
    // One forgotten fence turns every later one inside out, so it may show anywhere in the file.
    if !splices.is_empty()
        && (open_fence::find(text, &layout).is_some() || splices.iter().any(takes_in_prose))
    {
        return Err("a code fence is never closed, so the excerpt cannot be told from the prose");
    }
    splices.push((content, keys.edited(&in_front, line_end).ok_or(ODD_FRONT_MATTER)?));
    Ok(spliced(text, splices))
}

/// `code` in a fence that nothing in it can close.
pub fn fenced(code: &str, info: &str) -> String {
    let fence = text::delimiter(code, if info.contains('`') { '~' } else { '`' }, 3);
    format!("{fence}{info}\n{code}\n{fence}")
}

/// A Source section with subheadings or several pieces of code is read as prose, and so must stay.
fn can_hold_excerpt(section: &Section) -> bool {
    section.heading.is_some_and(|known| known.field == SOURCE_FIELD)
        && !section.blocks.iter().any(|block| block.is_heading())
        && section.blocks.iter().filter(|block| block.code().is_some()).count() <= 1
}

fn source_splice(text: &str, layout: &Layout, code: &FieldValue) -> Option<Splice> {
    let block = |info: &str| match code {
        FieldValue::Text(code) => Some(fenced(code, info)),
        _ => None,
    };
    let sections: Vec<_> = layout.sections.iter().filter(|section| can_hold_excerpt(section)).collect();
    let mut blocks = sections.iter().flat_map(|section| &section.blocks);
    if let Some((span, info)) = blocks.find_map(|old| Some((&old.span, old.code()?.info(text, old)))) {
        return Some((span.start..text[..span.end].trim_end().len(), block(info).unwrap_or_default()));
    }
    let (end, heading) = match sections.first() {
        Some(section) => (section.body.end, ""),
        None => (text.len(), "## Source\n\n"),
    };
    let end = text[..end].trim_end().len();
    Some((end..end, format!("\n\n{heading}{}", block("")?)))
}
