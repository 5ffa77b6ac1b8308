//! The output folder, locked.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::problem::{OutputProblem, unwritable};
use super::totals::Written;
use crate::diagnostic::Failure;
use crate::fs::lock::lock_folder;

pub struct Folder {
    pub path: PathBuf,
    _lock: File,
}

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
