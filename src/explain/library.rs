//! The text of a checkout's shipped files, in which evidence and names are looked up.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::config::Settings;
use crate::scan::source::SourceFile;
use crate::scan::{Checkout, FunctionSpan, Listing, extract};

pub struct Library<'a> {
    pub checkout: &'a Checkout,
    files: Vec<CodeFile>,
}

pub struct CodeFile {
    pub source: SourceFile,
    functions: OnceLock<Vec<FunctionSpan>>,
}

impl<'a> Library<'a> {
    pub fn read(checkout: &'a Checkout, settings: &Settings) -> Self {
        let paths = Listing::of_library(checkout, settings).paths;
        let files = paths.par_iter().filter_map(|path| checkout.read(path).ok().map(CodeFile::new)).collect();
        Self { checkout, files }
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| places(&file.source.text, name).next().is_some())
    }

    /// Each line of code that has `name`, the nearest files to `path` first.
    pub fn uses<'b>(&'b self, name: &'b str, path: &str) -> impl Iterator<Item = (&'b CodeFile, u32)> {
        let has_it = |file: &&CodeFile| places(&file.source.text, name).next().is_some();
        let mut files: Vec<&CodeFile> =
            self.files.iter().filter(|file| extract::can_read(&file.source.path)).filter(has_it).collect();
        let shared = |other: &str| other.bytes().zip(path.bytes()).take_while(|(a, b)| a == b).count();
        files.sort_by_key(|file| std::cmp::Reverse(shared(&file.source.path)));
        files.into_iter().flat_map(move |file| {
            let lines = file.source.code_lines().filter(move |(_, code)| places(code, name).next().is_some());
            lines.map(move |(line, _)| (file, line))
        })
    }
}

impl CodeFile {
    pub fn new(source: SourceFile) -> Self {
        Self { source, functions: OnceLock::new() }
    }

    pub fn functions(&self) -> &[FunctionSpan] {
        self.functions.get_or_init(|| extract::functions(&self.source.path, &self.source.text))
    }

    /// The innermost one.
    pub fn function_at(&self, line: u32) -> Option<&FunctionSpan> {
        self.functions().iter().rfind(|function| function.lines.contains(&line))
    }

    pub fn text(&self, lines: RangeInclusive<u32>) -> String {
        lines.map(|line| self.source.line(line)).collect::<Vec<_>>().join("\n")
    }

    /// The first line of the comments right above `line`.
    pub fn start_of_comment(&self, line: u32) -> u32 {
        const MAX_LINES: usize = 12;
        let is_comment = |&above: &u32| {
            !self.source.line(above).trim().is_empty() && self.source.code_line(above).trim().is_empty()
        };
        (1..line).rev().take(MAX_LINES).take_while(is_comment).last().unwrap_or(line)
    }
}

/// Where `text` has `name`, and not as a part of a longer one.
pub fn places<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = usize> {
    let is_inside = |c: char| c.is_ascii_alphanumeric() || c == '_';
    memchr::memmem::find_iter(text.as_bytes(), name).filter(move |&at| {
        !text[..at].ends_with(is_inside) && !text[at + name.len()..].starts_with(is_inside)
    })
}
