//! One source file as text, with its lines, its throw sites and the excerpts that records quote.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::comments;
use super::throw_site::ThrowSite;
use crate::diagnostic::Diagnostic;
use crate::fs::encoding;
use crate::model::credentials::{self, TextKind};

pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// The lines that an excerpt shows on each side of the throw line.
pub const EXCERPT_REACH: u32 = 18;

/// Longer excerpts come from embedded data, and would take a record past its size limit.
const MAX_EXCERPT_LENGTH: usize = 256 * 1024;

pub struct SourceFile {
    /// From the root of the checkout, with `/` between folders.
    pub path: String,
    /// Without a byte order mark or carriage returns, and with its credentials masked: all that errbook copies
    /// from code comes from here.
    pub text: String,
    pub sites: Vec<ThrowSite>,
    /// Names the encoding, if that was guessed.
    pub encoding_note: Option<Diagnostic>,
    line_starts: Vec<usize>,
    code: OnceLock<String>,
}

#[derive(Clone)]
pub struct Excerpt {
    pub code: String,
    pub start: u32,
    pub end: u32,
}

impl SourceFile {
    pub fn new(path: &str, text: &str) -> Self {
        let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
        let text = credentials::mask(&text, TextKind::Code).into_owned();
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).filter(|&at| at < text.len()).collect();
        Self {
            path: path.to_owned(),
            text,
            sites: Vec::new(),
            encoding_note: None,
            line_starts,
            code: OnceLock::new(),
        }
    }

    pub fn read(file: &Path, path: &str) -> io::Result<Self> {
        Self::decode(path, &read_bytes(file)?)
    }

    pub fn decode(path: &str, bytes: &[u8]) -> io::Result<Self> {
        let decoded = encoding::decode(bytes, None);
        match decoded.text.contains('\0') {
            true => Err(io::Error::other("it is not text")),
            false => {
                Ok(Self { encoding_note: decoded.note(Path::new(path)), ..Self::new(path, &decoded.text) })
            }
        }
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// Lines count from 1. One that does not exist is empty.
    pub fn line(&self, number: u32) -> &str {
        first_line(&self.text[self.start_of(number)..])
    }

    /// The text with its comments blanked.
    pub fn code(&self) -> &str {
        self.code.get_or_init(|| comments::blanked(&self.path, &self.text))
    }

    pub fn code_from(&self, number: u32) -> &str {
        &self.code()[self.start_of(number)..]
    }

    pub fn code_line(&self, number: u32) -> &str {
        first_line(self.code_from(number))
    }

    pub fn code_lines(&self) -> impl Iterator<Item = (u32, &str)> {
        (1..).zip(self.code().lines().map(str::trim))
    }

    fn start_of(&self, number: u32) -> usize {
        let start = number.checked_sub(1).and_then(|index| self.line_starts.get(index as usize));
        start.copied().unwrap_or(self.text.len())
    }

    pub fn excerpt(&self, line: u32) -> Option<Excerpt> {
        let start = line.saturating_sub(EXCERPT_REACH).max(1);
        let end = line.saturating_add(EXCERPT_REACH).min(self.line_count());
        let code = (start..=end).map(|number| self.line(number)).collect::<Vec<_>>().join("\n");
        (code.len() <= MAX_EXCERPT_LENGTH).then_some(Excerpt { code, start, end })
    }
}

pub(super) fn read_bytes(file: &Path) -> io::Result<Vec<u8>> {
    match file.metadata()?.len() > MAX_FILE_BYTES {
        true => Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20))),
        false => std::fs::read(file),
    }
}

/// A carriage return ends a line only in a file whose lines mostly end so. Elsewhere git and forges count none.
pub(super) fn with_line_feeds(text: &str) -> String {
    let count = |sign| memchr::memchr_iter(sign, text.as_bytes()).count();
    match count(b'\r') > 2 * count(b'\n') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.replace('\r', ""),
    }
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or("")
}
