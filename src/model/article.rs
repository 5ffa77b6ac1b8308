//! The background article of a family of errors.

use serde::Serialize;

use super::{MatchRules, ProseFormat, Tag, UnknownFields};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Article {
    /// The `backgroundTag` of the family's errors.
    pub slug: Tag,
    pub title: String,
    pub summary: Option<String>,
    pub background: Option<String>,
    pub common_causes: Vec<Cause>,
    pub fixes: Vec<String>,
    #[serde(skip_serializing_if = "ProseFormat::is_text")]
    pub prose_format: ProseFormat,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ai_assisted: bool,
    /// Which errors join the family, of those that state none.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub rules: Option<MatchRules>,
    /// The keys that state it stay among the unknown ones.
    #[serde(skip)]
    pub visibility: Visibility,
    #[serde(flatten)]
    pub unknown: UnknownFields,
}

/// What `draft`, `published` and `unlisted` say of an article or a page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Visibility {
    pub is_draft: bool,
    pub is_unlisted: bool,
}

impl Article {
    /// In an ErrLookup export, the family may be named only here, with a slug of the article's own.
    pub fn cluster_tag(&self) -> Option<Tag> {
        Tag::parse(self.unknown.get("clusterKey")?.as_str()?.strip_prefix("tag:")?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cause {
    pub cause: String,
    pub detail: Option<String>,
}
