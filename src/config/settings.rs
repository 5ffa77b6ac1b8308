//! Flags and the config file, resolved once. Flags win.

use std::io;
use std::path::{Path, PathBuf};

use super::catalogue::CatalogueConfig;
use super::{Config, ConfigProblem, FILE_NAME, LINKS_FILE_NAME, discovery};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::fs::{encoding, limited};
use crate::model::Repo;
use crate::route::BaseUrl;

/// Parsing takes up to a hundred times the size of the text.
pub(super) const MAX_FILE_BYTES: u64 = 2 << 20;

const RECORDS_FOLDER_NAME: &str = "records";

/// The flags that can override the config. A command fills in those that it takes.
#[derive(Clone, Default)]
pub struct Flags {
    pub config: Option<PathBuf>,
    pub records: Option<PathBuf>,
    pub output_dir: Option<PathBuf>,
    pub base_url: Option<String>,
    pub catalogues: Vec<PathBuf>,
    pub repo: Option<Repo>,
    /// It may be an address, which also says where the library lives.
    pub repo_as_typed: Option<String>,
    pub drafts: bool,
    pub strict: bool,
}

pub struct Settings {
    pub catalogues: Vec<CatalogueConfig>,
    /// The library of the records and catalogues that name none.
    pub default_repo: Option<Repo>,
    pub records: PathBuf,
    pub output_dir: PathBuf,
    /// It need not exist, and neither need `links_file`.
    pub config_file: PathBuf,
    pub links_file: PathBuf,
    pub base_url: Option<BaseUrl>,
    /// Whether links name `index.html`. They do in a site with no base URL, which may be read from disk.
    pub name_index_files: bool,
    pub drafts: bool,
    pub strict: bool,
    pub config: Config,
}

impl Settings {
    pub fn resolve(flags: &Flags) -> Result<Self, Failure> {
        let names_input = flags.config.is_some() || flags.records.is_some() || !flags.catalogues.is_empty();
        let below = if names_input { None } else { discovery::in_subfolder()? };
        let config_file = flags.config.clone().or(below.clone()).unwrap_or_else(|| FILE_NAME.into());
        let mut config = match limited::read(&config_file, MAX_FILE_BYTES) {
            Ok(bytes) => parse_config(&config_file, &bytes).map_err(Failure::Input)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && flags.config.is_none() => {
                Config::default()
            }
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                let problem = Diagnostic::error(ConfigProblem::TooLarge).at(Location::whole(&config_file));
                return Err(Failure::Input(vec![problem]));
            }
            Err(cause) => {
                let problem = ConfigProblem::Unreadable { cause };
                return Err(Failure::environment(
                    Diagnostic::error(problem).at(Location::whole(&config_file)),
                ));
            }
        };
        flags.repo_as_typed.iter().for_each(|text| config.libraries.note_address(text));
        let base_url = match flags.base_url.as_deref() {
            None => config.base_url.clone(),
            Some("") => None,
            Some(text) => Some(BaseUrl::parse(text).ok_or_else(|| {
                let problem =
                    ConfigProblem::BadValue { key: "--base-url".to_owned(), expected: BaseUrl::EXPECTED };
                Failure::environment(Diagnostic::error(problem))
            })?),
        };
        let output_dir = flags.output_dir.as_ref().or(config.output_dir.as_ref());
        let catalogues = match &flags.catalogues[..] {
            [] => config.catalogues.clone(),
            paths => paths.iter().map(|path| CatalogueConfig::of_flag(path, &config.catalogues)).collect(),
        };
        let stated_records = flags.records.as_ref().or(config.records.as_ref());
        // The library's root may have a `records` or a `site` of its own.
        let [default_records, links_file, default_output] = match below {
            Some(file) => {
                [RECORDS_FOLDER_NAME, LINKS_FILE_NAME, "site"].map(|name| file.with_file_name(name))
            }
            None => {
                let (records, links_file) = default_paths(&config_file, stated_records.is_some());
                [records, links_file, "site".into()]
            }
        };
        Ok(Self {
            catalogues,
            default_repo: flags.repo.clone().or_else(|| config.repo.clone()),
            records: stated_records.cloned().unwrap_or(default_records),
            output_dir: output_dir.cloned().unwrap_or(default_output),
            config_file,
            links_file,
            name_index_files: base_url.is_none(),
            base_url,
            drafts: flags.drafts,
            strict: flags.strict,
            config,
        })
    }

    /// Every file and folder that a build reads.
    pub fn inputs(&self) -> Vec<&Path> {
        let named =
            [&self.config.static_dir, &self.config.logo].into_iter().flatten().chain(&self.config.extra_css);
        [&self.records, &self.config_file, &self.links_file]
            .into_iter()
            .chain(named)
            .chain(self.config.custom.paths())
            .chain(self.catalogues.iter().map(|catalogue| &catalogue.path))
            .map(PathBuf::as_path)
            .collect()
    }

    /// The other inputs and the output, which may lie inside the records folder and are not to be read as records.
    pub fn paths_without_records(&self) -> Vec<PathBuf> {
        let others = self.inputs().into_iter().filter(|path| *path != self.records);
        others.chain([self.output_dir.as_path()]).map(Path::to_owned).collect()
    }
}

/// The records folder and `links.tsv`: each in the current directory if it is there, else beside the config.
/// One that is in neither place yet belongs with the other.
fn default_paths(config_file: &Path, records_are_stated: bool) -> (PathBuf, PathBuf) {
    let existing =
        |name: &str| [name.into(), config_file.with_file_name(name)].into_iter().find(|path| path.exists());
    let records = existing(RECORDS_FOLDER_NAME).filter(|_| !records_are_stated);
    let links = existing(LINKS_FILE_NAME);
    let beside = records.as_deref().or(links.as_deref()).unwrap_or(config_file).to_owned();
    (
        records.unwrap_or_else(|| beside.with_file_name(RECORDS_FOLDER_NAME)),
        links.unwrap_or_else(|| beside.with_file_name(LINKS_FILE_NAME)),
    )
}

fn parse_config(file: &Path, bytes: &[u8]) -> Result<Config, Vec<Diagnostic>> {
    let text = encoding::decode_unicode(file, bytes).map_err(|diagnostic| vec![*diagnostic])?;
    // Old Macs end lines with CR alone.
    Config::parse(file, &if text.contains('\n') { text } else { text.replace('\r', "\n") })
}
