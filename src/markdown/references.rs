//! What a text points to, and what others can point to in it. This is all that checking its links needs.

use super::tree::{Kind, Node, plain, walk};
use super::{MathMl, comments, heading_id, parse};

#[derive(Clone, Default, PartialEq)]
pub struct References {
    /// The addresses of links, but for those on the web.
    pub links: Vec<String>,
    pub images: Vec<String>,
    pub images_on_web: Vec<String>,
    /// The ids of headings and of `<a id>`.
    pub anchors: Vec<String>,
    /// Paths and names of which Markdown takes a part for markup.
    pub eaten: Vec<String>,
    pub has_unclosed_comment: bool,
    /// The sources of the formulas that cannot be shown as such.
    pub bad_formulas: Vec<String>,
    pub has_diagram: bool,
}

impl References {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut found = Self::default();
        // Most prose has none of these, and is not parsed.
        let signs = ["](", "]:", "<", "# ", "\n=", "\n--", "\\", "__", "*", "$", "math\n", "mermaid"];
        for text in texts.into_iter().filter(|text| signs.iter().any(|sign| text.contains(sign))) {
            let document = parse(text);
            found.has_unclosed_comment |= comments::has_unclosed(text);
            walk(&document.nodes, &mut |node| found.add(node));
            found.eaten.extend(document.eaten);
        }
        for list in [&mut found.links, &mut found.images, &mut found.bad_formulas, &mut found.eaten] {
            list.retain(|address| !is_on_web(address));
            list.sort_unstable();
            list.dedup();
        }
        found
    }

    fn add(&mut self, node: &Node) {
        match node {
            Node::Formula(formula) if MathMl::of(formula).is_none() => {
                self.bad_formulas.push(formula.source.clone())
            }
            Node::Fence(fence) => self.has_diagram |= fence.is_in("mermaid"),
            Node::Image(image) if is_on_web(&image.address) => self.images_on_web.push(image.address.clone()),
            Node::Image(image) => self.images.push(image.address.clone()),
            Node::Parent(Kind::Link(link), _) => {
                self.links.push(link.address.clone());
                self.anchors.extend(link.id.clone());
            }
            Node::Parent(Kind::Heading { id, .. }, content) => {
                self.anchors.push(id.clone().unwrap_or_else(|| heading_id(&plain(content))));
            }
            Node::Parent(Kind::Element { attributes, .. }, _) => {
                self.anchors
                    .extend(attributes.iter().filter(|(key, _)| *key == "id").map(|(_, id)| id.clone()));
            }
            _ => {}
        }
    }
}

fn is_on_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}
