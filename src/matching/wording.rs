//! Tells whether a file has the text of a message, in any language and without parsing it.
//!
//! Words are compared without the signs between them, so a message is found however it is quoted, escaped or
//! split over lines. The signs at its ends then tell the message itself from a part of a longer text.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use memchr::memmem;

use crate::model::message::{self, Part};
use crate::scan::source::SourceFile;

/// The most letters that an expression between two pieces of a message may have, on one line and on several.
const WIDEST_GAP: usize = 200;
const WIDEST_GAP_OVER_LINES: usize = 24;

/// A message with fewer letters may be anything's name, wherever it is not known to be raised.
const TELLING_LETTERS: usize = 14;

/// A piece with so many letters speaks for its message even without the others.
const LONG_PIECE: usize = 32;

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// From the least to the most that code can show of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    #[default]
    Absent,
    /// A file could not be read.
    Unknown,
    /// Its words are there, but perhaps as a part of another text: `pool is closed` in `"Pool is closed now"`.
    Partial,
    /// A string says just this.
    Whole,
}

/// The literal text between two placeholders.
struct Piece {
    words: String,
    lower_words: String,
    /// The signs before its first word and after its last.
    head: String,
    tail: String,
    follows_value: bool,
    precedes_value: bool,
    /// False where a value touches the word, as in `%dms`.
    starts_word: bool,
    ends_word: bool,
}

/// A message as it is looked for.
pub struct Wording {
    pieces: Vec<Piece>,
}

impl Wording {
    pub fn new(message: &str) -> Self {
        let parts = message::parts(message);
        let piece = |(index, part): (usize, &Part)| {
            let Part::Literal(text) = part else { return None };
            let Words { code, words, lower_words, .. } = Words::new(text);
            let (follows_value, precedes_value) = (index > 0, index + 1 < parts.len());
            let head = &code[..code.find(char::is_alphanumeric)?];
            let tail = &code[code.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
            Some(Piece {
                words,
                lower_words,
                head: head.split_whitespace().collect(),
                tail: tail.split_whitespace().collect(),
                follows_value,
                precedes_value,
                starts_word: !follows_value || !head.is_empty(),
                ends_word: !precedes_value || !tail.is_empty(),
            })
        };
        Self { pieces: parts.iter().enumerate().filter_map(piece).collect() }
    }

    /// Whether a string with this text is hardly there by chance.
    pub fn is_telling(&self) -> bool {
        self.pieces.iter().map(|piece| piece.words.len()).sum::<usize>() >= TELLING_LETTERS
            && (self.pieces.len() > 1 || self.pieces.iter().any(|piece| !is_one_word(&piece.words)))
    }

    pub fn presence_in(&self, source: &SourceFile) -> Presence {
        self.find(&Words::new(source.code())).map_or(Presence::Absent, |(presence, _)| presence)
    }

    fn longest_piece(&self) -> Option<&Piece> {
        self.pieces.iter().max_by_key(|piece| piece.words.len())
    }

    /// The best that `text` has of it, and the offset of that in its code.
    fn find(&self, text: &Words) -> Option<(Presence, usize)> {
        let (first, others) = self.pieces.split_first()?;
        let mut partial = None;
        for start in text.places_of(first, 0..text.words.len()) {
            let end = (start + first.words.len(), text.is_whole(first, start));
            let end = others.iter().try_fold(end, |(at, is_whole), piece| {
                let next = text.places_of(piece, at..at + WIDEST_GAP + piece.words.len()).next()?;
                let gap = &text.code[text.end_in_code(at)..text.in_code(next)];
                let is_near = next - at <= WIDEST_GAP_OVER_LINES || !gap.contains('\n');
                // Only an expression runs over lines. After `%s` the next piece is another statement's.
                let is_expression =
                    || gap.chars().take_while(|c| !c.is_alphanumeric() && *c != '%').any(is_delimiter);
                (is_near || is_expression())
                    .then(|| (next + piece.words.len(), is_whole && is_near && text.is_whole(piece, next)))
            });
            match end {
                Some((_, true)) => return Some((Presence::Whole, text.in_code(start))),
                Some(_) => partial = partial.or(Some(start)),
                None => {}
            }
        }
        let long = self.longest_piece().filter(|piece| piece.words.len() >= LONG_PIECE);
        let start = partial.or_else(|| text.places_of(long?, 0..text.words.len()).next())?;
        Some((Presence::Partial, text.in_code(start)))
    }
}

fn is_one_word(words: &str) -> bool {
    words.is_ascii() && !words.contains(' ')
}

fn is_delimiter(character: char) -> bool {
    QUOTES.contains(&character) || character == '{'
}

/// A text as words with one space between them.
struct Words {
    /// The text without escapes, and without the `f` of `f"..."`. It has the same lines.
    code: String,
    words: String,
    lower_words: String,
    /// For each byte of `words`, where its character is in `code`.
    offsets: Vec<u32>,
}

impl Words {
    fn new(text: &str) -> Self {
        let (mut code, mut words) = (String::with_capacity(text.len()), String::with_capacity(text.len()));
        let (mut offsets, mut previous, mut is_spaced) = (Vec::with_capacity(text.len()), '%', false);
        for (at, written) in text.char_indices() {
            let character = match written {
                'n' | 'r' | 't' if previous == '\\' => ' ',
                'f' | 'r' | 'b' | 'u' | 'L'
                    if matches!(previous, ' ' | '\t' | '(' | '=') && text[at + 1..].starts_with(QUOTES) =>
                {
                    ' '
                }
                _ => written,
            };
            previous = written;
            if character.is_alphanumeric() {
                if is_spaced && !words.is_empty() {
                    words.push(' ');
                }
                words.push(character);
                while offsets.len() < words.len() {
                    offsets.push(code.len() as u32);
                }
                is_spaced = false;
            } else if character.is_whitespace() {
                is_spaced = true;
            }
            if character != '\\' {
                code.push(character);
            }
        }
        Self { code, lower_words: words.to_ascii_lowercase(), words, offsets }
    }

