//! JavaScript.

mod facts;

use super::builtin::builtin;
use super::{Language, Quoting, Raises, Role};
use crate::scan::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "bfv", ..Escapes::USUAL };

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "jsx", "mjs", "cjs"],
    shapes: &facts::SHAPES,
    quoting: |source| Quoting::usual(source, &ESCAPES),
    builtins: &[
        builtin("invariant assert assert.ok", Role::Raises(Raises { after: 1, ..Raises::SENTENCE })),
        builtin("reject Promise.reject", Role::Raises(Raises::SENTENCE)),
        builtin("process.exit", Role::Raises(Raises::EXIT)),
        builtin("format util.format *.sprintf *.vsprintf String Object.freeze", Role::Formats),
        builtin(
            "dedent outdent oneLine stripIndent stripIndents chalk.* colors.* kleur.* pc.*",
            Role::Formats,
        ),
        builtin(".trim .trimEnd .trimStart .toString", Role::FormatsReceiver),
        builtin(".join", Role::Joins),
        builtin("super", Role::Delegates),
    ],
    describing_methods: &["message"],
    calls_construct: true,
    ..Language::usual("javascript", || tree_sitter_javascript::LANGUAGE.into(), include_str!("query.scm"))
};
