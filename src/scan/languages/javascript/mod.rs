//! JavaScript.

use super::builtin::builtin;
use super::{Language, Quoting, Raises, Role};
use crate::formats::escape::Escapes;

const ESCAPES: Escapes = Escapes { letters: "bfv", ..Escapes::USUAL };

pub const JAVASCRIPT: Language = Language {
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
    title,
    jumps: &["return", "continue", "break"],
    assertions: &["assert", "invariant", "ok"],
    checks: &[("strictEqual", "{0} !== {1}"), ("notStrictEqual", "{0} === {1}")],
    ..Language::usual("JavaScript", || tree_sitter_javascript::LANGUAGE.into(), include_str!("query.scm"))
};

/// A function that is assigned goes by what it is assigned to: `Model.save` for `Model.prototype.save = …`.
fn title(target: &str) -> Option<String> {
    let is_noise = |name: &&str| matches!(*name, "this" | "module" | "exports" | "prototype");
    let names: Vec<_> = target.trim_matches(['"', '\'']).split('.').filter(|name| !is_noise(name)).collect();
    Some(names.join(".")).filter(|name| !name.is_empty() && !name.contains('['))
}
