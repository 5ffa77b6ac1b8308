//! The functions, tests and jumps of JavaScript and TypeScript.

use tree_sitter::Node;

use crate::scan::facts::{File, Shapes, name_field};

pub static SHAPES: Shapes = Shapes {
    functions: &[
        "function_declaration",
        "generator_function_declaration",
        "method_definition",
        "function_expression",
        "generator_function",
        "arrow_function",
    ],
    owners: &["class_declaration", "abstract_class_declaration", "class", "internal_module"],
    name,
    constructor: "constructor",
    describers: &["toString", "message"],
    annotations: &["decorator"],
    blocks: &["statement_block"],
    ifs: &["if_statement", "ternary_expression"],
    arms: &["switch_case", "switch_default"],
    exits: &["return", "continue", "break"],
    assertions: &["assert", "invariant", "ok"],
    checks: &[("strictEqual", "{0} !== {1}"), ("notStrictEqual", "{0} === {1}")],
    ..Shapes::C_LIKE
};

/// A function that is assigned goes by what it is assigned to: `Model.save` for `Model.prototype.save = …`.
fn name<'a>(file: &File<'a>, node: Node<'a>) -> Option<(String, Node<'a>)> {
    let holder = node.parent()?;
    let field = match holder.kind() {
        "variable_declarator" | "public_field_definition" => "name",
        "field_definition" => "property",
        "assignment_expression" => "left",
        "pair" => "key",
        _ => return name_field(file, node),
    };
    let target = file.text_of(holder.child_by_field_name(field)?).trim_matches(['"', '\'']);
    let is_noise = |name: &&str| matches!(*name, "this" | "module" | "exports" | "prototype");
    let name = target.split('.').filter(|name| !is_noise(name)).collect::<Vec<_>>().join(".");
    if name.is_empty() || name.contains('[') {
        return name_field(file, node);
    }
    let statement = holder.parent().filter(|_| holder.kind() == "variable_declarator");
    Some((name, statement.filter(|statement| statement.named_child_count() == 1).unwrap_or(holder)))
}
