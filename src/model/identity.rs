//! Checked names. Each can only be made by parsing, so none can climb out of a folder.
//! `route` decides how they are spelled in a path.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::fs::digest;

/// The 16 hex digits that identify an error. Ids order as their text does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ErrorId(u64);

impl ErrorId {
    pub fn parse(text: &str) -> Option<Self> {
        let is_id = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_id).map(Self)
    }

    /// The id of a record that states none.
    pub fn derive(repo: &Repo, code_or_message: &str, file_path: Option<&str>) -> Self {
        let text = format!("{repo}\x01{code_or_message}\x01{}", file_path.unwrap_or(""));
        Self(u64::from_be_bytes(digest::short(text.as_bytes())))
    }
}

impl fmt::Display for ErrorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// `owner/name`, in the letter case in which it was written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Repo(Arc<str>);

/// Stands in while a record is read, so that one without a library still has its other fields checked.
impl Default for Repo {
    fn default() -> Self {
        Self("no/repo".into())
    }
}

impl Repo {
    /// Whether it is the library of the record that `init` writes.
    pub fn is_example(&self) -> bool {
        self.as_str() == "your-name/your-library"
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (owner, name) = text.split_once('/')?;
        (is_one_name(owner) && is_one_name(name)).then(|| Self(text.into()))
    }

    pub fn owner_and_name(&self) -> (&str, &str) {
        self.0.split_once('/').unwrap_or_default()
    }

    /// Repos with the same key are one library.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

/// The last part of an error page's address, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slug(Box<str>);

impl Slug {
    /// How many digits of its id an error gets after a slug that it shares with another.
    pub const ID_DIGITS: usize = 6;

    pub fn parse(text: &str) -> Option<Self> {
        is_one_name(text).then(|| Self(text.to_lowercase().into()))
    }

    /// The slug of a record that states none.
    pub fn derive(code_or_message: &str, id: ErrorId) -> Self {
        let start: String = code_or_message.chars().take(50).collect();
        let slug = hyphenate(&start);
        Self(if slug.is_empty() { id.to_string() } else { slug }.into())
    }

    /// This slug with the first `digits` of `id` after it, to tell apart errors that share it.
    pub fn with_id(&self, id: ErrorId, digits: usize) -> Self {
        Self(format!("{}-{:.digits$}", self.0, id.to_string()).into())
    }
}

/// A tag, or the name of a family: any text, in lower case and with hyphens for its spaces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(Box<str>);

impl Tag {
    pub fn parse(text: &str) -> Option<Self> {
        let tag = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("-");
        (!tag.is_empty()).then(|| Self(tag.into()))
    }
}

/// Lower-cases `text` and makes each run outside `a-z0-9` one hyphen, with none at the ends.
pub fn hyphenate(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn is_one_name(text: &str) -> bool {
    !matches!(text.trim(), "" | "." | "..")
        && !text.contains(|c: char| c == '/' || c == '\\' || c.is_control())
}

macro_rules! text_accessors {
    ($($name:ident),*) => {$(
        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    )*};
}
text_accessors!(Repo, Slug, Tag);

macro_rules! serde_as_text {
    ($($name:ty: $expected:literal, $pattern:literal),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                Self::parse(&text).ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&text), &$expected))
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                $expected.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", "pattern": $pattern})
            }
        }
    )*};
}
serde_as_text!(
    ErrorId: "16 hex digits", "^[0-9a-fA-F]{16}$",
    Repo: "owner/name", "^.+/.+$",
    Slug: "one part of an address", "^[^/]+$",
    Tag: "a tag", "^.+$",
    super::Date: "an ISO 8601 date or time", "^[0-9]{4}-[0-9]{2}-[0-9]{2}"
);
