//! One match of a query's pattern, with its captures and `#set!` properties looked up by name.

use tree_sitter::{Node, Query, QueryCursor, StreamingIterator};

/// Bounds the matches in progress, which grow with the depth of a tree.
const MAX_OPEN_MATCHES: u32 = 256;

/// The time that a query takes grows with the square of the depth, and no one writes code this deep.
const DEEPEST_MATCH: u32 = 1000;

pub struct Match<'a> {
    query: &'a Query,
    /// The place of the pattern in its file.
    pub pattern: usize,
    captures: Vec<(u32, Node<'a>)>,
}

impl<'a> Match<'a> {
    /// Every match in the tree under `root`.
    pub fn all(query: &'a Query, root: Node<'a>, text: &str) -> Vec<Self> {
        let mut cursor = QueryCursor::new();
        cursor.set_match_limit(MAX_OPEN_MATCHES);
        cursor.set_max_start_depth(Some(DEEPEST_MATCH));
        Self::collect(cursor, query, root, text)
    }

    /// The matches at `node` itself.
    pub fn at(query: &'a Query, node: Node<'a>, text: &str) -> Vec<Self> {
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(0));
        Self::collect(cursor, query, node, text)
    }

    fn collect(mut cursor: QueryCursor, query: &'a Query, node: Node<'a>, text: &str) -> Vec<Self> {
        let mut all = Vec::new();
        let mut matches = cursor.matches(query, node, text.as_bytes());
        while let Some(found) = matches.next() {
            let captures = found.captures().iter().map(|capture| (capture.index, capture.node)).collect();
            all.push(Self { query, pattern: found.pattern_index, captures });
        }
        all
    }

    pub fn node(&self, capture: &str) -> Option<Node<'a>> {
        let names = self.query.capture_names();
        self.captures.iter().find(|(index, _)| names[*index as usize] == capture).map(|(_, node)| *node)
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
