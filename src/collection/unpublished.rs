//! The files of drafts and of excluded libraries, which an earlier build may have published.

use foldhash::HashSet;

use crate::model::{ErrorId, Record, Slug};
use crate::route::Route;

#[derive(Default)]
pub struct Unpublished {
    ids: HashSet<ErrorId>,
    /// In lower case, as a library's address may be spelled otherwise than its records are.
    addresses: HashSet<String>,
}

impl Unpublished {
    pub(super) fn add_draft(&mut self, record: &Record) {
        let slug = record.wanted_slug();
        self.add(
            record,
            [slug.with_id(record.id, Slug::ID_DIGITS), slug].map(|slug| Route::error(&record.repo, &slug)),
        );
    }

    pub(super) fn add_excluded(&mut self, record: &Record) {
        self.add(record, [Route::library(&record.repo), Route::data_library(&record.repo)]);
    }

    fn add(&mut self, record: &Record, routes: [Route; 2]) {
        self.ids.insert(record.id);
        let routes = routes.into_iter().chain(record.error_code.as_deref().map(Route::code));
        self.addresses.extend(routes.map(|route| route.as_str().to_lowercase()));
    }

    /// `path` is from the site's root.
    pub fn has_file(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        let folders = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
        folders.chain([&*path]).any(|address| self.addresses.contains(address))
            || path.split(['/', '.']).filter_map(ErrorId::parse).any(|id| self.ids.contains(&id))
    }
}
