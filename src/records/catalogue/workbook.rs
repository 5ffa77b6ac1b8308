//! The visible sheets of an XLSX workbook, with each cell as text.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::sheet::{Sheet, SheetRow};
use super::{CatalogueProblem, MAX_BYTES, problem_in, too_large};
use crate::diagnostic::Diagnostic;

pub fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Sheet>, Diagnostic> {
    let invalid = |reason: String| problem_in(path, CatalogueProblem::Invalid { format: "XLSX", reason });
    if !unpacks_within_limit(bytes).map_err(|error| invalid(error.to_string()))? {
        return Err(too_large(path));
    }
    sheets(bytes).map_err(|error| invalid(error.to_string()))?.ok_or_else(|| too_large(path))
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

/// `None` if the cells pass the limit, as they can where many repeat one long shared string.
fn sheets(bytes: &[u8]) -> Result<Option<Vec<Sheet>>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let visible = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut held) = (Vec::new(), 0);
    for name in names {
        let (mut cells, mut rows) = (workbook.worksheet_cells_reader(&name)?, Vec::<SheetRow>::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
            let (row, column) = cell.get_position();
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|last| last.number != row.saturating_add(1)) {
                rows.push(SheetRow { number: row.saturating_add(1), cells: Vec::new() });
            }
            let Some(SheetRow { cells, .. }) = rows.last_mut() else { continue };
            let width = cells.len().max(column as usize + 1);
            held += text.len() + (width - cells.len()) * size_of::<String>();
            if held as u64 > MAX_BYTES {
                return Ok(None);
            }
            cells.resize(width, String::new());
            cells[column as usize] = text;
        }
        sheets.push(Sheet { name: Some(name), rows });
    }
    Ok(Some(sheets))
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
        _ => text,
    }
}
