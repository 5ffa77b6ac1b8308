//! The rules by which a record is found in today's code. Each proposes places for the records that are left.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rayon::prelude::*;

use super::code_errors::{CodeErrors, ErrorKey};
use super::excerpt::StoredExcerpt;
use super::file::{self, IndexedFile};
use super::target::Target;
use super::{Candidate, CodeLocation, Outcome, Search, printed, rewording, standing, templates};
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, plain, skip};

/// The rules that find a record's text as it is, from the surest to the least sure.
pub const EXACT_TEXT: [fn(&Search) -> Vec<Candidate>; 8] = [
    untouched,
    same_message,
    read_otherwise,
    |search| text_in_own_file(search, Some(SIMILAR)),
    moved,
    prints_alike,
    |search| text_in_own_file(search, None),
    text_anywhere,
];

/// Surroundings that are at least this much alike are the same piece of code.
const SIMILAR: f32 = 0.5;

/// A message with fewer letters turns up by chance in a large library.
const MIN_LETTERS: usize = 8;

/// Files that mention messages, and never raise them.
const PROSE_EXTENSIONS: [&str; 9] = ["", "md", "mdx", "rst", "adoc", "txt", "html", "tsv", "snap"];

type Candidates = Vec<(f32, CodeLocation)>;

pub fn for_each(
    targets: Vec<(usize, &Target)>,
    rule: impl Fn(&Target) -> Candidates + Sync,
) -> Vec<Candidate> {
    let candidates = |(record, target)| {
        rule(target).into_iter().map(move |(score, place)| Candidate { record, score, place })
    };
    targets.into_par_iter().flat_map_iter(candidates).collect()
}

fn in_own_file(search: &Search, rule: impl Fn(&Target, &IndexedFile) -> Candidates + Sync) -> Vec<Candidate> {
    for_each(search.left(), |target| {
        search.own_file(target).map(|file| rule(target, file)).unwrap_or_default()
    })
}

pub fn at_site(
    target: &Target,
    source: &Arc<SourceFile>,
    site: &ThrowSite,
    is_reworded: bool,
) -> (f32, CodeLocation) {
    let line = target.line_for(source, site.line, site.last_line);
    // Of two sites close together, each may be given the other's line.
    let score = target.score(source, line) + target.agreement(site) + 0.01 * f32::from(site.spans(line));
    (score, CodeLocation { source: source.clone(), line, site: Some(site.clone()), is_reworded })
}

/// A site whose message is the record's, but perhaps for the names of its placeholders.
fn at_same_message(target: &Target, source: &Arc<SourceFile>, site: &ThrowSite) -> (f32, CodeLocation) {
    at_site(target, source, site, target.has_new_placeholders(source, site))
}

fn at_line(target: &Target, source: &Arc<SourceFile>, line: u32) -> (f32, CodeLocation) {
    (
        target.score(source, line),
        CodeLocation { source: source.clone(), line, site: None, is_reworded: false },
    )
}

fn has_similar_code(target: &Target, place: &CodeLocation, least: Option<f32>) -> bool {
    target.surroundings(&place.source, place.line) >= least
}

/// The excerpt holds the message, and is just where it was.
fn untouched(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        // A message such as `$in` reads as a placeholder alone.
        let is_wordless = target.fragments.is_empty();
        let quote = target
            .quote
            .as_ref()
            .filter(|quote| quote.holds_message() || is_wordless && quote.contains(target.message));
        let line = quote.and_then(|quote| quote.intact_line(&file.source));
        line.map(|line| at_line(target, &file.source, line)).into_iter().collect()
    })
}

/// The message is the same, or differs only as two people would write the same one down.
fn same_message(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        // A record stays at a declaration, but does not go to one when its throw site leaves the file.
        let may_be_at = |site: &&ThrowSite| {
            !file.is_declaration(site) || target.quote.as_ref().is_none_or(StoredExcerpt::holds_message)
        };
        let sites = file.with_message(&target.normalized).filter(may_be_at);
        let sites = sites.filter(|site| !target.is_raised_apart_from(site, &search.errors));
        sites.map(|site| at_same_message(target, &file.source, site)).collect()
    })
}

