//! The output folder, locked, and the files that it is to hold.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rayon::slice::ParallelSliceMut;

use super::plan;
use super::problem::{OutputProblem, unwritable};
use super::totals::Written;
use crate::diagnostic::Failure;
use crate::fs::lock::lock_folder;

pub struct Folder {
    pub path: PathBuf,
    _lock: File,
}

/// The files of the new site, sorted.
pub struct Planned<'a>(pub Vec<&'a str>);

impl Folder {
    /// Waits for another build of the folder if need be. Nothing in it is touched.
    pub fn lock(folder: &Path, inputs: &[&Path], on_wait: impl FnOnce()) -> Result<Self, Failure> {
        fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => OutputProblem::InTheWay { path: folder.to_owned() }
                .failure("it is not a folder; move it away, or name another with --output-dir"),
            _ => unwritable(folder)(cause),
        })?;
        // Only now can a path such as `new/..` be resolved.
        refuse_inputs(folder, inputs)?;
        let lock = lock_folder(folder, on_wait).map_err(unwritable(folder))?;
        Ok(Self { path: folder.to_owned(), _lock: lock })
    }

    /// The size of the file that an earlier build left at `path`, if it left one.
    pub fn existing(&self, path: &str) -> Option<Written> {
        fs::symlink_metadata(self.path.join(path))
            .ok()
            .map(|file| Written { bytes: file.len(), changed: false })
    }
}

impl<'a> Planned<'a> {
    pub fn new(mut paths: Vec<&'a str>) -> Result<Self, Failure> {
        paths.par_sort_unstable();
        paths.dedup();
        refuse_files_for_folders(&paths).map(|()| Self(paths))
    }

    pub fn folder_count(&self) -> usize {
        let mut previous = "";
        let new_folders = self.0.iter().map(|path| {
            let is_new =
                |folder: &&str| !previous.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
            let count = plan::folders_above(path).take_while(is_new).count();
            previous = path;
            count
        });
        new_folders.sum()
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
fn refuse_files_for_folders(planned: &[&str]) -> Result<(), Failure> {
    let is_also_a_folder = |&(index, path): &(usize, &&str)| {
        let mut rests = planned[index + 1..].iter().map_while(|other| other.strip_prefix(path));
        rests.any(|rest| rest.starts_with('/'))
    };
    planned.iter().enumerate().find(is_also_a_folder).map_or(Ok(()), |(_, path)| {
        let problem = OutputProblem::InTheWay { path: path.into() };
        Err(problem
            .failure("the site needs that name for a file and for a folder; rename it in `static_dir`"))
    })
}
