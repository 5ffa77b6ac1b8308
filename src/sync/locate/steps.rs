//! The rules by which a record is found in today's code. Each candidates places for the records that are left.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::target::{StoredExcerpt, Target, guard};
use super::text::Letters;
use super::{Candidate, CodeLocation, Search};
use crate::scan::source::Source;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, plain, skip};

/// From the surest to the least sure.
pub const ALL: [fn(&Search) -> Vec<Candidate>; 11] = [
    untouched,
    same_message,
    same_normalized_message,
    |search| text_in_own_file(search, Some(SIMILAR)),
    |search| moved(search, Some(SIMILAR)),
    reworded,
    reworded_plain,
    |search| text_in_own_file(search, None),
    |search| moved(search, None),
    text_anywhere,
    same_statement,
];

/// Surroundings that are at least this much alike are the same piece of code.
const SIMILAR: f32 = 0.5;

/// A message with fewer letters turns up by chance in a large library.
const MIN_LETTERS: usize = 8;

/// Files that mention messages, and never raise them.
const PROSE_EXTENSIONS: [&str; 9] = ["", "md", "mdx", "rst", "adoc", "txt", "html", "tsv", "snap"];

type Candidates = Vec<(f32, CodeLocation)>;

fn for_each(search: &Search, rule: impl Fn(&Target) -> Candidates + Sync) -> Vec<Candidate> {
    let candidates = |(record, target)| {
        rule(target).into_iter().map(move |(score, place)| Candidate { record, score, place })
    };
    search.left().into_par_iter().flat_map_iter(candidates).collect()
}

fn in_own_file(search: &Search, rule: impl Fn(&Target, &Arc<Source>) -> Candidates + Sync) -> Vec<Candidate> {
    for_each(search, |target| search.own_file(target).map(|source| rule(target, source)).unwrap_or_default())
}

fn at_site(
    target: &Target,
    source: &Arc<Source>,
    site: &ThrowSite,
    is_reworded: bool,
) -> (f32, CodeLocation) {
    let line = target.line_for(source, site.line, site.last_line);
    (
        target.score(source, line),
        CodeLocation { source: source.clone(), line, site: Some(site.clone()), is_reworded },
    )
}

fn at_line(target: &Target, source: &Arc<Source>, line: u32) -> (f32, CodeLocation) {
    (
        target.score(source, line),
        CodeLocation { source: source.clone(), line, site: None, is_reworded: false },
    )
}

fn has_similar_code(target: &Target, place: &CodeLocation, least: Option<f32>) -> bool {
    target.surroundings(&place.source, place.line) >= least
}

/// The throw sites that no record has taken, by `key`.
fn free_sites<'a, K: Eq + Hash>(
    search: &'a Search,
    key: impl Fn(&'a Source, &'a ThrowSite) -> K,
) -> HashMap<K, Vec<(&'a Arc<Source>, &'a ThrowSite)>> {
    let mut sites: HashMap<_, Vec<_>> = HashMap::new();
    for source in &search.scanned {
        for site in source.sites.iter().filter(|site| search.claims.holder(source, site).is_none()) {
            sites.entry(key(source, site)).or_default().push((source, site));
        }
    }
    sites
}

/// The excerpt holds the message, and is just where it was.
fn untouched(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let quote = target.quote.as_ref().filter(|quote| quote.holds_message());
        let line = quote.and_then(|quote| quote.intact_line(source));
        line.map(|line| at_line(target, source, line)).into_iter().collect()
    })
}

fn same_message(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let sites = source.sites.iter().filter(|site| site.message == target.record.error_message);
        sites.map(|site| at_site(target, source, site, false)).collect()
    })
}

/// The message differs only as two people would write the same one down.
fn same_normalized_message(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let candidate = |site: &ThrowSite| match message_text::normalized(&site.message) == target.normalized
        {
            true => Some(at_site(target, source, site, target.has_new_placeholders(source, site))),
            false => target.was_made_from(source, site).then(|| at_site(target, source, site, false)),
        };
        source.sites.iter().filter_map(candidate).collect()
    })
}

/// Another file has a throw site with the message.
fn moved(search: &Search, least: Option<f32>) -> Vec<Candidate> {
    let sites = free_sites(search, |_, site| message_text::normalized(&site.message));
    for_each(search, |target| {
        let sites = sites.get(&target.normalized).into_iter().flatten();
        let candidates = sites
            .map(|(source, site)| at_site(target, source, site, target.has_new_placeholders(source, site)));
        candidates.filter(|(_, place)| has_similar_code(target, place, least)).collect()
    })
}

/// A throw site with another message stands in the record's place, or in the like place of a moved file.
fn reworded(search: &Search) -> Vec<Candidate> {
    let by_guard = free_sites(search, |source, site| guard(source, site.line));
    for_each(search, |target| {
        let own_file = search.own_file(target);
        let sites = match own_file {
            Some(source) => source.sites.iter().map(|site| (source, site)).collect(),
            None => target
                .quote
                .as_ref()
                .and_then(|quote| by_guard.get(&quote.guard()))
                .cloned()
                .unwrap_or_default(),
        };
        let candidate = |(source, site): (&Arc<Source>, &ThrowSite)| {
            let score = target.rewording(source, site)?;
            let (_, place) = at_site(target, source, site, !target.was_made_from(source, site));
            (own_file.is_some() || has_similar_code(target, &place, Some(0.7))).then_some((score, place))
        };
        sites.into_iter().filter_map(candidate).collect()
    })
}

