//! Lays translations over the English strings: first the built-in one for the site's language, then the file that
//! the config names. A string that neither gives stays English.
//!
//! A translation is TOML. A string with a count may give a table of plural forms:
//! `error_count = { one = "{count} Fehler", other = "{count} Fehler" }`.

use std::collections::BTreeSet;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::locale::{PLURAL_FORMS, Plurals};
use super::{Phrase, Strings};
use crate::config::{Config, ConfigProblem, built_in_translation};
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{self, Diagnostic, Failure};
use crate::render::custom::read_text;

impl Strings {
    pub fn load(config: &Config) -> Result<Self, Failure> {
        let mut strings = Self::english();
        let language = config.language.as_deref().unwrap_or("en");
        if let Some((name, text)) = built_in_translation(language) {
            // A test sees to it that these have no problems.
            strings.translate(Path::new(name), text, language);
        }
        if let Some(file) = &config.custom.strings {
            let problems = strings.translate(
                file,
                &read_text(file)?.replace("\r\n", "\n").replace('\r', "\n"),
                language,
            );
            if !problems.is_empty() {
                return Err(Failure::Input(problems));
            }
        }
        let separator = strings.thousands_separator.other.clone();
        for name in Self::NAMES {
            strings
                .get_mut(name)
                .into_iter()
                .for_each(|phrase| phrase.thousands_separator = separator.clone());
        }
        Ok(strings)
    }

    /// Takes the sound entries of `text`, the content of `file`, and returns the problems of the others.
    fn translate(&mut self, file: &Path, text: &str, language: &str) -> Vec<Diagnostic> {
        let entries = match DeTable::parse(text) {
            Ok(entries) => entries.into_inner(),
            Err(error) => {
                let problem = Diagnostic::error(ConfigProblem::Syntax { cause: error.message().to_owned() });
                return vec![problem.in_text(file, text, error.span().unwrap_or_default())];
            }
        };
        let (english, plurals, mut problems) = (Self::english(), Plurals::of(language), Vec::new());
        // An empty text counts as absent, as in the config: it marks a string that is still to be translated.
        for (key, value) in entries.iter().filter(|(_, value)| value.get_ref().as_str() != Some("")) {
            let name: &str = key.get_ref();
            let (reason, help) = match english.get(name).zip(self.get_mut(name)) {
                Some((original, phrase)) => match translated(original, value.get_ref(), &plurals) {
                    Ok(translated) => {
                        *phrase = translated;
                        continue;
                    }
                    Err(reason) => (reason, Some(format!("in English it is \"{}\"", original.other))),
                },
                None => {
                    let meant = diagnostic::nearest(name, Self::NAMES.iter().copied());
                    ("there is none of that name".to_owned(), meant.map(did_you_mean))
                }
            };
            let problem = Diagnostic::error(ConfigProblem::BadString { name: name.to_owned(), reason });
            problems.push(problem.in_text(file, text, key.span()).helps(help));
            if problems.len() > Self::NAMES.len() {
                break;
            }
        }
        problems
    }
}

fn translated(original: &Phrase, value: &DeValue, plurals: &Plurals) -> Result<Phrase, String> {
    let form = |value: &DeValue| {
        let text = value.as_str().ok_or("it must be text in quotes, or a table of plural forms")?;
        check(text, &original.other).map(|()| text.to_owned())
    };
    let mut phrase = Phrase { plurals: Some(plurals.clone()), ..Phrase::english(&[""]) };
    let Some(forms) = value.as_table() else {
        return Ok(Phrase { other: form(value)?.into(), ..phrase });
    };
    if !forms.contains_key("other") {
        return Err("it lacks the plural form `other`".to_owned());
    }
    for (key, value) in forms {
        match PLURAL_FORMS.into_iter().find(|name| name == key.get_ref()) {
            Some("other") => phrase.other = form(value.get_ref())?.into(),
            Some(name) => phrase.forms.push((name, form(value.get_ref())?.into())),
            None => return Err(format!("the plural forms are {}", PLURAL_FORMS.join(", "))),
        }
    }
    Ok(phrase)
}

/// A translation may leave a value out, as in "one error", but can have no other, and no link that is not closed.
fn check(text: &str, original: &str) -> Result<(), String> {
    fn values(text: &str) -> BTreeSet<&str> {
        text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
    }
    let brackets = |text: &str| text.matches(['[', ']']).collect::<String>();
    if let Some(unknown) = values(text).difference(&values(original)).next() {
        return Err(format!("it has no value `{{{unknown}}}`"));
    }
    if brackets(original) == "[]" && brackets(text) != "[]" {
        return Err("it must mark the words of its link with one pair of brackets".to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_translations_fit_the_english_strings() {
        for (language, text) in ["de", "ja"].map(|tag| built_in_translation(tag).unwrap()) {
            assert_eq!(Strings::english().translate(Path::new(language), text, language), []);
        }
    }
}
