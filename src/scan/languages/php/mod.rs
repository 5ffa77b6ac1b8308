//! PHP.

use super::quoting::without_quote_escapes;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

// A function is often written with its namespace, as `\sprintf`, so any receiver will do.
pub const PHP: Language = Language {
    escapes: Escapes { letters: "efv", keeps_unknown: true, are_bytes: true, ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("*.die exit", Role::Raises(Raises::EXIT)),
        ("*.assert", Role::Raises(Raises { after: 1, class: Some("AssertionError"), ..Raises::SENTENCE })),
        ("*.sprintf *.vsprintf *.strtr *.trim *.rtrim _ __", Role::Formats),
        ("_n", Role::Plural),
        (".__construct", Role::Delegates),
    ],
    own_names: &["$this", "self", "static", "parent"],
    describing_methods: &["__toString"],
    line_breaks: &["PHP_EOL"],
    separator: "::",
    is_null: "=== null",
    ..Language::usual("PHP", || tree_sitter_php::LANGUAGE_PHP.into(), include_str!("query.scm"))
};

fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let finish = |text: String| text.replace("\\$", "$");
    match source.strip_prefix("<<<").map(str::trim_start) {
        Some(tag) if tag.starts_with('\'') => Quoting::between_lines(source, None),
        Some(_) => Quoting { finish, ..Quoting::between_lines(source, Some(escapes)) },
        None if source.ends_with('\'') => {
            Quoting { escapes: None, finish: without_quote_escapes, ..Quoting::usual(source, escapes) }
        }
        None => Quoting { finish, ..Quoting::usual(source, escapes) },
    }
}
