//! Reads the events of a stream of any size, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::constants::{LINE_OVERLAP, MAX_EVENT_LENGTH};
use super::events::{Event, Splitter};
use super::line_ends::WithLineFeeds;
use crate::diagnostic::Diagnostic;
use crate::fs::encoding;

pub struct Events<'a> {
    input: Box<dyn BufRead + 'a>,
    path: &'a Path,
    splitter: Splitter,
    ready: VecDeque<Event>,
    /// The line being read. Between two pieces of a long one, it holds what they share.
    bytes: Vec<u8>,
    number: usize,
    has_ended: bool,
    guesses: Vec<&'static Encoding>,
    /// Names each encoding that was guessed.
    pub notes: Vec<Diagnostic>,
}

impl<'a> Events<'a> {
    /// `path` names `input` in the notes.
    pub fn read(input: impl Read + 'a, path: &'a Path) -> Self {
        Self {
            input: Box::new(BufReader::new(WithLineFeeds::new(encoding::without_mark(input)))),
            path,
            splitter: Splitter::default(),
            ready: VecDeque::new(),
            bytes: Vec::new(),
            number: 1,
            has_ended: false,
            guesses: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The events of a text that is in memory.
    pub fn of(text: &'a str) -> impl Iterator<Item = Event> {
        Self::read(text.as_bytes(), Path::new("")).map_while(Result::ok)
    }

    fn read_line(&mut self) -> io::Result<()> {
        let room = MAX_EVENT_LENGTH - self.bytes.len();
        if self.input.by_ref().take(room as u64).read_until(b'\n', &mut self.bytes)? == 0 {
            self.has_ended = true;
            self.splitter.finish(&mut self.ready);
            return Ok(());
        }
        let bytes = &self.bytes;
        let is_piece = bytes.len() == MAX_EVENT_LENGTH && !bytes.ends_with(b"\n");
        let character_start = |at: usize| (at - 3..=at).rfind(|&at| bytes[at] >> 6 != 0b10).unwrap_or(at);
        let (end, used) = match is_piece {
            true => (character_start(bytes.len() - 1), character_start(bytes.len() - LINE_OVERLAP)),
            false => (bytes.len(), bytes.len()),
        };
        // Line by line, since programs that share a log need not share an encoding.
        let decoded = encoding::decode(&bytes[..end], None);
        if let Some(note) = decoded.note(self.path).filter(|_| !self.guesses.contains(&decoded.encoding)) {
            self.guesses.push(decoded.encoding);
            self.notes.push(note);
        }
        self.splitter.push(decoded.text.trim_end_matches('\n'), self.number, &mut self.ready);
        self.number += usize::from(!is_piece);
        self.bytes.drain(..used);
        Ok(())
    }
}

impl Iterator for Events<'_> {
    type Item = io::Result<Event>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(cause) = self.read_line() {
                self.has_ended = true;
                return Some(Err(cause));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
