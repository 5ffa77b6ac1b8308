//! C#'s functions, tests and jumps.

use crate::scan::facts::{Doc, Shapes};

pub static SHAPES: Shapes = Shapes {
    functions: &[
        "method_declaration",
        "constructor_declaration",
        "property_declaration",
        "local_function_statement",
        "lambda_expression",
        "anonymous_method_expression",
    ],
    owners: &["class_declaration", "struct_declaration", "record_declaration", "interface_declaration"],
    describers: &["Message", "ToString"],
    annotations: &["attribute_list"],
    doc: Doc::Comment(&["///", "/**"]),
    switches: &["switch_statement", "switch_expression"],
    arms: &["switch_section", "switch_expression_arm"],
    calls: &["invocation_expression"],
    assertions: &["Assert", "Requires"],
    ..Shapes::C_LIKE
};
