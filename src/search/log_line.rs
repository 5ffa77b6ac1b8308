//! What one line of a log is, whatever stands around it: its carrier is taken off, and it gets a role and a level.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::bytes::{Regex, RegexBuilder};

use super::constants::{
    AFTER_CAUSE, BEFORE_CAUSE, CARRIERS, COMPLAINTS, CRASHES, EPILOGUES, FRAMES, HEAD_LENGTH, LABELS,
    LEVEL_FIELDS, LEVEL_NAMES, LEVEL_WORDS, LOST_BREAKS, MAX_CARRIERS, MAX_WORDS_BEFORE_LEVEL, PYTHON_FRAMES,
    RAISES, TIMES, TRACEBACKS,
};
use super::paste;

/// How likely an event is to have ended the run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Information, or a runner's last words.
    Quiet,
    /// It has no level, and no word of it speaks of a fault.
    Remark,
    Warning,
    /// It has no level.
    Plain,
    Error,
    Fatal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    PythonFrame,
    Frame,
    /// Python's line before the frames.
    Traceback,
    /// It starts the cause of the error before it.
    Cause,
    /// It starts an error that wraps the one before it.
    Wrapper,
    /// An error as a runtime prints it, starting with its class.
    Raise,
    /// A logger's line, with a time or a level.
    Entry,
    Text,
}

pub struct LogLine {
    pub text: String,
    pub role: Role,
    pub level: Level,
}

/// As in JavaScript, `\w` and `\b` know only ASCII.
fn any_of(patterns: &[&str]) -> Regex {
    let built = RegexBuilder::new(&patterns.join("|")).unicode(false).dot_matches_new_line(true).build();
    built.expect("the patterns are constants")
}

macro_rules! patterns {
    ($($name:ident = $list:ident),*) => { $(static $name: LazyLock<Regex> = LazyLock::new(|| any_of($list));)* };
}

patterns!(CARRIER = CARRIERS, LOST_BREAK = LOST_BREAKS, LABEL = LABELS, TIME = TIMES, COMPLAINT = COMPLAINTS);
patterns!(LEVEL_FIELD = LEVEL_FIELDS, LEVEL_WORD = LEVEL_WORDS, CRASH = CRASHES, EPILOGUE = EPILOGUES);

static ROLES: LazyLock<[(Role, Regex); 6]> = LazyLock::new(|| {
    let roles = [
        (Role::PythonFrame, PYTHON_FRAMES),
        (Role::Frame, FRAMES),
        (Role::Traceback, TRACEBACKS),
        (Role::Cause, BEFORE_CAUSE),
        (Role::Wrapper, AFTER_CAUSE),
        (Role::Raise, RAISES),
    ];
    roles.map(|(role, patterns)| (role, any_of(patterns)))
});

static LEVELS: LazyLock<HashMap<&str, Level>> = LazyLock::new(|| {
    let levels = [Level::Quiet, Level::Remark, Level::Warning, Level::Plain, Level::Error, Level::Fatal];
    let named = LEVEL_NAMES.iter().zip(levels);
    named.flat_map(|(names, level)| names.split_whitespace().map(move |name| (name, level))).collect()
});

pub fn without_times(text: &str) -> Vec<u8> {
    TIME.replace_all(text.as_bytes(), b"".as_slice()).into_owned()
}

pub fn complains(text: &str) -> bool {
    COMPLAINT.is_match(text.to_ascii_lowercase().as_bytes())
}

pub fn is_indented(text: &str) -> bool {
    text.starts_with([' ', '\t'])
}

fn head(text: &str) -> &str {
    match text.is_ascii() {
        true => &text[..text.len().min(HEAD_LENGTH)],
        false => text.char_indices().nth(HEAD_LENGTH).map_or(text, |(end, _)| &text[..end]),
    }
}

/// The lines that are not blank in one line as it was written, which may hold a whole trace.
pub fn lines_in(written: &str) -> Vec<LogLine> {
    let wrapped = paste::docker_line(written);
    let mut lines = Vec::new();
    for mut text in paste::clean_line(wrapped.as_deref().unwrap_or(written)).split('\n') {
        for _ in 0..MAX_CARRIERS {
            let Some(carrier) = CARRIER.find(head(text).as_bytes()) else { break };
            text = &text[carrier.end()..];
        }
        let mended = LOST_BREAK.is_match(text.as_bytes()).then(|| {
            String::from_utf8_lossy(&LOST_BREAK.replace_all(text.as_bytes(), b"\n $1".as_slice()))
                .into_owned()
        });
        let text = mended.as_deref().unwrap_or(text);
        let text = text
            .split_once('\n')
            .filter(|(first, _)| LABEL.is_match(first.as_bytes()))
            .map_or(text, |(_, rest)| rest);
        for part in text.split('\n').filter(|part| !part.trim_matches([' ', '\t', '\r']).is_empty()) {
            let (role, level) = classify(part);
            lines.push(LogLine { text: part.to_owned(), role, level });
        }
    }
    lines
}

fn classify(text: &str) -> (Role, Level) {
    let head = head(text).trim_end_matches([' ', '\t', '\r']);
    let bytes = head.as_bytes();
    if EPILOGUE.is_match(bytes) {
        return (Role::Entry, Level::Quiet);
    }
    if CRASH.is_match(bytes) {
        return (Role::Entry, Level::Fatal);
    }
    if let Some(&(role, _)) = ROLES.iter().find(|(_, pattern)| pattern.is_match(bytes)) {
        // A trace whose line breaks were lost has its messages among the frames.
        let is_mixed = matches!(role, Role::Frame | Role::PythonFrame)
            && (text.contains("Error: ") || text.contains("Exception: "));
        return (if is_mixed { Role::Text } else { role }, Level::Error);
    }

    // Further on, a time or a level is part of a message.
    let is_early = |at: usize| head[..at].trim().split(' ').count() <= MAX_WORDS_BEFORE_LEVEL;
    let is_indented = is_indented(head);
    let is_timed = TIME.find(bytes).is_some_and(|time| is_early(time.start()))
        && (!is_indented
            || head.trim_start_matches([' ', '\t']).starts_with(|c: char| c.is_ascii_digit() || c == '['));
    let field = LEVEL_FIELD.find(text.as_bytes()).filter(|_| !is_indented);
    let level = field.and_then(|field| level_named(&text[field.range()])).or_else(|| {
        let word =
            LEVEL_WORD.find(bytes).filter(|word| is_timed || !is_indented && is_early(word.start()))?;
        level_named(&head[word.range()])
    });
    // pytest starts each failure with a rule of underscores.
    let is_entry = level.is_some() || is_timed || head.starts_with("{\"") || head.starts_with("___");
    (if is_entry { Role::Entry } else { Role::Text }, level.unwrap_or(Level::Plain))
}

fn level_named(found: &str) -> Option<Level> {
    let found = found.to_ascii_lowercase();
    // glog runs its letter into the date: `E0105 `.
    let is_glog = matches!(found.as_bytes(), [_, b'0'..=b'9', ..]);
    let mut names =
        if is_glog { &found[..1] } else { found.as_str() }.split(|c: char| !c.is_ascii_alphanumeric());
    names.find_map(|name| LEVELS.get(name).copied())
}
