//! Text as matching sees it: in lower case, without accents and without its blanks, so that wrapping,
//! indentation and escapes make no difference. Each character remembers where it stood and what came before it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::constants::LETTER_FOLDS;

/// [`super::paste`] puts these around the content of a string in a structured log.
pub const OPEN: char = '\u{2}';
pub const CLOSE: char = '\u{3}';

/// Stands for any run of characters that take two UTF-16 units.
const ASTRAL: u16 = 0xfffd;
const AMPERSAND: u16 = b'&' as u16;
const BACKSLASH: u16 = b'\\' as u16;
const MAX_ENTITY_LENGTH: usize = "&quot;".len();

/// What separates a character from the one before it. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// A tab, or several spaces.
    Wide,
    Open,
    Close,
    Line,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Symbol,
    /// A letter of a script that puts no spaces between words.
    Ideograph,
    Underscore,
    Digit,
    Lower,
    Upper,
}

struct Mark {
    source: Range<u32>,
    line: u32,
    gap: Gap,
    kind: Kind,
}

#[derive(Default)]
pub struct Text {
    pub source: Vec<u16>,
    pub chars: Vec<u16>,
    marks: Vec<Mark>,
}

impl Text {
    pub fn new(source: &str) -> Self {
        let mut text = Self::default();
        text.read(source);
        text
    }

    /// Replaces the content, keeping the buffers.
    pub fn read(&mut self, source: &str) {
        self.source.clear();
        if source.is_ascii() {
            self.source.extend(source.bytes().map(u16::from));
        } else {
            self.source.extend(source.nfc().collect::<String>().encode_utf16());
        }
        self.chars.clear();
        self.chars.reserve(self.source.len());
        self.marks.clear();
        self.marks.reserve(self.source.len());
        let (mut end, mut line, mut gap) = (0, 0, Gap::None);
        while end < self.source.len() {
            let start = end;
            let (unit, length) = match self.source[start] {
                AMPERSAND | BACKSLASH => unescape(&self.source[start..]),
                unit => (unit, 1),
            };
            end += length;
            if let Some(blank) = blank(unit) {
                gap = if (gap, blank) == (Gap::Space, Gap::Space) { Gap::Wide } else { gap.max(blank) };
                continue;
            }
            let mut push = |(folded, kind): (u16, Kind)| {
                // Format strings and escapes double these, and the printed text does not.
                let is_doubled = kind == Kind::Symbol
                    && (folded == ASTRAL || matches!(u8::try_from(folded), Ok(b'%' | b'{' | b'}' | b'\\')))
                    && gap == Gap::None
                    && self.chars.last() == Some(&folded);
                if let (true, Some(last)) = (is_doubled, self.marks.last_mut()) {
                    last.source.end = end as u32;
                    return;
                }
                line += u32::from(gap == Gap::Line && !self.chars.is_empty());
                self.chars.push(folded);
                self.marks.push(Mark { source: start as u32..end as u32, line, gap, kind });
                gap = Gap::None;
            };
            // Hangul and the ideographs have no plainer form, and half of a surrogate pair has none alone.
            match unit {
                ..0x80 | 0x3400..0xe000 => push(fold(unit)),
                _ => plain_forms(unit).into_iter().for_each(push),
            }
        }
    }

    pub fn len(&self) -> usize {
        self.chars.len()
    }

    /// What comes before the character at `at`. Both ends of the text are line breaks.
    pub fn gap(&self, at: usize) -> Gap {
        self.marks.get(at).filter(|_| at > 0).map_or(Gap::Line, |mark| mark.gap)
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.marks.get(at).map_or(Kind::Symbol, |mark| mark.kind)
    }

    /// The number of the line, counting only those that are not blank.
    pub fn line(&self, at: usize) -> usize {
        self.marks.get(at).or(self.marks.last()).map_or(0, |mark| mark.line as usize)
    }

    /// Whether the character at `at` is one of the ASCII characters in `set`.
    pub fn is_one_of(&self, at: usize, set: &str) -> bool {
        self.chars.get(at).is_some_and(|&unit| set.bytes().any(|byte| unit == u16::from(byte)))
    }

    /// Whether the characters from `at` on start with `ascii`, which is in lower case and has no blanks.
    pub fn has_at(&self, at: usize, ascii: &str) -> bool {
        ascii.bytes().zip(at..).all(|(byte, at)| self.chars.get(at) == Some(&u16::from(byte)))
    }

    /// Whether the characters before `at` end with `ascii`.
    pub fn has_before(&self, at: usize, ascii: &str) -> bool {
        at.checked_sub(ascii.len()).is_some_and(|start| self.has_at(start, ascii))
    }

    /// Whether the place before the character at `at` is not inside a word.
    pub fn is_boundary(&self, at: usize) -> bool {
        self.gap(at) != Gap::None || self.kind(at - 1) <= Kind::Ideograph || self.kind(at) <= Kind::Ideograph
    }

    /// The words that start in `range`. An ideograph is a word of its own.
    pub fn words(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let starts = range.filter(|&at| self.kind(at) != Kind::Symbol && self.is_boundary(at));
        starts.map(|start| {
            start..(start + 1..self.len()).find(|&at| self.is_boundary(at)).unwrap_or(self.len())
        })
    }

    pub fn all_words(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.words(0..self.len())
    }

