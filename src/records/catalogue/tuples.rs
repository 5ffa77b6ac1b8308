//! Entries that are rows of values without names, as `[404, "The jar is gone"]` is. What most of them have in a
//! position tells which field that is.

use foldhash::HashSet;

use super::{names, statuses};
use crate::config::catalogue::CatalogueField::{self, Code, HttpStatus, Message, Severity, Title};
use crate::formats::tree::Node;

const MAX_VALUES: usize = 5;

/// The field of each position in `entries`, which may have keys. Empty unless each position plainly has a field of its own.
pub fn fields<'a>(entries: impl Iterator<Item = (Option<&'a str>, &'a Node<'a>)>) -> Vec<CatalogueField> {
    let (mut rows, mut count, mut has_keys, mut numbered) = (Vec::new(), 0, false, 0);
    for (key, value) in entries {
        count += 1;
        has_keys |= key.is_some();
        numbered += usize::from(key.is_some_and(|key| names::is_code(key) && names::has_digit(key)));
        if let Node::List(items) = value
            && (2..=MAX_VALUES).contains(&items.len())
        {
            rows.extend(items.iter().map(scalar).collect::<Option<Vec<String>>>());
        }
    }
    let width = rows.get(rows.len() / 2).map_or(0, Vec::len);
    rows.retain(|row| row.len() == width);
    if 2 * rows.len() <= count {
        return Vec::new();
    }
    let mut fields = Vec::new();
    for position in 0..width {
        let values: Vec<&str> = rows.iter().map(|row| &*row[position]).collect();
        // Where the keys are the codes, a further number may be anything.
        let may_be_code = 2 * numbered <= count && !fields.contains(&Code);
        match field_of(&values, may_be_code, has_keys) {
            Some(field) if !fields.contains(&field) => fields.push(field),
            _ => return Vec::new(),
        }
    }
    if fields.contains(&Message) { fields } else { Vec::new() }
}

fn field_of(values: &[&str], may_be_code: bool, has_keys: bool) -> Option<CatalogueField> {
    let most = |test: fn(&str) -> bool| names::most(values, |value| test(value));
    let is_status = |value: &&str| statuses::number(value).is_some_and(statuses::is_registered);
    let are_distinct = 4 * values.iter().collect::<HashSet<_>>().len() > 3 * values.len();
    if values.iter().all(is_status) && most(statuses::is_failing) {
        Some(HttpStatus)
    } else if most(|value| names::severity(value).is_some() && !value.contains(' ')) {
        Some(Severity)
    } else if most(|value| value.contains(' ') || !value.is_ascii()) {
        Some(Message)
    } else if are_distinct && most(|value| names::is_code(value) && names::has_digit(value)) {
        may_be_code.then_some(Code)
    } else if are_distinct && most(|value| names::is_name(value) && !value.contains(['/', ':'])) {
        Some(if may_be_code && !has_keys { Code } else { Title })
    } else {
        None
    }
}

fn scalar(node: &Node) -> Option<String> {
    match node {
        Node::Number(number) => Some(number.to_string()),
        _ => node.as_text().map(str::to_owned),
    }
}
