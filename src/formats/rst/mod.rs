//! Turns reStructuredText, as Sphinx reads it, into Markdown, so that one reader serves both.
//!
//! A section's title becomes a heading, and each label above it a line `<a id="label"></a>`. Every line of the result
//! knows its line in the source. No text is refused, and no other file is opened.

mod blocks;
mod directives;
mod inline;
mod tables;

use blocks::Converter;
use inline::Targets;

pub struct Document {
    pub markdown: String,
    /// For each line of `markdown`, the line of the source at which its paragraph, heading or row starts.
    pub source_lines: Vec<u32>,
    /// What directives such as `include` and `autoclass` would bring in from other files.
    pub included: Vec<String>,
}

/// A line of the source without the indentation of its block, or a line of Markdown.
#[derive(Clone)]
struct Line {
    number: u32,
    text: String,
}

pub fn to_markdown(text: &str) -> Document {
    let line = |(text, number): (&str, u32)| Line { number, text: with_plain_spaces(text.trim_end()) };
    let lines: Vec<Line> = text.lines().zip(1..).map(line).collect();
    let mut converter = Converter::new(Targets::of(&lines));
    let converted = converter.blocks(&lines);
    Document {
        markdown: converted.iter().flat_map(|line| [&line.text, "\n"]).collect(),
        source_lines: converted.iter().map(|line| line.number).collect(),
        included: converter.included,
    }
}

/// A tab leads to the next multiple of eight columns.
fn with_plain_spaces(line: &str) -> String {
    let (mut spaced, mut column) = (String::new(), 0);
    for character in line.chars() {
        let (shown, width) = match character {
            '\t' => (' ', 8 - column % 8),
            '\u{a0}' => (' ', 1),
            _ => (character, 1),
        };
        spaced.extend(std::iter::repeat_n(shown, width));
        column += width;
    }
    spaced
}

impl Line {
    fn with(&self, text: impl Into<String>) -> Self {
        Self { number: self.number, text: text.into() }
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// The sign of a line such as `=====`, which stands below a title.
    fn adornment(&self) -> Option<char> {
        let sign = self.text.chars().next().filter(char::is_ascii_punctuation)?;
        (self.text.len() > 1 && self.text.chars().all(|other| other == sign)).then_some(sign)
    }
}

/// The indented and blank lines with which `lines` start.
fn indented(lines: &[Line]) -> &[Line] {
    &lines[..lines.iter().take_while(|line| line.is_blank() || line.indent() > 0).count()]
}

/// The lines up to the first blank one.
fn paragraph(lines: &[Line]) -> &[Line] {
    &lines[..lines.iter().take_while(|line| !line.is_blank()).count()]
}

/// Without the indentation that all share, and without blank lines at either end.
fn dedented(lines: &[Line]) -> Vec<Line> {
    let indent = lines.iter().filter(|line| !line.is_blank()).map(Line::indent).min().unwrap_or(0);
    let end = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let filled = lines[..end].iter().skip_while(|line| line.is_blank());
    filled.map(|line| line.with(line.text.get(indent..).unwrap_or(""))).collect()
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>().join(" ")
}
