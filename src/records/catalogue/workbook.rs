//! What an XLSX workbook shows, with each cell as text. Hidden sheets, rows and columns are left out.

use std::error::Error;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::sheet::{self, Links, Sheet, SheetRow};
use super::{CatalogueProblem, MAX_BYTES, Outcome, format, problem_in, summary, too_large};
use crate::config::catalogue::CatalogueConfig;
use crate::diagnostic::{Diagnostic, Location};
use crate::formats::xlsx::{Layout, Package};
use crate::text;

#[derive(Default)]
struct Workbook {
    sheets: Vec<Sheet>,
    links: Links,
    hidden_sheets: usize,
    hidden_rows: usize,
    hidden_columns: usize,
    /// The hidden rows of sheets with a filter, which may have been left on by mistake.
    filtered_rows: usize,
    without_value: Vec<String>,
    /// The bytes that its cells take. They can pass the limit where many repeat one long text.
    held: usize,
}

pub fn read(config: &CatalogueConfig, bytes: &[u8]) -> Outcome {
    let path = &config.path;
    let invalid = |reason: String| problem_in(path, CatalogueProblem::Invalid { format: "XLSX", reason });
    if !unpacks_within_limit(bytes).map_err(|error| invalid(error.to_string()))? {
        return Err(too_large(path));
    }
    // Other archives start alike.
    let is_xlsx = memchr::memmem::find(bytes, b"workbook").is_some();
    let mut workbook = Workbook::default();
    workbook
        .read(bytes)
        .map_err(|error| if is_xlsx { invalid(error.to_string()) } else { format::refuse(path, bytes) })?;
    if workbook.is_full() {
        return Err(too_large(path));
    }
    let formulas = (!workbook.without_value.is_empty()).then(|| {
        let cells = text::shorten(&workbook.without_value.join(", "), 80);
        let help = "open the workbook in a spreadsheet program, and save it";
        Diagnostic::warning(CatalogueProblem::FormulaWithoutValue { cells })
            .at(Location::whole(path))
            .help(help)
    });
    let mut reading = sheet::read_with_links(config, "a workbook", workbook.sheets, &workbook.links)?;
    reading.problems.extend(formulas);
    reading.missed += workbook.filtered_rows;
    reading.skipped.extend(summary::some(workbook.hidden_sheets, "hidden sheet", "hidden sheets"));
    reading.skipped.extend(summary::some(workbook.hidden_rows, "hidden row", "hidden rows"));
    reading.skipped.extend(summary::some(workbook.hidden_columns, "hidden column", "hidden columns"));
    Ok(reading)
}

/// The sizes that an archive states may be false, so its parts are unpacked and counted.
fn unpacks_within_limit(bytes: &[u8]) -> io::Result<bool> {
    let (mut archive, mut total) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    for index in 0..archive.len() {
        total += io::copy(&mut archive.by_index(index)?.take(MAX_BYTES + 1), &mut io::sink())?;
        if total > MAX_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Workbook {
    fn is_full(&self) -> bool {
        self.held as u64 > MAX_BYTES
    }

    /// Takes no more cells once it is full.
    fn read(&mut self, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        let (mut file, mut package) = (Xlsx::new(Cursor::new(bytes))?, Package::open(bytes)?);
        let all = file.sheets_metadata().to_vec();
        for calamine::Sheet { name, visible, .. } in
            all.into_iter().filter(|it| it.typ == SheetType::WorkSheet)
        {
            if visible != SheetVisible::Visible {
                self.hidden_sheets += 1;
                continue;
            }
            let mut rows = self.rows(&mut file, &name)?;
            for area in file.merge_cells_by_sheet_name(&name)? {
                self.fill_down(&mut rows, area);
            }
            for link in file.hyperlinks_by_sheet_name(&name)? {
                let (row, column) = link.range.start;
                let Some(target) = link.target.filter(|target| target.starts_with("http")) else { continue };
                let address = link.location.map_or(target.clone(), |part| format!("{target}#{part}"));
                self.links.insert((name.clone(), row.saturating_add(1), column as usize), address);
            }
            let layout = package.layout(&name)?;
            self.hide(&mut rows, &layout);
            self.without_value.extend(layout.without_value.iter().map(|cell| format!("{name}!{cell}")));
            self.sheets.push(Sheet { name: Some(name), rows });
        }
        Ok(())
    }

    fn rows(&mut self, file: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<SheetRow>, Box<dyn Error>> {
        let (mut cells, mut rows) = (file.worksheet_cells_reader(name)?, Vec::<SheetRow>::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id()?.filter(|_| !self.is_full()) {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
            let (row, column) = cell.get_position();
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|last| last.number != row.saturating_add(1)) {
                rows.push(SheetRow { number: row.saturating_add(1), cells: Vec::new() });
            }
            if let Some(row) = rows.last_mut() {
                self.put(row, column as usize, text);
            }
        }
        Ok(rows)
    }

    fn put(&mut self, SheetRow { cells, .. }: &mut SheetRow, column: usize, text: String) {
        let width = cells.len().max(column + 1);
        self.held += text.len() + (width - cells.len()) * size_of::<String>();
        if !self.is_full() {
            cells.resize(width, String::new());
            cells[column] = text;
        }
    }

    /// A cell that is merged over several rows belongs to each, but only the first stores it.
    fn fill_down(&mut self, rows: &mut [SheetRow], area: Dimensions) {
        let Dimensions { start: (top, column), end: (bottom, _) } = area;
        let first = rows.partition_point(|row| row.number <= top);
        let Some((source, below)) = rows[first..].split_first_mut() else { return };
        let text = source.cell(column as usize);
        if source.number == top.saturating_add(1) && !text.is_empty() {
            for row in below.iter_mut().take_while(|row| row.number <= bottom.saturating_add(1)) {
                if self.is_full() {
                    break;
                }
                self.put(row, column as usize, text.to_owned());
            }
        }
    }

    fn hide(&mut self, rows: &mut Vec<SheetRow>, layout: &Layout) {
        let hidden = rows.extract_if(.., |row| layout.hidden_rows.contains(&row.number)).count();
        self.hidden_rows += hidden;
        self.filtered_rows += if layout.has_filter { hidden } else { 0 };
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_hidden =
            |column: &usize| layout.hidden_columns.iter().any(|all| all.contains(&(*column as u32 + 1)));
        for column in (0..width).filter(is_hidden) {
            let cells = rows.iter_mut().filter_map(|row| row.cells.get_mut(column));
            let emptied = cells.map(std::mem::take).filter(|text| !text.is_empty()).count();
            self.hidden_columns += usize::from(emptied > 0);
        }
    }
}

/// A cell as the sheet shows it. The number 42 in the format `0000` is the code `0042`, and in `"E"000` it is `E042`.
/// 1.1 in the format `0.00` is `1.10`.
fn shown(value: &DataRef, format: &str) -> String {
    let text = Data::from(value.clone()).to_string().replace("\r\n", "\n");
    let digits = format.len() - format.trim_end_matches('0').len();
    let prefix = &format[..format.len() - digits];
    let literal = prefix.strip_prefix('\\').or_else(|| prefix.strip_prefix('"')?.strip_suffix('"'));
    match (value, literal.or(prefix.is_empty().then_some(""))) {
        (DataRef::Int(_) | DataRef::Float(_), Some(prefix))
            if digits > 0 && text.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            format!("{}{text:0>digits$}", prefix.replace('\\', ""))
        }
        (DataRef::Float(number), _) if prefix == "0." && (1..=15).contains(&digits) => {
            format!("{number:.digits$}")
        }
        (DataRef::DateTime(moment), _) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        _ => text,
    }
}
