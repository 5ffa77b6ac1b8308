//! Finds the pages whose code, or an address made from it, was pinned for another message.

use foldhash::HashMap;

use super::addresses::ResolvedPins;
use super::entry::Entry;
use super::library::Library;
use super::message_words::MessageWords;
use super::unpublished::Unpublished;
use crate::model::ErrorId;
use crate::records::links::Pin;
use crate::route::Route;

/// How many a page shows.
const MAX_MEANINGS: usize = 5;

pub struct FormerMeaning {
    pub message: String,
    /// The error that has the message today.
    pub now_at: Option<usize>,
    /// Whether the page has been pinned with today's message since.
    pub is_settled: bool,
}

/// By the index of the error whose page a reader lands on.
pub fn find(
    entries: &[Entry],
    libraries: &[Library],
    pins: &ResolvedPins,
    unpublished: &Unpublished,
) -> HashMap<usize, Vec<FormerMeaning>> {
    let mut meanings: HashMap<usize, Vec<FormerMeaning>> = HashMap::default();
    let has_message = |pin: &Pin, target: Option<usize>| {
        target.map(|index| &entries[index]).is_some_and(|entry| {
            entry.code.as_deref() == pin.code.as_deref() && pin.messages().all(|it| *entry.message == **it)
        })
    };
    let changed = pins.iter().filter(|(pin, target)| pin.code.is_some() && !has_message(pin, *target));
    let changed: Vec<_> =
        changed.filter(|(pin, target)| target.is_some() || !unpublished.has_pin(pin)).collect();
    if changed.is_empty() {
        return meanings;
    }
    let index = Index::of(entries, libraries);
    for &&(pin, target) in &changed {
        let library = target.map(|it| entries[it].library).or(index.libraries.get(&pin.repo.key()).copied());
        let (Some(library), Some(code)) = (library, pin.code.as_deref()) else { continue };
        // A code that several errors share leads to a list of them, and to no page of its own.
        let holders = index.codes.get(&(library, code)).map_or(&[][..], Vec::as_slice);
        let by_code = if let [only] = holders { Some(*only) } else { None };
        let by_id = target.filter(|target| holders.contains(target));
        for page in [index.routes.get(&pin.route).copied(), by_code, by_id].into_iter().flatten() {
            let entry = &entries[page];
            if entry.aliases.iter().any(|alias| ErrorId::parse(alias.as_str()) == Some(pin.id)) {
                continue;
            }
            let is_other = |message: &&String| {
                *message != code
                    && !entry.has_wording(message)
                    && !unpublished.has_message(&pin.repo, message)
            };
            for message in pin.messages().filter(is_other) {
                let list = meanings.entry(page).or_default();
                if list.len() == MAX_MEANINGS || list.iter().any(|known| known.message == *message) {
                    continue;
                }
                let by_words = || index.words.get(&(library, MessageWords::of(message)?)).copied();
                let now_at = target.filter(|&target| target != page).or_else(by_words);
                let since = &pins[pins.partition_point(|(pin, _)| pin.id < entry.id)..];
                let is_settled = (since.iter().take_while(|(pin, _)| pin.id == entry.id))
                    .any(|(pin, _)| pin.route == entry.route && pin.message == *entry.message);
                let now_at = now_at.filter(|&error| !entries[error].is_unlisted);
                list.push(FormerMeaning { message: message.clone(), now_at, is_settled });
            }
        }
    }
    meanings
}

#[derive(Default)]
struct Index<'a> {
    /// By their keys.
    libraries: HashMap<String, usize>,
    routes: HashMap<&'a Route, usize>,
    /// These two by library.
    codes: HashMap<(usize, &'a str), Vec<usize>>,
    words: HashMap<(usize, MessageWords), usize>,
}

impl<'a> Index<'a> {
    fn of(entries: &'a [Entry], libraries: &[Library]) -> Self {
        let mut index = Self::default();
        for (number, library) in libraries.iter().enumerate() {
            let names = library.former_names.iter().chain([&library.repo]);
            index.libraries.extend(names.map(|name| (name.key(), number)));
        }
        for (error, entry) in entries.iter().enumerate() {
            let Some(code) = entry.code.as_deref() else { continue };
            index.routes.insert(&entry.route, error);
            index.codes.entry((entry.library, code)).or_default().push(error);
            index.words.extend(MessageWords::of(&entry.message).map(|words| ((entry.library, words), error)));
        }
        index
    }
}
