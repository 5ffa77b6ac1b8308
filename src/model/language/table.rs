//! All that is known of a language without a grammar. Pages, search, scan, tags and `todo` read it here.
// Some columns are only for scan.
#![cfg_attr(not(feature = "scan-core"), allow(dead_code))]

use crate::model::message::Style;
use crate::text::is_among;

/// Lists of words have spaces between them.
pub struct Row {
    pub name: &'static str,
    /// Those of a library's source files. A scan reads such a file, or says that it cannot.
    pub extensions: &'static str,
    /// Other extensions, whole file names and the names that fences use, in lower case.
    pub aliases: &'static str,
    /// Languages of one family use each other's names, and are compiled or bundled into each other.
    /// Search knows the files in a stack trace only if their language has one.
    pub family: &'static str,
    /// `render/highlight/` has a grammar for it. The others are left to two-face.
    pub is_highlighted: bool,
    /// What starts a comment after code. One language's sign is another's operator.
    pub comments: &'static [&'static str],
    /// The forms of placeholder that it has besides the usual ones.
    pub placeholders: &'static [Style],
    pub visibility: Visibility,
    /// A file is a class, and only folders are packages.
    pub file_is_class: bool,
    /// Tests, as patterns of a `.gitignore` file.
    /// They overrule the names that tests have in any language, such as `*_test`.
    pub test_files: &'static str,
    /// What shows that a file is not shipped, though its name does not.
    pub test_lines: &'static [TestLines],
}

pub struct TestLines {
    /// How the file's path ends.
    pub path_ends: &'static [&'static str],
    /// How such a line starts, and the texts of which it has one.
    pub start: &'static str,
    pub texts: &'static [&'static str],
}

/// When a function that is marked neither public nor private is public.
pub enum Visibility {
    Never,
    Capitalized,
    /// Its signature has none of these words.
    Without(&'static [&'static str]),
}

const HASH: &[&str] = &["#"];
const DASHES: &[&str] = &["--"];

const fn row(name: &'static str, extensions: &'static str) -> Row {
    Row { name, extensions, ..Row::UNKNOWN }
}

const fn highlighted(
    name: &'static str,
    family: &'static str,
    extensions: &'static str,
    aliases: &'static str,
) -> Row {
    Row { family, aliases, is_highlighted: true, ..row(name, extensions) }
}

const FUZZER: TestLines = TestLines {
    path_ends: &[".c", ".cc", ".cpp", ".cxx"],
    start: "",
    texts: &["int LLVMFuzzerTestOneInput("],
};

const JVM_BENCHMARK: TestLines = TestLines {
    path_ends: &[".java", ".kt", ".scala"],
    start: "import ",
    texts: &["org.openjdk.jmh.", "com.google.caliper.", "kotlinx.benchmark."],
};

const C: Row = Row {
    placeholders: &[Style::PRINTF, Style::NUMBERED],
    visibility: Visibility::Without(&["static"]),
    // C runs words together: `testharness.c`, `pooltest.c`.
    test_files: "*test.c !*{latest,attest,backtest,contest,protest,shortest,fastest}.c test*.c",
    test_lines: &[FUZZER],
    ..highlighted("C", "c", "c", "")
};

const JAVASCRIPT: Row = Row {
    placeholders: &[Style::JAVASCRIPT],
    // A method is public, and a function that is not exported is not.
    visibility: Visibility::Without(&["function", "const", "let"]),
    test_files: "tests.js",
    ..highlighted("JavaScript", "javascript", "js jsx mjs cjs", "node")
};

/// Markup around a script.
const fn component(name: &'static str, extensions: &'static str) -> Row {
    Row { name, extensions, aliases: "", is_highlighted: false, test_files: "", ..JAVASCRIPT }
}

