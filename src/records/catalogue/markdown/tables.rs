//! A file that lists its errors in tables, which are read as sheets.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::document::Document;
use super::entries::Entries;
use super::problem::DocsProblem;
use super::{evidence, headings, html_tables, items};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{Cause, Code, Explanation, Message, Solutions};
use crate::diagnostic::Diagnostic;
use crate::markdown::Definitions;
use crate::records::catalogue::sheet::{self, Sheet, SheetRow};
use crate::records::catalogue::{CatalogueProblem, Reading, columns, names, wording};
use crate::records::read::items::Format;

/// The tables of a file that list errors.
#[derive(Default)]
pub struct Tables {
    tables: Vec<Table>,
    problems: Vec<Diagnostic>,
    /// Where further tables have codes, and no sign that those are errors.
    doubtful: Vec<String>,
    /// Whether they were made of the items of lists.
    are_lists: bool,
}

/// What is read as a table, and is not written as one of Markdown's.
pub struct Grid {
    pub span: Range<usize>,
    /// Each with its offset, and the Markdown of its cells.
    pub rows: Vec<(usize, Vec<String>)>,
}

struct Table {
    span: Range<usize>,
    /// The index of the heading above it.
    section: Option<usize>,
    /// Each with its line. The first is the header.
    rows: Vec<(u32, Vec<Cell>)>,
}

#[derive(Clone)]
struct Cell {
    markdown: String,
    words: String,
}

pub fn find(config: &CatalogueConfig, document: &Document) -> Tables {
    let (text, mut found) = (&document.text, Tables::default());
    let (definitions, is_about_errors) = (Definitions::of(text), document.is_about_errors());
    let has_starred_note =
        text.lines().any(|line| line.trim_start_matches(['\\', '(', '>', ' ']).starts_with('*'));
    let says_errors = document.names().any(wording::names_errors)
        || !config.fields.is_empty()
        || config.keys_are_codes.is_some();
    let mut doubtful = Vec::new();
    let mut lists_errors = |table: &Table| {
        let heading = table.section.map(|at| &*document.headings[at].text);
        let has_columns =
            table.lists_errors(config, is_about_errors || heading.is_some_and(evidence::is_about_errors));
        // A page on codes or rules may also have tables of commands.
        let is_vouched =
            says_errors || heading.is_some_and(wording::names_errors) || table.speaks_of_failure();
        doubtful
            .extend((has_columns && !is_vouched).then(|| format!("the table on line {}", table.rows[0].0)));
        has_columns && is_vouched
    };
    let (mut rows, mut problems) = (Vec::<(u32, Vec<Cell>)>::new(), Vec::new());
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Paragraph) if text[span.clone()].starts_with('|') => {
                let reason = "this table is left out, as no line of dashes matches its header".into();
                let problem = Diagnostic::warning(CatalogueProblem::Invalid { format: "Markdown", reason });
                found.problems.push(problem.at(document.location(span.start)));
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                let cells: Vec<Cell> = cells(&text[span.clone()])
                    .map(|cell| Cell::of(cell, &definitions, has_starred_note))
                    .collect();
                let width = rows.first().map_or(cells.len(), |(_, header)| header.len()).max(1);
                let line = document.line(span.start);
                let split = rows_of_line(&cells, width).unwrap_or_else(|| {
                    let help = "write a bar inside a cell as `\\|`, and each row on a line of its own";
                    let problem = Diagnostic::warning(DocsProblem::SurplusCells).help(help);
                    problems.push(problem.at(document.location(span.start)));
                    vec![&cells[..width]]
                });
                rows.extend(split.into_iter().map(|cells| (line, cells.to_vec())));
            }
            Event::End(TagEnd::Table) => {
                let mut table = Table::new(document, span, std::mem::take(&mut rows));
                table.simplify_groups();
                if lists_errors(&table) {
                    found.tables.push(table);
                    found.problems.append(&mut problems);
                }
                problems.clear();
            }
            _ => {}
        }
    }
    let in_html = html_tables::find(document).into_iter().map(|grid| Table::of(grid, document, &definitions));
    found.tables.extend(in_html.filter(&mut lists_errors));
    found.doubtful = doubtful;
    found.tables.sort_by_key(|table| table.span.start);
    found
}

