//! The POSIX shell and Bash.

use super::{Doc, Language, Quoting, Role};
use crate::formats::escape::Escapes;

pub const SHELL: Language = Language {
    // `printf` and `echo -e` decode what the shell leaves.
    escapes: Escapes { letters: "abefv", are_bytes: true, ..Escapes::USUAL },
    quoting,
    builtins: &[("grep egrep sed awk test expr trap eval git", Role::Ignores)],
    own_names: &[],
    logs_errors: true,
    doc: Doc::Comment(&["#"]),
    falls_through: false,
    jumps: &["return", "continue", "break"],
    assertions: &[],
    not: "! ",
    ..Language::usual("Shell", || tree_sitter_bash::LANGUAGE.into(), include_str!("query.scm"))
};

/// A word and the body of a heredoc have no quotes.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let quoted = source.strip_prefix('$').unwrap_or(source);
    let is_quoted = ['"', '\''].iter().any(|&quote| quoted.starts_with(quote) && quoted.ends_with(quote));
    let usual = Quoting::usual(if is_quoted { source } else { "" }, escapes);
    if is_quoted { usual } else { Quoting { open: 0, close: 0, ..usual } }
}
