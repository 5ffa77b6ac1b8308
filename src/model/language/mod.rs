//! Programming languages, found by name or by file name.
//!
//! The common ones are highlighted by errbook itself. The rest come from two-face, which is only unpacked when one of them is needed.

mod table;

use std::sync::{Arc, LazyLock};

use syntect::parsing::{SyntaxReference, SyntaxSet};

pub use self::table::{Row, TABLE, Visibility};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(Listing);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Listing {
    /// An index into [`TABLE`].
    Own(u16),
    /// An index into two-face's syntaxes.
    Stock(u16),
}

pub enum Highlighting {
    /// errbook has a grammar of its own for the language.
    Own,
    Stock {
        set: &'static Arc<SyntaxSet>,
        index: usize,
    },
}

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
            Listing::Own(index) => TABLE[usize::from(index)].name,
            Listing::Stock(index) => &STOCK.syntaxes()[usize::from(index)].name,
        }
    }

    pub fn row(language: Option<Self>) -> &'static Row {
        match language {
            Some(Self(Listing::Own(index))) => &TABLE[usize::from(index)],
            _ => &Row::UNKNOWN,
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
        let index = TABLE.iter().position(|row| row.is_highlighted && row.goes_by(word))?;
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
