//! One match of a query's pattern, with its captures and `#set!` properties looked up by name.

use std::cell::RefCell;

use foldhash::HashMap;
use tree_sitter::{Node, Query, QueryCursor, StreamingIterator};

/// Bounds the matches in progress, which grow with the depth of a tree.
const MAX_OPEN_MATCHES: u32 = 1024;

/// The time that a query takes grows with the square of the depth, so it is run again on what lies below this.
const DEEPEST_MATCH: u32 = 300;

/// How often that is done. It reaches the end of a chain of 1,500 `else if`.
const MAX_STOREYS: usize = 10;

#[derive(Clone)]
pub struct Match<'a> {
    query: &'a Query,
    /// The place of the pattern in its file.
    pub pattern: usize,
    captures: Vec<(u32, Node<'a>)>,
}

impl<'a> Match<'a> {
    /// The matches in the tree under `root`, and the nodes that lie too deep to be searched.
    pub fn all(query: &'a Query, root: Node<'a>, text: &str) -> (Vec<Self>, Vec<Node<'a>>) {
        let mut cursor = QueryCursor::new();
        cursor.set_match_limit(MAX_OPEN_MATCHES);
        cursor.set_max_start_depth(Some(DEEPEST_MATCH));
        let (mut all, mut roots) = (Vec::new(), vec![root]);
        for _ in 0..MAX_STOREYS {
            all.extend(roots.iter().flat_map(|root| Self::collect(&mut cursor, query, *root, text)));
            roots =
                roots.into_iter().flat_map(|root| nodes_below(root, DEEPEST_MATCH as usize + 1)).collect();
        }
        (all, roots)
    }

    pub fn collect(cursor: &mut QueryCursor, query: &'a Query, node: Node<'a>, text: &str) -> Vec<Self> {
        let mut all = Vec::new();
        let mut matches = cursor.matches(query, node, text.as_bytes());
        while let Some(found) = matches.next() {
            let captures = found.captures().iter().map(|capture| (capture.index, capture.node));
            let captures =
                captures.filter(|(_, part)| !part.is_extra() || part.is_error() || *part == node).collect();
            all.push(Self { query, pattern: found.pattern_index, captures });
        }
        all
    }

    pub fn node(&self, capture: &str) -> Option<Node<'a>> {
        self.nodes(capture).next()
    }

    pub fn nodes(&self, capture: &str) -> impl Iterator<Item = Node<'a>> {
        let names = self.query.capture_names();
        self.captures
            .iter()
            .filter(move |(index, _)| names[*index as usize] == capture)
            .map(|(_, node)| *node)
    }

    /// The names under which `node` is captured.
    pub fn captures_of(&self, node: Node<'a>) -> impl Iterator<Item = &'a str> {
        let own = self.captures.iter().filter(move |(_, captured)| *captured == node);
        own.map(|(index, _)| self.query.capture_names()[*index as usize])
    }

    /// The matches of one query that have `capture`, each with that node.
    pub fn having(
        matches: &'a [Self],
        capture: &str,
    ) -> impl Iterator<Item = (Node<'a>, &'a Self)> + use<'a> {
        let wanted = matches.first().and_then(|first| first.query.capture_index_for_name(capture));
        matches.iter().filter_map(move |found| {
            found.captures.iter().find(|(index, _)| Some(*index) == wanted).map(|(_, node)| (*node, found))
        })
    }

    pub fn text<'t>(&self, capture: &str, file: &'t str) -> Option<&'t str> {
        file.get(self.node(capture)?.byte_range())
    }

    pub fn has(&self, capture: &str) -> bool {
        self.node(capture).is_some()
    }

    /// The value of a `#set!` property; empty where it has none.
    pub fn property(&self, key: &str) -> Option<&'a str> {
        let property = self.query.property_settings(self.pattern).iter().find(|set| &*set.key == key)?;
        Some(property.value.as_deref().unwrap_or(""))
    }

    pub fn is(&self, key: &str) -> bool {
        self.property(key).is_some()
    }
}

/// The nodes `depth` levels below `root`. Few subtrees are large enough to have any.
fn nodes_below(root: Node, depth: usize) -> Vec<Node> {
    let (mut level, mut cursor) = (vec![root], root.walk());
    for left in (0..depth).rev() {
        for node in std::mem::take(&mut level) {
            level.extend(node.children(&mut cursor).filter(|child| child.descendant_count() > left));
        }
    }
    level
}

/// A pattern, and the indexes of its captures.
type LeafForm = (usize, Vec<u32>);

/// Asks the query what part single nodes have in a message.
pub struct Forms<'a> {
    query: &'a Query,
    text: &'a str,
    cursor: RefCell<QueryCursor>,
    /// The pattern, if any, that fits each kind of node without children. Most nodes are such.
    leaves: RefCell<HashMap<u16, Option<LeafForm>>>,
}

impl<'a> Forms<'a> {
    pub fn new(query: &'a Query, text: &'a str) -> Self {
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(0));
        Self { query, text, cursor: RefCell::new(cursor), leaves: RefCell::default() }
    }

    /// The part that `node` has in a message. Of two patterns the later wins, as the more specific.
    pub fn of(&self, node: Node<'a>) -> Option<Match<'a>> {
        if node.child_count() > 0 {
            return self.find(node);
        }
        let mut leaves = self.leaves.borrow_mut();
        let indexes = |form: Match| (form.pattern, form.captures.iter().map(|(index, _)| *index).collect());
        let (pattern, captures) =
            leaves.entry(node.kind_id()).or_insert_with(|| self.find(node).map(indexes)).as_ref()?;
        Some(Match {
            query: self.query,
            pattern: *pattern,
            captures: captures.iter().map(|index| (*index, node)).collect(),
        })
    }

    fn find(&self, node: Node<'a>) -> Option<Match<'a>> {
        let forms = Match::collect(&mut self.cursor.borrow_mut(), self.query, node, self.text);
        forms.into_iter().filter(|form| !form.captures.is_empty()).max_by_key(|form| form.pattern)
    }

    /// `node` without the brackets, casts and the like around it.
    pub fn unwrapped(&self, mut node: Node<'a>) -> (Node<'a>, Option<Match<'a>>) {
        loop {
            let form = self.of(node);
            match form.as_ref().filter(|form| !form.has("otherwise")).and_then(|form| form.node("inner")) {
                Some(inner) if inner != node => node = inner,
                _ => return (node, form),
            }
        }
    }
}

/// The named children of `node`, but for comments.
pub fn operands(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn line_of(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}
