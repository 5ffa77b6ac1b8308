//! What site generators add to Markdown. Each class of syntax becomes plain Markdown, or goes where only its generator
//! could show it. Code is never touched, and every line stays where it is.

pub mod autorefs;
mod directives;
pub mod mdx;
mod spans;
mod templates;

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::markdown::CodeRanges;

/// The files that `text` would bring in are added to `included`.
pub fn as_markdown(text: &str, included: &mut Vec<String>) -> String {
    // A Mac types a no-break space after `#` where the option key is still down.
    let text = with_usual_blocks(&text.replace("#\u{a0}", "# "));
    let text = templates::without_tags(&directives::as_markdown(text, included), included);
    autorefs::as_text(&spans::as_markdown(mdx::without_components(text)))
}

/// Pages have no lists of definitions, so `: text` below a term becomes an item. This comes last, as a term may be a code.
pub fn with_definitions_as_items(text: &str) -> String {
    static DEFINITION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^:[ \t]").expect("a valid pattern"));
    rewrite(text.to_owned(), &DEFINITION, |_| Some("- ".into()))
}

/// Replaces each match that starts outside code and for which `shown` gives a text.
fn rewrite(text: String, pattern: &Regex, mut shown: impl FnMut(&Captures) -> Option<String>) -> String {
    if !pattern.is_match(&text) {
        return text;
    }
    let code = CodeRanges::of(&text);
    let replace = |found: &Captures| {
        let (start, typed) = (found.get_match().start(), &found[0]);
        let is_code = code.contains(start + typed.len() - typed.trim_start().len());
        let shown = (!is_code).then(|| shown(found)).flatten().unwrap_or_else(|| typed.to_owned());
        let lost = typed.matches('\n').count().saturating_sub(shown.matches('\n').count());
        shown + &"\n".repeat(lost)
    };
    pattern.replace_all(&text, replace).into_owned()
}

/// Rewrites what people and older parsers take for a list or a table, and CommonMark does not: an item that starts
/// with `•`, and a table whose header starts with a tag, or without a bar right below a paragraph.
pub fn with_usual_blocks(text: &str) -> String {
    let is_rule =
        |line: &&str| line.contains('|') && line.contains('-') && line.chars().all(|c| "-|: \n".contains(c));
    let code = std::cell::LazyCell::new(|| CodeRanges::of(text));
    let (mut usual, mut lines, mut start) = (String::new(), text.split_inclusive('\n').peekable(), 0);
    while let Some(line) = lines.next() {
        let is_text = || !code.contains(start + line.len() - line.trim_start().len());
        let may_be_header = line.starts_with(|c: char| c.is_alphanumeric() || "<`".contains(c));
        match line.trim_start().strip_prefix('•') {
            Some(item) if is_text() => usual.extend(["- ", item.trim_start_matches([' ', '\t'])]),
            _ if may_be_header && line.contains('|') && lines.peek().is_some_and(is_rule) && is_text() => {
                usual.extend(["| ", line]);
            }
            _ => usual += line,
        }
        start += line.len();
    }
    usual
}
