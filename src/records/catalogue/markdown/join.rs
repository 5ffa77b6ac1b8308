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
    // A table may have a code where the heading has the class or the constant.
    let mut uses: HashMap<String, usize> = HashMap::default();
    rows.iter()
        .chain(&others)
        .flat_map(other_names)
        .for_each(|name| *uses.entry(name.to_owned()).or_default() += 1);
    for (index, row) in rows.iter().enumerate().filter(|_| are_sections) {
        for name in other_names(row).filter(|name| uses[*name] == 1) {
            positions.entry(name.to_owned()).or_insert(Some(index));
        }
    }
    let mut taken = HashSet::default();
    for other in others {
        let line = other.location.line;
        let says_something =
            other.message.is_some() || other.explanation.is_some() || !other.fields.is_empty();
        let Some(key) = other.key() else { continue };
        let named =
            other_names(&other).filter(|name| uses[*name] == 1).find_map(|name| *positions.get(name)?);
        match (positions.get(key), named.filter(|_| !are_sections && other.code.is_some())) {
            (Some(&Some(index)), _) => complete(&mut rows[index], other, are_sections),
            (None, Some(index)) => {
                let row = &mut rows[index];
                row.former_keys.extend(std::mem::replace(&mut row.code, other.code.clone()));
                complete(row, other, are_sections);
            }
            (None, _) if says_something && series(key).is_some_and(|series| known.contains(&series)) => {
                positions.insert(key.to_owned(), Some(rows.len()));
                rows.push(other);
            }
            _ => continue,
        }
        taken.insert(line);
    }
    taken
}

fn other_names(row: &Row) -> impl Iterator<Item = &str> {
    ["errorClass", "title"].into_iter().filter_map(|field| row.text(field)).filter(|it| names::is_name(it))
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
    row.former_keys.extend(other.former_keys);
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
