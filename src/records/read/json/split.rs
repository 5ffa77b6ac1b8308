//! Cuts a stream of JSON into pieces of one item each, whether they stand one after another, in a
//! list, or in a list inside an object. A piece that is broken costs none of the others, as long as
//! the next starts a line.

use std::ops::ControlFlow::{self, Break, Continue};

use serde::de::IgnoredAny;

use super::extent::{self, Extent, Skipper};
use crate::diagnostic::{Diagnostic, Location};
use crate::records::read::items::{keys, kind};
use crate::records::read::problem::InputProblem;
use crate::records::read::stream::Stream;
use crate::records::read::{MAX_DEPTH, MAX_RECORD_BYTES};

/// Enough text to look at the start of a line, or to fill a diagnostic's excerpt.
const GLANCE_BYTES: usize = 256;

pub enum Piece {
    /// Text to parse as one item. Unless its brackets are closed, parsing it finds the fault.
    Item { text: Vec<u8>, start: Location, is_listed: bool, is_closed: bool },
    /// An item over a limit, or a fault between the items.
    Fault { diagnostic: Diagnostic, loses_items: bool },
}

/// Hands each piece to `emit`, until that breaks off.
pub fn split(stream: &mut Stream, start: Location, emit: impl FnMut(Piece) -> ControlFlow<()>) {
    let mut splitter = Splitter { stream, at: start, emit, has_skipped: false };
    let _ = splitter.document();
}

/// The length of the comments and Markdown fences with which `window` starts, as after a paste.
pub fn decoration(window: &[u8]) -> usize {
    let mut rest = window.trim_ascii_start();
    while rest.starts_with(b"//") || rest.starts_with(b"```") {
        rest = rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..].trim_ascii_start();
    }
    window.len() - rest.len()
}

struct Splitter<'a, F> {
    stream: &'a mut Stream,
    at: Location,
    emit: F,
    /// The last value was skipped, perhaps with the punctuation after it.
    has_skipped: bool,
}

