//! Looks up the events of logs, and counts them by the error that they match or else by their shape.

use std::cmp::Reverse;
use std::path::PathBuf;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::headline::{self, Headline};
use super::logs::{self, Event};
use crate::console::Console;
use crate::diagnostic::Failure;
use crate::model::ErrorId;
use crate::render::Site;
use crate::search::{self, Index, Label, Paste, Shards};

/// Events wait until they hold this much text, and are then looked up on all threads.
const BATCH_BYTES: usize = 4 << 20;
/// Bounds the memory for a log whose lines all differ.
const MAX_SHAPES: usize = 100_000;
const MAX_SAMPLES: usize = 3;
const MAX_SAMPLE_BYTES: usize = 2000;
/// The hits to ask for. A guess may rank above a match.
const HITS: usize = 5;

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

/// Events that are the same but for their times are looked up once.
#[derive(Default)]
struct Batch {
    /// The first of each kind, with how many there are.
    events: Vec<(Event, usize)>,
    positions: HashMap<String, usize>,
    bytes: usize,
}

impl Batch {
    fn push(&mut self, event: Event) {
        let words = event.text.split_whitespace().filter(|word| !headline::is_time(word));
        let position =
            *self.positions.entry(words.collect::<Vec<_>>().join(" ")).or_insert(self.events.len());
        match self.events.get_mut(position) {
            Some((_, count)) => *count += 1,
            None => {
                self.bytes += event.text.len() + event.source.len();
                self.events.push((event, 1));
            }
        }
    }
}

impl Tally {
    pub fn of(site: &Site, paths: &[PathBuf], console: Console) -> Result<Self, Failure> {
        let (index, mut tally, mut batch) = (site.search_index(), Self::default(), Batch::default());
        for path in paths {
            logs::read(path, console, &mut |event| {
                batch.push(event);
                if batch.bytes > BATCH_BYTES { tally.add(index, std::mem::take(&mut batch)) } else { Ok(()) }
            })?;
        }
        tally.add(index, batch)?;
        Ok(tally)
    }

    /// An event counts for its best match alone, so a cause is not outnumbered by what wraps many causes.
    fn add(&mut self, index: &Index, batch: Batch) -> Result<(), Failure> {
        let best_match = |shards: &mut Shards, (event, _): &(Event, usize)| {
            let hits = search::search(shards, &Paste::new(&event.text), HITS)?;
            Ok(hits.iter().find(|hit| hit.label != Label::Words).map(|hit| hit.entry.id))
        };
        // Each share of the batch parses the shards again, so there is only one for each thread.
        let share = batch.events.len().div_ceil(rayon::current_num_threads()).max(1);
        let matches = batch.events.par_iter().with_min_len(share).map_init(|| Shards::of(index), best_match);
        let matches: Vec<Option<ErrorId>> = matches.collect::<Result<_, Failure>>()?;
        for ((event, count), id) in batch.events.into_iter().zip(matches) {
            self.events += count;
            match id {
                Some(id) => self.hits.entry(id).or_default().add(event, count),
                None => self.add_unmatched(event, count),
            }
        }
        Ok(())
    }

    fn add_unmatched(&mut self, event: Event, count: usize) {
        let Some(headline) = Headline::of(&event.text) else { return };
        // Forget the rarest shapes until there is room for as many again.
        if self.unmatched.len() >= MAX_SHAPES {
            let mut least = 1;
            while self.unmatched.len() > MAX_SHAPES / 2 {
                self.unmatched.retain(|_, unmatched| unmatched.count > least);
                least *= 2;
            }
        }
        let (shape, Headline { text, is_failure }) = (headline.shape(), headline);
        let first = Unmatched { count: 0, text, source: event.source, is_failure };
        self.unmatched.entry(shape).or_insert(first).count += count;
    }

    /// Those that came more than once: failures before other lines, and then the most frequent first.
    pub fn frequent_unmatched(&self) -> Vec<&Unmatched> {
        let mut frequent: Vec<&Unmatched> = self.unmatched.values().filter(|it| it.count > 1).collect();
        frequent.sort_by_key(|it| (Reverse((it.is_failure, it.count)), &it.text));
        frequent
    }
}

impl Hits {
    fn add(&mut self, Event { text, source }: Event, count: usize) {
        self.count += count;
        if self.samples.len() < MAX_SAMPLES {
            self.samples.push(Sample { source, text: head_and_tail(text.trim()) });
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
