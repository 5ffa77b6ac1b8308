//! Swift.

use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const SWIFT: Language = Language {
    escapes: Escapes { letters: "", ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("fatalError preconditionFailure assertionFailure", Role::Raises(Raises::PANIC)),
        ("precondition assert", Role::Raises(Raises::CHECK)),
        ("exit", Role::Raises(Raises::EXIT)),
        ("String NSLocalizedString", Role::Formats),
        (".append", Role::Appends),
        (".joined", Role::Joins),
        ("super", Role::Delegates),
    ],
    own_names: &["self", "Self", "super"],
    describing_methods: &[
        "debugDescription",
        "description",
        "errorDescription",
        "failureReason",
        "localizedDescription",
        "message",
    ],
    doc: Doc::Comment(&["///", "/**"]),
    falls_through: false,
    jumps: &["return", "continue", "break"],
    assertions: &["precondition", "assert"],
    is_null: "== nil",
    ..Language::usual("Swift", || tree_sitter_swift::LANGUAGE.into(), include_str!("query.scm"))
};

/// `#` before the quotes makes a string raw, and three quotes stand on lines of their own.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let decoded = Some(escapes).filter(|_| !source.starts_with('#'));
    match source.trim_start_matches('#').starts_with("\"\"\"\n") {
        true => Quoting::between_lines(source, decoded),
        false => Quoting { escapes: decoded, ..Quoting::usual(source, escapes) },
    }
}
