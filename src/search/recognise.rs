//! Weighs one error against a log: by its message and its code or, failing those, by its words.
//!
//! Rank and label are separate. A template that matches ranks high, but only enough evidence makes it a
//! [`Label::Pattern`]. The more the stack trace says for the error, the less text is enough.

use std::ops::Range;

use foldhash::HashSet;
use serde::Serialize;

use super::codes;
use super::constants::{
    EVERYDAY_WORDS, KEY_SCORE, LEAST_EVIDENCE, LIBRARY_EVIDENCE, NEAR_LETTERS, OVERRULING_EVIDENCE,
    STRONG_EVIDENCE, TRACED_EVIDENCE, WEAK_EVIDENCE,
};
use super::format::{CodeKind, IndexedError};
use super::near::{Alignment, Piece};
use super::query::Query;
use super::template::{Match, Template};
use super::text::Text;
use super::trace::{Names, Objection};
use super::words::{self, Candidate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Code,
    Pattern,
    /// A guess.
    Words,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Exact,
    Template,
    Code,
    Near,
    ShortTemplate,
    QuotedSource,
    Words,
}

/// A hit and what it is ranked by. Greater numbers come first.
pub struct Ranked {
    pub entry: IndexedError<'static>,
    /// The number of the wording that was found.
    pub wording: usize,
    pub label: Label,
    pub tier: Tier,
    /// For the best hit of each passage of the log: whether the passage is of the event's error, how deep a cause
    /// it is, and how many errors before it on its line wrap it.
    pub cause: Option<(bool, i32, usize)>,
    pub is_wrapper: bool,
    pub scores: [usize; 4],
    pub found: Option<Match>,
    pub near: Option<Near>,
    /// Where the log has a code that names this error alone.
    pub code: Option<Range<usize>>,
    /// Whether the stack trace speaks against it.
    pub is_doubtful: bool,
    pub names: Names,
}

pub struct Near {
    pub span: Range<usize>,
    pub letters: usize,
    pub is_cut_off: bool,
    pub values: Vec<Range<usize>>,
    pub pieces: Vec<Piece>,
}

impl Ranked {
    fn new(entry: &IndexedError<'static>, label: Label, tier: Tier, scores: [usize; 4]) -> Self {
        let entry = entry.clone();
        let (found, near, code, cause) = (None, None, None, None);
        Self {
            entry,
            wording: 0,
            label,
            tier,
            cause,
            is_wrapper: false,
            scores,
            found,
            near,
            code,
            is_doubtful: false,
            names: Names::default(),
        }
    }
}

