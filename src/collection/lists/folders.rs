//! A library's source folders as a tree.
//!
//! The root is the path that all folders share. A folder that has no error of its own and only one subfolder
//! is joined with it, so `core/src/main/java/org/acme` is one step of the tree. An error that is thrown in
//! several places is in the folder of each.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashSet;

use crate::collection::Entry;
use crate::route::Route;

/// An error is in the list of every folder above it, so this bounds the size of all lists together.
const MAX_DEPTH: usize = 12;
/// A longer name keeps only its first and last part.
const MAX_NAME_LENGTH: usize = 28;

pub struct FolderTree {
    /// Each before its subfolders, and so the root first. Empty where no error has a file.
    pub folders: Vec<Folder>,
    /// For each error of the library, from `first_error` on, the index of its folder.
    folder_of: Vec<Option<u32>>,
    first_error: usize,
}

pub struct Folder {
    /// From the root of the repository, with `/` between its parts.
    pub path: Box<str>,
    /// From its parent, perhaps shortened: `core/…/acme`.
    pub name: Box<str>,
    pub parent: Option<usize>,
    /// 0 for the root.
    pub depth: usize,
    /// One for each error that is thrown in it or below it, in the order of [`super::Lists::all`]. The root has none.
    pub places: Box<[Place]>,
    /// The part of [`FolderTree::folders`] that lies below it.
    pub descendants: Range<usize>,
    route: OnceLock<Route>,
}

/// Where an error is thrown. A large library has many, so its numbers are small.
#[derive(Clone, Copy)]
pub struct Place {
    error: u32,
    /// 0 for the error's own place, and from 1 its other ones.
    number: u32,
    folder: u32,
}

impl Place {
    pub fn error(self) -> usize {
        self.error as usize
    }

    pub fn folder(self) -> usize {
        self.folder as usize
    }

    pub fn path_and_line(self, entries: &[Entry]) -> (&str, Option<u32>) {
        let entry = &entries[self.error()];
        match self.number.checked_sub(1).map(|index| &entry.other_places[index as usize]) {
            Some((path, line)) => (path, *line),
            None => (entry.file_path.as_deref().unwrap_or(""), entry.line),
        }
    }
}

impl Folder {
    /// The route of this folder's list, cached because building it hashes the path.
    pub fn route(&self, library: &Route) -> &Route {
        self.route.get_or_init(|| library.by_folder(&self.path))
    }
}

/// The places that lie directly in one folder, with the parts of its path.
type Run<'a> = (Vec<&'a str>, &'a [Place]);

impl FolderTree {
    pub const ROOT: usize = 0;

    /// Also returns the library's listed errors, in the order of the tree.
    pub(super) fn new(entries: &[Entry], library: Range<usize>) -> (Self, Vec<usize>) {
        let listed = library.clone().filter(|&error| entries[error].is_listed());
        let (placed, unplaced): (Vec<usize>, Vec<usize>) =
            listed.partition(|&error| entries[error].file_path.is_some());
        let places_of = |error: usize| {
            let numbers = 0..=entries[error].other_places.len() as u32;
            numbers.map(move |number| Place { error: error as u32, number, folder: 0 })
        };
        let mut places: Vec<Place> = placed.into_iter().flat_map(places_of).collect();
        // Errors are in the order of their own places, which come first in each folder.
        places.sort_by_key(|place| (place.number > 0).then(|| place.path_and_line(entries)));
        let folder = |place: Place| {
            place.path_and_line(entries).0.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder)
        };
        let parts = |place| folder(place).split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let runs = places.chunk_by(|&a, &b| folder(a) == folder(b));
        let mut runs: Vec<Run> = runs.map(|places| (parts(places[0]).collect(), places)).collect();
        runs.sort_by(|a, b| a.0.cmp(&b.0));

        let mut tree =
            Self { folders: Vec::new(), folder_of: vec![None; library.len()], first_error: library.start };
        let mut ordered = Vec::with_capacity(places.len());
        if !runs.is_empty() {
            tree.add(&runs, None, 0, &mut ordered);
        }
        let mut all = Vec::with_capacity(library.len());
        for place in ordered.into_iter().filter(|place| place.number == 0) {
            tree.folder_of[place.error() - library.start] = Some(place.folder);
            all.push(place.error());
        }
        all.extend(unplaced);
        (tree, all)
    }

    /// Adds the folder that holds all `runs`, and those below it. The parent's path has `known` parts.
    fn add(&mut self, runs: &[Run], parent: Option<usize>, known: usize, ordered: &mut Vec<Place>) {
        let start = ordered.len();
        let (first, last) = (&runs[0].0, &runs[runs.len() - 1].0);
        let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        let (index, depth) = (self.folders.len(), parent.map_or(0, |parent| self.folders[parent].depth + 1));
        self.folders.push(Folder {
            route: OnceLock::new(),
            path: first[..shared].join("/").into(),
            name: if parent.is_some() {
                name(&first[known..shared])
            } else {
                name(&first[shared.saturating_sub(1)..shared])
            },
            parent,
            depth,
            places: Box::default(),
            descendants: index + 1..index + 1,
        });
        let (own, below) =
            runs.split_at(runs.partition_point(|(parts, _)| parts.len() == shared || depth == MAX_DEPTH));
        let own = own.iter().flat_map(|(_, places)| *places);
        ordered.extend(own.map(|&place| Place { folder: index as u32, ..place }));
        for subfolder in below.chunk_by(|a, b| a.0[shared] == b.0[shared]) {
            self.add(subfolder, Some(index), shared, ordered);
        }
        if parent.is_some() {
            self.folders[index].places = one_for_each_error(&ordered[start..]);
        }
        self.folders[index].descendants.end = self.folders.len();
    }

    pub fn has_subfolders(&self) -> bool {
        self.folders.len() > 1
    }

    /// `None` for an error that has no file, or is not listed.
    pub fn folder_of(&self, error: usize) -> Option<usize> {
        self.folder_of[error - self.first_error].map(|folder| folder as usize)
    }

    /// `folder` and those above it, from the root down.
    pub fn ancestry(&self, folder: usize) -> Vec<usize> {
        let mut line: Vec<usize> =
            std::iter::successors(Some(folder), |&folder| self.folders[folder].parent).collect();
        line.reverse();
        line
    }

    /// The way down from `above` to `folder`, or the folder's own name where they are one.
    pub fn name_from(&self, above: usize, folder: usize) -> String {
        let steps = self.ancestry(folder);
        let steps = &steps[(self.folders[above].depth + 1).min(steps.len() - 1)..];
        steps.iter().map(|&step| &*self.folders[step].name).collect::<Vec<_>>().join("/")
    }
}

/// An error's own place if that is among `places`, or else the first of its others.
fn one_for_each_error(places: &[Place]) -> Box<[Place]> {
    if places.iter().all(|place| place.number == 0) {
        return places.into();
    }
    let mut shown: HashSet<u32> =
        places.iter().filter(|place| place.number == 0).map(|place| place.error).collect();
    places.iter().copied().filter(|place| place.number == 0 || shown.insert(place.error)).collect()
}

/// Subfolders of one folder differ in their first part, so shortened names stay apart.
fn name(parts: &[&str]) -> Box<str> {
    let whole = parts.join("/");
    match parts {
        [first, _, .., last] if whole.len() > MAX_NAME_LENGTH => {
            // Java repeats a module's name in its package: `acme-io/src/main/java/org/acme/io`.
            if first.contains(last) { format!("{first}/…") } else { format!("{first}/…/{last}") }.into()
        }
        _ => whole.into(),
    }
}
