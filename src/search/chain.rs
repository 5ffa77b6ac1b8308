//! Compares the hits of one event with each other.
//!
//! 1. A hit gives way to one that explains its text better: a longer code, the code before it, a near match.
//! 2. The best hit of each passage of the log joins the chain. A lesser one for the same text is only a guess.
//! 3. The chain is ordered: a cause before what wrapped it.

use std::ops::Range;

use super::bounds::starts_message;
use super::constants::{
    CUT_OFF_LETTERS, LEAST_EVIDENCE, LIBRARY_EVIDENCE, MAX_CHAIN_LENGTH, NEAR_LETTERS, STRONG_EVIDENCE,
};
use super::format::CodeKind;
use super::near::Piece;
use super::query::Query;
use super::recognise::{Label, Ranked, Tier};
use super::template::{Match, overlap};

/// Lowers each hit whose text another explains better.
pub fn give_way(query: &Query, hits: &mut [Ranked]) {
    let lowered: Vec<_> =
        hits.iter().map(|hit| hits.iter().find_map(|other| lowered_by(query, hit, other))).collect();
    for (hit, lowered) in hits.iter_mut().zip(lowered) {
        if let Some(label) = lowered {
            (hit.tier, hit.label) = (Tier::ShortTemplate, label);
        }
    }
}

/// The label that is left to `hit`, if it gives way to `other`.
fn lowered_by(query: &Query, hit: &Ranked, other: &Ranked) -> Option<Label> {
    if hit.tier > Tier::Code || hit.tier == Tier::Exact || hit.entry.id == other.entry.id {
        return None;
    }
    let depth = |at: usize| query.line_at(at).depth;
    match (&hit.code, &hit.found, &other.code, &other.near) {
        // `UNRESOLVED_COLUMN` in `UNRESOLVED_COLUMN.WITH_SUGGESTION`.
        (Some(code), _, Some(longer), _) if overlap(code, longer) && code.len() < longer.len() => {
            Some(hit.label)
        }
        // One code has several messages, and the log has the other's.
        (Some(code), None, Some(same), _) if code == same && other.label == Label::Pattern => {
            Some(Label::Words)
        }
        // A compiler explains an error with the messages of others, but prints only its own code.
        (None, Some(found), Some(code), _) if code.start < found.span.start => {
            let lacks_own_code = hit.entry.code_anchor.is_some_and(|(_, kind)| kind != CodeKind::Shared);
            let is_same_error =
                hit.entry.repo == other.entry.repo && depth(code.start) == depth(found.span.start);
            let is_close = query.text.line(found.span.start) - query.text.line(code.start) <= 2;
            (lacks_own_code && is_same_error && is_close).then_some(hit.label)
        }
        // `Cannot commit: {}` fits a longer message that was reworded.
        (None, Some(found), _, Some(near)) if overlap(&found.longest, &near.span) => {
            // Its placeholder has swallowed the fixed words of a message that was cut off.
            let words = found.places.iter().flat_map(|place| query.text.words(place.clone()));
            if near.is_cut_off && near.letters >= words.map(|word| word.len()).sum::<usize>() + LEAST_EVIDENCE
            {
                return Some(Label::Words);
            }
            let is_outdone = found.evidence < 2 * STRONG_EVIDENCE && near.letters >= 2 * found.length;
            (is_outdone && near.span.start >= found.span.start).then_some(Label::Words)
        }
        _ => None,
    }
}

/// Sets the place in the chain of those `hits` that are in it. They are sorted, best first.
pub fn order(query: &Query, hits: &mut [Ranked]) {
    let mut chain = members(query, hits);
    let Some(&(best, _)) = chain.first() else { return };
    let (log, tier) = (&query.text, hits[best].tier);
    for (member, span) in &chain {
        // Within a line, as in Go, each error wraps the next. A code names an error, and wraps none.
        let wrappers: Vec<&Range<usize>> = chain
            .iter()
            .filter(|(other, _)| hits[*member].tier != Tier::Code && hits[*other].tier != Tier::Code)
            .map(|(_, other)| other)
            .filter(|other| other.start < span.start && log.line(other.start) == log.line(span.start))
            .collect();
        let is_of_library = chain.iter().any(|(other, _)| {
            hits[*other].label != Label::Words && hits[*other].entry.repo == hits[*member].entry.repo
        });
        let (hit, line) = (&mut hits[*member], query.line_at(span.start));
        hit.cause = Some((!line.is_minor, line.depth, wrappers.len()));
        let Some(found) = &mut hit.found else { continue };
        if let Some(end) = wrappers.iter().map(|wrapper| wrapper.end).max() {
            found.start_after(log, end);
        }
        let is_plain = found.is_bounded() && !found.is_altered && !found.is_loose && !hit.is_doubtful;
        if hit.label == Label::Words && is_of_library && is_plain && found.evidence >= LIBRARY_EVIDENCE {
            hit.label = Label::Pattern;
        }
    }

    chain.iter().for_each(|(member, _)| hits[*member].tier = tier);
    chain.retain(|(member, _)| hits[*member].label != Label::Words);
    drop_bare_wrappers(query, hits, &chain);
    chain.retain(|(member, _)| hits[*member].label != Label::Words);
    let rank = |hit: &Ranked| (hit.entry.removed_in.is_none(), hit.cause);
    let Some((root, place)) = chain.iter().rev().max_by_key(|(member, _)| rank(&hits[*member])) else {
        return;
    };
    let root = hits[*root].cause;
    for (member, span) in &chain {
        let hit = &mut hits[*member];
        hit.is_wrapper = hit.cause.zip(root).is_some_and(|(own, root)| {
            let is_before = own.2 < root.2 && log.line(span.start) == log.line(place.start);
            own.0 == root.0 && (own.1 < root.1 || is_before)
        });
    }
}

