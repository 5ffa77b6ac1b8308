//! Splits a log into events, each a message with its frames and its causes.
//!
//! A line starts an event where something says so: a time, a level, or an error after a finished trace. Any other goes
//! on with the event before it for now, since messages run over several lines. `plain_output` decides on those.

use std::collections::BTreeSet;
use std::ops::Range;

use super::constants::MAX_EVENT_LENGTH;
use super::log_line::{self, Level, LogLine, Role, is_indented};
use crate::markdown::margins::margin_of;

#[derive(Clone)]
pub struct Event {
    /// Its lines, without their carriers and colours.
    pub(super) text: String,
    pub(super) lines: Vec<EventLine>,
    pub level: Level,
    /// The line of the log at which it starts.
    pub line: usize,
    /// How often the log has it, but for its times.
    pub count: usize,
    /// Its place among the log's events, or that of its last repeat.
    pub(super) last: usize,
    depth: i32,
    pub(super) has_frames: bool,
    has_raise: bool,
    /// Whether the last lines are plain output, which a trace that follows need not belong to.
    is_adrift: bool,
    /// Whether the lines being added are minor.
    is_beside: bool,
    /// Python ends a trace with the error itself, on a line that is not indented.
    awaits_error: bool,
}

#[derive(Clone)]
pub struct EventLine {
    range: Range<usize>,
    pub role: Role,
    /// Greater for a cause than for its wrapper. An error's own frames have its depth.
    pub depth: i32,
    pub is_frame: bool,
    /// Whether it states an error as a runtime does, so that the frames of its depth are its own.
    pub is_raise: bool,
    /// Whether it is beside the error: printed before or after it, or suppressed by it.
    pub is_minor: bool,
    level: Level,
    /// The line of the log that it was written as. There is none if it was only a further part of one.
    number: Option<usize>,
    /// Whether nothing ties it to the line before.
    may_start: bool,
}

impl Event {
    fn new(level: Level, line: usize) -> Self {
        Self {
            text: String::new(),
            lines: Vec::with_capacity(1),
            level,
            line,
            count: 1,
            last: 0,
            depth: 0,
            has_frames: false,
            has_raise: false,
            is_adrift: false,
            is_beside: false,
            awaits_error: false,
        }
    }

    /// What it says, as the log has it but for carriers, colours and JSON's escapes.
    pub fn text(&self) -> String {
        super::text::without_marks(&self.text)
    }

    /// The line that says what went wrong: that of the deepest cause.
    pub fn headline(&self) -> String {
        let messages: Vec<_> = self.lines.iter().filter(|line| !line.is_frame && !line.is_minor).collect();
        let is_announcing = |line: &EventLine| self.text_of(line).trim_end().ends_with(':');
        // anyhow prints a cause on the line after its `Caused by:`.
        let stated =
            messages.iter().enumerate().filter(|(_, line)| line.is_raise).filter_map(|(at, line)| {
                match is_announcing(line) {
                    true => messages.get(at + 1),
                    false => self.text_of(line).contains(": ").then_some(line),
                }
            });
        // A test runner indents an error of any name below its own words.
        let above_frames = self.lines.iter().take_while(|line| !line.is_frame).last();
        let above_frames = above_frames.filter(|_| self.has_frames && self.lines[0].role == Role::Text);
        let first = messages.get(usize::from(messages.first().is_some_and(|line| is_announcing(line))));
        let line = stated.max_by_key(|line| line.depth).copied().or(above_frames);
        let line = line.or(first.or(messages.first()).copied());
        line.map_or_else(String::new, |line| super::text::without_marks(self.text_of(line).trim()))
    }

    fn text_of(&self, line: &EventLine) -> &str {
        &self.text[line.range.clone()]
    }

    /// Whether its last line says that more follows.
    fn is_announcing(&self) -> bool {
        self.lines.last().is_some_and(|last| {
            last.role == Role::Wrapper || !last.is_frame && self.text_of(last).trim_end().ends_with(':')
        })
    }

