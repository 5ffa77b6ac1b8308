//! A paste read as a log: which lines report the failure, how deep a cause each is, and what it names.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;

use super::anchor::{self, Filter};
use super::constants::{AFTER_CAUSE, BEFORE_CAUSE, FAILURE_WORDS, MAX_TYPED_WORDS};
use super::format::IndexedError;
use super::paste::Paste;
use super::text::{Gap, Kind, Text};

pub struct Query {
    pub text: Text,
    pub is_typed: bool,
    lines: Vec<Line>,
    words: HashSet<String>,
}

struct Line {
    range: Range<usize>,
    /// Greater for a cause than for its wrapper.
    depth: i32,
    reports_failure: bool,
    is_frame: bool,
}

/// What a log names of an entry, beside its message.
pub struct Names {
    pub score: usize,
    /// Both its class, if it has one, and its file; or its code.
    pub is_conclusive: bool,
}

impl Query {
    pub fn new(paste: &Paste) -> Self {
        let text = Text::new(&paste.text);
        let lines = lines(&text);
        let is_typed = lines.len() == 1 && text.all_words().nth(MAX_TYPED_WORDS).is_none();
        let words = text.all_words().map(|word| text.folded(word)).collect();
        Self { text, is_typed, lines, words }
    }

    pub fn depth(&self, at: usize) -> i32 {
        self.lines[self.text.line(at)].depth
    }

    /// The words outside stack frames, the likeliest to be of the error first: from lines that report a
    /// failure, from causes, and from the end.
    pub fn focus(&self) -> impl Iterator<Item = Range<usize>> {
        let mut lines: Vec<&Line> = self.lines.iter().rev().filter(|line| !line.is_frame).collect();
        if lines.is_empty() {
            lines.extend(&self.lines);
        }
        lines.sort_by_key(|line| Reverse((line.reports_failure, line.depth)));
        lines.into_iter().flat_map(|line| self.text.words(line.range.clone()).rev())
    }

    /// The anchors in the text that the site may have, likeliest first, with repeats.
    pub fn anchors(&self, filter: &Filter) -> Vec<u32> {
        let (mut first, mut last) = (Vec::new(), Vec::new());
        for word in self.focus() {
            // A log is full of numbers, and some pass the filter by chance.
            let is_noise = word.clone().any(|at| self.text.kind(at) == Kind::Digit)
                && !self.lines[self.text.line(word.start)].reports_failure;
            let anchors =
                anchor::of_run(&self.text, &word).into_iter().chain([anchor::of_word(&self.text, &word)]);
            if is_noise { &mut last } else { &mut first }
                .extend(anchors.filter(|&anchor| filter.may_hold(anchor)));
        }
        first.extend(last);
        first
    }

    pub fn names(&self, entry: &IndexedError) -> Names {
        let named = |name: &str| {
            let text = Text::new(name);
            text.all_words().map(|word| self.words.contains(&text.folded(word))).collect::<Vec<bool>>()
        };
        let is_named = |name: &str| named(name).into_iter().reduce(|all, word| all && word) == Some(true);
        let path = entry.path.as_deref().unwrap_or("");
        let (folders, file) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
        let class = entry.class.as_deref().map(|class| named(class).last() == Some(&true));
        let (code, file) = (entry.code.as_deref().is_some_and(is_named), is_named(file));
        let packages =
            named(folders).into_iter().chain(named(&entry.repo)).filter(|&is_named| is_named).count();
        let score =
            8 * usize::from(code) + 6 * usize::from(file) + 4 * usize::from(class == Some(true)) + packages;
        Names { score, is_conclusive: code || (file && class != Some(false)) }
    }
}

fn lines(text: &Text) -> Vec<Line> {
    let mut lines = Vec::new();
    let (mut start, mut depth, mut is_announced) = (0, 0, false);
    for end in (1..=text.len()).filter(|&at| text.gap(at) == Gap::Line) {
        let line = text.folded(start..end);
        let holds = |cues: &[&str]| cues.iter().any(|cue| line.contains(cue));
        let is_numbered_cause =
            depth > 0 && text.kind(start) == Kind::Digit && text.is_one_of(start + 1, ":");
        depth += i32::from(holds(BEFORE_CAUSE) || is_numbered_cause) - i32::from(holds(AFTER_CAUSE));
        let reports_failure = is_announced || holds(FAILURE_WORDS);
        is_announced = reports_failure && line.ends_with(':');
        lines.push(Line {
            range: start..end,
            depth,
            reports_failure,
            is_frame: is_frame(text, start..end, &line),
        });
        start = end;
    }
    lines
}

fn is_frame(text: &Text, range: Range<usize>, line: &str) -> bool {
    let is_place = |at: usize| {
        text.kind(at - 1) == Kind::Lower
            && text.is_one_of(at, ":")
            && text.kind(at + 1) == Kind::Digit
            && text.gap(at + 1) == Gap::None
    };
    let starts_with_at = line.starts_with("at") && text.gap(range.start + 2) == Gap::Space;
    let has_place =
        || range.clone().skip(1).any(is_place) || line.ends_with("source)") || line.ends_with("method)");
    (starts_with_at && has_place())
        || (line.starts_with("file\"") && line.contains("\",line"))
        || line == "traceback(mostrecentcalllast):"
}
