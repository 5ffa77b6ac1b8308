//! Takes out the tags with which Hugo, Jekyll, GitBook, mdBook, MkDocs and DocFX fill a page. Only those can run them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::mdx::shown_property;
use super::rewrite;
use crate::markdown::CodeRanges;
use crate::text::is_among;

/// How a line starts that brings in another file. It does so inside a fence too.
const INCLUDES: &[&str] = &[
    "{{#include ",
    "{{#rustdoc_include ",
    "--8<-- ",
    "<<< @/",
    "<<< .",
    "{{#playground ",
    "[!code-",
    "[!INCLUDE",
    "[!include",
];
const HUGO_TAGS: [(&str, &str); 2] = [("{{<", ">}}"), ("{{%", "%}}")];
/// Inside a sentence, these may be what a message says of a template.
const LINE_TAGS: [(&str, &str); 2] = [("{%", "%}"), ("{:", "}")];

/// `text` without its tags and comments, on the same lines. The files and variables that they would bring in are added to `included`.
pub fn without_tags(text: &str, included: &mut Vec<String>) -> String {
    if !["{{", "{%", "{:", "--8<--", "<<< ", "[!"].iter().any(|start| text.contains(start)) {
        return text.to_owned();
    }
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?s)\{(?:%-?|\{[<%]) *comment[ %>-].*?(?:end|/ ?)comment *-?[%>]\}\}?|\{\{-? */\*.*?\*/ *-?\}\}";
        Regex::new(pattern).expect("a valid pattern")
    });
    let text = &rewrite(text.to_owned(), &COMMENT, |_| Some(String::new()));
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
                match tag.and_then(shown_property).filter(|_| !content.contains("src=")) {
                    Some(title) => shown.extend([&line[..indent], "**", title, "**"]),
                    None => included.extend(parts.rfind(is_file).map(str::to_owned)),
                }
                shown.push('\n');
            }
            _ => shown += line,
        }
        start += line.len();
    }
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"\{\{[<%]([^{}]*)[>%]\}\}|\{%-?([^%]*)%\}|\]\(\{\{([^{}\n]*)\}\}"#;
        Regex::new(pattern).expect("a valid pattern")
    });
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{\{-? *(?:site|page)\.([A-Za-z0-9_.-]+)[^{}\n]*\}\}").expect("a valid pattern")
    });
    // Only the site knows the value of a variable. Its address is no loss before a path.
    rewrite(rewrite(shown, &TAG, within_text), &VARIABLE, |found| {
        let name = found[1].rsplit('.').next().filter(|name| !is_among(name, "url baseurl"));
        included.extend(name.map(|_| found[0].to_owned()));
        Some(name.map(|name| format!("‹{}›", name.replace('_', " "))).unwrap_or_default())
    })
}

/// What stays of a tag within a line, or of one over several: the address that it gives a link, or nothing.
fn within_text(found: &Captures) -> Option<String> {
    let inside = found.iter().skip(1).flatten().next()?.as_str().trim_matches([' ', '-']);
    let (name, rest) = inside.split_once([' ', '\n']).unwrap_or((inside, ""));
    match name {
        // `[a]({{ site.baseurl }}/a)` and `[a]({{ "/a" | relative_url }})`.
        _ if found.get(3).is_some() => Some(format!("]({}", inside.split(['"', '\'']).nth(1).unwrap_or(""))),
        "ref" | "relref" | "link" | "post_url" => Some(rest.trim_matches([' ', '"']).to_owned()),
        "raw" | "endraw" | "endhint" => Some(String::new()),
        _ if inside.contains("\n\n") => None,
        _ if found.get(1).is_some()
            || name.starts_with('/')
            || inside.ends_with('/')
            || rest.contains("=\"") =>
        {
            Some(String::new())
        }
        _ => None,
    }
}
