//! Lists the files of the config's `static_dir`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::unreadable;
use crate::config::ConfigProblem;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::route::{FILE_LIST, Route};

pub fn list(
    folder: &Path,
    output_dir: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<Route, PathBuf>, Failure> {
    let real_folder = folder.canonicalize().map_err(|cause| unreadable(folder, cause))?;
    let real_output = output_dir.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_junk = [".git", ".DS_Store", "Thumbs.db"].contains(&&*name)
            || name.starts_with(FILE_LIST)
            || name.ends_with('~');
        !is_junk && Some(entry.path()) != real_output.as_deref()
    };
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(&real_folder).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|cause| unreadable(folder, cause.into()))?;
        if entry.file_type().is_dir() {
            continue;
        }
        let relative = entry.path().strip_prefix(&real_folder).unwrap_or(entry.path());
        let names: Option<Vec<&str>> = relative.iter().map(|name| name.to_str()).collect();
        let target =
            entry.path().canonicalize().ok().filter(|path| path.starts_with(&real_folder) && path.is_file());
        let reason = match (names.and_then(|names| Route::static_file(&names.join("/"))), target) {
            (Some(route), Some(target)) => {
                fs::File::open(&target).map_err(|cause| unreadable(&target, cause))?;
                files.insert(route, target);
                continue;
            }
            (None, _) => "its name cannot stand in an address",
            (_, None) => "it is neither a file nor a link to one inside the static folder",
        };
        let warning = Diagnostic::warning(ConfigProblem::StaticFileSkipped { reason });
        warnings.push(warning.at(Location::whole(&folder.join(relative))));
    }
    Ok(files)
}
