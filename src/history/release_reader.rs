//! Reads the throw sites of one release after another from git, and never touches the work tree.
//! Each version of a file is parsed once, and kept only until the last release that has it.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::HistoryProblem;
use crate::config::scan::ScanConfig;
use crate::diagnostic::Diagnostic;
use crate::releases::{Release, ShippedFiles};
use crate::repo::checkout::Git;
use crate::repo::objects::{ObjectReader, TreeFile};
use crate::scan::Scan;
use crate::scan::outline::Outline;
use crate::scan::source::{MAX_FILE_BYTES, SourceFile};
use crate::scan::{extract, project, resolve};
use crate::text::counted;

struct ParsedFile {
    text: String,
    outline: Outline,
}

impl ParsedFile {
    /// Nothing for a file that a scan skips by its content.
    fn new(path: &str, bytes: &[u8]) -> Option<Self> {
        let text = SourceFile::decode(path, bytes).ok()?.text;
        Some(Self { outline: project::outline_of(path, &text).ok()?, text })
    }
}

/// One content of one path.
struct Version {
    file: TreeFile,
    /// How many of the releases that are still to be read have it.
    uses: usize,
    state: State,
}

enum State {
    Unread,
    Read(Option<Arc<ParsedFile>>),
    Missing,
}

pub struct ReleaseReader<'a> {
    config: &'a ScanConfig,
    objects: Mutex<ObjectReader<'a>>,
    versions: Vec<Version>,
    /// The releases that are still to be read, each with its versions.
    queue: VecDeque<(&'a Release, io::Result<Vec<usize>>)>,
    /// The files of the release that was read last.
    files: BTreeMap<String, Arc<ParsedFile>>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> ReleaseReader<'a> {
    /// Lists the files of `releases` that a scan would read, and whose path `counts`.
    pub fn new(
        scan: &'a Scan<'a>,
        git: &'a Git,
        releases: impl Iterator<Item = &'a Release>,
        counts: impl Fn(&str) -> bool,
    ) -> Self {
        let (mut versions, mut numbers) = (Vec::<Version>::new(), HashMap::default());
        let (mut shipped, mut objects) = (ShippedFiles::new(scan), git.object_reader());
        let mut is_wanted = HashMap::default();
        let mut list = |release: &Release| {
            let files = shipped.among(&git.tree(&release.commit, &[])?, &mut objects);
            let files = files.iter().filter(|(_, is_included)| *is_included).map(|(file, _)| file);
            let files = files.filter(|file| {
                *is_wanted
                    .entry(file.path.clone())
                    .or_insert_with(|| extract::can_read(&file.path) && counts(&file.path))
            });
            let number = |file: &TreeFile| {
                let number = *numbers.entry(file.clone()).or_insert_with(|| {
                    versions.push(Version { file: file.clone(), uses: 0, state: State::Unread });
                    versions.len() - 1
                });
                versions[number].uses += 1;
                number
            };
            Ok(files.map(number).collect())
        };
        let queue = releases.map(|release| (release, list(release))).collect();
        let objects = Mutex::new(objects);
        Self { config: scan.config, objects, versions, queue, files: BTreeMap::new(), warnings: Vec::new() }
    }

    /// How many files there are to parse.
    pub fn work(&self) -> usize {
        self.versions.len()
    }

    /// The files of the next release that have throw sites.
    /// A file that git cannot give counts as it was in the release before, so its errors do not seem removed.
    pub fn next_release(&mut self, progress: &ProgressBar) -> Vec<Arc<SourceFile>> {
        match self.queue.pop_front() {
            Some((release, Ok(numbers))) => {
                self.parse(release, &numbers, progress);
                let mut previous = std::mem::take(&mut self.files);
                for number in numbers {
                    let Version { file: TreeFile { path, .. }, uses, state } = &mut self.versions[number];
                    let parsed = match state {
                        State::Read(parsed) => parsed.clone(),
                        _ => previous.remove(path),
                    };
                    self.files.extend(parsed.map(|parsed| (path.clone(), parsed)));
                    *uses -= 1;
                    if *uses == 0 {
                        *state = State::Unread;
                    }
                }
            }
            Some((release, Err(cause))) => self.warn("the files".into(), release, cause),
            None => {}
        }
        self.sources()
    }

    fn sources(&self) -> Vec<Arc<SourceFile>> {
        let outlines: Vec<_> = self.files.iter().map(|(path, file)| (&**path, &file.outline)).collect();
        let (sites, _) = resolve::resolve(&outlines, &self.config.raisers, false);
        let source = |((path, file), sites): ((&String, &Arc<ParsedFile>), _)| {
            let mut source = SourceFile::new(path, &file.text);
            source.sites = sites;
            Arc::new(source)
        };
        self.files.iter().zip(sites).filter(|(_, sites)| !sites.is_empty()).map(source).collect()
    }

    fn parse(&mut self, release: &Release, numbers: &[usize], progress: &ProgressBar) {
        let parse = |number: usize| {
            let TreeFile { path, blob } = &self.versions[number].file;
            let bytes = self
                .objects
                .lock()
                .unwrap_or_else(|poisoned| poisoned.into_inner())
                .read(blob, MAX_FILE_BYTES);
            let parsed = bytes.map(|bytes| ParsedFile::new(path, &bytes).map(Arc::new));
            progress.inc(1);
            (number, parsed)
        };
        let unread =
            numbers.par_iter().filter(|&&number| matches!(self.versions[number].state, State::Unread));
        let mut failures = Vec::new();
        for (number, parsed) in unread.copied().map(parse).collect::<Vec<_>>() {
            let version = &mut self.versions[number];
            version.state = parsed.map(State::Read).unwrap_or_else(|cause| {
                failures.push((version.file.path.clone(), cause));
                State::Missing
            });
        }
        let others = match failures.len() {
            0 | 1 => String::new(),
            all => format!(" and {}", counted(all - 1, "other file", "other files")),
        };
        if let Some((path, cause)) = failures.into_iter().next() {
            self.warn(format!("{path}{others}"), release, cause);
        }
    }

    fn warn(&mut self, what: String, release: &Release, cause: io::Error) {
        let help =
            (cause.kind() != io::ErrorKind::FileTooLarge).then(|| "a full clone has every file".to_owned());
        let problem = HistoryProblem::Unavailable { what, tag: release.tag.clone(), cause };
        self.warnings.push(Diagnostic::warning(problem).helps(help));
    }
}
