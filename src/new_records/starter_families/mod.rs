//! The articles that come with errbook, one for each common family of errors.
//!
//! A scan copies those that its new records would join into `info/`, where they are the maintainer's to edit.
//! Only new records count, so an article that was deleted does not come back with every scan.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Deserialize;

use super::NewRecord;
use crate::diagnostic::Failure;
use crate::model::message::Style;
use crate::model::{Article, FamilyRules, Language, MatchRules, Tag};
use crate::records::write::RecordsFolder;

macro_rules! articles {
    ($($slug:literal),* $(,)?) => { &[$(($slug, include_str!(concat!($slug, ".md")))),*] };
}

const ARTICLES: &[(&str, &str)] = articles![
    "already-exists",
    "authentication-failure",
    "cleanup-failure",
    "conflict",
    "conflicting-options",
    "connection-failure",
    "corrupt-data",
    "dns-failure",
    "encoding-error",
    "internal-error",
    "interrupted",
    "invalid-argument",
    "io-failure",
    "limit-exceeded",
    "missing-configuration",
    "missing-dependency",
    "missing-value",
    "not-found",
    "out-of-range",
    "parse-error",
    "permission-denied",
    "schema-mismatch",
    "serialization-failure",
    "timeout",
    "tls-failure",
    "type-mismatch",
    "unsupported",
    "used-after-close",
    "version-mismatch",
    "wrong-state",
];

struct Starter {
    slug: Tag,
    text: &'static str,
    rules: MatchRules,
}

impl Starter {
    fn read(&(slug, text): &(&str, &'static str)) -> Option<Self> {
        #[derive(Deserialize)]
        struct FrontMatter {
            r#match: MatchRules,
        }
        let front_matter: FrontMatter = toml::from_str(text.split("+++").nth(1)?).ok()?;
        Some(Self { slug: Tag::parse(slug)?, text, rules: front_matter.r#match })
    }
}

/// Copies the articles that `records` would join, and returns the copies.
/// A family that has an article in `own` keeps that one, wherever its file is.
pub fn copy(folder: &RecordsFolder, own: &[Article], records: &[NewRecord]) -> Result<Vec<PathBuf>, Failure> {
    let is_written =
        |slug: &Tag| own.iter().any(|it| it.slug == *slug || it.cluster_tag().as_ref() == Some(slug));
    let mut starters: Vec<_> = ARTICLES.iter().filter_map(Starter::read).collect();
    starters.retain(|starter| !is_written(&starter.slug));

    let own_rules = own.iter().filter_map(|article| Some((&article.slug, article.rules.as_ref()?)));
    let rules =
        FamilyRules::new(starters.iter().map(|starter| (&starter.slug, &starter.rules)).chain(own_rules));
    let family_of = |NewRecord { path, site, .. }: &NewRecord| {
        let message = Style::of(Language::from_path(path)).template(&site.message, None);
        rules.family_of(&message, site.class.as_deref(), site.code.as_deref())
    };
    let joined: BTreeSet<_> = records.iter().filter_map(family_of).collect();
    let wanted = starters.iter().filter(|starter| joined.contains(&starter.slug));
    wanted.filter_map(|starter| folder.create_article(&starter.slug, starter.text).transpose()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_article_in_the_folder_is_listed_and_has_rules() {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/new_records/starter_families");
        let files = folder.read_dir().unwrap().filter(|file| file.as_ref().unwrap().file_name() != "mod.rs");
        assert_eq!(ARTICLES.iter().filter_map(Starter::read).count(), files.count());
    }
}
