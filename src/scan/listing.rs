//! Lists the files of a checkout that a scan reads. `selection` has the rules that go by a path alone.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::mpsc;

use super::checkout::{Checkout, relative};
use super::layout::{self, Reason};
use super::{ScanProblem, facts, selection, skip};
use crate::config::Settings;
use crate::config::scan::ScanConfig;
use crate::diagnostic::Diagnostic;
use crate::model::language::Row;

#[derive(Default)]
pub struct Listing {
    /// Sorted.
    pub paths: Vec<String>,
    /// What would be among them if git tracked it. Files that git ignores are not.
    pub untracked: Vec<String>,
    /// What was skipped as a script for the project's upkeep.
    pub scripts: Vec<String>,
    /// The folders and files with code that were left out on evidence that can mislead. Folders end with `/`.
    pub inferred: BTreeMap<Reason, BTreeSet<String>>,
    /// Of folders that could not be read.
    pub warnings: Vec<Diagnostic>,
}

pub fn is_docs_file(path: &str) -> bool {
    [".md", ".mdx", ".markdown", ".rst"].iter().any(|extension| path.ends_with(extension))
}

impl Listing {
    /// The library's own files, in any language.
    pub fn of_library(checkout: &Checkout, settings: &Settings) -> Self {
        let config = settings.config.scan.clone();
        let (sender, tool_folders) = mpsc::channel();
        let mut listing = Self::without(checkout, settings, move |path, is_folder, has_sibling| {
            if is_folder && selection::is_skipped_tool_folder(&config, path, has_sibling) {
                let _ = sender.send(format!("{path}/"));
            }
            selection::is_left_out(&config, path, is_folder, has_sibling)
                && (is_folder || !selection::is_skipped_script(&config, path))
        });
        let is_script = |path: &str| selection::is_skipped_script(&settings.config.scan, path);
        listing.scripts = listing.paths.extract_if(.., |path| is_script(path)).collect();
        listing.untracked.retain(|path| !is_script(path));
        for folder in tool_folders.try_iter().filter(|folder| may_have_code(checkout, folder)) {
            listing.inferred.entry(Reason::Upkeep).or_default().insert(folder);
        }
        listing.leave_out_by_layout(checkout, &settings.config.scan);
        listing
    }

    fn leave_out_by_layout(&mut self, checkout: &Checkout, config: &ScanConfig) {
        // A folder that is scanned by itself is judged as a project of its own.
        let folder = relative(&checkout.root, &checkout.folder);
        let top = if folder.is_empty() { folder } else { folder + "/" };
        let paths = self.paths.iter().chain(self.scripts.iter().filter(|path| layout::is_evidence(path)));
        let paths: Vec<_> = paths.filter_map(|path| path.strip_prefix(&top)).collect();
        let head = |path: &str, bytes| checkout.head(&format!("{top}{path}"), bytes);
        let project = checkout.repo.owner_and_name().1;
        let verdicts = layout::left_out(&paths, project, &mut |path| head(path, layout::EVIDENCE_BYTES));
        // What the config leaves out may be the only user of a package that it does not.
        let known = if checkout.tracked.is_empty() {
            Vec::from_iter(&self.paths)
        } else {
            Vec::from_iter(&checkout.tracked)
        };
        let importers =
            known.into_iter().filter(|path| may_import(path)).filter_map(|path| path.strip_prefix(&top));
        let by_heads = layout::left_out_by_heads(&paths, &Vec::from_iter(importers), project, &head);
        let left_out = paths.iter().filter_map(|&path| {
            let verdict =
                verdicts.get(path).or(by_heads.get(path)).filter(|it| !it.is_overruled(config, path))?;
            Some((format!("{top}{path}"), (verdict.reason, format!("{top}{}", verdict.place))))
        });
        let left_out: BTreeMap<_, _> = left_out.collect();
        self.paths.retain(|path| !left_out.contains_key(path));
        for (reason, place) in left_out.into_values() {
            self.inferred.entry(reason).or_default().insert(place);
        }
    }

