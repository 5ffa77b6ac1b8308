//! A loaded site whose files are rendered one at a time, by their paths.

use std::io;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::render::{Batch, Site};
use crate::route::{Area, Route};

pub struct PreviewSite {
    site: Site,
    /// The batch behind each file, except those of search.
    batches: OnceLock<HashMap<String, Batch>>,
}

impl PreviewSite {
    pub fn new(site: Site) -> Self {
        Self { site, batches: OnceLock::new() }
    }

    /// The content of the file that a build would write at `path`, such as `tags/index.html`.
    pub fn render_path(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        // The search index is slow to build, so its files are looked for only after all others.
        let may_be_search = Area::of(path) == Area::Search || path == Route::not_found().as_str();
        let batch = self.batches().get(path).copied().or(may_be_search.then_some(Batch::SEARCH));
        let artifacts = batch.map(|batch| batch.artifacts(&self.site)).unwrap_or_default();
        let Some(artifact) = artifacts.iter().find(|artifact| artifact.route.file() == path) else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        artifact.render()?.write_to(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn batches(&self) -> &HashMap<String, Batch> {
        let files = |batch: Batch| {
            let artifacts = batch.artifacts(&self.site).into_iter();
            artifacts.map(move |artifact| (artifact.route.file().into_owned(), batch))
        };
        self.batches.get_or_init(|| Batch::without_search(&self.site).flat_map(files).collect())
    }
}
