//! What a file's tree says apart from errors: where its functions are, and whether it parses.

use super::{Match, Shapes, parse};
use crate::scan::facts::{File, FunctionSpan};
use crate::scan::languages::Syntax;

/// The named functions of a file, outer ones first.
pub fn functions(path: &str, text: &str) -> Vec<FunctionSpan> {
    let Some(syntax) = Syntax::of(path) else { return Vec::new() };
    let prepared = (syntax.language.prepare)(text);
    let text = prepared.as_deref().unwrap_or(text);
    let Some(tree) = parse::parse(&syntax.grammar, text) else { return Vec::new() };
    let root = tree.root_node();
    let (mut matches, _) = Match::all(&syntax.whole_file, root, text);
    matches.sort_by_key(|found| found.pattern);
    let shapes = Shapes::new(syntax, &matches, text);
    File { language: syntax.language, shapes: &shapes, path, text, root }.functions()
}

/// Whether `code` is a piece of the language of the file at `path`: declarations, or the statements of a function.
/// True where no grammar can tell.
pub fn parses(path: &str, code: &str) -> bool {
    let Some(syntax) = Syntax::of(path) else { return true };
    let opening = if path.ends_with(".php") && !code.contains("<?") { "<?php " } else { "" };
    parse::parse(&syntax.grammar, &format!("{opening}{code}\n"))
        .is_some_and(|tree| !tree.root_node().has_error())
}
