//! Tells what a part of a JSON, YAML or TOML catalogue is: one value, a collection, or a wrapper around the entries.

use super::names;
use crate::formats::tree::{Members, Node};
use crate::records::read::items::keys;

/// Keys under which an object holds its entries, beside facts about the catalogue.
const WRAPPERS: &[&str] = &[
    "errors",
    "errorCodes",
    "codes",
    "messages",
    "errorMessages",
    "diagnostics",
    "entries",
    "items",
    "records",
    "conditions",
    "definitions",
    "data",
    "catalog",
    "catalogue",
    "error",
];
/// Keys under which a text that is given in several languages has its English.
const ENGLISH: &[&str] = &["en", "en-US", "en-GB"];

/// The positions of the members that hold the entries, where an object only wraps those.
pub fn wrapped<'a>(members: &'a Members) -> impl Iterator<Item = usize> + 'a {
    let is_wrapper = |&index: &usize| {
        keys::find(&members[index].0, WRAPPERS).is_some() && is_collection(&members[index].1)
    };
    // Where most members are collections, one that is called `data` is a group among others.
    let is_one_of_groups = members.iter().filter(|(_, value)| is_collection(value)).count() > 3;
    let is_entry = has_code_or_message(members);
    (0..members.len())
        .filter(is_wrapper)
        .filter(move |&index| !is_entry && (!is_one_of_groups || keys::same(&members[index].0, "errors")))
}

fn has_code_or_message(members: &Members) -> bool {
    members.iter().any(|(key, value)| {
        keys::find(key, &["code", "errorCode", "message", "errorMessage", "msg"]).is_some()
            && is_one_value(value)
            || keys::same(key, "id") && value.as_text().is_some_and(names::is_code)
    })
}

/// Whether `node` is plainly a map or a list of errors, or has one somewhere inside, whatever its key.
pub fn holds_entries(node: &Node) -> bool {
    let is_entry = |node: &Node| matches!(node, Node::Object(members) if has_code_or_message(members));
    match node {
        Node::List(items) => names::most(items, is_entry),
        Node::Object(members) => {
            is_map_of_codes(node)
                || names::most(members, |(_, value)| is_entry(value))
                || wrapped(members).next().is_some()
                || members.iter().any(|(_, value)| holds_entries(value))
        }
        _ => false,
    }
}

pub fn is_map_of_codes(node: &Node) -> bool {
    matches!(node, Node::Object(members) if names::most(members, |(key, _)| names::is_code(key) && !names::is_known(key)))
}

/// The position of the English text, where `members` are one text in several languages.
pub fn english(members: &Members) -> Option<usize> {
    members.iter().position(|(key, value)| keys::find(key, ENGLISH).is_some() && !is_collection(value))
}

pub fn is_one_value(node: &Node) -> bool {
    !is_collection(node) || matches!(node, Node::Object(members) if english(members).is_some())
}

pub fn is_collection(node: &Node) -> bool {
    matches!(node, Node::Object(_)) || is_list_of_objects(node)
}

pub fn is_list_of_objects(node: &Node) -> bool {
    matches!(node, Node::List(items) if items.iter().any(|item| matches!(item, Node::Object(_))))
}
