//! A library's source folders as a tree.
//!
//! The root is the path that all folders share. A folder that has no error of its own and only one subfolder
//! is joined with it, so `core/src/main/java/org/acme` is one step of the tree.

use std::ops::Range;
use std::sync::OnceLock;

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
    /// The part of [`super::Lists::all`] that lies in it or below it.
    pub errors: Range<usize>,
    /// The part of [`FolderTree::folders`] that lies below it.
    pub descendants: Range<usize>,
    route: OnceLock<Route>,
}

impl Folder {
    /// The route of this folder's list, cached because building it hashes the path.
    pub fn route(&self, library: &Route) -> &Route {
        self.route.get_or_init(|| library.by_folder(&self.path))
    }
}

/// The errors that lie directly in one folder, with the parts of its path.
type Run<'a> = (Vec<&'a str>, &'a [usize]);

impl FolderTree {
    pub const ROOT: usize = 0;

    /// Also returns the library's listed errors, in the order of the tree.
    pub(super) fn new(entries: &[Entry], library: Range<usize>) -> (Self, Vec<usize>) {
        let listed = library.clone().filter(|&error| entries[error].is_listed());
        let (placed, unplaced): (Vec<usize>, Vec<usize>) =
            listed.partition(|&error| entries[error].file_path.is_some());
        let folder = |error: usize| entries[error].folder_and_file().0;
        let parts = |error| folder(error).split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let runs = placed.chunk_by(|&a, &b| folder(a) == folder(b));
        let mut runs: Vec<Run> = runs.map(|errors| (parts(errors[0]).collect(), errors)).collect();
        runs.sort_by(|a, b| a.0.cmp(&b.0));

        let mut tree =
            Self { folders: Vec::new(), folder_of: vec![None; library.len()], first_error: library.start };
        let mut all = Vec::with_capacity(library.len());
        if !runs.is_empty() {
            tree.add(&runs, None, 0, &mut all);
        }
        all.extend(unplaced);
        (tree, all)
    }

    /// Adds the folder that holds all `runs`, and those below it. The parent's path has `known` parts.
    fn add(&mut self, runs: &[Run], parent: Option<usize>, known: usize, all: &mut Vec<usize>) {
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
            errors: all.len()..all.len(),
            descendants: index + 1..index + 1,
        });
        let (own, below) =
            runs.split_at(runs.partition_point(|(parts, _)| parts.len() == shared || depth == MAX_DEPTH));
        for &error in own.iter().flat_map(|(_, errors)| *errors) {
            self.folder_of[error - self.first_error] = Some(index as u32);
            all.push(error);
        }
        for subfolder in below.chunk_by(|a, b| a.0[shared] == b.0[shared]) {
            self.add(subfolder, Some(index), shared, all);
        }
        self.folders[index].errors.end = all.len();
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
