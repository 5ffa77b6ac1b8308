//! Kotlin. It shares its names with the Java of the same project.

mod prepare;

use super::quoting::without_margin;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const KOTLIN: Language = Language {
    escapes: Escapes { letters: "b", ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("require requireNotNull", lazy_check("IllegalArgumentException")),
        ("check checkNotNull", lazy_check("IllegalStateException")),
        ("assert", lazy_check("AssertionError")),
        ("error kotlin.error", throws("IllegalStateException")),
        ("TODO", throws("NotImplementedError")),
        ("exitProcess System.exit", Role::Raises(Raises::EXIT)),
        ("String.format", Role::Formats),
        ("MessageFormat.format MessageFormat", Role::FormatsQuoted),
        (".format .toString .trim .trimIndent .trimMargin", Role::FormatsReceiver),
        ("StringBuilder", Role::Concatenates),
        (".append .appendLine .plus", Role::Appends),
        ("super", Role::Delegates),
    ],
    describing_methods: &["message", "getLocalizedMessage"],
    prepare: |text| Some(prepare::simplified(text)),
    jumps: &["return", "continue", "break"],
    assertions: &["require", "check", "assert"],
    ..Language::usual("Kotlin", || tree_sitter_kotlin_sg::LANGUAGE.into(), include_str!("query.scm"))
};

/// A check whose message is a lambda after its brackets, which is then the only argument.
const fn lazy_check(class: &'static str) -> Role {
    Role::Raises(Raises { class: Some(class), kind: "validation", ..Raises::SENTENCE })
}

const fn throws(class: &'static str) -> Role {
    Role::Raises(Raises { class: Some(class), exits: true, ..Raises::ERROR })
}

/// A raw string that starts with a line break is all but always given to `trimIndent` or `trimMargin`.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let usual = Quoting::usual(source, escapes);
    match source.trim_start_matches('$').strip_prefix("\"\"\"") {
        Some(text) if text.starts_with('\n') && text.trim_end_matches(['"', ' ', '\t']).ends_with('\n') => {
            Quoting { finish: without_margin, ..Quoting::between_lines(source, None) }
        }
        Some(_) => Quoting { escapes: None, finish: without_margin, ..usual },
        None => usual,
    }
}
