//! The headings of a record in the site's language: those that its pages show, and the usual other words for them.

use toml::de::DeTable;

use crate::config::{self, Config};
use crate::fs::encoding;

/// The name of each string that is a heading, with its field. The excerpt's is left out: `sync` writes it in English.
const STRINGS: [(&str, &str); 10] = [
    ("what_it_means", "documentation"),
    ("solutions", "solutions"),
    ("example_fix", "exampleFix"),
    ("validation", "validationCode"),
    ("type_guard", "typeGuard"),
    ("try_catch", "tryCatchPattern"),
    ("prevention", "preventionTips"),
    ("when_it_happens", "triggerScenarios"),
    ("trigger", "triggerScenarios"),
    ("common_situations", "commonSituations"),
];

const SYNONYMS: [(&str, &str, &[&str]); 4] = [
    ("de", "documentation", &["Ursache", "Beschreibung", "Erklärung"]),
    ("de", "solutions", &["Lösung", "Abhilfe", "Behebung"]),
    ("ja", "documentation", &["原因", "説明"]),
    ("ja", "solutions", &["解決策", "対処方法", "対処法"]),
];

/// Each title, folded, with its field. Empty for a site in English.
#[derive(Default)]
pub struct TranslatedTitles(Vec<(String, &'static str)>);

impl TranslatedTitles {
    /// What is wrong in the file of strings is reported when the site loads it.
    pub fn of(config: &Config) -> Self {
        let built_in = config::built_in_translation(config.language.as_deref().unwrap_or("en"));
        let own = config.custom.strings.as_deref();
        let own = own.and_then(|file| encoding::decode_unicode(file, &std::fs::read(file).ok()?).ok());
        let mut titles = Vec::new();
        let texts = own.as_deref().into_iter().chain(built_in.map(|(_, text)| text));
        for table in texts.filter_map(|text| DeTable::parse(text).ok()) {
            titles.extend(STRINGS.iter().filter_map(|(name, field)| {
                Some((fold(table.get_ref().get(*name)?.get_ref().as_str()?), *field))
            }));
        }
        for (language, field, synonyms) in SYNONYMS {
            if built_in.is_some_and(|(name, _)| name == language) {
                titles.extend(synonyms.iter().map(|title| (fold(title), field)));
            }
        }
        titles.retain(|(title, _)| !title.is_empty());
        Self(titles)
    }

    pub fn field(&self, title: &str) -> Option<&'static str> {
        let title = (!self.0.is_empty()).then(|| fold(title))?;
        self.0.iter().find(|(known, _)| *known == title).map(|(_, field)| *field)
    }
}

fn fold(title: &str) -> String {
    title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
