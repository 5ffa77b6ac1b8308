//! C. It has no `throw`: its errors are calls like `printf`, texts left in a buffer, tables, and switches from
//! a code to a text.

mod declarations;
mod preprocess;
mod tokens;

use super::{Doc, Language, Raises, Role};
use crate::formats::escape::Escapes;

pub const C: Language = Language {
    escapes: Escapes { letters: "abefvU", are_bytes: true, ..Escapes::USUAL },
    // Nothing tells a header of C from one of C++, whose grammar reads both.
    dialect: if cfg!(feature = "scan-cpp") { None } else { Some("h") },
    builtins: &[
        ("assert", Role::Raises(Raises { kind: "panic", ..Raises::SENTENCE })),
        ("exit _exit abort", Role::Raises(Raises::EXIT)),
        ("perror", Role::Raises(Raises { kind: "console", ..Raises::SENTENCE })),
        ("_ N_ strdup", Role::Formats),
        ("_Pragma __pragma", Role::Ignores),
    ],
    own_names: &[],
    logs_errors: true,
    prepare: |text| Some(preprocess::preprocess(text)),
    title,
    separator: "::",
    doc: Doc::Comment(&["/*", "//"]),
    is_null: "== NULL",
    ..Language::usual("C", || tree_sitter_c::LANGUAGE.into(), include_str!("query.scm"))
};

/// `Table::merge` for `Table<K>::merge`.
fn title(written: &str) -> Option<String> {
    let names =
        written.split("::").map(|name| name.split('<').next().filter(|it| *it != "operator").unwrap_or(name));
    let name = names.collect::<Vec<_>>().join("::");
    // Where a macro confuses the grammar, it may take an `if` for a function.
    let is_keyword = matches!(&*name, "if" | "for" | "while" | "switch") || name.starts_with('(');
    (!is_keyword).then_some(name)
}
