//! PHP's functions, tests and jumps.

use crate::scan::facts::Shapes;

pub static SHAPES: Shapes = Shapes {
    functions: &["function_definition", "method_declaration", "anonymous_function", "arrow_function"],
    owners: &["class_declaration", "trait_declaration", "interface_declaration", "enum_declaration"],
    separator: |_| "::",
    constructor: "__construct",
    describers: &["__toString"],
    annotations: &["attribute_list"],
    blocks: &["compound_statement", "colon_block"],
    ifs: &["if_statement", "else_if_clause", "conditional_expression"],
    switches: &["switch_statement", "match_expression"],
    arms: &[
        "case_statement",
        "default_statement",
        "match_conditional_expression",
        "match_default_expression",
    ],
    calls: &["function_call_expression", "scoped_call_expression", "member_call_expression"],
    is_null: "=== null",
    ..Shapes::C_LIKE
};
