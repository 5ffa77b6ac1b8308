//! A record's prose as Markdown for a comment on a forge, where it must read as it does on the page.

use std::collections::BTreeMap;

use super::text;
use crate::markdown::{CodeRanges, callouts};
use crate::model::ProseFormat;

/// `links` gives the absolute address for each one that means something only within the site.
pub fn as_comment(format: ProseFormat, prose: &str, links: &BTreeMap<String, String>) -> String {
    if format.is_text() {
        return text::as_markdown(prose);
    }
    let prose = callouts::as_quotes(prose, callouts::Tabs::Stacked);
    let lines: Vec<String> = with_absolute_links(&prose, links).lines().map(with_title_below).collect();
    lines.join("\n")
}

fn with_absolute_links(prose: &str, links: &BTreeMap<String, String>) -> String {
    let code = CodeRanges::of(prose);
    let mut found = BTreeMap::new();
    for (address, url) in links.iter().filter(|(address, _)| !address.is_empty()) {
        for (start, _) in prose.match_indices(address) {
            let (before, end) = (prose[..start].trim_end_matches([' ', '<']), start + address.len());
            let is_address = ["](", "]:", "=\"", "='"].iter().any(|sign| before.ends_with(sign))
                && prose[end..].chars().next().is_none_or(|c| c.is_whitespace() || ")>\"'".contains(c));
            if is_address && !code.contains(start) {
                found.insert(start, (end, url));
            }
        }
    }
    let (mut rewritten, mut done) = (String::new(), 0);
    for (start, (end, url)) in found {
        rewritten.extend([prose.get(done..start).unwrap_or(""), url]);
        done = end;
    }
    rewritten + &prose[done..]
}

/// GitHub knows `> [!WARNING]` only on a line of its own.
fn with_title_below(line: &str) -> String {
    let parts = line.split_once("> [!").filter(|(indent, _)| indent.chars().all(|c| "> ".contains(c)));
    let callout = parts.and_then(|(indent, rest)| Some((indent, rest.split_once("] ")?)));
    match callout
        .filter(|(_, (word, title))| word.chars().all(char::is_alphabetic) && !title.trim().is_empty())
    {
        Some((indent, (word, title))) => {
            format!("{indent}> [!{}]\n{indent}> **{}**\n{indent}>", word.to_uppercase(), title.trim())
        }
        None => line.to_owned(),
    }
}
