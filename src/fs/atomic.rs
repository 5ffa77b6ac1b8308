//! Replaces a file in one step, so that a crash or a reader sees the old content or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces or creates one of the user's own files. A symlink is followed, and the file keeps its permissions.
pub fn replace(file: &Path, content: &[u8]) -> io::Result<()> {
    // Opening it for writing first refuses a read-only file, and gives a new one the usual permissions.
    let permissions = fs::OpenOptions::new().append(true).create(true).open(file)?.metadata()?.permissions();
    let file = fs::canonicalize(file)?;
    let temporary = file.with_added_extension(format!("{}.tmp", std::process::id()));
    replace_through(&temporary, &file, |mut next| {
        next.set_permissions(permissions)?;
        next.write_all(content)?;
        next.sync_all()
    })
}

/// Fills the new file `temporary` by `write`, then renames it to `file`.
pub fn replace_through(
    temporary: &Path,
    file: &Path,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let written = write(&File::create_new(temporary)?);
    written.and_then(|()| fs::rename(temporary, file)).inspect_err(|_| drop(fs::remove_file(temporary)))
}
