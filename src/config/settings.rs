//! Flags and the config file, resolved once. Flags win.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::catalogue::CatalogueConfig;
use super::{Config, ConfigProblem, FILE_NAME, LINKS_FILE_NAME};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::fs::encoding;
use crate::model::Repo;
use crate::route::BaseUrl;

/// The flags that can override the config. A command fills in those that it takes.
#[derive(Clone, Default)]
pub struct Flags {
    pub config: Option<PathBuf>,
    pub records: Option<PathBuf>,
    pub output_dir: Option<PathBuf>,
    pub base_url: Option<String>,
    pub catalogues: Vec<PathBuf>,
    pub repo: Option<Repo>,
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
        let config_file = flags.config.clone().unwrap_or_else(|| FILE_NAME.into());
        let config = match fs::read(&config_file) {
            Ok(bytes) => parse_config(&config_file, &bytes).map_err(Failure::Input)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && flags.config.is_none() => {
                Config::default()
            }
            Err(cause) => {
                let problem = ConfigProblem::Unreadable { cause };
                return Err(Failure::environment(
                    Diagnostic::error(problem).at(Location::whole(&config_file)),
                ));
            }
        };
        let base_url = match flags.base_url.as_deref() {
            None => config.base_url.clone(),
            Some("") => None,
            Some(text) => Some(BaseUrl::parse(text).ok_or_else(|| {
                let problem =
                    ConfigProblem::BadValue { key: "--base-url".to_owned(), expected: BaseUrl::EXPECTED };
                Failure::environment(Diagnostic::error(problem))
            })?),
        };
        let path = |flag: &Option<PathBuf>, key: &Option<PathBuf>, default: &str| {
            flag.as_ref().or(key.as_ref()).cloned().unwrap_or_else(|| default.into())
        };
        let catalogues = match &flags.catalogues[..] {
            [] => config.catalogues.clone(),
            paths => paths.iter().map(|path| CatalogueConfig::of_flag(path, &config.catalogues)).collect(),
        };
        Ok(Self {
            catalogues,
            default_repo: flags.repo.clone().or_else(|| config.repo.clone()),
            records: path(&flags.records, &config.records, "records"),
            output_dir: path(&flags.output_dir, &config.output_dir, "site"),
            config_file,
            links_file: LINKS_FILE_NAME.into(),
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

fn parse_config(file: &Path, bytes: &[u8]) -> Result<Config, Vec<Diagnostic>> {
    let text = encoding::decode_text(file, bytes).map_err(|diagnostic| vec![*diagnostic])?;
    // Old Macs end lines with CR alone.
    Config::parse(file, &if text.contains('\n') { text } else { text.replace('\r', "\n") })
}
