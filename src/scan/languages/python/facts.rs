//! Python's functions, tests and jumps.

use crate::scan::facts::{Doc, Shapes, module_of_file};

pub static SHAPES: Shapes = Shapes {
    functions: &["function_definition", "lambda"],
    owners: &["class_definition"],
    module: |file| module_of_file(file.path, &["__init__", "__main__"]),
    constructor: "__init__",
    describers: &["__str__", "__repr__"],
    doc: Doc::Docstring,
    // Their `else` runs after their body.
    blocks: &["block", "for_statement", "while_statement", "try_statement"],
    ifs: &["if_statement", "elif_clause", "conditional_expression"],
    switches: &["match_statement"],
    arms: &["case_clause"],
    catches: &["except_clause", "except_group_clause"],
    exits: &["return", "continue", "break"],
    calls: &["call"],
    assert_statements: &["assert_statement"],
    not: "not ",
    and: "and",
    or: "or",
    is_null: "is None",
    ..Shapes::C_LIKE
};
