//! `[[catalogs]]` and `--catalog`: the catalogues of errors that a build reads in place.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use url::Url;

use super::reader::Table;
use crate::model::Repo;
use crate::repo::url::name_or_address;

/// Where a catalogue is, and what the user says about it. All that is `None` is recognised from its content.
#[derive(Clone, Default)]
pub struct CatalogueConfig {
    pub path: PathBuf,
    pub repo: Option<Repo>,
    pub format: Option<CatalogueFormat>,
    pub encoding: Option<&'static Encoding>,
    /// Stands before each code in logs, as `TS` does in `TS2322`.
    pub prefix: Option<String>,
    pub placeholders: Option<PlaceholderStyle>,
    pub keys_are_codes: Option<bool>,
    /// The language of examples that name none.
    pub language: Option<String>,
    /// Where its Markdown is published today. Links that lead to no error are taken from there.
    pub docs_url: Option<Url>,
    /// The column or key that holds each of these fields.
    pub fields: Vec<(CatalogueField, String)>,
    /// The further columns or keys that are published, under `catalogFields`.
    pub extra_fields: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CatalogueFormat {
    Json,
    JsonLines,
    Yaml,
    Toml,
    Csv,
    Xlsx,
    Properties,
    Resx,
    Gettext,
    Markdown,
    Rst,
}

/// The parts of an entry that have a place on its page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CatalogueField {
    Code,
    Message,
    Title,
    Explanation,
    Cause,
    Solutions,
    Severity,
    Tags,
    Class,
    HttpStatus,
}

/// The text around a placeholder's name or number: `[` and `]` for the example `[name]`.
#[derive(Clone)]
pub struct PlaceholderStyle {
    pub opening: String,
    pub closing: String,
}

impl CatalogueFormat {
    /// By its name, or by a file's extension.
    pub fn parse(name: &str) -> Option<Self> {
        Some(match &*name.to_lowercase() {
            "json" | "jsonc" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "gettext" | "po" | "pot" => Self::Gettext,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            "csv" | "tsv" => Self::Csv,
            "xlsx" | "xlsm" => Self::Xlsx,
            "properties" => Self::Properties,
            "resx" | "resw" => Self::Resx,
            "markdown" | "md" | "mdx" => Self::Markdown,
            "rst" => Self::Rst,
            _ => return None,
        })
    }
}

impl CatalogueField {
    /// Each with its key in the `fields` table.
    const KEYS: [(Self, &str); 10] = [
        (Self::Code, "code"),
        (Self::Message, "message"),
        (Self::Title, "title"),
        (Self::Explanation, "explanation"),
        (Self::Cause, "cause"),
        (Self::Solutions, "solutions"),
        (Self::Severity, "severity"),
        (Self::Tags, "tags"),
        (Self::Class, "class"),
        (Self::HttpStatus, "http_status"),
    ];

    pub fn key(self) -> &'static str {
        Self::KEYS.into_iter().find(|(field, _)| *field == self).expect("every field has a key").1
    }
}

impl PlaceholderStyle {
    /// From an example such as `%1`, `:name` or `[name]`.
    fn parse(example: &str) -> Option<Self> {
        let start = example.find(char::is_alphanumeric).filter(|&start| start > 0)?;
        let closing = example[start..].trim_start_matches(char::is_alphanumeric);
        Some(Self { opening: example[..start].to_owned(), closing: closing.to_owned() })
    }
}

impl CatalogueConfig {
    /// The catalogue that `--catalog` names, with its table from `configured` if it has one.
    pub(super) fn of_flag(path: &Path, configured: &[Self]) -> Self {
        let real = path.canonicalize().ok();
        let table = configured.iter().find(|table| real.is_some() && table.path.canonicalize().ok() == real);
        Self { path: path.to_owned(), ..table.cloned().unwrap_or_default() }
    }
}

pub(super) fn repo(table: &mut Table) -> Option<Repo> {
    table.parsed("repo", "a library, written \"owner/name\"", name_or_address)
}

/// The `[[catalogs]]` of `root`, whose paths start at `folder`.
pub(super) fn tables(root: &mut Table, folder: &Path) -> Vec<CatalogueConfig> {
    let catalogue = |mut table: Table| {
        table.require("path", "given: the catalogue's file or folder");
        let formats = "`json`, `jsonl`, `yaml`, `toml`, `csv`, `tsv`, `xlsx`, `properties`, `resx`, `gettext`, `markdown` or `rst`";
        let catalogue = CatalogueConfig {
            path: table.parsed("path", "a path", |text| Some(folder.join(text))).unwrap_or_default(),
            repo: repo(&mut table),
            format: table.parsed("format", formats, CatalogueFormat::parse),
            encoding: table.parsed(
                "encoding",
                "an encoding, such as `windows-1250` or `shift_jis`",
                |name| Encoding::for_label_no_replacement(name.as_bytes()),
            ),
            prefix: table.text("prefix"),
            placeholders: table.parsed(
                "placeholders",
                "an example of one, such as \"%1\" or \"[name]\"",
                PlaceholderStyle::parse,
            ),
            keys_are_codes: table.parsed("keys", "`codes` or `names`", |text| {
                ["codes", "names"].contains(&text).then_some(text == "codes")
            }),
            language: table.text("language"),
            docs_url: table.parsed("docs_url", "an http or https address", |text| {
                Url::parse(text).ok().filter(|url| url.scheme().starts_with("http"))
            }),
            fields: table.table("fields").map(fields).unwrap_or_default(),
            extra_fields: table.list("extra_fields", "a column or a key", |name| Some(name.to_owned())),
        };
        table.refuse_other_keys();
        catalogue
    };
    root.tables("catalogs").into_iter().map(catalogue).collect()
}

fn fields(mut table: Table) -> Vec<(CatalogueField, String)> {
    let stated = |(field, key)| Some((field, table.text(key)?));
    let fields = CatalogueField::KEYS.into_iter().filter_map(stated).collect();
    table.refuse_other_keys();
    fields
}