/// A removed error comes after every present match. So that a mere prefix such as `Store error: {}` does not take its
/// place that way, the prefix is only a guess.
fn drop_bare_wrappers(query: &Query, hits: &mut [Ranked], chain: &[(usize, Range<usize>)]) {
    for (member, span) in chain {
        let wraps_removed = chain.iter().any(|(other, place)| {
            hits[*other].entry.removed_in.is_some()
                && span.end <= place.start
                && query.text.line(span.end - 1) == query.text.line(place.start)
        });
        let hit = &mut hits[*member];
        let is_short = hit.found.as_ref().is_some_and(|found| found.evidence < STRONG_EVIDENCE);
        if wraps_removed && is_short && hit.code.is_none() && hit.entry.removed_in.is_none() {
            hit.label = Label::Words;
        }
    }
}

/// Labels the best near match a match if there is no other, in two cases. It has every word of a long message:
/// Markdown eats backticks, and quotes come and go between releases. Or it is the start of this message alone.
pub fn accept_near(query: &Query, hits: &mut [Ranked]) {
    let mut near_hits =
        hits.iter().enumerate().filter_map(|(place, hit)| Some((place, hit, hit.near.as_ref()?)));
    let Some((place, first, near)) = near_hits.next() else { return };
    let is_only_one = near_hits.next().is_none_or(|(_, second, _)| second.scores[1] < first.scores[1]);
    let is_traced = first.names.file || first.names.own_class;
    let is_respelled = place == 0
        && (is_traced && starts_message(&query.text, near.span.start) || near.letters >= 2 * NEAR_LETTERS)
        && near.pieces.iter().all(|piece| matches!(piece, Piece::Same(_) | Piece::Value(_)));
    let is_its_start = near.is_cut_off && (is_traced || near.letters >= CUT_OFF_LETTERS) && is_only_one;
    if (is_respelled || is_its_start)
        && !first.is_doubtful
        && hits.iter().all(|hit| hit.label == Label::Words)
    {
        hits[place].label = Label::Pattern;
    }
}

/// The best hit of each passage, as its place in `hits` and in the log.
fn members(query: &Query, hits: &mut [Ranked]) -> Vec<(usize, Range<usize>)> {
    let mut chain: Vec<(usize, Range<usize>)> = Vec::new();
    for number in 0..hits.len() {
        let hit = &hits[number];
        let span = match (hit.tier, &hit.found, &hit.code) {
            (Tier::Code, _, Some(code)) => code.clone(),
            (Tier::Template | Tier::ShortTemplate, Some(found), _) => found.span.clone(),
            _ => continue,
        };
        let rival = chain.iter().map(|(member, _)| &hits[*member]).find(|other| {
            hit.found.as_ref().zip(other.found.as_ref()).is_some_and(|(a, b)| a.competes_with(b))
                || hit.code.as_ref().zip(other.code.as_ref()).is_some_and(|(a, b)| overlap(a, b))
        });
        if let Some(rival) = rival {
            let length = |hit: &Ranked| hit.found.as_ref().map_or(0, |found| found.length);
            if hit.code.is_none() && rival.label != Label::Words && length(hit) < length(rival) {
                hits[number].label = Label::Words;
            }
            continue;
        }
        let may_join = match chain.first() {
            // What gave way to a code or to a near match does not come back as its cause.
            _ if hit.tier == Tier::ShortTemplate && hit.label != Label::Words => false,
            None => hit.tier != Tier::ShortTemplate || hits.iter().all(|other| other.tier != Tier::Near),
            Some(_) if hit.label != Label::Words => true,
            Some((best, place)) => {
                hit.found.as_ref().is_some_and(|found| is_likely_link(query, hit, found, &hits[*best], place))
            }
        };
        if may_join && chain.len() < MAX_CHAIN_LENGTH {
            chain.push((number, span));
        }
    }
    chain
}

/// Whether a guess may be a cause or a wrapper of the best hit, which is at `place`. Beside a match it must be of the
/// same library, and must not be as open as `{} not found`.
fn is_likely_link(query: &Query, hit: &Ranked, found: &Match, best: &Ranked, place: &Range<usize>) -> bool {
    let is_linked = query.text.line(found.span.start) == query.text.line(place.start)
        || query.line_at(found.span.start).depth != query.line_at(place.start).depth;
    // In `Bad option: 'x' is not a number`, the wrapper and the quotes show where the value starts and ends.
    let is_after_quoted_value = place.start < found.span.start
        && query.text.is_one_of(found.span.start - 1, "'\"`")
        && found.evidence >= LIBRARY_EVIDENCE;
    let is_open = found.starts_with_value() && !is_after_quoted_value;
    let is_plain = !is_open && !found.is_altered && !found.is_loose && !hit.is_doubtful;
    found.is_bounded()
        && (best.label == Label::Words || is_linked && is_plain && hit.entry.repo == best.entry.repo)
}
