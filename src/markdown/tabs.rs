//! Tabs. `callouts` has rewritten each as a quote that starts with `[!tab] Name`, and each group as one that starts
//! with `[!tabs]`. Tabs that stand together make a group too.

use std::borrow::Cow;

use super::code_ranges::{CodeRanges, lines};
use super::tree::{Kind, Node, plain};

/// Rewrites Docusaurus's `<Tabs>` and `<TabItem>` as `:::tabs` and `:::tab`, where each tag has a line to itself.
pub(super) fn as_containers(text: &str) -> Cow<'_, str> {
    if !text.contains("</Tabs>") {
        return text.into();
    }
    let (code, mut rewritten) = (CodeRanges::of(text), String::new());
    // The indentation of the open group, and that of its open tab's first line.
    let (mut group, mut content): (Option<&str>, Option<&str>) = (None, None);
    for (start, line) in lines(text) {
        let (typed, indent) = (line.trim(), &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
        let is_live = !code.contains(start + indent.len());
        let opens = |name: &str| {
            let attributes = typed.strip_prefix(name).and_then(|rest| rest.strip_suffix('>'));
            attributes
                .is_some_and(|it| is_live && (it.is_empty() || it.starts_with(' ')) && !it.contains('<'))
        };
        match group {
            None if opens("<Tabs") => {
                group = Some(indent);
                rewritten.extend([indent, ":::tabs\n"]);
            }
            None if is_live && typed.starts_with("import Tab") && typed.contains("@theme/Tab") => {}
            None => rewritten.push_str(line),
            Some(outer) if opens("<TabItem") => {
                let attribute = |start: &str| Some(typed.split_once(start)?.1.split_once('"')?.0);
                let name = attribute(" label=\"").or_else(|| attribute(" value=\""));
                rewritten.extend([outer, ":::tab[", name.unwrap_or(""), "]\n"]);
                content = None;
            }
            Some(outer) if is_live && ["</TabItem>", "</Tabs>"].contains(&typed) => {
                rewritten.extend([outer, ":::\n"]);
                group = group.filter(|_| typed != "</Tabs>");
            }
            Some(_) if typed.is_empty() => rewritten.push('\n'),
            Some(outer) => {
                rewritten.extend([outer, line.strip_prefix(*content.get_or_insert(indent)).unwrap_or(line)])
            }
        }
    }
    if group.is_none() { rewritten.into() } else { text.into() }
}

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
