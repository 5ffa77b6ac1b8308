//! Sorts the errors into libraries. Repos that differ only in letter case are one library.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::entry::Entry;
use super::problem::CollectionProblem;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::model::{LibraryInfo, Repo};
use crate::records::links::Pin;
use crate::repo::forge::Forge;
use crate::route::{self, Route};

pub struct Library {
    /// As most of its records write it.
    pub repo: Repo,
    /// As addresses have it, which may be in another case: a pinned link keeps its spelling, and on
    /// macOS and Windows an owner can only have one.
    pub address_repo: Repo,
    pub route: Route,
    pub info: Option<LibraryInfo>,
    /// As the config lists them, less those that are in use.
    pub former_names: Vec<Repo>,
    /// Where it lives, if records give `repo` as an address that is not on GitHub and the config says nothing.
    pub forge_in_records: Option<Forge>,
    /// Its part of [`super::Collection::entries`].
    pub errors: Range<usize>,
}

impl Library {
    /// `key` is a [`Repo::key`].
    pub(super) fn was_named(&self, key: &str) -> bool {
        self.former_names.iter().any(|name| name.key() == key)
    }

    pub fn description(&self) -> Option<&str> {
        self.info.as_ref()?.description.as_deref()
    }

    /// As its metadata says, or else that in which most of its `errors` are thrown.
    pub fn language<'a>(&'a self, errors: &[Entry]) -> Option<&'a str> {
        self.info.as_ref().and_then(|info| info.language.as_deref()).or_else(|| {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            errors
                .iter()
                .filter_map(|entry| entry.language)
                .for_each(|language| *counts.entry(language.name()).or_default() += 1);
            counts.into_iter().max_by_key(|&(_, count)| count).map(|(name, _)| name)
        })
    }
}

/// Puts `entries` in the order in which they are listed, library by library.
pub fn group(
    entries: &mut [Entry],
    mut infos: BTreeMap<String, LibraryInfo>,
    pins: &[Pin],
    config: &Config,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Library> {
    let mut counts: HashMap<Repo, usize> = HashMap::default();
    for entry in entries.iter() {
        *counts.entry(entry.repo.clone()).or_default() += 1;
    }
    let mut spellings: Vec<(String, Reverse<usize>, Repo)> =
        counts.into_iter().map(|(repo, count)| (repo.key(), Reverse(count), repo)).collect();
    spellings.sort();

    let mut addresses = AddressSpellings::default();
    for pin in pins {
        let pinned = pin.route.as_str().rsplitn(3, '/').last().and_then(Repo::parse);
        addresses
            .spell(&pinned.filter(|repo| repo.key() == pin.repo.key()).unwrap_or_else(|| pin.repo.clone()));
    }
    let (mut libraries, mut index_of, mut start) = (Vec::new(), HashMap::default(), 0);
    for same in spellings.chunk_by(|a, b| a.0 == b.0) {
        let (key, _, repo) = &same[0];
        let end = start + same.iter().map(|(_, count, _)| count.0).sum::<usize>();
        let address_repo = addresses.spell(repo);
        // A dataset's `repos.json` names a library by its address.
        let info = infos.remove(key).or_else(|| infos.remove(&route::spelled_repo(repo).to_lowercase()));
        index_of.extend(same.iter().map(|(_, _, spelling)| (spelling, libraries.len())));
        let route = Route::library(&address_repo);
        let (former_names, forge_in_records) = (Vec::new(), None);
        libraries.push(Library {
            repo: repo.clone(),
            address_repo,
            route,
            info,
            former_names,
            forge_in_records,
            errors: start..end,
        });
        start = end;
    }
    for entry in entries.iter_mut() {
        entry.library = index_of[&entry.repo];
    }
    entries.par_sort_unstable_by(|a, b| a.library.cmp(&b.library).then_with(|| listing_order(a, b)));

    let mut used: HashSet<String> = libraries.iter().map(|library| library.repo.key()).collect();
    for library in &mut libraries {
        let addresses_in_records =
            entries[library.errors.clone()].iter().filter_map(|entry| entry.repository.as_deref());
        let address = addresses_in_records.min().filter(|_| !config.states_forge(&library.repo));
        library.forge_in_records = address.and_then(|url| Forge::at(url, None));
        for name in config.former_names(&library.repo).iter().filter(|name| name.key() != library.repo.key())
        {
            if used.insert(name.key()) {
                library.former_names.push(addresses.spell(name));
            } else {
                let problem =
                    CollectionProblem::FormerNameInUse { name: name.clone(), library: library.repo.clone() };
                let help =
                    format!("give its records the new `repo`, or remove \"{name}\" from `former_names`");
                diagnostics.push(Diagnostic::warning(problem).help(help));
            }
        }
    }
    libraries
}

/// By folder, those with none last; then the most severe first; then as they stand in the source.
fn listing_order(a: &Entry, b: &Entry) -> Ordering {
    fn key(entry: &Entry) -> impl Ord {
        let (folder, file) = entry.folder_and_file();
        (entry.file_path.is_none(), folder, entry.severity_rank(), file, entry.line, &entry.message, entry.id)
    }
    key(a).cmp(&key(b))
}

/// The first spelling of each owner and of each repo is the one that stays.
#[derive(Default)]
struct AddressSpellings {
    owners: HashMap<String, String>,
    repos: HashMap<String, Repo>,
}

impl AddressSpellings {
    fn spell(&mut self, repo: &Repo) -> Repo {
        let first = self.repos.entry(repo.key()).or_insert_with(|| {
            let (owner, name) = repo.owner_and_name();
            let owner = self.owners.entry(owner.to_lowercase()).or_insert_with(|| owner.to_owned());
            Repo::parse(&format!("{owner}/{name}")).unwrap_or_else(|| repo.clone())
        });
        first.clone()
    }
}
