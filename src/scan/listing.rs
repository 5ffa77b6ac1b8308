//! Lists the files of a checkout that a scan reads. `selection` has the rules that go by a path alone.

use std::io;

use super::checkout::{Checkout, relative};
use super::{ScanProblem, facts, selection, skip};
use crate::config::Settings;
use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Listing {
    /// Sorted.
    pub paths: Vec<String>,
    /// Of folders that could not be read.
    pub warnings: Vec<Diagnostic>,
}

impl Listing {
    /// The library's own files, in any language.
    pub fn of_library(checkout: &Checkout, settings: &Settings) -> Self {
        let config = settings.config.scan.clone();
        Self::without(checkout, settings, move |path, is_folder, has_sibling| {
            selection::is_left_out(&config, path, is_folder, has_sibling)
        })
    }

    /// The files that hold tests, whatever the config says. A scan reads them only for what they expect.
    pub fn of_tests(checkout: &Checkout, settings: &Settings) -> Self {
        Self::without(checkout, settings, |path, is_folder, _| match is_folder {
            true => skip::is_foreign_folder(path),
            false => !facts::is_test_file(path),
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
        let is_wanted = move |entry: &ignore::DirEntry| {
            let (on_disk, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
            let is_submodule = is_folder && in_git && on_disk.join(".git").exists();
            let is_own = own_folders.iter().flatten().any(|own| own == on_disk);
            let has_sibling = |name: &str| on_disk.with_file_name(name).exists();
            !(is_submodule || is_own || is_left_out(&relative(&root, on_disk), is_folder, &has_sibling))
        };
        // One user's global ignore file must not give other records than another's.
        let mut walk = ignore::WalkBuilder::new(&checkout.folder);
        walk.require_git(in_git).parents(in_git).git_global(false).ignore(false).hidden(false);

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
        listing
    }
}