pub const TABLE: &[Row] = &[
    C,
    Row { name: "C/C++", extensions: "h", test_files: "", ..C },
    Row {
        placeholders: C.placeholders,
        test_files: "test*.{cc,cpp,cxx}",
        test_lines: &[
            TestLines {
                path_ends: &[".cc", ".cpp", ".cxx"],
                start: "#include",
                texts: &[
                    "gtest/gtest.h",
                    "gmock/gmock.h",
                    "catch2/",
                    "doctest.h",
                    "boost/test/",
                    "benchmark/benchmark.h",
                ],
            },
            FUZZER,
        ],
        ..highlighted("C++", "c", "cpp cc cxx c++ hpp hh hxx h++ ipp inl tpp cu cuh", "tcc")
    },
    Row {
        placeholders: &[Style::EXPRESSIONS],
        visibility: Visibility::Never,
        file_is_class: true,
        test_files: "!*.cs *Tests.cs",
        ..highlighted("C#", "dotnet", "cs", "csx csharp")
    },
    Row {
        placeholders: &[Style::DOLLAR],
        test_files: "*.{freezed,mocks}.dart",
        ..highlighted("Dart", "dart", "dart", "")
    },
    Row { comments: HASH, placeholders: &[Style::PRINTF], ..highlighted("Elixir", "elixir", "ex exs", "") },
    Row {
        placeholders: &[Style::PRINTF],
        visibility: Visibility::Capitalized,
        // The name of a package runs its words together: `pooltest`.
        test_files: "**/*test/*.go !**/*{latest,attest,backtest,contest,protest,shortest,fastest}/*.go *_test.go",
        test_lines: &[
            TestLines { path_ends: &[".go"], start: "func ", texts: &[" *testing.T", " testing.TB"] },
            // A file that no build includes is a script.
            TestLines {
                path_ends: &[".go"],
                start: "//go:build",
                texts: &["build ignore", "build gofuzz", "build mage", "build tools", "build e2e"],
            },
            TestLines { path_ends: &[".go"], start: "// +build", texts: &["build ignore", "build gofuzz"] },
        ],
        ..highlighted("Go", "go", "go", "golang")
    },
    Row {
        placeholders: &[Style::PRINTF, Style::JAVA],
        visibility: Visibility::Never,
        file_is_class: true,
        test_files: "!*.java *Test.java *Tests.java !**/src/main/**/*.java",
        test_lines: &[JVM_BENCHMARK],
        ..highlighted("Java", "jvm", "java", "")
    },
    JAVASCRIPT,
    Row {
        placeholders: &[Style::PRINTF, Style::JAVA, Style::DOLLAR],
        file_is_class: true,
        test_files: "!*.kt *Test.kt *Tests.kt !**/src/main/**/*.kt",
        test_lines: &[JVM_BENCHMARK],
        ..highlighted("Kotlin", "jvm", "kt kts", "")
    },
    Row {
        comments: &["//", "/*", "#"],
        placeholders: &[Style::PRINTF, Style::DOLLAR, Style::PHP],
        file_is_class: true,
        test_lines: &[
            TestLines { path_ends: &["Test.php", "TestCase.php"], start: "class ", texts: &["TestCase"] },
            TestLines { path_ends: &["Test.php", "TestCase.php"], start: "use ", texts: &["TestCase"] },
        ],
        ..highlighted("PHP", "php", "php phtml", "")
    },
    Row {
        comments: HASH,
        placeholders: &[Style::PRINTF, Style::EXPRESSIONS],
        // A private module is imported by the library, whatever it is about.
        test_files: "test_*.py conftest.py tests.py !_*.py _test.py _tests.py _test*_test.py",
        ..highlighted("Python", "python", "py", "pyi pyw pyx python3 bzl")
    },
    Row {
        comments: HASH,
        placeholders: &[Style::PRINTF],
        test_files: "**/*spec/**/*_spec.rb",
        ..highlighted("Ruby", "ruby", "rb rake", "gemspec gemfile rakefile")
    },
    Row {
        placeholders: &[Style::DOTTED],
        visibility: Visibility::Never,
        // Cargo gives the other names no meaning, so the text decides.
        test_files: "!*.rs tests.rs",
        test_lines: &[TestLines {
            path_ends: &["_test.rs", "_tests.rs", "/test.rs"],
            start: "",
            texts: &["#[test]", "::test"],
        }],
        ..highlighted("Rust", "rust", "rs", "")
    },
    Row {
        placeholders: &[Style::PRINTF, Style::JAVA, Style::DOLLAR],
        test_files: "*{Test,Tests,Spec,Suite}.scala !**/src/main/**/*.scala",
        test_lines: &[JVM_BENCHMARK],
        ..highlighted("Scala", "jvm", "scala", "sc sbt")
    },
    Row {
        comments: HASH,
        placeholders: &[Style::PRINTF, Style::DOLLAR],
        ..highlighted("Shell", "", "sh bash", "dash zsh ksh console shell-session shellscript")
    },
    Row {
        placeholders: &[Style::PRINTF],
        visibility: Visibility::Never,
        test_files: "*Tests.swift",
        ..highlighted("Swift", "swift", "swift", "")
    },
    Row {
        name: "TypeScript",
        extensions: "ts mts cts tsx",
        aliases: "",
        test_files: "tests.ts",
        ..JAVASCRIPT
    },
    component("Astro", "astro"),
    component("Svelte", "svelte"),
    component("Vue", "vue"),
    // Data, which says nothing of the placeholders in it.
    highlighted("JSON", "", "", "json jsonc json5 jsonl"),
    Row { comments: DASHES, ..highlighted("SQL", "", "", "sql psql pgsql plpgsql postgresql mysql sqlite") },
    Row { comments: HASH, ..highlighted("TOML", "", "", "toml") },
    Row { comments: HASH, ..highlighted("YAML", "", "", "yaml yml") },
    // Languages of which little more than the name is known.
    row("Clojure", "clj"),
    Row { comments: HASH, ..row("CoffeeScript", "coffee") },
    Row { comments: HASH, ..row("Crystal", "cr") },
    Row { family: "python", comments: HASH, ..row("Cython", "pyx") },
    Row { comments: DASHES, ..row("Elm", "elm") },
    row("Erlang", "erl"),
    row("F#", "fs"),
    row("Fortran", "f90"),
    Row { family: "jvm", ..row("Groovy", "groovy") },
    Row { comments: DASHES, ..row("Haskell", "hs") },
    Row { comments: HASH, ..row("Julia", "jl") },
    Row { comments: DASHES, ..row("Lua", "lua") },
    Row { comments: HASH, ..row("Nim", "nim") },
    row("Objective-C", "m mm"),
    row("OCaml", "ml"),
    row("Pascal", "pas"),
    Row { comments: HASH, ..row("Perl", "pl pm") },
    Row { comments: HASH, ..row("PowerShell", "ps1") },
    Row { comments: HASH, ..row("R", "R") },
    row("Solidity", "sol"),
    row("VB.NET", "vb"),
    row("Zig", "zig"),
    Row { comments: HASH, ..row("Zsh", "zsh") },
];

