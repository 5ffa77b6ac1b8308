//! The functions, tests and jumps of C and C++, whose grammars name them alike.

use tree_sitter::Node;

use crate::scan::facts::{Doc, File, Shapes, name_field};

pub static SHAPES: Shapes = Shapes {
    functions: &["function_definition", "lambda_expression"],
    owners: &["class_specifier", "struct_specifier"],
    name,
    separator: |_| "::",
    describers: &["what", "message"],
    annotations: &["attribute_declaration", "attribute_specifier"],
    doc: Doc::Comment(&["/*", "//"]),
    blocks: &["compound_statement"],
    arms: &["case_statement"],
    // What a `goto` jumps to is reached on any condition.
    jump_targets: &["labeled_statement"],
    is_null: "== NULL",
    ..Shapes::C_LIKE
};

/// The name is the innermost declarator: `Table::merge` in `int *Table::merge(int a)`.
fn name<'a>(file: &File<'a>, node: Node<'a>) -> Option<(String, Node<'a>)> {
    if node.kind() != "function_definition" {
        return name_field(file, node);
    }
    let mut declarator = node.child_by_field_name("declarator")?;
    while declarator.kind() != "function_declarator" {
        declarator = declarator.child_by_field_name("declarator").or(declarator.named_child(0))?;
    }
    let name = file.text_of(declarator.child_by_field_name("declarator")?);
    let without_parameters =
        |name: &'a str| name.split('<').next().filter(|it| *it != "operator").unwrap_or(name);
    let name = name.split("::").map(without_parameters).collect::<Vec<_>>().join("::");
    // Where a macro confuses the grammar, it may take an `if` for a function.
    let is_keyword = matches!(&*name, "if" | "for" | "while" | "switch") || name.starts_with('(');
    let template = node.parent().filter(|parent| parent.kind() == "template_declaration");
    (!is_keyword).then_some((name, template.unwrap_or(node)))
}
