//! Finds the errors whose message a text quotes, or whose code it names.
//!
//! Texts are compared word by word, since docs change quotes, capitals and line ends, and put values in placeholders.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use crate::matching::CodeError;
use crate::model::message::{self, Part};

/// Fewer words are said of many things.
const MIN_WORDS: usize = 3;
/// So many words in a row are no coincidence, so they may be only the message's first sentence, or run on in a sentence.
pub const SURE_WORDS: usize = 6;
/// How many words may stand for a placeholder.
const MAX_VALUE_WORDS: usize = 12;
/// In a message of fewer than [`SURE_WORDS`], counted between spaces.
const MAX_SHORT_VALUE_WORDS: usize = 3;
/// Libraries raise these in the runtime's own short words, as in `No module named x`. Docs then quote the runtime.
const LOOKUP_CLASSES: [&str; 6] =
    ["AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "NoMethodError", "ReferenceError"];

pub struct Quotes<'a> {
    anchors: AhoCorasick,
    /// For each anchor, what to look for where it is found.
    sought: Vec<Vec<Sought<'a>>>,
}

enum Sought<'a> {
    Message(usize, Wording),
    /// With the errors that have it.
    Code(&'a str, Vec<usize>),
}

/// A message, or its first sentence.
struct Wording {
    /// The words between its placeholders.
    runs: Vec<Vec<String>>,
    /// The text between its placeholders, as [`squeezed`] gives it.
    literals: Vec<String>,
    starts_with_value: bool,
    ends_with_value: bool,
    /// Those that are plain words, and no option, path or name.
    word_count: usize,
}

#[derive(Clone)]
pub struct Quote {
    /// The index of the error.
    pub error: usize,
    pub span: Range<usize>,
    /// Of the message. 0 where the code is named.
    pub word_count: usize,
    /// Whether the name alone shows that it is this error's code: not a plain word, nor one of several errors.
    pub is_own_code: bool,
    ends_with_value: bool,
    /// Whether the text also has the message's capitals and punctuation, which may be all that tells two messages apart.
    pub is_exact: bool,
}

fn squeezed(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == '`', "")
}

fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| {
        word.as_ptr().addr() - text.as_ptr().addr()..word.as_ptr().addr() + word.len() - text.as_ptr().addr()
    })
}

/// The words of `text` in lower case, each between spaces.
fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len() + 2);
    folded.push(' ');
    spans(text).for_each(|span| folded.extend([&text[span], " "]));
    folded.make_ascii_lowercase();
    folded
}

impl<'a> Quotes<'a> {
    pub fn new(errors: &'a [CodeError]) -> Self {
        let mut sought: HashMap<String, Vec<Sought>> = HashMap::default();
        let mut codes: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, error) in errors.iter().enumerate() {
            let site = error.main_site().1;
            let whole = site.message.trim();
            let is_lookup = site.class.as_deref().is_some_and(|class| LOOKUP_CLASSES.contains(&class));
            let min_words = if is_lookup { SURE_WORDS } else { MIN_WORDS };
            let end = [". ", "\n", "; "].iter().filter_map(|end| whole.find(end)).min();
            let start =
                end.map(|end| Wording::of(&whole[..end])).filter(|start| start.word_count >= SURE_WORDS);
            for wording in
                start.into_iter().chain([Wording::of(whole)]).filter(|it| it.word_count >= min_words)
            {
                let longest =
                    wording.runs.iter().map(|run| run.join(" ")).max_by_key(String::len).unwrap_or_default();
                sought.entry(format!(" {longest} ")).or_default().push(Sought::Message(index, wording));
            }
            // A bare number is a status, a port or a size.
            if let Some(code) =
                error.key.code.as_deref().filter(|code| code.len() > 3 && code.contains(char::is_alphabetic))
            {
                codes.entry(code).or_default().push(index);
            }
        }
        codes
            .into_iter()
            .for_each(|(code, all)| sought.entry(folded(code)).or_default().push(Sought::Code(code, all)));
        let (anchors, sought): (Vec<_>, Vec<_>) = sought.into_iter().unzip();
        Self { anchors: AhoCorasick::new(anchors).expect("a library's messages fit in an automaton"), sought }
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        self.anchors.is_match(&folded(text))
    }

    pub fn find(&self, text: &str) -> Vec<Quote> {
        let mut anchors: Vec<usize> =
            self.anchors.find_overlapping_iter(&folded(text)).map(|it| it.pattern().as_usize()).collect();
        anchors.sort_unstable();
        anchors.dedup();
        let words: Vec<_> = if anchors.is_empty() { Vec::new() } else { spans(text).collect() };
        let mut found = Vec::new();
        for sought in anchors.into_iter().flat_map(|anchor| &self.sought[anchor]) {
            match sought {
                Sought::Message(error, wording) => found.extend(wording.find(text, &words).map(|span| {
                    let Wording { word_count, ends_with_value, .. } = *wording;
                    let text = squeezed(text);
                    let is_exact = wording.literals.iter().all(|literal| text.contains(literal));
                    Quote { error: *error, span, word_count, is_own_code: false, ends_with_value, is_exact }
                })),
                Sought::Code(code, errors) => {
                    let is_own_code = errors.len() == 1
                        && code.contains(char::is_uppercase)
                        && code.contains(|c: char| c == '_' || c.is_ascii_digit());
                    let Some(span) = find_name(text, code) else { continue };
                    let quote = |&error| Quote {
                        error,
                        span: span.clone(),
                        word_count: 0,
                        is_own_code,
                        ends_with_value: false,
                        is_exact: true,
                    };
                    found.extend(errors.iter().map(quote));
                }
            }
        }
        let mut kept: Vec<Quote> = found
            .iter()
            .filter(|quote| !found.iter().any(|other| quote.yields_to(other, text)))
            .cloned()
            .collect();
        kept.sort_by_key(|quote| (quote.span.start, quote.error, quote.span.end));
        kept
    }
}

