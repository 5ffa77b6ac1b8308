//! Tabs. `callouts` has rewritten each as a quote that starts with `[!tab] Name`, and each group as one that starts
//! with `[!tabs]`. Tabs that stand together make a group too.

use super::tree::{Kind, Node, plain};

/// Takes the mark of a tab or a group off the start of a quote, if it is there.
pub(super) fn take_from_quote(quote: &mut Vec<Node>) -> Option<Kind> {
    let paragraph = quote.first()?.children_of("p")?;
    matches!(paragraph.first()?, Node::Text(text) if text.starts_with("[!tab")).then_some(())?;
    let mark = plain(paragraph);
    if let Some(name) = mark.strip_prefix("[!tab]") {
        quote.remove(0);
        return Some(Kind::Tab(name.trim().to_owned()));
    }
    (mark == "[!tabs]").then_some(())?;
    let as_tab = |node| match node {
        Node::Fence(mut fence) => {
            Node::Parent(Kind::Tab(fence.title.take().unwrap_or_default()), vec![Node::Fence(fence)])
        }
        node => node,
    };
    *quote = std::mem::take(quote).into_iter().skip(1).map(as_tab).collect();
    Some(Kind::element("div"))
}
