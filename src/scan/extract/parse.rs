//! Runs a grammar within limits, so that no file can take minutes or all the memory.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

const MAX_LOOSE_TOKENS: u32 = 10_000;

/// Gives up after a number of steps that no real code needs. Steps, unlike time, are the same on every run.
pub fn parse(grammar: &tree_sitter::Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let mut rounds = 0..1000 + text.len() / 10;
    let mut go_on =
        |_: &ParseState| rounds.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    let tree =
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut go_on)));
    tree.filter(|tree| !has_long_error_run(tree))
}

/// Whether the parser left a run of loose tokens so long that a query over it would take minutes.
fn has_long_error_run(tree: &Tree) -> bool {
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if node.is_error() && node.child_count() > MAX_LOOSE_TOKENS {
            return true;
        }
        pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
    }
    false
}
