//! The passages of the project's docs and the issues that mention an error. What they say is shown as text.

use askama::Template;

use super::file_links::FileLinks;
use crate::model::{Mention, Record};
use crate::render::Site;
use crate::render::html::Html;
use crate::render::strings::Strings;

/// Headings that any page of docs may have.
const GENERAL_HEADINGS: [&str; 7] =
    ["description", "summary", "overview", "introduction", "notes", "faq", "troubleshooting"];

#[derive(Template)]
#[template(path = "error/docs.html")]
pub struct DocsView<'a> {
    strings: &'a Strings,
    passages: Vec<Passage<'a>>,
}

struct Passage<'a> {
    /// Unless it says nothing, or only repeats the page's own heading.
    title: Option<Html>,
    body: Html,
    file: &'a str,
    href: Option<String>,
}

impl<'a> DocsView<'a> {
    pub fn new(site: &'a Site, record: &'a Record) -> Option<Self> {
        let passage = |mention: &'a Mention| {
            let is_idle = |title: &str| {
                [record.code_or_message(), &record.error_message].contains(&title.trim_matches(['`', '"']))
                    || GENERAL_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(title))
            };
            Passage {
                title: mention.title.as_deref().filter(|title| !is_idle(title)).map(with_code_spans),
                body: blocks(mention.excerpt.as_deref().unwrap_or_default()),
                file: mention.path().or(mention.url.as_deref()).unwrap_or_default(),
                href: FileLinks::new(site, record).href_of(mention),
            }
        };
        let passages: Vec<_> = record.mentions_of(Mention::DOCS).map(passage).collect();
        (!passages.is_empty()).then_some(Self { strings: &site.strings, passages })
    }
}

#[derive(Template)]
#[template(path = "error/issues.html")]
pub struct IssuesView<'a> {
    threads: Vec<Thread<'a>>,
    /// Where not all are listed.
    total: Option<String>,
}

struct Thread<'a> {
    /// Its number and its title.
    name: String,
    state: Option<&'a str>,
    href: Option<String>,
}

impl<'a> IssuesView<'a> {
    pub fn new(site: &'a Site, record: &'a Record) -> Option<Self> {
        let strings = &site.strings;
        let thread = |mention: &Mention| {
            let parts: Vec<_> = mention
                .number
                .map(|number| format!("#{number}"))
                .into_iter()
                .chain(mention.title.clone())
                .collect();
            let state = if mention.is_closed() { &strings.issue_closed } else { &strings.issue_open };
            Thread {
                name: if parts.is_empty() {
                    mention.url.clone().unwrap_or_default()
                } else {
                    parts.join(" ")
                },
                state: mention.state.as_ref().map(|_| state.text()),
                href: FileLinks::new(site, record).href_of(mention),
            }
        };
        let threads: Vec<_> = record.mentions_of(Mention::ISSUE).map(thread).collect();
        let count = Some(record.reports()).filter(|count| *count > threads.len());
        let total = count.map(|count| {
            strings.issues_in_all.with("issues", strings.issue_count.count(count).text()).text()
        });
        (!threads.is_empty()).then_some(Self { threads, total })
    }
}

/// Paragraphs, the items of lists and fences. No other markup has a meaning.
fn blocks(excerpt: &str) -> Html {
    let (mut html, mut rest, mut is_in_list) = (Html::default(), excerpt.trim(), false);
    while !rest.is_empty() {
        let fence =
            rest.lines().next().filter(|line| line.len() >= 3 && line.bytes().all(|byte| byte == b'`'));
        let code = fence.and_then(|fence| rest.get(fence.len() + 1..)?.split_once(&format!("\n{fence}")));
        let (block, after) = code.or_else(|| rest.split_once("\n\n")).unwrap_or((rest, ""));
        let item = block.strip_prefix("- ").filter(|_| code.is_none());
        if item.is_some() != is_in_list {
            is_in_list = item.is_some();
            html.push_markup(if is_in_list { "<ul>" } else { "</ul>" });
        }
        let (start, content, end) = match (code, item) {
            (Some(_), _) => ("<pre><code>", Html::text(block), "</code></pre>"),
            (None, Some(item)) => ("<li>", with_code_spans(item), "</li>"),
            (None, None) => ("<p>", with_code_spans(block), "</p>"),
        };
        html.push_markup(start);
        html.push(&content);
        html.push_markup(end);
        rest = after.trim_start_matches('\n');
    }
    html.push_markup(if is_in_list { "</ul>" } else { "" });
    html
}

/// Comments and passages are plain text, but they quote names in backticks.
pub fn with_code_spans(text: &str) -> Html {
    let (mut html, mut rest) = (Html::with_capacity(text.len()), text);
    while let Some(start) = rest.find('`') {
        let inside = rest[start..].trim_start_matches('`');
        let Some((code, after)) = inside.split_once(&rest[start..rest.len() - inside.len()]) else { break };
        html.push_text(&rest[..start]);
        html.push_markup("<code>");
        html.push_text(code.trim());
        html.push_markup("</code>");
        rest = after;
    }
    html.push_text(rest);
    html
}
