//! What the config says of libraries: which are built, where each lives, and what it used to be called.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::name_filter::NameFilter;
use super::reader::Table;
use super::{Config, ConfigProblem};
use crate::diagnostic::{self, Diagnostic};
use crate::model::Repo;
use crate::repo::forge::{Forge, ForgeKind, UrlTemplate};
use crate::repo::tracker::Tracker;
use crate::repo::url;

/// Bounds the search for misspelt tables, which compares each unused table with each library.
const MAX_NAME_COMPARISONS: usize = 100_000;

#[derive(Default)]
pub struct Libraries {
    include: NameFilter,
    exclude: NameFilter,
    tracker: Option<Tracker>,
    /// By [`Repo::key`].
    tables: BTreeMap<String, LibraryTable>,
    /// The libraries that a `repo` names by an address that is not on GitHub.
    by_address: BTreeMap<String, Forge>,
}

struct LibraryTable {
    /// `Some(None)` for a library that has no public repository.
    forge: Option<Option<Forge>>,
    tracker: Option<Tracker>,
    former_names: Vec<Repo>,
}

impl Libraries {
    /// `root` is the top level of the config.
    pub fn read(root: &mut Table) -> Self {
        let tables = root.table("libraries").into_iter();
        let tables =
            tables.flat_map(|table| table.named_tables("a library, written \"owner/name\"", Repo::parse));
        let mut libraries = Self {
            include: NameFilter::read(root, "include"),
            exclude: NameFilter::read(root, "exclude"),
            tracker: tracker(root),
            tables: tables.map(|(repo, table)| (repo.key(), LibraryTable::read(&repo, table))).collect(),
            by_address: BTreeMap::new(),
        };
        root.peek_text("repo").into_iter().for_each(|text| libraries.note_address(text));
        libraries
    }

    /// Keeps the host of a `repo` that is given as an address.
    pub fn note_address(&mut self, repo: &str) {
        let forge = url::page_elsewhere(repo).and_then(|page| Forge::at(&page, None));
        self.by_address.extend(url::name_or_address(repo).map(|repo| repo.key()).zip(forge));
    }
}

impl LibraryTable {
    fn read(repo: &Repo, mut table: Table) -> Self {
        let forge_span = table.span_of("forge");
        let kind = table.parsed("forge", ForgeKind::EXPECTED, or_none(ForgeKind::parse));
        let at_url = table.parsed(
            "url",
            "the repository's http or https address, or `none`",
            or_none(|url| Forge::at(url, kind.flatten())),
        );
        let template = table.parsed("source_url", UrlTemplate::EXPECTED, UrlTemplate::parse);
        let forge = match (kind, at_url) {
            (Some(None), _) => Some(None),
            (_, Some(forge)) => Some(forge),
            (Some(Some(kind)), None) => Some(Forge::public(kind, repo).or_else(|| {
                table.refuse("forge", "given with `url`, as that forge has no one public host", forge_span)
            })),
            (None, None) => None,
        };
        let forge = match template {
            Some(template) => Some(Some(Forge::with_template(forge.flatten(), template))),
            None => forge,
        };
        let former_names = table.list("former_names", "a library, written \"owner/name\"", Repo::parse);
        let library = Self { forge, tracker: tracker(&mut table), former_names };
        table.refuse_other_keys();
        library
    }
}

impl Config {
    pub fn includes(&self, repo: &Repo) -> bool {
        let Libraries { include, exclude, .. } = &self.libraries;
        (include.is_empty() || include.matches(repo)) && !exclude.matches(repo)
    }

    /// As the config says, else as the library's records say, else on GitHub.
    pub fn forge(&self, repo: &Repo) -> Option<Forge> {
        let key = repo.key();
        match self.libraries.tables.get(&key).and_then(|table| table.forge.as_ref()) {
            Some(stated) => stated.clone(),
            None => Some(self.libraries.by_address.get(&key).cloned().unwrap_or_else(|| Forge::github(repo))),
        }
    }

    /// Whether the config says where the library lives, which then beats its records' own links.
    pub fn states_forge(&self, repo: &Repo) -> bool {
        self.table(repo).is_some_and(|table| table.forge.is_some())
    }

    /// Notes where a library lives whose records give `repo` as an address.
    pub fn set_forge(&mut self, repo: &Repo, forge: Forge) {
        self.libraries.by_address.insert(repo.key(), forge);
    }

    pub fn former_names(&self, repo: &Repo) -> &[Repo] {
        self.table(repo).map_or(&[], |table| &table.former_names)
    }

    /// Warns of each table for a library whose name looks like a misspelling of one of `known`, as it has no effect.
    pub fn misspelt_libraries<'a>(&self, known: impl Iterator<Item = &'a Repo>) -> Vec<Diagnostic> {
        let tables = &self.libraries.tables;
        let (with_table, without): (HashSet<String>, HashSet<String>) =
            known.map(Repo::key).partition(|key| tables.contains_key(key));
        let is_unused = |key: &&String| {
            !with_table.contains(*key) && Repo::parse(key).is_some_and(|repo| self.includes(&repo))
        };
        let warning = |key: &String| {
            let meant = diagnostic::nearest(key, without.iter().map(String::as_str))?;
            let problem = ConfigProblem::UnknownKey { key: format!("libraries.\"{key}\"") };
            Some(
                Diagnostic::warning(problem)
                    .help(format!("no record is of that library; did you mean `{meant}`?")),
            )
        };
        let examined = MAX_NAME_COMPARISONS.div_ceil(without.len().max(1));
        tables.keys().filter(is_unused).take(examined).filter_map(warning).collect()
    }

    /// The library's own tracker.
    pub fn library_tracker(&self, repo: &Repo) -> Option<Tracker> {
        self.stated_tracker(repo).or_else(|| Tracker::of(&self.forge(repo)?))
    }

    /// Where "Report an issue" goes.
    pub fn report_tracker(&self, repo: &Repo) -> Option<Tracker> {
        let for_all = || self.libraries.tracker.clone();
        self.stated_tracker(repo).or_else(for_all).or_else(|| self.library_tracker(repo))
    }

    fn stated_tracker(&self, repo: &Repo) -> Option<Tracker> {
        self.table(repo)?.tracker.clone()
    }

    fn table(&self, repo: &Repo) -> Option<&LibraryTable> {
        self.libraries.tables.get(&repo.key())
    }
}

fn tracker(table: &mut Table) -> Option<Tracker> {
    table.parsed("issues_url", "an http, https or mailto address", Tracker::parse)
}

/// Like `parse`, and the word `none` gives `Some(None)`.
fn or_none<T>(parse: impl Fn(&str) -> Option<T>) -> impl Fn(&str) -> Option<Option<T>> {
    move |text| if text.eq_ignore_ascii_case("none") { Some(None) } else { parse(text).map(Some) }
}
