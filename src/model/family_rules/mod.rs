//! An article's `match` rules, and which family they give an error.
//!
//! Where the rules of several families fit, the strongest decides: a code, then a phrase of eight letters or more
//! (the longest first), then a class, then a shorter phrase. So `ValueError("Unsupported type")` is about what is
//! unsupported, and `TimeoutError("Invalid reply")` about a timeout. A tie gives no family.

mod phrase;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use self::phrase::{Phrase, Words};
use super::Tag;
use super::message::Part;

/// A phrase with fewer letters says less than a class does.
const TELLING_PHRASE_LENGTH: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    codes: Option<Vec<Code>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrases: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Code {
    Text(String),
    Number(i64),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    ShortPhrase(usize),
    Class,
    Phrase(usize),
    Code,
}

/// The rules of all families, ready to be applied. A family is named by its index in `tags`.
#[derive(Default)]
pub struct FamilyRules {
    tags: Vec<Tag>,
    /// In lower case.
    classes: Vec<(String, usize)>,
    codes: Vec<(String, usize)>,
    /// By their first letter, or their first two.
    phrases: HashMap<[char; 2], Vec<(Phrase, usize)>>,
}

impl FamilyRules {
    pub fn new<'a>(families: impl IntoIterator<Item = (&'a Tag, &'a MatchRules)>) -> Self {
        let mut all = Self::default();
        for (family, (tag, rules)) in families.into_iter().enumerate() {
            all.tags.push(tag.clone());
            let keyed = |pattern: &str| (pattern.trim().to_lowercase(), family);
            all.classes.extend(rules.classes.iter().flatten().map(|class| keyed(class)));
            all.codes.extend(rules.codes.iter().flatten().map(|code| match code {
                Code::Text(text) => keyed(text),
                Code::Number(number) => keyed(&number.to_string()),
            }));
            for phrase in rules.phrases.iter().flatten().flat_map(|written| Phrase::all_of(written)) {
                all.phrases.entry(phrase.key()).or_default().push((phrase, family));
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn family_of(&self, message: &[Part], class: Option<&str>, code: Option<&str>) -> Option<&Tag> {
        let mut found = Vec::new();
        if let Some(code) = code.map(str::to_lowercase) {
            let fitting = self.codes.iter().filter(|(pattern, _)| fits(pattern, &code));
            found.extend(fitting.map(|(_, family)| (Strength::Code, *family)));
        }
        if let Some(class) = class.map(str::to_lowercase) {
            let name = class.rsplit(['.', ':', '\\', '$']).next().unwrap_or(&class);
            let fitting =
                self.classes.iter().filter(|(pattern, _)| fits(pattern, name) || fits(pattern, &class));
            found.extend(fitting.map(|(_, family)| (Strength::Class, *family)));
        }
        let words = Words::of(message);
        for (start, key) in words.keys() {
            let fitting =
                self.phrases.get(&key).into_iter().flatten().filter(|(it, _)| it.is_at(&words, start));
            found.extend(fitting.map(|(phrase, family)| match phrase.length() {
                length @ TELLING_PHRASE_LENGTH.. => (Strength::Phrase(length), *family),
                length => (Strength::ShortPhrase(length), *family),
            }));
        }
        let &(strongest, family) = found.iter().max()?;
        let is_tie = found.iter().any(|&(strength, other)| strength == strongest && other != family);
        (!is_tie).then(|| &self.tags[family])
    }
}

/// Whether `text` is `pattern`, in which `*` stands for any run of characters.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inner
        .and_then(|inner| middle.split('*').try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}
