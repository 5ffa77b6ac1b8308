//! Dart.

use super::{Doc, Language, Raises, Role};
use crate::formats::escape::Escapes;

pub const DART: Language = Language {
    escapes: Escapes { letters: "bfv", ..Escapes::USUAL },
    builtins: &[
        // The query gives only the argument after the condition.
        ("assert", Role::Raises(Raises { after: 0, class: Some("AssertionError"), ..Raises::CHECK })),
        (
            "ArgumentError.value",
            Role::Raises(Raises { after: 2, class: Some("ArgumentError"), ..Raises::SENTENCE }),
        ),
        ("exit", Role::Raises(Raises::EXIT)),
        (".toString .trim", Role::FormatsReceiver),
        ("StringBuffer", Role::Concatenates),
        (".join", Role::Joins),
        ("super", Role::Delegates),
    ],
    describing_methods: &["toString", "message"],
    doc: Doc::Comment(&["///", "/**"]),
    jumps: &["return", "continue", "break"],
    ..Language::usual("Dart", || tree_sitter_dart::LANGUAGE.into(), include_str!("query.scm"))
};