    /// The files that hold tests or docs, whatever the config says. A scan reads them only for the errors that they quote.
    pub fn of_tests_and_docs(checkout: &Checkout, settings: &Settings) -> Self {
        Self::without(checkout, settings, |path, is_folder, _| match is_folder {
            true => skip::is_foreign_folder(path),
            false => !facts::is_test_file(path) && !is_docs_file(path),
        })
    }

    /// `is_left_out` takes the arguments of [`selection::is_left_out`].
    fn without(
        checkout: &Checkout,
        settings: &Settings,
        is_left_out: impl Fn(&str, bool, &dyn Fn(&str) -> bool) -> bool + Send + Sync + 'static,
    ) -> Self {
        // The records and the site quote every message, and so would seem to throw it.
        let own_folders = [&settings.records, &settings.output_dir].map(|folder| folder.canonicalize().ok());
        let (root, in_git) = (checkout.root.clone(), checkout.git.is_some());
        let known: BTreeSet<_> = checkout.tracked.union(&checkout.uncommitted).cloned().collect();
        let is_wanted = move |entry: &ignore::DirEntry| {
            let (on_disk, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
            let is_submodule = is_folder && in_git && on_disk.join(".git").exists();
            let is_own = own_folders.iter().flatten().any(|own| own == on_disk);
            let has_sibling = |name: &str| on_disk.with_file_name(name).exists();
            let path = relative(&root, on_disk);
            let is_ignored = in_git && !holds(&known, &path, is_folder);
            !(is_ignored || is_submodule || is_own || is_left_out(&path, is_folder, &has_sibling))
        };
        // In a checkout, git has said what it ignores. Elsewhere, only the folder's own `.gitignore` files count.
        let mut walk = ignore::WalkBuilder::new(&checkout.folder);
        walk.standard_filters(false).require_git(false).git_ignore(!in_git);

        let foreign = checkout.git.as_ref().map(|git| git.generated_or_vendored()).unwrap_or_default();
        let mut listing = Self::default();
        for entry in walk.filter_entry(is_wanted).build() {
            match entry.map_err(io::Error::other) {
                Ok(file) if file.file_type().is_some_and(|kind| kind.is_file()) => {
                    listing.paths.push(relative(&checkout.root, file.path()));
                }
                Ok(_) => {}
                Err(cause) => listing.warnings.push(Diagnostic::warning(ScanProblem::Unreadable { cause })),
            }
        }
        listing.paths.retain(|path| !foreign.contains(path));
        listing.paths.sort();
        // A repository to which nothing has been added yet is read as any folder is.
        let is_untracked =
            |path: &mut String| !checkout.tracked.is_empty() && !checkout.tracked.contains(path);
        listing.untracked = listing.paths.extract_if(.., is_untracked).collect();
        listing
    }
}

/// Whether the file is one of Go that may be compiled into the product.
fn may_import(path: &str) -> bool {
    path.ends_with(".go") && !path.ends_with("_test.go") && !path.split('/').any(|name| name == "vendor")
}

/// A folder that is skipped is not walked, so only git can tell what it has.
fn may_have_code(checkout: &Checkout, folder: &str) -> bool {
    let files = checkout.tracked.range(folder.to_owned()..).take_while(|file| file.starts_with(folder));
    let mut extensions = files.map(|file| file.rsplit_once('.'));
    checkout.tracked.is_empty()
        || extensions.any(|it| it.is_none_or(|(_, end)| Row::with_extension(end).is_some()))
}

/// Whether `path` is one of `files`, or a folder with one of them.
fn holds(files: &BTreeSet<String>, path: &str, is_folder: bool) -> bool {
    let folder = format!("{path}/");
    match is_folder {
        true => files.range(folder.clone()..).next().is_some_and(|file| file.starts_with(&folder)),
        false => files.contains(path),
    }
}