/// The hit for `entry`, if the log holds its code or one of its wordings, or nearly. `anchors` are the log's.
pub fn by_anchors(query: &Query, entry: &IndexedError<'static>, anchors: &HashSet<u32>) -> Option<Ranked> {
    let kind = entry.code_anchor.filter(|(anchor, _)| anchors.contains(anchor)).map(|(_, kind)| kind);
    let code = kind.zip(entry.code.as_deref()).and_then(|(kind, code)| codes::find(query, code, kind));
    let anchored = entry.wordings.iter().enumerate().rev();
    let anchored: Vec<_> = anchored
        .filter(|(_, wording)| wording.anchor.is_some_and(|anchor| anchors.contains(&anchor)))
        .collect();
    if anchored.is_empty() && code.is_none() {
        return None;
    }
    let matches = anchored
        .iter()
        .filter_map(|&(number, wording)| Some((number, Template::new(&wording.parts).find(query)?)));
    let best = matches.max_by_key(|(_, found)| (found.score, found.verbatim));

    let names = Names::of(query, entry);
    let (mut wording, mut is_strong, mut objection) = (0, false, Objection::None);
    let found = best.and_then(|(number, found)| {
        let is_fixed = entry.wordings[number].parts.len() == 1;
        objection = names.objection(query, entry, &found.message());
        let is_past = number > 0 || entry.has_ended();
        let swallows =
            found.is_prefix && found.evidence < STRONG_EVIDENCE && is_bare(query, &found, is_past, &names);
        let is_whole_query = query.is_alone && is_fixed && found.span.len() == query.text.len();
        is_strong = is_whole_query
            || !swallows && found.evidence >= evidence_needed(query, &found, is_fixed, &names, objection);
        let is_likely = found.is_bounded()
            && !found.is_loose
            && (found.evidence >= WEAK_EVIDENCE || is_fixed && found.is_exact);
        let enough = if found.is_source { WEAK_EVIDENCE } else { STRONG_EVIDENCE };
        let is_kept = is_strong || is_likely || found.evidence >= enough || code.is_some();
        wording = if is_kept { number } else { 0 };
        is_kept.then_some(found)
    });

    let has_code = code.is_some();
    // Many projects have a class of the same name, and all have the system's codes, such as `ENOENT`.
    let is_errno = entry.code.as_ref().is_some_and(|code| {
        code.len() > 1 && code.starts_with('E') && code.bytes().all(|byte| byte.is_ascii_uppercase())
    });
    let is_class = entry.wordings[0].anchor.is_none()
        && entry.code.as_ref().is_some_and(|code| code.ends_with("Error") || code.ends_with("Exception"));
    let is_foreign = |code: &Range<usize>| {
        (is_class || is_errno)
            && Names { code: false, own_class: false, ..names }.objection(query, entry, code)
                != Objection::None
    };
    let code = code.filter(|code| kind != Some(CodeKind::Shared) && !is_foreign(code));
    let label = match code {
        _ if is_strong => Label::Pattern,
        Some(_) => Label::Code,
        None => Label::Words,
    };
    let (score, verbatim) = found.as_ref().map_or((0, 0), |found| (found.score, found.verbatim));
    let tier = match &found {
        Some(found) if is_strong || found.evidence >= STRONG_EVIDENCE && !found.is_source => Tier::Template,
        _ if code.is_some() => Tier::Code,
        Some(found) if found.is_source => Tier::QuotedSource,
        Some(_) => Tier::ShortTemplate,
        None if has_code => {
            return near(query, entry, &names)
                .or_else(|| Some(Ranked::new(entry, label, Tier::Words, [KEY_SCORE, names.score, 0, 0])));
        }
        None => return near(query, entry, &names),
    };
    // Of several codes and no message, the last is the likeliest to have ended the program.
    let last = if tier == Tier::Code { code.as_ref().map_or(0, |code| code.end) } else { names.score };
    let scores =
        [usize::from(code.is_some()), score, if tier == Tier::Code { names.score } else { verbatim }, last];
    let is_doubtful = objection != Objection::None;
    Some(Ranked { wording, found, code, is_doubtful, names, ..Ranked::new(entry, label, tier, scores) })
}

/// The literal characters that `found` needs to be labelled a match.
fn evidence_needed(
    query: &Query,
    found: &Match,
    is_fixed: bool,
    names: &Names,
    objection: Objection,
) -> usize {
    let is_conclusive = names.code || names.file && (names.class || names.function);
    // A person may misremember a message, but a program prints it as it is written.
    let is_other = found.is_altered && !query.is_typed && found.span.start > 0 && !names.code && !names.file;
    let is_telling = found.is_exact && !found.is_altered && is_distinctive(&query.text, found);
    match objection {
        _ if found.bounds == 1 && is_conclusive && !found.is_altered => STRONG_EVIDENCE,
        _ if !found.is_bounded() || is_other => usize::MAX,
        Objection::Veto => usize::MAX,
        Objection::PassedOn => OVERRULING_EVIDENCE,
        Objection::OtherCode => STRONG_EVIDENCE,
        _ if found.is_loose && is_conclusive => WEAK_EVIDENCE,
        _ if found.is_loose => STRONG_EVIDENCE,
        _ if names.file && names.function => TRACED_EVIDENCE,
        _ if names.code || names.file || names.own_class || is_telling && is_fixed => LEAST_EVIDENCE,
        _ if names.class || names.function || is_telling && quotes_value(&query.text, found) => WEAK_EVIDENCE,
        _ if names.library || is_telling => LIBRARY_EVIDENCE,
        _ => STRONG_EVIDENCE,
    }
}

