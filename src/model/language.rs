//! Programming languages, found by name or by file name.
//!
//! The common ones are listed here. The rest come from two-face, which is only unpacked when one of them is needed.

use std::sync::{Arc, LazyLock};

use syntect::parsing::{SyntaxReference, SyntaxSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(Listing);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Listing {
    /// An index into [`OWN`].
    Own(u16),
    /// An index into two-face's syntaxes.
    Stock(u16),
}

struct Own {
    name: &'static str,
    /// File extensions, whole file names and the names that fences use, in lower case.
    aliases: &'static [&'static str],
}

pub enum Highlighting {
    /// errbook has a grammar of its own for the language.
    Own,
    Stock {
        set: &'static Arc<SyntaxSet>,
        index: usize,
    },
}

const OWN: &[Own] = &[
    Own { name: "C", aliases: &["c"] },
    Own { name: "C#", aliases: &["cs", "csx", "csharp"] },
    Own {
        name: "C++",
        aliases: &["cpp", "cc", "cxx", "hpp", "hh", "hxx", "h++", "ipp", "inl", "tcc", "cu", "cuh"],
    },
    Own { name: "C/C++", aliases: &["h"] },
    Own { name: "Dart", aliases: &["dart"] },
    Own { name: "Elixir", aliases: &["ex", "exs"] },
    Own { name: "Go", aliases: &["go", "golang"] },
    Own { name: "Java", aliases: &["java"] },
    Own { name: "JavaScript", aliases: &["js", "mjs", "cjs", "jsx", "node"] },
    Own { name: "JSON", aliases: &["json", "jsonc", "json5", "jsonl"] },
    Own { name: "Kotlin", aliases: &["kt", "kts"] },
    Own { name: "PHP", aliases: &["php", "phtml"] },
    Own { name: "Python", aliases: &["py", "pyi", "pyw", "pyx", "python3", "bzl"] },
    Own { name: "Ruby", aliases: &["rb", "rake", "gemspec", "gemfile", "rakefile"] },
    Own { name: "Rust", aliases: &["rs"] },
    Own { name: "Scala", aliases: &["scala", "sc", "sbt"] },
    Own { name: "Shell", aliases: &["sh", "bash", "zsh", "ksh", "console", "shell-session", "shellscript"] },
    Own { name: "SQL", aliases: &["sql", "psql", "pgsql", "plpgsql", "postgresql", "mysql", "sqlite"] },
    Own { name: "Swift", aliases: &["swift"] },
    Own { name: "TOML", aliases: &["toml"] },
    Own { name: "TypeScript", aliases: &["ts", "mts", "cts", "tsx"] },
    Own { name: "YAML", aliases: &["yaml", "yml"] },
];

/// Names that ask for no highlighting.
const PLAIN: &[&str] = &["", "text", "txt", "plain", "plaintext", "plain text", "none"];

static STOCK: LazyLock<Arc<SyntaxSet>> = LazyLock::new(|| Arc::new(two_face::syntax::extra_newlines()));

impl Language {
    /// From a fence's info string or a record's `language`.
    pub fn from_name(name: &str) -> Option<Self> {
        // An info string may go on: `rust,no_run` or `js title="a.js"`.
        let word = name.trim().split([' ', '\t', ',', '{', ':']).next().unwrap_or_default();
        if PLAIN.iter().any(|plain| plain.eq_ignore_ascii_case(word)) {
            return None;
        }
        Self::own(word).or_else(|| {
            Self::stock(STOCK.find_syntax_by_token(name.trim()).or_else(|| STOCK.find_syntax_by_token(word))?)
        })
    }

    /// From a file's name.
    pub fn from_path(path: &str) -> Option<Self> {
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let extension = file.rsplit('.').next().unwrap_or(file);
        Self::own(extension).or_else(|| {
            Self::stock(
                STOCK.find_syntax_by_extension(file).or_else(|| STOCK.find_syntax_by_extension(extension))?,
            )
        })
    }

    /// As people write it: `C++`, `TypeScript`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Listing::Own(index) => OWN[usize::from(index)].name,
            Listing::Stock(index) => &STOCK.syntaxes()[usize::from(index)].name,
        }
    }

    /// Where its grammar is.
    pub fn highlighting(self) -> Highlighting {
        match self.0 {
            Listing::Own(_) => Highlighting::Own,
            Listing::Stock(index) => Highlighting::Stock { set: &STOCK, index: index.into() },
        }
    }

    fn own(word: &str) -> Option<Self> {
        let is_word = |alias: &&str| alias.eq_ignore_ascii_case(word);
        let index = OWN.iter().position(|own| is_word(&own.name) || own.aliases.iter().any(is_word))?;
        Some(Self(Listing::Own(index.try_into().ok()?)))
    }

    fn stock(syntax: &SyntaxReference) -> Option<Self> {
        if PLAIN.iter().any(|plain| plain.eq_ignore_ascii_case(&syntax.name)) {
            return None;
        }
        // two-face knows more extensions of the languages that we have a grammar for.
        Self::own(&syntax.name).or_else(|| {
            let index = STOCK.syntaxes().iter().position(|other| std::ptr::eq(other, syntax))?;
            Some(Self(Listing::Stock(index.try_into().ok()?)))
        })
    }
}