impl<F: FnMut(Piece) -> ControlFlow<()>> Splitter<'_, F> {
    fn document(&mut self) -> ControlFlow<()> {
        while let Some(byte) = self.peek() {
            // Files that were joined together keep their byte order marks.
            let window = self.stream.window();
            match if window.starts_with("\u{feff}".as_bytes()) { 3 } else { decoration(window) } {
                0 if byte == b',' => {
                    self.bad_punctuation("a comma between values that are not in a list")?;
                    self.advance(1);
                }
                0 => self.value(0)?,
                length => self.advance(length),
            }
        }
        Continue(())
    }

    fn value(&mut self, depth: usize) -> ControlFlow<()> {
        self.has_skipped = false;
        if depth >= MAX_DEPTH {
            self.refuse(InputProblem::TooDeep, 0)?;
            return Break(());
        }
        if self.peek() == Some(b'[') {
            return self.sequence(b']', |splitter| splitter.value(depth + 1));
        }
        let start = self.at.clone();
        let extent = extent::measure(self.stream.window());
        match extent {
            Extent::Wrapper => return self.sequence(b'}', |splitter| splitter.member(depth + 1)),
            Extent::Whole(length) => {
                let text = self.stream.window()[..length].to_vec();
                self.advance(length);
                return (self.emit)(Piece::Item { text, start, is_listed: depth > 0, is_closed: true });
            }
            Extent::TooDeep(offset) => self.refuse(InputProblem::TooDeep, offset)?,
            Extent::TooLarge => self.refuse(InputProblem::RecordTooLarge, 0)?,
            Extent::Broken => {}
        }
        let text = self.skip(&extent);
        // Where the file cannot be read to its end, that is the one fault to report.
        if extent != Extent::Broken || (self.peek().is_none() && self.stream.is_cut_short()) {
            return Continue(());
        }
        (self.emit)(Piece::Item { text, start, is_listed: depth > 0, is_closed: false })
    }

    /// A list or an object, from its opening bracket to `close`.
    fn sequence(&mut self, close: u8, element: impl Fn(&mut Self) -> ControlFlow<()>) -> ControlFlow<()> {
        self.advance(1);
        let mut next = self.peek();
        while next.is_some_and(|byte| byte != close) {
            element(self)?;
            next = self.peek();
            if next == Some(b',') {
                let comma = self.at.clone();
                self.advance(1);
                next = self.peek();
                if next == Some(close) {
                    let problem = InputProblem::Json { reason: "trailing comma".into() };
                    let diagnostic = Diagnostic::error(problem).in_part(&comma, ",", 0..1);
                    (self.emit)(Piece::Fault { diagnostic, loses_items: false })?;
                }
            } else if matches!(next, Some(b'{' | b'"')) && !self.has_skipped {
                self.bad_punctuation("expected `,` before this")?;
            }
        }
        match next {
            Some(_) => self.advance(1),
            None if self.has_skipped => return Break(()),
            None => self.give_up(&format!("the file ends before the closing `{}`", char::from(close)))?,
        }
        Continue(())
    }

    /// A member of the object around a list of records. Only such lists are of interest.
    fn member(&mut self, depth: usize) -> ControlFlow<()> {
        let Ok(key) = serde_json::from_slice::<String>(self.whole_value()) else {
            return self.give_up("expected a key in double quotes");
        };
        let length = self.whole_value().len();
        self.advance(length);
        if self.peek() != Some(b':') {
            return self.give_up("expected `:`");
        }
        self.advance(1);
        if self.peek() == Some(b'[') && keys::find(&key, kind::LIST_KEYS).is_some() {
            return self.value(depth);
        }
        let value = self.whole_value();
        let length = value.len();
        if serde_json::from_slice::<IgnoredAny>(value).is_err() {
            return self.give_up("expected a value");
        }
        self.advance(length);
        Continue(())
    }

    fn whole_value(&mut self) -> &[u8] {
        let window = self.stream.window();
        match extent::measure(window) {
            Extent::Whole(length) => &window[..length],
            _ => &[],
        }
    }

    /// Moves past a value that cannot be read, and returns as much of it as a record may hold.
    fn skip(&mut self, extent: &Extent) -> Vec<u8> {
        let mut skipper = Skipper::new(extent, self.at.column as usize - 1);
        let mut head = None;
        loop {
            let window = self.stream.window();
            let is_last = window.len() <= MAX_RECORD_BYTES;
            // The rest of the window is for looking ahead.
            let length = if is_last { window.len() } else { MAX_RECORD_BYTES - GLANCE_BYTES };
            let end = skipper.find_end(window, length);
            let length = end.unwrap_or(length);
            head.get_or_insert_with(|| window[..length].to_vec());
            self.advance(length);
            if end.is_some() || is_last {
                self.has_skipped = true;
                return head.unwrap_or_default();
            }
        }
    }

    fn refuse(&mut self, problem: InputProblem, offset: usize) -> ControlFlow<()> {
        let diagnostic = self.point(problem, offset);
        (self.emit)(Piece::Fault { diagnostic, loses_items: true })
    }

    /// Reports a missing or stray comma, after which reading goes on.
    fn bad_punctuation(&mut self, reason: &str) -> ControlFlow<()> {
        let diagnostic = self.point(InputProblem::Json { reason: reason.to_owned() }, 0);
        (self.emit)(Piece::Fault { diagnostic, loses_items: false })
    }

    fn give_up(&mut self, reason: &str) -> ControlFlow<()> {
        if !self.stream.is_cut_short() {
            self.refuse(InputProblem::Json { reason: reason.to_owned() }, 0)?;
        }
        Break(())
    }

    /// An error at the byte that is `offset` ahead.
    fn point(&mut self, problem: InputProblem, offset: usize) -> Diagnostic {
        let window = self.stream.window();
        let text = String::from_utf8_lossy(&window[..window.len().min(offset + GLANCE_BYTES)]);
        Diagnostic::error(problem).in_part(&self.at, &text, offset..offset + 1)
    }

    /// Moves to the next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let window = self.stream.window();
            match window.len() - window.trim_ascii_start().len() {
                0 => return window.first().copied(),
                spaces => self.advance(spaces),
            }
        }
    }

    fn advance(&mut self, length: usize) {
        self.at = self.at.after(&self.stream.window()[..length]);
        self.stream.consume(length);
    }
}
