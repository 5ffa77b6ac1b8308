//! Finds the errors that the posts of a tracker show, as `lookup` would.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::diagnostic::Failure;
use crate::mentions::has_stem;
use crate::model::message::{Style, literals};
use crate::model::{ErrorId, History, Language, Record, Repo};
use crate::repo::issues::Issue;
use crate::scan::reports_failure;
use crate::scan::throw_site::ThrowSite;
use crate::search::{self, Document, Hit, Label, Shards};

/// With fewer letters, a message may be a part of anyone's sentence, or of another program's error.
const TELLING_LETTERS: usize = 16;

const MAX_ERRORS_IN_POST: usize = 10;

/// The text of an issue or of one of its comments.
pub type Post<'a> = (&'a Issue, &'a str);

/// An error that a log may show.
pub struct Candidate<'a> {
    message: &'a str,
    pattern: Option<&'a str>,
    code: Option<&'a str>,
    class: Option<&'a str>,
    path: Option<&'a str>,
    line: Option<u32>,
    function: Option<&'a str>,
    history: Option<&'a History>,
}

impl<'a> Candidate<'a> {
    pub fn of_record(record: &'a Record) -> Self {
        Self {
            message: &record.error_message,
            pattern: record.message_pattern.as_deref(),
            code: record.error_code.as_deref(),
            class: record.error_class.as_deref(),
            path: record.file_path.as_deref(),
            line: record.line_number,
            function: record.facts.function.as_deref(),
            history: Some(&record.history),
        }
    }

    pub fn of_site(path: &'a str, site: &'a ThrowSite) -> Self {
        Self {
            message: &site.message,
            pattern: None,
            code: site.code.as_deref(),
            class: site.class.as_deref(),
            path: Some(path),
            line: Some(site.line),
            function: site.facts.function.as_deref(),
            history: None,
        }
    }

    fn document(&self, id: ErrorId) -> Document<'a> {
        Document {
            id,
            repo: "",
            url: "",
            message: self.message,
            style: Style::of(self.path.and_then(Language::from_path)),
            pattern: self.pattern,
            code: self.code,
            class: self.class,
            file_path: self.path,
            line: self.line,
            function: self.function,
            locations: &[],
            title: None,
            summary: None,
            history: self.history,
            severity: "error",
            language: None,
            tags: Vec::new(),
        }
    }

    /// Whether `post` has its message as a program reports a failure: after `Error:`, or as the last line of a log.
    fn is_reported_in(&self, post: &str) -> bool {
        let words = literals(self.message).map(str::trim).max_by_key(|words| words.len()).unwrap_or_default();
        let is_label = |before: &str| {
            has_stem(before, "err exception fatal panic warn")
                || self.class.is_some_and(|it| before.contains(it))
        };
        let lines: Vec<&str> =
            post.lines().map(str::trim).filter(|line| !line.is_empty()).chain(["```"]).collect();
        lines.windows(2).any(|pair| {
            pair[0].split_once(words).is_some_and(|(before, _)| is_label(before) || pair[1] == "```")
        })
    }
}

pub fn is_telling(message: &str) -> bool {
    literals(message).flat_map(str::chars).filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>()
        >= TELLING_LETTERS
}

/// For each post that is surely about one of `candidates`, its issue and the index of that one.
pub fn topics<'a>(candidates: &[Candidate], posts: &[Post<'a>]) -> Result<Vec<(&'a Issue, usize)>, Failure> {
    matches(candidates, posts, 1, |candidate, hit, post| {
        !hit.is_tied
            && (hit.label == Label::Code || is_telling(candidate.message) || candidate.is_reported_in(post))
    })
}

/// Those of `candidates` that a post shows as a failure. Most lines of a log only tell of progress.
pub fn failures(candidates: &[Candidate], posts: &[Post]) -> Result<BTreeSet<usize>, Failure> {
    let found = matches(candidates, posts, MAX_ERRORS_IN_POST, |candidate, _, post| {
        reports_failure(candidate.message) || candidate.is_reported_in(post)
    });
    Ok(found?.into_iter().map(|(_, index)| index).collect())
}

/// Those of each post's `limit` best matches that `is_wanted` passes.
fn matches<'a>(
    candidates: &[Candidate],
    posts: &[Post<'a>],
    limit: usize,
    is_wanted: impl Fn(&Candidate, &Hit, &str) -> bool + Sync,
) -> Result<Vec<(&'a Issue, usize)>, Failure> {
    // Some candidates have no record, and so no id.
    let id = |place: usize| ErrorId::derive(&Repo::default(), &place.to_string(), None);
    let places: HashMap<ErrorId, usize> = (0..candidates.len()).map(|place| (id(place), place)).collect();
    let documents: Vec<_> = candidates.iter().enumerate().map(|(place, it)| it.document(id(place))).collect();
    let index = search::build(&documents, &[], None);
    let shards = Shards::of(&index);
    let in_post = |&(issue, post): &Post<'a>| {
        let hits = search::search_text(&shards, post, limit)?;
        let found = hits.iter().filter(|hit| hit.is_match()).map(|hit| (places[&hit.entry.id], hit));
        let wanted = found.filter(|(place, hit)| is_wanted(&candidates[*place], hit, post));
        Ok(wanted.map(|(place, _)| (issue, place)).collect())
    };
    Ok(posts.par_iter().map(in_post).collect::<Result<Vec<Vec<_>>, Failure>>()?.concat())
}
