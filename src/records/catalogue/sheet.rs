//! Sheets as people keep them: with a title above the header, empty rows, and rows that start a section.

use super::columns::{self, Columns};
use super::row::{self, Row};
use super::{CatalogueProblem, Outcome, Reading, names};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::{Diagnostic, Level};

pub struct Sheet {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    pub rows: Vec<SheetRow>,
}

pub struct SheetRow {
    /// Its line in a text file, or its row in a workbook.
    pub number: u32,
    pub cells: Vec<String>,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

/// `kind` is what the summary calls the file.
pub fn read(config: &CatalogueConfig, kind: &str, mut sheets: Vec<Sheet>) -> Outcome {
    sheets.iter_mut().for_each(|sheet| sheet.rows.retain(|row| row.filled().next().is_some()));
    sheets.retain(|sheet| !sheet.rows.is_empty());
    let (mut readable, mut problems) = (Vec::new(), Vec::new());
    for sheet in &sheets {
        match columns::find(config, sheet) {
            Ok(columns) => readable.push((sheet, columns)),
            Err(problem) => problems.push(problem),
        }
    }
    let Some((_, first)) = readable.first() else {
        return Err(problems.into_iter().next().unwrap_or_else(|| super::no_entries(&config.path)));
    };
    // Beside a sheet of errors, one that cannot be read is likelier a cover or a legend than a fault.
    problems.iter_mut().for_each(|problem| problem.level = Level::Warning);

    let mut rows = Vec::new();
    for (sheet, columns) in &readable {
        let sheet_tag = sheet.name.as_deref().filter(|_| readable.len() > 1);
        read_rows(config, sheet, columns, sheet_tag, &mut rows, &mut problems);
    }
    let mut shape = first.describe();
    if row::take_descriptions_as_messages(config, &mut rows) {
        shape = shape.replace("explanation in", "message in");
    }
    Ok(Reading { shape: format!("{kind} with {shape}"), rows, problems, ..Reading::default() })
}

fn read_rows(
    config: &CatalogueConfig,
    sheet: &Sheet,
    columns: &Columns,
    sheet_tag: Option<&str>,
    rows: &mut Vec<Row>,
    problems: &mut Vec<Diagnostic>,
) {
    let (body, code_column) = (&sheet.rows[columns.first_row..], columns.of(CatalogueField::Code));
    let codes =
        body.iter().filter(|row| row.filled().count() > 1).filter_map(|row| Some(row.cell(code_column?)));
    let codes_have_digits = names::most(codes, names::has_digit);
    // Among codes that are names, `InvalidArgument` or `not_found` is one more, and `Network` starts a section.
    let is_name = |text: &str| {
        let has_hump =
            text.as_bytes().windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase());
        !text.contains(' ') && (has_hump || text.trim_matches(['_', '.', '-']).contains(['_', '.', '-']))
    };
    let is_code = |text: &str| match codes_have_digits {
        true => names::is_code(text) && names::has_digit(text),
        false => names::is_code(text) || is_name(text),
    };
    let (mut section, first) = (None, rows.len());
    for cells in body.iter().filter(|row| !columns.is_header(row)) {
        let filled: Vec<(usize, &str)> = cells.filled().collect();
        if let [(column, text)] = filled[..]
            && columns.may_start_section(column)
            && !is_code(text)
        {
            section = Some(text.trim_matches(|c: char| !c.is_alphanumeric() && c != ')'));
            continue;
        }
        let mut row = Row::at(config, if sheet.name.is_some() { 0 } else { cells.number });
        row.cell = sheet
            .name
            .as_ref()
            .map(|name| format!("{name}!{}{}", columns::letter(filled[0].0), cells.number));
        if sheet.name.is_none() && columns.is_overrun_by(cells) {
            let reason = "this row has more cells than the header".into();
            let problem = Diagnostic::warning(CatalogueProblem::Invalid { format: "CSV", reason });
            problems.push(
                problem
                    .at(row.location.clone())
                    .help("put quotes around a text that has the delimiter in it"),
            );
        }
        row.tags.extend(sheet_tag.into_iter().chain(section).map(str::to_owned));
        for (column, text) in filled {
            match columns.field(column) {
                Some(field) => row.set(field, vec![text.to_owned()]),
                None => row.keep(&columns.name(column), text.to_owned().into()),
            }
        }
        if config.keys_are_codes == Some(false) {
            row.name = row.code.take();
        }
        let goes_on = row.explanation.is_some() || !row.fields.is_empty();
        match rows[first..].last() {
            _ if row.key().is_some() || row.message.is_some() => rows.push(row),
            // Cells that are merged over several rows have their value only in the first.
            Some(above) if goes_on => {
                (row.code, row.name, row.message) =
                    (above.code.clone(), above.name.clone(), above.message.clone());
                rows.push(row);
            }
            _ => {
                let what = row.cell.map_or("this row".to_owned(), |cell| format!("the row of {cell}"));
                problems.push(Diagnostic::warning(CatalogueProblem::Skipped { what }).at(row.location));
            }
        }
    }
}
