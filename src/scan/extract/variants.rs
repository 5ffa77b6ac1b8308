//! Reads which variants of an enum an arm of a `match` is for. In a function that gives an error's text, that
//! joins the text to the code that makes the variant.

use std::sync::Arc;

use tree_sitter::Node;

use super::reader::Reader;
use crate::scan::names;
use crate::scan::outline::{Variant, Variants};

impl<'a> Reader<'a> {
    /// Those of the innermost arm around `node`. The list is empty for an arm such as `_`.
    pub fn variants_at(&self, node: Node<'a>) -> Option<Variants> {
        let (_, pattern) = self.structure.arms.around(node.start_byte()).next()?;
        let class = self.structure.class_at(node.start_byte())?;
        let variant = |alternative: &str| {
            let bare = alternative.trim().trim_start_matches('&').trim_start_matches("let ");
            let path = bare.split(['(', '{', ' ']).next()?;
            // The text of `Server(Kind::Busy)` is not that of every `Server`.
            if bare[path.len()..].contains("::") {
                return None;
            }
            let mut segments = path.rsplit([':', '.']).filter(|segment| !segment.is_empty());
            // A small letter starts a variable, unless a dot comes before it: `.closed`.
            let is_variant = |name: &&str| {
                names::is_capitalized(name) || path.contains('.') && name.starts_with(char::is_lowercase)
            };
            let name = segments.next().filter(is_variant)?;
            let is_other = |owner: &&str| !self.syntax.language.own_names.contains(owner);
            let owner = segments.next().filter(is_other).unwrap_or(class);
            let code = names::is_error_type(owner)
                .then(|| (self.syntax.language.variant_code)(self.text, owner, name));
            Some(Variant { owner: self.name(owner), name: self.name(name), code: code.flatten() })
        };
        Some(pattern.split('|').filter_map(variant).collect::<Arc<[_]>>())
    }
}
