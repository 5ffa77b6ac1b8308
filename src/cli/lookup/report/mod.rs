//! What `lookup` prints. A guess is never shown as a match, and no text of a record or of the log can
//! act on the terminal or the comment that it ends up in.

mod human;
mod markdown;

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::model::ErrorId;
use crate::route::Route;
use crate::search::{Hit, Label};

/// How many of a record's solutions are shown.
const FIXES: usize = 3;

pub struct Report {
    /// Best first.
    answers: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    id: ErrorId,
    repo: String,
    message: String,
    url: String,
    #[serde(rename = "match")]
    label: Label,
    values: Vec<String>,
    /// The message with the values in it.
    #[serde(skip)]
    filled: String,
    /// The library, severity, code and class.
    #[serde(skip)]
    facts: Vec<String>,
    #[serde(skip)]
    prose: Prose,
}

#[derive(Default, Deserialize)]
struct Prose {
    documentation: Option<String>,
    solutions: Vec<String>,
}

impl Report {
    /// `site` is an absolute path.
    pub fn new(hits: Vec<Hit>, site: &Path, base_url: Option<&str>) -> Self {
        Self { answers: hits.into_iter().map(|hit| Answer::new(hit, site, base_url)).collect() }
    }

    pub fn has_match(&self) -> bool {
        self.answers.iter().any(Answer::is_match)
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.answers).expect("answers are plain data")
    }

    /// The best match, and the other answers.
    fn split(&self) -> (Option<&Answer>, Vec<&Answer>) {
        let best = self.answers.iter().find(|answer| answer.is_match());
        (best, self.answers.iter().filter(|answer| best.is_none_or(|best| best.id != answer.id)).collect())
    }
}

impl Answer {
    fn new(Hit { entry, label, values }: Hit, site: &Path, base_url: Option<&str>) -> Self {
        let route = Route::parse_error(&entry.url).unwrap_or_else(Route::home);
        let url = match base_url {
            Some(base) => format!("{}/{route}", base.trim_end_matches('/')),
            None => Url::from_file_path(site.join(&*route.file())).map(String::from).unwrap_or_default(),
        };
        let value = |place: usize| values.get(place / 2).filter(|value| place % 2 == 1 && !value.is_empty());
        let filled =
            entry.parts.iter().enumerate().map(|(place, part)| value(place).map_or(&**part, String::as_str));
        let facts = [Some(&entry.repo), Some(&entry.severity), entry.code.as_ref(), entry.class.as_ref()];
        Self {
            id: entry.id,
            repo: entry.repo.to_string(),
            message: entry.parts.concat(),
            url,
            label,
            filled: filled.collect(),
            facts: facts.into_iter().flatten().map(|fact| fact.to_string()).collect(),
            prose: Prose::read(site, entry.id).unwrap_or_default(),
            values,
        }
    }

    fn is_match(&self) -> bool {
        self.label != Label::Words
    }
}

impl Prose {
    /// A site need not have its records as JSON.
    fn read(site: &Path, id: ErrorId) -> Option<Self> {
        #[derive(Deserialize)]
        struct Envelope {
            record: Prose,
        }

        let json = fs::read(site.join(Route::record_json(id).as_str())).ok()?;
        let mut prose = serde_json::from_slice::<Envelope>(&json).ok()?.record;
        prose.solutions.truncate(FIXES);
        Some(prose)
    }
}

/// `text` on one line, cut to `length` characters.
fn one_line(text: &str, length: usize) -> String {
    let mut line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(length) {
        line.replace_range(end.., "…");
    }
    line
}
