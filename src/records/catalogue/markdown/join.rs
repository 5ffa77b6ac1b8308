//! A page may tell of one error twice: in a table's row, and under a heading. The error gets what both say.

use foldhash::{HashMap, HashSet};

use crate::config::catalogue::CatalogueField::Title;
use crate::formats::tree::Node;
use crate::records::catalogue::names;
use crate::records::catalogue::row::Row;

/// Adds to `rows` what `others` say of the same codes. Those of `others` that are left become rows too, if their
/// codes are of a series that `rows` have. Returns the lines of those that were taken.
pub fn add(rows: &mut Vec<Row>, others: Vec<Row>, are_sections: bool) -> HashSet<u32> {
    // A code with several rows names several errors, and nothing tells which one is meant.
    let mut positions: HashMap<String, Option<usize>> = HashMap::default();
    for (index, row) in rows.iter().enumerate() {
        if let Some(key) = row.key() {
            positions.entry(key.to_owned()).and_modify(|position| *position = None).or_insert(Some(index));
        }
    }
    let known: HashSet<String> = positions.keys().filter_map(|key| series(key)).collect();
    let mut taken = HashSet::default();
    for other in others {
        let line = other.location.line;
        let says_something =
            other.message.is_some() || other.explanation.is_some() || !other.fields.is_empty();
        let Some(key) = other.key() else { continue };
        match positions.get(key) {
            Some(&Some(index)) => complete(&mut rows[index], other, are_sections),
            None if says_something && series(key).is_some_and(|series| known.contains(&series)) => {
                positions.insert(key.to_owned(), Some(rows.len()));
                rows.push(other);
            }
            _ => continue,
        }
        taken.insert(line);
    }
    taken
}

fn complete(row: &mut Row, other: Row, is_section: bool) {
    match other.message {
        Some(message) if row.message.is_none() && !other.message_is_description => {
            (row.message, row.message_is_description) = (Some(message), false);
        }
        Some(message) if row.message.as_ref() != Some(&message) => match other.message_is_description {
            true => row.explanation = row.explanation.take().or(Some(message)),
            // Beside a message, the words of a heading are the title.
            false if row.message_is_description || row.has("title") => {}
            false if is_section => row.set(Title, vec![message]),
            false => {
                let words = row.message.replace(message);
                row.set(Title, Vec::from_iter(words));
            }
        },
        _ => {}
    }
    row.explanation = row.explanation.take().or(other.explanation);
    row.others.extend(other.others);
    for (name, value) in other.fields {
        match &*name {
            "documentation" if !row.has(&name) => row.details.extend(value.as_text().map(str::to_owned)),
            "solutions" if row.has(&name) => {
                let steps = row.fields.iter_mut().find(|(other, _)| *other == name);
                if let (Some((_, Node::List(steps))), Node::List(more)) = (steps, value) {
                    let more: Vec<_> = more.into_iter().filter(|step| !steps.contains(step)).collect();
                    steps.extend(more);
                }
            }
            _ if !row.has(&name) => row.fields.push((name, value)),
            _ => {}
        }
    }
}

/// `E000` for `E123`, and `A_A` for `DISK_FULL`. A bare number may be of anything, such as an HTTP status.
pub fn series(code: &str) -> Option<String> {
    match names::has_digit(code) {
        _ if code.contains(' ') || code.len() < 4 && !code.contains(char::is_alphabetic) => None,
        true => Some(names::form(code)),
        false if code.contains(char::is_lowercase) => code.contains('_').then(|| "a_a".to_owned()),
        false => code.contains('_').then(|| "A_A".to_owned()),
    }
}
