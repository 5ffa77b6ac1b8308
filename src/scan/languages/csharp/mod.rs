//! C#.

use super::builtin::builtin;
use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "abefvU", ..Escapes::USUAL };

pub const CSHARP: Language = Language {
    quoting,
    builtins: &[
        builtin("ArgumentNullException", named_first("ArgumentNullException")),
        builtin("ArgumentOutOfRangeException", named_first("ArgumentOutOfRangeException")),
        builtin("ObjectDisposedException", named_first("ObjectDisposedException")),
        builtin("Trace.Assert Contract.Requires", Role::Raises(Raises::CHECK)),
        builtin("Environment.FailFast Environment.Exit", Role::Raises(Raises::EXIT)),
        builtin("string.Format String.Format SR.Format *.Invariant", Role::Formats),
        builtin(".ToString .Trim .TrimEnd .TrimStart", Role::FormatsReceiver),
        builtin("StringBuilder string.Concat String.Concat", Role::Concatenates),
        builtin(".Append .AppendLine", Role::Appends),
        builtin("nameof", Role::Spells),
        builtin("base", Role::Delegates),
        // A release build has none of these calls.
        builtin("Debug.Assert Debug.Fail Debug.WriteLine", Role::Ignores),
    ],
    own_names: &["this", "base"],
    describing_methods: &["Message"],
    line_breaks: &["NewLine"],
    parses_loosely: true,
    doc: Doc::Comment(&["///", "/**"]),
    assertions: &["Assert", "Requires"],
    ..Language::usual("C#", || tree_sitter_c_sharp::LANGUAGE.into(), include_str!("query.scm"))
};

/// An exception whose first argument is the name of a parameter or an object, and no message.
const fn named_first(class: &'static str) -> Role {
    Role::Raises(Raises { after: 1, class: Some(class), ..Raises::SENTENCE })
}

/// `@"…"` doubles its quotes and has no escapes. Three or more quotes open a raw string.
fn quoting(source: &str) -> Quoting {
    let usual = Quoting::usual(source, &ESCAPES);
    let quoted = source.trim_start_matches(['$', '@']);
    let prefix = &source[..source.len() - quoted.len()];
    let quotes = quoted.bytes().take_while(|&byte| byte == b'"').count();
    if prefix.contains('@') {
        Quoting {
            open: prefix.len() + 1,
            close: 1,
            escapes: None,
            finish: |text| text.replace("\"\"", "\""),
            ..usual
        }
    } else if quotes < 3 {
        usual
    } else if source.contains('\n') {
        Quoting::between_lines(source, None)
    } else {
        Quoting { open: prefix.len() + quotes, close: quotes, escapes: None, ..usual }
    }
}
