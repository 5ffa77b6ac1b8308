//! Go. Packages that are named for errors, such as `pkg/errors`, need no builtin.

use super::{Doc, Language, Module, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const GO: Language = Language {
    escapes: Escapes { letters: "abfvU", are_bytes: true, ..Escapes::USUAL },
    quoting: |source, escapes| {
        let usual = Quoting::usual(source, escapes);
        if source.starts_with('`') { Quoting { escapes: None, ..usual } } else { usual }
    },
    builtins: &[
        ("errors.New errors.Errorf fmt.Errorf xerrors.New xerrors.Errorf", Role::Raises(Raises::ERROR)),
        ("errors.Wrap errors.Wrapf errors.WithMessage errors.WithMessagef", Role::Raises(Raises::ERROR)),
        ("status.New status.Newf status.Error status.Errorf", Role::Raises(Raises::ERROR)),
        ("http.Error", Role::Raises(Raises { kind: "http", ..Raises::ERROR })),
        ("panic", Role::Raises(Raises::PANIC)),
        (
            "log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf log.Panicln os.Exit",
            Role::Raises(Raises { takes_word: false, ..Raises::PANIC }),
        ),
        ("fmt.Sprintf string", Role::Formats),
        ("fmt.Sprint", Role::Concatenates),
        ("fmt.Fprintf", Role::FormatsInto),
        (".WriteString", Role::Appends),
        (".String", Role::FormatsReceiver),
        ("t.* tb.* errors.Is errors.As", Role::Ignores),
    ],
    own_names: &[],
    describing_methods: &["Error"],
    spaces_arguments: true,
    error_method: Some("Error"),
    module: Module::Package,
    doc: Doc::Comment(&["//", "/*"]),
    falls_through: false,
    is_null: "== nil",
    ..Language::usual("Go", || tree_sitter_go::LANGUAGE.into(), include_str!("query.scm"))
};
