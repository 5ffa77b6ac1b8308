//! Asks the query what a node is to the flow of the code: a function, an `if`, a block, a comment.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use tree_sitter::{Node, QueryCursor};

use super::pattern::Match;
use crate::scan::languages::{Mark, Marks, Syntax};

pub struct Shapes<'a> {
    syntax: &'static Syntax,
    text: &'a str,
    /// The matches in the whole file that describe a function or a class, or give a title, by that node's id.
    definitions: HashMap<usize, Vec<&'a Match<'a>>>,
    cursor: RefCell<QueryCursor>,
    /// By the id of a node whose kind does not tell everything.
    asked: RefCell<HashMap<usize, Rc<Shape<'a>>>>,
}

struct Shape<'a> {
    marks: Marks,
    matches: Vec<Match<'a>>,
}

impl<'a> Shapes<'a> {
    pub fn new(syntax: &'static Syntax, matches: &'a [Match<'a>], text: &'a str) -> Self {
        let mut definitions: HashMap<_, Vec<_>> = HashMap::default();
        for (node, found) in ["function", "class", "titled"].iter().flat_map(|it| Match::having(matches, it))
        {
            definitions.entry(node.id()).or_default().push(found);
        }
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(0));
        Self { syntax, text, definitions, cursor: RefCell::new(cursor), asked: RefCell::default() }
    }

    fn shape(&self, node: Node<'a>) -> Option<Rc<Shape<'a>>> {
        let kind = Some(self.syntax.kind(node)).filter(|kind| kind.varies)?;
        let ask = || {
            let matches = Match::collect(&mut self.cursor.borrow_mut(), &self.syntax.shapes, node, self.text);
            let marks = kind.marks.with(matches.iter().flat_map(|found| found.captures_of(node)));
            Rc::new(Shape { marks, matches })
        };
        Some(self.asked.borrow_mut().entry(node.id()).or_insert_with(ask).clone())
    }

    pub fn is(&self, node: Node<'a>, mark: Mark) -> bool {
        self.shape(node).map_or_else(|| self.syntax.kind(node).marks, |shape| shape.marks).has(mark)
    }

    /// What a pattern that starts at `node` captures in it, such as the `@condition` of an `@if`.
    pub fn part(&self, node: Node<'a>, capture: &str) -> Option<Node<'a>> {
        self.shape(node)?.matches.iter().find_map(|found| found.node(capture))
    }

    pub fn is_function(&self, node: Node<'a>) -> bool {
        self.defines(node, "function") || self.is(node, Mark::Routine)
    }

    /// Whether its name goes before those of its functions.
    pub fn is_owner(&self, node: Node<'a>) -> bool {
        self.defines(node, "class") || self.is(node, Mark::Namespace)
    }

    fn defines(&self, node: Node<'a>, capture: &str) -> bool {
        let all = self.definitions.get(&node.id());
        all.is_some_and(|all| all.iter().any(|found| found.node(capture) == Some(node)))
            && !self.is(node, Mark::Transparent)
    }

    /// The matches that describe the first node of `lineage`, the latest pattern first. A pattern may start at the
    /// node's parent or grandparent, which come next in `lineage`.
    pub fn describing(&self, lineage: &[Node<'a>]) -> Vec<Match<'a>> {
        let node = lineage[0];
        let mut all: Vec<_> =
            self.definitions.get(&node.id()).into_iter().flatten().copied().cloned().collect();
        for shape in lineage.iter().take(3).filter_map(|&outer| self.shape(outer)) {
            all.extend(shape.matches.iter().filter(|found| found.node("titled") == Some(node)).cloned());
        }
        all.sort_by_key(|found| std::cmp::Reverse(found.pattern));
        all
    }
}
