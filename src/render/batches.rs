//! The one list of all that a site consists of. A new kind of output is one more line here.

use super::pages::{crawlers, dataset, error, family, home, library, own, redirect, search, tag};
use super::{Artifact, Group, Site, assets, prose};
use crate::route::Route;

/// Files that are rendered together because they share work, such as an error's page, its JSON and its
/// permalink. A batch is two words long, so a list of all of them takes little memory.
#[derive(Clone, Copy)]
pub struct Batch {
    list: List,
    /// Says which error, library or family, where `list` has a batch for each.
    index: usize,
}

type List = for<'a> fn(&'a Site, usize) -> Vec<Artifact<'a>>;

impl Batch {
    /// The only batch that needs the search index, which is slow to build.
    pub const SEARCH: Self = Self { list: |site, _| search::artifacts(site), index: 0 };

    /// The slowest come first, so that no thread is left with one of them at the end.
    pub fn all(site: &Site) -> Vec<Self> {
        [Self::SEARCH].into_iter().chain(Self::without_search(site)).collect()
    }

    pub fn without_search(site: &Site) -> impl Iterator<Item = Self> {
        let for_machines = each([
            (1, |site, _| crawlers::artifacts(site)),
            (1, |site, _| dataset::index_artifacts(site)),
            (site.collection.libraries.len(), dataset::library_artifacts),
        ]);
        let redirects = each([(site.collection.redirects.len(), redirect::artifacts)]);
        Self::assets().chain(for_machines).chain(Self::for_readers(site)).chain(redirects)
    }

    fn assets() -> impl Iterator<Item = Self> {
        each([(1, |site, _| assets::artifacts(site)), (1, |site, _| prose::links::artifacts(site))])
    }

    /// A few batches in which the file at `path` is if it is an asset, an error's page or one of the project's own.
    #[cfg(feature = "serve")]
    pub fn likely_to_hold(site: &Site, path: &str) -> impl Iterator<Item = Self> {
        let folder = path.strip_suffix("index.html");
        let error = site.collection.entries.iter().position(|entry| Some(entry.route.as_str()) == folder);
        let page = site.own_pages.iter().position(|page| Some(page.route.as_str()) == folder);
        let pages = [(error, error::artifacts as List), (page, own::artifacts)];
        pages.into_iter().filter_map(|(index, list)| Some(Self { list, index: index? })).chain(Self::assets())
    }

    /// The batches with pages for the sitemap, in its order.
    pub(super) fn for_readers(site: &Site) -> impl Iterator<Item = Self> {
        let collection = &site.collection;
        each([
            (1, |site, _| home::artifacts(site)),
            (site.own_pages.len(), own::artifacts),
            (collection.libraries.len(), library::artifacts),
            (collection.libraries.len(), library::subset_artifacts),
            (collection.libraries.len(), library::folder_artifacts),
            (1, |site, _| family::index_artifacts(site)),
            (collection.families.len(), family::artifacts),
            (collection.entries.len(), error::artifacts),
            (1, |site, _| tag::index_artifacts(site)),
            (collection.tags.len(), tag::artifacts),
        ])
    }

    /// Leaves out those that the config turns off, or that one of the user's static files replaces.
    pub fn artifacts(self, site: &Site) -> Vec<Artifact<'_>> {
        let static_files = &site.assets.static_files;
        let is_replaced = |route: &Route| {
            !static_files.is_empty()
                && Route::static_file(&route.file()).is_some_and(|file| static_files.contains_key(&file))
        };
        let mut artifacts = (self.list)(site, self.index);
        artifacts.retain(|artifact| {
            artifact.group == Group::Static || site.has_group(artifact.group) && !is_replaced(&artifact.route)
        });
        artifacts
    }
}

/// For each pair, that many batches of the list.
fn each<const N: usize>(kinds: [(usize, List); N]) -> impl Iterator<Item = Batch> {
    kinds.into_iter().flat_map(|(count, list)| (0..count).map(move |index| Batch { list, index }))
}
