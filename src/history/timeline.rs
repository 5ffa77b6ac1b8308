//! Follows errors from one parsed release to the next, by the rules by which `sync` follows a record: the same
//! text anywhere first, then the same code, then a rewording that is sure.
//! It tells only what scans saw. `chronicle` dates that by the text of all releases.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::matching::{CodeError, CodeErrors, ErrorKey, Target, printed, successor, templates};
use crate::new_records::NewRecord;
use crate::releases::{Release, Sought, paths};
use crate::scan::message_text;

/// The time in which an error had one wording.
#[derive(Default)]
pub struct Stage {
    /// As it was written last.
    pub message: String,
    pub sought: Sought,
    /// The first and the last parsed release that raise it.
    pub first: usize,
    pub last: usize,
}

/// One error, through all of its wordings.
#[derive(Default)]
pub struct Life {
    /// There is at least one.
    pub stages: Vec<Stage>,
    /// Of an error that is gone: its record as of the last release that was parsed with it.
    pub last_record: Option<NewRecord>,
    /// The index of the life that is likely to have taken its place.
    pub successor: Option<usize>,
    /// Another code had its message before it, so the text does not tell its age.
    pub shares_text: bool,
    /// The first and the last that raise it, where only pre-releases do.
    pub pre_releases: Option<(String, String)>,
}

impl Life {
    pub fn last_stage(&self) -> &Stage {
        self.stages.last().expect("a life has a stage")
    }
}

pub struct Timeline<'a> {
    /// All of the series, also those that are not parsed. The index after the last stands for the work tree.
    releases: &'a [Release],
    pub lives: Vec<Life>,
    /// The index of each life, by its last wording.
    pub by_key: BTreeMap<ErrorKey, usize>,
    /// Every message that a full release or the work tree has.
    messages: BTreeSet<String>,
    /// The last release that was read, and its errors.
    index: usize,
    pub errors: CodeErrors,
}

/// The errors that have no life yet.
type Newcomers<'e> = BTreeMap<&'e ErrorKey, &'e CodeError>;

impl<'a> Timeline<'a> {
    pub fn new(releases: &'a [Release]) -> Self {
        let (lives, by_key, messages, errors) = Default::default();
        Self { releases, lives, by_key, messages, index: 0, errors }
    }

    /// Goes on to the release `index`, which has the errors `next`.
    pub fn advance(&mut self, index: usize, next: CodeErrors) {
        let previous = std::mem::take(&mut self.errors);
        let mut gone: Vec<_> = previous.all().iter().filter(|error| next.get(&error.key).is_none()).collect();
        // An error that comes back takes up its life again.
        let new = next.all().iter().filter(|error| !self.by_key.contains_key(&error.key));
        let mut new: Newcomers = new.map(|error| (&error.key, error)).collect();
        self.messages.extend(new.keys().map(|key| key.message.clone()));

        gone.retain(|error| {
            let same_text = next.with_message(&error.key.message);
            let heir = same_text.iter().find_map(|other| new.remove(&other.key));
            let heir = heir.or_else(|| take_heir(error, &previous, &mut new));
            heir.inspect(|heir| self.pass_on(error, heir, index));
            heir.is_none() && (same_text.is_empty() || error.key.code.is_some())
        });
        let targets: Vec<_> = gone
            .par_iter()
            .map(|error| error.main_site())
            .map(|(source, site)| Target::of_site(source, site))
            .collect();
        let candidates: Vec<_> = new.values().copied().collect();
        let successors = successor::find(&targets.iter().collect::<Vec<_>>(), &candidates);
        let mut ended = Vec::new();
        for (error, successor) in gone.iter().zip(successors) {
            let sure = successor.filter(|successor| successor.is_sure);
            match sure.and_then(|successor| new.remove(&successor.error.key)) {
                Some(heir) => self.pass_on(error, heir, index),
                None => ended.push((error, successor)),
            }
        }
        for key in new.into_keys() {
            let shares_text = !previous.with_message(&key.message).is_empty();
            self.begin(key, Life { shares_text, ..Life::default() }, index);
        }
        for (error, successor) in ended {
            let (commit, life) =
                (self.releases[self.index].to_commit(), &mut self.lives[self.by_key[&error.key]]);
            life.last_record = Some(NewRecord::of(error, Some(&commit)));
            life.successor = successor.and_then(|successor| self.by_key.get(&successor.error.key).copied());
        }
        for error in next.all() {
            let life = self.note(error, index);
            (life.last_record, life.successor) = (None, None);
        }
        (self.index, self.errors) = (index, next);
    }

