//! The messages that derive macros take from attributes and doc comments: thiserror's `#[error("…")]`, snafu's
//! and derive_more's `display("…")`, displaydoc's comments, and miette's `code(…)`.

use tree_sitter::Node;

use crate::scan::extract::{Match, Shapes};
use crate::scan::languages::{Declared, DeclaredMessage, Mark};
use crate::scan::names;

/// The errors of an enum or a struct.
pub fn declared<'tree>(found: &Match<'tree>, shapes: &Shapes<'tree>, text: &str) -> Vec<Declared<'tree>> {
    let (Some(item), Some(name)) = (found.node("special"), found.text("name", text)) else {
        return Vec::new();
    };
    let own = Preamble::of(item, shapes, text);
    let is_error = names::is_error_type(name) || own.derives("Error") || own.derives("Snafu");
    let has_displaydoc = own.derives("Display") && text.contains("displaydoc");
    let reads_comments = is_error && (has_displaydoc || own.derives("Snafu"));
    let preambles = match found.node("variants") {
        Some(body) => {
            let mut cursor = body.walk();
            let variants = body
                .named_children(&mut cursor)
                .filter(|&node| !node.is_extra() && !shapes.is(node, Mark::Annotation));
            variants.map(|variant| Preamble::of(variant, shapes, text)).collect()
        }
        None => vec![own],
    };
    let declared = |preamble: Preamble<'tree, '_>| {
        let list = preamble.list("error").or_else(|| preamble.list("display").filter(|_| is_error));
        let (site, message) = match list {
            Some(list) => (list, DeclaredMessage::Arguments(list)),
            None if reads_comments
                && preamble.list("snafu").is_none_or(|list| !is_transparent(list, text)) =>
            {
                let (first, summary) = preamble.summary()?;
                (first, DeclaredMessage::Text(summary))
            }
            None => return None,
        };
        let code = preamble
            .list("code")
            .map(|list| text[list.byte_range()].trim_matches(['(', ')', '"']).to_owned());
        let own_name = text[preamble.item.byte_range()].split(|c| !names::is_identifier_part(c)).next();
        let variant = own_name.filter(|_| preamble.item != item).map(str::to_owned);
        Some(Declared { site, class: name.to_owned(), variant, code, message })
    };
    preambles.into_iter().filter_map(declared).collect()
}

/// `too_long` for `TooLong`, under serde's `rename_all` or strum's `serialize_all`.
/// It goes by the text, since the enum may be among the tokens of a macro.
pub fn variant_code(text: &str, owner: &str, variant: &str) -> Option<String> {
    let (above, _) = text.split_once(&format!("enum {owner} "))?;
    let mut attributes = above.lines().rev().skip(1).take_while(|line| line.trim_start().starts_with("#["));
    let style = attributes.find_map(|line| line.split_once("_all = \"")?.1.split('"').next())?;
    // serde and strum split capitals and digits in different ways.
    let is_plain = names::words(variant).all(|word| !names::is_upper_case(word))
        && variant.chars().all(|c| c.is_ascii_alphabetic());
    let joined = |sign| names::words(variant).collect::<Vec<_>>().join(sign);
    match style {
        _ if !is_plain => None,
        "snake_case" => Some(joined("_").to_lowercase()),
        "kebab-case" => Some(joined("-").to_lowercase()),
        "SCREAMING_SNAKE_CASE" => Some(joined("_").to_uppercase()),
        _ => None,
    }
}

fn is_transparent(list: Node, text: &str) -> bool {
    text[list.byte_range()].contains("transparent")
}

/// The attributes and comments above an item or a variant, in their order.
struct Preamble<'tree, 'text> {
    item: Node<'tree>,
    nodes: Vec<Node<'tree>>,
    shapes: &'text Shapes<'tree>,
    text: &'text str,
}

impl<'tree, 'text> Preamble<'tree, 'text> {
    fn of(item: Node<'tree>, shapes: &'text Shapes<'tree>, text: &'text str) -> Self {
        let above = std::iter::successors(item.prev_named_sibling(), Node::prev_named_sibling);
        let mut nodes: Vec<_> =
            above.take_while(|node| node.is_extra() || shapes.is(*node, Mark::Annotation)).collect();
        nodes.reverse();
        Self { item, nodes, shapes, text }
    }

    fn derives(&self, name: &str) -> bool {
        let attributes =
            self.nodes.iter().filter(|node| !node.is_extra()).map(|node| &self.text[node.byte_range()]);
        let mut derives = attributes.filter(|attribute| attribute.contains("derive("));
        derives.any(|derive| derive.split(|c| !names::is_identifier_part(c)).any(|word| word == name))
    }

    /// The brackets after `name`, at any depth: `#[name(…)]`, `#[snafu(name(…))]`, `#[cfg_attr(a, name(…))]`.
    fn list(&self, name: &str) -> Option<Node<'tree>> {
        let mut pending = self.nodes.clone();
        while let Some(node) = pending.pop() {
            let children: Vec<_> = node.named_children(&mut node.walk()).collect();
            let is_list = |pair: &&[Node<'tree>]| {
                &self.text[pair[0].byte_range()] == name && self.shapes.is(pair[1], Mark::ArgumentList)
            };
            if let Some(pair) = children.windows(2).find(is_list) {
                return Some(pair[1]);
            }
            pending.extend(children);
        }
        None
    }

    /// The first paragraph of the doc comment, and its first line.
    fn summary(&self) -> Option<(Node<'tree>, String)> {
        let line =
            |node: &Node<'tree>| Some((*node, self.text[node.byte_range()].strip_prefix("///")?.trim()));
        let (nodes, lines): (Vec<_>, Vec<_>) =
            self.nodes.iter().filter_map(line).take_while(|(_, line)| !line.is_empty()).unzip();
        Some((*nodes.first()?, lines.join(" ")))
    }
}
