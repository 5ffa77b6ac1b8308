//! Prose as HTML.
//!
//! - `text` writes plain text, and `writer` writes Markdown, with `code` for its fences.
//! - `links` finds the page behind a link and the file behind an image, and checks both when the site loads.
//! - `comment` gives the same prose as Markdown, for the answer to an issue.
//! - `ids` and `footnotes` hold what the texts of one page share.
//!
//! No text can bring markup of its own, and only links that [`is_live`] passes can leave the site.

mod autolink;
mod code;
mod comment;
mod footnotes;
mod ids;
pub mod links;
mod text;
mod writer;

use std::cell::RefCell;
use std::path::Path;

pub use comment::as_comment;
use footnotes::Footnotes;
use ids::Ids;
use links::Origin;
use writer::Writer;

use crate::markdown::{self, Node};
use crate::model::{Article, Language, ProseFormat, Record};
use crate::render::html::Html;
use crate::render::{Site, highlight};
use crate::route::{Links, Route};

/// Renders the texts of one page, in the order in which they stand there.
pub struct Prose<'a> {
    site: &'a Site,
    links: &'a Links,
    origin: Origin<'a>,
    record: Option<&'a Record>,
    format: ProseFormat,
    /// For a fence that names none.
    pub language: Option<Language>,
    ids: RefCell<Ids>,
    footnotes: RefCell<Footnotes>,
}

/// How the first paragraph starts.
#[derive(Clone, Copy)]
enum Opening<'a> {
    Paragraph,
    /// With these words in bold.
    Labelled(&'a str),
    /// Without `<p>`, if it is the only block.
    Bare,
}

/// The heading of a further section.
pub struct Heading {
    pub title: Html,
    /// Empty elements with the ids that the author's links may use for it.
    pub anchors: Html,
}

impl<'a> Prose<'a> {
    /// For Markdown that stands in `file` and is published at `route`. `links` are those of the page being written,
    /// which for the footer is another.
    pub fn of_file(site: &'a Site, file: &'a Path, route: &'a Route, links: &'a Links) -> Self {
        Self {
            site,
            links,
            origin: Origin { file, route, error: None },
            record: None,
            format: ProseFormat::Markdown,
            language: None,
            ids: RefCell::default(),
            footnotes: RefCell::default(),
        }
    }

    pub fn of_record(site: &'a Site, index: usize, record: &'a Record, links: &'a Links) -> Self {
        let origin = Origin::of_error(site, index);
        Self {
            origin,
            record: Some(record),
            format: record.prose_format,
            language: site.collection.entries[index].language,
            ids: RefCell::new(Ids::of_record(record)),
            ..Self::of_file(site, origin.file, origin.route, links)
        }
    }

    pub fn of_article(site: &'a Site, article: &Article, route: &'a Route, links: &'a Links) -> Self {
        let file = &site.collection.article_location(article).file;
        let ids = RefCell::new(Ids::of_article(article));
        Self { format: article.prose_format, ids, ..Self::of_file(site, file, route, links) }
    }

    pub fn blocks(&self, text: &str) -> Html {
        self.render(text, Opening::Paragraph)
    }

    /// A text that is all the prose of its page, with its footnotes.
    pub fn document(&self, text: &str) -> Html {
        let mut html = self.blocks(text);
        html.push(&self.footnotes().unwrap_or_default());
        html
    }

    pub fn labelled(&self, label: &str, text: &str) -> Html {
        self.render(text, Opening::Labelled(label))
    }

    /// The content of a list item.
    pub fn item(&self, text: &str) -> Html {
        self.render(text, Opening::Bare)
    }

    /// Solutions, as a numbered list.
    pub fn steps(&self, items: &[String]) -> Html {
        self.list(items, self.heading_level(), "<ol class=\"steps\">\n", "</ol>\n")
    }

    /// A record's tips, under their small heading.
    pub fn prevention(&self, items: &[String]) -> Html {
        let mut html = self.anchors("prevention");
        html.push(&self.list(items, self.heading_level() + 1, "<ul>\n", "</ul>\n"));
        html
    }

    /// The `code` of the record's section with the id `section`, among the prose that was written around it.
    pub fn example(&self, section: &str, code: &str) -> Html {
        let mut html = self.anchors(section);
        let mut written = self.record.iter().flat_map(|record| &record.code_sections);
        match written.find(|(field, _)| !self.format.is_text() && ids::of_field(field) == Some(section)) {
            Some((_, text)) => {
                let writer = Writer::new(self, self.heading_level() + 1).for_example();
                html.push(&writer.write(&self.parse(text), Opening::Paragraph));
            }
            None => {
                html.push_markup("<pre tabindex=\"0\"><code>");
                html.push(&highlight::example(code, self.language));
                html.push_markup("</code></pre>\n");
            }
        }
        html
    }

