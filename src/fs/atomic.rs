//! Writes a file in one step, so that a crash or a reader sees the old content or the new.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".errbook-write-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// Replaces or creates one of the user's own files. A symlink is followed, and the file keeps its permissions.
pub fn replace(file: &Path, content: &[u8]) -> io::Result<()> {
    replace_if(file, content, || Ok(()))
}

/// Like [`replace`], but asks `may_replace` when all is written and only the rename is left.
pub fn replace_if(
    file: &Path,
    content: &[u8],
    may_replace: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    // A rename needs no right to the file itself, so that right is tested by opening it.
    let permissions = match fs::OpenOptions::new().append(true).create(file.is_symlink()).open(file) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file = if permissions.is_some() { fs::canonicalize(file)? } else { std::path::absolute(file)? };
    let mut next = temporary_in(file.parent().unwrap_or(&file))?;
    permissions.map_or(Ok(()), |permissions| next.as_file().set_permissions(permissions))?;
    next.as_file_mut().write_all(content)?;
    next.as_file().sync_all()?;
    may_replace()?;
    // On Windows, `persist` fails while another program has the file open, even one that allows its removal.
    fs::rename(next.path(), &file)?;
    next.disable_cleanup(true);
    Ok(())
}

/// Makes `file` appear with all of its content. Fails with `AlreadyExists` rather than replace one.
#[cfg(feature = "scan-core")]
pub fn create(file: &Path, content: &[u8]) -> io::Result<()> {
    // On Windows, only a canonical path may be longer than 260 characters in `persist_noclobber`.
    let folder = Path::new(".").join(file.parent().unwrap_or(file)).canonicalize()?;
    let mut next = temporary_in(&folder)?;
    next.as_file_mut().write_all(content)?;
    next.persist_noclobber(folder.join(file.file_name().unwrap_or_default()))
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Whether `file` is one that [`replace`] or [`create`] fills before it gets its name.
#[cfg(feature = "scan-core")]
pub fn is_temporary(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
}

/// It has the permissions of any new file, not the private ones of most temporary files.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX).make_in(folder, |path| File::create_new(path))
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
