//! Compares a rendered file with the one on disk. That costs far less than writing it, and leaves its date alone.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};

use crate::render::Content;

const BUFFER_BYTES: usize = 64 << 10;

pub fn length_if_same(file: &File, content: &Content) -> Option<u64> {
    thread_local! {
        static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_BYTES]);
    }
    BUFFER.with_borrow_mut(|buffer| {
        let mut comparison = Comparison { file, buffer, unread: 0..0, is_at_end: false, bytes: 0 };
        content.write_to(&mut comparison).ok()?;
        comparison.unread().ok()?.is_empty().then_some(comparison.bytes)
    })
}

/// Fails at the first write that differs from the file.
struct Comparison<'a> {
    file: &'a File,
    buffer: &'a mut [u8],
    /// The part of `buffer` that has not been compared.
    unread: std::ops::Range<usize>,
    is_at_end: bool,
    bytes: u64,
}

impl Comparison<'_> {
    /// The file's next bytes, or none at its end.
    fn unread(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() && !self.is_at_end {
            self.unread = 0..self.file.read(self.buffer)?;
            // A file on disk gives less than was asked for only at its end, so most files take one read.
            self.is_at_end = self.unread.len() < self.buffer.len();
        }
        Ok(&self.buffer[self.unread.clone()])
    }
}

impl Write for Comparison<'_> {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        let found = self.unread()?;
        let length = found.len().min(expected.len());
        if found[..length] != expected[..length] {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.unread.start += length;
        self.bytes += length as u64;
        // Where the file ends early this is 0, which fails `write_all`.
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
