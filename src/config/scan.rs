//! The table `[scan]`: where the code is, which of its files a scan reads, and which further functions raise errors.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};

use super::reader::Table;

/// In one list. A compiled glob takes about a thousand times its length.
const MAX_GLOB_BYTES: usize = 32 << 10;

#[derive(Clone, Default)]
#[cfg_attr(
    not(feature = "scan-core"),
    expect(dead_code, reason = "every build checks the table, and only a scan uses it")
)]
pub struct ScanConfig {
    /// For a command that is given none. It need not exist where the site is only built.
    pub checkout: Option<PathBuf>,
    pub include: PathGlobs,
    pub exclude: PathGlobs,
    /// Each is `name` or `receiver.name`.
    pub raisers: Vec<String>,
}

/// Globs over paths from the root of a checkout. As in `.gitignore`, one without a `/` before its end matches at
/// any depth, and one that matches a folder matches all that is in it.
#[derive(Clone, Default)]
#[cfg_attr(
    not(feature = "scan-core"),
    expect(dead_code, reason = "every build checks the table, and only a scan uses it")
)]
pub struct PathGlobs {
    pub written: Vec<String>,
    pub set: GlobSet,
}

/// `folder` is that of the config file.
pub fn read(mut table: Table, folder: &Path) -> ScanConfig {
    let raiser = |text: &str| {
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.' | ':' | '!' | '?');
        (text.chars().all(is_part) && !text.ends_with(['.', ':'])).then(|| text.to_owned())
    };
    let config = ScanConfig {
        checkout: table.parsed("checkout", "a path", |text| Some(folder.join(text))),
        include: globs(&mut table, "include"),
        exclude: globs(&mut table, "exclude"),
        raisers: table.list("raisers", "a function's name, such as \"complain\" or \"log.error\"", raiser),
    };
    table.refuse_other_keys();
    config
}

fn globs(table: &mut Table, key: &'static str) -> PathGlobs {
    let (span, bytes) = (table.span_of(key), Cell::new(0));
    let parse = |text: &str| {
        bytes.set(bytes.get() + text.len());
        let path = text.trim_end_matches('/');
        let depth = if path.contains('/') { "" } else { "**/" };
        let path = path.trim_start_matches("./").trim_start_matches('/');
        let glob =
            |end| GlobBuilder::new(&format!("{depth}{path}{end}")).literal_separator(true).build().ok();
        let globs = if bytes.get() <= MAX_GLOB_BYTES { vec![glob("")?, glob("/**")?] } else { Vec::new() };
        Some((path.to_owned(), globs))
    };
    let (written, globs): (Vec<_>, Vec<_>) =
        table.list(key, "a glob such as \"tools/**\"", parse).into_iter().unzip();
    let set = (bytes.get() <= MAX_GLOB_BYTES).then(|| GlobSet::new(globs.into_iter().flatten()));
    let set =
        set.and_then(Result::ok).or_else(|| table.refuse(key, "simpler: the limit is 32 KiB of globs", span));
    PathGlobs { written, set: set.unwrap_or_default() }
}
