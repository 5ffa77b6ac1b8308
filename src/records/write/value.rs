//! The value of a field, and how each file format spells it.

use std::fmt::{Display, Write as _};

use crate::model::{CodeFacts, FormerMessage, OtherLocation, ProvokingTest};

/// A field's name in the record format, and its new value.
pub type Field = (&'static str, FieldValue);

#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    Absent,
    Number(u32),
    Text(String),
    List(Vec<FieldValue>),
    Table(Vec<Field>),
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
            Self::Number(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(items) => format!("[{}]", joined(items.iter().map(Self::json), ", ")),
            Self::Table(fields) => {
                let member = |(name, value): &Field| Some(format!("\"{name}\": {}", value.json()?));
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
                let member = |(name, value): &Field| Some(format!("{name} = {}", value.toml()?));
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
pub fn fact_fields(facts: &CodeFacts) -> [Field; 7] {
    let CodeFacts { function, signature, line_end, condition, function_doc, provoked_by, locations } = facts;
    [
        ("lineEnd", FieldValue::number(*line_end)),
        ("function", FieldValue::optional(function.as_ref())),
        ("signature", FieldValue::optional(signature.as_ref())),
        ("condition", FieldValue::optional(condition.as_ref())),
        ("functionDoc", FieldValue::optional(function_doc.as_ref())),
        ("provokedBy", provoked_by.as_ref().map_or(FieldValue::Absent, FieldValue::from)),
        ("locations", FieldValue::list(locations.iter().map(FieldValue::from))),
    ]
}

impl From<&ProvokingTest> for FieldValue {
    fn from(test: &ProvokingTest) -> Self {
        Self::Table(vec![
            ("filePath", Self::text(&test.file_path)),
            ("lineNumber", Self::number(test.line_number)),
            ("name", Self::optional(test.name.as_ref())),
        ])
    }
}

impl From<&OtherLocation> for FieldValue {
    fn from(location: &OtherLocation) -> Self {
        Self::Table(vec![
            ("filePath", Self::text(&location.file_path)),
            ("lineNumber", Self::number(location.line_number)),
            ("function", Self::optional(location.function.as_ref())),
            ("condition", Self::optional(location.condition.as_ref())),
        ])
    }
}

impl From<&FormerMessage> for FieldValue {
    fn from(former: &FormerMessage) -> Self {
        Self::Table(vec![
            ("errorMessage", Self::text(&former.error_message)),
            ("until", Self::optional(former.until.as_ref())),
        ])
    }
}
