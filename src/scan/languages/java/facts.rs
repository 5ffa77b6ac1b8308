//! Java's functions, tests and jumps.

use crate::scan::facts::Shapes;

pub static SHAPES: Shapes = Shapes {
    functions: &[
        "method_declaration",
        "constructor_declaration",
        "compact_constructor_declaration",
        "lambda_expression",
    ],
    owners: &["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"],
    describers: &["getMessage", "getLocalizedMessage", "toString"],
    annotations: &["annotation", "marker_annotation"],
    blocks: &["block", "constructor_body"],
    ifs: &["if_statement", "ternary_expression"],
    switches: &["switch_expression"],
    arms: &["switch_block_statement_group", "switch_rule"],
    calls: &["method_invocation"],
    assert_statements: &["assert_statement"],
    assertions: &["check", "verify", "require", "ensure"],
    checks: &[("orElseThrow", "{self}.isEmpty()"), ("notNull", "{0} == null")],
    ..Shapes::C_LIKE
};
