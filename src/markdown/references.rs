//! What a text points to, and what others can point to in it. This is all that checking its links needs.

use super::tree::{Kind, Node, plain, walk};
use super::{comments, heading_id, parse};

#[derive(Clone, Default, PartialEq)]
pub struct References {
    /// The addresses of links, but for those on the web.
    pub links: Vec<String>,
    pub images: Vec<String>,
    /// The ids of headings and of `<a id>`.
    pub anchors: Vec<String>,
    /// Paths and names of which Markdown takes a part for markup.
    pub eaten: Vec<String>,
    pub has_unclosed_comment: bool,
}

impl References {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut found = Self::default();
        // Most prose has none of these, and is not parsed.
        let signs = ["](", "]:", "<", "# ", "\n=", "\n--", "\\", "__", "*"];
        for text in texts.into_iter().filter(|text| signs.iter().any(|sign| text.contains(sign))) {
            let document = parse(text);
            found.has_unclosed_comment |= comments::has_unclosed(text);
            walk(&document.nodes, &mut |node| found.add(node));
            found.eaten.extend(document.eaten);
        }
        let is_on_web = |address: &String| address.starts_with("https://") || address.starts_with("http://");
        for list in [&mut found.links, &mut found.images, &mut found.eaten] {
            list.retain(|address| !is_on_web(address));
            list.sort_unstable();
            list.dedup();
        }
        found
    }

    fn add(&mut self, node: &Node) {
        match node {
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
