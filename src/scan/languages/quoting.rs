//! Where the text of a string starts and ends, and how it is read.

use crate::formats::escape::Escapes;

pub struct Quoting {
    /// The length of the prefix and the opening quotes.
    pub open: usize,
    pub close: usize,
    /// Nothing for a raw string.
    pub escapes: Option<&'static Escapes>,
    /// The text starts on the next line, and the indentation that its lines share is no part of it.
    pub is_indented: bool,
    /// What is done to the text after its escapes are decoded.
    pub finish: fn(String) -> String,
}

impl Quoting {
    /// A prefix, and then one or three quotes. An `r` in the prefix makes the string raw, and each `#` in it is
    /// repeated after the closing quote.
    pub fn usual(source: &str, escapes: &'static Escapes) -> Self {
        let (prefix, quoted) = source.split_at(source.find(['"', '\'', '`']).unwrap_or(0));
        let hashes = prefix.matches('#').count();
        let is_triple =
            hashes == 0 && quoted.len() >= 6 && ["\"\"\"", "'''"].iter().any(|q| quoted.starts_with(q));
        let quotes = if is_triple { 3 } else { 1 };
        Self {
            open: prefix.len() + quotes,
            close: quotes + hashes,
            escapes: Some(escapes).filter(|_| !prefix.contains(['r', 'R'])),
            is_indented: false,
            finish: |text| text,
        }
    }

    /// The text is the lines between the first and the last, as in a heredoc.
    pub fn between_lines(source: &str, escapes: Option<&'static Escapes>) -> Self {
        let close = source.rfind('\n').map_or(0, |at| source.len() - at);
        Self { open: 0, close, escapes, is_indented: true, ..Self::usual("", &Escapes::USUAL) }
    }
}

/// Reads single quotes in which only a quote and a backslash can be escaped.
#[cfg(any(feature = "scan-php", feature = "scan-ruby"))]
pub fn without_quote_escapes(text: String) -> String {
    text.split("\\\\").map(|part| part.replace("\\'", "'")).collect::<Vec<_>>().join("\\")
}

/// Removes the `|` that marks where each line of a string starts, with the indentation before it.
#[cfg(any(feature = "scan-kotlin", feature = "scan-scala"))]
pub fn without_margin(text: String) -> String {
    let lines = text.split('\n').map(|line| line.trim_start().strip_prefix('|').unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}
