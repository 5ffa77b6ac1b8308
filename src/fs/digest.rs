//! SHA-256, for ids, hashed file names and content versions.

use std::io;

use sha2::{Digest, Sha256};

/// The first `digits` hex digits of the SHA-256 of `bytes`; 64 gives all of it.
pub fn hex(bytes: impl AsRef<[u8]>, digits: usize) -> String {
    to_hex(&Sha256::digest(bytes), digits)
}

/// The first eight bytes, for where many hashes are held.
pub fn short(bytes: &[u8]) -> [u8; 8] {
    let hash = Sha256::digest(bytes);
    std::array::from_fn(|index| hash[index])
}

pub fn to_hex(hash: &[u8], digits: usize) -> String {
    let nibbles = hash.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    nibbles.take(digits).map(|nibble| char::from(b"0123456789abcdef"[usize::from(nibble)])).collect()
}

/// Hashes and counts what is written to it.
#[derive(Default)]
pub struct Stream {
    hash: Sha256,
    pub bytes: u64,
}

impl Stream {
    pub fn hex(self, digits: usize) -> String {
        to_hex(&self.hash.finalize(), digits)
    }
}

impl io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hash.update(bytes);
        self.bytes += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
