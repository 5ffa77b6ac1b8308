//! The plain values that flow from `records` to the pages. They know no file format and no URL.

mod article;
mod copied_code;
pub mod credentials;
mod date;
mod family_rules;
mod fields;
pub mod http_status;
mod identity;
pub mod language;
mod library;
mod mention;
mod merge;
pub mod message;
mod prose;
mod record;
mod visibility;

pub use article::{Article, Cause, Visibility};
pub use date::Date;
pub use family_rules::{FamilyRules, MatchRules};
pub(crate) use fields::with_fields;
pub use identity::{ErrorId, Repo, Slug, Tag, hyphenate};
pub use language::{Highlighting, Language};
pub use library::LibraryInfo;
pub use merge::Rank;
pub use record::*;

/// Fields that errbook does not know. They are kept, and come out again in the JSON.
pub type UnknownFields = serde_json::Map<String, serde_json::Value>;
