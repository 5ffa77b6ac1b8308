//! Tells apart the messages in output that has neither times nor levels, as that of a build or a command has.
//!
//! Nothing in such lines says where a message ends, but the site's messages do. So each line is an event of its own,
//! unless a known message runs on into it: one that has line breaks, or one that a terminal wrapped.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use foldhash::HashSet;

use super::constants::LIBRARY_EVIDENCE;
use super::events::Event;
use super::near::Alignment;
use super::query::Query;
use super::shards::Shards;
use super::template::{Match, Template};
use crate::diagnostic::Failure;

/// `events` with their plain lines set apart, each with its place in the log and its final level.
pub fn separated(
    shards: &Shards,
    mut events: impl Iterator<Item = Result<Event, Failure>>,
) -> impl Iterator<Item = Result<Event, Failure>> {
    let (mut ready, mut place) = (VecDeque::new(), 0);
    let mut next = move || {
        if ready.is_empty() {
            let Some(event) = events.next().transpose()? else { return Ok(None) };
            match starts(shards, &event)? {
                starts if starts.is_empty() => ready.push_back(event),
                starts => ready.extend(event.cut_at(&starts)),
            }
        }
        place += 1;
        Ok(ready.pop_front().map(|event| event.settled(place)))
    };
    std::iter::from_fn(move || next().transpose())
}

/// The lines of `event` at which another one starts.
fn starts(shards: &Shards, event: &Event) -> Result<BTreeSet<usize>, Failure> {
    let mut starts = event.possible_starts();
    if starts.is_empty() {
        return Ok(starts);
    }
    let query = Query::new(event, false);
    let anchors = HashSet::from_iter(query.anchors(&shards.manifest.anchors));
    for shard in BTreeSet::from_iter(anchors.iter().map(|&anchor| shards.of_anchor(anchor))) {
        let wordings = shards.entries(shard)?.iter().flat_map(|entry| &entry.wordings);
        let anchored = wordings.filter(|wording| wording.anchor.is_some_and(|it| anchors.contains(&it)));
        for span in anchored.flat_map(|wording| spans_of_message(&query, &wording.parts)) {
            for line in query.line_at(span.start).number..query.line_at(span.end - 1).number {
                starts.remove(&(line + 1));
            }
        }
    }
    Ok(starts)
}

/// Where the log has the message with `parts`. One of several lines may be there in part, or in other words.
fn spans_of_message(query: &Query, parts: &[impl AsRef<str>]) -> Vec<Range<usize>> {
    let found = Template::new(parts).find_all(query);
    if found.is_empty() && parts.iter().any(|part| part.as_ref().trim().contains('\n')) {
        let alignment = Alignment::new(query, parts);
        return Vec::from_iter(alignment.is_near().then(|| alignment.span()));
    }
    // A value at the end is on a line of its own only if the message says so, as `Refused.\n%s` does.
    let ends_below =
        matches!(parts, [.., before, _, last] if before.as_ref().ends_with('\n') && last.as_ref().is_empty());
    let span = |found: &Match| {
        found.span.start..found.values.last().filter(|_| ends_below).map_or(found.span.end, |value| value.end)
    };
    found.iter().filter(|found| found.bounds > 0 && found.evidence >= LIBRARY_EVIDENCE).map(span).collect()
}