pub fn of_lists(document: &Document) -> Tables {
    let definitions = Definitions::of(&document.text);
    let tables = items::find(document).into_iter().map(|grid| Table::of(grid, document, &definitions));
    Tables { tables: tables.collect(), are_lists: true, ..Tables::default() }
}

/// The parser drops the cells beyond those of the header, so a line is split here.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let line = line.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(line);
    let mut previous = ' ';
    let is_bar =
        move |character: char| std::mem::replace(&mut previous, character) != '\\' && character == '|';
    line.strip_prefix('|').unwrap_or(line).split(is_bar).map(str::trim)
}

/// Where a line break was lost, a line has several rows, each of which starts with a key. `None` if it has further
/// cells that make no row.
fn rows_of_line(mut cells: &[Cell], width: usize) -> Option<Vec<&[Cell]>> {
    let mut rows = Vec::new();
    loop {
        let (row, rest) = cells.split_at(width.min(cells.len()));
        rows.push(row);
        let Some(next) = rest.iter().position(|cell| !cell.words.is_empty()) else { return Some(rows) };
        cells = &rest[next..];
        let key = &cells[0].words;
        if cells.len() < width || !evidence::is_code(key) && !evidence::is_name(key) {
            return None;
        }
    }
}

impl Cell {
    fn of(typed: &str, definitions: &Definitions, has_starred_note: bool) -> Self {
        // A dash or an ellipsis fills a cell that has nothing to say.
        let typed = if ["-", "\\-", "–", "—", "...", "…"].contains(&typed) {
            String::new()
        } else {
            typed.replace("\\|", "|")
        };
        // As a heading, the text cannot open a list.
        let heading = definitions.append_to(format!("# {} #", typed.replace('\n', " ")));
        let words = without_mark(
            headings::words(Parser::new_ext(&heading, Options::ENABLE_STRIKETHROUGH), "").trim(),
            has_starred_note,
        )
        .to_owned();
        let lines = ["<br>", "<br/>", "<br />"].iter().fold(typed, |text, tag| text.replace(tag, "\n"));
        Self { markdown: definitions.append_to(lines).trim().to_owned(), words }
    }
}

/// `E12` of `E12 (*)` and of `E12 [1]`, whose marks point to a note below the table. Without such a note, the
/// star of `08*` is a wildcard.
fn without_mark(words: &str, has_starred_note: bool) -> &str {
    let code = words.split([' ', '*', '†']).next().unwrap_or(words);
    let mark = words[code.len()..].trim_start();
    let is_mark = !mark.contains(char::is_alphabetic) && (mark.starts_with('[') || !names::has_digit(mark));
    if is_mark && (mark != "*" || has_starred_note) && evidence::is_code(code) { code } else { words }
}

impl Table {
    fn new(document: &Document, span: Range<usize>, rows: Vec<(u32, Vec<Cell>)>) -> Self {
        let section = document.headings.partition_point(|heading| heading.start < span.start).checked_sub(1);
        Self { span, section, rows }
    }

    fn of(grid: Grid, document: &Document, definitions: &Definitions) -> Self {
        let row = |(at, cells): (usize, Vec<String>)| {
            (document.line(at), cells.iter().map(|cell| Cell::of(cell, definitions, false)).collect())
        };
        Self::new(document, grid.span, grid.rows.into_iter().map(row).collect())
    }

