//! A loaded site: all that a page needs in order to render. `build` and `serve` both start here.

use std::sync::OnceLock;

use super::Group;
use super::assets::Assets;
use super::prose::links::{self, Targets};
use super::strings::Strings;
use crate::catalog::Catalog;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Level, Location};
use crate::records::links::PinFile;
use crate::route::Route;
use crate::search;

pub struct Site {
    pub settings: Settings,
    pub catalog: Catalog,
    pub(super) assets: Assets,
    pub pins: PinFile,
    pub(super) strings: Strings,
    pub(super) targets: Targets,
    search_index: OnceLock<search::Index>,
}

impl Site {
    /// Reads and checks all input, and writes nothing. The site holds the good records, and the
    /// diagnostics tell of the rest; it is for the caller to stop at an error.
    pub fn load(mut settings: Settings) -> Result<(Self, Vec<Diagnostic>), Failure> {
        let pins = PinFile::read(&settings.links_file)?;
        let strings = Strings::english();
        let (assets, asset_warnings) = Assets::load(&settings, &strings)?;
        let (catalog, mut diagnostics) = Catalog::load(&settings, &pins.pins)?;
        diagnostics.extend(asset_warnings);
        for library in &catalog.libraries {
            library
                .forge_in_records
                .iter()
                .for_each(|forge| settings.config.set_forge(&library.repo, forge.clone()));
        }
        let misspelt =
            settings.config.misspelt_libraries(catalog.libraries.iter().map(|library| &library.repo));
        diagnostics
            .extend(misspelt.into_iter().map(|warning| warning.at(Location::whole(&settings.config_file))));
        let site = Self {
            targets: Targets::default(),
            settings,
            catalog,
            assets,
            pins,
            search_index: OnceLock::new(),
            strings,
        };
        diagnostics.extend(links::check(&site));
        if site.settings.strict {
            let warnings = diagnostics.iter_mut().filter(|diagnostic| diagnostic.level == Level::Warning);
            warnings.for_each(|diagnostic| diagnostic.level = Level::Error);
        }
        Ok((site, diagnostics))
    }

    /// Every file that Markdown names as an image, whether or not it is there.
    #[cfg(feature = "serve")]
    pub fn image_files(&self) -> Vec<std::path::PathBuf> {
        self.targets.image_files()
    }

    /// Whether the config leaves `group` in the site.
    pub fn has_group(&self, group: Group) -> bool {
        match group {
            Group::Optional(output) => self.settings.config.outputs.has(output),
            _ => true,
        }
    }

    pub(super) fn language(&self) -> &str {
        self.settings.config.language.as_deref().unwrap_or("en")
    }

    pub fn title(&self) -> &str {
        self.settings.config.title.as_deref().unwrap_or(self.strings.default_title.text())
    }

    pub fn description(&self) -> &str {
        self.settings.config.description.as_deref().unwrap_or(self.strings.default_description.text())
    }

    /// `None` without a base URL.
    pub fn url(&self, route: &Route) -> Option<String> {
        self.settings.base_url.as_ref().map(|base| base.join(route))
    }

    pub fn has_tag_pages(&self) -> bool {
        self.settings.config.outputs.tags && !self.catalog.tags.is_empty()
    }

    /// Built on first use, so that a preview does not wait for it. That use must not be from within
    /// the thread pool, where a thread that waits for the index could be the one building it.
    pub fn search_index(&self) -> &search::Index {
        self.search_index.get_or_init(|| super::search_index::build(self))
    }
}
