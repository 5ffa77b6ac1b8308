//! Scans many files as one project, and keeps account of those that it could not take in.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::io;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use rayon::prelude::*;

use super::languages::{self, Language};
use super::layout::Reason;
use super::outline::Outline;
use super::resolve::{self, Missed};
use super::throw_site::ThrowSite;
use super::{Checkout, ScanOptions, ScanProblem, extract, selection, skip, translation};
use crate::config::scan::ScanConfig;
use crate::diagnostic::Diagnostic;
use crate::model::language::Row;

/// A tree takes a few hundred bytes for each token. Trees of more tokens than this are built one at a time.
const MANY_TOKENS: usize = 40_000;

/// With more, one tree could take 512 MiB.
const MAX_TOKENS: usize = 700_000;

/// Why a file is not scanned, though its name says that it should be.
pub enum Unscanned {
    Unreadable(io::Error),
    Tests,
    Generated,
    Minified,
}

/// The outline of a file's text, unless the text shows that the file is to be skipped.
pub fn outline_of(path: &str, text: &str) -> Result<Outline, Unscanned> {
    if skip::is_made_of_tests(path, text) {
        Err(Unscanned::Tests)
    } else if skip::is_generated(path, text) {
        Err(Unscanned::Generated)
    } else if skip::is_minified(path, text) {
        Err(Unscanned::Minified)
    } else {
        outline_within_limits(path, text).map_err(Unscanned::Unreadable)
    }
}

/// The outlines made so far. A project that keeps a folder for each version of a platform has many files twice.
#[derive(Default)]
struct Copies(Mutex<HashMap<(String, u64), Arc<Outline>>>);

impl Copies {
    fn outline_of(&self, path: &str, text: &str) -> Result<Arc<Outline>, Unscanned> {
        // An outline depends on the last names of its path, and on whether the path speaks of languages.
        if translation::is_among_locales(path) || path.split(['/', '.']).any(|name| name == "en") {
            return outline_of(path, text).map(Arc::new);
        }
        let start = path.rmatch_indices('/').nth(2).map_or(0, |(at, _)| at);
        let key = (path[start..].to_owned(), foldhash::quality::FixedState::default().hash_one(text));
        let known = || self.0.lock().expect("no thread panics with the lock");
        if let Some(outline) = known().get(&key) {
            return Ok(outline.clone());
        }
        let outline = Arc::new(outline_of(path, text)?);
        known().insert(key, outline.clone());
        Ok(outline)
    }
}

fn outline_within_limits(path: &str, text: &str) -> io::Result<Outline> {
    static LARGE_TREE: Mutex<()> = Mutex::new(());
    let tokens = if text.len() > MANY_TOKENS && (Language::of(path).is_some() || extract::may_be_script(path))
    {
        token_count(Row::of_path(path), text)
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
fn token_count(row: &Row, text: &str) -> usize {
    let in_line = |line: &str| {
        let signs = line.bytes().filter(|byte| byte.is_ascii_punctuation() && *byte != b'_').count();
        signs + line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).count()
    };
    text.lines().map(|line| if row.starts_comment(line) { 1 } else { in_line(line) }).sum()
}

/// What a scan found, and what it did not.
#[derive(Default)]
pub struct Findings {
    /// For every file that was scanned.
    pub sites: BTreeMap<String, Vec<ThrowSite>>,
    /// Only if they were asked for.
    pub missed: Vec<Missed>,
    /// Whether any file of code or of messages was scanned.
    pub has_read_source: bool,
    pub minified: Vec<String>,
    pub generated: Vec<String>,
    /// The scripts that build, test or publish the project.
    pub scripts: Vec<String>,
    /// The folders and files that seem not to be shipped, or not to be the project's own.
    pub inferred: BTreeMap<Reason, BTreeSet<String>>,
    /// The source files that git neither tracks nor ignores.
    pub untracked: Vec<String>,
    /// Of files that could not be read or parsed.
    pub warnings: Vec<Diagnostic>,
    /// The source files that are in no language that a scan knows, by the name of their language.
    pub in_other_languages: BTreeMap<&'static str, Vec<String>>,
}

pub fn scan(checkout: &Checkout, config: &ScanConfig, files: &[String], options: ScanOptions) -> Findings {
    let mut findings = Findings::default();
    let mut known = Vec::new();
    for path in files {
        let row = match extract::may_be_script(path) {
            true => checkout.language_of_script(path),
            false if extract::can_read(path) => {
                known.push(path);
                continue;
            }
            false => path.rsplit_once('.').and_then(|(_, extension)| Row::with_extension(extension)),
        };
        match row {
            Some(row) if languages::has_grammar(row) => known.push(path),
            Some(row) => findings.in_other_languages.entry(row.name).or_default().push(path.clone()),
            // PHP, C, Pascal and assemblers all use this extension.
            None if path.ends_with(".inc") => {
                findings.in_other_languages.entry("*.inc").or_default().push(path.clone())
            }
            None => {}
        }
    }
    let copies = Copies::default();
    let outline = |path: &&String| {
        let source = checkout.read(path).map_err(Unscanned::Unreadable)?;
        match options.wanted == Some(path) || selection::is_asked_for(config, path) {
            true => outline_within_limits(path, &source.text).map(Arc::new).map_err(Unscanned::Unreadable),
            false => copies.outline_of(path, &source.text),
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
            Err(Unscanned::Generated) => findings.generated.push((*path).clone()),
            Err(Unscanned::Tests) => {}
        }
    }
    let files: Vec<_> = outlines.iter().map(|(path, outline)| (*path, &**outline)).collect();
    let (sites, missed) = resolve::resolve(&files, &config.raisers, options.lists_missed);
    let unparsable = |(path, outline): &(&str, &Outline)| {
        let warning = warning(ScanProblem::Unparsable, path, outline.unreadable_line?);
        let help = "`errbook scan --missed` lists the sentences in it";
        Some(if outline.unparsed.is_empty() { warning } else { warning.help(help) })
    };
    findings.warnings.extend(files.iter().filter_map(unparsable));
    let sites = files.iter().map(|(path, _)| (*path).to_owned()).zip(sites).collect();
    let is_source = |(path, outline): &(&str, &Outline)| {
        Language::of(path).is_some() || extract::may_be_script(path) || !outline.entries.is_empty()
    };
    Findings { sites, missed, has_read_source: files.iter().any(is_source), ..findings }
}
