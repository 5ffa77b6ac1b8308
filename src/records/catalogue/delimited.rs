//! A sheet that was saved as text, with commas, semicolons, tabs or bars between its cells.

use std::collections::BTreeMap;
use std::path::Path;

use csv::{Reader, ReaderBuilder};

use super::sheet::{Sheet, SheetRow};
use super::{CatalogueProblem, Lines, names, problem_in};
use crate::diagnostic::Diagnostic;

/// Of two that fit equally, the later is taken: prose has commas far more often than tabs.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// How many rows are looked at to choose one.
const SAMPLE: usize = 100;

pub fn read(path: &Path, text: &str) -> Result<Sheet, Box<Diagnostic>> {
    // Excel takes a first line such as `sep=;`.
    let stated = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let delimiter = stated.or_else(|| DELIMITERS.into_iter().max_by_key(|&delimiter| fit(text, delimiter)));
    let (lines, mut rows) = (Lines::of(text), Vec::new());
    for record in reader(text, delimiter.unwrap_or(b',')).records().skip(usize::from(stated.is_some())) {
        let record = record.map_err(|error| {
            problem_in(path, CatalogueProblem::Invalid { format: "CSV", reason: error.to_string() })
        })?;
        // A record's position is before the empty lines that precede it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        rows.push(SheetRow { number: lines.line(start), cells: record.iter().map(str::to_owned).collect() });
    }
    // A quote that is never closed takes all later rows into one cell.
    if let Some(last) = rows.last()
        && last.cells.last().is_some_and(|cell| cell.contains('\n'))
        && text.matches('"').count() % 2 == 1
    {
        let problem = CatalogueProblem::Invalid {
            format: "CSV",
            reason: format!("a quote on line {} is never closed", last.number),
        };
        return Err(problem_in(path, problem).into());
    }
    Ok(Sheet { name: None, rows })
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Whether `delimiter` gives a header, and then how many rows it gives the same number of cells, above one.
fn fit(text: &str, delimiter: u8) -> (bool, usize) {
    let (mut widths, mut has_header) = (BTreeMap::<usize, usize>::new(), false);
    for record in reader(text, delimiter).records().take(SAMPLE).flatten().filter(|record| record.len() > 1) {
        has_header |= record.iter().filter(|cell| cell.len() < 40 && names::is_known(cell)).count() > 1;
        *widths.entry(record.len()).or_default() += 1;
    }
    (has_header, widths.into_values().max().unwrap_or(0))
}
