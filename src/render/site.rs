//! A loaded site: all that a page needs in order to render. `build` and `serve` both start here.

use std::sync::OnceLock;

use super::Group;
use super::assets::Assets;
use super::custom::Custom;
use super::pages::own::{self, OwnPage};
use super::prose::links::{self, Targets};
use super::strings::Strings;
use crate::collection::Collection;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Level, Location};
use crate::records::links::{Pin, PinFile};
use crate::route::Route;
use crate::search;

pub struct Site {
    pub settings: Settings,
    pub collection: Collection,
    pub(super) assets: Assets,
    pub(super) custom: Custom,
    pub(super) own_pages: Vec<OwnPage>,
    pub pins: PinFile,
    pub(super) strings: Strings,
    pub(super) targets: Targets,
    search_index: OnceLock<search::Index>,
}

impl Site {
    /// Reads and checks all input, and writes nothing. The site holds the good records, and the
    /// diagnostics tell of the rest; it is for the caller to stop at an error.
    pub fn load(settings: Settings) -> Result<(Self, Vec<Diagnostic>), Failure> {
        Self::load_with(settings, Collection::load)
    }

    /// Like [`Self::load`], with another source of the collection.
    pub fn load_with(
        mut settings: Settings,
        collection: impl FnOnce(&Settings, &[Pin]) -> Result<(Collection, Vec<Diagnostic>), Failure>,
    ) -> Result<(Self, Vec<Diagnostic>), Failure> {
        let pins = PinFile::read(&settings.links_file)?;
        let strings = Strings::load(&settings.config)?;
        let custom = Custom::load(&settings)?;
        let (assets, asset_warnings) = Assets::load(&settings, &strings)?;
        let (collection, mut diagnostics) = collection(&settings, &pins.pins)?;
        let own_pages = own::load(&settings, &collection, &mut diagnostics);
        diagnostics.extend(asset_warnings);
        for library in &collection.libraries {
            if let Some(forge) = &library.forge_in_records {
                settings.config.set_forge(&library.repo, forge.clone());
            }
        }
        let misspelt =
            settings.config.misspelt_libraries(collection.libraries.iter().map(|library| &library.repo));
        diagnostics
            .extend(misspelt.into_iter().map(|warning| warning.at(Location::whole(&settings.config_file))));
        let site = Self {
            targets: Targets::default(),
            settings,
            collection,
            assets,
            custom,
            own_pages,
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

    #[cfg(feature = "serve")]
    pub fn replace_prose(&mut self, edits: crate::collection::ProseEdits) -> Result<(), Failure> {
        self.search_index.take();
        self.collection.replace_prose(edits)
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
        self.settings.config.outputs.tags && !self.collection.tags.is_empty()
    }

    /// Built on first use, so that a preview does not wait for it. That use must not be from within
    /// the thread pool, where a thread that waits for the index could be the one building it.
    pub fn search_index(&self) -> &search::Index {
        self.search_index.get_or_init(|| super::search_index::build(self))
    }
}
