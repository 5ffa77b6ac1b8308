//! Finds, for each pinned link, the error that it stands for today. In doubt there is none: a page that says
//! so is better than another error's page.
//!
//! 1. An id leads to the error that has it, or lists it among its aliases.
//! 2. The other pins are tried with each of [`MATCH_KEYS`] in turn, within their library.
//! 3. After each step, pins that share an id or an address pass their target on to each other.

use foldhash::{HashMap, HashSet};

use super::addresses::is_made_from;
use super::entry::Entry;
use super::input::LeftOut;
use super::library::Library;
use super::message_words::MessageWords;
use crate::model::{ErrorId, Slug};
use crate::records::links::Pin;
use crate::route::Route;

/// Where more errors than this share a file or a slug, their words are not compared one by one.
const MAX_COMPARED: usize = 100;

/// An error as it was pinned, or as it is today.
struct Facts<'a> {
    /// As its address spells it. Of today's error, only one that it states.
    slug: Option<String>,
    code: Option<&'a str>,
    message: &'a str,
    file: Option<&'a str>,
    wording: Option<MessageWords>,
}

impl<'a> Facts<'a> {
    fn new(slug: Option<String>, code: Option<&'a str>, message: &'a str, file: Option<&'a str>) -> Self {
        Self { slug, code, message, file, wording: MessageWords::of(message) }
    }

    /// Of its file, only the last `names`, which it keeps when a folder above them moves.
    fn file_end(&self, names: usize) -> Option<&str> {
        let path = self.file?;
        Some(&path[path.rmatch_indices(['/', '\\']).nth(names - 1).map_or(0, |(slash, _)| slash + 1)..])
    }

    /// A slug that somebody chose. One that is made from the code says no more than the code does.
    fn own_slug(&self) -> Option<&str> {
        self.slug.as_deref().filter(|slug| !self.code.is_some_and(|code| is_made_from(slug, code)))
    }
}

type Key<'a> = ([&'a str; 2], Option<&'a MessageWords>);

/// Something that an error may still have in common with its pin after its id has changed.
struct MatchKey {
    of: for<'a> fn(&'a Facts) -> Option<Key<'a>>,
    needs: Needs,
}

/// What an error must be, beside having the same key.
#[derive(PartialEq)]
enum Needs {
    Nothing,
    /// An error that is pinned itself has not moved.
    NoPin,
    /// No pin leads to it yet, and it is the only such error, for the only such pin.
    NoRival,
    /// Like `NoRival`, among the errors with nearly the same words.
    NearWording,
}

/// The most reliable first.
const MATCH_KEYS: [MatchKey; 12] = {
    use Needs::{NearWording, NoPin, NoRival, Nothing};
    [
        MatchKey { of: |it| Some(([it.slug.as_deref()?, it.message], None)), needs: NoPin },
        MatchKey { of: |it| Some(([it.own_slug()?, it.code?], None)), needs: NoPin },
        MatchKey { of: |it| Some(([it.file?, ""], Some(it.wording.as_ref()?))), needs: NoRival },
        MatchKey { of: |it| Some(([it.file_end(2)?, it.message], None)), needs: NoPin },
        MatchKey { of: |it| Some(([it.file_end(1)?, it.message], None)), needs: NoPin },
        MatchKey { of: |it| Some(([it.code.unwrap_or(""), it.message], None)), needs: NoPin },
        MatchKey { of: |it| Some(([it.message, ""], None)), needs: NoPin },
        MatchKey { of: |it| Some((["", ""], Some(it.wording.as_ref()?))), needs: NoRival },
        MatchKey { of: |it| Some(([it.file_end(1).unwrap_or(""), ""], None)), needs: NearWording },
        MatchKey { of: |it| Some(([it.code?, ""], None)), needs: NearWording },
        MatchKey { of: |it| Some(([it.file?, it.code?], None)), needs: NoRival },
        // A twin with the same code and message explains the same line of a log.
        MatchKey { of: |it| Some(([it.code.unwrap_or(""), it.message], None)), needs: Nothing },
    ]
};

/// One index into `entries` per pin, or `None` where its error is gone, broken or left out.
pub fn find(
    pins: &[Pin],
    entries: &[Entry],
    libraries: &[Library],
    left_out: &LeftOut,
    renumbered: &HashSet<usize>,
) -> Vec<Option<usize>> {
    let mut by_id: HashMap<ErrorId, usize> =
        entries.iter().enumerate().map(|(index, entry)| (entry.id, index)).collect();
    for (index, entry) in entries.iter().enumerate() {
        for former_id in entry.aliases.iter().filter_map(|alias| ErrorId::parse(alias.as_str())) {
            by_id.entry(former_id).or_insert(index);
        }
    }
    let targets: Vec<Option<usize>> = pins.iter().map(|pin| by_id.get(&pin.id).copied()).collect();
    let is_absent = |id| left_out.broken_ids.contains(&id) || left_out.unpublished.has_id(id);
    let is_open = |&index: &usize| targets[index].is_none() && !is_absent(pins[index].id);
    let mut search = Search { pins, open: (0..pins.len()).filter(is_open).collect(), targets, renumbered };
    search.pass_on();
    if !search.open.is_empty() {
        search.match_by_keys(entries, libraries);
    }
    search.targets
}

struct Search<'a> {
    pins: &'a [Pin],
    /// The pins that have no target yet.
    open: Vec<usize>,
    targets: Vec<Option<usize>>,
    /// The errors that have taken over another's code, and so its address.
    renumbered: &'a HashSet<usize>,
}

