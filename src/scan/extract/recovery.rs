//! Keeps one statement that a grammar cannot read from taking the rest of its file with it.
//!
//! The statements in which the parser lost its way are blanked, one at a time. A change stays if less of the file is
//! then unread, counting what was blanked.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::parse::parse;
use crate::scan::languages::blanks;

/// Each trial parses the whole file, so both their number and the text that they take in all are bounded.
const MAX_TRIALS: usize = 48;
const MAX_PARSED_BYTES: usize = 2 << 20;

/// `text` with its tree, after blanking, and the parts that were blanked. Nothing if that never helped.
pub fn recovered(
    grammar: &tree_sitter::Language,
    text: &str,
    tree: &Tree,
) -> Option<(String, Tree, Vec<Range<usize>>)> {
    let (mut text, mut tree, mut blanked) = (text.to_owned(), tree.clone(), Vec::new());
    let mut tried = BTreeSet::new();
    for _ in 0..MAX_TRIALS.min(MAX_PARSED_BYTES / text.len().max(1)) {
        let unread = unread_bytes(&tree);
        let statements = suspect_lines(&tree).into_iter().filter_map(|start| statement_at(&text, start));
        let untried =
            statements.filter(|statement| statement.len() < unread && !tried.contains(&statement.start));
        // The shortest costs least.
        let Some(statement) = untried.min_by_key(Range::len) else { break };
        tried.insert(statement.start);
        let mut trial = text.clone();
        trial.replace_range(statement.clone(), &blanks(&text[statement.clone()]));
        if let Some(better) =
            parse(grammar, &trial).filter(|tree| unread_bytes(tree) + statement.len() < unread)
        {
            (text, tree) = (trial, better);
            blanked.push(statement);
        }
    }
    (!blanked.is_empty()).then_some((text, tree, blanked))
}

/// The errors that lie in no other.
fn errors(tree: &Tree) -> Vec<Node<'_>> {
    let (mut errors, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        match node.is_error() {
            true => errors.push(node),
            false => pending.extend(node.children(&mut node.walk()).filter(Node::has_error)),
        }
    }
    errors
}

fn unread_bytes(tree: &Tree) -> usize {
    errors(tree).iter().map(|error| error.byte_range().len()).sum()
}

/// Where the lines start that have a token for which the parser found no place.
fn suspect_lines(tree: &Tree) -> BTreeSet<usize> {
    let (mut starts, mut pending) = (BTreeSet::new(), errors(tree));
    while let Some(node) = pending.pop() {
        for child in node.children(&mut node.walk()) {
            if child.child_count() == 0 && !child.is_extra() && (node.is_error() || child.has_error()) {
                starts.insert(child.start_byte() - child.start_position().column);
            } else if child.has_error() {
                pending.push(child);
            }
        }
    }
    starts
}

/// The line at `start`, the lines that are indented below it, and those that close its brackets.
fn statement_at(text: &str, start: usize) -> Option<Range<usize>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let closes = |line: &str| line.trim_start().starts_with([')', ']', '}']) || line.trim() == "end";
    let mut lines = text.get(start..)?.split_inclusive('\n');
    let first = lines.next().filter(|first| !closes(first))?;
    let belongs = |line: &&str| {
        line.trim().is_empty()
            || indent(line) > indent(first)
            || indent(line) == indent(first) && closes(line)
    };
    Some(start..start + first.len() + lines.take_while(belongs).map(str::len).sum::<usize>())
}
