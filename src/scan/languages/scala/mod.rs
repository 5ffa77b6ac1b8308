//! Scala 2 and 3. It shares its names with the Java of the same project.

use super::quoting::without_margin;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const SCALA: Language = Language {
    escapes: Escapes { letters: "bf", ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("require", Raises::check("IllegalArgumentException")),
        ("assert assume", Raises::check("AssertionError")),
        ("sys.error", Role::Raises(Raises { class: Some("RuntimeException"), exits: true, ..Raises::ERROR })),
        ("sys.exit System.exit", Role::Raises(Raises::EXIT)),
        ("String.format", Role::Formats),
        ("MessageFormat.format", Role::FormatsQuoted),
        (".format .toString .trim", Role::FormatsReceiver),
        ("StringBuilder", Role::Concatenates),
        (".append", Role::Appends),
        ("super this", Role::Delegates),
    ],
    describing_methods: &["getMessage", "message"],
    falls_through: false,
    jumps: &["return"],
    assertions: &["require", "assert", "assume"],
    ..Language::usual("Scala", || tree_sitter_scala::LANGUAGE.into(), include_str!("query.scm"))
};

/// A string in three quotes is raw, and a margin in it is all but always given to `stripMargin`.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let usual = Quoting::usual(source, escapes);
    if usual.open == 3 { Quoting { escapes: None, finish: without_margin, ..usual } } else { usual }
}
