//! The four ways to write a table: a grid, columns under `===`, nested lists, and CSV.

use std::collections::BTreeSet;

use super::blocks::{Converter, item};
use super::inline::code_span;
use super::{Line, dedented, paragraph};

/// A drawing with more is taken for text. It bounds the work for each line.
const MAX_COLUMNS: usize = 64;
/// Stands in the second column of a wide character.
const FILLER: char = '\0';

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    pub has_header: bool,
}

/// The lines of each cell.
type Row = Vec<Vec<Line>>;

impl Converter {
    pub fn table(&mut self, Table { mut rows, has_header }: Table) -> Vec<Line> {
        let Some(start) = rows.iter().flatten().flatten().next().cloned() else { return Vec::new() };
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        // Markdown has no table without a header.
        if !has_header {
            rows.insert(0, Vec::new());
        }
        rows[0].resize(width, Vec::new());
        let mut lines = Vec::new();
        for row in &rows {
            let cells: Vec<String> = row.iter().map(|cell| one_line(&self.blocks(&dedented(cell)))).collect();
            let first = row.iter().flatten().find(|line| !line.is_blank()).unwrap_or(&start);
            lines.push(first.with(format!("| {} |", cells.join(" | "))));
        }
        lines.insert(1, start.with("|-".repeat(width) + "|"));
        lines
    }
}

/// A cell of Markdown has no blocks, so each line of code becomes a span.
fn one_line(markdown: &[Line]) -> String {
    let (mut parts, mut is_code) = (Vec::new(), false);
    for text in markdown.iter().map(|line| line.text.trim_start_matches(['>', ' '])) {
        match text {
            _ if text.starts_with("```") => is_code = !is_code,
            _ if is_code && !text.is_empty() => parts.push(code_span(text)),
            _ if text.starts_with("[!") => {}
            _ => parts.push(text.to_owned()),
        }
    }
    parts.dedup_by(|a, b| a.is_empty() && b.is_empty());
    parts.join("<br>").replace('|', "\\|")
}

/// The grid or the simple table with which `lines` start, and how many of them it takes.
pub fn drawn(lines: &[Line]) -> Option<(usize, Table)> {
    let top = &lines[0].text;
    if top.starts_with("+-") && top.chars().all(|c| "+-".contains(c)) {
        grid(paragraph(lines))
    } else if is_border(&lines[0]) && top.contains(' ') {
        simple(lines)
    } else {
        None
    }
}

/// A cell that spans several rows or columns stands in the first of them.
fn grid(lines: &[Line]) -> Option<(usize, Table)> {
    let borders = lines.iter().filter(|line| line.text.chars().all(|c| "+-=".contains(c)));
    let edges: BTreeSet<usize> =
        borders.flat_map(|line| line.text.match_indices('+')).map(|(at, _)| at).collect();
    let width = edges.len().checked_sub(1).filter(|width| (1..=MAX_COLUMNS).contains(width))?;
    // For each column, the row of the cell that is not closed yet.
    let (mut table, mut open, mut row) = (Table::default(), vec![None; width], 0);
    for line in &lines[1..] {
        let text = columns(line);
        let is_drawn = |(_, at): &(usize, usize)| matches!(text.get(*at), Some('|' | '+'));
        let mut walls: Vec<(usize, usize)> = edges.iter().copied().enumerate().filter(is_drawn).collect();
        // An edit may have moved the walls of one line.
        if walls.last().is_none_or(|&(_, at)| at + 1 != text.len()) {
            walls = (0..text.len()).filter(|&at| text[at] == '|').enumerate().take(width + 1).collect();
        }
        let mut closes = false;
        for (&(column, start), &(next, end)) in walls.iter().zip(walls.iter().skip(1)) {
            let part = text_of(&text[start + 1..end]);
            if text[start] == '+' && part.chars().all(|c| "-=".contains(c)) {
                table.has_header |= part.contains('=');
                open[column..next].fill(None);
                closes = true;
            } else {
                let row = *open[column].get_or_insert(row);
                table.rows.resize(table.rows.len().max(row + 1), vec![Vec::new(); width]);
                table.rows[row][column].push(line.with(part.trim_end()));
            }
        }
        row += usize::from(closes);
    }
    Some((lines.len(), table))
}