    /// After the work tree: adds those `errors` of a pre-release that no full release has.
    pub fn add_pre_release(&mut self, release: &Release, errors: &CodeErrors) {
        for error in errors.all() {
            if self.messages.contains(&error.key.message) {
                continue;
            }
            if !self.by_key.contains_key(&error.key) {
                self.begin(&error.key, Life::default(), 0);
            }
            let life = self.note(error, 0);
            let first = life.pre_releases.take().map_or_else(|| release.name.clone(), |(first, _)| first);
            life.pre_releases = Some((first, release.name.clone()));
            life.last_record = Some(NewRecord::of(error, Some(&release.to_commit())));
        }
    }

    fn begin(&mut self, key: &ErrorKey, life: Life, index: usize) {
        self.by_key.insert(key.clone(), self.lives.len());
        self.lives.push(Life { stages: vec![Stage { first: index, ..Stage::default() }], ..life });
    }

    /// From the release `index` on, the life of `error` goes on as `heir`.
    fn pass_on(&mut self, error: &CodeError, heir: &CodeError, index: usize) {
        let Some(life) = self.by_key.remove(&error.key) else { return };
        self.by_key.insert(heir.key.clone(), life);
        if heir.key.message != error.key.message {
            self.lives[life].stages.push(Stage { first: index, ..Stage::default() });
        }
    }

    /// Notes that the release `index` raises `error`, and how it spells it.
    fn note(&mut self, error: &CodeError, index: usize) -> &mut Life {
        let life = &mut self.lives[self.by_key[&error.key]];
        let stage = life.stages.last_mut().expect("a life has a stage");
        stage.last = index;
        stage.message.clone_from(&error.main_site().1.message);
        for (source, site) in error.sites() {
            let statement = printed::statement(source, site);
            stage.sought.add(&printed::without_versions(&site.message, &statement), &statement);
            stage.sought.paths.extend(paths(&source.path, &site.facts).map(str::to_owned));
        }
        life
    }
}

/// The newcomer that is `error` wherever it stands: it differs only in capitals and punctuation, it has the
/// code that no other of the `previous` errors had, or it is a template in its file that prints it.
fn take_heir<'e>(error: &CodeError, previous: &CodeErrors, new: &mut Newcomers<'e>) -> Option<&'e CodeError> {
    let ErrorKey { message, code } = &error.key;
    let letters = |message: &str| {
        let kept = message.chars().filter(|c| c.is_alphanumeric() || *c == '\0');
        (kept.flat_map(char::to_lowercase).collect::<String>(), message_text::operators(message))
    };
    let owns_code =
        code.is_some() && previous.all().iter().filter(|other| other.key.code == *code).count() == 1;
    let same_code: Vec<_> = new.values().copied().filter(|other| other.key.code == *code).collect();
    let heir = if owns_code {
        let words: BTreeSet<_> = message.split(' ').collect();
        let shared =
            |other: &&CodeError| other.key.message.split(' ').filter(|word| words.contains(word)).count();
        same_code.into_iter().max_by_key(shared)
    } else {
        let own = letters(message);
        let is_near = |other: &CodeError| other.key.message.len().abs_diff(message.len()) <= 4;
        let (source, site) = error.main_site();
        let prints_it = |other: &&CodeError| {
            other
                .sites()
                .any(|(file, it)| file.path == source.path && templates::prints(&it.message, &site.message))
        };
        let mut others = same_code.into_iter();
        others
            .clone()
            .find(|other| is_near(other) && letters(&other.key.message) == own)
            .or_else(|| others.find(prints_it))
    };
    new.remove(&heir?.key)
}
