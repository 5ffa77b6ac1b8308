//! How large a catalogue may be. It is held in memory whole, and these limits keep that below 1 GiB.

use std::path::{Path, PathBuf};

use super::{CatalogueProblem, problem_in};
use crate::config::catalogue::CatalogueFormat;
use crate::diagnostic::Diagnostic;

/// Of one file, of a folder, and of all that a workbook unpacks to.
pub const MAX_BYTES: u64 = 32 << 20;
/// The TOML parser sets aside 24 bytes for each one that it is given.
const MAX_TOML_BYTES: usize = 8 << 20;
const MAX_VALUES: usize = 1_000_000;
const MAX_ENTRIES: usize = 100_000;

/// A parsed value takes a hundred bytes, however short it is, so the values are counted beforehand, by the signs
/// that can part them.
pub fn check_text(path: &Path, format: Option<CatalogueFormat>, text: &str) -> Result<(), Diagnostic> {
    let count = |signs: &[u8]| text.bytes().filter(|byte| signs.contains(byte)).count();
    let signs: &[u8] = match format {
        Some(CatalogueFormat::Toml) | None if text.len() > MAX_TOML_BYTES => {
            return Err(beyond(path, "8 MiB for TOML, and for a file whose extension names no format"));
        }
        // A table takes more than a kilobyte, and each dot in a key makes one.
        Some(CatalogueFormat::Toml) if count(b".[{") > MAX_VALUES / 4 => {
            return Err(beyond(path, "250,000 dots and brackets for TOML"));
        }
        // A cell or an item is held several times: as it is typed, as its words, and in its row.
        Some(CatalogueFormat::Markdown | CatalogueFormat::Rst) if count(b"\n|*`[<") > MAX_VALUES / 4 => {
            return Err(beyond(path, "250,000 lines and signs of markup"));
        }
        Some(CatalogueFormat::Markdown | CatalogueFormat::Rst) => return Ok(()),
        Some(CatalogueFormat::Yaml) => b",\n[{",
        Some(CatalogueFormat::Csv) | None => b",\n;\t|",
        Some(CatalogueFormat::Json | CatalogueFormat::JsonLines) => b",[{",
        Some(_) => b",\n",
    };
    match count(signs) > MAX_VALUES {
        true => Err(beyond(path, "1,000,000 values or cells")),
        false => Ok(()),
    }
}

pub fn check_folder(folder: &Path, files: &[PathBuf]) -> Result<(), Diagnostic> {
    let size: u64 = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if size > MAX_BYTES { Err(too_large(folder)) } else { Ok(()) }
}

/// The size of the docs that have been read from one folder.
#[derive(Default)]
pub struct Total {
    bytes: u64,
    lines: usize,
}

impl Total {
    pub fn add(&mut self, folder: &Path, text: &str) -> Result<(), Diagnostic> {
        self.bytes += text.len() as u64;
        self.lines += text.lines().count();
        match (self.bytes > MAX_BYTES, self.lines > MAX_VALUES) {
            (true, _) => Err(too_large(folder)),
            (_, true) => Err(beyond(folder, "1,000,000 lines in a folder")),
            _ => Ok(()),
        }
    }
}

pub fn is_too_many(entries: usize) -> bool {
    entries > MAX_ENTRIES
}

pub fn check_entries(path: &Path, entries: usize) -> Result<(), Diagnostic> {
    if is_too_many(entries) { Err(beyond(path, "100,000 entries")) } else { Ok(()) }
}

pub fn too_large(path: &Path) -> Diagnostic {
    beyond(path, "32 MiB")
}

fn beyond(path: &Path, limit: &'static str) -> Diagnostic {
    problem_in(path, CatalogueProblem::TooLarge { limit }).help("split it into several catalogues")
}
