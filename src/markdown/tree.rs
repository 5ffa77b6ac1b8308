//! A parsed text. It holds only elements and attributes that are safe to write; addresses are still as typed.

pub use pulldown_cmark::BlockQuoteKind as CalloutStyle;

use super::{Fence, Formula};
use crate::text::single_spaced;

pub enum Node {
    Text(String),
    Code(String),
    /// A block of raw HTML that is not allowed, and so shows as it was typed.
    Typed(String),
    Fence(Fence),
    Formula(Formula),
    Image(Image),
    /// The box of a task, and whether it is ticked.
    Task(bool),
    FootnoteReference(String),
    Parent(Kind, Vec<Node>),
}

pub enum Kind {
    Element {
        name: &'static str,
        attributes: Vec<(&'static str, String)>,
    },
    Heading {
        level: usize,
        /// Only where it is stated.
        id: Option<String>,
    },
    Link(Link),
    Callout(Callout),
    /// With its name, which is empty where the language of its fence is to give it.
    Tab(String),
    /// The definition of the footnote with this label, in lower case.
    Footnote(String),
}

pub struct Link {
    pub address: String,
    pub title: String,
    /// The whole link, to be shown if it cannot be followed. `None` for an `<a>`.
    pub typed: Option<String>,
    pub id: Option<String>,
}

#[derive(Clone, Default)]
pub struct Image {
    pub address: String,
    pub alt: String,
    pub title: String,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

pub struct Callout {
    pub style: CalloutStyle,
    /// Empty where the style's name is the title.
    pub title: Vec<Node>,
    /// `Some` for one that folds, with whether it starts open.
    pub open: Option<bool>,
}

impl Kind {
    pub(super) fn element(name: &'static str) -> Self {
        Self::Element { name, attributes: Vec::new() }
    }
}

impl Node {
    /// The children, if this is the element `wanted`.
    pub fn children_of(&self, wanted: &str) -> Option<&[Node]> {
        match self {
            Self::Parent(Kind::Element { name, .. }, children) if *name == wanted => Some(children),
            _ => None,
        }
    }

    /// Whether it cannot stand inside a paragraph.
    pub fn is_block(&self) -> bool {
        match self {
            Self::Typed(_) | Self::Fence(_) => true,
            Self::Parent(Kind::Element { name, .. }, _) if super::tags::is_block(name) => true,
            Self::Parent(Kind::Element { .. } | Kind::Link(_), children) => {
                children.iter().any(Self::is_block)
            }
            Self::Parent(..) => true,
            _ => false,
        }
    }
}

/// Calls `visit` for every node, parents before their children.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Node)) {
    for node in nodes {
        visit(node);
        if let Node::Parent(kind, children) = node {
            if let Kind::Callout(callout) = kind {
                walk(&callout.title, visit);
            }
            walk(children, visit);
        }
    }
}

/// The words of `nodes` on one line, without markup.
pub fn plain(nodes: &[Node]) -> String {
    let mut words = String::new();
    walk(nodes, &mut |node| match node {
        Node::Text(text) | Node::Code(text) | Node::Typed(text) => words.push_str(text),
        Node::Formula(formula) => words.push_str(&formula.typed()),
        Node::Fence(fence) => words.extend([" ", &fence.code, " "]),
        Node::Parent(..) if node.is_block() || node.children_of("br").is_some() => words.push(' '),
        _ => {}
    });
    single_spaced(&words)
}
