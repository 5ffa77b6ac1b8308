//! `.errbook-files`: the files in the output folder that are errbook's, and so may be replaced or
//! deleted. The format is frozen: a header with its version, then one path per line, sorted.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::problem::{OutputProblem, unwritable};
use crate::diagnostic::Failure;
use crate::fs::atomic;
use crate::route::FILE_LIST;

/// The next list, until it is whole. The names of all other temporary files start with this too.
pub const NEXT_NAME: &str = ".errbook-files.new";
const HEADER: &str = "# errbook files 1";

/// The list's text, or `None` in a folder that has none.
pub fn read(folder: &Path) -> Result<Option<String>, Failure> {
    let path = folder.join(FILE_LIST);
    let text = match fs::read(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => String::from_utf8(read.map_err(unwritable(&path))?).ok(),
    };
    let known = text.filter(|text| text.lines().next() == Some(HEADER));
    known.map(Some).ok_or_else(|| {
        OutputProblem::UnknownList { path }.failure("upgrade errbook, or build into an empty folder")
    })
}

/// Sorted, whatever has been done to the file.
pub fn paths(text: &str) -> Vec<&str> {
    let mut paths: Vec<&str> = text.lines().skip(1).filter(|line| !line.is_empty()).collect();
    paths.sort();
    paths.dedup();
    paths
}

/// Replaces the list in one step. `paths` are sorted.
pub fn write<'a>(folder: &Path, paths: impl IntoIterator<Item = &'a str>) -> Result<(), Failure> {
    let next = folder.join(NEXT_NAME);
    let write = |file: &File| {
        let mut file = BufWriter::with_capacity(1 << 16, file);
        [HEADER].into_iter().chain(paths).try_for_each(|line| writeln!(file, "{line}"))?;
        file.flush()
    };
    atomic::replace_through(&next, &folder.join(FILE_LIST), write).map_err(unwritable(&next))
}
