//! Finds formulas. GitHub has two spellings: `$x$` and `$$x$$`, or ``$`x`$`` and a fence of `math`. The first is
//! rewritten as the second, in which the parser takes nothing for markup.
//!
//! pulldown-cmark's own rule is left off, as it would take `$HOME/$USER` and `$5-$6` for formulas.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::code_ranges::{CodeRanges, lines};
use super::tree::Node;
use super::{OPTIONS, callouts};

#[derive(Clone, PartialEq)]
pub struct Formula {
    /// LaTeX, without the dollars around it.
    pub source: String,
    /// Whether it has a line to itself.
    pub is_display: bool,
}

impl Formula {
    pub fn typed(&self) -> String {
        let dollars = if self.is_display { "$$" } else { "$" };
        format!("{dollars}{}{dollars}", self.source)
    }
}

pub(super) fn as_code(text: &str) -> Cow<'_, str> {
    if text.matches('$').nth(1).is_none() {
        return text.into();
    }
    let text = replace(text, blocks(text), |before, formula| {
        let line = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let indent = line.replace(|c| c != '>' && c != '\t', " ");
        format!("```math\n{indent}{}\n{indent}```", &formula[2..formula.len() - 2])
    });
    replace(&text, spans(&text), |_, formula| format!("`{formula}`")).into()
}

/// `rewrite` is given the text before a range, and the range's own.
fn replace(text: &str, ranges: Vec<Range<usize>>, rewrite: impl Fn(&str, &str) -> String) -> String {
    let (mut rewritten, mut done) = (String::new(), 0);
    for range in ranges {
        rewritten.extend([&text[done..range.start], &rewrite(&text[..range.start], &text[range.clone()])]);
        done = range.end;
    }
    rewritten + &text[done..]
}

/// The formulas that run over several lines, with their `$$`. In one, `- x` starts no list and `=` ends no heading.
pub fn blocks(text: &str) -> Vec<Range<usize>> {
    let (mut blocks, mut open) = (Vec::new(), None);
    if !text.contains("$$") {
        return blocks;
    }
    let code = CodeRanges::of(text);
    for (start, line) in lines(text) {
        let at = start + callouts::prefix(line).len();
        let content = text[at..start + line.len()].trim_end();
        // `$$ is the shell's id` is a sentence.
        let opens = |rest: &str| !rest.contains("$$") && (!rest.starts_with(' ') || rest.contains('\\'));
        match open {
            _ if line.trim().is_empty() || content.contains('`') => open = None,
            Some(first) if content.ends_with("$$") => {
                blocks.push(first..at + content.len());
                open = None;
            }
            None if content.strip_prefix("$$").is_some_and(opens) && !code.contains(at) => open = Some(at),
            _ => {}
        }
    }
    blocks
}

/// The formulas within a paragraph or a cell, without their dollars.
fn spans(text: &str) -> Vec<Range<usize>> {
    let marks = marks(text);
    let (mut spans, mut next) = (Vec::new(), 0);
    while let [(block, opening), (other_block, closing), ..] = &marks[next..] {
        let is_pair = block == other_block && is_formula(text, opening, closing);
        spans.extend(is_pair.then_some(opening.end..closing.start));
        next += if is_pair { 2 } else { 1 };
    }
    spans
}

/// Each run of dollars in running text, with a number for its block. `\$` is none.
fn marks(text: &str) -> Vec<(usize, Range<usize>)> {
    let (mut marks, mut block, mut is_code) = (Vec::<(usize, Range<usize>)>::new(), 0, false);
    for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        match event {
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough) => {}
            Event::Start(tag) => (block, is_code) = (block + 1, matches!(tag, Tag::CodeBlock(_))),
            Event::End(_) => is_code = false,
            Event::Text(_) if !is_code => {
                let dollars = text[range.clone()].match_indices('$').map(|(at, _)| range.start + at);
                for at in dollars.filter(|&at| !text[..at].ends_with('\\')) {
                    match marks.last_mut() {
                        Some((_, last)) if last.end == at => last.end += 1,
                        _ => marks.push((block, at..at + 1)),
                    }
                }
            }
            _ => {}
        }
    }
    marks
}

fn is_formula(text: &str, opening: &Range<usize>, closing: &Range<usize>) -> bool {
    let (before, source, after) =
        (&text[..opening.start], &text[opening.end..closing.start], &text[closing.end..]);
    let is_display = opening.len() == 2;
    // `DO $$ BEGIN END $$` is SQL.
    let may_have_spaces = is_display && (source.contains('\\') || starts_line(before));
    let is_apart = !before.ends_with(|c: char| c.is_ascii_graphic() && !"(*_[|\"".contains(c))
        && !after.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphanumeric())
        && !after.starts_with(['{', '(', '`']);
    opening.len() == closing.len()
        && opening.len() <= 2
        && is_apart
        && (may_have_spaces || source.trim() == source)
        && !source.trim().is_empty()
        && !source.contains('`')
        && (is_display || !is_sentence(source))
}

fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '>']);
    before.is_empty() || before.ends_with('\n')
}

/// Whether a price or a variable starts it and a word follows, as in `$5 or 6$`. Or it is a path, as in `$HOME/$`, or
/// JSON: `{"$regex": "a$"}`.
fn is_sentence(source: &str) -> bool {
    let mut words = source.split_whitespace();
    let is_name = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.bytes().take_while(u8::is_ascii_alphabetic).count() > 2
    };
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    !source.contains('\\')
        && (words.next().is_some_and(is_name) && words.next().is_some_and(is_word)
            || source.ends_with(['/', ':'])
            || source.contains('"'))
}

/// Makes a formula of each code span among `nodes` that has dollars on both sides.
pub(super) fn take_from_code(nodes: &mut [Node]) {
    for at in 2..nodes.len() {
        let [Node::Text(before), node, Node::Text(after)] = &mut nodes[at - 2..=at] else { continue };
        let Node::Code(source) = node else { continue };
        let Some(dollars) = ["$$", "$"].into_iter().find(|it| before.ends_with(it) && after.starts_with(it))
        else {
            continue;
        };
        *node = Node::Formula(Formula { source: std::mem::take(source), is_display: dollars.len() == 2 });
        before.truncate(before.len() - dollars.len());
        after.drain(..dollars.len());
    }
}
