//! Reads one file into its [`Outline`], from its path and its text alone.
//!
//! 1. `parse` runs the grammar, and the language's query finds the parts of the tree that matter.
//! 2. `structure` and `variables` index the functions, classes and assignments.
//! 3. `expression`, `literal` and `call` turn nodes into plain data, and `assemble` keeps what can matter.
//!    No tree is kept.
//!
//! `bundle` reads the files of messages, which have no grammar, and `tables` those that are written as code.

mod arguments;
mod assemble;
mod bundle;
mod call;
mod expression;
mod literal;
mod parse;
mod pattern;
mod reader;
mod shapes;
mod structure;
mod tables;
mod variables;
mod variants;
mod wrappers;

pub use self::pattern::Match;
use self::reader::Reader;
pub use self::shapes::Shapes;
pub use self::structure::simple_name;
use super::languages::{Language, Syntax};
use super::outline::Outline;

/// Whether [`extract`] can read a file of this name.
pub fn can_read(path: &str) -> bool {
    Language::of(path).is_some() || bundle::is_bundle(path)
}

/// `text` is that of a `SourceFile`: without a byte order mark or carriage returns.
pub fn extract(path: &str, text: &str) -> Outline {
    let is_worth_parsing = text.contains(['"', '\'', '`'])
        || ["rror", "xception", "throw", "raise"].iter().any(|cue| text.contains(cue));
    let Some(syntax) = is_worth_parsing.then(|| Syntax::of(path)).flatten() else {
        return bundle::outline(path, text);
    };
    let prepared = (syntax.language.prepare)(text);
    let text = prepared.as_deref().unwrap_or(text);
    let Some(tree) = parse::parse(&syntax.grammar, text) else {
        return Outline { unreadable_line: Some(1), ..Outline::default() };
    };
    let root = tree.root_node();
    let mut matches = Match::all(&syntax.whole_file, root, text);
    matches.sort_by_key(|found| found.pattern);
    let shapes = Shapes::new(syntax, &matches, text);
    let may_matter = |node: tree_sitter::Node| {
        !syntax.language.parses_loosely || text.get(node.byte_range()).is_some_and(parse::has_sentence)
    };
    let unreadable_line = parse::first_error(root, &shapes, may_matter);
    let outline = Reader::new(syntax, path, text, root, &matches, &shapes).outline();
    Outline { unreadable_line, entries: tables::entries(path, &outline), ..outline }
}
