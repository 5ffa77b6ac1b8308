//! Python.

mod characters;

use super::{Doc, Language, Module, Raises, Role};
use crate::formats::escape::Escapes;

pub const PYTHON: Language = Language {
    escapes: Escapes {
        letters: "abfvU",
        keeps_unknown: true,
        by_name: Some(characters::by_name),
        ..Escapes::USUAL
    },
    builtins: &[
        ("assert", Role::Raises(Raises { after: 1, class: Some("AssertionError"), ..Raises::SENTENCE })),
        ("sys.exit exit", Role::Raises(Raises::EXIT)),
        ("_ *.dedent *.cleandoc textwrap.fill str", Role::Formats),
        (".format .format_map .strip .lstrip .rstrip", Role::FormatsReceiver),
        (".join", Role::Joins),
        (".__init__ .__new__", Role::Delegates),
        ("pytest.* *.cast *.TypeVar", Role::Ignores),
    ],
    own_names: &["self", "cls", "super()"],
    describing_methods: &["__str__", "message"],
    spaces_arguments: true,
    calls_construct: true,
    module: Module::File { index_files: &["__init__", "__main__"] },
    doc: Doc::Docstring,
    jumps: &["return", "continue", "break"],
    not: "not ",
    and: "and",
    or: "or",
    is_null: "is None",
    ..Language::usual("Python", || tree_sitter_python::LANGUAGE.into(), include_str!("query.scm"))
};
