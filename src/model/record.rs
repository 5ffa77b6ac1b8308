//! One error that a library can raise. Serialised, it is the record's JSON in its one clean form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Date, Details, ErrorId, Repo, Slug, Tag, UnknownFields};

/// From the most severe to the least.
pub const SEVERITIES: [&str; 4] = ["critical", "error", "warning", "info"];

/// Text that is absent is `None`, never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// What links name the error by. By default a hash of `repo`, the code or else the message, and `filePath`.
    pub id: ErrorId,
    /// The library, as `owner/name`.
    pub repo: Repo,
    /// The last part of the page's address. By default made from the code, or else the message.
    pub slug: Option<Slug>,
    /// The code that the library gives the error, such as `ENOENT`.
    pub error_code: Option<String>,
    /// The message as it stands in the source, with its placeholders.
    #[schemars(length(min = 1))]
    pub error_message: String,
    /// A regular expression for the message, with `(.+?)` for each placeholder.
    pub message_pattern: Option<String>,
    /// How the error reaches the caller.
    pub error_type: Option<String>,
    /// The class or type that is thrown.
    pub error_class: Option<String>,
    /// The HTTP status that comes with the error.
    #[schemars(range(min = 100, max = 599))]
    pub http_status: Option<u16>,
    /// How grave the error is; `error` by default.
    pub severity: String,
    /// The file that throws the error, from the root of the repository.
    pub file_path: Option<String>,
    /// The line that throws the error.
    #[schemars(range(min = 1))]
    pub line_number: Option<u32>,
    /// An excerpt of the file around that line.
    pub source_code: Option<String>,
    /// The number of the excerpt's first line.
    #[schemars(range(min = 1))]
    pub source_code_start: Option<u32>,
    /// The number of the excerpt's last line.
    #[schemars(range(min = 1))]
    pub source_code_end: Option<u32>,
    /// A link to the excerpt. By default made from the commit and the path.
    pub github_url: Option<String>,
    /// What the error means.
    pub documentation: Option<String>,
    /// What triggers the error.
    pub trigger_scenarios: Option<String>,
    /// Where people usually meet the error.
    pub common_situations: Option<String>,
    /// Ways to fix the error, the best first.
    #[serde(default)]
    pub solutions: Vec<String>,
    /// Code that shows a fix.
    pub example_fix: Option<String>,
    /// How a caller should deal with the error.
    pub handling_strategy: Option<String>,
    /// Code that checks for the cause beforehand.
    pub validation_code: Option<String>,
    /// Code that narrows a type so that the error cannot occur.
    pub type_guard: Option<String>,
    /// Code that catches the error.
    pub try_catch_pattern: Option<String>,
    /// Ways to avoid the error.
    #[serde(default)]
    pub prevention_tips: Vec<String>,
    /// Topics.
    #[serde(default)]
    pub tags: Vec<Tag>,
    /// The one family of errors, across libraries, to which this belongs.
    pub background_tag: Option<Tag>,
    /// The commit that the record describes.
    #[schemars(regex(pattern = "^([0-9a-fA-F]{7,64})?$"))]
    pub analyzed_sha: Option<String>,
    /// When the record was made.
    pub analyzed_at: Option<Date>,
    /// When the record last changed.
    pub content_changed_at: Option<Date>,
    /// The version of this format.
    pub schema_version: u32,
    /// The language in which to highlight the code, where the path does not tell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Former ids and slugs, whose links are to keep working.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Slug>,
    /// Leaves the record out, unless the site is built with `--drafts`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// Whether a model helped to write the record. True by default in JSON that states `schemaVersion` 2.
    #[serde(default)]
    pub ai_assisted: bool,
    /// How the prose is marked up; `text` by default in JSON.
    #[serde(default, skip_serializing_if = "ProseFormat::is_text")]
    pub prose_format: ProseFormat,
    /// Further sections of the page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
    #[serde(flatten, skip_deserializing)]
    #[schemars(!skip_deserializing)]
    pub details: Details,
    #[serde(flatten)]
    pub unknown: UnknownFields,
}

impl Record {
    /// Reads back the JSON that a record was serialised to.
    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        let mut record: Self = serde_json::from_slice(json)?;
        record.details = Details::take_from(&mut record.unknown);
        Ok(record)
    }

    /// False for a record that has only a code, which then also stands in for its message.
    pub fn has_message(&self) -> bool {
        self.error_code.as_ref() != Some(&self.error_message)
    }

    /// What the default id and the default slug are made from.
    pub fn code_or_message(&self) -> &str {
        self.error_code.as_deref().unwrap_or(&self.error_message)
    }

    /// As stated, or else the default. Where errors clash, the page may get another.
    pub fn wanted_slug(&self) -> Slug {
        self.slug.clone().unwrap_or_else(|| Slug::derive(self.code_or_message(), self.id))
    }

    /// Whether anyone has written about the error, beyond what a scan of the source gives.
    pub fn is_explained(&self) -> bool {
        let prose =
            [&self.documentation, &self.trigger_scenarios, &self.common_situations, &self.example_fix];
        prose.iter().any(|text| text.is_some())
            || !(self.solutions.is_empty() && self.prevention_tips.is_empty() && self.sections.is_empty())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProseFormat {
    /// Everything shows as typed, but for code spans, fences, lists, links and bold.
    #[default]
    Text,
    /// CommonMark with tables.
    Markdown,
}

impl ProseFormat {
    pub fn is_text(&self) -> bool {
        *self == Self::Text
    }
}

/// A further section of the error page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Section {
    pub title: String,
    pub body: String,
}
