//! A language with its query compiled and its builtins indexed.

use std::sync::OnceLock;

use foldhash::HashMap;
use tree_sitter::{CaptureQuantifier, Query};

use super::{Builtin, LANGUAGES, Language, index_of};

/// A pattern with one of these captures is looked for in the whole file.
const WHOLE_FILE_CAPTURES: &[&str] = &[
    "call",
    "case",
    "class",
    "exit",
    "function",
    "handler",
    "import",
    "parameter",
    "returned",
    "skip",
    "special",
    "thrown",
    "variable",
];

pub struct Syntax {
    pub language: &'static Language,
    pub grammar: tree_sitter::Language,
    /// Run once on each file.
    pub whole_file: Query,
    /// Run on single nodes, to tell what part they have in a message.
    pub forms: Query,
    /// By the last name in their pattern, with what comes before it.
    builtins: HashMap<&'static str, Vec<(Option<&'static str>, &'static Builtin)>>,
}

impl Syntax {
    /// A language is compiled when it is first met, since that takes longer than to scan a small library.
    pub fn of(path: &str) -> Option<&'static Self> {
        static COMPILED: [OnceLock<Syntax>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];
        index_of(path).map(|index| COMPILED[index].get_or_init(|| Self::compile(LANGUAGES[index])))
    }

    fn compile(language: &'static Language) -> Self {
        let grammar = (language.grammar)();
        let mut whole_file = Query::new(&grammar, language.query).expect("a built-in query is valid");
        let mut forms = whole_file.deep_clone();
        for pattern in 0..forms.pattern_count() {
            let is_whole_file =
                WHOLE_FILE_CAPTURES.iter().filter_map(|name| forms.capture_index_for_name(name)).any(
                    |capture| forms.capture_quantifiers(pattern)[capture as usize] != CaptureQuantifier::Zero,
                );
            if is_whole_file { &mut forms } else { &mut whole_file }.disable_pattern(pattern);
        }
        let mut builtins: HashMap<_, Vec<_>> = HashMap::default();
        for builtin in language.builtins {
            for pattern in builtin.names.split_whitespace() {
                let (before, name) = pattern.split_once('.').map_or((None, pattern), |(a, b)| (Some(a), b));
                builtins.entry(name).or_default().push((before, builtin));
            }
        }
        Self { language, grammar, whole_file, forms, builtins }
    }

    /// `receiver` is the last name before the function's, which is empty for an expression.
    pub fn builtin(&self, receiver: Option<&str>, name: &str) -> Option<&'static Builtin> {
        let fitting = |name, before: Option<&str>| {
            self.builtins.get(name)?.iter().find(|(wanted, _)| *wanted == before).map(|(_, builtin)| *builtin)
        };
        fitting(name, receiver)
            .or_else(|| fitting("*", Some(receiver?)))
            .or_else(|| receiver.and_then(|_| fitting(name, Some(""))))
            .or_else(|| fitting(name, Some("*")))
    }
}
