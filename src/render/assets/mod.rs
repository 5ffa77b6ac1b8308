//! Style sheets, scripts, the logo and the user's own static files.
//!
//! The files of `static/` are compiled in. The style sheets are joined into one, and `bundle` makes one script
//! of each page's modules. A file of the same name in the config's `static_dir` takes the place of one.

mod bundle;
mod colours;
mod static_files;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::html::Html;
use super::strings::Strings;
use super::{Artifact, Content, Group, Role, Site};
use crate::config::{self, ConfigProblem, Settings};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::route::Route;

macro_rules! built_in {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../../static/", $name)))),*] };
}

/// The files of `static/` that go into a site. The style sheets are joined in this order.
const BUILT_IN: &[(&str, &str)] = built_in![
    "favicon.svg",
    "theme.css",
    "layout.css",
    "content.css",
    "lists.css",
    "browse.css",
    "code.css",
    "markdown.css",
    "error.css",
    "search/search.css",
    "clipboard.js",
    "copy.js",
    "filter.js",
    "lines.js",
    "local-links.js",
    "outline.js",
    "releases.js",
    "severity.js",
    "site.js",
    "strings.js",
    "tabs.js",
    "theme.js",
    "search/address.js",
    "search/anchor.js",
    "search/bounds.js",
    "search/chain.js",
    "search/codes.js",
    "search/constants.js",
    "search/events.js",
    "search/field.js",
    "search/hits.js",
    "search/load.js",
    "search/log-line.js",
    "search/log.js",
    "search/long-paste.js",
    "search/near.js",
    "search/next-steps.js",
    "search/page.js",
    "search/paste.js",
    "search/plain-output.js",
    "search/query.js",
    "search/quoted-source.js",
    "search/rank.js",
    "search/recognise.js",
    "search/shards.js",
    "search/spelling.js",
    "search/suggest.js",
    "search/template.js",
    "search/terms.js",
    "search/text.js",
    "search/trace.js",
    "search/value-bounds.js",
    "search/values.js",
    "search/words.js",
];

pub struct Asset {
    pub route: Route,
    pub content: Vec<u8>,
}

impl Asset {
    fn new(stem: &'static str, extension: &'static str, content: Vec<u8>) -> Self {
        Self { route: Route::asset(stem, extension, &content), content }
    }
}

pub struct Assets {
    /// Ours, then the config's `extra_css`.
    pub styles: Vec<Asset>,
    /// Runs before the page is drawn, so that it never shows in the wrong theme.
    pub theme_script: Asset,
    pub script: Asset,
    /// The config's `extra_js`.
    pub extra_scripts: Vec<Asset>,
    /// Stands in the search page itself, which saves a query a round trip.
    pub search_script: Html,
    pub suggestion_script: Asset,
    /// The config's logo, or else errbook's mark. It is also the icon.
    pub logo: Asset,
    pub dark_logo: Option<Asset>,
    /// Copied as they are, and in place of any file that errbook would write at the same address.
    pub static_files: BTreeMap<Route, PathBuf>,
}

impl Assets {
    pub fn load(settings: &Settings, strings: &Strings) -> Result<(Self, Vec<Diagnostic>), Failure> {
        let config = &settings.config;
        let mut warnings = Vec::new();
        let static_files = match &config.static_dir {
            Some(folder) => static_files::list(folder, &settings.output_dir, &mut warnings)?,
            None => BTreeMap::new(),
        };
        let file = |name: &str| -> Result<Cow<[u8]>, Failure> {
            let replacement = Route::static_file(name).and_then(|route| static_files.get(&route));
            replacement.map_or(Ok(built_in(name).as_bytes().into()), |path| read(path).map(Cow::Owned))
        };
        let script = |main: &str| bundle::link(main, strings, &file);
        let sheets = BUILT_IN.iter().filter(|(name, _)| name.ends_with(".css")).map(|(name, _)| file(name));
        let mut style = sheets.collect::<Result<Vec<_>, _>>()?.join(&b'\n');
        style.extend(config.accent.as_deref().map(colours::accent_rules).unwrap_or_default().bytes());
        style.extend(colours::light_dark_fallback(&String::from_utf8_lossy(&style)).bytes());
        let mut styles = vec![Asset::new("site", "css", style)];
        for path in &config.extra_css {
            styles.push(Asset::new("extra", "css", read(path)?));
        }
        styles.dedup_by(|a, b| a.route == b.route);
        let mut extra_scripts = Vec::<Asset>::new();
        for path in &config.custom.extra_js {
            let extra = Asset::new("extra", "js", read(path)?);
            if extra_scripts.iter().all(|other| other.route != extra.route) {
                extra_scripts.push(extra);
            }
        }
        let image = |stem, path: Option<&Path>| {
            let (path, extension) = (path?, config::image_extension(path?)?);
            Some(read(path).map(|content| Asset::new(stem, extension, content)))
        };
        let logo = match image("logo", config.logo.as_deref()) {
            Some(logo) => logo?,
            None => Asset::new("logo", "svg", file("favicon.svg")?.into_owned()),
        };
        let assets = Self {
            styles,
            theme_script: Asset::new("theme", "js", script("theme.js")?.into_bytes()),
            script: Asset::new("site", "js", script("site.js")?.into_bytes()),
            search_script: Html::script(&script("search/page.js")?),
            suggestion_script: Asset::new("suggest", "js", script("search/suggest.js")?.into_bytes()),
            extra_scripts,
            logo,
            dark_logo: image("logo-dark", config.custom.logo_dark.as_deref()).transpose()?,
            static_files,
        };
        Ok((assets, warnings))
    }

    fn hashed(&self) -> impl Iterator<Item = &Asset> {
        let always = [&self.theme_script, &self.script, &self.suggestion_script, &self.logo];
        self.styles.iter().chain(always).chain(&self.extra_scripts).chain(&self.dark_logo)
    }
}

pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let own = site.assets.hashed().map(|asset| Artifact::bytes(asset.route.clone(), &asset.content));
    let copies = site.assets.static_files.iter().map(|(route, path)| {
        let copy =
            |_: &Route| Ok(Content::stream(|out| io::copy(&mut fs::File::open(&*path)?, out).map(drop)));
        let role = if route.as_str().ends_with(".html") { Role::UnlistedPage } else { Role::Other };
        Artifact::file(route.clone(), copy).in_group(Group::Static).with_role(role)
    });
    own.chain(copies).collect()
}

/// Empty for a name that `static/` does not have.
fn built_in(name: &str) -> &'static str {
    BUILT_IN.iter().find(|(known, _)| *known == name).map_or("", |(_, text)| text)
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| unreadable(path, cause))
}

pub(super) fn unreadable(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(
        Diagnostic::error(ConfigProblem::UnreadableAsset { cause }).at(Location::whole(path)),
    )
}
