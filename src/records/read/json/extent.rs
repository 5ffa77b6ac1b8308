//! Finds where a JSON value ends without parsing it: only strings and brackets are followed.

use serde::de::IgnoredAny;

use crate::records::read::items::{keys, kind};
use crate::records::read::{MAX_DEPTH, MAX_RECORD_BYTES};

#[derive(Debug, PartialEq)]
pub enum Extent {
    /// A value of this many bytes. It may still be invalid inside.
    Whole(usize),
    /// An object that holds a list of records, which are to be taken one by one.
    Wrapper,
    /// Its strings or brackets do not close.
    Broken,
    TooLarge,
    /// The offset of the bracket that passes the limit.
    TooDeep(usize),
}

/// Measures the value with which `window` starts.
pub fn measure(window: &[u8]) -> Extent {
    let mut shape = Shape::default();
    let extent = match window.first() {
        Some(b'{' | b'[' | b'"') => shape.follow(&window[..window.len().min(MAX_RECORD_BYTES)]),
        _ => {
            let length =
                window.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte));
            let word = &window[..length.count()];
            let is_literal = serde_json::from_slice::<IgnoredAny>(word).is_ok();
            Some(if is_literal { Extent::Whole(word.len()) } else { Extent::Broken })
        }
    };
    match extent {
        _ if shape.holds_list && !shape.is_item => Extent::Wrapper,
        Some(extent) => extent,
        None if window.len() > MAX_RECORD_BYTES => Extent::TooLarge,
        None => Extent::Broken,
    }
}

/// What the keys of the outermost object say of it.
#[derive(Default)]
struct Shape {
    holds_list: bool,
    is_item: bool,
}

impl Shape {
    /// `None` where the value does not end within `text`.
    fn follow(&mut self, text: &[u8]) -> Option<Extent> {
        let mut marks = Marks::default();
        let (mut depth, mut max_depth) = (0, MAX_DEPTH);
        let (mut previous, mut string_start, mut string, mut key) = (b':', 0, &text[..0], "");
        while let Some((at, mark)) = marks.next(text) {
            match mark {
                b'\n' if marks.in_string => return Some(Extent::Broken),
                b'\n' => continue,
                b'"' if marks.in_string => string_start = at + 1,
                b'"' => string = &text[string_start..at],
                b':' if depth == 1 => {
                    key = str::from_utf8(string).unwrap_or_default();
                    self.is_item = self.is_item || keys::find(key, &["errorMessage", "slug"]).is_some();
                }
                // No value can start here, so it is the next record, after one that was cut short.
                b'{' | b'[' if !matches!(previous, b':' | b',' | b'[') => return Some(Extent::Broken),
                b'{' | b'[' => {
                    match (depth, previous, mark) {
                        (1, b':', b'{') if keys::same(key, "record") => max_depth = MAX_DEPTH + 1,
                        (2, b'[', b'{') => self.holds_list |= keys::find(key, kind::LIST_KEYS).is_some(),
                        _ => {}
                    }
                    depth += 1;
                    if depth > max_depth {
                        return Some(Extent::TooDeep(at));
                    }
                }
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            if depth == 0 && !marks.in_string {
                return Some(Extent::Whole(at + 1));
            }
            previous = mark;
        }
        None
    }
}

/// Finds the end of a value that cannot be read, over as many windows as it takes.
pub struct Skipper {
    marks: Marks,
    /// `None` where the brackets cannot be trusted.
    depth: Option<usize>,
    indent: usize,
}

impl Skipper {
    /// For a value that starts after `indent` characters of its line.
    pub fn new(extent: &Extent, indent: usize) -> Self {
        Self { marks: Marks::default(), depth: (*extent != Extent::Broken).then_some(0), indent }
    }

    /// Looks at the first `length` bytes of `window`, which must follow those of the last call.
    /// The value ends with its brackets, or before a line on which another record seems to start.
    pub fn find_end(&mut self, window: &[u8], length: usize) -> Option<usize> {
        self.marks.at = 0;
        while let Some((at, mark)) = self.marks.next(&window[..length]) {
            match (mark, &mut self.depth) {
                (b'\n', _) if starts_record(&window[at + 1..], self.indent) => return Some(at),
                (b'{' | b'[', Some(depth)) => *depth += 1,
                (b'}' | b']', Some(0 | 1)) => return Some(at + 1),
                (b'}' | b']', Some(depth)) => *depth -= 1,
                _ => {}
            }
        }
        None
    }
}

fn starts_record(line: &[u8], max_indent: usize) -> bool {
    let indent = line.iter().take(max_indent).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    line[indent..].strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// Yields line ends, the quotes around strings, and the punctuation outside them.
#[derive(Default)]
struct Marks {
    at: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Marks {
    fn next(&mut self, text: &[u8]) -> Option<(usize, u8)> {
        loop {
            let rest = text.get(self.at..)?;
            if self.is_escaped {
                self.at += usize::from(*rest.first()? != b'\n');
                self.is_escaped = false;
                continue;
            }
            let offset = if self.in_string {
                memchr::memchr3(b'"', b'\\', b'\n', rest)?
            } else {
                rest.iter()
                    .position(|byte| matches!(byte, b'"' | b'\n' | b'{' | b'}' | b'[' | b']' | b':' | b','))?
            };
            self.at += offset + 1;
            match rest[offset] {
                b'\\' => self.is_escaped = true,
                mark => {
                    self.in_string ^= mark == b'"';
                    return Some((self.at - 1, mark));
                }
            }
        }
    }
}
