//! Keeps a pinned id with its message when a catalogue gives its codes to other messages.
//!
//! An entry's id is made from its code. If `E2` becomes `E1`, the link to its id would open the new `E2`. So the
//! entry takes the id with which its message was pinned, and a new entry whose id is thus taken gets another.

use std::io;

use foldhash::{HashMap, HashSet};

use super::entry::Entry;
use super::library::Library;
use super::message_words::MessageWords;
use super::spool::Spool;
use crate::model::{ErrorId, Record};
use crate::records::links::Pin;

/// Returns the indexes of the entries that got another id.
pub fn keep_ids(
    entries: &mut [Entry],
    libraries: &[Library],
    pins: &[Pin],
    spool: &Spool,
) -> io::Result<HashSet<usize>> {
    let mut by_library: HashMap<String, Vec<&Pin>> = HashMap::default();
    for pin in pins.iter().filter(|pin| pin.code.is_some()) {
        by_library.entry(pin.repo.key()).or_default().push(pin);
    }
    let mut renumbered = HashSet::default();
    for library in libraries {
        let Some(pins) = by_library.get(&library.repo.key()) else { continue };
        for (offset, id) in new_ids(&entries[library.errors.clone()], pins) {
            let index = library.errors.start + offset;
            let entry = &mut entries[index];
            entry.stored = spool.store(&Record { id, ..spool.record(entry.stored)? })?;
            entry.id = id;
            renumbered.insert(index);
        }
    }
    Ok(renumbered)
}

/// `pins` are those of the library of `entries` that have a code, sorted by id.
fn new_ids(entries: &[Entry], pins: &[&Pin]) -> Vec<(usize, ErrorId)> {
    let with_id = |id: ErrorId| {
        pins[pins.partition_point(|pin| pin.id < id)..].iter().take_while(move |pin| pin.id == id)
    };
    let is_open = |entry: &Entry| {
        let is_made_from = |code| !entry.id_is_stated || entry.id == ErrorId::derive(&entry.repo, code, None);
        entry.code.as_deref().is_some_and(is_made_from)
            && !with_id(entry.id).any(|pin| entry.has_wording(&pin.message))
    };
    let open: Vec<usize> = (0..entries.len()).filter(|&index| is_open(&entries[index])).collect();
    if open.is_empty() {
        return Vec::new();
    }
    let wanted: HashSet<ErrorId> = open.iter().map(|&index| entries[index].id).collect();
    let mut taken: HashSet<ErrorId> =
        entries.iter().map(|entry| entry.id).filter(|id| !wanted.contains(id)).collect();
    let mut by_words: HashMap<MessageWords, Vec<&Pin>> = HashMap::default();
    let mut by_code: HashMap<&str, Vec<&Pin>> = HashMap::default();
    for &pin in pins.iter().filter(|pin| !taken.contains(&pin.id)) {
        if let Some((words, code)) = MessageWords::of(&pin.message).zip(pin.code.as_deref()) {
            by_words.entry(words).or_default().push(pin);
            by_code.entry(code).or_default().push(pin);
        }
    }

    let mut ids: HashMap<usize, ErrorId> = HashMap::default();
    // Those that were pinned under today's code choose first, so that a second `pin` changes nothing.
    for is_first_round in [true, false] {
        for &index in &open {
            let entry = &entries[index];
            let candidates = match is_first_round {
                true => entry.code.as_deref().and_then(|code| by_code.get(code)),
                false => MessageWords::of(&entry.message).and_then(|words| by_words.get(&words)),
            };
            // Where neither id is wanted by another error, a redirect from the old one is enough.
            let fits = |pin: &&&Pin| {
                !taken.contains(&pin.id)
                    && (wanted.contains(&pin.id) || with_id(entry.id).next().is_some())
                    && entry.has_wording(&pin.message)
            };
            if let Some(pin) =
                candidates.into_iter().flatten().find(fits).filter(|_| !ids.contains_key(&index))
            {
                taken.insert(pin.id);
                ids.insert(index, pin.id);
            }
        }
    }
    for index in open.into_iter().filter(|&index| taken.contains(&entries[index].id)) {
        let Entry { repo, id, message, .. } = &entries[index];
        ids.entry(index).or_insert_with(|| ErrorId::derive(repo, &format!("{id}\x01{message}"), None));
    }
    ids.into_iter().filter(|&(index, id)| entries[index].id != id).collect()
}
