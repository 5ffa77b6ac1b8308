//! The languages that a scan knows. Each is a row of [`LANGUAGES`] and a file in `queries/`;
//! no other code names a language's syntax. `docs/scanning.md` lists the captures.

use std::path::Path;
use std::sync::OnceLock;

use tree_sitter::{CaptureQuantifier, Query};

struct Language {
    extensions: &'static [&'static str],
    grammar: fn() -> tree_sitter::Language,
    query: &'static str,
    /// Every throw site has one of these in it, so a file with none is not worth parsing.
    cues: &'static [&'static str],
}

const TYPESCRIPT_QUERY: &str =
    concat!(include_str!("javascript/query.scm"), include_str!("typescript/query.scm"));
const JAVASCRIPT_CUES: &[&str] = &[
    "throw",
    "rror",
    "Exception",
    "invariant",
    "assert",
    "reject(",
    "die(",
    "fail(",
    "fatal(",
    "panic(",
    "raise",
];

const LANGUAGES: &[Language] = &[
    Language {
        extensions: &["java"],
        grammar: || tree_sitter_java::LANGUAGE.into(),
        query: include_str!("java/query.scm"),
        cues: &[
            "throw",
            "Exception",
            "Error",
            "report",
            "check",
            "NonNull",
            "Validate.",
            "Verify.",
            "Assert.",
        ],
    },
    Language {
        extensions: &["py"],
        grammar: || tree_sitter_python::LANGUAGE.into(),
        query: include_str!("python/query.scm"),
        cues: &["raise", "rror", "Exception", "fail", "abort", "assert", "exit("],
    },
    Language {
        extensions: &["go"],
        grammar: || tree_sitter_go::LANGUAGE.into(),
        query: include_str!("go/query.scm"),
        cues: &["rror", "status.", "anic", "atal", "fail", "throw"],
    },
    Language {
        extensions: &["rs"],
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        query: include_str!("rust/query.scm"),
        cues: &["\""],
    },
    Language {
        extensions: &["js", "jsx", "mjs", "cjs"],
        grammar: || tree_sitter_javascript::LANGUAGE.into(),
        query: include_str!("javascript/query.scm"),
        cues: JAVASCRIPT_CUES,
    },
    Language {
        extensions: &["ts", "mts", "cts"],
        grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        query: TYPESCRIPT_QUERY,
        cues: JAVASCRIPT_CUES,
    },
    Language {
        extensions: &["tsx"],
        grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
        query: TYPESCRIPT_QUERY,
        cues: JAVASCRIPT_CUES,
    },
];

/// A pattern with one of these captures is looked for in the whole file.
const WHOLE_FILE_CAPTURES: [&str; 7] =
    ["site", "skip", "context", "logger", "error_class", "variable", "member"];

/// A language with its query compiled, and split in two.
pub struct Syntax {
    pub grammar: tree_sitter::Language,
    /// Run once on each file.
    pub whole_file: Query,
    /// Run on single nodes, to tell what part they have in a message.
    pub forms: Query,
}

impl Syntax {
    fn compile(language: &Language) -> Self {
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
        Self { grammar, whole_file, forms }
    }
}

/// Compiles each language when it is first met, since that takes longer than to scan a small library.
#[derive(Default)]
pub struct Languages([OnceLock<Syntax>; LANGUAGES.len()]);

impl Languages {
    pub fn knows(path: &str) -> bool {
        index_of(path).is_some()
    }

    /// The syntax of the file at `path`, if it is known and `text` may hold a throw site.
    pub fn syntax(&self, path: &str, text: &str) -> Option<&Syntax> {
        let index = index_of(path)?;
        let language = &LANGUAGES[index];
        let is_worth_parsing = language.cues.iter().any(|cue| text.contains(cue));
        is_worth_parsing.then(|| self.0[index].get_or_init(|| Syntax::compile(language)))
    }
}

fn index_of(path: &str) -> Option<usize> {
    let extension = Path::new(path).extension()?.to_str()?;
    LANGUAGES.iter().position(|language| language.extensions.contains(&extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_fits_its_grammar() {
        for language in LANGUAGES {
            if let Err(error) = Query::new(&(language.grammar)(), language.query) {
                panic!("{:?}: {error}", language.extensions);
            }
        }
    }
}