    fn takes(&self, LogLine { text, role, .. }: &LogLine) -> bool {
        let (last, is_announced) = (&self.lines[self.lines.len() - 1], self.is_announcing());
        // A trace may follow the line that reports it, but a warning before a crash is not that line.
        let is_open = !self.has_frames && !self.has_raise && self.level >= Level::Plain;
        match role {
            Role::Entry => false,
            Role::Traceback => is_announced || is_open,
            Role::Raise => {
                // A logger prints the exception on the line after its own, starting with the class and its package.
                let is_logged = has_package(text) && !self.has_frames;
                is_announced
                    || self.awaits_error
                    || is_indented(text) && !last.is_frame
                    || is_logged
                    || is_open
            }
            Role::Text if is_announced || self.awaits_error || is_indented(text) => true,
            // pytest goes on after a frame with the next function's source.
            Role::Text if last.is_frame => first_word(self.text_of(last)).contains(".py:"),
            Role::Text => self.level != Level::Quiet,
            Role::PythonFrame | Role::Frame | Role::Cause | Role::Wrapper => true,
        }
    }

    fn add(&mut self, LogLine { text, role, level }: LogLine, number: Option<usize>) {
        // anyhow numbers the causes under one `Caused by:`.
        let is_numbered_cause = role == Role::Text
            && self.depth > 0
            && matches!(text.trim_start_matches(' ').as_bytes(), [b'0'..=b'9', b':', b' ', ..]);
        let is_raise = matches!(role, Role::Raise | Role::Cause)
            || self.awaits_error && role == Role::Text && !is_indented(&text);
        // Node prints the statement that threw, and a caret below it, before the error.
        let is_pointed_at = role == Role::Raise && self.text.trim_end().ends_with('^');
        let may_start = (role == Role::Text
            || self.is_adrift && matches!(role, Role::Raise | Role::Traceback))
            && number.is_some()
            && !is_pointed_at
            && !(self.lines.is_empty() || is_indented(&text) || self.is_announcing() || self.awaits_error);
        self.is_adrift = role == Role::Text && (self.is_adrift || may_start || self.lines.is_empty());
        self.is_beside = text.trim_start().starts_with("Suppressed: ")
            || may_start && (self.has_raise || self.level == Level::Fatal)
            || self.is_beside && is_indented(&text);
        self.depth += i32::from(role == Role::Cause || is_numbered_cause) - i32::from(role == Role::Wrapper);

        // What a program printed before its error says less than the error does.
        let starts_with_text = self.lines.first().is_some_and(|first| first.role == Role::Text);
        if role == Role::Raise && self.level == Level::Plain && starts_with_text {
            self.lines.iter_mut().for_each(|earlier| earlier.is_minor = true);
        }

        let is_frame = matches!(role, Role::Frame | Role::PythonFrame | Role::Traceback);
        if role == Role::Traceback || role == Role::PythonFrame && !self.has_raise {
            self.awaits_error = true;
        } else if role == Role::Raise || !is_frame && !is_indented(&text) {
            self.awaits_error = false;
        }
        self.has_raise = role == Role::Raise || self.has_raise && role != Role::Wrapper;
        self.has_frames |= is_frame;
        self.level = match self.level {
            Level::Plain if role != Role::Entry => level.max(Level::Plain),
            Level::Quiet if is_frame => Level::Warning,
            own => own,
        };
        if !self.lines.is_empty() {
            self.text.push('\n');
        }
        let range = self.text.len()..self.text.len() + text.len();
        self.text.push_str(&text);
        let (depth, is_minor) = (self.depth, self.is_beside);
        self.lines.push(EventLine {
            range,
            role,
            depth,
            is_frame,
            is_raise,
            is_minor,
            level,
            number,
            may_start,
        });
    }