/// The character in each column of a drawing. One of Chinese, Japanese or Korean fills two.
fn columns(line: &Line) -> Vec<char> {
    let is_wide =
        |c: char| matches!(c, '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}');
    line.text.chars().flat_map(|c| std::iter::once(c).chain(is_wide(c).then_some(FILLER))).collect()
}

fn text_of(columns: &[char]) -> String {
    columns.iter().filter(|&&c| c != FILLER).collect()
}

fn is_border(line: &Line) -> bool {
    line.text.starts_with('=') && line.text.chars().all(|c| "= ".contains(c))
}

/// A line whose first column is empty goes on with the row above. Dashes below a line join its columns.
fn simple(lines: &[Line]) -> Option<(usize, Table)> {
    let is_last = |&at: &usize| is_border(&lines[at]) && lines.get(at + 1).is_none_or(Line::is_blank);
    let end = (1..lines.len()).find(is_last).unwrap_or_else(|| paragraph(lines).len());
    let mut starts = vec![0];
    starts.extend(lines[0].text.match_indices(" =").map(|(at, _)| at + 1));
    let mut table = (starts.len() <= MAX_COLUMNS).then(Table::default)?;
    let is_span = |line: &Line| line.text.starts_with("--") && line.text.chars().all(|c| "- ".contains(c));
    for (index, line) in lines[..end].iter().enumerate().skip(1) {
        table.has_header |= is_border(line);
        if is_border(line) || is_span(line) {
            continue;
        }
        let (text, span) = (columns(line), lines.get(index + 1).filter(|next| is_span(next)));
        let is_joined =
            |start: usize| start > 0 && span.is_some_and(|span| span.text.get(start - 1..start) == Some("-"));
        let at = |column: usize| {
            let start = starts[column..].iter().find(|&&start| !is_joined(start));
            start.map_or(text.len(), |&start| start.min(text.len()))
        };
        let cell = |column| line.with(text_of(&text[at(column)..at(column + 1)]).trim_end());
        let cells = (0..starts.len()).map(cell);
        match table.rows.last_mut() {
            Some(row) if cell(0).is_blank() => {
                row.iter_mut().zip(cells).for_each(|(cell, more)| cell.push(more))
            }
            _ => table.rows.push(cells.map(|cell| vec![cell]).collect()),
        }
    }
    Some((lines.len().min(end + 1), table))
}

pub fn listed(lines: &[Line]) -> Table {
    Table { rows: items(lines).iter().map(|row| items(row)).collect(), has_header: false }
}

fn items(mut lines: &[Line]) -> Vec<Vec<Line>> {
    let mut items = Vec::new();
    while let Some(first) = lines.first() {
        let (length, content) = item(lines).unwrap_or_else(|| (1, vec![first.clone()]));
        items.push(content);
        lines = &lines[length..];
    }
    items
}

/// Unlike in a CSV file, spaces may stand before a cell's opening quote, which the `csv` crate does not allow.
pub fn delimited(lines: &[Line]) -> Table {
    let (mut table, mut is_quoted) = (Table::default(), false);
    for line in lines.iter().filter(|line| !line.is_blank()) {
        let mut row = table.rows.pop_if(|_| is_quoted).unwrap_or_default();
        let mut cell = row.pop().unwrap_or_default();
        let (mut text, mut characters) = (String::new(), line.text.chars().peekable());
        while let Some(character) = characters.next() {
            match character {
                '"' if is_quoted && characters.next_if_eq(&'"').is_some() => text.push('"'),
                '"' if is_quoted || text.trim_start().is_empty() => is_quoted = !is_quoted,
                ',' if !is_quoted => {
                    cell.push(line.with(std::mem::take(&mut text).trim()));
                    row.push(std::mem::take(&mut cell));
                }
                _ => text.push(character),
            }
        }
        cell.push(line.with(text.trim()));
        row.push(cell);
        table.rows.push(row);
    }
    table
}
