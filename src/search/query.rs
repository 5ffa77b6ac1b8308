//! One event, folded for matching: which lines report the failure, how deep a cause each is, and where each word stands.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::anchor::{self, Filter};
use super::codes;
use super::constants::{FAILURE_WORDS, MAX_TYPED_WORDS};
use super::events::{Event, EventLine};
use super::log_line::Role;
use super::text::{Gap, Kind, Text};
use super::trace::{self, SourceFile};

pub struct Query {
    pub text: Text,
    /// Whether it is all that the reader gave.
    pub is_alone: bool,
    pub is_typed: bool,
    /// Whether it is one longer line that nothing marks as a log's, and so may be in the reader's own words.
    pub is_sentence: bool,
    pub lines: Vec<Line>,
    pub words: Vec<Range<usize>>,
    /// The source files that it names, in order.
    pub files: Vec<SourceFile>,
    /// For each word, its places in `words`.
    by_word: HashMap<Box<[u16]>, Vec<usize>>,
}

pub struct Line {
    pub range: Range<usize>,
    /// Its place among the event's lines.
    pub number: usize,
    /// Greater for a cause than for its wrapper.
    pub depth: i32,
    /// Whether it is beside the event's error.
    pub is_minor: bool,
    pub reports_failure: bool,
    pub is_frame: bool,
    pub is_raise: bool,
}

impl Query {
    pub fn new(event: &Event, is_alone: bool) -> Self {
        let text = Text::new(&event.text);
        let lines = lines(&text, event);
        let words: Vec<_> = text.all_words().collect();
        let is_typed = is_alone && lines.len() == 1 && words.len() <= MAX_TYPED_WORDS;
        let is_sentence = is_alone && lines.len() == 1 && !is_typed && event.lines[0].role == Role::Text;
        let mut by_word = HashMap::<_, Vec<usize>>::default();
        for (number, word) in words.iter().enumerate() {
            by_word.entry(text.chars[word.clone()].into()).or_default().push(number);
        }
        let files = trace::source_files(&text, &words);
        Self { text, is_alone, is_typed, is_sentence, lines, words, files, by_word }
    }

    pub fn line_at(&self, at: usize) -> &Line {
        &self.lines[self.text.line(at)]
    }

    /// The text around `at` up to the nearest frames, which no message runs into. It is empty within a frame.
    pub fn passage_at(&self, at: usize) -> Range<usize> {
        let (before, after) = self.lines.split_at(self.text.line(at));
        if after[0].is_frame {
            return at..at;
        }
        let start = before.iter().rfind(|line| line.is_frame).map_or(0, |line| line.range.end);
        start..after.iter().find(|line| line.is_frame).map_or(self.text.len(), |line| line.range.start)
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
            let hex = codes::hex_codes_at(self, &word).into_iter().map(anchor::of_hex);
            if is_noise { &mut last } else { &mut first }
                .extend(anchors.into_iter().flatten().chain(hex).filter(|&anchor| filter.may_hold(anchor)));
        }
        first.extend(last);
        first
    }
}

fn lines(text: &Text, event: &Event) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut start, mut read, mut number, mut is_announced) = (0, 0, 0, false);
    for end in (1..=text.len()).filter(|&at| text.gap(at) == Gap::Line) {
        // An escape or an entity breaks a line of the text, but not of the event.
        let from = text.source_range(start..end).start;
        number += text.source[read..from].iter().filter(|&&unit| unit == u16::from(b'\n')).count();
        let (line, own) = (text.folded(start..end), &event.lines[number]);
        let reports_failure = is_announced || FAILURE_WORDS.iter().any(|word| line.contains(word));
        is_announced = reports_failure && line.ends_with(':');
        let &EventLine { depth, is_minor, is_frame, is_raise, .. } = own;
        lines.push(Line { range: start..end, number, depth, is_minor, reports_failure, is_frame, is_raise });
        (start, read) = (end, from);
    }
    lines
}
