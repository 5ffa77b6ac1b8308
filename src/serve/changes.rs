//! Works out, from the paths that changed, how much has to be read again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::watcher::resolve;
use crate::config::Settings;
use crate::route::FILE_LIST;

/// With more than this, as after a checkout, reading all is as quick.
const MAX_FILES: usize = 100;

pub struct Changes {
    /// Spelled as the reader of the records folder spells them. They may be gone.
    pub record_files: Vec<PathBuf>,
    /// Such as an image, a page, a style sheet or `links.tsv`.
    pub has_other_files: bool,
}

impl Changes {
    /// `None` where everything has to be read again. `paths` are canonical, and `images` are those that the
    /// site shows.
    pub fn of(paths: &BTreeSet<PathBuf>, settings: &Settings, images: &[PathBuf]) -> Option<Self> {
        let (root, config_file) = (resolve(&settings.records), resolve(&settings.config_file));
        let others: Vec<PathBuf> =
            settings.paths_without_records().iter().map(|path| resolve(path)).collect();
        let catalogues: Vec<PathBuf> = settings.catalogues.iter().map(|it| resolve(&it.path)).collect();
        let mut changes = Self { record_files: Vec::new(), has_other_files: false };
        for path in paths {
            let is_in = |inputs: &[PathBuf]| inputs.iter().any(|input| path.starts_with(input));
            if config_file.starts_with(path) || is_in(&catalogues) {
                return None;
            }
            let is_other = is_in(&others) || is_in(images);
            changes.has_other_files |= is_other;
            match path.strip_prefix(&root) {
                // A record may add to a catalogue's entry, so the two are read together.
                Ok(_) if !catalogues.is_empty() || decides_what_is_read(path) => return None,
                Ok(inside) if inside == Path::new("") => changes.record_files.push(settings.records.clone()),
                Ok(inside) => changes.record_files.push(settings.records.join(inside)),
                Err(_) if is_other && !root.starts_with(path) => {}
                Err(_) => return None,
            }
        }
        (changes.record_files.len() <= MAX_FILES).then_some(changes)
    }
}

/// A folder, a link or the mark of an output folder can change how other files are read.
fn decides_what_is_read(path: &Path) -> bool {
    path.is_dir() || path.is_symlink() || path.ends_with(FILE_LIST)
}
