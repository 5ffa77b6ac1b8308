//! Reads one file into its [`Outline`], from its path and its text alone.
//!
//! 1. `parse` runs the grammar, and the language's query finds the parts of the tree that matter.
//! 2. `structure` and `variables` index the functions, classes and assignments.
//! 3. `expression`, `literal` and `call` turn nodes into plain data, and `assemble` keeps what can matter.
//!    No tree is kept.
//!
//! After a parse error, `unparsed` finds the sentences that were lost, and `recovery` wins back what it can.
//! `bundle` reads the files of messages, which have no grammar, and `tables` those that are written as code.

mod arguments;
mod assemble;
mod bundle;
mod call;
mod expression;
mod functions;
mod likely_errors;
mod literal;
mod parse;
mod pattern;
mod reader;
mod recovery;
mod shapes;
mod structure;
mod tables;
mod unparsed;
mod variables;
mod variants;
mod wrappers;

use std::ops::Range;

use tree_sitter::{Node, Tree};

pub use self::arguments::start_of_pieces;
pub use self::functions::{functions, parses};
pub use self::pattern::Match;
use self::reader::Reader;
pub use self::shapes::Shapes;
pub use self::structure::simple_name;
use super::languages::{Language, Syntax};
use super::outline::Outline;
use crate::model::language::Row;

/// Whether [`extract`] may be able to read a file of this name. Without an extension, its first line decides.
pub fn can_read(path: &str) -> bool {
    Language::of(path).is_some() || bundle::is_bundle(path) || may_be_script(path)
}

pub fn may_be_script(path: &str) -> bool {
    !path.rsplit('/').next().unwrap_or(path).contains('.')
}

/// `text` is that of a `SourceFile`: without a byte order mark or carriage returns.
pub fn extract(path: &str, text: &str) -> Outline {
    // A script without an extension is read as if it had that of its language.
    let script = Row::of_script(text).filter(|_| may_be_script(path));
    let name = script.and_then(|row| Some(format!("{path}.{}", row.extensions.split(' ').next()?)));
    let path = name.as_deref().unwrap_or(path);
    let Some(syntax) = is_worth_parsing(path, text).then(|| Syntax::of(path)).flatten() else {
        return bundle::outline(path, text);
    };
    let prepared = (syntax.language.prepare)(text);
    let text = prepared.as_deref().unwrap_or(text);
    let read = |parsed: &str, tree: Option<&Tree>, mut faulty: Vec<Range<usize>>| {
        let outline = match tree {
            Some(tree) => outline(syntax, path, parsed, tree.root_node(), &mut faulty),
            None => Outline::default(),
        };
        let unparsed = unparsed::sentences(path, text, faulty, &outline);
        Outline { unreadable_line: unparsed.first().map(|lost| lost.line), unparsed, ..outline }
    };
    let Some(tree) = parse::parse(&syntax.grammar, text) else {
        return read(text, None, std::iter::once(0..text.len()).collect());
    };
    let first = read(text, Some(&tree), Vec::new());
    let recovered = first.unreadable_line.and_then(|_| recovery::recovered(&syntax.grammar, text, &tree));
    let second = recovered.map(|(parsed, tree, blanked)| read(&parsed, Some(&tree), blanked));
    second.filter(|second| second.unparsed.len() < first.unparsed.len()).unwrap_or(first)
}

/// Whether the code has a string, or speaks of errors. Comments do not count: most licences have quotes.
fn is_worth_parsing(path: &str, text: &str) -> bool {
    let row = Row::of_path(path);
    text.lines().filter(|line| !row.starts_comment(line) || line.contains("*/ ")).any(|line| {
        line.contains(['"', '\'', '`'])
            || ["rror", "xception", "throw", "raise", "cfg(test)"].iter().any(|cue| line.contains(cue))
    })
}

/// Adds to `faulty` the parts of `text` that could not be read.
fn outline(
    syntax: &'static Syntax,
    path: &str,
    text: &str,
    root: Node,
    faulty: &mut Vec<Range<usize>>,
) -> Outline {
    let (mut matches, too_deep) = Match::all(&syntax.whole_file, root, text);
    matches.sort_by_key(|found| found.pattern);
    faulty.extend(too_deep.iter().map(Node::byte_range).chain(unparsed::faulty_ranges(root, text)));
    let shapes = Shapes::new(syntax, &matches, text);
    let outline = Reader::new(syntax, path, text, root, &matches, &shapes).outline();
    Outline { entries: tables::entries(path, &outline), ..outline }
}
