//! Tells which releases of one series have the text of a message anywhere in their shipped code. Nothing is parsed.
//! A release is read when it is first asked for, and each version of a file only once.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::io;
use std::sync::Mutex;

use foldhash::HashMap;
use rayon::prelude::*;

use super::shipped::ShippedFiles;
use super::{Release, Releases};
use crate::matching::standing::{is_data, may_be_code};
use crate::matching::{Presence, WordingFinder, printed, templates};
use crate::repo::objects::TreeFile;
use crate::scan::source::SourceFile;
use crate::scan::{Scan, extract, skip};

/// Text is searched in files that are too large to parse, too.
const MAX_TEXT_BYTES: u64 = 64 << 20;

/// One wording of an error.
#[derive(Clone, Default)]
pub struct Sought {
    /// Its spellings, which all print alike.
    pub messages: BTreeSet<String>,
    /// Of spellings that stand nowhere as a whole, what does. It never counts as more than a partial text.
    parts: BTreeSet<String>,
    /// The files that are known to have had it. Only in these does a short text count as the message itself.
    pub paths: BTreeSet<String>,
}

impl Sought {
    /// `code` is an excerpt that raises the error, and may be empty.
    pub fn new<'a>(message: &str, code: &str, paths: impl Iterator<Item = &'a str>) -> Self {
        let mut sought = Self { paths: paths.map(str::to_owned).collect(), ..Self::default() };
        sought.add(message, code);
        sought
    }

    pub fn add(&mut self, message: &str, code: &str) {
        if self.messages.insert(message.to_owned()) {
            self.parts.extend(printed::written_part(message, code));
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Sighting {
    presence: Presence,
    /// A hash of the paths and lines that have the text.
    mark: u32,
}

impl Sighting {
    const UNKNOWN: Self = Self { presence: Presence::Unknown, mark: 0 };
}

/// What one file has, each with the index of what was sought.
type FileSightings = Vec<(usize, Sighting)>;

/// Releases go by their index, and the work tree comes after the last of them: see [`Self::today`].
pub struct Sightings<'a> {
    pub releases: &'a [Release],
    search: Search<'a>,
    shipped: RefCell<ShippedFiles<'a>>,
    /// Nothing for a file that git cannot give.
    files: RefCell<HashMap<TreeFile, Option<FileSightings>>>,
    by_release: Vec<OnceCell<Vec<Sighting>>>,
}

struct Search<'a> {
    scan: &'a Scan<'a>,
    all: &'a Releases,
    series: usize,
    sought: Vec<Sought>,
    finder: WordingFinder,
    /// For each of the finder's wordings, its index in `sought`, and whether it is only a part.
    owners: Vec<(usize, bool)>,
}

impl<'a> Sightings<'a> {
    pub fn new(scan: &'a Scan<'a>, all: &'a Releases, series: usize, sought: Vec<Sought>) -> Self {
        let messages = sought.iter().enumerate().flat_map(|(index, sought)| {
            let whole = sought.messages.iter().map(move |message| ((index, false), message.as_str()));
            whole.chain(sought.parts.iter().map(move |part| ((index, true), part.as_str())))
        });
        let (owners, messages): (Vec<_>, Vec<_>) = messages.unzip();
        let finder = WordingFinder::new(messages.into_iter());
        let releases = all.series.get(series).map_or(&[][..], |series| &series.releases);
        Self {
            releases,
            search: Search { scan, all, series, sought, finder, owners },
            shipped: RefCell::new(ShippedFiles::new(scan)),
            files: RefCell::default(),
            by_release: vec![OnceCell::new(); releases.len() + 1],
        }
    }

    /// The index that stands for the work tree.
    pub fn today(&self) -> usize {
        self.releases.len()
    }

    /// Whether there may be releases before the first.
    pub fn is_shallow(&self) -> bool {
        self.search.all.is_shallow
    }

    pub fn presence(&self, release: usize, sought: usize) -> Presence {
        self.of(release)[sought].presence
    }

    /// Whether the lines that have the text are not the same in the two releases.
    pub fn differs(&self, one: usize, other: usize, sought: usize) -> bool {
        self.of(one)[sought].mark != self.of(other)[sought].mark
    }

