//! Lists the files of the config's `static_dir`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::unreadable;
use crate::config::ConfigProblem;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::route::Route;

/// The names that start with a dot and that hosts read. Others, such as `.env`, are private.
const PUBLIC_DOT_NAMES: [&str; 4] = [".well-known", ".nojekyll", ".htaccess", ".domains"];

pub fn list(
    folder: &Path,
    output_dir: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<Route, PathBuf>, Failure> {
    let real_folder = folder.canonicalize().map_err(|cause| unreadable(folder, cause))?;
    let real_output = output_dir.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        !is_private(entry.file_name()) && Some(entry.path()) != real_output.as_deref()
    };
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(&real_folder).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|cause| unreadable(folder, cause.into()))?;
        if entry.file_type().is_dir() {
            continue;
        }
        let relative = entry.path().strip_prefix(&real_folder).unwrap_or(entry.path());
        let names: Option<Vec<&str>> = relative.iter().map(|name| name.to_str()).collect();
        let target = entry.path().canonicalize().ok().filter(|path| {
            path.strip_prefix(&real_folder).is_ok_and(|inner| !inner.iter().any(is_private)) && path.is_file()
        });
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

fn is_private(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') && !PUBLIC_DOT_NAMES.contains(&&*name) || name == "Thumbs.db" || name.ends_with('~')
}
