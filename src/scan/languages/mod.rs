//! The languages that a scan knows. Each is a folder here with its query and its [`Language`], behind a cargo
//! feature. No other code names a language's syntax. `docs/scan-languages.md` says how to add one.

mod builtin;
#[cfg(feature = "scan-c")]
mod c;
#[cfg(feature = "scan-typescript")]
mod components;
#[cfg(feature = "scan-cpp")]
mod cpp;
#[cfg(feature = "scan-csharp")]
mod csharp;
#[cfg(feature = "scan-dart")]
mod dart;
#[cfg(feature = "scan-elixir")]
mod elixir;
#[cfg(feature = "scan-go")]
mod go;
#[cfg(feature = "scan-java")]
mod java;
#[cfg(feature = "scan-javascript")]
mod javascript;
#[cfg(feature = "scan-kotlin")]
mod kotlin;
mod marks;
#[cfg(feature = "scan-php")]
mod php;
#[cfg(feature = "scan-python")]
mod python;
mod quoting;
#[cfg(feature = "scan-ruby")]
mod ruby;
#[cfg(feature = "scan-rust")]
mod rust;
#[cfg(feature = "scan-scala")]
mod scala;
#[cfg(feature = "scan-shell")]
mod shell;
#[cfg(feature = "scan-swift")]
mod swift;
mod syntax;
#[cfg(feature = "scan-typescript")]
mod typescript;

use std::path::Path;

use tree_sitter::Node;

pub use self::builtin::{Raises, Role};
pub use self::marks::{Mark, Marks};
pub use self::quoting::Quoting;
pub use self::syntax::Syntax;
use super::extract::{Match, Shapes};
use crate::formats::escape::Escapes;
use crate::model::language::Row;

const LANGUAGES: &[&Language] = &[
    #[cfg(feature = "scan-c")]
    &c::C,
    #[cfg(feature = "scan-cpp")]
    &cpp::CPP,
    #[cfg(feature = "scan-csharp")]
    &csharp::CSHARP,
    #[cfg(feature = "scan-dart")]
    &dart::DART,
    #[cfg(feature = "scan-elixir")]
    &elixir::ELIXIR,
    #[cfg(feature = "scan-go")]
    &go::GO,
    #[cfg(feature = "scan-java")]
    &java::JAVA,
    #[cfg(feature = "scan-javascript")]
    &javascript::JAVASCRIPT,
    #[cfg(feature = "scan-kotlin")]
    &kotlin::KOTLIN,
    #[cfg(feature = "scan-php")]
    &php::PHP,
    #[cfg(feature = "scan-python")]
    &python::PYTHON,
    #[cfg(feature = "scan-ruby")]
    &ruby::RUBY,
    #[cfg(feature = "scan-rust")]
    &rust::RUST,
    #[cfg(feature = "scan-scala")]
    &scala::SCALA,
    #[cfg(feature = "scan-shell")]
    &shell::SHELL,
    #[cfg(feature = "scan-swift")]
    &swift::SWIFT,
    #[cfg(feature = "scan-typescript")]
    &typescript::TYPESCRIPT,
    #[cfg(feature = "scan-typescript")]
    &typescript::TSX,
    #[cfg(feature = "scan-typescript")]
    &components::ASTRO,
    #[cfg(feature = "scan-typescript")]
    &components::SVELTE,
    #[cfg(feature = "scan-typescript")]
    &components::VUE,
];

pub struct Language {
    /// Its extensions, and all else that is known without a grammar.
    pub row: &'static Row,
    /// An extension that this grammar reads, whichever row has it: `tsx`.
    pub dialect: Option<&'static str>,
    pub grammar: fn() -> tree_sitter::Language,
    pub query: &'static str,
    pub escapes: Escapes,
    /// Reads the quotes of a string from its source text.
    pub quoting: fn(&str, &'static Escapes) -> Quoting,
    /// The constants that stand for a line break.
    pub line_breaks: &'static [&'static str],
    /// What the functions of the language, and of libraries that most of its projects use, do with a message.
    /// Each role has patterns, with spaces between them. `panic` has no receiver, `.expect` has any, `*.format` has
    /// any or none, `errors.New` has that one, and `Validate.*` is any function of it. The closest pattern wins.
    pub builtins: &'static [(&'static str, Role)],
    /// What a method calls its own object or class.
    pub own_names: &'static [&'static str],
    /// The methods that give an error's text, and so do not raise it.
    pub describing_methods: &'static [&'static str],
    /// One of those, and the one that is printed in its stead where a type has both.
    pub superseded_method: Option<(&'static str, &'static str)>,
    /// A type with this method is an error, whatever it is called.
    pub error_method: Option<&'static str>,
    /// Calling a class makes an object of it, with no `new`.
    pub calls_construct: bool,
    /// A template names variables in braces, though it is a plain string to the grammar.
    pub templates_capture: bool,
    /// A name that is no variable calls a method, with no brackets.
    pub calls_by_name_alone: bool,
    /// A function may be declared several times, for different patterns of its arguments.
    pub has_clauses: bool,
    /// Functions often take a message in pieces, one argument each.
    pub joins_arguments: bool,
    /// Functions that print often take any number of values, and put a space between them.
    pub spaces_arguments: bool,
    /// A function gives its caller only a number, so what it logs as an error is the message that users see.
    pub logs_errors: bool,
    /// Rewrites what the grammar cannot read, if `text` has any. The result must keep every line in its place.
    pub prepare: fn(text: &str) -> Option<String>,
    /// The errors that a `@special` node declares in a way that no query can express.
    pub special: for<'tree> fn(&Match<'tree>, &Shapes<'tree>, text: &str) -> Vec<Declared<'tree>>,
    /// How logs spell a variant, if the file's `text` says so where it declares the enum `owner`.
    pub variant_code: fn(text: &str, owner: &str, variant: &str) -> Option<String>,

    /// The name that a page shows for the source text of a `@title`, if that is a name.
    pub title: fn(written: &str) -> Option<String>,
    /// What goes between an owner's name and a function's.
    pub separator: &'static str,
    pub module: Module,
    pub doc: Doc,
    /// Where tests stand at the end of the file that they test: the line that starts them, and a part of the next.
    pub inline_tests: Option<(&'static str, &'static str)>,
    /// Whether an empty arm runs the next one.
    pub falls_through: bool,
    /// The keywords that jump past the rest of a block. `throw` is none of them.
    pub jumps: &'static [&'static str],
    /// Calls that fail when their first argument is false.
    pub assertions: &'static [&'static str],
    /// Other calls that fail, with when they do: `{0}` and `{1}` are arguments, and `{self}` is the receiver.
    pub checks: &'static [(&'static str, &'static str)],
    /// The logical operators. `not` has the space that follows it, if any.
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// What follows a value to test that it is absent.
    pub is_null: &'static str,
    /// The test that `{0}` does not fit the pattern `{1}`, where a condition can be `let PATTERN = VALUE`.
    pub mismatch: Option<&'static str>,
}

