//! Reads one of the project's own pages: Markdown, with or without front matter.

use std::path::Path;

use super::layout::FrontMatter;
use super::parse_front_matter;
use crate::diagnostic::{Diagnostic, Location};
use crate::markdown;
use crate::model::Visibility;
use crate::records::read::items::{Findings, visibility};

pub struct Page {
    /// From the front matter, as plain text.
    pub title: Option<String>,
    pub description: Option<String>,
    /// The `# Heading` with which the text starts, as Markdown. It is not part of `body`.
    pub heading: Option<String>,
    pub body: String,
    pub visibility: Visibility,
}

impl Page {
    /// `text` is the content of `file`. Other tools' keys in the front matter are ignored.
    pub fn parse(file: &Path, text: &str, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let front_matter = FrontMatter::of(&text);
        let (members, spans) = match &front_matter {
            Some(front_matter) => parse_front_matter(&text, front_matter, &Location::start(file))?,
            None => Default::default(),
        };
        let mut findings = Findings::default();
        let visibility = visibility::read(&members, &mut findings);
        warnings.extend(findings.locate(&Location::start(file), &text, &spans));
        let field = |name: &str| members.iter().find(|(key, _)| key == name).map(|(_, node)| node);
        let words = |name| field(name).filter(|node| !node.is_blank())?.as_text().map(str::to_owned);

        let body = markdown::without_comments(&text[front_matter.map_or(0, |it| it.end)..]);
        let (heading, body) = split_heading(&body);
        Ok(Self {
            title: words("title"),
            description: words("description"),
            heading: heading.map(str::to_owned),
            body: body.to_owned(),
            visibility,
        })
    }
}

/// The heading of the first level with which `text` starts, if any, and the rest.
fn split_heading(text: &str) -> (Option<&str>, &str) {
    fn split_line(text: &str) -> (&str, &str) {
        text.split_once('\n').unwrap_or((text, ""))
    }
    let (first, rest) = split_line(text.trim_start());
    let (second, after_second) = split_line(rest);
    match first.strip_prefix("# ") {
        Some(heading) => {
            let without_closing = heading.trim_end().trim_end_matches('#');
            (Some(if without_closing.ends_with(' ') { without_closing } else { heading }.trim()), rest)
        }
        None if second.starts_with('=') && second.trim_end().bytes().all(|byte| byte == b'=') => {
            (Some(first.trim()), after_second)
        }
        None => (None, text),
    }
}
