//! Ruby.

use super::quoting::without_quote_escapes;
use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const RUBY: Language = Language {
    escapes: Escapes { letters: "abefsv", are_bytes: true, ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("raise fail Kernel.raise", Role::Raises(Raises { exits: true, ..Raises::ERROR })),
        ("abort exit exit! Kernel.abort", Role::Raises(Raises::EXIT)),
        ("format sprintf Kernel.format _", Role::Formats),
        ("n_", Role::Plural),
        (".freeze .dup .to_s .strip .lstrip .rstrip .chomp .squish .strip_heredoc", Role::FormatsReceiver),
        (".<< .concat", Role::Appends),
        (".join", Role::Joins),
        ("super", Role::Delegates),
    ],
    own_names: &["self", "self.class"],
    describing_methods: &["message", "to_s"],
    spaces_arguments: true,
    calls_by_name_alone: true,
    separator: "::",
    doc: Doc::Comment(&["#"]),
    jumps: &["return", "next", "break", "retry"],
    is_null: "== nil",
    ..Language::usual("Ruby", || tree_sitter_ruby::LANGUAGE.into(), include_str!("query.scm"))
};

fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let usual = Quoting::usual(source, escapes);
    let single = |open| Quoting { open, close: 1, escapes: None, finish: without_quote_escapes, ..usual };
    let double = |open| Quoting { open, close: 1, escapes: Some(escapes), ..usual };
    match source.as_bytes() {
        [b'<', b'<', ..] => {
            let is_raw = source.trim_start_matches(['<', '~', '-']).starts_with('\'');
            Quoting::between_lines(source, Some(escapes).filter(|_| !is_raw))
        }
        [b':', ..] => Quoting { close: 0, ..single(1) },
        [b'%', b'q', ..] => single(3),
        [b'%', b'Q', ..] => double(3),
        [b'%', ..] => double(2),
        [b'\'', ..] => single(1),
        _ => double(1),
    }
}
