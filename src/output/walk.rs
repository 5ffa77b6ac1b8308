//! Lists the output folder on all threads: a site has a folder for each page, and one thread would
//! spend a fifth of a rebuild on them. No symlink is followed, so only what truly lies in the folder
//! can be deleted.

use std::fs::{DirEntry, FileType};
use std::io;
use std::path::Path;

use rayon::prelude::*;

/// A path from the root, with `/` between its names.
type TypedPath = (String, FileType);

/// What `root` holds and `is_wanted`, outside `.git`. A folder follows what it holds.
pub fn entries(
    root: &Path,
    is_wanted: &(dyn Fn(&str, FileType) -> bool + Sync),
) -> io::Result<Vec<TypedPath>> {
    let entry = |path: String, entry: io::Result<DirEntry>| {
        let entry = entry.ok()?;
        let (name, kind) = (entry.file_name(), entry.file_type().ok()?);
        let path = path + &name.to_string_lossy();
        let is_kept = kind.is_dir() || is_wanted(&path, kind);
        (name != ".git" && is_kept).then_some((path, kind))
    };
    let mut level: Vec<TypedPath> = root.read_dir()?.filter_map(|item| entry(String::new(), item)).collect();
    let mut wanted = Vec::new();
    while !level.is_empty() {
        let folders = level.par_iter().filter(|(_, kind)| kind.is_dir());
        let below = folders.flat_map_iter(|(folder, _)| {
            // What cannot be read, such as `lost+found`, is not ours to change either.
            let items = root.join(folder).read_dir().into_iter().flatten();
            items.filter_map(move |item| entry(format!("{folder}/"), item))
        });
        let below = below.collect();
        wanted.extend(level.into_iter().filter(|(path, kind)| is_wanted(path, *kind)));
        level = below;
    }
    wanted.sort_unstable_by(|a, b| b.0.cmp(&a.0));
    Ok(wanted)
}
