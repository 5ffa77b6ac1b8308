//! Reads a whole file whose size has a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Fails with [`io::ErrorKind::FileTooLarge`] where `file` holds more than `limit` bytes.
pub fn read(file: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(file)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize + 1);
        // A pipe has no size to go by.
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
