//! The full records, as their JSON, in a nameless temporary file. Memory holds only what lists need.

use std::fs::File;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::model::Record;

const BUFFER_BYTES: usize = 256 << 10;

/// A clone shares the file.
#[derive(Clone)]
pub struct Spool {
    file: Arc<File>,
    buffer: Arc<Mutex<Buffer>>,
}

/// The newest records, which are written together.
#[derive(Default)]
struct Buffer {
    /// The length of the file, which these bytes continue.
    offset: u64,
    bytes: Vec<u8>,
}

/// Where one record lies in the spool.
#[derive(Clone, Copy)]
pub struct Stored {
    offset: u64,
    length: usize,
    /// The start of the JSON's SHA-256.
    pub hash: [u8; 8],
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: Arc::new(tempfile::tempfile()?), buffer: Arc::default() })
    }

    pub fn store(&self, record: &Record) -> io::Result<Stored> {
        let mut json = Vec::with_capacity(8192);
        serde_json::to_writer(&mut json, record)?;
        let hash = crate::fs::digest::short(&json);
        let buffer = &mut *self.lock();
        if buffer.bytes.len() + json.len() > BUFFER_BYTES {
            positioned::write(&self.file, &buffer.bytes, buffer.offset)?;
            buffer.offset += buffer.bytes.len() as u64;
            buffer.bytes.clear();
        }
        let offset = buffer.offset + buffer.bytes.len() as u64;
        buffer.bytes.extend_from_slice(&json);
        Ok(Stored { offset, length: json.len(), hash })
    }

    pub fn json(&self, stored: Stored) -> io::Result<Vec<u8>> {
        let buffer = self.lock();
        if let Some(start) = stored.offset.checked_sub(buffer.offset) {
            return Ok(buffer.bytes[start as usize..][..stored.length].to_vec());
        }
        drop(buffer);
        let mut json = vec![0; stored.length];
        positioned::read(&self.file, &mut json, stored.offset)?;
        Ok(json)
    }

    pub fn record(&self, stored: Stored) -> io::Result<Record> {
        Ok(Record::from_json(&self.json(stored)?)?)
    }

    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads and writes at a given offset, so that threads can read at once.
#[cfg(unix)]
mod positioned {
    use std::os::unix::fs::FileExt;

    use super::{File, io};

    pub fn read(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(buffer, offset)
    }

    pub fn write(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }
}

#[cfg(windows)]
mod positioned {
    use std::os::windows::fs::FileExt;

    use super::{File, io};

    pub fn read(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let is_whole = file.seek_read(buffer, offset)? == buffer.len();
        is_whole.then_some(()).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    pub fn write(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        let is_whole = file.seek_write(bytes, offset)? == bytes.len();
        is_whole.then_some(()).ok_or(io::ErrorKind::WriteZero.into())
    }
}
