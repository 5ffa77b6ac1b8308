//! The output folder. Every file of the site leaves through [`Output::write`].
//!
//! - A file is in the folder's list before it is created, so a build that dies leaves nothing that
//!   the next one does not know to be errbook's.
//! - Only listed files are replaced or deleted, and none whose content is already right is touched.
//! - A file is never written in place, so no symlink or hard link leads a write out of the folder.
//! - In a folder that holds a site, each file is renamed into place, so no reader sees half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::slice::ParallelSliceMut;

use super::file_list;
use super::plan::{self, Plan};
use super::problem::{OutputProblem, unwritable};
use crate::diagnostic::Failure;
use crate::fs::lock::lock_folder;
use crate::render::Content;

pub struct Written {
    pub bytes: u64,
    pub changed: bool,
}

pub struct Output {
    folder: PathBuf,
    /// Sorted.
    planned: Vec<String>,
    plan: Plan,
    is_new: bool,
    /// How many files the folder's list names.
    listed: usize,
    temporary_files: AtomicUsize,
    _lock: File,
}

impl Output {
    /// Locks the folder, waiting for another build if need be, and prepares it for the files in `planned`.
    /// If that is refused, nothing has been touched.
    pub fn open(
        folder: &Path,
        inputs: &[&Path],
        mut planned: Vec<String>,
        on_wait: impl FnOnce(),
    ) -> Result<Self, Failure> {
        planned.par_sort_unstable();
        planned.dedup();
        refuse_files_for_folders(&planned)?;
        fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => OutputProblem::InTheWay { path: folder.to_owned() }
                .failure("it is not a folder; move it away, or name another with --output-dir"),
            _ => unwritable(folder)(cause),
        })?;
        // Only now can a path such as `new/..` be resolved.
        refuse_inputs(folder, inputs)?;
        let lock = lock_folder(folder, on_wait).map_err(unwritable(folder))?;
        let list = file_list::read(folder)?;
        if list.is_none() {
            plan::check_unused(folder)?;
        }
        let owned = file_list::paths(list.as_deref().unwrap_or(""));
        let plan = plan::plan(folder, &owned, &planned)?;
        planned.retain(|path| Some(path.as_str()) != plan.users_own);

        plan.in_the_way.iter().try_for_each(|path| remove(&folder.join(path)).map(drop))?;
        let mut all: Vec<&str> = owned.iter().copied().chain(planned.iter().map(String::as_str)).collect();
        all.sort();
        all.dedup();
        if all.len() > owned.len() {
            file_list::write(folder, all.iter().copied())?;
        }
        let (is_new, listed) = (list.is_none(), all.len());
        Ok(Self {
            folder: folder.to_owned(),
            planned,
            plan,
            is_new,
            listed,
            temporary_files: AtomicUsize::new(0),
            _lock: lock,
        })
    }

    /// `path` is one of the planned ones.
    pub fn write(&self, path: &str, content: &Content) -> Result<Written, Failure> {
        debug_assert!(
            self.planned.binary_search_by(|other| other.as_str().cmp(path)).is_ok()
                || self.plan.users_own == Some(path)
        );
        if self.plan.users_own == Some(path) {
            return Ok(Written { bytes: 0, changed: false });
        }
        let path = self.folder.join(path);
        let written = || {
            if !self.is_new {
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
        let temporary = self.folder.join(format!("{}-{number}", file_list::NEXT_NAME));
        let written = fill(File::create_new(&temporary)?, content);
        written
            .and_then(|written| with_folder(path, || fs::rename(&temporary, path)).map(|()| written))
            .inspect_err(|_| drop(fs::remove_file(&temporary)))
    }

    /// The size of the file that an earlier build left at `path`, if it left one.
    pub fn existing(&self, path: &str) -> Option<Written> {
        fs::symlink_metadata(self.folder.join(path))
            .ok()
            .map(|file| Written { bytes: file.len(), changed: false })
    }

    pub fn folder_count(&self) -> usize {
        let mut previous = "";
        let new_folders = self.planned.iter().map(|path| {
            let is_new =
                |folder: &&str| !previous.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
            let count = plan::folders_above(path).take_while(is_new).count();
            previous = path;
            count
        });
        new_folders.sum()
    }

    /// Deletes the files that the site no longer has, but for those that `must_stay`. Returns their number.
    pub fn remove_stale(&self, must_stay: impl Fn(&str) -> bool) -> Result<usize, Failure> {
        let mut left: Vec<&str> = self.planned.iter().map(String::as_str).collect();
        let mut removed = 0;
        for path in &self.plan.stale {
            let on_disk = self.folder.join(path);
            if must_stay(path) && on_disk.is_file() {
                left.push(path);
            } else {
                removed += usize::from(remove(&on_disk)?);
            }
        }
        if left.len() < self.listed {
            left.sort();
            file_list::write(&self.folder, left)?;
        }
        Ok(removed)
    }
}

fn refuse_inputs(folder: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let Ok(real_folder) = folder.canonicalize() else { return Ok(()) };
    match inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| input.starts_with(&real_folder)))
    {
        None => Ok(()),
        Some(input) => {
            let problem =
                OutputProblem::ContainsInput { folder: folder.to_owned(), input: input.to_path_buf() };
            Err(problem.failure("name a folder of its own with --output-dir"))
        }
    }
}

/// A static file may have the name of one of the site's folders.
fn refuse_files_for_folders(planned: &[String]) -> Result<(), Failure> {
    let is_also_a_folder = |&(index, path): &(usize, &String)| {
        let mut rests = planned[index + 1..].iter().map_while(|other| other.strip_prefix(path));
        rests.any(|rest| rest.starts_with('/'))
    };
    planned.iter().enumerate().find(is_also_a_folder).map_or(Ok(()), |(_, path)| {
        let problem = OutputProblem::InTheWay { path: path.into() };
        Err(problem
            .failure("the site needs that name for a file and for a folder; rename it in `static_dir`"))
    })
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

fn fill(file: File, content: &Content) -> io::Result<Written> {
    let mut file = Counted { file, bytes: 0 };
    content.write_to(&mut file)?;
    Ok(Written { bytes: file.bytes, changed: true })
}

/// Returns whether it was a file. A folder that still holds something stays.
fn remove(path: &Path) -> Result<bool, Failure> {
    if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
        let _ = fs::remove_dir(path);
        return Ok(false);
    }
    fs::remove_file(path).map(|()| true).map_err(unwritable(path))
}

/// Comparing costs a tenth of writing, and leaves the file's date alone.
fn length_if_same(path: &Path, content: &Content) -> Option<u64> {
    let mut comparison = Comparison { file: File::open(path).ok()?, buffer: Vec::new(), bytes: 0 };
    content.write_to(&mut comparison).ok()?;
    (comparison.file.read(&mut [0]).ok()? == 0).then_some(comparison.bytes)
}

/// Fails at the first write that differs from the file.
struct Comparison {
    file: File,
    buffer: Vec<u8>,
    bytes: u64,
}

impl Write for Comparison {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        self.buffer.resize(expected.len(), 0);
        self.file.read_exact(&mut self.buffer)?;
        self.bytes += expected.len() as u64;
        if self.buffer == expected { Ok(expected.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Counted {
    file: File,
    bytes: u64,
}

impl Write for Counted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|written| self.bytes += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
