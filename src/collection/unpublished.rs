//! Drafts and excluded libraries, which an earlier build may have published, and whose links may be pinned.

use foldhash::HashSet;

use crate::config::Config;
use crate::model::{Article, ErrorId, Record, Repo, Slug};
use crate::records::links::Pin;
use crate::route::Route;

#[derive(Clone, Default)]
pub struct Unpublished {
    ids: HashSet<ErrorId>,
    /// In lower case, as a library's address may be spelled otherwise than its records are.
    addresses: HashSet<String>,
    /// Those of the drafts, each with the key of its library.
    messages: HashSet<(String, String)>,
}

impl Unpublished {
    pub(super) fn add_draft(&mut self, record: &Record) {
        self.messages.insert((record.repo.key(), record.error_message.clone()));
        let slug = record.wanted_slug();
        self.add(
            record,
            [slug.with_id(record.id, Slug::ID_DIGITS), slug].map(|slug| Route::error(&record.repo, &slug)),
        );
    }

    pub(super) fn add_draft_article(&mut self, article: &Article) {
        let routes = [Route::family(&article.slug), Route::data_article(&article.slug)];
        self.addresses.extend(routes.map(|route| route.as_str().to_lowercase()));
    }

    /// A library stays excluded when its records are gone.
    pub(super) fn add_excluded_pins(&mut self, pins: &[Pin], config: &Config) {
        self.ids.extend(pins.iter().filter(|pin| !config.includes(&pin.repo)).map(|pin| pin.id));
    }

    #[cfg(feature = "serve")]
    pub(super) fn extend(&mut self, other: Self) {
        self.ids.extend(other.ids);
        self.addresses.extend(other.addresses);
        self.messages.extend(other.messages);
    }

    pub(super) fn add_excluded(&mut self, record: &Record) {
        self.add(record, [Route::library(&record.repo), Route::data_library(&record.repo)]);
    }

    fn add(&mut self, record: &Record, routes: [Route; 2]) {
        self.ids.insert(record.id);
        let routes = routes.into_iter().chain(record.error_code.as_deref().map(Route::code));
        self.addresses.extend(routes.map(|route| route.as_str().to_lowercase()));
    }

    pub(super) fn has_id(&self, id: ErrorId) -> bool {
        self.ids.contains(&id)
    }

    pub(super) fn has_message(&self, repo: &Repo, message: &str) -> bool {
        !self.messages.is_empty() && self.messages.contains(&(repo.key(), message.to_owned()))
    }

    /// Whether `pin`, which leads to no published error, is that of one which is left out. Its id may have changed.
    pub fn has_pin(&self, pin: &Pin) -> bool {
        self.has_id(pin.id)
            || self.addresses.contains(&pin.route.as_str().to_lowercase())
            || self.has_message(&pin.repo, &pin.message)
    }

    /// `path` is from the site's root.
    pub fn has_file(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        let folders = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
        folders.chain([&*path]).any(|address| self.addresses.contains(address))
            || path.split(['/', '.']).filter_map(ErrorId::parse).any(|id| self.ids.contains(&id))
    }
}
