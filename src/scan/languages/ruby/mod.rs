//! Ruby.

mod facts;

use tree_sitter::Node;

use super::builtin::builtin;
use super::quoting::without_quote_escapes;
use super::{Language, Quoting, Raises, Role};
use crate::scan::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "abefsv", are_bytes: true, ..Escapes::USUAL };

pub const RUBY: Language = Language {
    extensions: &["rb"],
    quoting,
    string_body: heredoc_body,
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
    shapes: &facts::SHAPES,
    ..Language::usual("ruby", || tree_sitter_ruby::LANGUAGE.into(), include_str!("query.scm"))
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

/// The body of a heredoc starts where the line that opens it ends, and is a node of its own there.
fn heredoc_body<'tree>(string: Node<'tree>, root: Node<'tree>, text: &str) -> Option<Node<'tree>> {
    let tag = text[string.byte_range()].strip_prefix("<<")?.trim_matches(['~', '-', '\'', '"']);
    let mut end = string.end_byte();
    // One line may open several, whose bodies follow each other.
    loop {
        let next_line = end + text[end..].find('\n')? + 1;
        let inner = root.descendant_for_byte_range(next_line, next_line + 1);
        let body =
            std::iter::successors(inner, Node::parent).take(3).find(|node| node.kind() == "heredoc_body")?;
        if text[body.byte_range()].ends_with(tag) {
            return Some(body);
        }
        end = body.end_byte();
    }
}
