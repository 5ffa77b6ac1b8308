//! Takes out the tags with which Hugo, Jekyll, GitBook, mdBook, MkDocs and DocFX fill a page. Only those can run them.

use crate::markdown::CodeRanges;

/// How a line starts that brings in another file. It does so inside a fence too.
const INCLUDES: &[&str] =
    &["{{#include ", "{{#rustdoc_include ", "--8<-- ", "[!code-", "[!INCLUDE", "[!include"];
const HUGO_TAGS: [(&str, &str); 2] = [("{{<", ">}}"), ("{{%", "%}}")];
/// Inside a sentence, these may be what a message says of a template.
const LINE_TAGS: [(&str, &str); 2] = [("{%", "%}"), ("{:", "}")];

/// `text` without its tags, on the same lines. The files that they would bring in are added to `included`.
pub fn without_tags(text: &str, included: &mut Vec<String>) -> String {
    if !["{{", "{%", "{:", "--8<--", "[!"].iter().any(|start| text.contains(start)) {
        return text.to_owned();
    }
    let (code, mut shown, mut start) = (CodeRanges::of(text), String::new(), 0);
    for line in text.split_inclusive('\n') {
        let (content, indent) = (line.trim(), line.len() - line.trim_start().len());
        let inside = |(open, close): &(&str, &str)| {
            let inside = content.strip_prefix(open)?.strip_suffix(close).filter(|it| !it.contains(close))?;
            Some(inside.trim_matches([' ', '-'])).filter(|_| !code.contains(start + indent))
        };
        let tag = HUGO_TAGS.iter().chain(&LINE_TAGS).find_map(inside);
        let mut words = tag.unwrap_or_default().split(' ');
        match words.next() {
            Some("highlight") => {
                shown.extend([&line[..indent], "```", words.next().unwrap_or_default(), "\n"])
            }
            Some("endhighlight" | "/highlight") => shown.extend([&line[..indent], "```\n"]),
            _ if tag.is_some() || INCLUDES.iter().any(|it| content.starts_with(it)) => {
                let mut parts = content.split(|c: char| c.is_whitespace() || "\"'()[]{}=".contains(c));
                let is_file = |part: &&str| part.trim_start_matches(['.', '/']).contains(['.', '/']);
                included.extend(parts.rfind(is_file).map(str::to_owned));
                shown.push('\n');
            }
            _ => add_without_hugo_tags(line, |at| code.contains(start + at), &mut shown),
        }
        start += line.len();
    }
    shown
}

/// `{{< ref "a.md" >}}` gives the address of a link.
fn add_without_hugo_tags(line: &str, is_code: impl Fn(usize) -> bool, shown: &mut String) {
    let mut done = 0;
    for (at, _) in line.match_indices("{{").filter(|(at, _)| !is_code(*at)) {
        let Some((open, close)) =
            HUGO_TAGS.iter().find(|(open, _)| at >= done && line[at..].starts_with(open))
        else {
            continue;
        };
        let Some((inside, rest)) = line[at + open.len()..].split_once(close) else { break };
        let address = inside.split_once('"').filter(|(name, _)| ["ref", "relref"].contains(&name.trim()));
        shown.extend([&line[done..at], address.map_or("", |(_, it)| it.trim_end_matches([' ', '"']))]);
        done = line.len() - rest.len();
    }
    shown.push_str(&line[done..]);
}
