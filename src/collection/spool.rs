//! The full records, as their JSON, in a nameless temporary file. Memory holds only what lists need.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::model::Record;

/// A clone shares the file.
#[derive(Clone)]
pub struct Spool {
    file: Arc<File>,
    length: Arc<AtomicU64>,
}

/// Where one record lies in the spool.
#[derive(Clone, Copy)]
pub struct Stored {
    offset: u64,
    length: usize,
    /// Of the unknown fields as an object, with which the JSON ends; 0 if there are none.
    unknown_length: usize,
    /// The start of the JSON's SHA-256.
    pub hash: [u8; 8],
}

impl Stored {
    /// Reads back the record's `json`. The unknown fields are read apart, since one may have a known name.
    pub fn parse(self, json: &[u8]) -> io::Result<Record> {
        let (known, [_comma, unknown @ ..]) = json.split_at(json.len() - self.unknown_length) else {
            return Ok(serde_json::from_slice(json)?);
        };
        let unknown = serde_json::from_slice(&[b"{", unknown].concat())?;
        Ok(Record { unknown, ..serde_json::from_slice(&[known, b"}"].concat())? })
    }
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: Arc::new(tempfile::tempfile()?), length: Arc::default() })
    }

    pub fn store(&self, record: &Record) -> io::Result<Stored> {
        let mut json = Vec::with_capacity(8192);
        serde_json::to_writer(&mut json, record)?;
        let unknown_length =
            if record.unknown.is_empty() { 0 } else { serde_json::to_vec(&record.unknown)?.len() };
        let offset = self.length.fetch_add(json.len() as u64, Ordering::Relaxed);
        self.file.write_all_at(&json, offset)?;
        Ok(Stored { offset, length: json.len(), unknown_length, hash: crate::fs::digest::short(&json) })
    }

    pub fn json(&self, stored: Stored) -> io::Result<Vec<u8>> {
        let mut json = vec![0; stored.length];
        self.file.read_exact_at(&mut json, stored.offset)?;
        Ok(json)
    }

    pub fn record(&self, stored: Stored) -> io::Result<Record> {
        stored.parse(&self.json(stored)?)
    }
}

/// The two methods of Unix by which threads read and write at an offset, and so need no lock.
#[cfg(windows)]
trait FileExt: std::os::windows::fs::FileExt {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let is_whole = self.seek_read(buffer, offset)? == buffer.len();
        is_whole.then_some(()).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let is_whole = self.seek_write(bytes, offset)? == bytes.len();
        is_whole.then_some(()).ok_or(io::ErrorKind::WriteZero.into())
    }
}

#[cfg(windows)]
impl FileExt for File {}
