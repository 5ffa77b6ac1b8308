//! Go. Packages that are named for errors, such as `pkg/errors`, need no builtin.

use super::builtin::builtin;
use super::{Doc, Language, Module, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "abfvU", are_bytes: true, ..Escapes::USUAL };

pub const GO: Language = Language {
    quoting: |source| {
        let usual = Quoting::usual(source, &ESCAPES);
        if source.starts_with('`') { Quoting { escapes: None, ..usual } } else { usual }
    },
    builtins: &[
        builtin(
            "errors.New errors.Errorf fmt.Errorf xerrors.New xerrors.Errorf",
            Role::Raises(Raises::ERROR),
        ),
        builtin(
            "errors.Wrap errors.Wrapf errors.WithMessage errors.WithMessagef",
            Role::Raises(Raises::ERROR),
        ),
        builtin("status.New status.Newf status.Error status.Errorf", Role::Raises(Raises::ERROR)),
        builtin("http.Error", Role::Raises(Raises { kind: "http", ..Raises::ERROR })),
        builtin("panic", Role::Raises(Raises::PANIC)),
        builtin(
            "log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf log.Panicln os.Exit",
            Role::Raises(Raises { takes_word: false, ..Raises::PANIC }),
        ),
        builtin("fmt.Sprintf string", Role::Formats),
        builtin("fmt.Sprint", Role::Concatenates),
        builtin("fmt.Fprintf", Role::FormatsInto),
        builtin(".WriteString", Role::Appends),
        builtin(".String", Role::FormatsReceiver),
        builtin("t.* tb.* errors.Is errors.As", Role::Ignores),
    ],
    own_names: &[],
    describing_methods: &["Error"],
    error_method: Some("Error"),
    module: Module::Package,
    doc: Doc::Comment(&["//", "/*"]),
    falls_through: false,
    is_null: "== nil",
    ..Language::usual("Go", || tree_sitter_go::LANGUAGE.into(), include_str!("query.scm"))
};
