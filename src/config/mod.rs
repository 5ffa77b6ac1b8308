//! `errbook.toml` as checked values. `docs/configuration.md` describes each key.

pub mod catalogue;
pub mod host;
mod problem;
mod reader;
mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};
pub use problem::ConfigProblem;
use reader::{Reader, Table};

use self::host::Host;
pub use self::settings::{Flags, Settings};
use crate::diagnostic::{self, Diagnostic};
use crate::model::Repo;
use crate::repo::forge::{Forge, ForgeKind, Tracker};
use crate::route::BaseUrl;

pub const FILE_NAME: &str = "errbook.toml";
pub const LINKS_FILE_NAME: &str = "links.tsv";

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
    pub records: Option<PathBuf>,
    pub output_dir: Option<PathBuf>,
    /// The library of the records and catalogues that name none.
    repo: Option<Repo>,
    catalogues: Vec<catalogue::CatalogueConfig>,
    pub host: Host,
    pub outputs: Outputs,
    include: GlobSet,
    exclude: GlobSet,
    tracker: Option<Tracker>,
    /// By [`Repo::key`].
    libraries: BTreeMap<String, LibraryConfig>,
}

/// The parts of the site that can be left out to fit a host.
#[derive(Clone, Copy)]
pub struct Outputs {
    pub json: bool,
    pub dataset: bool,
    pub permalinks: bool,
    pub tags: bool,
}

/// Names one field of [`Outputs`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OptionalOutput {
    Json,
    Dataset,
    Permalinks,
    Tags,
}

impl OptionalOutput {
    /// Its key under `[outputs]`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Dataset => "dataset",
            Self::Permalinks => "permalinks",
            Self::Tags => "tags",
        }
    }
}

impl Outputs {
    pub fn has(self, output: OptionalOutput) -> bool {
        match output {
            OptionalOutput::Json => self.json,
            OptionalOutput::Dataset => self.dataset,
            OptionalOutput::Permalinks => self.permalinks,
            OptionalOutput::Tags => self.tags,
        }
    }
}

impl Default for Outputs {
    fn default() -> Self {
        Self { json: true, dataset: true, permalinks: true, tags: true }
    }
}

struct LibraryConfig {
    /// `None` for a library that has no public repository.
    forge: Option<Forge>,
    states_forge: bool,
    tracker: Option<Tracker>,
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
        let config = Self {
            title: table.text("title"),
            description: table.text("description"),
            base_url: table.parsed("base_url", BaseUrl::EXPECTED, BaseUrl::parse),
            language: table.parsed("language", "a language tag such as `en` or `pt-BR`", language_tag),
            logo: table.parsed(
                "logo",
                "an SVG, PNG, JPEG, GIF, WebP, AVIF or ICO file that exists",
                |text| existing_file(text).filter(|path| image_extension(path).is_some()),
            ),
            accent: table.parsed("accent", "a CSS colour such as \"#0b6bcb\"", colour),
            footer: table.text("footer"),
            home_text: table.text("home_text"),
            extra_css: table.list("extra_css", "a file that exists", existing_file),
            records: table.parsed("records", "a path", path),
            output_dir: table.parsed("output_dir", "a path", path),
            host: table.parsed("host", Host::EXPECTED, Host::parse).unwrap_or_default(),
            repo: catalogue::repo(&mut table),
            catalogues: catalogue::tables(&mut table, folder),
            include: globs(&mut table, "include"),
            exclude: globs(&mut table, "exclude"),
            tracker: tracker(&mut table),
            outputs: table.table("outputs").map(outputs).unwrap_or_default(),
            libraries: table.table("libraries").map(libraries).unwrap_or_default(),
            static_dir,
        };
        table.refuse_other_keys();
        reader.finish().map(|()| config)
    }

    pub fn includes(&self, repo: &Repo) -> bool {
        (self.include.is_empty() || self.include.is_match(repo.as_str()))
            && !self.exclude.is_match(repo.as_str())
    }

    pub fn forge(&self, repo: &Repo) -> Option<Forge> {
        match self.libraries.get(&repo.key()) {
            Some(library) => library.forge.clone(),
            None => Some(Forge::github(repo)),
        }
    }

    /// Whether the config says where the library lives, which then beats its records' own links.
    pub fn states_forge(&self, repo: &Repo) -> bool {
        self.libraries.get(&repo.key()).is_some_and(|library| library.states_forge)
    }

    /// Warns of each table for a library whose name looks like a misspelling of one of `known`, as it has no effect.
    pub fn misspelt_libraries<'a>(&self, known: impl Iterator<Item = &'a Repo>) -> Vec<Diagnostic> {
        let (with_table, without): (Vec<String>, Vec<String>) =
            known.map(Repo::key).partition(|key| self.libraries.contains_key(key));
        let is_unused = |key: &&String| {
            !with_table.contains(key) && Repo::parse(key).is_some_and(|repo| self.includes(&repo))
        };
        let warning = |key: &String| {
            let meant = diagnostic::nearest(key, without.iter().map(String::as_str))?;
            let problem = ConfigProblem::UnknownKey { key: format!("libraries.\"{key}\"") };
            Some(
                Diagnostic::warning(problem)
                    .help(format!("no record is of that library; did you mean `{meant}`?")),
            )
        };
        self.libraries.keys().filter(is_unused).filter_map(warning).collect()
    }

    /// The library's own tracker.
    pub fn library_tracker(&self, repo: &Repo) -> Option<Tracker> {
        self.stated_tracker(repo).or_else(|| self.forge(repo).map(|forge| forge.tracker()))
    }

    /// Where "Report an issue" goes.
    pub fn report_tracker(&self, repo: &Repo) -> Option<Tracker> {
        self.stated_tracker(repo).or_else(|| self.tracker.clone()).or_else(|| self.library_tracker(repo))
    }

    fn stated_tracker(&self, repo: &Repo) -> Option<Tracker> {
        self.libraries.get(&repo.key())?.tracker.clone()
    }
}

