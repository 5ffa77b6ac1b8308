//! Changes the output folder. Every file of the site leaves through [`Writer::write`].
//!
//! - A file is in the folder's list before it is created, so a build that dies leaves nothing that
//!   the next one does not know to be errbook's.
//! - Only listed files are replaced or deleted, and none whose content is already right is touched.
//! - A file is never written in place, so no symlink or hard link leads a write out of the folder.
//! - In a folder that holds a site, each file is renamed into place, so no reader sees half of one.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::compare::length_if_same;
use super::file_list;
use super::folder::Folder;
use super::plan::{self, Plan};
use super::problem::unwritable;
use super::totals::Written;
use crate::diagnostic::Failure;
use crate::render::Content;

pub struct Writer<'a> {
    folder: &'a Folder,
    plan: Plan,
    /// How many files the folder's list names.
    listed: usize,
    temporary_files: AtomicUsize,
}

impl<'a> Writer<'a> {
    /// Surveys the folder and makes way for the planned files. If that is refused, nothing has been touched.
    pub fn prepare(folder: &'a Folder) -> Result<Self, Failure> {
        let owned = file_list::paths(folder.list.as_deref().unwrap_or(""));
        let plan = plan::plan(&folder.path, &owned, &folder.planned)?;
        plan.in_the_way.iter().try_for_each(|path| remove(&folder.path.join(path)).map(drop))?;
        let mut all: Vec<&str> = owned.iter().copied().chain(own_files(folder, &plan)).collect();
        all.sort();
        all.dedup();
        if all.len() > owned.len() {
            file_list::write(&folder.path, all.iter().copied())?;
        }
        Ok(Self { folder, plan, listed: all.len(), temporary_files: AtomicUsize::new(0) })
    }

    /// `path` is one of the planned ones.
    pub fn write(&self, path: &str, content: &Content) -> Result<Written, Failure> {
        debug_assert!(self.folder.planned.binary_search_by(|other| other.as_str().cmp(path)).is_ok());
        if self.plan.users_own == Some(path) {
            return Ok(Written { bytes: 0, changed: false });
        }
        let path = self.folder.path.join(path);
        let written = || {
            if self.folder.list.is_some() {
                return match length_if_same(&path, content) {
                    Some(bytes) => Ok(Written { bytes, changed: false }),
                    None => self.replace(&path, content),
                };
            }
            if path.file_stem().is_some_and(|stem| stem == "index") {
                // Most files have a folder of their own. `with_folder` copes if this fails.
                let _ = fs::create_dir(path.parent().unwrap_or(&path));
            }
            match with_folder(&path, || File::create_new(&path)) {
                // Where letter case is ignored, `c/E1.html` and `c/e1.html` are one file.
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => self.replace(&path, content),
                created => fill(created?, content),
            }
        };
        written().map_err(unwritable(&path))
    }

    /// The temporary file lies in the root, under a name by which the next build knows it after a crash.
    fn replace(&self, path: &Path, content: &Content) -> io::Result<Written> {
        let number = self.temporary_files.fetch_add(1, Ordering::Relaxed);
        let temporary = self.folder.path.join(format!("{}-{number}", file_list::NEXT_NAME));
        let written = fill(File::create_new(&temporary)?, content);
        written
            .and_then(|written| with_folder(path, || fs::rename(&temporary, path)).map(|()| written))
            .inspect_err(|_| drop(fs::remove_file(&temporary)))
    }

    /// Deletes the files that the site no longer has, but for those that `must_stay`. Returns their number.
    pub fn remove_stale(&self, must_stay: impl Fn(&str) -> bool) -> Result<usize, Failure> {
        let mut left: Vec<&str> = own_files(self.folder, &self.plan).collect();
        let mut removed = 0;
        for path in &self.plan.stale {
            let on_disk = self.folder.path.join(path);
            if must_stay(path) && on_disk.is_file() {
                left.push(path);
            } else {
                removed += usize::from(remove(&on_disk)?);
            }
        }
        if left.len() < self.listed {
            left.sort();
            file_list::write(&self.folder.path, left)?;
        }
        Ok(removed)
    }
}

/// The planned files that are errbook's.
fn own_files<'a>(folder: &'a Folder, plan: &Plan) -> impl Iterator<Item = &'a str> + use<'a> {
    let users_own = plan.users_own;
    folder.planned.iter().map(String::as_str).filter(move |path| Some(*path) != users_own)
}

/// Runs `create`, and once more if the folder of `path` had to be made first.
fn with_folder<T>(path: &Path, create: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match create() {
        Err(fault) if fault.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            create()
        }
        created => created,
    }
}

fn fill(mut file: File, content: &Content) -> io::Result<Written> {
    content.write_to(&mut file)?;
    Ok(Written { bytes: file.stream_position()?, changed: true })
}

/// Returns whether it was a file. A folder that still holds something stays.
fn remove(path: &Path) -> Result<bool, Failure> {
    if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
        let _ = fs::remove_dir(path);
        return Ok(false);
    }
    fs::remove_file(path).map(|()| true).map_err(unwritable(path))
}