    /// Among plain rows, one such as `**E1** | *Disks*` heads a group. A sheet has only the group's name there.
    fn simplify_groups(&mut self) {
        let is_stressed = |cells: &[Cell]| {
            let mut filled = cells.iter().map(|cell| &cell.markdown).filter(|text| !text.is_empty());
            filled.all(|text| text.starts_with('*') && text.ends_with('*'))
        };
        if names::most(&self.rows, |(_, cells)| !is_stressed(cells)) {
            for (_, cells) in self.rows.iter_mut().skip(1).filter(|(_, cells)| is_stressed(cells)) {
                cells.retain(|cell| !cell.words.is_empty());
                *cells = Vec::from_iter(cells.pop());
            }
        }
    }

    /// By a header such as `Message`, or in a third of its rows, by their words or by a code such as `E12`.
    fn speaks_of_failure(&self) -> bool {
        let tells =
            |cell: &Cell| wording::speaks_of_failure(&cell.words) || evidence::is_error_code(&cell.words);
        let Some(((_, header), body)) = self.rows.split_first() else { return false };
        let rows = body.iter().map(|(_, cells)| cells.iter().any(tells));
        header.iter().any(|cell| tells(cell) || names::rank(Message, &cell.words).is_some())
            || 3 * rows.filter(|tells| *tells).count() >= body.len()
    }

    /// It has a column of codes or messages, as its header or its values show.
    fn lists_errors(&self, config: &CatalogueConfig, is_about_errors: bool) -> bool {
        let Some(((_, header), body)) = self.rows.split_first() else { return false };
        let has = |field| header.iter().any(|cell| names::rank(field, &cell.words).is_some());
        let is_explained = [Message, Explanation, Cause, Solutions].into_iter().any(has);
        header.iter().enumerate().any(|(column, Cell { words: name, .. })| {
            let values =
                || body.iter().filter_map(|(_, row)| row.get(column)).filter(|cell| !cell.words.is_empty());
            let holds = |test: fn(&str) -> bool| names::most(values(), |cell| test(&cell.words));
            let lower = name.to_lowercase();
            let is_key = names::rank(Code, name).is_some() || names::rank(Message, name).is_some();
            let names_errors = is_key && lower.contains("error") || lower.starts_with("exception");
            let names_codes = is_key
                && lower.contains("code")
                && holds(|value| names::fits(Code, value) || names::code_and_title(value).is_some());
            config.fields.iter().any(|(_, stated)| stated.eq_ignore_ascii_case(name))
                || names_errors && (is_explained || is_about_errors)
                || names_codes && (has(Message) || is_about_errors)
                || holds(evidence::is_error_code) && (is_about_errors || is_key && is_explained)
                || is_about_errors && column < 2 && holds(evidence::is_code)
                || is_about_errors && column == 0 && (lower == "message" || holds(evidence::tells_of_failure))
        })
    }

    fn as_sheet(&self, is_prose: impl Fn(usize) -> bool) -> Sheet {
        let row = |(index, (number, cells)): (usize, &(u32, Vec<Cell>))| {
            let text = |(column, cell): (usize, &Cell)| match index > 0 && is_prose(column) {
                true => cell.markdown.clone(),
                false => cell.words.clone(),
            };
            SheetRow { number: *number, cells: cells.iter().enumerate().map(text).collect() }
        };
        let rows = self.rows.iter().enumerate().map(row);
        Sheet { name: None, rows: rows.filter(|row| row.filled().next().is_some()).collect() }
    }
}