impl Row {
    pub const UNKNOWN: Self = Self {
        name: "",
        extensions: "",
        aliases: "",
        family: "",
        is_highlighted: false,
        comments: &["//", "/*"],
        placeholders: &[Style::ANY],
        visibility: Visibility::Without(&[]),
        file_is_class: false,
        test_files: "",
        test_lines: &[],
    };

    /// For constants, where a name that the table lacks fails the compilation.
    pub const fn named(name: &str) -> &'static Self {
        let mut index = 0;
        while !TABLE[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        &TABLE[index]
    }

    pub fn with_extension(extension: &str) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.has_extension(extension))
    }

    /// By any of its extensions and aliases, in any letter case.
    pub fn of_path(path: &str) -> &'static Self {
        let extension = path.rsplit('/').next().and_then(|file| file.rsplit_once('.'));
        extension.and_then(|(_, word)| TABLE.iter().find(|row| row.goes_by(word))).unwrap_or(&Self::UNKNOWN)
    }

    /// By the program that the first line names: `#!/bin/sh`, `#!/usr/bin/env python3`.
    /// A shell file that others source names none, and is known by a function and the end of an `if`.
    pub fn of_script(text: &str) -> Option<&'static Self> {
        let Some(command) = text.strip_prefix("#!") else {
            let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_-:".contains(c));
            let is_shell = text.starts_with('#')
                && text.lines().filter_map(|line| line.strip_suffix("() {")).any(is_name)
                && text.lines().any(|line| line.trim() == "fi");
            return is_shell.then_some(const { Self::named("Shell") });
        };
        let words = command.lines().next()?.split_whitespace();
        let mut programs = words.filter_map(|word| word.rsplit('/').next());
        let program = programs.find(|program| *program != "env" && !program.starts_with('-'))?;
        Self::with_extension(program).or_else(|| TABLE.iter().find(|row| row.goes_by(program)))
    }

    /// Whether `line` starts as a comment does, or goes on with one. Of an unknown language, any may be meant.
    pub fn starts_comment(&self, line: &str) -> bool {
        let line = line.trim();
        let stands_apart = |sign: &str| {
            line.strip_prefix(sign).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#']))
        };
        let starts_with = |&sign: &&str| match sign {
            "/*" => line.starts_with(sign) || line.starts_with("*/") || stands_apart("*"),
            "//" => line.starts_with(sign),
            // `#[test]` and `--count` are code.
            _ => stands_apart(sign),
        };
        self.comments.iter().any(starts_with)
            || self.name.is_empty() && HASH.iter().chain(DASHES).any(starts_with)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        is_among(extension, self.extensions)
    }

    pub(super) fn goes_by(&self, word: &str) -> bool {
        self.name.eq_ignore_ascii_case(word) || self.has_extension(word) || is_among(word, self.aliases)
    }
}