impl Search<'_> {
    fn match_by_keys(&mut self, entries: &[Entry], libraries: &[Library]) {
        let library_by_name: HashMap<String, usize> = (libraries.iter().enumerate())
            .flat_map(|(index, it)| {
                it.former_names.iter().chain([&it.repo]).map(move |name| (name.key(), index))
            })
            .collect();
        let then = |&index: &usize| {
            let Pin { route, repo, code, message, file_path, .. } = &self.pins[index];
            let facts = Facts::new(
                Some(route.last_name().to_owned()),
                code.as_deref(),
                message,
                file_path.as_deref(),
            );
            Some((index, (*library_by_name.get(&repo.key())?, facts)))
        };
        let then: HashMap<usize, (usize, Facts)> = self.open.iter().filter_map(then).collect();
        let concerned: HashSet<usize> = then.values().map(|(library, _)| *library).collect();
        let spelled = |entry: &Entry, slug: &Slug| Route::error(&entry.repo, slug).last_name().to_owned();
        let errors = || entries.iter().enumerate().filter(|(_, entry)| concerned.contains(&entry.library));
        let today: Vec<(usize, Facts)> = errors()
            .map(|(index, entry)| {
                let slug = entry.slug_is_stated.then(|| spelled(entry, &entry.slug));
                (index, Facts::new(slug, entry.code.as_deref(), &entry.message, entry.file_path.as_deref()))
            })
            .collect();
        let pinned = self.taken();

        let mut by_alias = HashMap::default();
        for (index, entry) in errors() {
            for alias in &entry.aliases {
                by_alias.entry((entry.library, spelled(entry, alias))).or_insert(index);
            }
        }
        self.resolve(|pin| {
            let (library, facts) = then.get(&pin)?;
            by_alias.get(&(*library, facts.slug.clone()?)).copied()
        });

        for MatchKey { of, needs } in &MATCH_KEYS {
            let excluded = match needs {
                Needs::Nothing => &HashSet::default(),
                Needs::NoPin => &pinned,
                Needs::NoRival | Needs::NearWording => &self.taken(),
            };
            let mut by_key: HashMap<(usize, Key), Vec<&(usize, Facts)>> = HashMap::default();
            for error in today.iter().filter(|(index, _)| !excluded.contains(index)) {
                of(&error.1)
                    .into_iter()
                    .for_each(|key| by_key.entry((entries[error.0].library, key)).or_default().push(error));
            }
            let target = |pin: usize| {
                let (library, facts) = then.get(&pin)?;
                let errors = by_key.get(&(*library, of(facts)?))?;
                let mut near = errors.iter().filter(|(_, error)| {
                    error
                        .wording
                        .as_ref()
                        .zip(facts.wording.as_ref())
                        .is_some_and(|(now, then)| now.is_nearly(then))
                });
                match needs {
                    Needs::Nothing | Needs::NoPin => Some(errors[0].0),
                    Needs::NoRival => (errors.len() == 1).then(|| errors[0].0),
                    Needs::NearWording if errors.len() > MAX_COMPARED => None,
                    Needs::NearWording => near.next().filter(|_| near.next().is_none()).map(|error| error.0),
                }
            };
            let found: HashMap<usize, usize> =
                self.open.iter().filter_map(|&pin| Some((pin, target(pin)?))).collect();
            let mut messages: HashMap<usize, HashSet<Option<&MessageWords>>> = HashMap::default();
            for (pin, target) in &found {
                messages.entry(*target).or_default().insert(then[pin].1.wording.as_ref());
            }
            let has_rival = |target: &usize| {
                matches!(needs, Needs::NoRival | Needs::NearWording) && messages[target].len() > 1
            };
            self.resolve(|pin| found.get(&pin).copied().filter(|target| !has_rival(target)));
        }
    }

    fn taken(&self) -> HashSet<usize> {
        self.targets.iter().flatten().copied().collect()
    }

    fn resolve(&mut self, target: impl Fn(usize) -> Option<usize>) {
        if self.close(target) {
            self.pass_on();
        }
    }

    /// Closes the open pins for which `target` finds an error. Returns whether there were any.
    fn close(&mut self, target: impl Fn(usize) -> Option<usize>) -> bool {
        let before = self.open.len();
        self.open.retain(|&index| {
            self.targets[index] = target(index);
            self.targets[index].is_none()
        });
        self.open.len() < before
    }

    /// An error whose id changed was pinned again at the same address, so pins that share an id or an address
    /// have the same target.
    fn pass_on(&mut self) {
        if self.open.is_empty() {
            return;
        }
        let (pins, renumbered) = (self.pins, self.renumbered);
        let closed = |targets: &[Option<usize>]| -> Vec<(&Pin, usize)> {
            pins.iter().zip(targets).rev().filter_map(|(pin, target)| Some((pin, (*target)?))).collect()
        };
        let by_id: HashMap<_, _> =
            closed(&self.targets).into_iter().map(|(pin, target)| (pin.id, target)).collect();
        self.close(|index| by_id.get(&pins[index].id).copied());
        let by_route: HashMap<_, _> =
            closed(&self.targets).into_iter().map(|closed| (&closed.0.route, closed)).collect();
        self.close(|index| {
            let (later, target) = by_route.get(&pins[index].route)?;
            (!renumbered.contains(target) && !shares_only_a_code(&pins[index], later)).then_some(*target)
        });
    }
}

/// Whether two pins of one address have it only because it is made from a code that both errors had.
fn shares_only_a_code(a: &Pin, b: &Pin) -> bool {
    let is_reworded = || {
        MessageWords::of(&a.message).zip(MessageWords::of(&b.message)).is_some_and(|(a, b)| a.is_nearly(&b))
    };
    a.code.as_deref().is_some_and(|code| is_made_from(a.route.last_name(), code))
        && (a.file_path.is_none() || a.file_path != b.file_path)
        && a.message != b.message
        && !is_reworded()
}
