//! Indexes of all that a link can name. Each is built when a link first needs it, so a site without links pays nothing.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::documents::documents;
use super::images::Images;
use crate::markdown;
use crate::render::{Batch, Site};
use crate::route::Route;

#[derive(Default)]
pub struct Targets {
    folders: OnceLock<Folders>,
    files: OnceLock<HashMap<PathBuf, Published>>,
    names: OnceLock<HashMap<String, Vec<usize>>>,
    routes: OnceLock<HashMap<Route, Batch>>,
    pub(super) images: Images,
}

pub(super) struct Folders {
    current: PathBuf,
    /// The project's folder, then the top of its git checkout if it is in one.
    pub roots: Vec<PathBuf>,
}

/// What became of a file.
pub(super) enum Published {
    Errors(Vec<usize>),
    Page(Route),
}

impl Site {
    /// Every file that an image was looked for in, whether or not it is there.
    #[cfg(feature = "serve")]
    pub fn image_files(&self) -> Vec<PathBuf> {
        self.targets.images.paths()
    }
}

pub(super) fn folders(site: &Site) -> &Folders {
    site.targets.folders.get_or_init(|| {
        let current = std::env::current_dir().unwrap_or_default();
        let project = without_dots(&current.join(&site.settings.config_file).with_file_name(""));
        let checkout = project.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
        Folders { current, roots: [project].into_iter().chain(checkout).collect() }
    })
}

/// The one spelling of `path`, found without asking the file system.
pub(super) fn absolute(site: &Site, path: &Path) -> PathBuf {
    without_dots(&folders(site).current.join(path))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// By [`absolute`] path.
pub(super) fn files(site: &Site) -> &HashMap<PathBuf, Published> {
    site.targets.files.get_or_init(|| {
        let mut errors: HashMap<&Path, Vec<usize>> = HashMap::default();
        for (index, entry) in site.collection.entries.iter().enumerate() {
            for file in entry.other_file.iter().chain([&entry.location.file]) {
                errors.entry(file).or_default().push(index);
            }
        }
        let pages = documents(site).into_iter().map(|page| (page.file, Published::Page(page.route)));
        let errors = errors.into_iter().map(|(file, errors)| (file, Published::Errors(errors)));
        pages.chain(errors).map(|(file, published)| (absolute(site, file), published)).collect()
    })
}

/// The errors that have `name` as their id, code, slug or alias, in any letter case. With `#` before it, those that
/// have it as an anchor.
pub(super) fn errors_named<'a>(site: &'a Site, name: &str) -> &'a [usize] {
    let names = site.targets.names.get_or_init(|| {
        let mut names: HashMap<String, Vec<usize>> = HashMap::default();
        for (index, entry) in site.collection.entries.iter().enumerate() {
            let slugs = entry.aliases.iter().chain([&entry.slug]).map(|slug| slug.as_str().to_owned());
            let codes = entry.code.iter().flat_map(|code| [code.to_string(), markdown::heading_id(code)]);
            let anchors = entry.references.iter().flat_map(|found| &found.anchors).map(|id| format!("#{id}"));
            for name in slugs.chain(codes).chain(anchors).chain([entry.id.to_string()]) {
                let errors = names.entry(name.to_lowercase()).or_default();
                errors.extend((errors.last() != Some(&index)).then_some(index));
            }
        }
        names
    });
    names.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
}

/// The error whose page is at `route`.
pub(super) fn error_at(site: &Site, route: &Route) -> Option<usize> {
    errors_named(site, route.last_name())
        .iter()
        .copied()
        .find(|&error| site.collection.entries[error].route == *route)
}

/// Every address but those of the search, with the batch that renders it.
pub(super) fn routes(site: &Site) -> &HashMap<Route, Batch> {
    site.targets.routes.get_or_init(|| {
        let of_batch =
            |batch: Batch| batch.artifacts(site).into_iter().map(move |artifact| (artifact.route, batch));
        Batch::without_search(site).flat_map(of_batch).collect()
    })
}
