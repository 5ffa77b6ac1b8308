//! The languages that a scan knows. Each is a folder here with its query and its [`Language`], behind a cargo
//! feature. No other code names a language's syntax. `docs/scan-languages.md` says how to add one.

mod builtin;
#[cfg(feature = "scan-c")]
mod c;
#[cfg(feature = "scan-cpp")]
mod cpp;
#[cfg(feature = "scan-csharp")]
mod csharp;
#[cfg(feature = "scan-go")]
mod go;
#[cfg(feature = "scan-java")]
mod java;
#[cfg(feature = "scan-javascript")]
mod javascript;
#[cfg(feature = "scan-kotlin")]
mod kotlin;
#[cfg(feature = "scan-php")]
mod php;
#[cfg(feature = "scan-python")]
mod python;
mod quoting;
#[cfg(feature = "scan-ruby")]
mod ruby;
#[cfg(feature = "scan-rust")]
mod rust;
mod syntax;
#[cfg(feature = "scan-typescript")]
mod typescript;

use std::path::Path;

use tree_sitter::Node;

pub use self::builtin::{Builtin, Raises, Role};
pub use self::quoting::Quoting;
pub use self::syntax::Syntax;
use super::facts::Shapes;

const LANGUAGES: &[&Language] = &[
    #[cfg(feature = "scan-c")]
    &c::C,
    #[cfg(feature = "scan-cpp")]
    &cpp::CPP,
    #[cfg(feature = "scan-csharp")]
    &csharp::CSHARP,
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
    #[cfg(feature = "scan-typescript")]
    &typescript::TYPESCRIPT,
    #[cfg(feature = "scan-typescript")]
    &typescript::TSX,
];

pub struct Language {
    /// Languages of one family can use each other's names, as TypeScript and JavaScript do.
    pub family: &'static str,
    pub extensions: &'static [&'static str],
    pub grammar: fn() -> tree_sitter::Language,
    pub query: &'static str,
    /// How it spells functions, tests and jumps, for the facts of a throw site.
    pub shapes: &'static Shapes,
    /// Reads the quotes of a string from its source text.
    pub quoting: fn(&str) -> Quoting,
    /// The node with a string's text and interpolations, where that is not the string's own, as in a heredoc.
    pub string_body: for<'tree> fn(string: Node<'tree>, root: Node<'tree>, text: &str) -> Option<Node<'tree>>,
    /// The constants that stand for a line break.
    pub line_breaks: &'static [&'static str],
    /// What the functions of the language, and of libraries that most of its projects use, do with a message.
    pub builtins: &'static [Builtin],
    /// What a method calls its own object or class.
    pub own_names: &'static [&'static str],
    /// The methods that give an error's text.
    pub describing_methods: &'static [&'static str],
    /// A type with this method is an error, whatever it is called.
    pub error_method: Option<&'static str>,
    /// Calling a class makes an object of it, with no `new`.
    pub calls_construct: bool,
    /// A template names variables in braces, though it is a plain string to the grammar.
    pub templates_capture: bool,
    /// A name that is no variable calls a method, with no brackets.
    pub calls_by_name_alone: bool,
    /// Functions often take a message in pieces, one argument each.
    pub joins_arguments: bool,
    /// A function gives its caller only a number, so what it logs as an error is the message that users see.
    pub logs_errors: bool,
    /// The grammar fails on much valid code, so a failure draws a warning only where it holds a sentence.
    pub parses_loosely: bool,
    /// Rewrites what the grammar cannot read, if `text` has any. The result must keep every line in its place.
    pub prepare: fn(text: &str) -> Option<String>,
    /// The errors that a `@special` node declares in a way that no query can express.
    pub special: for<'tree> fn(Node<'tree>, text: &str) -> Vec<Declared<'tree>>,
}

/// An error that is declared by an attribute or a comment.
pub struct Declared<'tree> {
    pub site: Node<'tree>,
    pub class: String,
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
    const fn usual(
        family: &'static str,
        grammar: fn() -> tree_sitter::Language,
        query: &'static str,
    ) -> Self {
        Self {
            family,
            extensions: &[],
            grammar,
            query,
            shapes: &Shapes::C_LIKE,
            quoting: |source| Quoting::usual(source, &super::escape::Escapes::USUAL),
            builtins: &[],
            own_names: &["this", "super"],
            describing_methods: &[],
            error_method: None,
            calls_construct: false,
            templates_capture: false,
            string_body: |_, _, _| None,
            line_breaks: &[],
            calls_by_name_alone: false,
            joins_arguments: false,
            logs_errors: false,
            parses_loosely: false,
            prepare: |_| None,
            special: |_, _| Vec::new(),
        }
    }

    pub fn of(path: &str) -> Option<&'static Self> {
        index_of(path).map(|index| LANGUAGES[index])
    }
}

/// The name of the programming language of a file that no [`Language`] reads.
pub fn unsupported_language(path: &str) -> Option<&'static str> {
    const EXTENSIONS: &str = "c:C h:C cc:C++ cpp:C++ cxx:C++ hpp:C++ cs:C# kt:Kotlin rb:Ruby php:PHP go:Go java:Java \
        js:JavaScript ts:TypeScript py:Python rs:Rust scala:Scala swift:Swift dart:Dart ex:Elixir erl:Erlang \
        hs:Haskell lua:Lua pl:Perl pm:Perl jl:Julia R:R groovy:Groovy clj:Clojure m:Objective-C mm:Objective-C \
        fs:F# vb:VB.NET ml:OCaml zig:Zig nim:Nim cr:Crystal pyx:Cython cu:CUDA f90:Fortran vue:Vue svelte:Svelte \
        sol:Solidity ps1:PowerShell coffee:CoffeeScript elm:Elm pas:Pascal";
    let extension = Path::new(path).extension()?.to_str()?;
    let mut languages = EXTENSIONS.split(' ').filter_map(|pair| pair.split_once(':'));
    languages.find(|(known, _)| *known == extension).map(|(_, name)| name)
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
            if let Err(error) = tree_sitter::Query::new(&(language.grammar)(), language.query) {
                panic!("{:?}: {error}", language.extensions);
            }
        }
    }
}
