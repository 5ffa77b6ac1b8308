//! The releases that raise an error, and its former wordings, as they stand under its message.
//! Nothing here says that an upgrade fixes the cause: a removed error may have become another one.

use askama::Template;

use super::layout::Layout;
use super::message;
use crate::collection::Entry;
use crate::model::{FormerMessage, History};
use crate::render::Site;
use crate::render::html::Html;
use crate::render::strings::Sentence;
use crate::text::NaturalOrder;

#[derive(Template)]
#[template(path = "error/history.html")]
pub struct HistoryView<'a> {
    since: Option<Sentence<'a>>,
    removed: Option<Sentence<'a>>,
    /// The address and the message of the error that is likely raised in its place.
    successor: Option<(Sentence<'a>, String, Html)>,
    /// Each with the sentence that introduces it, the latest first.
    former_messages: Vec<(Sentence<'a>, Html)>,
}

impl<'a> HistoryView<'a> {
    /// `None` where the record says nothing of releases.
    pub fn new(site: &'a Site, layout: &Layout, entry: &Entry, history: &History) -> Option<Self> {
        let strings = &site.strings;
        let since = history.since.as_deref().map(|release| match release {
            History::UNRELEASED => strings.not_released_yet.sentence(),
            _ if history.has_ended() => strings.first_raised_in.with("release", release),
            _ => strings.raised_since.with("release", release),
        });
        let since = since.or_else(|| {
            Some(strings.raised_at_least_since.with("release", history.at_least_since.as_ref()?))
        });
        let removed = history.removed_in.as_deref().map(|release| match release {
            History::UNRELEASED => strings.removed_after_last_release.sentence(),
            _ => strings.last_raised_before.with("release", release),
        });
        let last_seen = history.at_least_until.as_deref().map(|release| match release {
            History::UNRELEASED => strings.no_longer_found.sentence(),
            _ => strings.raised_at_least_until.with("release", release),
        });
        let successor = successor(site, entry, history).map(|other| {
            let text = message::marked_by(other.label(), other.placeholder_style(), None);
            (strings.likely_successor.sentence(), layout.link(&other.route), text)
        });
        let mut former: Vec<&FormerMessage> = history.former_messages.iter().collect();
        former.sort_by_cached_key(|former| former.until.as_deref().map(release_order));
        let wording = |former: &FormerMessage| {
            let sentence = match former.until.as_deref() {
                None => strings.formerly_worded.sentence(),
                Some(History::UNRELEASED) => strings.worded_until_unreleased.sentence(),
                Some(release) => strings.worded_until.with("release", release),
            };
            (sentence, message::marked_by(&former.error_message, entry.placeholder_style(), None))
        };
        (*history != History::default()).then(|| Self {
            since,
            removed: removed.or(last_seen),
            successor,
            former_messages: former.into_iter().rev().map(wording).collect(),
        })
    }
}

/// The listed error of the same library that has the `successor` as its message, code or former wording.
fn successor<'a>(site: &'a Site, entry: &Entry, history: &History) -> Option<&'a Entry> {
    let name = history.successor.as_deref().filter(|_| history.has_ended())?;
    let library = &site.collection.entries[site.collection.libraries[entry.library].errors.clone()];
    let others = || library.iter().filter(|other| other.id != entry.id && !other.is_unlisted);
    let had_wording = |other: &&Entry| {
        other
            .public_history()
            .is_some_and(|its| its.former_messages.iter().any(|old| old.error_message == name))
    };
    others()
        .find(|other| &*other.message == name || other.code.as_deref() == Some(name))
        .or_else(|| others().find(had_wording))
}

/// From the oldest release to the newest, with what is not released last.
fn release_order(release: &str) -> impl Ord {
    (release == History::UNRELEASED, NaturalOrder(release))
}
