//! Searches each event of a log, and ranks their hits together: what ended the run first, and a repeated error once.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::constants::{LEADING_EVENTS, MAX_GUESSES};
use super::events::Event;
use super::log_line::{self, Level};
use super::plain_output::separated;
use super::query::Query;
use super::rank::{self, Hit, Standing};
use super::shards::Shards;
use super::stream::Events;
use super::text::Text;
use crate::diagnostic::Failure;
use crate::model::ErrorId;

/// Events wait until there are this many or they hold this much text, and are then matched on all threads.
const BATCH_EVENTS: usize = 20_000;
const BATCH_BYTES: usize = 4 << 20;

/// Gives `sink` each of `events` with its matches, best first and without guesses, in bounded memory. Events close
/// together that differ only in their times come once, with their count.
pub fn match_events(
    shards: &Shards,
    events: impl Iterator<Item = Result<Event, Failure>>,
    sink: impl FnMut(Event, Vec<Hit>),
) -> Result<(), Failure> {
    match_each(shards, separated(shards, events), sink)
}

fn match_each(
    shards: &Shards,
    events: impl Iterator<Item = Result<Event, Failure>>,
    mut sink: impl FnMut(Event, Vec<Hit>),
) -> Result<(), Failure> {
    let mut events = events.peekable();
    while events.peek().is_some() {
        let (mut batch, mut places, mut bytes) = (Vec::<Event>::new(), HashMap::default(), 0);
        while batch.len() < BATCH_EVENTS && bytes < BATCH_BYTES {
            let Some(event) = events.next().transpose()? else { break };
            // A quiet event is dismissed faster than it is compared.
            let place = match event.level {
                Level::Quiet => batch.len(),
                _ => *places.entry(log_line::without_times(&event.text)).or_insert(batch.len()),
            };
            if let Some(same) = batch.get_mut(place) {
                (same.count, same.last) = (same.count + 1, event.last);
            } else {
                bytes += event.text.len();
                batch.push(event);
            }
        }
        let hits = batch.par_iter().map_init(Text::default, |text, event| matches(shards, event, text));
        let hits: Vec<Vec<Hit>> = hits.collect::<Result<_, Failure>>()?;
        batch.into_iter().zip(hits).for_each(|(event, hits)| sink(event, hits));
    }
    Ok(())
}

/// `text` is a buffer.
fn matches(shards: &Shards, event: &Event, text: &mut Text) -> Result<Vec<Hit>, Failure> {
    if event.level <= Level::Remark {
        text.read(&event.text);
        if !shards.may_match(text)? {
            return Ok(Vec::new());
        }
    }
    let mut hits = rank::search_event(shards, &Query::new(event, false), 1, false)?;
    hits.retain(Hit::is_match);
    Ok(hits)
}

/// The `limit` best hits for a text that is in memory.
pub fn search_text(shards: &Shards, text: &str, limit: usize) -> Result<Vec<Hit>, Failure> {
    search(shards, Events::of(text).map(Ok), limit)
}

/// Greater comes first. After the hit's standing come its event's level and place, and its own place in the event.
type Rank = (Standing, Level, usize, Reverse<usize>);

/// The best hit of each error.
#[derive(Default)]
struct Found(HashMap<ErrorId, (Rank, Hit)>);

impl Found {
    fn add(&mut self, event: &Event, hits: Vec<Hit>) {
        for (place, mut hit) in hits.into_iter().enumerate() {
            let rank = (hit.standing, event.level, event.last, Reverse(place));
            hit.count = event.count;
            if self.0.get(&hit.entry.id).is_none_or(|(known, _)| *known < rank) {
                self.0.insert(hit.entry.id, (rank, hit));
            }
        }
    }
}

/// The matches of one part of a log: its quiet events, or all the others.
#[derive(Default)]
struct Matches {
    found: Found,
    counts: HashMap<ErrorId, usize>,
    best: Option<(Standing, Event)>,
}

impl Matches {
    fn add(&mut self, event: &Event, hits: Vec<Hit>) {
        let Some(standing) = hits.first().map(|hit| hit.standing) else { return };
        let rank = (standing, event.level, event.last);
        if self.best.as_ref().is_none_or(|(standing, best)| (*standing, best.level, best.last) < rank) {
            self.best = Some((standing, event.clone()));
        }
        hits.iter().for_each(|hit| *self.counts.entry(hit.entry.id).or_default() += event.count);
        self.found.add(event, hits);
    }
}

/// The `limit` best hits for a log.
pub fn search(
    shards: &Shards,
    events: impl Iterator<Item = Result<Event, Failure>>,
    limit: usize,
) -> Result<Vec<Hit>, Failure> {
    let mut events = separated(shards, events).peekable();
    let Some(first) = events.next().transpose()? else { return Ok(Vec::new()) };
    let is_alone = events.peek().is_none();
    let (mut loud, mut quiet, mut leading) = (Matches::default(), Matches::default(), Vec::new());
    if is_alone {
        leading.push(first);
    } else {
        match_each(shards, std::iter::once(Ok(first)).chain(events), |event, hits| {
            if event.level == Level::Quiet { &mut quiet } else { &mut loud }.add(&event, hits);
            let place = leading.partition_point(|it: &Event| (it.level, it.last) > (event.level, event.last));
            leading.insert(place, event);
            leading.truncate(LEADING_EVENTS);
        })?;
    }

    // Guesses come only from the event with the best match or, if there is none, from those that rank first.
    let Matches { mut found, counts, best } = if loud.best.is_some() { loud } else { quiet };
    let highest = leading.first().map_or(Level::Quiet, |event| event.level);
    let has_trace = leading.iter().any(|event| event.has_frames && event.level >= Level::Error);
    let is_incidental = |level| match level {
        Level::Quiet => highest > Level::Quiet,
        Level::Remark | Level::Warning => highest >= Level::Error,
        Level::Plain => has_trace,
        Level::Error | Level::Fatal => false,
    };
    if let Some((_, event)) = best {
        found.0.retain(|_, ((_, _, last, _), _)| *last != event.last);
        leading = vec![event];
    }
    for event in &leading {
        found.add(event, rank::search_event(shards, &Query::new(event, is_alone), limit, true)?);
    }
    let mut found: Vec<_> = found.0.into_values().collect();
    found.sort_by_key(|(rank, _)| Reverse(*rank));
    let mut guesses = 0;
    found.retain(|(_, hit)| {
        guesses += usize::from(!hit.is_match());
        is_alone || hit.is_match() || guesses <= MAX_GUESSES
    });
    let counted = |((_, level, ..), hit): (Rank, Hit)| Hit {
        count: *counts.get(&hit.entry.id).unwrap_or(&hit.count),
        is_incidental: is_incidental(level),
        ..hit
    };
    Ok(found.into_iter().take(limit).map(counted).collect())
}
