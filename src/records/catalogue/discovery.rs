//! Finds the catalogues that have an entry, where none is named.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::{read_bytes, read_rows};
use crate::config::Settings;
use crate::config::catalogue::{CatalogueConfig, CatalogueFormat};

/// So that a command in a home folder still answers at once.
const MAX_FILES: usize = 20_000;

/// The files and folders below the current one that are read without any setting, and have the code or name `key`.
pub fn catalogues_with(key: &str, settings: &Settings) -> Vec<PathBuf> {
    let own = [&settings.records, &settings.output_dir].map(|folder| Path::new(".").join(folder));
    let mut walk = WalkBuilder::new(".");
    walk.sort_by_file_name(Ord::cmp).filter_entry(move |entry| {
        own.iter().all(|folder| folder != entry.path()) && entry.file_name() != "node_modules"
    });
    let files = walk.build().flatten().take(MAX_FILES).map(ignore::DirEntry::into_path);
    let mut found: Vec<PathBuf> = files.filter_map(|file| candidate(&file, key)).collect();
    found.dedup();
    found.retain(|path| {
        let config = CatalogueConfig { path: path.clone(), ..CatalogueConfig::default() };
        read_rows(&config, &mut Vec::new()).is_ok_and(|it| it.rows.iter().any(|row| row.key() == Some(key)))
    });
    found
}

/// The folder of a page that is named by `key`, or a file that holds it.
fn candidate(file: &Path, key: &str) -> Option<PathBuf> {
    let file = file.strip_prefix(".").unwrap_or(file);
    let format = CatalogueFormat::parse(file.extension()?.to_str()?)?;
    let is_named = |path: &&Path| {
        path.file_stem()
            .is_some_and(|stem| stem.to_string_lossy().to_lowercase().starts_with(&key.to_lowercase()))
    };
    if matches!(format, CatalogueFormat::Markdown | CatalogueFormat::Rst)
        && let Some(folder) = file.ancestors().take(2).find(is_named).and_then(Path::parent)
        && !folder.as_os_str().is_empty()
    {
        return Some(folder.to_owned());
    }
    // Groups and parent codes stand elsewhere in a file than the end of a key.
    let end = key.rsplit('.').next()?.as_bytes();
    let has_key = || read_bytes(file).is_ok_and(|bytes| memchr::memmem::find(&bytes, end).is_some());
    (format == CatalogueFormat::Xlsx || has_key()).then(|| file.to_owned())
}
