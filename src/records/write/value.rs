//! The value of a field, and how each file format spells it.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};

use serde::Serialize;

use crate::formats::tree::Node;
use crate::model::{CodeFacts, Mention};

/// A field's name in the record format, and its new value.
pub type Field = (&'static str, FieldValue);

#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    Absent,
    Flag(bool),
    Number(u32),
    Text(String),
    List(Vec<FieldValue>),
    Table(Vec<(String, FieldValue)>),
}

impl FieldValue {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub fn optional(text: Option<impl Display>) -> Self {
        text.map_or(Self::Absent, Self::text)
    }

    pub fn number(number: Option<u32>) -> Self {
        number.map_or(Self::Absent, Self::Number)
    }

    /// An empty list is absent.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        if items.is_empty() { Self::Absent } else { Self::List(items) }
    }

    /// On one line. YAML reads it alike.
    pub(super) fn json(&self) -> Option<String> {
        Some(match self {
            Self::Absent => return None,
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(items) => format!("[{}]", joined(items.iter().map(Self::json), ", ")),
            Self::Table(fields) => {
                let member = |(name, value): &(_, Self)| Some(format!("\"{name}\": {}", value.json()?));
                format!("{{{}}}", joined(fields.iter().map(member), ", "))
            }
        })
    }

    /// A list of tables has one on each line, so that a change to one is one line of a diff.
    pub(super) fn toml(&self) -> Option<String> {
        Some(match self {
            Self::List(items) if matches!(items.first(), Some(Self::Table(_))) => {
                format!("[\n  {},\n]", joined(items.iter().map(Self::toml), ",\n  "))
            }
            Self::Table(fields) => {
                let member = |(name, value): &(_, Self)| Some(format!("{name} = {}", value.toml()?));
                format!("{{ {} }}", joined(fields.iter().map(member), ", "))
            }
            _ => return self.json(),
        })
    }
}

fn joined(parts: impl Iterator<Item = Option<String>>, separator: &str) -> String {
    parts.flatten().collect::<Vec<_>>().join(separator)
}

/// A string that JSON, TOML and YAML all read alike.
fn quoted(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    for character in serde_json::Value::from(text).to_string().chars() {
        match character {
            '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                let _ = write!(literal, "\\u{:04x}", u32::from(character));
            }
            _ => literal.push(character),
        }
    }
    literal
}

/// Every field of `facts`, also those that are absent.
pub fn fact_fields(facts: &CodeFacts) -> Vec<Field> {
    let mut fields = fields_of(facts, CodeFacts::KEYS);
    // In a new record it then stands right under `lineNumber`.
    fields.sort_by_key(|(name, _)| *name != "lineEnd");
    fields
}

pub fn mentions_field(mentions: &[Mention]) -> Field {
    fields_of(&BTreeMap::from([("mentions", mentions)]), &["mentions"]).remove(0)
}

/// What the JSON of `group` has under each of `keys`.
pub(super) fn fields_of(group: &impl Serialize, keys: &[&'static str]) -> Vec<Field> {
    // By way of text, since a `serde_json::Value` would sort the keys.
    let json = serde_json::to_string(group).expect("a record's keys are text");
    let Ok(Node::Object(members)) = serde_json::from_str(&json) else { unreachable!("a group is an object") };
    let value = |key| members.iter().find(|(name, _)| name == key).map(|(_, node)| node.into());
    keys.iter().map(|&key| (key, value(key).unwrap_or(FieldValue::Absent))).collect()
}

impl From<&Node<'_>> for FieldValue {
    fn from(node: &Node) -> Self {
        match node {
            Node::Bool(flag) => Self::Flag(*flag),
            Node::Number(number) => Self::number(number.as_u64().and_then(|number| number.try_into().ok())),
            Node::List(items) => Self::list(items.iter().map(Self::from)),
            Node::Object(all) => {
                Self::Table(all.iter().map(|(key, it)| (key.to_string(), it.into())).collect())
            }
            _ => Self::optional(node.as_text()),
        }
    }
}
