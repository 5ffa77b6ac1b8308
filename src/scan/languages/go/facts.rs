//! Go's functions, tests and jumps.

use tree_sitter::Node;

use crate::scan::facts::{Doc, File, Shapes, name_field};

pub static SHAPES: Shapes = Shapes {
    functions: &["function_declaration", "method_declaration", "func_literal"],
    name,
    module: package,
    describers: &["Error", "String"],
    doc: Doc::Comment(&["//", "/*"]),
    blocks: &["block", "statement_list"],
    switches: &["expression_switch_statement", "type_switch_statement", "select_statement"],
    arms: &["expression_case", "type_case", "communication_case", "default_case"],
    falls_through: false,
    is_null: "== nil",
    ..Shapes::C_LIKE
};

/// `Table.Merge` for `func (t *Table[K]) Merge()`.
fn name<'a>(file: &File<'a>, function: Node<'a>) -> Option<(String, Node<'a>)> {
    let (name, _) = name_field(file, function)?;
    let Some(receiver) = function.child_by_field_name("receiver") else { return Some((name, function)) };
    let receiver = file.text_of(receiver.named_child(0)?.child_by_field_name("type")?);
    Some((format!("{}.{name}", receiver.trim_start_matches('*').split('[').next()?), function))
}

fn package(file: &File) -> Option<String> {
    let clause = file.root.children(&mut file.root.walk()).find(|child| child.kind() == "package_clause")?;
    Some(file.text_of(clause.named_child(0)?).to_owned())
}
