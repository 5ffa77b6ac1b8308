//! Scans many files as one project, and keeps account of those that it could not take in.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use rayon::prelude::*;

use super::outline::Outline;
use super::resolve::{self, Missed};
use super::throw_site::ThrowSite;
use super::{Checkout, ScanOptions, ScanProblem, extract, skip};
use crate::config::scan::ScanConfig;
use crate::diagnostic::Diagnostic;

/// A tree takes a few hundred bytes for each token. Trees of more tokens than this are built one at a time.
const MANY_TOKENS: usize = 40_000;

/// With more, one tree could take 512 MiB.
const MAX_TOKENS: usize = 700_000;

/// Why a file is not scanned, though its name says that it should be.
pub enum Unscanned {
    Unreadable(io::Error),
    /// Tests, or generated code.
    Foreign,
    Minified,
}

/// The outline of a file's text, unless the text shows that the file is to be skipped.
pub fn outline_of(path: &str, text: &str) -> Result<Outline, Unscanned> {
    if skip::is_foreign_text(path, text) {
        Err(Unscanned::Foreign)
    } else if skip::is_minified(path, text) {
        Err(Unscanned::Minified)
    } else {
        outline_within_limits(path, text).map_err(Unscanned::Unreadable)
    }
}

fn outline_within_limits(path: &str, text: &str) -> io::Result<Outline> {
    static LARGE_TREE: Mutex<()> = Mutex::new(());
    let tokens = if text.len() > MANY_TOKENS && super::languages::Language::of(path).is_some() {
        token_count(text)
    } else {
        0
    };
    if tokens > MAX_TOKENS {
        return Err(io::Error::other(format!(
            "it has more than {} tokens",
            crate::text::grouped(MAX_TOKENS as u64)
        )));
    }
    let _turn = (tokens > MANY_TOKENS).then(|| LARGE_TREE.lock());
    Ok(extract::extract(path, text))
}

/// About how many tokens a parser will see: words and signs, outside comments on lines of their own.
fn token_count(text: &str) -> usize {
    let in_line = |line: &str| {
        let signs = line.bytes().filter(|byte| byte.is_ascii_punctuation() && *byte != b'_').count();
        signs + line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).count()
    };
    text.lines().map(|line| if skip::is_comment(line) { 1 } else { in_line(line) }).sum()
}

/// What a scan found, and what it did not.
#[derive(Default)]
pub struct Findings {
    /// For every file that was scanned.
    pub sites: BTreeMap<String, Vec<ThrowSite>>,
    /// Only if they were asked for.
    pub missed: Vec<Missed>,
    pub minified: Vec<String>,
    /// Of files that could not be read or parsed.
    pub warnings: Vec<Diagnostic>,
    /// The source files that are in no language that a scan knows, by the name of their language.
    pub in_other_languages: BTreeMap<&'static str, Vec<String>>,
}

pub fn scan(checkout: &Checkout, config: &ScanConfig, files: &[String], options: ScanOptions) -> Findings {
    let mut findings = Findings::default();
    let (known, others): (Vec<_>, Vec<_>) = files.iter().partition(|path| extract::can_read(path));
    for path in others {
        if let Some(language) = super::languages::unsupported_language(path) {
            findings.in_other_languages.entry(language).or_default().push(path.clone());
        }
    }
    let outline = |path: &&String| {
        let source = checkout.read(path).map_err(Unscanned::Unreadable)?;
        match options.wanted == Some(path) {
            true => outline_within_limits(path, &source.text).map_err(Unscanned::Unreadable),
            false => outline_of(path, &source.text),
        }
    };
    let warning = |problem, path: &str, line| Diagnostic::warning(problem).at(checkout.location(path, line));
    let mut outlines = Vec::new();
    for (path, outline) in known.iter().zip(known.par_iter().map(outline).collect::<Vec<_>>()) {
        match outline {
            Ok(outline) => outlines.push((path.as_str(), outline)),
            Err(Unscanned::Unreadable(cause)) => {
                findings.warnings.push(warning(ScanProblem::Unreadable { cause }, path, 0))
            }
            Err(Unscanned::Minified) => findings.minified.push((*path).clone()),
            Err(Unscanned::Foreign) => {}
        }
    }
    let files: Vec<_> = outlines.iter().map(|(path, outline)| (*path, outline)).collect();
    let (sites, missed) = resolve::resolve(&files, &config.raisers, options.lists_missed);
    let unparsable = |(path, outline): &(&str, &Outline)| {
        Some(warning(ScanProblem::Unparsable, path, outline.unreadable_line?))
    };
    findings.warnings.extend(files.iter().filter_map(unparsable));
    let sites = files.iter().map(|(path, _)| (*path).to_owned()).zip(sites).collect();
    Findings { sites, missed, ..findings }
}
