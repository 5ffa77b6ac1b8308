//! The releases that raise an error, and its former wordings, as they stand under its message.
//! Nothing here says that an upgrade fixes the cause: a removed error may have become another one.

use askama::Template;

use super::message;
use crate::collection::Entry;
use crate::model::{FormerMessage, History};
use crate::render::html::Html;
use crate::render::strings::{Sentence, Strings};
use crate::text::NaturalOrder;

#[derive(Template)]
#[template(path = "error/history.html")]
pub struct HistoryView<'a> {
    since: Option<Sentence<'a>>,
    removed: Option<Sentence<'a>>,
    /// Each with the sentence that introduces it, the latest first.
    former_messages: Vec<(Sentence<'a>, Html)>,
}

impl<'a> HistoryView<'a> {
    /// `None` where the record says nothing of releases.
    pub fn new(strings: &'a Strings, entry: &Entry, history: &History) -> Option<Self> {
        let since = history.since.as_deref().map(|release| match release {
            History::UNRELEASED => strings.not_released_yet.sentence(),
            _ if history.removed_in.is_some() => strings.first_raised_in.with("release", release),
            _ => strings.raised_since.with("release", release),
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
            removed: history.removed_in.as_deref().map(|release| match release {
                History::UNRELEASED => strings.removed_after_last_release.sentence(),
                _ => strings.last_raised_before.with("release", release),
            }),
            former_messages: former.into_iter().rev().map(wording).collect(),
        })
    }
}

/// From the oldest release to the newest, with what is not released last.
fn release_order(release: &str) -> impl Ord {
    (release == History::UNRELEASED, NaturalOrder(release))
}
