//! Tables that are written in HTML, as docs have them where a cell needs more than a line.

use std::ops::Range;

use super::document::Document;
use super::table::Grid;
use crate::markdown::CodeRanges;

const TAGS: &[&str] = &["table", "thead", "tbody", "tr", "td", "th"];

/// Those that are plain grids. One with headings in it only lays those out.
pub fn find(document: &Document) -> Vec<Grid> {
    let text = &document.text;
    let (mut grids, mut open, mut cell) = (Vec::new(), None::<Grid>, None);
    for (name, span) in tags(text) {
        let typed = &text[span.clone()];
        // The end tags of cells and rows may be missing.
        if let (Some(start), Some((_, cells))) =
            (cell.take(), open.as_mut().and_then(|it| it.rows.last_mut()))
        {
            cells.push(dedented(&text[start..span.start]));
        }
        match (name, typed.starts_with("</"), &mut open) {
            ("table", false, None) => open = Some(Grid { span, rows: Vec::new() }),
            ("table", true, Some(grid)) => {
                grid.span.end = span.end;
                grids.extend(open.take());
            }
            _ if name == "table" || typed.contains("rowspan") => open = None,
            ("tr", false, Some(grid)) => grid.rows.push((span.start, Vec::new())),
            ("td" | "th", false, _) => cell = Some(span.end),
            _ => {}
        }
    }
    let before = |at: usize| document.headings.partition_point(|heading| heading.start < at);
    grids.retain(|grid| before(grid.span.start) == before(grid.span.end));
    grids
}

/// The text below a heading that stands in a table's cell, without the rest of that table's tags.
pub fn outside_its_table(text: &str) -> String {
    let tags = tags(text);
    let is_in_cell = tags.first().is_some_and(|(_, span)| text[span.clone()].starts_with("</"));
    let (mut plain, mut done) = (String::new(), 0);
    for (_, span) in tags.into_iter().filter(|_| is_in_cell) {
        plain += text[done..span.start].trim_end_matches(' ');
        done = span.end;
    }
    plain + &text[done..]
}

fn tags(text: &str) -> Vec<(&'static str, Range<usize>)> {
    if !text.contains("</t") {
        return Vec::new();
    }
    let code = CodeRanges::of(text);
    let tag_at = |(start, _): (usize, &str)| {
        let rest = &text[start + 1..];
        let inside = &rest[..rest.find(['>', '<']).filter(|&end| rest[end..].starts_with('>'))?];
        let name = inside.trim_start_matches('/').split_whitespace().next()?;
        let name = TAGS.iter().find(|tag| tag.eq_ignore_ascii_case(name))?;
        (!code.contains(start)).then_some((*name, start..start + inside.len() + "<>".len()))
    };
    text.match_indices('<').filter_map(tag_at).collect()
}

/// HTML's indentation would make code of a cell's Markdown, and its line breaks mean nothing.
fn dedented(cell: &str) -> String {
    match cell.trim().contains("\n\n") || cell.contains("```") {
        true => {
            let filled = cell.lines().filter(|line| !line.trim().is_empty());
            let indent = filled.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
            let lines: Vec<&str> = cell.lines().map(|line| line.get(indent..).unwrap_or("")).collect();
            lines.join("\n").trim().to_owned()
        }
        false => crate::text::single_spaced(cell),
    }
}
