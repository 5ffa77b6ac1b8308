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
use super::planned::Planned;
use super::problem::unwritable;
use super::totals::Written;
use crate::diagnostic::Failure;
use crate::render::Content;

pub struct Writer<'a> {
    folder: &'a Folder,
    plan: Plan,
    /// Whether the folder had a list of files.
    holds_site: bool,
    /// The files that the list names and the new site does not have, sorted. The lists themselves are not kept, as they
    /// would take a tenth of a build's memory.
    retired: Vec<String>,
    temporary_files: AtomicUsize,
}

impl<'a> Writer<'a> {
    /// Surveys the folder and makes way for the planned files. If that is refused, nothing has been touched.
    pub fn prepare(folder: &'a Folder, Planned(mut planned): Planned) -> Result<Self, Failure> {
        let list = file_list::read(&folder.path)?;
        if list.is_none() {
            plan::check_unused(&folder.path)?;
        }
        let owned = file_list::paths(list.as_deref().unwrap_or(""));
        let plan = plan::plan(&folder.path, &owned, &planned)?;
        plan.in_the_way.iter().try_for_each(|path| remove(&folder.path.join(path)).map(drop))?;
        planned.retain(|path| Some(*path) != plan.users_own);
        let retired = owned.iter().filter(|path| planned.binary_search(path).is_err());
        let retired: Vec<String> = retired.map(|&path| path.to_owned()).collect();
        if planned.len() + retired.len() > owned.len() {
            let mut all: Vec<&str> = planned.into_iter().chain(retired.iter().map(String::as_str)).collect();
            all.sort();
            file_list::write(&folder.path, all)?;
        }
        Ok(Self { folder, plan, holds_site: list.is_some(), retired, temporary_files: AtomicUsize::new(0) })
    }

    /// `path` is one of the planned ones.
    pub fn write(&self, path: &str, content: &Content) -> Result<Written, Failure> {
        if self.plan.users_own == Some(path) {
            return Ok(Written { bytes: 0, changed: false });
        }
        let path = self.folder.path.join(path);
        let written = || {
            if self.holds_site {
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
        let (mut staying, mut removed) = (Vec::new(), 0);
        for path in &self.plan.stale {
            let on_disk = self.folder.path.join(path);
            if must_stay(path) && on_disk.is_file() {
                staying.push(path.as_str());
            } else {
                removed += usize::from(remove(&on_disk)?);
            }
        }
        if staying.len() < self.retired.len() {
            let list = file_list::read(&self.folder.path)?.unwrap_or_default();
            let mut left = file_list::paths(&list);
            left.retain(|path| self.retired.binary_search_by(|other| other.as_str().cmp(path)).is_err());
            left.extend(staying);
            left.sort();
            file_list::write(&self.folder.path, left)?;
        }
        Ok(removed)
    }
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
    let bytes = match content {
        Content::Bytes(bytes) => bytes.len() as u64,
        Content::Stream(_) => file.stream_position()?,
    };
    Ok(Written { bytes, changed: true })
}

/// Returns whether it was a file. A folder that still holds something stays.
fn remove(path: &Path) -> Result<bool, Failure> {
    if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
        let _ = fs::remove_dir(path);
        return Ok(false);
    }
    fs::remove_file(path).map(|()| true).map_err(unwritable(path))
}
