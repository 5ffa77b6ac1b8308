//! Tells which releases have a wording, by looking for its text in their files. Nothing is parsed.

use std::collections::HashMap;

use super::{Release, Releases, UNRELEASED, name_at};
use crate::fs::encoding;
use crate::matching::starts_of;
use crate::model::CodeFacts;
use crate::model::message::literals;
use crate::repo::objects::ObjectReader;
use crate::scan::Checkout;
use crate::scan::source::MAX_FILE_BYTES;

/// How many of a record's files, and how many releases back, a wording is looked for.
const MAX_PATHS: usize = 8;
const MAX_RELEASES: usize = 100;

const MAX_CACHED_BYTES: usize = 64 << 20;

/// A message as it stands in code, and the files in which to look for it.
pub struct SoughtWording<'a> {
    pieces: Vec<String>,
    /// A message that has this one inside it, as `pool is closed now` has `pool is closed`.
    longer: Option<Vec<String>>,
    paths: Vec<&'a str>,
}

impl<'a> SoughtWording<'a> {
    /// The first of `paths` decides which series of releases counts.
    pub fn new(message: &str, paths: impl Iterator<Item = &'a str>) -> Self {
        let mut distinct = Vec::new();
        for path in paths {
            if distinct.len() < MAX_PATHS && !distinct.contains(&path) {
                distinct.push(path);
            }
        }
        Self { pieces: pieces(message), longer: None, paths: distinct }
    }

    /// Keeps the wording apart from `other`, which the same error has at another time.
    pub fn apart_from(self, other: &str) -> Self {
        let other = pieces(other);
        Self { longer: has_pieces(&other.concat(), &self.pieces).then_some(other), ..self }
    }

    fn is_in(&self, text: &str) -> bool {
        has_pieces(text, &self.pieces) && self.longer.as_ref().is_none_or(|longer| !has_pieces(text, longer))
    }
}

pub struct Lookup<'a> {
    releases: &'a Releases,
    head: &'a str,
    objects: ObjectReader<'a>,
    /// Files by `COMMIT:PATH`, as [`squeezed`] gives them.
    cache: HashMap<String, String>,
    cached_bytes: usize,
}

impl<'a> Lookup<'a> {
    pub fn new(releases: &'a Releases, head: &'a str, objects: ObjectReader<'a>) -> Self {
        Self { releases, head, objects, cache: HashMap::new(), cached_bytes: 0 }
    }

    pub fn has(&mut self, commit: &str, wording: &SoughtWording) -> bool {
        wording.paths.iter().any(|path| wording.is_in(self.text(commit, path)))
    }

    fn text(&mut self, commit: &str, path: &str) -> &str {
        if self.cached_bytes > MAX_CACHED_BYTES {
            (self.cache, self.cached_bytes) = Default::default();
        }
        self.cache.entry(format!("{commit}:{path}")).or_insert_with_key(|name| {
            let bytes = self.objects.read(name, MAX_FILE_BYTES).unwrap_or_default();
            self.cached_bytes += bytes.len();
            squeezed(&encoding::decode(&bytes, None).text)
        })
    }

    fn releases_of(&self, wording: &SoughtWording) -> &'a [Release] {
        self.releases.of_path(wording.paths.first().unwrap_or(&""))
    }

    /// The first of the releases that have `wording` up to the last one. `None` where there is no release.
    pub fn since(&mut self, wording: &SoughtWording) -> Option<String> {
        let releases = self.releases_of(wording);
        let first = releases.iter().rev().take_while(|release| self.has(&release.commit, wording)).last();
        (!releases.is_empty()).then(|| first.map_or(UNRELEASED, |release| &release.name).to_owned())
    }

    /// Of a wording that has left the code and that the commit `seen_at` had: the last release with it, and
    /// the first without it. The former is `None` where there is no release at all.
    pub fn end(&mut self, wording: &SoughtWording, seen_at: Option<&str>) -> (Option<String>, String) {
        let releases = self.releases_of(wording);
        let mut newest_first = (0..releases.len()).rev().take(MAX_RELEASES);
        let last = newest_first.find(|&index| self.has(&releases[index].commit, wording)).or_else(|| {
            // A text that is put together from several places cannot be found. It ends at the nearest tag.
            let can_be_found = seen_at.is_some_and(|commit| self.has(commit, wording));
            releases.iter().rposition(|release| release.commit != self.head).filter(|_| !can_be_found)
        });
        let name = |index| name_at(releases, index);
        ((!releases.is_empty()).then(|| name(last)), name(last.map(|last| last + 1)))
    }
}

fn pieces(message: &str) -> Vec<String> {
    literals(message).map(squeezed).filter(|piece| !piece.is_empty()).collect()
}

/// `text` without what differs between a message and its source: spaces, quotes, escapes and `+`.
fn squeezed(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    let (mut characters, mut previous) = (text.chars().peekable(), ' ');
    while let Some(character) = characters.next() {
        let is_escape = previous == '\\' && matches!(character, 'n' | 'r' | 't');
        // The `f` of `f"..."` would stand in the middle of a message that is split over lines.
        let is_prefix = character == 'f' && previous == ' ' && matches!(characters.peek(), Some('"' | '\''));
        if (character.is_alphanumeric() || matches!(character, '.' | ',' | ':' | ';' | '!' | '?' | '-'))
            && !is_escape
            && !is_prefix
        {
            squeezed.push(character);
        }
        previous = character;
    }
    squeezed
}

fn has_pieces(text: &str, pieces: &[String]) -> bool {
    starts_of(pieces, text).next().is_some()
}

/// Calls `run` with a lookup in the releases of `checkout`, or with none if it has no commit.
pub fn with_lookup(checkout: &Checkout, run: impl FnOnce(Option<&mut Lookup>)) {
    let (Some(git), Some(head)) = (&checkout.git, &checkout.commit) else { return run(None) };
    let releases = Releases::of(git, &head.sha, &checkout.repo, None);
    run(Some(&mut Lookup::new(&releases, &head.sha, git.object_reader())));
}

/// The files in which the text of an error in `path` may stand.
pub fn paths<'a>(path: &'a str, facts: &'a CodeFacts) -> impl Iterator<Item = &'a str> {
    std::iter::once(path).chain(facts.locations.iter().map(|other| &*other.file_path))
}
