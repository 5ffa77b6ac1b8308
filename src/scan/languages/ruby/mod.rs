//! Ruby.

use super::builtin::builtin;
use super::quoting::without_quote_escapes;
use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "abefsv", are_bytes: true, ..Escapes::USUAL };

pub const RUBY: Language = Language {
    quoting,
    builtins: &[
        builtin("raise fail Kernel.raise", Role::Raises(Raises { exits: true, ..Raises::ERROR })),
        builtin("abort exit exit! Kernel.abort", Role::Raises(Raises::EXIT)),
        builtin("format sprintf Kernel.format _", Role::Formats),
        builtin("n_", Role::Plural),
        builtin(
            ".freeze .dup .to_s .strip .lstrip .rstrip .chomp .squish .strip_heredoc",
            Role::FormatsReceiver,
        ),
        builtin(".<< .concat", Role::Appends),
        builtin(".join", Role::Joins),
        builtin("super", Role::Delegates),
    ],
    own_names: &["self", "self.class"],
    describing_methods: &["message", "to_s"],
    calls_by_name_alone: true,
    separator: "::",
    doc: Doc::Comment(&["#"]),
    jumps: &["return", "next", "break", "retry"],
    is_null: "== nil",
    ..Language::usual("Ruby", || tree_sitter_ruby::LANGUAGE.into(), include_str!("query.scm"))
};

fn quoting(source: &str) -> Quoting {
    let usual = Quoting::usual(source, &ESCAPES);
    let single = |open| Quoting { open, close: 1, escapes: None, finish: without_quote_escapes, ..usual };
    let double = |open| Quoting { open, close: 1, escapes: Some(&ESCAPES), ..usual };
    match source.as_bytes() {
        [b'<', b'<', ..] => {
            let is_raw = source.trim_start_matches(['<', '~', '-']).starts_with('\'');
            Quoting::between_lines(source, Some(&ESCAPES).filter(|_| !is_raw))
        }
        [b':', ..] => Quoting { close: 0, ..single(1) },
        [b'%', b'q', ..] => single(3),
        [b'%', b'Q', ..] => double(3),
        [b'%', ..] => double(2),
        [b'\'', ..] => single(1),
        _ => double(1),
    }
}
