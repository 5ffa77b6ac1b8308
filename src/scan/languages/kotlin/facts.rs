//! Kotlin's functions, tests and jumps.

use tree_sitter::Node;

use crate::scan::facts::{File, Shapes, name_field};

pub static SHAPES: Shapes = Shapes {
    functions: &[
        "function_declaration",
        "secondary_constructor",
        "anonymous_initializer",
        "getter",
        "setter",
        "lambda_literal",
        "anonymous_function",
    ],
    owners: &["class_declaration", "object_declaration"],
    name,
    constructor: "constructor",
    describers: &["message", "toString"],
    annotations: &["annotation"],
    ifs: &["if_expression"],
    switches: &["when_expression"],
    arms: &["when_entry"],
    catches: &["catch_block"],
    exits: &["return", "continue", "break"],
    argument_lists: &["value_arguments"],
    assertions: &["require", "check", "assert"],
    ..Shapes::C_LIKE
};

fn name<'a>(file: &File<'a>, node: Node<'a>) -> Option<(String, Node<'a>)> {
    match node.kind() {
        "secondary_constructor" => Some(("constructor".to_owned(), node)),
        "anonymous_initializer" => Some(("init".to_owned(), node)),
        "getter" | "setter" => {
            let property = node.parent()?;
            let variable =
                property.children(&mut node.walk()).find(|it| it.kind() == "variable_declaration")?;
            Some((file.text_of(variable.named_child(0)?).to_owned(), property))
        }
        _ => name_field(file, node),
    }
}
