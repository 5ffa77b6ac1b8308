//! Compares a rendered file with the one on disk. That costs far less than writing it, and leaves its date alone.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::render::Content;

pub fn length_if_same(path: &Path, content: &Content) -> Option<u64> {
    let mut comparison = Comparison { file: File::open(path).ok()?, found: Vec::new(), bytes: 0 };
    content.write_to(&mut comparison).ok()?;
    let is_at_end = comparison.file.read(&mut [0]).ok()? == 0;
    is_at_end.then_some(comparison.bytes)
}

/// Fails at the first write that differs from the file.
struct Comparison {
    file: File,
    found: Vec<u8>,
    bytes: u64,
}

impl Write for Comparison {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        self.found.resize(expected.len(), 0);
        self.file.read_exact(&mut self.found)?;
        self.bytes += expected.len() as u64;
        if self.found == expected { Ok(expected.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
