//! Looks up the events of logs, and counts them by the error that they match or else by their shape.

use std::cmp::Reverse;
use std::path::PathBuf;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::headline::Headline;
use super::logs::{self, Input, Issue};
use crate::console::Console;
use crate::diagnostic::{Failure, shown_path};
use crate::model::ErrorId;
use crate::model::credentials::{self, TextKind};
use crate::render::Site;
use crate::search::{self, Event, Events, Shards};

/// Bounds the memory for a log whose lines all differ.
const MAX_SHAPES: usize = 100_000;
const MAX_SAMPLES: usize = 3;
const MAX_SAMPLE_BYTES: usize = 2000;

#[derive(Default)]
pub struct Tally {
    pub events: usize,
    pub hits: HashMap<ErrorId, Hits>,
    unmatched: HashMap<String, Unmatched>,
}

#[derive(Default)]
pub struct Hits {
    pub count: usize,
    /// The first few events that differ.
    pub samples: Vec<Sample>,
}

#[derive(Serialize)]
pub struct Sample {
    pub source: String,
    text: String,
}

/// Events of one shape that matched no error.
#[derive(Serialize)]
pub struct Unmatched {
    pub count: usize,
    /// The headline of the first of them, as `source` is its place.
    pub text: String,
    pub source: String,
    #[serde(skip)]
    is_failure: bool,
}

impl Tally {
    pub fn of(site: &Site, paths: &[PathBuf], console: Console) -> Result<Self, Failure> {
        let (shards, mut tally) = (Shards::of(site.search_index()), Self::default());
        for path in paths {
            logs::read(path, console, &mut |input| match input {
                // An event counts for its best match alone, so a cause is not outnumbered by what wraps many causes.
                Input::Log(path, events) => search::match_events(&shards, events, |event, hits| {
                    let source = || format!("{}:{}", shown_path(path), event.line);
                    tally.events += event.count;
                    match hits.first() {
                        Some(hit) => {
                            tally
                                .hits
                                .entry(hit.entry.id)
                                .or_default()
                                .add(event.count, || (source(), event.text()));
                        }
                        None => tally.add_unmatched(&event, source),
                    }
                }),
                Input::Issues(issues) => tally.add_issues(&shards, issues),
            })?;
        }
        Ok(tally)
    }

    /// An issue counts once, however many events it quotes.
    fn add_issues(&mut self, shards: &Shards, issues: Vec<Issue>) -> Result<(), Failure> {
        let best_match = |issue: &Issue| {
            let hits = search::search_text(shards, &issue.text, 1)?;
            Ok(hits.first().filter(|hit| hit.is_match()).map(|hit| hit.entry.id))
        };
        let matches: Vec<Option<ErrorId>> =
            issues.par_iter().map(best_match).collect::<Result<_, Failure>>()?;
        for (Issue { text, source }, id) in issues.into_iter().zip(matches) {
            self.events += 1;
            if let Some(id) = id {
                self.hits.entry(id).or_default().add(1, || (source, text));
            } else if let Some(event) = Events::of(&text).max_by_key(|event| event.level) {
                self.add_unmatched(&event, || source);
            }
        }
        Ok(())
    }

    fn add_unmatched(&mut self, event: &Event, source: impl FnOnce() -> String) {
        let Some(headline) = Headline::of(event) else { return };
        // Forget the rarest shapes until there is room for as many again.
        if self.unmatched.len() >= MAX_SHAPES {
            let mut least = 1;
            while self.unmatched.len() > MAX_SHAPES / 2 {
                self.unmatched.retain(|_, unmatched| unmatched.count > least);
                least *= 2;
            }
        }
        let (shape, Headline { text, is_failure }) = (headline.shape(), headline);
        let first = || Unmatched { count: 0, text, source: source(), is_failure };
        self.unmatched.entry(shape).or_insert_with(first).count += event.count;
    }

    /// Those that came more than once: failures before other lines, and then the most frequent first.
    pub fn frequent_unmatched(&self) -> Vec<&Unmatched> {
        let mut frequent: Vec<&Unmatched> = self.unmatched.values().filter(|it| it.count > 1).collect();
        frequent.sort_by_key(|it| (Reverse((it.is_failure, it.count)), &it.text));
        frequent
    }
}

impl Hits {
    /// `sample` gives the source and the text.
    fn add(&mut self, count: usize, sample: impl FnOnce() -> (String, String)) {
        self.count += count;
        if self.samples.len() < MAX_SAMPLES {
            let (source, text) = sample();
            self.samples
                .push(Sample { source, text: head_and_tail(&credentials::mask(text.trim(), TextKind::Log)) });
        }
    }
}

/// The error is at the start of some traces, and at the end of others.
fn head_and_tail(text: &str) -> String {
    if text.len() <= MAX_SAMPLE_BYTES {
        return text.to_owned();
    }
    let (head, tail) = (MAX_SAMPLE_BYTES / 2, text.len() - MAX_SAMPLE_BYTES / 2);
    format!("{}\n…\n{}", &text[..text.floor_char_boundary(head)], &text[text.ceil_char_boundary(tail)..])
}
