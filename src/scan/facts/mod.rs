//! What the code says about a throw site. A fact that is not certain is left out.
//!
//! - `function` names the function around the site, and `doc` reads its doc comment.
//! - `condition` finds the test that leads to the site, with the help of `assertion` and `negation`.
//! - `test_files` and `provoking_tests` find a test that expects the error, once all errors are known.
//!
//! The first two work on the tree in which the site was found. They know no grammar: the language's query
//! marks its nodes, and [`Shapes`] reads those marks.

mod assertion;
mod condition;
mod doc;
mod function;
mod negation;
mod provoking_tests;
mod test_files;
mod tokens;

pub use doc::summary as doc_summary;
pub use test_files::{add_provoking_tests, is_test_file};
use tree_sitter::Node;

use super::extract::Shapes;
use super::languages::{Language, Mark};
use crate::model::CodeFacts;

/// A statement that runs on for longer is about more than the error.
const MAX_STATEMENT_LINES: usize = 20;

/// One parsed file.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub language: &'static Language,
    pub shapes: &'a Shapes<'a>,
    pub path: &'a str,
    pub text: &'a str,
    pub root: Node<'a>,
}

/// A named function of a file.
#[derive(Clone)]
pub struct FunctionSpan {
    /// As a record's `function`.
    pub name: String,
    pub signature: Option<String>,
    pub lines: std::ops::RangeInclusive<u32>,
}

impl FunctionSpan {
    /// Without its classes or its module.
    pub fn own_name(&self) -> &str {
        self.name.rsplit(['.', ':', '#']).next().unwrap_or(&self.name)
    }
}

impl<'a> File<'a> {
    /// Outer ones come first.
    pub fn functions(&self) -> Vec<FunctionSpan> {
        let (mut functions, mut pending) = (Vec::new(), vec![self.root]);
        while let Some(node) = pending.pop() {
            let found =
                self.shapes.is_function(node).then(|| function::around(self, &self.lineage(node))).flatten();
            if let Some(function::Function { name, declaration, .. }) =
                found.filter(|it| it.declaration.function == node)
            {
                let (start, end) = (declaration.whole.start_position(), declaration.whole.end_position());
                // Dart's grammar puts the body beside the declaration.
                let end = declaration.body.map_or(end, |body| body.end_position().max(end));
                let lines = start.row as u32 + 1..=end.row as u32 + u32::from(end.column > 0);
                functions.push(FunctionSpan {
                    name,
                    signature: function::signature(self, declaration),
                    lines,
                });
            }
            pending.extend(self.named_children(node).into_iter().rev());
        }
        functions
    }

    /// The facts of the throw statement or the call `site`.
    pub fn facts(&self, site: Node<'a>) -> CodeFacts {
        let lineage = self.lineage(site);
        let line_end = Some(self.last_line(&lineage));
        let function = function::around(self, &lineage);
        if function.as_ref().is_some_and(|function| function.only_holds_the_text) {
            return CodeFacts { line_end, ..CodeFacts::default() };
        }
        CodeFacts {
            line_end,
            condition: condition::of(self, &lineage),
            signature: function.as_ref().and_then(|function| function::signature(self, function.declaration)),
            function_doc: function.as_ref().and_then(|function| doc::of(self, function.declaration)),
            function: function.map(|function| function.name),
            ..CodeFacts::default()
        }
    }

    /// `node` and the nodes around it, innermost first. One descent is cheaper than asking each for its parent.
    fn lineage(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let descend = |outer: &Node<'a>| outer.child_with_descendant(node).filter(|_| *outer != node);
        let mut lineage: Vec<_> = std::iter::successors(Some(self.root), descend).collect();
        lineage.reverse();
        lineage
    }

    fn last_line(&self, lineage: &[Node<'a>]) -> u32 {
        let holds_statements = |&node: &Node<'a>| {
            self.is_block(node)
                || self.is(node, Mark::If)
                || self.is(node, Mark::Arm)
                || self.shapes.is_function(node)
        };
        let site = lineage[0];
        let statement = lineage.windows(2).find(|pair| holds_statements(&pair[1])).map(|pair| pair[0]);
        let is_short = |node: &Node| node.end_position().row <= site.end_position().row + MAX_STATEMENT_LINES;
        let end = statement.filter(is_short).unwrap_or(site).end_position();
        // Some grammars count the line break as a part of the statement.
        end.row as u32 + u32::from(end.column > 0)
    }

    fn text_of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn is(&self, node: Node<'a>, mark: Mark) -> bool {
        self.shapes.is(node, mark)
    }

    /// Whether its children run one after the other. At the top of a file they are declarations.
    fn is_block(&self, node: Node<'a>) -> bool {
        self.is(node, Mark::Block) && node != self.root || self.is(node, Mark::Sequence)
    }

    /// Where `def` and `if` are calls to the grammar, they are none here.
    fn is_call(&self, node: Node<'a>) -> bool {
        self.is(node, Mark::Invocation)
            && !(self.is(node, Mark::If) || self.is(node, Mark::Switch) || self.shapes.is_function(node))
    }

    fn children(&self, node: Node<'a>) -> Vec<Node<'a>> {
        node.children(&mut node.walk()).filter(|&child| !self.is(child, Mark::Comment)).collect()
    }

    fn named_children(&self, node: Node<'a>) -> Vec<Node<'a>> {
        node.named_children(&mut node.walk()).filter(|&child| !self.is(child, Mark::Comment)).collect()
    }
}
