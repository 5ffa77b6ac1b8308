//! Java, with the checks of Guava, Commons Lang and Spring.

use super::builtin::builtin;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "bfs", ..Escapes::USUAL };

pub const JAVA: Language = Language {
    quoting: |source| {
        let usual = Quoting::usual(source, &ESCAPES);
        Quoting { is_indented: usual.open == 3, ..usual }
    },
    builtins: &[
        builtin("*.checkArgument Validate.* Assert.*", Raises::check("IllegalArgumentException")),
        builtin("*.checkState Validate.validState Assert.state", Raises::check("IllegalStateException")),
        builtin("*.checkNotNull *.requireNonNull Validate.notNull", Raises::check("NullPointerException")),
        builtin("Verify.*", Raises::check("VerifyException")),
        builtin("System.exit", Role::Raises(Raises::EXIT)),
        builtin("String.format format *.lenientFormat *.sprintf String.valueOf", Role::Formats),
        builtin("MessageFormat.format MessageFormat", Role::FormatsQuoted),
        builtin(".formatted .toString .trim .strip .stripIndent", Role::FormatsReceiver),
        builtin("StringBuilder StringBuffer", Role::Concatenates),
        builtin(".append .concat", Role::Appends),
        builtin("super this", Role::Delegates),
    ],
    describing_methods: &["getMessage", "getLocalizedMessage"],
    assertions: &["check", "verify", "require", "ensure"],
    checks: &[("orElseThrow", "{self}.isEmpty()"), ("notNull", "{0} == null")],
    ..Language::usual("Java", || tree_sitter_java::LANGUAGE.into(), include_str!("query.scm"))
};