impl Tables {
    pub fn rows(&self) -> usize {
        let rows = self.tables.iter().flat_map(|table| table.rows.iter().skip(1));
        rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.words.is_empty())).count()
    }

    /// Where the errors are read under their headings, a table may be their index or a part of one. The rows of any
    /// other are errors that get no page.
    pub fn count_as_missed(&self, document: &Document, entries: &Entries, reading: &mut Reading) {
        let starts: HashSet<usize> =
            entries.taken.iter().map(|it| document.headings[it.index].start).collect();
        let read = reading.rows.iter().flat_map(|row| row.key().into_iter().chain(row.message.as_deref()));
        let read: HashSet<&str> = read.collect();
        for table in &self.tables {
            let is_part = document.chapters(table.section).any(|heading| starts.contains(&heading.start));
            for (_, cells) in table.rows.iter().skip(1) {
                if cells.iter().all(|cell| !read.contains(&*cell.words)) {
                    let code = cells.iter().find(|cell| evidence::is_code(&cell.words));
                    reading.unread.extend(code.map(|cell| cell.words.clone()));
                    reading.missed += usize::from(!is_part);
                }
            }
        }
    }

    /// Whether they are details of errors that have headings with codes.
    pub fn is_within(&self, document: &Document, entries: &Entries) -> bool {
        let length: usize = self.tables.iter().map(|table| table.span.len()).sum();
        let first = entries.taken.first().filter(|_| entries.have_codes && entries.taken.len() > 1);
        2 * length < document.text.len()
            && first.is_some_and(|first| self.tables.iter().all(|table| table.section >= Some(first.index)))
    }

    /// Also returns the text outside the tables.
    pub fn read(
        self,
        config: &CatalogueConfig,
        document: &Document,
    ) -> Result<(Reading, String), Diagnostic> {
        let as_sheet = |table: &Table| {
            let plain = table.as_sheet(|_| false);
            let columns = (!plain.rows.is_empty()).then(|| columns::find(config, &plain).ok()).flatten();
            let field = |column| columns.as_ref().and_then(|columns| columns.field(column));
            table.as_sheet(|column| matches!(field(column), Some(Explanation | Cause | Solutions)))
        };
        let kind = format!("a {} table", document.format);
        let mut reading = sheet::read(config, &kind, self.tables.iter().map(as_sheet).collect())?;

        if self.are_lists {
            reading.shape = format!("a {} file with a list of codes", document.format);
        }

        let read: HashSet<u32> = reading.rows.iter().map(|row| row.location.line).collect();
        let rows = self.tables.iter().flat_map(|table| table.rows.iter().skip(1));
        reading.missed += rows
            .filter(|(line, cells)| {
                !read.contains(line) && cells.iter().skip(1).any(|cell| !cell.words.is_empty())
            })
            .count();

        let cells = self.tables.iter().flat_map(|table| &table.rows).flat_map(|(_, cells)| cells);
        let words: HashMap<&str, &str> = cells.map(|cell| (&*cell.markdown, &*cell.words)).collect();
        let sections: HashSet<usize> = self.tables.iter().filter_map(|table| table.section).collect();
        for row in &mut reading.rows {
            row.format = Format::Markdown;
            // A description that is taken as the message is plain text. Its links stay on the page.
            if let Some((markdown, words)) = row.message.as_deref().and_then(|text| words.get_key_value(text))
            {
                let has_link = markdown.contains("](") || markdown.contains("]: ");
                row.explanation = row.explanation.take().or_else(|| has_link.then(|| (*markdown).to_owned()));
                row.message = Some((*words).to_owned());
            }
            let after = self.tables.partition_point(|table| table.rows[0].0 <= row.location.line);
            let section = self.tables[after.saturating_sub(1)].section.filter(|_| sections.len() > 1);
            row.tags.extend(section.map(|index| document.headings[index].text.clone()));
        }

        let title = document.title().map(|title| title.start);
        let codes: HashSet<&str> = reading.rows.iter().filter_map(|row| row.code.as_deref()).collect();
        for (index, heading) in document.headings.iter().enumerate() {
            let is_prose = !sections.contains(&index) && !document.below(index).trim().is_empty();
            if is_prose && Some(heading.start) != title {
                reading.left_out.push(heading.text.clone());
                // The table may be only the index of such sections.
                reading.missed +=
                    usize::from(heading.text.split([' ', ':', '(', ')']).any(|word| codes.contains(word)));
            }
        }

        let (mut outside, mut done) = (String::new(), 0);
        for table in &self.tables {
            outside += document.text.get(done..table.span.start).unwrap_or("");
            done = done.max(table.span.end);
        }
        reading.problems.extend(self.problems);
        reading.skipped.extend(self.doubtful);
        Ok((reading, outside + &document.text[done..]))
    }
}
