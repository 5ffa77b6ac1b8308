//! The function around a throw site: its name and its signature. A closure counts as a part of its function.

use tree_sitter::Node;

use super::tokens::line;
use super::{File, is, named_children};
use crate::text::shorten;

/// `Outer.Inner.method` says enough.
const MAX_NAMES: usize = 3;
const MAX_NAME_LENGTH: usize = 80;
const MAX_SIGNATURE_LENGTH: usize = 400;

pub struct Function<'a> {
    /// With its classes, or else its module.
    pub name: String,
    pub declaration: Declaration<'a>,
    /// It is an error type's constructor, or a `toString`: other code raises the error.
    pub only_holds_the_text: bool,
}

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub function: Node<'a>,
    /// The function, or the statement that gives it its name.
    pub whole: Node<'a>,
}

/// `lineage` is the site and the nodes around it, innermost first.
pub fn around<'a>(file: &File<'a>, lineage: &[Node<'a>]) -> Option<Function<'a>> {
    let shapes = file.shapes;
    let mut named = lineage
        .iter()
        .filter(|node| is(node, shapes.functions) || is(node, shapes.owners))
        .filter_map(|&node| Some((node, (shapes.name)(file, node)?)))
        .filter(|(_, (name, _))| !name.is_empty() && name.len() <= MAX_NAME_LENGTH && !name.contains('\n'));
    let (function, (mut name, whole)) = named.next().filter(|(node, _)| is(node, shapes.functions))?;
    let (mut inner, mut has_owner) = (function, name.contains(['.', ':']));
    for (outer, (outer_name, _)) in named.take(MAX_NAMES - 1) {
        name = format!("{outer_name}{}{name}", (shapes.separator)(inner));
        (inner, has_owner) = (outer, has_owner || is(&outer, shapes.owners));
    }
    let only_holds_the_text = only_holds_the_text(file, &name, lineage);
    // A constructor `Table.Table` reads better as `Table`.
    if let Some((owners, own)) = name.rsplit_once('.')
        && owners.rsplit('.').next() == Some(own)
    {
        name.truncate(owners.len());
    }
    if !has_owner && let Some(module) = (shapes.module)(file) {
        name = format!("{module}{}{name}", (shapes.separator)(function));
    }
    Some(Function { name, declaration: Declaration { function, whole }, only_holds_the_text })
}

fn only_holds_the_text(file: &File, name: &str, lineage: &[Node]) -> bool {
    let mut names = name.rsplit(['.', ':', '#']).filter(|name| !name.is_empty());
    let (Some(own), Some(owner)) = (names.next(), names.next()) else { return false };
    let is_error_type = ["Err", "err", "Exception"].iter().any(|word| owner.contains(word));
    let is_throw = |node: &Node| ["throw", "raise"].iter().any(|word| node.kind().starts_with(word));
    let is_constructor = own == owner || own == file.shapes.constructor;
    (is_error_type && is_constructor || file.shapes.describers.contains(&own))
        && !lineage.iter().any(is_throw)
}

/// The declaration as far as the body, on one line and without annotations.
pub fn signature<'a>(file: &File<'a>, Declaration { function, whole }: Declaration<'a>) -> Option<String> {
    let children = named_children(function);
    let body = function.child_by_field_name("body").or(children.last().copied())?;
    let initializers = children.iter().find(|child| child.kind().ends_with("initializer_list"));
    let end = initializers.unwrap_or(&body).start_byte();
    let signature = line(&file.tokens_in(whole, whole.start_byte()..end)?);
    Some(shorten(signature.trim_end_matches([':', ';']), MAX_SIGNATURE_LENGTH))
}