    fn of(&self, release: usize) -> &[Sighting] {
        self.by_release[release].get_or_init(|| {
            let mut all = vec![Sighting::default(); self.search.sought.len()];
            let checkout = self.search.scan.checkout;
            if let Some(release) = self.releases.get(release) {
                self.add_commit(&mut all, &release.commit, |_, _| true);
                return all;
            }
            for sightings in self.search.in_work_tree() {
                add(&mut all, &sightings, Presence::Whole);
            }
            let sources = &self.search.scan.sources;
            let is_printed = |message: &String| templates::printing(sources, message).next().is_some();
            all.par_iter_mut().zip(&self.search.sought).for_each(|(sighting, sought)| {
                if sighting.presence == Presence::Absent && sought.messages.iter().any(is_printed) {
                    sighting.presence = Presence::Partial;
                }
            });
            // The text may have moved to a part of the library that this scan did not read.
            if let Some(head) = &checkout.commit {
                self.add_commit(&mut all, &head.sha, |path, is_included| {
                    !is_included || !checkout.covers(path)
                });
            }
            all
        })
    }

    fn add_commit(&self, all: &mut [Sighting], commit: &str, counts: impl Fn(&str, bool) -> bool) {
        let (search, mut files) = (&self.search, self.files.borrow_mut());
        let Some(git) = &search.scan.checkout.git else { return };
        let Ok(tree) = git.tree(commit, &[]) else { return doubt(all) };
        let mut objects = git.object_reader();
        let mut shipped = self.shipped.borrow_mut().among(&tree, &mut objects);
        shipped.retain(|(file, is_included)| {
            search.is_in_series(&file.path) && counts(&file.path, *is_included)
        });

        let objects = Mutex::new(objects);
        let read = |file: &TreeFile| {
            let bytes = objects
                .lock()
                .unwrap_or_else(|poisoned| poisoned.into_inner())
                .read(&file.blob, MAX_TEXT_BYTES);
            let source = bytes.ok().map(|bytes| SourceFile::decode(&file.path, &bytes));
            (
                file.clone(),
                source.map(|source| source.map(|source| search.in_file(&source)).unwrap_or_default()),
            )
        };
        let unread: Vec<_> =
            shipped.iter().map(|(file, _)| file).filter(|file| !files.contains_key(*file)).collect();
        files.extend(unread.into_par_iter().map(read).collect::<Vec<_>>());
        for (file, is_included) in &shipped {
            match &files[file] {
                Some(found) => {
                    add(all, found, if *is_included { Presence::Whole } else { Presence::Partial })
                }
                None if extract::can_read(&file.path) => doubt(all),
                None => {}
            }
        }
    }
}

impl Search<'_> {
    fn is_in_series(&self, path: &str) -> bool {
        self.all.series_of(path) == self.series
    }

    fn in_work_tree(&self) -> Vec<FileSightings> {
        let read = |path: &String| match self.scan.checkout.read(path) {
            Ok(source) if may_be_code(path) => self.in_file(&source),
            // A text that has moved to a file of data may still be raised, so its error is not surely removed.
            Ok(source) => {
                let hits = self.finder.hits(&source).into_iter().map(|hit| hit.wording);
                let telling = hits.filter(|&wording| self.finder.wordings[wording].is_telling());
                telling.map(|wording| (self.owners[wording].0, Sighting::UNKNOWN)).collect()
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(_) => {
                let own = (0..self.sought.len()).filter(|&index| self.sought[index].paths.contains(path));
                own.map(|index| (index, Sighting::UNKNOWN)).collect()
            }
        };
        self.scan
            .paths
            .par_iter()
            .filter(|path| (may_be_code(path) || is_data(path)) && self.is_in_series(path))
            .map(read)
            .collect()
    }

    fn in_file(&self, source: &SourceFile) -> FileSightings {
        let hits = self.finder.hits(source);
        // Generated code is shipped, but its strings need not be the library's errors.
        let is_own = hits.is_empty() || !skip::is_skipped_text(&source.path, &source.text);
        let sightings = hits.into_iter().map(|hit| {
            let (index, is_part) = self.owners[hit.wording];
            let is_message = self.finder.wordings[hit.wording].is_telling()
                || self.sought[index].paths.contains(&source.path);
            let line = source.line(hit.line).trim();
            let call = line.starts_with(['"', '\'', '`']).then(|| source.line(hit.line - 1).trim());
            let mark = foldhash::quality::FixedState::default().hash_one((&source.path, call, line)) as u32;
            let presence = if is_own && is_message && !is_part { hit.presence } else { Presence::Partial };
            (index, Sighting { presence, mark })
        });
        sightings.collect()
    }
}

fn add(all: &mut [Sighting], found: &FileSightings, at_most: Presence) {
    for &(index, Sighting { presence, mark }) in found {
        let known = all[index];
        all[index] = Sighting {
            presence: known.presence.max(presence.min(at_most)),
            mark: known.mark.wrapping_add(mark),
        };
    }
}

/// Any text may be in a file that git cannot give.
fn doubt(all: &mut [Sighting]) {
    all.iter_mut().for_each(|sighting| sighting.presence = sighting.presence.max(Presence::Unknown));
}
