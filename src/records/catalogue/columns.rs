//! Tells which column of a sheet holds which field: by the config, by the header, and last by the values.

use super::row::Row;
use super::sheet::{Sheet, SheetRow};
use super::{CatalogueProblem, names, problem_in, wording};
use crate::config::catalogue::CatalogueConfig;
use crate::config::catalogue::CatalogueField::{
    self, Code, Explanation, HttpStatus, Message, Severity, Title,
};
use crate::diagnostic::Diagnostic;
use crate::text;

/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 20;
/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 200;
const ROWS_SHOWN: usize = 3;

pub struct Columns {
    /// Empty where the sheet has no header.
    header: Vec<String>,
    /// The position of the first row below the header and the title.
    pub first_row: usize,
    fields: Vec<(CatalogueField, usize)>,
    /// The first column in use, where section rows have their text.
    leftmost: usize,
}

pub fn find(config: &CatalogueConfig, sheet: &Sheet) -> Result<Columns, Diagnostic> {
    let header_row = header_row(config, sheet);
    let is_title =
        |row: &SheetRow| row.filled().count() == 1 && !row.filled().any(|(_, cell)| names::is_code(cell));
    let first_row = header_row.map_or_else(
        || usize::from(sheet.rows.len() > 1 && is_title(&sheet.rows[0]) && !is_title(&sheet.rows[1])),
        |row| row + 1,
    );
    let header: Vec<&str> =
        header_row.iter().flat_map(|&row| &sheet.rows[row].cells).map(|cell| cell.trim()).collect();
    let body = &sheet.rows[first_row..];
    let has_width = body.iter().any(|row| row.filled().count() > 1);
    let sample: Vec<&SheetRow> =
        body.iter().filter(|row| !has_width || row.filled().count() > 1).take(SAMPLE).collect();
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let values =
        |column: usize| sample.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
    let holds = |column, test: &dyn Fn(&str) -> bool| names::most(values(column), test);

    let mut stated = Vec::new();
    for (field, name) in &config.fields {
        let by_letter = || (0..width).find(|&column| letter(column).eq_ignore_ascii_case(name));
        let column = header.iter().position(|cell| cell.eq_ignore_ascii_case(name)).or_else(by_letter);
        let unknown = CatalogueProblem::UnknownField { name: name.clone(), field: field.key() };
        let column = column.ok_or_else(|| problem_in(&config.path, unknown).helps(first_rows(sheet)))?;
        stated.push((*field, column));
    }
    let has_codes =
        |value: &str| names::code_and_title(value).is_some() || names::several_codes(value).is_some();
    let fits = |field, column: usize| {
        let fits = |value: &str| {
            names::fits_under(field, header[column], value) || field == Code && has_codes(value)
        };
        values(column).next().is_none() || holds(column, &fits)
    };
    let fields = names::assign(&header, stated, fits);
    let leftmost = (0..width).find(|&column| values(column).next().is_some()).unwrap_or(0);
    let mut columns =
        Columns { header: header.iter().map(|&cell| cell.to_owned()).collect(), first_row, fields, leftmost };

    // The columns that no name settles are told by their values, where only one can be meant.
    let is_unique =
        |value: &str| sample.iter().filter(|row| row.filled().any(|(_, it)| it == value)).count() == 1;
    let is_level = |name: &str| {
        names::rank(Severity, name).is_some_and(|it| Some(it + 1) < names::rank(Severity, "category"))
    };
    type ValueTest<'a> = &'a dyn Fn(&str) -> bool;
    let by_values: [(CatalogueField, ValueTest<'_>); 6] = [
        (Severity, &|value| names::fits(Severity, value)),
        (Code, &names::is_code),
        (Code, &has_codes),
        (Message, &wording::is_prose),
        (HttpStatus, &|value| header.is_empty() && names::fits(HttpStatus, value)),
        (Title, &|value| header.is_empty() && names::is_name(value) && is_unique(value)),
    ];
    for (field, test) in by_values {
        let is_settled = columns.of(field).is_some()
            || field == Message && columns.of(Explanation).is_some()
            || !config.fields.is_empty() && columns.has_main_field();
        let mut candidates: Vec<usize> = (0..width)
            .filter(|&column| !header.get(column).is_some_and(|name| names::is_private(name)))
            .filter(|&column| field == Severity || !header.get(column).is_some_and(|name| is_level(name)))
            .filter(|&column| !is_settled && columns.field(column).is_none() && holds(column, test))
            .collect();
        if field == Code && candidates.len() > 1 {
            candidates.retain(|&column| !holds(column, &|value| names::fits(HttpStatus, value)));
        }
        // Beside the numbers may stand the names of their constants.
        if field == Code && candidates.iter().any(|&column| holds(column, &names::has_digit)) {
            let name = candidates.extract_if(.., |column| !holds(*column, &names::has_digit)).min();
            let name = name.filter(|_| columns.of(Title).is_none());
            columns.fields.extend(name.map(|column| (Title, column)));
        }
        // What follows `404 - Not Found` explains it.
        let has_titles = columns
            .of(Code)
            .is_some_and(|column| holds(column, &|value| names::code_and_title(value).is_some()));
        let field = if field == Message && has_titles && candidates.len() == 1 { Explanation } else { field };
        match candidates[..] {
            [] => {}
            [only] => columns.fields.push((field, only)),
            // A few words of its own before a long text name the error, whether or not a program prints them.
            [short, long]
                if field == Message
                    && header.is_empty()
                    && holds(short, &is_unique)
                    && names::most(&sample, |row| 3 * row.cell(short).len() < row.cell(long).len()) =>
            {
                columns.fields.extend([(Title, short), (Explanation, long)])
            }
            [one, other, ..] if matches!(field, Code | Message) => {
                columns.fields.push((field, one));
                columns.fields.extend((field == Message).then_some((Explanation, other)));
                if columns.of(Message).or(columns.of(Explanation)).is_none() {
                    let prose = (0..width)
                        .find(|&column| columns.field(column).is_none() && holds(column, &wording::is_prose));
                    columns.fields.extend(prose.map(|column| (Message, column)));
                }
                let (one, other) = (columns.name(one), columns.name(other));
                let reason = format!("both column `{one}` and column `{other}` could be the {}", field.key());
                return Err(ambiguous(config, sheet, &columns, reason));
            }
            _ => {}
        }
    }
    // A table of nothing but statuses has those as its codes.
    if !columns.has_main_field()
        && let Some(status) = columns
            .fields
            .iter_mut()
            .find(|(field, column)| *field == HttpStatus && values(*column).all(is_unique))
    {
        status.0 = Code;
    }
    // Where `Code` heads a column of other things, the rows are likely broken.
    let is_misread = |&column: &usize| {
        names::rank(Code, header[column]).is_some_and(|rank| rank < 2) && columns.field(column).is_none()
    };
    if let Some(column) = (0..header.len()).find(is_misread)
        && columns.of(Code).is_none()
        && config.fields.is_empty()
    {
        columns.fields.insert(0, (Code, column));
        return Err(ambiguous(
            config,
            sheet,
            &columns,
            format!("most cells under `{}` hold no code", header[column]),
        ));
    }
    // Without a header, a column of prose is a list of messages only if a column of codes says so.
    if !columns.has_main_field()
        || header.is_empty() && config.fields.is_empty() && columns.of(Code).is_none()
    {
        columns.fields = vec![(Code, leftmost), (Message, leftmost + 1)];
        return Err(ambiguous(config, sheet, &columns, "none is plainly the code or the message".into()));
    }
    Ok(columns)
}

/// The first row with known names in it, or else one that has a word above a column of codes.
fn header_row(config: &CatalogueConfig, sheet: &Sheet) -> Option<usize> {
    let rows = &sheet.rows[..sheet.rows.len().min(MAX_TITLE_ROWS + 2)];
    let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_name = |cell: &str| {
        names::is_known(cell) || config.fields.iter().any(|(_, name)| name.eq_ignore_ascii_case(cell))
    };
    let has_code = |row: &SheetRow| row.filled().any(|(_, cell)| names::is_code(cell) && !is_name(cell));
    let above_codes = || rows.iter().take_while(|row| row.filled().count() < width.min(3) || !has_code(row));
    let names_in = |row: &SheetRow| row.filled().filter(|(_, cell)| is_name(cell)).count();
    let by_names = above_codes().position(|row| names_in(row) >= width.min(2) && !has_code(row));
    by_names.or_else(|| {
        let first = rows.iter().position(|row| row.filled().count() >= width.min(2))?;
        let has_codes_below = rows[first + 1..].iter().any(has_code);
        (!has_code(&rows[first]) && (has_codes_below || names_in(&rows[first]) > 0)).then_some(first)
    })
}

impl Columns {
    pub fn of(&self, field: CatalogueField) -> Option<usize> {
        self.fields.iter().find(|(other, _)| *other == field).map(|(_, column)| *column)
    }

    pub fn field(&self, column: usize) -> Option<CatalogueField> {
        self.fields.iter().find(|(_, other)| *other == column).map(|(field, _)| *field)
    }

    pub fn title_rows(&self) -> usize {
        self.first_row - usize::from(!self.header.is_empty())
    }

    fn has_main_field(&self) -> bool {
        self.of(Code).or(self.of(Message)).is_some()
    }

    /// Whether the header says that the rows are errors, as `Error code` does, or `Code` beside `Message`.
    pub fn are_of_errors(&self) -> bool {
        let is_named =
            |field| self.header.iter().any(|name| names::rank(field, name).is_some_and(|rank| rank < 2));
        self.header.iter().any(|name| name.to_lowercase().contains("error"))
            || is_named(Code) && is_named(Message)
    }

    /// Its header, or else its letter.
    pub fn name(&self, column: usize) -> String {
        let header = self
            .header
            .get(column)
            .filter(|name| !name.is_empty() && self.header.iter().filter(|other| other == name).count() == 1);
        header.cloned().unwrap_or_else(|| letter(column))
    }

    /// Whether `row` has text beyond the last cell of the header.
    pub fn is_overrun_by(&self, row: &SheetRow) -> bool {
        !self.header.is_empty() && row.filled().any(|(column, _)| column >= self.header.len())
    }

    /// Long sheets repeat their header.
    pub fn is_header(&self, row: &SheetRow) -> bool {
        row.filled().count() > 1
            && row.filled().all(|(column, cell)| self.header.get(column).is_some_and(|name| name == cell))
    }

    /// Whether a text that stands alone in `column` can be a section's name, and not a message or a fix.
    pub fn may_start_section(&self, column: usize) -> bool {
        self.fields.len() > 1
            && (self.field(column) == Some(Code)
                || column <= self.leftmost && self.field(column) != Some(Message))
    }

    /// Such as "the code in `Error code`, the message in `B`".
    pub fn describe(&self) -> String {
        let mut fields = self.fields.clone();
        fields.sort_by_key(|(_, column)| *column);
        let parts = fields.into_iter().map(|(field, column)| {
            format!("the {} in `{}`", field.key().replace('_', " "), self.name(column))
        });
        parts.collect::<Vec<_>>().join(", ")
    }
}

/// `A` for column 0, `AA` for column 26.
pub fn letter(column: usize) -> String {
    let first = if column < 26 { String::new() } else { letter(column / 26 - 1) };
    format!("{first}{}", char::from(b'A' + (column % 26) as u8))
}

/// `guess` is the reading that the suggested config would give.
fn ambiguous(config: &CatalogueConfig, sheet: &Sheet, guess: &Columns, reason: String) -> Diagnostic {
    let name = sheet.name.as_ref().map_or("this table".to_owned(), |name| format!("the sheet `{name}`"));
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let fields: Vec<String> = guess
        .fields
        .iter()
        .map(|&(field, column)| format!("{} = {}", field.key(), quoted(&guess.name(column))))
        .collect();
    let table = [
        "say so in errbook.toml, with the columns that are right:".to_owned(),
        "  [[catalogs]]".to_owned(),
        format!("  path = {}", quoted(&config.path.to_string_lossy())),
        format!("  fields = {{ {} }}", fields.join(", ")),
    ];
    let line = sheet.rows.first().filter(|_| sheet.name.is_none()).map_or(0, |row| row.number);
    Diagnostic::error(CatalogueProblem::AmbiguousColumns { sheet: name, reason })
        .at(Row::at(config, line).location)
        .helps(first_rows(sheet))
        .helps(table)
}

fn first_rows(sheet: &Sheet) -> impl Iterator<Item = String> {
    sheet.rows.iter().take(ROWS_SHOWN).map(|row| {
        let cells = row
            .filled()
            .take(8)
            .map(|(column, cell)| format!("{}: {}", letter(column), text::shorten(cell, 30)));
        format!("row {} has {}", row.number, cells.collect::<Vec<_>>().join(" | "))
    })
}
