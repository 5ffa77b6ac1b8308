//! The record format as JSON Schema, for editors. It is generated from [`Record`], whose field
//! comments are its descriptions, and describes the clean form rather than all that is accepted.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::read::items::{ERROR_TYPES, HANDLING_STRATEGIES, SCHEMA_VERSION};
use crate::model::{Record, SEVERITIES};

const NEVER_NULL: [&str; 2] = ["repo", "errorMessage"];

pub fn schema() -> String {
    let generator =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<Record>().to_value();
    schema["title"] = json!("errbook record");
    schema["description"] = json!("One error that a library can raise.");
    // `repo` may come from the config, so only a message or a code is required.
    schema["anyOf"] = json!([{"required": ["errorMessage"]}, {"required": ["errorCode"]}]);
    schema.as_object_mut().map(|schema| schema.remove("required"));

    let fields = &mut schema["properties"];
    fields["errorType"]["enum"] = json!(ERROR_TYPES);
    fields["severity"]["enum"] = json!(SEVERITIES);
    fields["handlingStrategy"]["enum"] = json!(HANDLING_STRATEGIES);
    fields["schemaVersion"]["enum"] = json!([SCHEMA_VERSION]);
    // The dataset has `""` for an unknown date, and the reader takes that as none.
    fields["analyzedAt"]["pattern"] = json!("^([0-9]{4}-[0-9]{2}-[0-9]{2}|$)");
    // These two have no type, since a value of any other shape is kept as an unknown field.
    fields["published"] = json!({"description": "`false` means the same as `draft = true`."});
    fields["unlisted"] =
        json!({"description": "`true` keeps the page out of lists, search and the sitemap."});
    let fields = fields.as_object_mut().into_iter().flatten();
    fields.filter(|(name, _)| !NEVER_NULL.contains(&name.as_str())).for_each(|(_, field)| allow_null(field));
    schema["properties"]["$schema"] = json!({"type": "string", "description": "The address of this schema."});
    format!("{schema:#}\n")
}

/// A field that the reader fills in is not optional in `Record`, but is in a file.
fn allow_null(field: &mut Value) {
    let Some(field) = field.as_object_mut() else { return };
    field.remove("default");
    if let Some(kind) = field.get_mut("type").filter(|kind| kind.is_string()) {
        *kind = json!([kind.take(), "null"]);
    }
    if let Some(Value::Array(values)) = field.get_mut("enum") {
        values.push(Value::Null);
    }
    if let Some(Value::Array(values)) = field.get_mut("oneOf") {
        values.push(json!({"type": "null"}));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::records::read::items::keys;

    #[test]
    fn the_schema_and_the_reader_know_the_same_fields() {
        let schema: Value = serde_json::from_str(&schema()).unwrap();
        let described: BTreeSet<&str> =
            schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        let details = "title related function signature lineEnd condition functionDoc provokedBy locations \
            since removedIn formerMessages anchors codeSections published unlisted";
        assert_eq!(
            described,
            keys::RECORD.iter().copied().chain(details.split(' ')).chain(["$schema"]).collect()
        );
    }
}