/// The name that goes before a function that has no owner.
pub enum Module {
    None,
    /// That in the file's `@package`.
    Package,
    /// The file's own, or its folder's if it is one of `index_files`.
    File {
        index_files: &'static [&'static str],
    },
}

pub enum Doc {
    /// Comments above the function that start with one of these.
    Comment(&'static [&'static str]),
    /// A `@docstring` that opens its body.
    Docstring,
}

/// An error that is declared by an attribute or a comment.
pub struct Declared<'tree> {
    pub site: Node<'tree>,
    pub class: String,
    /// Where `class` is an enum.
    pub variant: Option<String>,
    pub code: Option<String>,
    pub message: DeclaredMessage<'tree>,
}

pub enum DeclaredMessage<'tree> {
    /// A list of arguments: a template, and what fills it.
    Arguments(Node<'tree>),
    Text(String),
}

impl Language {
    /// The values that most languages have, for `..Language::usual(…)`.
    const fn usual(name: &'static str, grammar: fn() -> tree_sitter::Language, query: &'static str) -> Self {
        Self {
            row: Row::named(name),
            dialect: None,
            grammar,
            query,
            escapes: Escapes::USUAL,
            quoting: Quoting::usual,
            builtins: &[],
            own_names: &["this", "super"],
            describing_methods: &[],
            superseded_method: None,
            error_method: None,
            calls_construct: false,
            templates_capture: false,
            line_breaks: &[],
            calls_by_name_alone: false,
            has_clauses: false,
            joins_arguments: false,
            spaces_arguments: false,
            logs_errors: false,
            prepare: |_| None,
            special: |_, _, _| Vec::new(),
            variant_code: |_, _, _| None,
            title: |written| Some(written.to_owned()),
            separator: ".",
            module: Module::None,
            doc: Doc::Comment(&["/**"]),
            inline_tests: None,
            falls_through: true,
            jumps: &["return", "continue", "break", "goto"],
            assertions: &["assert"],
            checks: &[],
            not: "!",
            and: "&&",
            or: "||",
            is_null: "== null",
            mismatch: None,
        }
    }

    pub fn of(path: &str) -> Option<&'static Self> {
        index_of(path).map(|index| LANGUAGES[index])
    }
}

/// A space for each byte of `text` but its line breaks, so that what follows keeps its place.
pub fn blanks(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

pub fn has_grammar(row: &Row) -> bool {
    LANGUAGES.iter().any(|language| language.row.name == row.name)
}

fn index_of(path: &str) -> Option<usize> {
    let extension = Path::new(path).extension()?.to_str()?;
    let dialect = LANGUAGES
        .iter()
        .position(|language| language.dialect.is_some_and(|it| it.eq_ignore_ascii_case(extension)));
    dialect.or_else(|| LANGUAGES.iter().position(|language| language.row.has_extension(extension)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_fits_its_grammar() {
        for language in LANGUAGES {
            let query = tree_sitter::Query::new(&(language.grammar)(), language.query);
            let query = query.unwrap_or_else(|error| panic!("{}: {error}", language.row.name));
            // tree-sitter loses other patterns when one that starts with a wildcard is turned off.
            for start in (0..query.pattern_count()).map(|pattern| query.start_byte_for_pattern(pattern)) {
                let pattern = language.query[start..].trim_start_matches(['(', '[']);
                assert!(!pattern.starts_with('_'), "{}: {pattern:.40}", language.row.name);
            }
        }
    }
}
