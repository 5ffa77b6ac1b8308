//! A paste read as a log: which lines report the failure, how deep a cause each is, and where each word stands.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::anchor::{self, Filter};
use super::codes;
use super::constants::{
    AFTER_CAUSE, BEFORE_CAUSE, FAILURE_WORDS, MAJOR_LEVELS, MAX_TYPED_WORDS, MAX_WORDS_BEFORE_LEVEL,
    MINOR_LEVELS,
};
use super::paste::Paste;
use super::text::{Gap, Kind, Text};
use super::trace::{self, SourceFile};

pub struct Query {
    pub text: Text,
    pub is_typed: bool,
    pub lines: Vec<Line>,
    pub words: Vec<Range<usize>>,
    /// The source files that it names, in order.
    pub files: Vec<SourceFile>,
    /// For each word, its places in `words`.
    by_word: HashMap<Box<[u16]>, Vec<usize>>,
}

pub struct Line {
    pub range: Range<usize>,
    /// Greater for a cause than for its wrapper.
    pub depth: i32,
    /// Whether it is a warning or less, or belongs to the stack trace of one.
    pub is_minor: bool,
    pub reports_failure: bool,
    pub is_frame: bool,
}

impl Query {
    pub fn new(paste: &Paste) -> Self {
        let text = Text::new(&paste.text);
        let lines = lines(&text);
        let words: Vec<_> = text.all_words().collect();
        let is_typed = lines.len() == 1 && words.len() <= MAX_TYPED_WORDS;
        let mut by_word = HashMap::<_, Vec<usize>>::default();
        for (number, word) in words.iter().enumerate() {
            by_word.entry(text.chars[word.clone()].into()).or_default().push(number);
        }
        let files = trace::source_files(&text, &words);
        Self { text, is_typed, lines, words, files, by_word }
    }

    pub fn line_at(&self, at: usize) -> &Line {
        &self.lines[self.text.line(at)]
    }

    /// The places in `words` that have `word`, which is folded.
    pub fn places_of(&self, word: &[u16]) -> &[usize] {
        self.by_word.get(word).map_or(&[], Vec::as_slice)
    }

    /// The words outside stack frames, the likeliest to be of the error first: from lines that report a
    /// failure, from causes, and from the end.
    pub fn focus(&self) -> impl Iterator<Item = Range<usize>> {
        let mut lines: Vec<&Line> = self.lines.iter().rev().filter(|line| !line.is_frame).collect();
        if lines.is_empty() {
            lines.extend(&self.lines);
        }
        lines.sort_by_key(|line| Reverse((line.reports_failure, !line.is_minor, line.depth)));
        lines.into_iter().flat_map(|line| self.text.words(line.range.clone()).rev())
    }

    /// The anchors in the text that the site may have, likeliest first, with repeats.
    pub fn anchors(&self, filter: &Filter) -> Vec<u32> {
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let text = &self.text;
        for word in self.focus() {
            let has_digit = word.clone().any(|at| text.kind(at) == Kind::Digit);
            let is_code = has_digit && codes::is_cued(self, &word);
            // A log is full of numbers, and some pass the filter by chance.
            let is_noise = has_digit && !is_code && !self.line_at(word.start).reports_failure;
            let number = is_code.then(|| anchor::of_number(text, &word));
            let anchors = [anchor::of_run(text, &word), Some(anchor::of_word(text, &word)), number];
            if is_noise { &mut last } else { &mut first }
                .extend(anchors.into_iter().flatten().filter(|&anchor| filter.may_hold(anchor)));
        }
        first.extend(last);
        first
    }
}

fn lines(text: &Text) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut start, mut depth, mut is_announced, mut was_level) = (0, 0, false, false);
    for end in (1..=text.len()).filter(|&at| text.gap(at) == Gap::Line) {
        let line = text.folded(start..end);
        let holds = |cues: &[&str]| cues.iter().any(|cue| line.contains(cue));
        let is_numbered_cause =
            depth > 0 && text.kind(start) == Kind::Digit && text.is_one_of(start + 1, ":");
        let is_cause = holds(BEFORE_CAUSE) || is_numbered_cause;
        let is_next_in_php =
            line.starts_with("next") && text.gap(start + 4) == Gap::Space && line.contains(".php:");
        depth += i32::from(is_cause) - i32::from(holds(AFTER_CAUSE) || is_next_in_php);
        let reports_failure = is_announced || holds(FAILURE_WORDS);
        is_announced = reports_failure && line.ends_with(':');
        let is_frame = is_frame(text, start..end, &line);

        // A logger prints the exception on the line after its own, starting with the class and its package.
        let first_word_end = text.words(start..end).next().map_or(end, |word| word.end);
        let goes_on = is_frame
            || is_cause
            || line.starts_with("...")
            || was_level && text.is_one_of(first_word_end, ".");
        let is_warning = is_warning(text, start..end).filter(|_| !is_frame);
        let is_minor = is_warning == Some(true) || goes_on && lines.last().is_some_and(|last| last.is_minor);
        was_level = is_warning.is_some();
        lines.push(Line { range: start..end, depth, is_minor, reports_failure, is_frame });
        start = end;
    }
    lines
}

/// Goes by the first word that is a level, or a class such as `UserWarning` or `KeyError`. `None` if there is none.
fn is_warning(text: &Text, line: Range<usize>) -> Option<bool> {
    text.words(line).take(MAX_WORDS_BEFORE_LEVEL).find_map(|range| {
        let word = text.folded(range.clone());
        // In lower case, a level is set off from prose: `level=info`, `[warn]`, `warning:`.
        let is_set_off = text.kind(range.start) == Kind::Upper
            || text.is_one_of(range.end, ":]\"")
            || range.start > 0 && text.is_one_of(range.start - 1, "=");
        if is_set_off && (MINOR_LEVELS.contains(&word.as_str()) || word.ends_with("warning")) {
            return Some(true);
        }
        let is_major =
            MAJOR_LEVELS.contains(&word.as_str()) || word.ends_with("error") || word.ends_with("exception");
        is_major.then_some(false)
    })
}

fn is_frame(text: &Text, range: Range<usize>, line: &str) -> bool {
    let is_place = |at: usize| {
        text.kind(at - 1) == Kind::Lower
            && text.is_one_of(at, ":")
            && text.kind(at + 1) == Kind::Digit
            && text.gap(at + 1) == Gap::None
    };
    let starts_with_at = line.starts_with("at") && text.gap(range.start + 2) == Gap::Space;
    let has_place = || {
        range.clone().skip(1).any(is_place)
            || line.ends_with("source)")
            || line.ends_with("method)")
            || line.contains(".cs:line")
    };
    // A trace whose line breaks were lost has its messages among the frames.
    let has_message = || line.contains("exception:") || line.contains("error:");
    let is_frame = (starts_with_at && has_place())
        || (line.starts_with("file\"") && line.contains("\",line"))
        || line == "traceback(mostrecentcalllast):";
    is_frame && !has_message()
}
