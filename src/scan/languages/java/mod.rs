//! Java, with the checks of Guava, Commons Lang and Spring.

use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const JAVA: Language = Language {
    escapes: Escapes { letters: "bfs", ..Escapes::USUAL },
    quoting: |source, escapes| {
        let usual = Quoting::usual(source, escapes);
        Quoting { is_indented: usual.open == 3, ..usual }
    },
    builtins: &[
        ("*.checkArgument Validate.* Assert.*", Raises::check("IllegalArgumentException")),
        ("*.checkState Validate.validState Assert.state", Raises::check("IllegalStateException")),
        ("*.checkNotNull *.requireNonNull Validate.notNull", Raises::check("NullPointerException")),
        ("Verify.*", Raises::check("VerifyException")),
        ("System.exit", Role::Raises(Raises::EXIT)),
        ("String.format format *.lenientFormat *.sprintf String.valueOf", Role::Formats),
        ("MessageFormat.format MessageFormat", Role::FormatsQuoted),
        (".formatted .toString .trim .strip .stripIndent", Role::FormatsReceiver),
        ("StringBuilder StringBuffer", Role::Concatenates),
        (".append .concat", Role::Appends),
        ("super this", Role::Delegates),
    ],
    describing_methods: &["getMessage", "getLocalizedMessage"],
    assertions: &["check", "verify", "require", "ensure"],
    checks: &[("orElseThrow", "{self}.isEmpty()"), ("notNull", "{0} == null")],
    ..Language::usual("Java", || tree_sitter_java::LANGUAGE.into(), include_str!("query.scm"))
};
