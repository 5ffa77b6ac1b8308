//! The headings of a text, with the ids that lead to them.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::markdown::{heading_id, split_stated_id};

pub struct Heading {
    pub level: usize,
    /// Without markup.
    pub text: String,
    /// Its own id, and those of the `<a id>` in it or on the lines just above it.
    pub ids: Vec<String>,
    /// The one in `{#id}`, which its author chose.
    pub stated_id: Option<String>,
    /// From the first of those lines to the end of the heading.
    pub span: Range<usize>,
    /// Where the heading itself starts.
    pub start: usize,
    /// The index of the heading under which it stands.
    pub parent: Option<usize>,
}

/// Those outside any list or quotation.
pub fn of(text: &str) -> Vec<Heading> {
    let (mut headings, mut depth) = (Vec::<Heading>::new(), 0);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                let (start, mut ids) = anchors_above(text, span.start);
                let inside = events.by_ref().map(|(event, _)| event);
                let inside: Vec<Event> =
                    inside.take_while(|event| *event != Event::End(TagEnd::Heading(level))).collect();
                ids.extend(inside.iter().filter_map(|event| match event {
                    Event::InlineHtml(html) => anchor_id(html).map(str::to_owned),
                    _ => None,
                }));
                let words = words(inside, "");
                let (words, stated_id) = split_stated_id(words.trim());
                ids.extend(stated_id.map(str::to_owned).into_iter().chain([heading_id(words)]));
                let mut above =
                    std::iter::successors(headings.len().checked_sub(1), |&at| headings[at].parent);
                let parent = above.find(|&at| headings[at].level < level as usize);
                headings.push(Heading {
                    parent,
                    level: level as usize,
                    text: words.to_owned(),
                    ids,
                    stated_id: stated_id.map(str::to_owned),
                    span: start..span.end,
                    start: span.start,
                });
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    headings
}

/// The text of `events`, with `tick` around code. `<name>` in a message is a placeholder, and no tag.
pub fn words<'a>(events: impl IntoIterator<Item = Event<'a>>, tick: &str) -> String {
    let (mut words, mut open) = (String::new(), Vec::new());
    for event in events {
        match event {
            Event::Text(text) => words += &text.replace('\u{a0}', " "),
            Event::Code(code) => words.extend([tick, &code, tick]),
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            Event::InlineHtml(html) => {
                let name = html.trim_start_matches(['<', '/']).split([' ', '>', '/']).next().unwrap_or("");
                let pair = open.iter().rposition(|(other, _): &(String, Range<usize>)| other == name);
                match pair.filter(|_| html.starts_with("</")) {
                    // Only its end shows that `<code>` was a tag.
                    Some(index) => {
                        words.replace_range(open[index].1.clone(), "");
                        open.truncate(index);
                    }
                    None if name == "br" => words.push('\n'),
                    None if html.starts_with("<!--")
                        || html.starts_with("<a ")
                        // An image or a badge.
                        || html.contains("=\"") && (name == "img" || html.ends_with("/>"))
                        || name == "a" && html.contains('/') => {}
                    None => {
                        open.push((name.to_owned(), words.len()..words.len() + html.len()));
                        words += &html;
                    }
                }
            }
            _ => {}
        }
    }
    words
}

/// The words of one line of Markdown. Code keeps its backticks, as messages often have them.
pub fn line_text(line: &str) -> String {
    // As a heading, the line cannot open a list. The closing `#` keeps one at its own end.
    words(Parser::new(&format!("# {line} #")), "`")
}

/// What a reader sees of one line of Markdown.
pub fn plain_text(line: &str) -> String {
    words(Parser::new(&format!("# {line} #")), "").trim().to_owned()
}

/// Where the lines that hold only an anchor start above `end`, and their ids.
fn anchors_above(text: &str, end: usize) -> (usize, Vec<String>) {
    let (mut start, mut ids) = (end, Vec::new());
    loop {
        let before = text[..start].trim_end();
        let line = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let Some(id) = anchor_id(line).filter(|_| line.ends_with("></a>") || line.ends_with("/>")) else {
            return (start, ids);
        };
        ids.push(id.to_owned());
        start = before.len() - line.len();
    }
}

fn anchor_id(html: &str) -> Option<&str> {
    let value = html.strip_prefix("<a id=").or(html.strip_prefix("<a name="))?;
    value.split(['"', '\'']).nth(1)
}