/// The record's statement is as it was, and only the scan reads its message in another way.
fn read_otherwise(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        let Some(quote) = &target.quote else { return Vec::new() };
        let lines = file::around(file.lines_of(quote.throw_line()), target.line, |line| *line);
        let sites = lines.iter().flat_map(|&line| Target::sites_near(file, line));
        let sites = sites.filter(|site| target.was_made_from(&file.source, site));
        sites.map(|site| at_site(target, &file.source, site, false)).collect()
    })
}

/// Another file has a throw site with the message.
fn moved(search: &Search) -> Vec<Candidate> {
    for_each(search.left(), |target| {
        let errors = search.errors.with_message(&target.normalized).iter();
        let sites = errors.flat_map(|error| {
            error.sites().filter(|(source, _)| search.claims.holder(&error.key, &source.path).is_none())
        });
        let sites = sites.filter(|(_, site)| !target.is_raised_apart_from(site, &search.errors));
        sites.map(|(source, site)| at_same_message(target, source, site)).collect()
    })
}

/// A throw site prints the same in another way, as `fmt.Errorf("x: %w", err)` does for `errors.Wrap(err, "x")`.
fn prints_alike(search: &Search) -> Vec<Candidate> {
    let left = search.left();
    if left.is_empty() {
        return Vec::new();
    }
    let errors = CodeErrors::by(&search.scan.sources, printed::key);
    for_each(left, |target| {
        let (Some(path), Some(quote)) = (&target.path, &target.quote) else { return Vec::new() };
        let message = printed::normalized(target.message, path, quote.throw_line());
        let sites = errors.with_message(&message).iter().flat_map(|error| error.sites());
        // A version that the record spells out, and the code no longer does, is a rewording.
        let sites = sites.filter(|(_, site)| {
            site.code.as_deref() == target.code && message_text::fragments(&site.message) == target.fragments
        });
        sites.map(|(source, site)| at_site(target, source, site, false)).collect()
    })
}

/// One record and one error have a code, so they are the same, however the message has changed.
pub fn same_code(search: &Search) -> Vec<Candidate> {
    let errors = file::grouped(
        search.errors.all().iter().filter_map(|error| Some((error.key.code.as_deref()?, error))),
    );
    let current = search.targets.iter().zip(&search.outcomes);
    let current = current.filter(|(_, outcome)| !matches!(outcome, Outcome::StillRemoved));
    let records = file::grouped(current.filter_map(|(target, _)| Some((target.code?, ()))));
    // The message of a record that no scan wrote may be its author's own.
    let mut left = search.left();
    left.retain(|(_, target)| target.facts.line_end.is_some());
    for_each(left, |target| {
        let code = target.code.filter(|code| records[code].len() == 1);
        let Some(&[error]) = code.and_then(|code| errors.get(code)).map(Vec::as_slice) else {
            return Vec::new();
        };
        let sites = error
            .sites()
            .filter(|(_, site)| !search.claims.has(&error.key) && Some(&*site.message) != target.code);
        sites
            .map(|(source, site)| at_site(target, source, site, !target.was_made_from(source, site)))
            .collect()
    })
}

/// A string still says just what the record does, wherever that is and however it is raised.
pub fn still_written(search: &Search) -> Vec<Candidate> {
    let left = search.left();
    let messages: Vec<_> = left.iter().map(|(_, target)| target.message).collect();
    let places = standing::places(search.scan, &search.errors, &messages);
    let candidates = left.into_iter().zip(places).filter_map(|((record, target), place)| {
        let (source, line) = place?;
        let (score, place) = at_line(target, &source, line);
        Some(Candidate { record, score, place })
    });
    candidates.collect()
}

/// A template in the record's file prints its message.
pub fn in_template(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        let sites = templates::printing([&file.source], target.message);
        let sites = sites.filter(|(_, site)| {
            site.code.as_deref() == target.code && !target.was_beside(&file.source, site)
        });
        sites
            .map(|(source, site)| at_site(target, source, site, !search.claims.has(&ErrorKey::of(site))))
            .collect()
    })
}

