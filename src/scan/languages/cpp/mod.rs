//! C++: C with classes, `throw` and streams. Many libraries return a `Status` in place of throwing.

use super::c::C;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;
use crate::model::language::Row;

pub const CPP: Language = Language {
    row: Row::named("C++"),
    dialect: Some("h"),
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    query: concat!(include_str!("../c/query.scm"), include_str!("query.scm")),
    quoting,
    builtins: &[
        ("assert", Role::Raises(Raises { kind: "panic", ..Raises::SENTENCE })),
        ("exit _exit abort std.exit std.abort std.terminate", Role::Raises(Raises::EXIT)),
        ("perror", Role::Raises(Raises { kind: "console", ..Raises::SENTENCE })),
        ("Status.* *.Status std.unexpected *.make_unexpected", Role::Raises(Raises::SENTENCE)),
        ("_ N_ strdup *.tr QString QStringLiteral QLatin1String", Role::Formats),
        ("string std.string std.wstring std.string_view std.move std.forward FMT_STRING", Role::Formats),
        ("std.format std.vformat fmt.format fmt.sprintf fmt.runtime boost.format *.StrFormat", Role::Formats),
        ("_Pragma __pragma", Role::Ignores),
        ("*.StrCat *.concat", Role::Concatenates),
        (".str .c_str .data", Role::FormatsReceiver),
        (".<< .append", Role::Appends),
        ("base", Role::Delegates),
    ],
    own_names: &["this"],
    describing_methods: &["what", "message"],
    line_breaks: &["endl"],
    joins_arguments: true,
    ..C
};

/// A raw string is `R"tag(…)tag"`.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let usual = Quoting::usual(source, escapes);
    match source.find('"').zip(source.find('(')) {
        Some((quote, bracket)) if usual.escapes.is_none() => {
            Quoting { open: bracket + 1, close: bracket + 1 - quote, ..usual }
        }
        _ => usual,
    }
}
