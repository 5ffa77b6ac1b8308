//! Rust, with the macros and methods of anyhow, eyre and snafu.

mod derives;

use super::{Doc, Language, Module, Raises, Role};
use crate::formats::escape::Escapes;

const fn assertion(after: usize, by_default: &'static str) -> Role {
    Role::Raises(Raises { after, kind: "panic", by_default: Some(by_default), ..Raises::SENTENCE })
}

pub const RUST: Language = Language {
    escapes: Escapes { letters: "", continuation_trims: true, ..Escapes::USUAL },
    builtins: &[
        ("*.panic! *.unreachable! *.unimplemented! *.todo!", Role::Raises(Raises::PANIC)),
        (".expect", Role::Raises(Raises { exits: false, ..Raises::PANIC })),
        ("*.bail! *.anyhow! *.eyre! *.format_err! *.miette! *.whatever!", Role::Raises(Raises::ERROR)),
        ("*.ensure!", Role::Raises(Raises { after: 1, ..Raises::ERROR })),
        ("*.assert!", assertion(1, "assertion failed: {}")),
        ("*.assert_eq!", assertion(2, "assertion `left == right` failed")),
        ("*.assert_ne!", assertion(2, "assertion `left != right` failed")),
        (
            "Err .context .with_context .wrap_err .wrap_err_with .whatever_context .ok_or .ok_or_else .map_err",
            Role::Raises(Raises::SENTENCE),
        ),
        ("process.exit", Role::Raises(Raises::EXIT)),
        ("*.format! *.format_args! String.from Box.from Cow.from Cow.Borrowed Cow.Owned Some", Role::Formats),
        (".into .to_string .to_owned .as_str .as_ref .clone .trim", Role::FormatsReceiver),
        ("concat! String.new", Role::Concatenates),
        (".push_str", Role::Appends),
        ("*.write! *.writeln! .write_str .pad .fmt", Role::Writes),
        (
            "compile_error! debug_assert! debug_assert_eq! debug_assert_ne! matches! .expect_err .unwrap_err",
            Role::Ignores,
        ),
    ],
    own_names: &["self", "Self"],
    describing_methods: &["fmt", "description", "message"],
    superseded_method: Some(("description", "fmt")),
    calls_construct: true,
    templates_capture: true,
    special: derives::declared,
    variant_code: derives::variant_code,
    // An `impl` goes by its type, without the path and the parameters.
    title: |written| Some(written.split('<').next()?.rsplit([':', ' ', '&']).next()?.to_owned()),
    separator: "::",
    module: Module::File { index_files: &["mod", "lib", "main"] },
    doc: Doc::Comment(&["///", "/**"]),
    inline_tests: Some(("#[cfg(test)]", " {")),
    jumps: &["return", "continue", "break"],
    assertions: &["assert", "debug_assert", "ensure"],
    checks: &[
        ("assert_eq", "{0} != {1}"),
        ("assert_ne", "{0} == {1}"),
        ("debug_assert_eq", "{0} != {1}"),
        ("debug_assert_ne", "{0} == {1}"),
        ("ok_or", "{self}.is_none()"),
        ("ok_or_else", "{self}.is_none()"),
        ("map_err", "{self}.is_err()"),
        ("expect_err", "{self}.is_ok()"),
    ],
    mismatch: Some("!matches!({0}, {1})"),
    ..Language::usual("Rust", || tree_sitter_rust::LANGUAGE.into(), include_str!("query.scm"))
};
