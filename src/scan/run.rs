//! One scan of a checkout. It does not change once it is made, so any number of steps can share it.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::checkout::Checkout;
use super::listing::{Listing, is_docs_file};
use super::project::{self, Findings};
use super::source::SourceFile;
use super::throw_site::ThrowSite;
use super::{ScanProblem, extract, facts, plain};
use crate::config::Settings;
use crate::config::scan::ScanConfig;
use crate::diagnostic::{Diagnostic, Failure};
use crate::model::OtherLocation;
use crate::model::language::Row;

#[derive(Clone, Copy, Default)]
pub struct ScanOptions<'a> {
    /// Also list the sentences that got no record.
    pub lists_missed: bool,
    /// A file that is scanned whatever its name and its text show.
    pub wanted: Option<&'a str>,
}

pub struct Scan<'a> {
    pub checkout: &'a Checkout,
    pub config: &'a ScanConfig,
    /// The library's own files, in any language, sorted.
    pub paths: Vec<String>,
    /// Its files in Markdown, MDX and reStructuredText.
    pub docs: Vec<String>,
    /// The files that have throw sites.
    pub sources: Vec<Arc<SourceFile>>,
    pub findings: Findings,
    /// Of files that could not be read or parsed, or whose encoding was guessed.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Scan<'a> {
    pub fn of(checkout: &'a Checkout, settings: &'a Settings, options: ScanOptions) -> Self {
        let Listing { paths, untracked, scripts, inferred, mut warnings } =
            Listing::of_library(checkout, settings);
        let config = &settings.config.scan;
        // Other files tell nothing about one that no grammar reads.
        let mut files = if options.wanted.is_none_or(extract::can_read) { paths.clone() } else { Vec::new() };
        files.extend(options.wanted.map(str::to_owned).filter(|wanted| !files.contains(wanted)));
        let mut findings = project::scan(checkout, config, &files, options);
        let is_source = |path: &String| {
            let extension = path.rsplit_once('.').and_then(|(_, extension)| Row::with_extension(extension));
            extension.or_else(|| checkout.language_of_script(path)).is_some()
        };
        findings.scripts = scripts.into_iter().filter(is_source).collect();
        findings.inferred = inferred;
        findings.untracked = untracked.into_iter().filter(is_source).collect();
        let quoting = Listing::of_tests_and_docs(checkout, settings).paths;
        let (docs, tests): (Vec<_>, Vec<_>) = quoting.into_iter().partition(|path| is_docs_file(path));
        facts::add_provoking_tests(&mut findings, &tests, &|path| checkout.read_unmasked(path));

        warnings.append(&mut findings.warnings);
        let mut scan = Self { checkout, config, paths, docs, sources: Vec::new(), findings, warnings };
        let with_sites = scan.findings.sites.par_iter().filter(|(_, sites)| !sites.is_empty());
        scan.sources = with_sites.filter_map(|(path, _)| scan.load(path).ok().map(Arc::new)).collect();
        let note = |source: &Arc<SourceFile>| {
            Some(source.encoding_note.clone()?.at(checkout.location(&source.path, 0)))
        };
        scan.warnings.extend(scan.sources.iter().filter_map(note));
        scan
    }

    /// Fails if there was no code to read, since "no errors" would then be a false result.
    pub fn require_source(&self) -> Result<(), Failure> {
        if self.findings.has_read_source {
            return Ok(());
        }
        let mut reasons = super::report::unread_files(&self.findings, false);
        reasons
            .push("tests, examples and tools are left out; `include` under [scan] asks for them".to_owned());
        let problem = ScanProblem::NothingToRead { folder: self.checkout.folder.clone() };
        Err(Failure::Input(
            [self.warnings.clone(), vec![Diagnostic::error(problem).help(reasons.join("\n"))]].concat(),
        ))
    }

    /// Any one file with its throw sites. One that the scan skipped is read by itself.
    pub fn load(&self, path: &str) -> io::Result<SourceFile> {
        let mut source = self.checkout.read(path)?;
        let options = ScanOptions { wanted: Some(path), lists_missed: false };
        let alone =
            || project::scan(self.checkout, self.config, &[path.to_owned()], options).sites.remove(path);
        source.sites = self.findings.sites.get(path).cloned().or_else(alone).unwrap_or_default();
        Ok(source)
    }

    /// Whether the scan read the file at `path`, or might have if it were there.
    /// The errors of a file that it passed over must not seem removed.
    pub fn would_read(&self, path: &str) -> bool {
        let checkout = self.checkout;
        self.paths.binary_search_by(|known| known.as_str().cmp(path)).is_ok()
            || checkout.covers(path) && checkout.git.is_some() && checkout.find(path).is_err()
    }

    /// The errors that `line` is part of, in an idiom that a scan knows or else as a plain string.
    /// There is at least one.
    pub fn sites_at(&self, source: &SourceFile, line: u32) -> Result<Vec<ThrowSite>, Failure> {
        let spanning = || source.sites.iter().filter(|site| site.spans(line));
        if let Some(innermost) = spanning().next_back() {
            return Ok(spanning().filter(|site| site.line == innermost.line).cloned().collect());
        }
        if let Some(declared) = self.sites_declared_at(source, line) {
            return Ok(declared);
        }
        plain::site_at(source, line).map(|site| vec![site]).ok_or_else(|| {
            let help = match source.line_count() {
                count if count < line => format!("the file ends at line {count}"),
                _ => "give the line that throws the error, or the one that holds its text".to_owned(),
            };
            let problem = Diagnostic::error(ScanProblem::NoMessage { line });
            Failure::Input(vec![problem.at(self.checkout.location(&source.path, 0)).help(help)])
        })
    }

    /// The errors whose text `line` declares, each as a site on that line.
    fn sites_declared_at(&self, source: &SourceFile, line: u32) -> Option<Vec<ThrowSite>> {
        let is_here =
            |place: &OtherLocation| place.file_path == source.path && place.line_number == Some(line);
        let sites =
            self.findings.sites.values().flatten().filter(|site| site.facts.locations.iter().any(is_here));
        let moved =
            |site: &ThrowSite| ThrowSite { line, last_line: line, facts: Default::default(), ..site.clone() };
        Some(sites.map(moved).collect::<Vec<_>>()).filter(|sites| !sites.is_empty())
    }
}