pub fn image_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let known = ["svg", "png", "jpg", "jpeg", "gif", "webp", "avif", "ico"];
    known.into_iter().find(|known| extension.eq_ignore_ascii_case(known))
}

fn outputs(mut table: Table) -> Outputs {
    let mut is_on = |output: OptionalOutput| table.boolean(output.key()).unwrap_or(true);
    let outputs = Outputs {
        json: is_on(OptionalOutput::Json),
        dataset: is_on(OptionalOutput::Dataset),
        permalinks: is_on(OptionalOutput::Permalinks),
        tags: is_on(OptionalOutput::Tags),
    };
    table.refuse_other_keys();
    outputs
}

fn libraries(table: Table) -> BTreeMap<String, LibraryConfig> {
    let library = |(repo, mut table): (Repo, Table)| {
        let kind = table.parsed("forge", "`github`, `gitlab` or `none`", |text| match text {
            _ if text.eq_ignore_ascii_case("none") => Some(None),
            _ => ForgeKind::parse(text).map(Some),
        });
        let at_url =
            table.parsed("url", "the repository's http or https address, or `none`", |text| match text {
                _ if text.eq_ignore_ascii_case("none") => Some(None),
                _ => Forge::at(text, kind.flatten()).map(Some),
            });
        let states_forge = kind.is_some() || at_url.is_some();
        let forge = match (kind, at_url) {
            (Some(None), _) => None,
            (_, Some(forge)) => forge,
            (kind, None) => Some(Forge::public(kind.flatten().unwrap_or(ForgeKind::GitHub), &repo)),
        };
        let library = LibraryConfig { forge, states_forge, tracker: tracker(&mut table) };
        table.refuse_other_keys();
        (repo.key(), library)
    };
    table.named_tables("a library, written \"owner/name\"", Repo::parse).into_iter().map(library).collect()
}

fn tracker(table: &mut Table) -> Option<Tracker> {
    table.parsed("issues_url", "an http, https or mailto address", Tracker::parse)
}

fn globs(table: &mut Table, key: &'static str) -> GlobSet {
    let glob = |text: &str| GlobBuilder::new(text).case_insensitive(true).build().ok();
    let globs: Vec<Glob> = table.list(key, "a glob such as \"apache/*\"", glob);
    GlobSet::new(globs).unwrap_or_default()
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
