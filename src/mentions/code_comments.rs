//! Reads the comment at a line of code, in any language and without a grammar.

use crate::scan::doc_summary;
use crate::scan::source::SourceFile;
use crate::text::words;

/// A longer comment is an essay, or a licence.
const MAX_LINES: u32 = 40;

pub struct Comment {
    pub line: u32,
    /// Its first paragraph, as plain text.
    pub text: String,
    /// Whether it is marked as the documentation of what follows, as by `///`.
    pub is_doc: bool,
}

pub fn is_comment_line(file: &SourceFile, line: u32) -> bool {
    file.code_line(line).trim().is_empty() && !file.line(line).trim().is_empty()
}

/// The comment that ends on the line before `line`.
pub fn above(file: &SourceFile, line: u32) -> Option<Comment> {
    let lines = (1..line).rev().take_while(|&number| is_comment_line(file, number));
    let first = lines.last().filter(|first| line - first <= MAX_LINES)?;
    let is_doc = ["///", "/**", "#:"].iter().any(|mark| file.line(first).trim_start().starts_with(mark));
    let lines: Vec<&str> = (first..line).map(|number| without_signs(file.line(number))).collect();
    Some(Comment { line: first, text: summary(&lines)?, is_doc })
}

/// The comment that ends `line`, after its code.
pub fn beside(file: &SourceFile, line: u32) -> Option<Comment> {
    let rest = file.line(line).get(file.code_line(line).trim_end().len()..)?;
    Some(Comment { line, text: summary(&[without_signs(rest)])?, is_doc: false })
}

/// The string in triple quotes that starts on `line`.
pub fn docstring(file: &SourceFile, line: u32) -> Option<Comment> {
    let start = file.line(line).trim().trim_start_matches('r');
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| start.starts_with(quotes))?;
    let text = (line..line + MAX_LINES).map(|number| file.line(number)).collect::<Vec<_>>().join("\n");
    let lines: Vec<&str> = text.split(quotes).nth(1)?.lines().map(str::trim).collect();
    Some(Comment { line, text: summary(&lines)?, is_doc: true })
}

fn without_signs(line: &str) -> &str {
    line.trim().trim_end_matches("*/").trim_start_matches(['/', '*', '#', '!', ':']).trim()
}

/// Nothing for code that is commented out, for the sequel to another comment, or for a note on the project's tools.
fn summary(lines: &[&str]) -> Option<String> {
    let is_code = |line: &&str| line.ends_with(['{', '}']) && !line.contains("{@") || line.ends_with(");");
    let text =
        doc_summary(lines).filter(|_| !lines.iter().take_while(|line| !line.is_empty()).any(is_code))?;
    let notes = [
        "TODO",
        "FIXME",
        "XXX",
        "HACK",
        "noqa",
        "pragma",
        "pylint",
        "istanbul",
        "ignore next",
        "type:",
        "lint:",
        "mypy",
        "clippy",
        "compiler",
        "coverage",
        "LCOV",
        "NOLINT",
        "we could",
        "Ideally",
    ];
    let is_sequel = |text: &str| {
        words(text).next().is_some_and(|first| {
            ["otherwise", "else", "and", "but", "or", "same", "see"].contains(&&*first.to_lowercase())
        })
    };
    // What it announces is left out.
    let text = if text.ends_with(':') { format!("{}…", text.trim_end_matches(':')) } else { text };
    Some(text).filter(|text| !is_sequel(text) && !notes.iter().any(|note| text.contains(note)))
}