impl Quote {
    /// Whether the text is rather about `other`, which fits the same words at least as well or is the cause that this wraps.
    fn yields_to(&self, other: &Self, text: &str) -> bool {
        let overlaps = self.span.start < other.span.end && other.span.start < self.span.end;
        let between = text.get(self.span.end..other.span.start).filter(|between| !between.contains('\n'));
        let is_cause =
            between.is_some_and(|it| it.starts_with(':') || self.ends_with_value && it.contains(':'));
        let is_better = other.word_count > self.word_count
            || other.word_count == self.word_count
                && (self.word_count < SURE_WORDS || other.is_exact && !self.is_exact);
        self.error != other.error
            && self.word_count.min(other.word_count) > 0
            && (overlaps && is_better || is_cause)
    }
}

/// Where `name` stands, and is no part of a longer one.
fn find_name(text: &str, name: &str) -> Option<Range<usize>> {
    let joins = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '/' | '#' | '=');
    let mut spans = text.match_indices(name).map(|(at, _)| at..at + name.len());
    spans.find(|span| !text[..span.start].ends_with(joins) && !text[span.end..].starts_with(joins))
}

impl Wording {
    fn of(message: &str) -> Self {
        let mut parts = message::parts(message);
        parts.retain(|part| !matches!(part, Part::Literal(text) if spans(text).next().is_none()));
        let is_value = |part: Option<&Part>| matches!(part, Some(Part::Placeholder(_)));
        let words = |run: &str| spans(run).map(|span| run[span].to_ascii_lowercase()).collect::<Vec<_>>();
        let is_plain = |word: &&str| {
            let bare = word.trim_matches(|c: char| c.is_ascii_punctuation() && c != '-');
            !bare.is_empty() && bare.chars().all(|c| c.is_alphabetic() || c == '\'')
        };
        Self {
            runs: message::literals(message).map(words).filter(|run| !run.is_empty()).collect(),
            literals: message::literals(message).map(squeezed).collect(),
            starts_with_value: is_value(parts.first()),
            ends_with_value: is_value(parts.last()),
            word_count: message::literals(message).flat_map(str::split_whitespace).filter(is_plain).count(),
        }
    }

    /// `words` are those of `text`.
    fn find(&self, text: &str, words: &[Range<usize>]) -> Option<Range<usize>> {
        let is_at = |run: &[String], at: usize| {
            let there = words.get(at..at + run.len());
            there.is_some_and(|there| {
                there.iter().zip(run).all(|(span, word)| text[span.clone()].eq_ignore_ascii_case(word))
            })
        };
        let (first, rest) = self.runs.split_first()?;
        (0..words.len()).filter(|&start| is_at(first, start)).find_map(|start| {
            let next = |from: usize, run: &Vec<String>| {
                let at = (from..=from + MAX_VALUE_WORDS).find(|&at| is_at(run, at))?;
                // "Package not found" is a phrase of its own, and no quote of `Package {name} not found`.
                let value = text[words[from - 1].end..words[at].start].split_whitespace();
                let has_value = (1..=MAX_SHORT_VALUE_WORDS).contains(&value.count());
                (has_value || self.word_count >= SURE_WORDS).then_some(at + run.len())
            };
            let span = words[start].start..words[rest.iter().try_fold(start + first.len(), next)? - 1].end;
            // A short message is not quoted by a sentence that happens to hold its words.
            let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
            let runs_in =
                !self.starts_with_value && text[..span.start].trim_end_matches(' ').ends_with(is_word);
            let rest = text[span.end..].trim_start_matches(' ');
            let runs_on = match self.ends_with_value {
                true => rest
                    .split(['`', '"', '\'', ':', ',', '.', '(', '\n'])
                    .next()
                    .is_some_and(|value| value.split_whitespace().count() > MAX_SHORT_VALUE_WORDS),
                false => rest.starts_with(char::is_alphanumeric),
            };
            // Nor is `Internal server error` by `INTERNAL_SERVER_ERROR`.
            let is_name = !text[span.clone()].contains(char::is_whitespace);
            (self.word_count >= SURE_WORDS || !runs_in && !runs_on && !is_name).then_some(span)
        })
    }
}