    fn in_code(&self, start: usize) -> usize {
        self.offsets[start] as usize
    }

    fn end_in_code(&self, end: usize) -> usize {
        let last = self.in_code(end - 1);
        last + self.code[last..].chars().next().map_or(0, char::len_utf8)
    }

    /// The code before and after `piece`, which is at `start` among the words.
    fn around(&self, piece: &Piece, start: usize) -> (&str, &str) {
        (&self.code[..self.in_code(start)], &self.code[self.end_in_code(start + piece.words.len())..])
    }

    /// Where `piece` is within `range`, in any letter case, and not inside longer words.
    fn places_of<'a>(&'a self, piece: &'a Piece, range: Range<usize>) -> impl Iterator<Item = usize> + 'a {
        let window = &self.lower_words.as_bytes()[range.start..range.end.min(self.words.len())];
        let starts = memmem::find_iter(window, piece.lower_words.as_bytes()).map(move |at| range.start + at);
        starts.filter(move |&start| {
            let (before, after) = self.around(piece, start);
            let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
            !(piece.starts_word && before.ends_with(is_letter)
                || piece.ends_word && after.starts_with(is_letter))
        })
    }

    /// Whether `piece` is at `start` as it is written, with a value or the end of a string on each side.
    fn is_whole(&self, piece: &Piece, start: usize) -> bool {
        let (before, after) = self.around(piece, start);
        let before =
            piece.head.chars().rev().try_fold(before, |text, sign| text.trim_end().strip_suffix(sign));
        let after = piece.tail.chars().try_fold(after, |text, sign| text.trim_start().strip_prefix(sign));
        let (Some(before), Some(after)) = (before.map(str::trim_end), after.map(str::trim_start)) else {
            return false;
        };
        let opens = if piece.follows_value {
            before.ends_with(|c| "\"'`})".contains(c))
                || before.chars().rev().take_while(|c| !c.is_whitespace()).any(|c| "%$".contains(c))
        } else {
            ends_string(before.chars().rev(), "}")
        };
        let closes = if piece.precedes_value {
            after.starts_with(|c| "\"'`%{$#(".contains(c))
        } else {
            ends_string(after.chars(), "%{$")
        };
        opens && closes && self.words[start..].starts_with(&piece.words)
    }
}

/// Whether `outwards`, the code that leads away from a text, ends its string and joins no other to it.
/// A quote that touches a word or one of `value_signs` is inside the string, as in `"no table '%s'"`.
fn ends_string(outwards: impl Iterator<Item = char>, value_signs: &str) -> bool {
    let mut outwards = outwards.peekable();
    let Some(quote) = outwards.next().filter(|c| QUOTES.contains(c)) else { return false };
    while outwards.next_if_eq(&quote).is_some() {}
    outwards.peek().is_none_or(|&c| !c.is_alphanumeric() && !value_signs.contains(c))
        && outwards.find(|c| !c.is_whitespace()).is_none_or(|c| c != '+' && !QUOTES.contains(&c))
}

/// Where a file has a wording.
pub struct Hit {
    /// Its index among those of the finder.
    pub wording: usize,
    pub presence: Presence,
    pub line: u32,
}

/// Looks for many wordings in one pass over a file.
pub struct WordingFinder {
    pub wordings: Vec<Wording>,
    /// Finds the longest piece of each wording that has any, and `owners` tells whose that is.
    pieces: AhoCorasick,
    owners: Vec<usize>,
}

impl WordingFinder {
    pub fn new<'a>(messages: impl Iterator<Item = &'a str>) -> Self {
        let wordings: Vec<_> = messages.map(Wording::new).collect();
        let longest = wordings.iter().enumerate();
        let (owners, pieces): (Vec<_>, Vec<_>) = longest
            .filter_map(|(index, wording)| Some((index, &wording.longest_piece()?.lower_words)))
            .unzip();
        let pieces = AhoCorasick::new(pieces).expect("a library's messages are far from 2 GiB");
        Self { wordings, pieces, owners }
    }

    /// Comments count for nothing.
    pub fn hits(&self, source: &SourceFile) -> Vec<Hit> {
        let text = Words::new(source.code());
        let found = self.pieces.find_overlapping_iter(&text.lower_words);
        let found: BTreeSet<_> = found.map(|found| self.owners[found.pattern().as_usize()]).collect();
        let hit = |wording: usize| {
            let (presence, at) = self.wordings[wording].find(&text)?;
            let line = memchr::memchr_iter(b'\n', &text.code.as_bytes()[..at]).count() as u32 + 1;
            Some(Hit { wording, presence, line })
        };
        found.into_iter().filter_map(hit).collect()
    }
}
