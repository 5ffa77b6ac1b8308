//! Lists the files to read. Links are followed, each target once, and never into a folder that
//! errbook wrote.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Sink, ignored};
use crate::route::FILE_LIST;

/// The regular files under `root`, or `root` itself if it is one. With `only`, just those among them.
pub fn files(root: &Path, ignored: &[PathBuf], only: Option<&[PathBuf]>, sink: &Sink) -> Vec<PathBuf> {
    let Ok(real_root) = root.canonicalize() else { return Vec::new() };
    let ignored = ignored.iter().filter_map(|path| path.canonicalize().ok());
    let ignored = ignored.filter(|path| !real_root.starts_with(path)).collect();
    let mut bounds = Bounds { root: real_root, ignored, linked_folders: HashSet::new() };

    let mut walk = WalkDir::new(root).follow_links(true);
    if only.is_none() {
        walk = walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    }
    let is_on_the_way =
        |path: &Path| only.is_none_or(|files| files.iter().any(|file| file.starts_with(path)));
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| is_on_the_way(entry.path()) && bounds.admits(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // Opening a pipe or a device could wait for ever.
            Ok(entry) if ignored::hidden_name(root, entry.path()).is_some() => {}
            Ok(entry) => sink.skipped(entry.path(), "it is not a regular file"),
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let is_junk = ignored::is_junk(&path) || ignored::hidden_name(root, &path).is_some();
                // A loop is the one kind of error without a cause.
                if let Some(cause) = error.into_io_error().filter(|_| !is_junk && is_on_the_way(&path)) {
                    report(&path, cause, sink);
                }
            }
        }
    }
    files
}

fn report(path: &Path, cause: io::Error, sink: &Sink) {
    if path.is_symlink() && cause.kind() != io::ErrorKind::PermissionDenied {
        sink.skipped(path, "it is a link that leads to no file");
    } else {
        sink.unreadable(path, cause);
    }
}

/// All paths in it are canonical.
struct Bounds {
    root: PathBuf,
    ignored: Vec<PathBuf>,
    linked_folders: HashSet<PathBuf>,
}

impl Bounds {
    fn admits(&mut self, entry: &DirEntry) -> bool {
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        if is_folder && path.join(FILE_LIST).exists() {
            return false;
        }
        if entry.depth() == 0 {
            return true;
        }
        if ignored::is_junk(path) {
            return false;
        }
        let may_be_ignored =
            self.ignored.iter().any(|ignored| ignored.file_name() == Some(entry.file_name()));
        if !may_be_ignored && !entry.path_is_symlink() {
            return true;
        }
        let Ok(target) = path.canonicalize() else { return true };
        if self.ignored.iter().any(|ignored| target.starts_with(ignored)) {
            return false;
        }
        !entry.path_is_symlink() || self.admits_link(target, is_folder)
    }

    fn admits_link(&mut self, target: PathBuf, is_folder: bool) -> bool {
        let is_loop = self.root.starts_with(&target);
        let is_read_anyway =
            target.starts_with(&self.root) && ignored::hidden_name(&self.root, &target).is_none();
        let mut outside = target.ancestors().take_while(|folder| !self.root.starts_with(folder));
        let is_output = outside.any(|folder| folder.join(FILE_LIST).exists());
        !(is_loop || is_read_anyway || is_output) && (!is_folder || self.linked_folders.insert(target))
    }
}
