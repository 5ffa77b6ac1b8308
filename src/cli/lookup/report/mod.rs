//! What `lookup` prints. A guess is never shown as a match, and no text of a record or of the log can
//! act on the terminal or the comment that it ends up in.

mod human;
mod markdown;
mod prose;

use std::path::Path;

use prose::Prose;
use serde::Serialize;
use url::Url;

use crate::model::{ErrorId, History};
use crate::route::Route;
use crate::search::{Hit, Label, Piece};
use crate::text::single_spaced;

pub struct Report {
    /// Best first.
    answers: Vec<Answer>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    id: ErrorId,
    repo: String,
    message: String,
    url: String,
    #[serde(rename = "match")]
    label: Label,
    values: Vec<String>,
    /// The wording that matched, which may be a former one.
    matched: Option<String>,
    since: Option<String>,
    removed_in: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least_since: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least_until: Option<String>,
    /// How many events of the log have it, if several do.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    /// The wording that was found, with the values in it. A near match has its difference marked.
    #[serde(skip)]
    filled: String,
    #[serde(skip)]
    is_tied: bool,
    #[serde(skip)]
    is_incidental: bool,
    #[serde(skip)]
    may_be_foreign: bool,
    #[serde(skip)]
    is_near: bool,
    #[serde(skip)]
    is_wrapper: bool,
    /// What the releases say of that wording and of the error.
    #[serde(skip)]
    releases: Vec<String>,
    /// The library, severity, code, class and file.
    #[serde(skip)]
    facts: Vec<String>,
    #[serde(skip)]
    prose: Prose,
}

/// The answers by their part in the report.
struct Outline<'a> {
    best: Option<&'a Answer>,
    /// What wrapped the best match, innermost first.
    wrappers: Vec<&'a Answer>,
    matches: Vec<&'a Answer>,
    near: Vec<&'a Answer>,
    guesses: Vec<&'a Answer>,
}

const NO_MATCH: &str = "No documented error matches this text.";
const WRAPPERS: &str = "Wrapped by:";
const MATCHES: &str = "Also matching:";
const NEAR: &str = "Nearly the same message, with [-what yours lacks-] and {+what it adds+}:";
const GUESSES: &str = "Only similar in their words:";

impl Report {
    /// `site` is an absolute path.
    pub fn new(hits: Vec<Hit>, site: &Path, base_url: Option<&str>) -> Self {
        Self { answers: hits.iter().map(|hit| Answer::new(hit, &hits, site, base_url)).collect() }
    }

    pub fn has_match(&self) -> bool {
        self.answers.iter().any(Answer::is_match)
    }

    /// Why an issue is better left unanswered, if only an error that `must_be_explained` may answer it.
    pub fn doubt(&self, must_be_explained: bool) -> Option<&'static str> {
        let Outline { best, wrappers, .. } = self.outline();
        // What wrapped the error is about the same failure. Another match is not.
        let mut candidates = [best?].into_iter().chain(wrappers);
        match candidates.find(|answer| !must_be_explained || answer.prose.is_explained()) {
            None => Some("the best match has no explanation"),
            Some(answer) if answer.is_tied => Some("several errors fit about equally"),
            Some(answer) if answer.is_incidental => {
                Some("only a warning or a remark matches, and not the error")
            }
            Some(answer) if answer.may_be_foreign => Some("another project may have printed the message"),
            Some(_) => None,
        }
    }

    pub fn keep_explained(&mut self) {
        self.answers.retain(|answer| answer.prose.is_explained());
    }

    pub fn truncate(&mut self, limit: usize) {
        self.answers.truncate(limit);
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.answers).expect("answers are plain data")
    }

    fn outline(&self) -> Outline<'_> {
        let best = self.answers.iter().find(|answer| answer.is_match());
        let others = self.answers.iter().filter(|answer| best.is_none_or(|best| best.id != answer.id));
        let (wrappers, others): (Vec<_>, Vec<_>) =
            others.partition(|answer| answer.is_wrapper && answer.is_match());
        let (matches, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|answer| answer.is_match());
        let (near, guesses) = others.into_iter().partition(|answer| answer.is_near);
        Outline { best, wrappers, matches, near, guesses }
    }
}