    /// Where the characters in `range`, which is not empty, stand in the source.
    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        self.marks[range.start].source.start as usize..self.marks[range.end - 1].source.end as usize
    }

    pub fn folded(&self, range: Range<usize>) -> String {
        String::from_utf16_lossy(&self.chars[range])
    }

    /// The characters in `range` as they were written.
    pub fn written(&self, range: Range<usize>) -> String {
        if range.is_empty() {
            return String::new();
        }
        without_marks(&String::from_utf16_lossy(&self.source[self.source_range(range)]))
    }

    /// The places at which `needle` occurs, last first.
    pub fn occurrences<'a>(&'a self, needle: &'a Text) -> impl Iterator<Item = usize> + 'a {
        let windows = self.chars.windows(needle.len().max(1)).enumerate().rev();
        let first = needle.chars.first();
        windows
            .filter(move |(_, window)| window.first() == first && *window == needle.chars)
            .map(|(at, _)| at)
    }
}

pub fn without_marks(text: &str) -> String {
    text.replace([OPEN, CLOSE], "")
}

/// The character that `source` starts with an escape for, and how many units it takes. The depth of an escape does not matter.
fn unescape(source: &[u16]) -> (u16, usize) {
    if source[0] == AMPERSAND {
        return entity(source).unwrap_or((AMPERSAND, 1));
    }
    let run = source.iter().take(8).take_while(|&&unit| unit == BACKSLASH).count();
    let ascii = |at: usize| source.get(at).and_then(|&unit| u8::try_from(unit).ok()).unwrap_or(0);
    let hex =
        || (1..=4).try_fold(0, |sum, n| Some(sum * 16 + char::from(ascii(run + n)).to_digit(16)? as u16));
    let (character, length) = match ascii(run) {
        // This may be a Windows path, as in `C:\new`, which is no reason to end a line.
        b'n' | b'r' | b't' if ascii(run + 1).is_ascii_lowercase() => (b' ', run + 1),
        b'n' | b'r' => (b'\n', run + 1),
        b't' => (b'\t', run + 1),
        quote @ (b'"' | b'\'') => (quote, run + 1),
        b'u' => return hex().map_or((BACKSLASH, 1), |unit| (unit, run + 5)),
        _ => (b'\\', 1),
    };
    (u16::from(character), length)
}

/// As XML test reports and HTML error pages write a character.
fn entity(source: &[u16]) -> Option<(u16, usize)> {
    let end = source.iter().take(MAX_ENTITY_LENGTH).position(|&unit| unit == u16::from(b';'))?;
    let character = match String::from_utf16_lossy(&source[1..end]).as_str() {
        "lt" => b'<',
        "gt" => b'>',
        "amp" => b'&',
        "quot" | "#34" => b'"',
        "apos" | "#39" | "#039" | "#x27" => b'\'',
        "#10" | "#xA" => b'\n',
        _ => return None,
    };
    Some((character.into(), end + 1))
}

fn blank(unit: u16) -> Option<Gap> {
    match unit {
        0x21..0x7f => None,
        0x0a | 0x0d | 0x2028 | 0x2029 => Some(Gap::Line),
        _ if unit == OPEN as u16 => Some(Gap::Open),
        _ if unit == CLOSE as u16 => Some(Gap::Close),
        // A tab, and the boxes that terminals draw around errors.
        0x09 | 0x2500..=0x257f => Some(Gap::Wide),
        0..=0xa0 | 0x2000..=0x200f | 0x202f | 0x3000 | 0xfeff => Some(Gap::Space),
        _ => None,
    }
}

/// The characters that people type for `unit`: `e` for `é`, `fi` for its ligature, nothing for an accent.
fn plain_forms(unit: u16) -> Vec<(u16, Kind)> {
    let mut forms = Vec::new();
    let character = char::from_u32(unit.into()).into_iter();
    for part in character.nfkd() {
        let part = u16::try_from(part).unwrap_or(ASTRAL);
        if matches!(part, 0x20 | 0x300..=0x36f | 0x3099 | 0x309a) {
            continue;
        }
        let (folded, kind) = fold(part);
        match LETTER_FOLDS.iter().find(|pair| pair.encode_utf16().next() == Some(folded)) {
            Some(pair) => forms.extend(pair.encode_utf16().skip(1).map(|letter| (letter, kind))),
            None => forms.push((folded, kind)),
        }
    }
    forms
}

fn fold(unit: u16) -> (u16, Kind) {
    let plain = match unit {
        0x61..=0x7a => return (unit, Kind::Lower),
        0x2018 | 0x2019 => 0x27,
        0x201c | 0x201d => 0x22,
        0x2010..=0x2015 | 0x2212 => 0x2d,
        _ => unit,
    };
    let Some(character) = char::from_u32(plain.into()) else { return (ASTRAL, Kind::Symbol) };
    match character {
        'A'..='Z' => (plain + 32, Kind::Upper),
        '0'..='9' => (plain, Kind::Digit),
        '_' => (plain, Kind::Underscore),
        _ if !character.is_alphanumeric() => (plain, Kind::Symbol),
        '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'.. => (plain, Kind::Ideograph),
        _ => match character.to_lowercase().next() {
            Some(lower) if lower != character => (lower as u16, Kind::Upper),
            _ => (plain, Kind::Lower),
        },
    }
}
