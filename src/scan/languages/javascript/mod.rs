//! JavaScript.

use super::{Language, Raises, Role};
use crate::formats::escape::Escapes;

pub const JAVASCRIPT: Language = Language {
    escapes: Escapes { letters: "bfv", ..Escapes::USUAL },
    builtins: &[
        ("invariant assert assert.ok", Role::Raises(Raises { after: 1, ..Raises::SENTENCE })),
        ("reject Promise.reject", Role::Raises(Raises::SENTENCE)),
        ("process.exit", Role::Raises(Raises::EXIT)),
        ("format util.format *.sprintf *.vsprintf String Object.freeze", Role::Formats),
        ("dedent outdent oneLine stripIndent stripIndents chalk.* colors.* kleur.* pc.*", Role::Formats),
        (".trim .trimEnd .trimStart .toString", Role::FormatsReceiver),
        (".join", Role::Joins),
        ("super", Role::Delegates),
    ],
    describing_methods: &["message"],
    spaces_arguments: true,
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