impl Answer {
    fn new(hit: &Hit, all: &[Hit], site: &Path, base_url: Option<&str>) -> Self {
        let (entry, wording) = (&hit.entry, hit.found_wording());
        let route = Route::parse_error(&entry.url).unwrap_or_else(Route::home);
        let url = match base_url {
            Some(base) => format!("{}/{route}", base.trim_end_matches('/')),
            None => Url::from_file_path(site.join(&*route.file())).map(String::from).unwrap_or_default(),
        };
        let facts = [Some(&entry.repo), Some(&entry.severity), entry.code.as_ref(), entry.class.as_ref()];
        let facts = facts.into_iter().flatten().map(|fact| fact.to_string());
        Self {
            id: entry.id,
            repo: entry.repo.to_string(),
            message: entry.wordings[0].parts.concat(),
            url,
            label: hit.label,
            values: hit.values.clone(),
            matched: (hit.label != Label::Words).then(|| wording.parts.concat()),
            since: entry.since.as_deref().map(str::to_owned),
            removed_in: entry.removed_in.as_deref().map(str::to_owned),
            at_least_since: entry.at_least_since.as_deref().map(str::to_owned),
            at_least_until: entry.at_least_until.as_deref().map(str::to_owned),
            filled: filled(hit),
            is_tied: hit.is_tied,
            is_incidental: hit.is_incidental,
            may_be_foreign: hit.may_be_foreign,
            count: (hit.count > 1).then_some(hit.count),
            is_near: hit.difference.is_some(),
            is_wrapper: hit.is_wrapper,
            releases: releases(hit),
            facts: facts
                .chain(place(hit, all))
                .chain((hit.count > 1).then(|| format!("{} times", hit.count)))
                .collect(),
            prose: Prose::read(site, entry.id).unwrap_or_default(),
        }
    }

    fn is_match(&self) -> bool {
        self.label != Label::Words
    }
}

fn filled(hit: &Hit) -> String {
    let parts = &hit.found_wording().parts;
    let value = |number: usize| {
        hit.values
            .get(number)
            .filter(|value| !value.is_empty())
            .map_or(&*parts[2 * number + 1], String::as_str)
    };
    let piece = |piece: &Piece| match piece {
        Piece::Same(text) => text.clone(),
        Piece::Dropped(text) => format!("[-{text}-]"),
        Piece::Added(text) => format!("{{+{text}+}}"),
        Piece::Value(number) => value(*number).to_owned(),
    };
    match &hit.difference {
        Some(pieces) => pieces.iter().map(piece).collect(),
        None => parts
            .iter()
            .enumerate()
            .map(|(at, part)| if at % 2 == 1 { value(at / 2) } else { part })
            .collect(),
    }
}

/// Says when the wording or the error ended, never that an upgrade ends the cause.
fn releases(hit: &Hit) -> Vec<String> {
    let reworded = (hit.wording > 0).then(|| match hit.found_wording().until.as_deref() {
        Some(release) if release != History::UNRELEASED => format!("worded like this until {release}"),
        _ => "worded like this earlier".to_owned(),
    });
    let removed = hit.entry.removed_in.as_deref().map(|release| match release {
        History::UNRELEASED => "removed after the latest release".to_owned(),
        _ => format!("last raised before {release}"),
    });
    let last_seen = hit.entry.at_least_until.as_deref().map(|release| match release {
        History::UNRELEASED => "not found in the latest code".to_owned(),
        _ => format!("raised at least until {release}"),
    });
    reworded.into_iter().chain(removed.or(last_seen)).collect()
}

/// The file and line that the trace names, or else the first that raise the error,
/// with the folders where another hit has a file of that name elsewhere.
fn place(hit: &Hit, all: &[Hit]) -> Option<String> {
    let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
    let own = hit.entry.places.get(hit.place)?;
    let mut others = all.iter().filter_map(|other| other.entry.places.get(other.place));
    let is_ambiguous = others.any(|other| other.path != own.path && name(&other.path) == name(&own.path));
    let file = if is_ambiguous { own.path.to_string() } else { name(&own.path) };
    Some(own.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
}

/// `text` on one line, cut to `length` characters.
fn one_line(text: &str, length: usize) -> String {
    let mut line = single_spaced(text);
    if let Some((end, _)) = line.char_indices().nth(length) {
        line.replace_range(end.., "…");
    }
    line
}
