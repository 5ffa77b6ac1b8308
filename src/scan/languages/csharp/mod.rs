//! C#.

use super::{Doc, Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

pub const CSHARP: Language = Language {
    escapes: Escapes { letters: "abefvU", ..Escapes::USUAL },
    quoting,
    builtins: &[
        ("ArgumentNullException", named_first("ArgumentNullException")),
        ("ArgumentOutOfRangeException", named_first("ArgumentOutOfRangeException")),
        ("ObjectDisposedException", named_first("ObjectDisposedException")),
        ("Trace.Assert Contract.Requires", Role::Raises(Raises::CHECK)),
        ("Environment.FailFast Environment.Exit", Role::Raises(Raises::EXIT)),
        ("string.Format String.Format SR.Format *.Invariant", Role::Formats),
        (".ToString .Trim .TrimEnd .TrimStart", Role::FormatsReceiver),
        ("StringBuilder string.Concat String.Concat", Role::Concatenates),
        (".Append .AppendLine", Role::Appends),
        ("nameof", Role::Spells),
        ("base", Role::Delegates),
        // A release build has none of these calls.
        ("Debug.Assert Debug.Fail Debug.WriteLine", Role::Ignores),
    ],
    own_names: &["this", "base"],
    describing_methods: &["Message"],
    line_breaks: &["NewLine"],
    doc: Doc::Comment(&["///", "/**"]),
    assertions: &["Assert", "Requires"],
    ..Language::usual("C#", || tree_sitter_c_sharp::LANGUAGE.into(), include_str!("query.scm"))
};

/// An exception whose first argument is the name of a parameter or an object, and no message.
const fn named_first(class: &'static str) -> Role {
    Role::Raises(Raises { after: 1, class: Some(class), ..Raises::SENTENCE })
}

/// `@"…"` doubles its quotes and has no escapes. Three or more quotes open a raw string.
fn quoting(source: &str, escapes: &'static Escapes) -> Quoting {
    let usual = Quoting::usual(source, escapes);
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
