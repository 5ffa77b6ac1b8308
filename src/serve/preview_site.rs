//! A loaded site whose files are rendered one at a time, by their paths.

use std::io;
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

use foldhash::HashMap;

use crate::collection::ProseEdits;
use crate::diagnostic::Failure;
use crate::render::{Batch, Site};
use crate::route::{Area, Route};

pub struct PreviewSite {
    site: RwLock<Site>,
    /// The batch behind each file, except those of search.
    batches: OnceLock<HashMap<String, Batch>>,
}

impl PreviewSite {
    pub fn new(site: Site) -> Self {
        Self { site: RwLock::new(site), batches: OnceLock::new() }
    }

    pub fn site(&self) -> RwLockReadGuard<'_, Site> {
        self.site.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn replace_prose(&self, edits: ProseEdits) -> Result<(), Failure> {
        self.site.write().unwrap_or_else(PoisonError::into_inner).replace_prose(edits)
    }

    /// The content of the file that a build would write at `path`, such as `tags/index.html`.
    pub fn render_path(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let site = &*self.site();
        let artifact_in =
            |batch: Batch| batch.artifacts(site).into_iter().find(|artifact| artifact.route.file() == path);
        // Listing all files takes a while and the search index longer, so each is made only if the steps before
        // it find nothing.
        let may_be_search = Area::of(path) == Area::Search || path == Route::not_found().as_str();
        let found = (Batch::likely_to_hold(site, path).find_map(artifact_in))
            .or_else(|| artifact_in(*self.batches(site).get(path)?))
            .or_else(|| may_be_search.then_some(Batch::SEARCH).and_then(artifact_in));
        let Some(artifact) = found else { return Ok(None) };
        let mut bytes = Vec::new();
        artifact.render()?.write_to(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn batches(&self, site: &Site) -> &HashMap<String, Batch> {
        let files = |batch: Batch| {
            batch.artifacts(site).into_iter().map(move |artifact| (artifact.route.file().into_owned(), batch))
        };
        self.batches.get_or_init(|| Batch::without_search(site).flat_map(files).collect())
    }
}
