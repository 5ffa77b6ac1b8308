//! The types that a field can have, each with the forms in which it is accepted.

use std::mem;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::keys;
use crate::formats::tree::Node;
use crate::model::{Date, ErrorId, MatchRules, Mention, Repo, Slug, Tag};
use crate::repo::url;

pub struct Type<T> {
    /// Follows the word "expected" in a diagnostic.
    pub expected: &'static str,
    /// It may take from the node, but only if it succeeds.
    pub read: fn(&mut Node) -> Option<T>,
}

/// Kept exactly as it is written.
pub const TEXT: Type<String> = Type { expected: "text", read: text };
/// Trimmed, and perhaps written as a number.
pub const NAME: Type<String> = Type { expected: "text", read: name };
pub const NAMES: Type<Vec<String>> = Type { expected: "text, or a list of texts", read: names };
/// Never a number of JSON or TOML, where `1.10` is `1.1`, and `3` may be someone's own count.
pub const RELEASE: Type<String> = Type {
    expected: "a release in quotes, such as \"2.0\"",
    read: |node| node.as_text().map(|text| text.trim().to_owned()),
};
pub const ID: Type<ErrorId> = Type { expected: "16 hex digits", read: |node| ErrorId::parse(&name(node)?) };
pub const REPO: Type<Repo> = Type { expected: "`owner/name`, or the repository's URL", read: repo };
pub const SLUG: Type<Slug> =
    Type { expected: "one part of an address, such as `lock-lost`", read: |node| Slug::parse(&name(node)?) };
pub const TAG: Type<Tag> = Type { expected: "a tag, as text", read: tag };
pub const COMMIT: Type<String> = Type { expected: "a commit of 7 to 64 hex digits", read: commit };
pub const DATE: Type<Date> =
    Type { expected: "an ISO 8601 date or time, such as `2026-09-12` or `2026-09-12T08:30:00Z`", read: date };
pub const COUNT: Type<u64> = Type { expected: "a whole number", read: whole };
pub const LINE: Type<u32> =
    Type { expected: "a line number from 1 up", read: |node| whole(node).filter(|&line| line > 0) };
pub const STATUS: Type<u16> = Type { expected: "an HTTP status, from 100 to 599", read: whole };
pub const FLAG: Type<bool> = Type { expected: "`true` or `false`", read: flag };
pub const MENTION_KIND: Type<String> = Type {
    expected: "a kind of mention",
    read: |node| keys::find(&name(node)?, &Mention::KINDS).map(str::to_owned),
};
pub const MATCH_RULES: Type<MatchRules> = Type {
    expected: "an object with at most the lists `classes`, `codes` and `phrases`",
    read: |node| MatchRules::deserialize(serde_json::Value::from(node.clone()).as_object()?).ok(),
};

fn text(node: &mut Node) -> Option<String> {
    match node {
        Node::Text(text) => Some(mem::take(text).into_owned()),
        Node::Plain(text) => Some(mem::take(text)),
        _ => None,
    }
}

fn name(node: &mut Node) -> Option<String> {
    match node {
        // A fraction's spelling is lost in parsing: 1.10 would become 1.1.
        Node::Number(number) if !number.is_f64() => Some(number.to_string()),
        _ => node.as_text().map(|text| text.trim().to_owned()),
    }
}

fn names(node: &mut Node) -> Option<Vec<String>> {
    match node {
        Node::List(items) => items.iter_mut().map(name).collect(),
        _ => Some(vec![name(node)?]),
    }
}

fn repo(node: &mut Node) -> Option<Repo> {
    url::name_or_address(node.as_text()?)
}

/// An accent may be a character of its own, as in text from macOS, and it is still the same tag.
fn tag(node: &mut Node) -> Option<Tag> {
    let name = name(node)?;
    Tag::parse(&if name.is_ascii() { name } else { name.nfc().collect() })
}

fn commit(node: &mut Node) -> Option<String> {
    let text = name(node)?.to_ascii_lowercase();
    ((7..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(text)
}

fn date(node: &mut Node) -> Option<Date> {
    let text = node.as_text()?.trim();
    Date::parse(text).or_else(|| {
        // Git and databases put a space before the zone. With the year first, slashes are not ambiguous.
        let text = text.replace(" UTC", "Z").replace(" +", "+").replace(" -", "-").replace(" Z", "Z");
        Date::parse(&text.replace('/', "-"))
    })
}

fn whole<T: TryFrom<u64>>(node: &mut Node) -> Option<T> {
    let number = match node {
        Node::Number(number) => number.as_f64()?,
        _ => {
            let text = node.as_text()?.trim();
            // To some, "1.000" is a thousand.
            text.parse().ok().filter(|_| !text.ends_with(".000"))?
        }
    };
    let is_whole = number.fract() == 0.0 && (0.0..=1e15).contains(&number);
    T::try_from(number as u64).ok().filter(|_| is_whole)
}

fn flag(node: &mut Node) -> Option<bool> {
    if let Node::Bool(value) = node {
        return Some(*value);
    }
    let word = name(node)?;
    let is = |words| keys::find(&word, words).is_some();
    (is(&["true", "yes", "1"]) || is(&["false", "no", "0"])).then(|| is(&["true", "yes", "1"]))
}
