//! A file as a stream of bytes: unpacked, and in UTF-8 if it was in UTF-16. At most a few MiB of
//! it are in memory at a time.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use super::{MAX_FILE_BYTES, MAX_RECORD_BYTES};
use crate::fs::encoding;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// Deflate cannot compress by more than this.
const MAX_GZIP_RATIO: u64 = 1032;
const BUFFER_BYTES: usize = 2 * MAX_RECORD_BYTES;

#[derive(Default)]
pub struct Stream {
    /// `None` once it has ended or failed.
    source: Option<Box<dyn Read + Send>>,
    buffer: Vec<u8>,
    consumed: usize,
    bytes_read: u64,
    fault: Option<io::Error>,
    /// The size of the file on disk.
    stored_bytes: u64,
    is_gzipped: bool,
}

impl Stream {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let stored_bytes = file.metadata()?.len();
        let mut stream = Self::over(file, stored_bytes, false);
        if stream.window().starts_with(GZIP_MAGIC) {
            stream = Self::over(Gunzip(MultiGzDecoder::new(stream)), stored_bytes, true);
        }
        if Encoding::for_bom(stream.window()).is_some() {
            let is_gzipped = stream.is_gzipped;
            stream = Self::over(encoding::without_mark(stream), stored_bytes, is_gzipped);
        }
        Ok(stream)
    }

    fn over(source: impl Read + Send + 'static, stored_bytes: u64, is_gzipped: bool) -> Self {
        // One spare byte lets a small file's end be found without growing the buffer.
        let buffer = Vec::with_capacity(stored_bytes.min(BUFFER_BYTES as u64) as usize + 1);
        Self { source: Some(Box::new(source)), buffer, stored_bytes, is_gzipped, ..Self::default() }
    }

    /// What comes next: more than the largest record, or else all that is left.
    pub fn window(&mut self) -> &[u8] {
        if self.buffer.len() - self.consumed <= MAX_RECORD_BYTES {
            self.refill();
        }
        &self.buffer[self.consumed..]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// Whether the stream ends early, because the rest cannot be read.
    pub fn is_cut_short(&self) -> bool {
        self.fault.is_some()
    }

    /// Fails, once, with the reason why the stream is cut short.
    pub fn check(&mut self) -> io::Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Whether the file at `path` is over the limit, where that can be told before any record is
    /// handed on. The stream enforces the limit in any case.
    pub fn is_too_large(&self, path: &Path) -> bool {
        self.stored_bytes > MAX_FILE_BYTES
            || (self.is_gzipped
                && self.stored_bytes > MAX_FILE_BYTES / MAX_GZIP_RATIO
                && unpacks_past_limit(path, self.stored_bytes).unwrap_or(false))
    }

    fn refill(&mut self) {
        let Some(source) = &mut self.source else { return };
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        let kept = self.buffer.len();
        self.fault = source.take((BUFFER_BYTES - kept) as u64).read_to_end(&mut self.buffer).err();
        self.bytes_read += (self.buffer.len() - kept) as u64;
        if self.bytes_read > MAX_FILE_BYTES {
            self.fault = Some(io::ErrorKind::FileTooLarge.into());
        }
        if self.fault.is_some() || self.buffer.len() < BUFFER_BYTES {
            self.source = None;
        }
    }
}

impl Read for Stream {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.window().is_empty() {
            return self.check().map(|()| 0);
        }
        let bytes = self.window().read(out)?;
        self.consume(bytes);
        Ok(bytes)
    }
}

/// The decoder's own errors do not say that they are about gzip.
struct Gunzip(MultiGzDecoder<Stream>);

impl Read for Gunzip {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("its gzip data is cut short"),
            io::ErrorKind::InvalidInput => io::Error::other("its gzip data is damaged"),
            _ => cause,
        })
    }
}

/// Unpacks the file for as long as its rate of compression so far points near or past the limit.
fn unpacks_past_limit(path: &Path, stored_bytes: u64) -> io::Result<bool> {
    const STEP: u64 = 8 << 20;
    let mut decoder = flate2::bufread::MultiGzDecoder::new(BufReader::new(File::open(path)?));
    let mut unpacked = 0;
    loop {
        let step = io::copy(&mut decoder.by_ref().take(STEP), &mut io::sink())?;
        unpacked += step;
        let projected = unpacked * stored_bytes / decoder.get_mut().stream_position()?.max(1);
        if unpacked > MAX_FILE_BYTES || step < STEP || projected < MAX_FILE_BYTES / 2 {
            return Ok(unpacked > MAX_FILE_BYTES);
        }
    }
}