    /// The lines at which another event may start. None is between an error or a crash and its last frame or cause.
    pub(super) fn possible_starts(&self) -> BTreeSet<usize> {
        let is_marked = |line: &EventLine| match line.role {
            Role::Entry => line.level == Level::Fatal,
            role => role != Role::Text,
        };
        let (first, last) = (self.lines.iter().position(is_marked), self.lines.iter().rposition(is_marked));
        // A logger prints an error of any name between its own line and the frames.
        let is_logged = |place: usize| place == 1 && first == Some(2) && self.lines[0].role == Role::Entry;
        let is_outside = |place: usize| Some(place) <= first && !is_logged(place) || Some(place) > last;
        (1..self.lines.len()).filter(|&place| self.lines[place].may_start && is_outside(place)).collect()
    }

    pub(super) fn cut_at(&self, starts: &BTreeSet<usize>) -> Vec<Self> {
        let mut events = Vec::new();
        for (place, line) in self.lines.iter().enumerate() {
            let &EventLine { role, level, number, .. } = line;
            if place == 0 || starts.contains(&place) {
                events.push(Self::new(level, number.unwrap_or(self.line)));
            }
            if let Some(event) = events.last_mut() {
                event.add(LogLine { text: self.text_of(line).to_owned(), role, level }, number);
            }
        }
        events
    }

    /// The whole event, which is at `place` in its log.
    pub(super) fn settled(self, place: usize) -> Self {
        let is_remark = self.level == Level::Plain && !log_line::complains(&self.text);
        Self { last: place, level: if is_remark { Level::Remark } else { self.level }, ..self }
    }
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

/// As `java.io.IOException` has.
fn has_package(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase()) && first_word(text).matches('.').count() >= 2
}

/// Takes a log's lines, and holds the one event that may yet go on.
pub struct Splitter {
    open: Option<Event>,
    /// How far all lines so far are indented or quoted. That says nothing of how they belong together.
    margin: usize,
    /// The first lines with their numbers. They wait for the margin, since a paste may start within a trace.
    waiting: Vec<(String, usize)>,
    waited_bytes: usize,
}

impl Default for Splitter {
    fn default() -> Self {
        Self { open: None, margin: usize::MAX, waiting: Vec::new(), waited_bytes: 0 }
    }
}

impl Splitter {
    /// Reads the line with `number`, and gives `done` the events that it ends.
    pub fn push(&mut self, written: &str, number: usize, done: &mut impl Extend<Event>) {
        if self.margin > 0 {
            self.margin = self.margin.min(margin_of(written).unwrap_or(usize::MAX));
            if self.margin > 0 && self.waited_bytes < MAX_EVENT_LENGTH {
                self.waited_bytes += written.len() + 1;
                return self.waiting.push((written.to_owned(), number));
            }
            self.read_waiting(done);
        }
        self.read(written, number, done);
    }

    pub fn finish(&mut self, done: &mut impl Extend<Event>) {
        self.read_waiting(done);
        done.extend(self.open.take());
    }

    fn read_waiting(&mut self, done: &mut impl Extend<Event>) {
        for (written, number) in std::mem::take(&mut self.waiting) {
            self.read(&written, number, done);
        }
    }

    fn read(&mut self, written: &str, number: usize, done: &mut impl Extend<Event>) {
        let written = written.get(self.margin..).unwrap_or("");
        for (place, line) in log_line::lines_in(written).into_iter().enumerate() {
            let own_number = (place == 0).then_some(number);
            let going_on = self.open.as_mut().filter(|event| place > 0 || event.takes(&line));
            let level = match going_on {
                Some(event) if event.text.len() < MAX_EVENT_LENGTH => {
                    event.add(line, own_number);
                    continue;
                }
                Some(full) => full.level,
                None => line.level,
            };
            let mut event = Event::new(level, number);
            event.add(line, own_number);
            done.extend(self.open.replace(event));
        }
    }
}
