//! Keeps two processes from changing one folder at the same time.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The system releases the lock when the process ends, however it ends.
pub fn lock_folder(folder: &Path, on_wait: impl FnOnce()) -> io::Result<File> {
    let file = if cfg!(windows) {
        // Windows locks only files, and a lock file in the folder would be published with it.
        let name = crate::fs::digest::hex(folder.canonicalize()?.as_os_str().as_encoded_bytes(), 16);
        // It is only opened: the process that holds the lock keeps others from changing it.
        let path = std::env::temp_dir().join(format!("errbook-{name}.lock"));
        File::options().write(true).create(true).truncate(false).open(path)?
    } else {
        File::open(folder)?
    };
    // Any other fault means a file system without locks, where one build alone still works.
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        on_wait();
        file.lock()?;
    }
    Ok(file)
}