/// Whether nothing backs a short wording at the start of a long message. A past one is likelier to be the start of
/// some other message, and needs more.
fn is_bare(query: &Query, found: &Match, is_past: bool, names: &Names) -> bool {
    match is_past {
        true => !(names.file && names.function),
        false => {
            query.text.words(found.span.clone()).count() <= 2
                && !(names.file || names.code || names.own_class || names.library)
        }
    }
}

/// Whether the message puts a value in quotes, as `mixing '{}': {}` does. That says as much as a further word.
fn quotes_value(log: &Text, found: &Match) -> bool {
    found.places[1..].iter().any(|place| log.is_one_of(place.start, "'\"`"))
}

/// Whether the literals are several words, and not only such as `not supported` or `connection refused`.
pub fn is_distinctive(log: &Text, found: &Match) -> bool {
    let words: Vec<String> =
        found.places.iter().flat_map(|place| log.words(place.clone())).map(|word| log.folded(word)).collect();
    (words.len() >= 2 || quotes_value(log, found))
        && words.iter().any(|word| EVERYDAY_WORDS.split(' ').all(|everyday| everyday != word))
}

/// The number of the wording that has the most in common with the log, and how.
fn align<'a>(query: &'a Query, entry: &'a IndexedError) -> Option<(usize, Alignment<'a>)> {
    let alignments = entry.wordings.iter().map(|wording| Alignment::new(query, &wording.parts)).enumerate();
    alignments.rev().max_by_key(|(_, alignment)| (alignment.is_near(), alignment.letters))
}

fn near(query: &Query, entry: &IndexedError<'static>, names: &Names) -> Option<Ranked> {
    let (wording, alignment) = align(query, entry).filter(|(_, alignment)| alignment.is_near())?;
    let (letters, span) = (alignment.letters, alignment.span());
    let share = 100 * letters / alignment.all_letters;
    let scores = [usize::from(!query.line_at(span.start).is_minor), letters + names.score, share, 0];
    let is_doubtful = names.objection(query, entry, &span) != Objection::None;
    let near = Some(Near {
        span,
        letters,
        is_cut_off: alignment.is_cut_off(),
        values: alignment.values(),
        pieces: alignment.pieces(),
    });
    Some(Ranked {
        wording,
        near,
        is_doubtful,
        names: *names,
        ..Ranked::new(entry, Label::Words, Tier::Near, scores)
    })
}

/// The hit for an entry that the word index gave, if it is worth reading.
pub fn by_words(query: &Query, entry: &IndexedError<'static>, candidate: &Candidate) -> Option<Ranked> {
    let text = &query.text;
    if candidate.score >= KEY_SCORE {
        let code = entry.code.as_deref().unwrap_or("");
        if Text::new(code).chars == text.chars || codes::ids(query).contains(&entry.id.to_string()) {
            let is_verbatim = code == text.written(0..text.len());
            return Some(Ranked::new(entry, Label::Code, Tier::Exact, [usize::from(is_verbatim), 0, 0, 0]));
        }
    }
    let score = Some(candidate.score % KEY_SCORE).filter(|&score| score > 0)?;
    let names = Names::of(query, entry);
    near(query, entry, &names).or_else(|| {
        let (_, Alignment { letters, all_letters, .. }) = align(query, entry)?;
        let least = if query.is_typed { LEAST_EVIDENCE } else { NEAR_LETTERS };
        let covers_message = letters >= least && 2 * letters >= all_letters || letters >= 2 * NEAR_LETTERS;
        let is_raised_there = names.file && (names.function || names.own_class);
        let score = score + words::phrase_score(query, entry) + 8 * names.score;
        (candidate.covers_query || covers_message || is_raised_there)
            .then(|| Ranked::new(entry, Label::Words, Tier::Words, [score, 0, 0, 0]))
    })
}
