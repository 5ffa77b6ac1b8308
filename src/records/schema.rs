//! The record format as JSON Schema, for editors. It is generated from [`Record`], whose field
//! comments are its descriptions, and describes the clean form rather than all that is accepted.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::model::Record;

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

    let fields = schema["properties"].as_object_mut().into_iter().flatten();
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
