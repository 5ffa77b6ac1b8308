//! The grammar of each language, compiled when it is first needed.

use std::sync::{Arc, OnceLock};

use super::grammar::Grammar;
use crate::model::{Highlighting, Language};

macro_rules! layers {
    ($($layer:literal),+) => {
        &[
            $(include_str!(concat!("grammars/", $layer, ".sublime-syntax")),)+
            include_str!("grammars/shared.sublime-syntax"),
        ]
    };
}

/// The grammar files of each language that has its own. Each file adds to those after it.
const OWN: &[(&str, &[&str])] = &[
    ("C", layers!["c"]),
    ("C#", layers!["csharp"]),
    ("C++", layers!["cpp", "c"]),
    ("C/C++", layers!["cpp", "c"]),
    ("Dart", layers!["dart"]),
    ("Elixir", layers!["elixir"]),
    ("Go", layers!["go"]),
    ("Java", layers!["java"]),
    ("JavaScript", layers!["javascript"]),
    ("JSON", layers!["json"]),
    ("Kotlin", layers!["kotlin"]),
    ("PHP", layers!["php"]),
    ("Python", layers!["python"]),
    ("Ruby", layers!["ruby"]),
    ("Rust", layers!["rust"]),
    ("Scala", layers!["scala"]),
    ("Shell", layers!["shell"]),
    ("SQL", layers!["sql"]),
    ("Swift", layers!["swift"]),
    ("TOML", layers!["toml"]),
    ("TypeScript", layers!["typescript", "javascript"]),
    ("YAML", layers!["yaml"]),
];

/// `None` if the grammar is faulty.
pub fn grammar(language: Language) -> Option<&'static Grammar> {
    type Slot = OnceLock<Option<Grammar>>;
    static OWN_GRAMMARS: [Slot; OWN.len()] = [const { Slot::new() }; OWN.len()];
    static STOCK_GRAMMARS: OnceLock<Vec<Slot>> = OnceLock::new();

    let grammar = match language.highlighting() {
        Highlighting::Own => {
            let index = OWN.iter().position(|(name, _)| *name == language.name())?;
            OWN_GRAMMARS[index].get_or_init(|| Grammar::own(OWN[index].1).ok())
        }
        Highlighting::Stock { set, index } => {
            let slots = STOCK_GRAMMARS.get_or_init(|| set.syntaxes().iter().map(|_| Slot::new()).collect());
            slots[index].get_or_init(|| Some(Grammar::stock(Arc::clone(set), index)))
        }
    };
    grammar.as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grammar_of_ours_loads_and_links() {
        for (name, layers) in OWN {
            let grammar = Grammar::own(layers).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(grammar.syntaxes.find_unlinked_contexts(), [].into(), "{name}");
        }
    }

    #[test]
    fn the_notices_hold_the_licence_of_every_stock_grammar() {
        let notices = include_str!("../../../NOTICES.md").replace('\r', "");
        for licence in two_face::acknowledgement::listing().for_syntaxes() {
            let mut section = String::new();
            licence.write_md(&mut section);
            assert!(notices.contains(section.replace('\r', "").trim()), "add to NOTICES.md:\n{section}");
        }
    }
}
