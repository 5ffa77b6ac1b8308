//! `errbook.toml` as checked values. `docs/configuration.md` describes each key.

pub mod catalogue;
mod customization;
mod discovery;
pub mod host;
mod libraries;
#[cfg(feature = "serve")]
mod missing_paths;
mod name_filter;
mod outputs;
mod problem;
mod reader;
pub mod scan;
mod settings;
mod translations;

use std::path::{Path, PathBuf};

use customization::Customization;
pub use customization::LinkTarget;
use libraries::Libraries;
#[cfg(feature = "serve")]
pub use missing_paths::missing_paths;
pub use outputs::{OptionalOutput, Outputs, Unexplained};
pub use problem::ConfigProblem;
use reader::Reader;
pub use translations::built_in_translation;

use self::host::Host;
pub use self::settings::{Flags, Settings};
use crate::diagnostic::Diagnostic;
use crate::model::Repo;
use crate::route::BaseUrl;

pub const FILE_NAME: &str = "errbook.toml";
pub const LINKS_FILE_NAME: &str = "links.tsv";
const EXPECTED_IMAGE: &str = "an SVG, PNG, JPEG, GIF, WebP, AVIF or ICO file that exists";

/// Paths are resolved from the config file's folder.
#[derive(Default)]
pub struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    pub base_url: Option<BaseUrl>,
    pub language: Option<String>,
    pub logo: Option<PathBuf>,
    pub accent: Option<String>,
    pub footer: Option<String>,
    pub home_text: Option<String>,
    pub extra_css: Vec<PathBuf>,
    pub static_dir: Option<PathBuf>,
    /// The hosts, in lower case, from which Markdown may show images.
    pub image_hosts: Vec<String>,
    /// Where a link such as `/guide/` leads if this site has no such page.
    pub docs_url: Option<BaseUrl>,
    pub records: Option<PathBuf>,
    pub output_dir: Option<PathBuf>,
    /// The library of the records and catalogues that name none.
    repo: Option<Repo>,
    catalogues: Vec<catalogue::CatalogueConfig>,
    pub custom: Customization,
    pub host: Host,
    pub outputs: Outputs,
    pub unexplained: Unexplained,
    pub scan: scan::ScanConfig,
    libraries: Libraries,
}

impl Config {
    /// `text` is the content of `file`. The error holds every problem in it.
    pub fn parse(file: &Path, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let reader = Reader::new(file, text);
        let mut table = reader.root()?;
        let folder = file.parent().unwrap_or(Path::new(""));
        let path = |text: &str| Some(folder.join(text));
        let static_dir =
            table.parsed("static_dir", "a folder that exists", |text| path(text).filter(|p| p.is_dir()));
        let existing_file = |text: &str| {
            let in_static_dir = static_dir.as_ref().map(|dir| dir.join(text.trim_start_matches('/')));
            path(text).into_iter().chain(in_static_dir).find(|path| path.is_file())
        };
        let libraries = Libraries::read(&mut table);
        let config = Self {
            title: table.text("title"),
            description: table.text("description"),
            base_url: table.parsed("base_url", BaseUrl::EXPECTED, BaseUrl::parse),
            language: table.parsed("language", "a language tag such as `en` or `pt-BR`", language_tag),
            logo: table.parsed("logo", EXPECTED_IMAGE, |text| {
                existing_file(text).filter(|path| image_extension(path).is_some())
            }),
            accent: table.parsed("accent", "a CSS colour such as \"#0b6bcb\"", colour),
            footer: table.text("footer"),
            home_text: table.text("home_text"),
            extra_css: table.list("extra_css", "a file that exists", existing_file),
            image_hosts: table.list("image_hosts", "a host's name such as `img.example.com`", host_name),
            docs_url: table.parsed("docs_url", BaseUrl::EXPECTED, BaseUrl::parse),
            records: table.parsed("records", "a path", path),
            output_dir: table.parsed("output_dir", "a path", path),
            host: table.parsed("host", Host::EXPECTED, Host::parse).unwrap_or_default(),
            unexplained: table
                .parsed("unexplained", Unexplained::EXPECTED, Unexplained::parse)
                .unwrap_or_default(),
            repo: catalogue::repo(&mut table),
            catalogues: catalogue::tables(&mut table, folder),
            outputs: table.table("outputs").map(outputs::read).unwrap_or_default(),
            scan: table.table("scan").map(|table| scan::read(table, folder)).unwrap_or_default(),
            custom: Customization::read(&mut table, folder, &existing_file),
            libraries,
            static_dir,
        };
        table.refuse_other_keys();
        reader.finish().map(|()| config)
    }
}

pub fn image_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let known = ["svg", "png", "jpg", "jpeg", "gif", "webp", "avif", "ico"];
    known.into_iter().find(|known| extension.eq_ignore_ascii_case(known))
}

fn host_name(text: &str) -> Option<String> {
    url::Host::parse(text).ok().filter(|_| !text.contains('*')).map(|host| host.to_string())
}

fn language_tag(text: &str) -> Option<String> {
    let tag = text.replace('_', "-");
    let mut parts = tag.split('-');
    let is_part =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_language =
        |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    (parts.next().is_some_and(is_language) && parts.all(is_part)).then_some(tag)
}

/// Lets through only what cannot end the CSS declaration that it is put in, as a comment might.
fn colour(text: &str) -> Option<String> {
    let is_opaque = color::parse_color(text).is_ok_and(|colour| colour.components[3] == 1.0);
    (is_opaque && !text.contains('*')).then(|| text.to_owned())
}
