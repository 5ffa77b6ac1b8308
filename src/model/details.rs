//! Optional fields of a record that the first release did not know.
//!
//! That release kept unknown fields, so a stored record may use one of these names for something else. They are
//! therefore read as unknown fields first, and [`Details::take_from`] takes only those that have the right shape.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::UnknownFields;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    /// A heading of the author's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Errors that the author chose, by id, code or file. They are listed first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<String>,
    /// For a field such as `solutions`, further ids by which links may name its heading.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub anchors: BTreeMap<String, Vec<String>>,
    /// For a field of code such as `exampleFix`, the Markdown that the page shows in its place: its fences, with
    /// their languages, and the prose around them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub code_sections: BTreeMap<String, String>,
    #[serde(flatten)]
    pub facts: CodeFacts,
    #[serde(flatten)]
    pub history: History,
    /// The repository's page, where `repo` was written as an address that is not on GitHub.
    #[serde(skip)]
    pub repository: Option<String>,
}

/// What the code says about a throw site.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CodeFacts {
    /// The function that raises the error, with its class or module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// That function's declaration, as it is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    /// The last line of the throw statement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_end: Option<u32>,
    /// The source text of the test that leads to the error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// The first paragraph of the function's doc comment, as plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function_doc: Option<String>,
    /// A test that expects the error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provoked_by: Option<ProvokingTest>,
    /// Further places that raise the error, and where its text is declared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locations: Vec<OtherLocation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProvokingTest {
    pub file_path: String,
    /// The line that expects the error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_number: Option<u32>,
    /// The name of the test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OtherLocation {
    pub file_path: String,
    /// The line that raises the error or declares its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_number: Option<u32>,
    /// The function that holds that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The source text of the test that leads there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
}

/// The releases that raise an error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// The first release that raises the error, such as `0.21.0`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    /// The first release that no longer raises it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removed_in: Option<String>,
    /// Earlier wordings of the message.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_messages: Vec<FormerMessage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FormerMessage {
    pub error_message: String,
    /// The last release that had this wording.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
}

impl CodeFacts {
    /// Whether they say more than the excerpt does.
    pub fn tell_when_it_happens(&self) -> bool {
        [&self.function, &self.condition, &self.function_doc].iter().any(|fact| fact.is_some())
            || self.provoked_by.is_some()
            || !self.locations.is_empty()
    }
}

impl History {
    /// Stands for a release where the change came after the latest one.
    pub const UNRELEASED: &str = "unreleased";
}

impl Details {
    /// Moves the fields that have the right shape out of `unknown`.
    pub fn take_from(unknown: &mut UnknownFields) -> Self {
        Self {
            repository: None,
            title: take(unknown, "title"),
            related: take(unknown, "related").unwrap_or_default(),
            anchors: take(unknown, "anchors").unwrap_or_default(),
            code_sections: take(unknown, "codeSections").unwrap_or_default(),
            facts: CodeFacts {
                function: take(unknown, "function"),
                signature: take(unknown, "signature"),
                line_end: take(unknown, "lineEnd"),
                condition: take(unknown, "condition"),
                function_doc: take(unknown, "functionDoc"),
                provoked_by: take(unknown, "provokedBy"),
                locations: take(unknown, "locations").unwrap_or_default(),
            },
            history: History {
                since: take(unknown, "since"),
                removed_in: take(unknown, "removedIn"),
                former_messages: take(unknown, "formerMessages").unwrap_or_default(),
            },
        }
    }
}

/// A blank value stays among the unknown fields, so that the JSON output keeps it.
fn take<T: DeserializeOwned>(unknown: &mut UnknownFields, key: &str) -> Option<T> {
    let is_blank = |value: &Value| {
        value.as_str().is_some_and(|text| text.trim().is_empty())
            || value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(UnknownFields::is_empty)
    };
    let value = T::deserialize(unknown.get(key).filter(|value| !is_blank(value))?).ok()?;
    unknown.remove(key);
    Some(value)
}