/// An error that was removed is raised again, and no other record has it.
pub fn restored(search: &Search) -> Vec<Candidate> {
    let all = search.targets.iter().enumerate();
    let removed = all.filter(|(record, _)| matches!(search.outcomes[*record], Outcome::StillRemoved));
    for_each(removed.collect(), |target| {
        let errors = target.errors_in(&search.errors).filter(|error| !search.claims.has(&error.key));
        errors
            .flat_map(|error| error.sites())
            .map(|(source, site)| at_same_message(target, source, site))
            .collect()
    })
}

/// Each record that may have been reworded, with its new place and whether that is sure.
pub fn reworded(search: &Search) -> Vec<(Candidate, bool)> {
    let mut left = search.left();
    left.retain(|(record, _)| search.existing.records[*record].record.has_message());
    if left.is_empty() {
        return Vec::new();
    }
    let plain_sites = plain_sites(search, &left);
    let named: BTreeSet<_> = left.iter().filter_map(|(_, target)| target.path.as_ref()).collect();
    // A file that a scan skips has new places only for its own records.
    let is_new = |file: &IndexedFile, site: &ThrowSite| {
        let key = ErrorKey::of(site);
        let is_in_reach = named.contains(&file.source.path)
            || !file.is_declaration(site) && search.errors.get(&key).is_some();
        is_in_reach && !search.claims.has(&key)
    };
    let places = search.files.values().flat_map(|file| file.places().map(move |site| (file, site)));
    let places = places.chain(plain_sites.iter().map(|(file, site)| (*file, site)));
    let places: Vec<_> = places.filter(|(file, site)| is_new(file, site)).collect();

    let targets: Vec<_> = left.iter().map(|(_, target)| *target).collect();
    let candidate = |pair: rewording::Pair| {
        let ((record, target), (file, site)) = (left[pair.target], places[pair.place]);
        let is_reworded = message_text::normalized(&site.message) != target.normalized
            && !target.was_made_from(&file.source, site);
        let (_, place) = at_site(target, &file.source, site, is_reworded);
        (Candidate { record, score: pair.score, place }, pair.is_sure)
    };
    rewording::assign(&targets, &places).into_iter().map(candidate).collect()
}

/// For records in an idiom or a language that no query knows: the strings on lines that start as theirs did.
fn plain_sites<'a>(search: &'a Search, left: &[(usize, &Target)]) -> Vec<(&'a IndexedFile, ThrowSite)> {
    let plain = left.iter().map(|(_, target)| target).filter(|target| target.is_plain());
    let openings = file::grouped(plain.filter_map(|target| {
        Some((target.path.as_ref()?, plain::opening(target.quote.as_ref()?.throw_line())))
    }));
    let mut sites = Vec::new();
    for (file, openings) in search.files.iter().filter_map(|(path, file)| Some((file, openings.get(path)?))) {
        let openings: BTreeSet<_> = openings.iter().collect();
        let lines = file.source.code_lines().filter(|(line, code)| {
            !code.is_empty()
                && openings.contains(&plain::opening(code))
                && file.spanning(*line).next().is_none()
        });
        sites.extend(lines.filter_map(|(line, _)| Some((file, plain::site_at(&file.source, line)?))));
    }
    sites
}

fn text_in_own_file(search: &Search, least: Option<f32>) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        let hits = file.letters().lines_with(&target.fragments);
        if hits.is_empty() {
            return Vec::new();
        }
        let mut candidates = text_places(target, file, &hits);
        candidates.extend(throw_lines(target, file));
        candidates.retain(|(_, place)| has_similar_code(target, place, least));
        candidates
    })
}

/// Those of `hits` that have the record's text outside a throw site. Inside one it would be a rewording.
fn text_places(target: &Target, file: &IndexedFile, hits: &[u32]) -> Candidates {
    let (source, is_plain) = (&file.source, target.is_plain());
    let is_whole = |line: u32| {
        !is_plain
            || plain::site_at(source, line)
                .is_some_and(|site| message_text::normalized(&site.message) == target.normalized)
    };
    let hits =
        hits.iter().filter(|&&hit| file.spanning(hit).next().is_none() && !target.has_grown(file, hit));
    let lines = hits.map(|&hit| target.line_for(source, hit, hit));
    lines.filter(|&line| is_whole(line)).map(|line| at_line(target, source, line)).collect()
}

