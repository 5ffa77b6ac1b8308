//! Finds the sentences that a parse error hides. An error with none near it costs no record, and needs no warning.

use std::ops::Range;

use foldhash::HashSet;
use tree_sitter::Node;

use crate::scan::languages::Role;
use crate::scan::outline::{Call, CallKind, Literal, Outline};
use crate::scan::{comments, names, text_kind};

/// The parts of the file that were not read as they were meant: each error, with the rest of its lines.
pub fn faulty_ranges(root: Node, text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut pending) = (Vec::new(), Vec::from_iter(Some(root).filter(Node::has_error)));
    while let Some(node) = pending.pop() {
        let faulty: Vec<_> = node.children(&mut node.walk()).filter(Node::has_error).collect();
        if node.is_error() || faulty.is_empty() {
            let start = node.start_byte() - node.start_position().column;
            let rest = text.as_bytes().get(node.end_byte()..).unwrap_or_default();
            ranges.push(start..node.end_byte() + memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
        } else {
            pending.extend(faulty);
        }
    }
    // A grammar's scanner may end the file early, and the tree then shows no error.
    if text.get(root.end_byte()..).is_some_and(|rest| !rest.trim().is_empty()) {
        ranges.push(root.end_byte()..text.len());
    }
    ranges
}

/// The quoted sentences in the `faulty` parts of `text`, on lines of which `outline` has no text.
/// After an unclosed bracket, a throw may be read as an argument, so its line counts only if it is read as a throw.
pub fn sentences(path: &str, text: &str, mut faulty: Vec<Range<usize>>, outline: &Outline) -> Vec<Literal> {
    if faulty.is_empty() {
        return Vec::new();
    }
    faulty.sort_by_key(|range| range.start);
    let mut faulty = faulty.into_iter().peekable();
    let arguments = outline.calls.iter().flat_map(|call| &call.arguments).map(|argument| &argument.value);
    let values = arguments.chain(outline.declarations.iter().map(|declaration| &declaration.value));
    let read: HashSet<_> = values.flat_map(|value| value.literals()).map(|literal| literal.line).collect();

    let throws = |call: &Call| {
        call.is_thrown || call.kind == CallKind::Throw || matches!(call.builtin, Some(Role::Raises(_)))
    };
    let thrown: HashSet<_> =
        outline.calls.iter().filter(|call| throws(call)).map(|call| call.place.line).collect();

    let (mut lost, mut end) = (Vec::new(), 0);
    let (mut follows_fault, mut is_in_lost_throw) = (false, false);
    for (line, code) in (1..).zip(comments::blanked(path, text).split_inclusive('\n')) {
        let start = end;
        end += code.len();
        while faulty.next_if(|range| range.end <= start).is_some() {}
        let is_faulty = faulty.peek().is_some_and(|range| range.start < end);
        is_in_lost_throw |= (is_faulty || follows_fault)
            && ["raise ", "throw "].iter().any(|word| code.trim_start().starts_with(word))
            && !thrown.contains(&line);
        if is_in_lost_throw || is_faulty && !read.contains(&line) {
            // A throw needs no more than a word.
            let is_sentence = |text: &&str| match text_kind::word_count(text) {
                0 => false,
                words => is_in_lost_throw || words >= 2 && text_kind::is_prose(text),
            };
            let sentence = strings(code).find(is_sentence);
            lost.extend(sentence.map(|text| Literal { text: text.into(), at: start as u32, line }));
        }
        is_in_lost_throw &= code.trim_end().ends_with('(');
        follows_fault = is_faulty || follows_fault && code.trim().is_empty();
    }
    lost
}

/// What stands between the quotes of a line.
fn strings(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let (before, quoted) = line.split_at(line.find(['"', '\'', '`'])?);
            // A lifetime or an apostrophe opens no string, but Python's `f'` does.
            let is_apostrophe = quoted.starts_with('\'')
                && before.ends_with(|c: char| c.is_alphabetic() || "&<".contains(c))
                && names::last_segment(before) != "f";
            let length = comments::string_length(quoted).filter(|_| !is_apostrophe);
            line = &quoted[length.unwrap_or(1)..];
            if let Some(length) = length {
                return Some(&quoted[1..length - 1]);
            }
        }
    })
}
