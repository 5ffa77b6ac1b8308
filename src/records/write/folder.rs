//! The records folder, held by the one command that may write to it.
//!
//! The lock keeps other runs of errbook out. An editor does not take it, so each file's size and time are
//! noted before the records are read, and a file that no longer has them is not replaced.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::{Edit, Field, RewriteProblem, create, edited};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::fs::{atomic, lock};
use crate::model::{Repo, Slug, Tag};
use crate::route::FILE_LIST;

const CHANGED: &str = "it has changed since it was read; run the command again";

pub struct RecordsFolder {
    root: PathBuf,
    versions: HashMap<PathBuf, FileVersion>,
    _lock: File,
}

#[derive(PartialEq)]
struct FileVersion {
    bytes: u64,
    modified: Option<SystemTime>,
    /// Differs where an editor has put a new file in the old one's place.
    created: Option<SystemTime>,
}

impl From<Metadata> for FileVersion {
    fn from(file: Metadata) -> Self {
        Self { bytes: file.len(), modified: file.modified().ok(), created: file.created().ok() }
    }
}

/// Why a file is still as it was.
pub struct UpdateFailure {
    pub diagnostic: Diagnostic,
    /// The fault is the system's, such as a full disk, and not the file's.
    pub is_environment: bool,
}

impl RecordsFolder {
    /// Waits for other runs, and removes the temporary files of any that was killed.
    /// Read the records only after this.
    pub fn lock(root: &Path, on_wait: impl FnOnce()) -> Result<Self, Failure> {
        let lock = || {
            // `--records` may name a single file, which a lock would not outlast.
            let absolute = std::path::absolute(root)?;
            let folder = absolute.parent().filter(|_| root.is_file()).unwrap_or(&absolute);
            fs::create_dir_all(folder)?;
            lock::lock_folder(folder, on_wait)
        };
        let lock = lock().map_err(|cause| unwritten(root, cause))?;

        let is_wanted = |entry: &DirEntry| {
            !entry.file_type().is_dir()
                || entry.file_name() != ".git" && !entry.path().join(FILE_LIST).exists()
        };
        let mut versions = HashMap::new();
        // What cannot be listed cannot be read either, and the reader reports that.
        for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted).flatten() {
            if atomic::is_temporary(entry.path()) {
                drop(fs::remove_file(entry.path()));
            } else if let Ok(metadata) = entry.metadata() {
                versions.insert(entry.into_path(), metadata.into());
            }
        }
        Ok(Self { root: root.to_owned(), versions, _lock: lock })
    }

    /// Writes `fields` to `<owner>/<name>/<slug>.md`, or beside it if that file exists.
    pub fn create(&self, repo: &Repo, slug: &Slug, fields: &[Field]) -> Result<PathBuf, Failure> {
        let folder = create::library_folder(&self.root, repo);
        create::create(&folder, slug, fields).map_err(|cause| unwritten(&folder, cause))
    }

    /// Writes `text` to `info/<family>.md`, unless that file exists. `family` must be safe as a file's name.
    pub fn create_article(&self, family: &Tag, text: &str) -> Result<Option<PathBuf>, Failure> {
        let folder = self.root.join("info");
        let file = folder.join(format!("{family}.md"));
        fs::create_dir_all(&folder).map_err(|cause| unwritten(&folder, cause))?;
        match atomic::create(&file, text.as_bytes()) {
            Ok(()) => Ok(Some(file)),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(None),
            Err(cause) => Err(unwritten(&file, cause)),
        }
    }

    /// Makes all of `edits`, which are in the order of `file`, or none.
    pub fn update(&self, file: &Path, edits: &[Edit]) -> Result<(), Box<UpdateFailure>> {
        let refusal = |reason| io::Error::new(ErrorKind::InvalidData, reason);
        let is_as_read = || match self.versions.get(file) == Some(&fs::metadata(file)?.into()) {
            true => Ok(()),
            false => Err(refusal(CHANGED)),
        };
        let outcome = fs::read(file).and_then(|bytes| {
            is_as_read()?;
            atomic::replace_if(file, &edited(file, &bytes, edits).map_err(refusal)?, is_as_read)
        });
        outcome.map_err(|cause| {
            let is_environment = !matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::NotFound)
                && !fs::metadata(file).is_ok_and(|metadata| metadata.permissions().readonly());
            let diagnostic = Diagnostic::error(RewriteProblem::Unchanged { cause }).at(Location::whole(file));
            Box::new(UpdateFailure { diagnostic, is_environment })
        })
    }
}

fn unwritten(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(RewriteProblem::Unwritten { path: path.to_owned(), cause }))
}
