//! What every reader and writer of files needs: atomic writes, locks, text encodings and digests.

pub mod atomic;
pub mod digest;
pub mod encoding;
pub mod limited;
pub mod lock;
pub mod path;
