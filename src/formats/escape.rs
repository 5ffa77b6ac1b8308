//! Backslash escapes. Each language states its own rules as [`Escapes`].

/// `\n`, `\t`, `\r`, `\xHH`, `\uHHHH`, `\u{H…}`, octal digits and a backslash before a quote or another
/// backslash are read alike everywhere.
pub struct Escapes {
    /// The further letters that stand for a character, of `a`, `b`, `e`, `f`, `s`, `v` and `U`.
    pub letters: &'static str,
    /// An unknown escape keeps its backslash, as Python's `\d` does. JavaScript's `\a` is just `a`.
    pub keeps_unknown: bool,
    /// `\xHH` and octal escapes are bytes of UTF-8, not characters.
    pub are_bytes: bool,
    /// A backslash at the end of a line also removes the indentation of the next.
    pub continuation_trims: bool,
    /// Gives the character for `\N{NAME}`. One that it does not know becomes `{}`.
    pub by_name: Option<fn(&str) -> Option<char>>,
}

impl Escapes {
    /// What most languages agree on, for text whose language is not known.
    pub const USUAL: Self = Self {
        letters: "abfsvU",
        keeps_unknown: false,
        are_bytes: false,
        continuation_trims: false,
        by_name: None,
    };

    /// What `text`, the inside of a literal, stands for.
    pub fn decode(&self, mut text: &str) -> String {
        let mut decoded = Vec::with_capacity(text.len());
        while let Some((before, escape)) = text.split_once('\\') {
            decoded.extend(before.as_bytes());
            text = self.decode_one(escape, &mut decoded).unwrap_or_else(|| {
                let is_quoted = escape.starts_with(['\\', '"', '\'']);
                decoded.extend((self.keeps_unknown && !is_quoted).then_some(b'\\'));
                let (character, rest) = escape.split_at(escape.chars().next().map_or(0, char::len_utf8));
                decoded.extend(character.as_bytes());
                rest
            });
        }
        decoded.extend(text.as_bytes());
        String::from_utf8_lossy(&decoded).into_owned()
    }

    /// Adds the escape with which `text` starts, after its backslash, and returns the rest.
    fn decode_one<'a>(&self, text: &'a str, decoded: &mut Vec<u8>) -> Option<&'a str> {
        let kind = text.chars().next()?;
        let after = &text[kind.len_utf8()..];
        let (code, rest) = match kind {
            '\n' => return Some(if self.continuation_trims { after.trim_start() } else { after }),
            'n' => (0x0a, after),
            't' => (0x09, after),
            'r' => (0x0d, after),
            'x' => number(after, 16, 2)?,
            '0'..='7' => number(text, 8, 3)?,
            'u' => unicode(after)?,
            'N' => {
                let (name, rest) = after.strip_prefix('{')?.split_once('}')?;
                let Some(character) = self.by_name?(name) else {
                    decoded.extend(b"{}");
                    return Some(rest);
                };
                (character.into(), rest)
            }
            _ if !self.letters.contains(kind) => return None,
            'U' => number(after, 16, 8)?,
            _ => (u32::from(b"\x07\x08\x1b\x0c \x0b"["abefsv".find(kind)?]), after),
        };
        match u8::try_from(code) {
            Ok(byte) if self.are_bytes && matches!(kind, 'x' | '0'..='7') => decoded.push(byte),
            _ => {
                let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                decoded.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        Some(rest)
    }
}

/// The number of at most `most` digits with which `text` starts, and the rest.
fn number(text: &str, radix: u32, most: usize) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.chars().take(most).take_while(|c| c.is_digit(radix)).count());
    Some((u32::from_str_radix(digits, radix).ok()?, rest))
}

/// What follows `\u`. The two halves of `\ud83d\ude00` are one character.
fn unicode(text: &str) -> Option<(u32, &str)> {
    if let Some(braced) = text.strip_prefix('{') {
        let (code, rest) = number(braced, 16, 6)?;
        return Some((code, rest.strip_prefix('}')?));
    }
    let (high, rest) = number(text, 16, 4)?;
    match (high, rest.strip_prefix("\\u").and_then(|low| number(low, 16, 4))) {
        (0xd800..0xdc00, Some((low @ 0xdc00..0xe000, rest))) => {
            Some((0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), rest))
        }
        _ => Some((high, rest)),
    }
}
