//! A `<picture>` with a source for each theme. The browser would choose by the system's theme and miss the site's
//! switch, so it becomes two images, of which the style sheet shows one.

use super::tree::{Image, Kind, Node};

const THEMES: [&str; 2] = ["dark-only", "light-only"];

/// `image`, for the theme that a source's `media` names. `None` for a source that is chosen by anything else.
pub(super) fn source(media: &str, image: Image) -> Option<Node> {
    let media = media.replace(' ', "");
    let theme =
        ["(prefers-color-scheme:dark)", "(prefers-color-scheme:light)"].iter().position(|it| *it == media)?;
    Some(themed(THEMES[theme], image))
}

fn themed(class: &str, image: Image) -> Node {
    let span = Kind::Element { name: "span", attributes: vec![("class", class.to_owned())] };
    Node::Parent(span, vec![Node::Image(image)])
}

fn as_source(node: &mut Node) -> Option<(&str, &mut Image)> {
    let Node::Parent(Kind::Element { attributes, .. }, children) = node else { return None };
    match (&attributes[..], &mut children[..]) {
        ([("class", class)], [Node::Image(image)]) if THEMES.contains(&class.as_str()) => {
            Some((class, image))
        }
        _ => None,
    }
}

/// Gives the sources among a picture's `children` the description and size of its `<img>`, which keeps the theme
/// that has no source.
pub(super) fn finish(children: &mut Vec<Node>) {
    let Some(at) = children.iter().position(|node| matches!(node, Node::Image(_))) else { return };
    let Node::Image(default) = children.remove(at) else { return };
    let mut open = THEMES.to_vec();
    for (class, image) in children.iter_mut().filter_map(as_source) {
        open.retain(|theme| *theme != class);
        *image = Image { address: std::mem::take(&mut image.address), ..default.clone() };
    }
    match open[..] {
        [] => {}
        [theme] => children.insert(at, themed(theme, default)),
        _ => children.insert(at, Node::Image(default)),
    }
}
