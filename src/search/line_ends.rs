//! Makes every line of a stream end in LF, whether it came with CR LF, LF or CR alone.

use std::io::{self, Read};

pub struct WithLineFeeds<R> {
    input: R,
    /// Kept between reads, since one may end in the middle of a CR LF.
    is_after_cr: bool,
}

impl<R> WithLineFeeds<R> {
    pub fn new(input: R) -> Self {
        Self { input, is_after_cr: false }
    }
}

impl<R: Read> Read for WithLineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.input.read(buffer)?, 0);
            for at in 0..read {
                let byte = buffer[at];
                if !(self.is_after_cr && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.is_after_cr = byte == b'\r';
            }
            // To give no bytes would say that the stream has ended.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
