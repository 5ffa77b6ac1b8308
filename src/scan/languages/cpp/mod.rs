//! C++: C with classes, `throw` and streams. Many libraries return a `Status` in place of throwing.

use super::builtin::builtin;
use super::c::{C, ESCAPES};
use super::{Language, Quoting, Raises, Role};
use crate::model::language::Row;

pub const CPP: Language = Language {
    row: Row::named("C++"),
    dialect: Some("h"),
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    query: concat!(include_str!("../c/query.scm"), include_str!("query.scm")),
    quoting,
    builtins: &[
        builtin("assert", Role::Raises(Raises { kind: "panic", ..Raises::SENTENCE })),
        builtin("exit _exit abort std.exit std.abort std.terminate", Role::Raises(Raises::EXIT)),
        builtin("perror", Role::Raises(Raises { kind: "console", ..Raises::SENTENCE })),
        builtin("Status.* *.Status std.unexpected *.make_unexpected", Role::Raises(Raises::SENTENCE)),
        builtin(
            "_ N_ gettext gettext_noop strdup TEXT _T *.tr QString QStringLiteral QLatin1String",
            Role::Formats,
        ),
        builtin(
            "string std.string std.wstring std.string_view std.move std.forward FMT_STRING",
            Role::Formats,
        ),
        builtin(
            "std.format std.vformat fmt.format fmt.sprintf fmt.runtime boost.format *.StrFormat",
            Role::Formats,
        ),
        builtin("ngettext", Role::Plural),
        builtin("_Pragma __pragma", Role::Ignores),
        builtin("*.StrCat *.concat", Role::Concatenates),
        builtin(".str .c_str .data", Role::FormatsReceiver),
        builtin(".<< .append", Role::Appends),
        builtin("base", Role::Delegates),
    ],
    own_names: &["this"],
    describing_methods: &["what", "message"],
    line_breaks: &["endl"],
    joins_arguments: true,
    ..C
};

/// A raw string is `R"tag(…)tag"`.
fn quoting(source: &str) -> Quoting {
    let usual = Quoting::usual(source, &ESCAPES);
    match source.find('"').zip(source.find('(')) {
        Some((quote, bracket)) if usual.escapes.is_none() => {
            Quoting { open: bracket + 1, close: bracket + 1 - quote, ..usual }
        }
        _ => usual,
    }
}
