//! Python.

mod characters;

use super::builtin::builtin;
use super::{Doc, Language, Module, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes =
    Escapes { letters: "abfvU", keeps_unknown: true, by_name: Some(characters::by_name), ..Escapes::USUAL };

pub const PYTHON: Language = Language {
    quoting: |source| Quoting::usual(source, &ESCAPES),
    builtins: &[
        builtin(
            "assert",
            Role::Raises(Raises { after: 1, class: Some("AssertionError"), ..Raises::SENTENCE }),
        ),
        builtin("sys.exit exit", Role::Raises(Raises::EXIT)),
        builtin("_ *.gettext *.ugettext gettext_lazy *.dedent *.cleandoc textwrap.fill str", Role::Formats),
        builtin("*.ngettext *.ungettext ngettext_lazy", Role::Plural),
        builtin(".format .format_map .strip .lstrip .rstrip", Role::FormatsReceiver),
        builtin(".join", Role::Joins),
        builtin(".__init__ .__new__", Role::Delegates),
        builtin("pytest.* warnings.* *.cast *.TypeVar", Role::Ignores),
    ],
    own_names: &["self", "cls", "super()"],
    describing_methods: &["__str__", "message"],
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