    pub fn heading(&self, title: &str) -> Heading {
        if self.format.is_text() {
            return Heading { title: Html::text(title), anchors: Html::default() };
        }
        let (content, stated) = markdown::parse_heading(title);
        let id = stated.unwrap_or_else(|| markdown::heading_id(&markdown::plain(&content)));
        Heading { title: Writer::new(self, 0).write_label(&content), anchors: self.empty_elements([&id]) }
    }

    /// Empty elements with the ids that the record gives to its section with the id `section`.
    pub fn anchors(&self, section: &str) -> Html {
        let stated = self.record.iter().flat_map(|record| &record.anchors);
        let stated = stated.filter(|(field, _)| ids::of_field(field) == Some(section));
        self.empty_elements(stated.flat_map(|(_, ids)| ids).filter(|id| *id != section))
    }

    /// The footnotes of all that was rendered so far.
    pub fn footnotes(&self) -> Option<Html> {
        footnotes::list(self)
    }

    fn empty_elements<'i>(&self, ids: impl IntoIterator<Item = &'i String>) -> Html {
        let mut html = Html::default();
        for id in ids {
            html.push_markup("<span class=\"anchor\"");
            html.push_named_attribute("id", &self.ids.borrow_mut().claim(id));
            html.push_markup("></span>");
        }
        html
    }

    /// What the highest heading in a text becomes. A record's texts stand under an `<h2>`.
    fn heading_level(&self) -> usize {
        if self.record.is_some() { 3 } else { 2 }
    }

    /// A lone item with lists or headings of its own is a whole section as it was written, and gets no number.
    fn list(&self, items: &[String], heading_level: usize, start: &'static str, end: &'static str) -> Html {
        let mut html = Html::with_capacity(items.iter().map(|item| item.len() + 64).sum());
        match items {
            [] => {}
            [only] if !self.format.is_text() && markdown::is_whole_section(only) => {
                let writer = Writer::new(self, heading_level.max(3)).with_steps(start.contains("<ol"));
                html = writer.write(&self.parse(only), Opening::Paragraph);
            }
            _ => {
                html.push_markup(start);
                for item in items {
                    html.push_markup("<li>");
                    html.push(&self.item(item));
                    html.push_markup("</li>\n");
                }
                html.push_markup(end);
            }
        }
        html
    }

    fn render(&self, text: &str, opening: Opening) -> Html {
        if self.format.is_text() {
            return text::render(text, self.language, opening);
        }
        let mut writer = Writer::new(self, self.heading_level());
        // An item has lost the list marker after which alone the parser knows a task.
        let task = ["[ ] ", "[x] ", "[X] "].iter().position(|mark| text.starts_with(mark));
        let task = task.filter(|_| matches!(opening, Opening::Bare));
        writer.task = task.map(|mark| mark > 0);
        writer.write(&self.parse(&text[task.map_or(0, |_| 4)..]), opening)
    }

    fn parse(&self, text: &str) -> Vec<Node> {
        let mut nodes = markdown::parse(text).nodes;
        self.footnotes.borrow_mut().take_definitions(&mut nodes);
        nodes
    }
}

/// The first paragraph of `text`, on one line and without markup, for a preview.
pub fn plain(format: ProseFormat, text: &str) -> String {
    if format.is_text() {
        return text::plain(text);
    }
    let nodes = markdown::parse(text).nodes;
    let mut paragraphs = nodes.iter().filter_map(|node| node.children_of("p")).map(markdown::plain);
    let words = paragraphs.find(|words| !words.is_empty()).unwrap_or_else(|| markdown::plain(&nodes));
    markdown::with_emoji(&words).into_owned()
}

/// Whether a link to `address` may be followed: it is on the web, for mail, or within the host.
pub fn is_live(address: &str) -> bool {
    let has_scheme =
        |scheme: &&str| address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    // Browsers read `//host` and `/\host` as another host, and skip tabs and line ends on the way.
    let is_local = ["./", "../", "/", "#"].iter().any(|start| address.starts_with(start))
        && !address.starts_with("//")
        && !address.starts_with("/\\");
    (is_local || ["http://", "https://", "mailto:"].iter().any(has_scheme))
        && !address.contains(char::is_control)
}
