//! Changes members of JSON objects where they stand, in a file of any layout.

use serde::de::IgnoredAny;

use super::{Edit, Field, Splice};
use crate::formats::json::spans;
use crate::formats::tree::Spans;
use crate::records::read::items::keys;

/// Nothing if a record is not where it was read.
pub fn splices(text: &str, edits: &[Edit]) -> Option<Vec<Splice>> {
    let mut splices = Vec::new();
    let (mut at, mut line, mut column) = (0, 1, 1);
    for edit in edits {
        while (line, column) < (edit.location.line, edit.location.column) {
            let character = text[at..].chars().next()?;
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
            at += character.len_utf8();
        }
        let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let within = object_splices(&text[at..at + values.byte_offset()], &edit.fields)?;
        splices.extend(within.into_iter().map(|(span, text)| (at + span.start..at + span.end, text)));
    }
    Some(splices)
}

fn object_splices(object: &str, fields: &[Field]) -> Option<Vec<Splice>> {
    let members = spans(object, 1).children;
    let is_named = |member: &Spans, name: &str| {
        serde_json::from_str(&object[member.key.clone()]).is_ok_and(|key: String| keys::same(&key, name))
    };
    members.iter().find(|member| is_named(member, "errorMessage") || is_named(member, "errorCode"))?;

    // A new member is spaced as the last one is.
    let last = members.last()?;
    let before = &object[..last.key.start];
    let (space, colon) = (&before[before.trim_end().len()..], &object[last.key.end..last.value.start]);
    let mut splices = Vec::new();
    for (name, value) in fields {
        let (literal, count) = (value.json(), splices.len());
        let given = members.iter().filter(|member| is_named(member, name));
        splices.extend(given.map(|member| (member.value.clone(), literal.clone().unwrap_or("null".into()))));
        if let Some(literal) = literal.filter(|_| splices.len() == count) {
            splices.push((last.value.end..last.value.end, format!(",{space}\"{name}\"{colon}{literal}")));
        }
    }
    Some(splices)
}
