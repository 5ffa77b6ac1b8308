//! What a language tag says about plural forms and the direction of writing.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// As Unicode's CLDR and the browser's `Intl.PluralRules` name them.
pub const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// How a language chooses the plural form for a count.
#[derive(Clone)]
pub struct Plurals(Option<PluralRules>);

impl Plurals {
    pub fn of(tag: &str) -> Self {
        let rules = |tag: &str| {
            PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok()
        };
        // `pt-PT` has rules of its own, and `pt-BR` has those of `pt`.
        Self(rules(tag).or_else(|| rules(&primary_language(tag))))
    }

    /// One of [`PLURAL_FORMS`]. A language without known rules has those of English.
    pub fn form(&self, count: usize) -> &'static str {
        match self.0.as_ref().and_then(|rules| rules.select(count).ok()) {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            None if count == 1 => "one",
            _ => "other",
        }
    }
}

/// `de` for `de-CH`.
fn primary_language(tag: &str) -> String {
    tag.split('-').next().unwrap_or(tag).to_ascii_lowercase()
}

/// By the script that the tag names, as in `az-Arab`, or else by the language's usual one.
pub fn is_right_to_left(tag: &str) -> bool {
    const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
    const LANGUAGES: [&str; 17] = [
        "ar", "arc", "ary", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur",
        "yi",
    ];
    let is_script = |part: &&str| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    match tag.split('-').nth(1).filter(is_script) {
        Some(script) => SCRIPTS.contains(&&*script.to_ascii_lowercase()),
        None => LANGUAGES.contains(&&*primary_language(tag)),
    }
}
