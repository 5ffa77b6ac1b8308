//! The lists `include` and `exclude`: names of libraries, with or without wildcards.

use std::cell::Cell;

use foldhash::HashSet;
use globset::{Glob, GlobSet};

use super::reader::Table;
use crate::model::Repo;

/// Of the globs that have a wildcard, in one list. A compiled glob takes about a thousand times its length.
const MAX_GLOB_BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct NameFilter {
    /// In lower case, as are the globs.
    names: HashSet<String>,
    globs: GlobSet,
}

impl NameFilter {
    pub fn read(table: &mut Table, key: &'static str) -> Self {
        let (span, glob_bytes) = (table.span_of(key), Cell::new(0));
        let parse = |text: &str| {
            let text = text.to_lowercase();
            if !text.contains(['*', '?', '[', ']', '{', '}', '\\']) {
                return Some((Some(text), None));
            }
            glob_bytes.set(glob_bytes.get() + text.len());
            let is_allowed = glob_bytes.get() <= MAX_GLOB_BYTES;
            Some((None, is_allowed.then(|| Glob::new(&text)).transpose().ok()?))
        };
        let (names, globs): (Vec<_>, Vec<_>) =
            table.list(key, "a glob such as \"apache/*\"", parse).into_iter().unzip();
        let globs = (glob_bytes.get() <= MAX_GLOB_BYTES).then(|| GlobSet::new(globs.into_iter().flatten()));
        let globs = globs
            .and_then(Result::ok)
            .or_else(|| table.refuse(key, "simpler: the limit is 32 KiB of globs with wildcards", span));
        Self { names: names.into_iter().flatten().collect(), globs: globs.unwrap_or_default() }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.globs.is_empty()
    }

    pub fn matches(&self, repo: &Repo) -> bool {
        let key = repo.key();
        self.names.contains(&key) || self.globs.is_match(&key)
    }
}
