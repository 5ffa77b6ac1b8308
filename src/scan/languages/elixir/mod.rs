//! Elixir.

use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const ELIXIR: Language = Language {
    escapes: Escapes { letters: "abefsv", are_bytes: true, ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("raise reraise", Role::Raises(Raises { exits: true, ..Raises::ERROR })),
        ("Mix.raise", Role::Raises(Raises { class: Some("Mix.Error"), exits: true, ..Raises::ERROR })),
        ("exit System.halt", Role::Raises(Raises::EXIT)),
        // The query's name for the tuple `{:error, "…"}`.
        ("{:error}", Role::Raises(Raises::SENTENCE)),
        ("gettext String.trim String.trim_trailing", Role::Formats),
        ("ngettext", Role::Plural),
        ("defexception", Role::Delegates),
    ],
    own_names: &["__MODULE__"],
    describing_methods: &["message"],
    has_clauses: true,
    doc: Doc::Comment(&["@doc"]),
    falls_through: false,
    jumps: &[],
    is_null: "== nil",
    ..Language::usual("Elixir", || tree_sitter_elixir::LANGUAGE.into(), include_str!("query.scm"))
};

/// A sigil such as `~s(…)` takes any brackets, and is raw if its letter is a capital.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let quoted = source.trim_start_matches(|c: char| c == '~' || c.is_alphabetic());
    let prefix = &source[..source.len() - quoted.len()];
    let decoded = Some(escapes).filter(|_| !prefix.contains(char::is_uppercase));
    match quoted.starts_with("\"\"\"") || quoted.starts_with("'''") {
        true => Quoting::between_lines(source, decoded),
        false => Quoting { open: prefix.len() + 1, escapes: decoded, ..Quoting::usual("\"\"", escapes) },
    }
}