/// The same, for an idiom or a language that no query knows.
fn reworded_plain(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let Some(quote) = target.quote.as_ref().filter(|_| target.is_plain()) else { return Vec::new() };
        let opening = plain::opening(quote.throw_line());
        let lines =
            source.code_lines().filter(|(_, code)| !code.is_empty() && plain::opening(code) == opening);
        let sites = lines.filter_map(|(line, _)| plain::site_at(source, line));
        let candidate = |site: ThrowSite| {
            let is_reworded = message_text::normalized(&site.message) != target.normalized;
            Some((target.rewording(source, &site)?, at_site(target, source, &site, is_reworded).1))
        };
        sites.filter_map(candidate).collect()
    })
}

fn text_in_own_file(search: &Search, least: Option<f32>) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let letters = Letters::of(source);
        let mut candidates = text_places(target, source, &letters);
        if !letters.lines_with(&target.fragments).is_empty() {
            candidates.extend(throw_lines(target, source));
        }
        candidates.retain(|(_, place)| has_similar_code(target, place, least));
        candidates
    })
}

/// The lines that have the record's text outside a throw site, which would be a rewording.
fn text_places(target: &Target, source: &Arc<Source>, letters: &Letters) -> Candidates {
    let hits = letters.lines_with(&target.fragments);
    let is_plain = !hits.is_empty() && target.is_plain();
    let is_whole = |line: u32| {
        !is_plain
            || plain::site_at(source, line)
                .is_some_and(|site| message_text::normalized(&site.message) == target.normalized)
    };
    let hits = hits.into_iter().filter(|&hit| !source.sites.iter().any(|site| site.spans(hit)));
    let hits = hits.filter(|&hit| !target.has_grown(source, hit));
    let lines = hits.map(|hit| target.line_for(source, hit, hit));
    lines.filter(|&line| is_whole(line)).map(|line| at_line(target, source, line)).collect()
}

/// The lines that are the record's throw line, where that takes its message from elsewhere.
fn throw_lines(target: &Target, source: &Arc<Source>) -> Candidates {
    let Some(quote) = target.quote.as_ref().filter(|_| !target.is_plain()) else { return Vec::new() };
    let lines = source.code_lines().filter(|(_, code)| *code == quote.throw_line()).map(|(line, _)| line);
    let lines = lines.filter(|&line| !source.sites.iter().any(|site| site.spans(line)));
    let candidates = lines.map(|line| at_line(target, source, line));
    candidates.filter(|_| quote.throw_line().contains(char::is_alphabetic)).collect()
}

/// Some other file has the text: the code has moved there, or takes its message from there.
fn text_anywhere(search: &Search) -> Vec<Candidate> {
    let left = search.left();
    let extension =
        |path: &str| Path::new(path).extension().unwrap_or_default().to_string_lossy().into_owned();
    let candidates_in = |path: &String| {
        let source =
            search.sources.get(path).cloned().or_else(|| search.checkout.read(path).ok().map(Arc::new));
        let Some(source) = source.filter(|source| !skip::is_skipped_text(path, &source.text)) else {
            return Vec::new();
        };
        let letters = Letters::of(&source);
        let mut candidates = Vec::new();
        for &(record, target) in &left {
            if letters.lines_with(&target.fragments).is_empty() {
                continue;
            }
            let own_file = search.own_file(target);
            let is_elsewhere = target.quote.as_ref().is_some_and(|quote| !quote.holds_message());
            let mut places =
                own_file.filter(|_| is_elsewhere).map(|own| throw_lines(target, own)).unwrap_or_default();
            if target.path.as_deref().is_none_or(|own| extension(own) == extension(path)) {
                let is_telling = own_file.is_none() && target.fragments.concat().len() >= MIN_LETTERS;
                let least = (!is_telling || is_elsewhere).then_some(SIMILAR);
                let moved =
                    text_places(target, &source, &letters).into_iter().chain(throw_lines(target, &source));
                places.extend(moved.filter(|(_, place)| has_similar_code(target, place, least)));
            }
            candidates.extend(places.into_iter().map(|(score, place)| Candidate { record, score, place }));
        }
        candidates
    };
    let files = search.files.par_iter().filter(|path| !PROSE_EXTENSIONS.contains(&&*extension(path)));
    files.flat_map_iter(candidates_in).collect()
}

/// The text is nowhere, as when the message is put together at run time, but the record's throw line
/// and the string on it are as they were.
fn same_statement(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, source| {
        let Some(old) = target.quote.as_ref().and_then(StoredExcerpt::plain_message) else {
            return Vec::new();
        };
        let mut candidates = throw_lines(target, source);
        candidates.retain(|(_, place)| {
            has_similar_code(target, place, Some(SIMILAR))
                && plain::site_at(source, place.line).is_some_and(|site| site.message == old)
        });
        candidates
    })
}
