//! Ruby's functions, tests and jumps.

use tree_sitter::Node;

use crate::scan::facts::{Doc, Shapes};

pub static SHAPES: Shapes = Shapes {
    functions: &["method", "singleton_method", "block", "do_block"],
    owners: &["class", "module"],
    separator,
    constructor: "initialize",
    describers: &["message", "to_s"],
    doc: Doc::Comment(&["#"]),
    blocks: &["body_statement", "block_body", "then", "else", "begin", "do"],
    ifs: &["if", "elsif", "unless", "if_modifier", "unless_modifier", "conditional"],
    inverted_ifs: &["unless", "unless_modifier"],
    switches: &["case", "case_match"],
    arms: &["when", "in_clause", "else"],
    catches: &["rescue"],
    exits: &["return", "next", "break", "retry"],
    calls: &["call"],
    is_null: "== nil",
    ..Shapes::C_LIKE
};

/// As Ruby's own docs write them: `Net::HTTP#get` and `Net::HTTP.start`.
fn separator(node: Node) -> &'static str {
    let is_in_singleton =
        || node.parent().and_then(|body| body.parent()).is_some_and(|it| it.kind() == "singleton_class");
    match node.kind() {
        "singleton_method" => ".",
        "method" if is_in_singleton() => ".",
        "method" => "#",
        _ => "::",
    }
}
