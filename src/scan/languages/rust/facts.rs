//! Rust's functions, tests and jumps.

use tree_sitter::Node;

use crate::scan::facts::{Doc, File, Shapes, module_of_file, name_field};

pub static SHAPES: Shapes = Shapes {
    functions: &["function_item", "closure_expression"],
    owners: &["impl_item", "trait_item", "mod_item"],
    name,
    separator: |_| "::",
    module: |file| module_of_file(file.path, &["mod", "lib", "main"]),
    describers: &["fmt", "description", "message", "as_str"],
    annotations: &["attribute_item"],
    doc: Doc::Comment(&["///", "/**"]),
    inline_tests: Some(("#[cfg(test)]", " {")),
    ifs: &["if_expression"],
    refutable_bindings: &["let_declaration"],
    switches: &["match_expression"],
    arms: &["match_arm"],
    exits: &["return", "continue", "break"],
    calls: &["call_expression", "macro_invocation"],
    argument_lists: &["arguments", "token_tree"],
    assertions: &["assert", "debug_assert", "ensure"],
    checks: &[
        ("assert_eq", "{0} != {1}"),
        ("assert_ne", "{0} == {1}"),
        ("debug_assert_eq", "{0} != {1}"),
        ("debug_assert_ne", "{0} == {1}"),
        ("ok_or", "{self}.is_none()"),
        ("ok_or_else", "{self}.is_none()"),
        ("map_err", "{self}.is_err()"),
        ("expect_err", "{self}.is_ok()"),
    ],
    mismatch: Some("!matches!({0}, {1})"),
    ..Shapes::C_LIKE
};

/// An `impl` goes by its type, without the path and the parameters.
fn name<'a>(file: &File<'a>, node: Node<'a>) -> Option<(String, Node<'a>)> {
    if node.kind() != "impl_item" {
        return name_field(file, node);
    }
    let path = file.text_of(node.child_by_field_name("type")?).split('<').next()?;
    Some((path.rsplit([':', ' ', '&']).next()?.to_owned(), node))
}
