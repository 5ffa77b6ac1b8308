//! The languages that need no file of strings. Both the pages and the reader of records go by them.

const BUILT_IN: [(&str, &str); 2] =
    [("de", include_str!("../render/strings/de.toml")), ("ja", include_str!("../render/strings/ja.toml"))];

/// The name and the TOML of the translation for a language tag such as `de-CH`.
pub fn built_in_translation(tag: &str) -> Option<(&'static str, &'static str)> {
    let language = tag.split('-').next()?;
    BUILT_IN.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(language))
}
