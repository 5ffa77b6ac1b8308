//! Splits C and C++ into tokens, as far as the rewriting of macros needs them.

use std::borrow::Cow;

/// A token, with the blanks and comments before it.
#[derive(Clone)]
pub struct Token<'a> {
    pub before: &'a str,
    pub text: Cow<'a, str>,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_among(&self, texts: &str) -> bool {
        texts.split(' ').any(|text| self.is(text))
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_') && !self.is_string()
    }

    pub fn is_string(&self) -> bool {
        self.text.ends_with('"')
    }

    /// Whether it is spelled as macros are.
    pub fn is_in_capitals(&self) -> bool {
        self.is_name() && self.text.len() > 2 && !self.text.contains(char::is_lowercase)
    }

    /// Whether a line ends before it, other than one that a backslash continues.
    pub fn starts_line(&self) -> bool {
        let mut rest = self.before;
        while !rest.is_empty() && !rest.starts_with('\n') {
            rest = &rest[blank_length(rest).max(1)..];
        }
        !rest.is_empty()
    }

    /// Takes it out of the code. Its lines stay.
    pub fn remove(&mut self) {
        self.text = "\n".repeat(self.text.matches('\n').count()).into();
    }

    pub fn is_removed(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn append(&mut self, text: &str) {
        self.text.to_mut().push_str(text);
    }
}

pub fn split(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while !text.is_empty() {
        let mut start = 0;
        while let length @ 1.. = blank_length(&text[start..]) {
            start += length;
        }
        let (before, rest) = text.split_at(start);
        let (token, rest) = rest.split_at(token_length(rest));
        tokens.push(Token { before, text: token.into() });
        text = rest;
    }
    tokens
}

pub fn join(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.before.replace("\\\n", "\n") + &token.text).collect()
}

/// How many more brackets `tokens` open than they close.
pub fn balance(tokens: &[Token]) -> i32 {
    tokens.iter().map(depth_change).sum()
}

/// The index of the bracket that closes the one at `open`, if that is near enough to be part of one call.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    const MAX_TOKENS: usize = 400;
    let mut depth = 0;
    (open..tokens.len()).take(MAX_TOKENS).find(|&at| {
        depth += depth_change(&tokens[at]);
        depth == 0
    })
}

fn depth_change(token: &Token) -> i32 {
    match &*token.text {
        "(" | "{" | "[" => 1,
        ")" | "}" | "]" => -1,
        _ => 0,
    }
}

/// The length of the blank or the comment with which `text` starts.
fn blank_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'\\', b'\n', ..] => 2,
        [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
        [b'/', b'*', ..] => text[2..].find("*/").map_or(text.len(), |end| end + 4),
        [first, ..] => usize::from(first.is_ascii_whitespace()),
        [] => 0,
    }
}

fn token_length(text: &str) -> usize {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    // An apostrophe groups digits, as in `1'000`.
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || is_number && matches!(c, '\'' | '.');
    let (word, rest) = text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()));
    match word {
        "R" | "LR" | "uR" | "UR" | "u8R" if rest.starts_with('"') => {
            word.len() + raw_length(rest).unwrap_or(1)
        }
        "" | "L" | "u" | "U" | "u8" if rest.starts_with(['"', '\'']) => word.len() + quoted_length(rest),
        "" => ["...", "::", "->", "##", "<<"]
            .iter()
            .find(|sign| text.starts_with(**sign))
            .map_or_else(|| text.chars().next().map_or(0, char::len_utf8), |sign| sign.len()),
        _ => word.len(),
    }
}

/// A quote that is not closed, as in `#error can't build`, ends with its line.
fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while let Some(&byte) = bytes.get(at).filter(|byte| **byte != b'\n') {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == bytes[0] {
            break;
        }
    }
    at.min(text.len())
}

fn raw_length(text: &str) -> Option<usize> {
    let open = text.bytes().take(18).position(|byte| byte == b'(')?;
    let end = format!("){}\"", &text[1..open]);
    Some(text.find(&end).map_or(text.len(), |at| at + end.len()))
}