/// The lines that are the record's throw line, where that takes its message from elsewhere.
fn throw_lines(target: &Target, file: &IndexedFile) -> Candidates {
    let Some(quote) = target.quote.as_ref().filter(|_| !target.is_plain()) else { return Vec::new() };
    let lines =
        file.lines_of(quote.throw_line()).iter().filter(|&&line| file.spanning(line).next().is_none());
    let candidates = lines.map(|&line| at_line(target, &file.source, line));
    candidates.filter(|_| quote.throw_line().contains(char::is_alphabetic)).collect()
}

/// Some other file has the text: the code has moved there, or takes its message from there.
fn text_anywhere(search: &Search) -> Vec<Candidate> {
    let left = search.left();
    // One pass over a file tells which records it may have: those whose longest run of text it has.
    let by_text = file::grouped(left.iter().filter_map(|&(record, target)| {
        Some((target.fragments.iter().max_by_key(|fragment| fragment.len())?, (record, target)))
    }));
    let (texts, targets): (Vec<_>, Vec<_>) = by_text.into_iter().unzip();
    let Some(finder) = AhoCorasick::new(&texts).ok().filter(|_| !texts.is_empty()) else { return Vec::new() };

    let candidates_in = |file: &IndexedFile| {
        let found = finder.find_overlapping_iter(file.letters().as_str());
        let found: BTreeSet<_> = found.map(|hit| hit.pattern().as_usize()).collect();
        let mut candidates = Vec::new();
        for &(record, target) in found.into_iter().flat_map(|text| &targets[text]) {
            let places = text_in_other_file(target, search.own_file(target), file);
            candidates.extend(places.into_iter().map(|(score, place)| Candidate { record, score, place }));
        }
        candidates
    };
    let candidates_at = |path: &String| match search.files.get(path) {
        Some(file) => candidates_in(file),
        None => match search.scan.checkout.read(path) {
            Ok(source) if !skip::is_skipped_text(path, &source.text) => {
                candidates_in(&IndexedFile::new(Arc::new(source)))
            }
            _ => Vec::new(),
        },
    };
    let paths = search.scan.paths.par_iter().filter(|path| !PROSE_EXTENSIONS.contains(&extension(path)));
    paths.flat_map_iter(candidates_at).collect()
}

fn text_in_other_file(target: &Target, own_file: Option<&IndexedFile>, file: &IndexedFile) -> Candidates {
    let hits = file.letters().lines_with(&target.fragments);
    if hits.is_empty() {
        return Vec::new();
    }
    let is_elsewhere = target.quote.as_ref().is_some_and(|quote| !quote.holds_message());
    let mut places =
        own_file.filter(|_| is_elsewhere).map(|own| throw_lines(target, own)).unwrap_or_default();
    if target.path.as_deref().is_none_or(|own| extension(own) == extension(&file.source.path)) {
        let is_telling = own_file.is_none() && target.fragments.concat().len() >= MIN_LETTERS;
        let least = (!is_telling || is_elsewhere).then_some(SIMILAR);
        let moved = text_places(target, file, &hits).into_iter().chain(throw_lines(target, file));
        places.extend(moved.filter(|(_, place)| has_similar_code(target, place, least)));
    }
    places
}

fn extension(path: &str) -> &str {
    Path::new(path).extension().and_then(|extension| extension.to_str()).unwrap_or("")
}

/// The text is nowhere, as when the message is put together at run time, but the record's throw line
/// and the string on it are as they were.
pub fn same_statement(search: &Search) -> Vec<Candidate> {
    in_own_file(search, |target, file| {
        let Some(old) = target.quote.as_ref().and_then(StoredExcerpt::plain_message) else {
            return Vec::new();
        };
        let mut candidates = throw_lines(target, file);
        candidates.retain(|(_, place)| {
            has_similar_code(target, place, Some(SIMILAR))
                && plain::site_at(&file.source, place.line).is_some_and(|site| site.message == old)
        });
        candidates
    })
}
