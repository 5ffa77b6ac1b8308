//! Prose as HTML. Raw HTML is always text, and only links that [`is_live`] passes can be followed.

mod mask;
mod writer;

use pulldown_cmark::{Event, Options, Parser, TagEnd};
use writer::Writer;

use crate::model::Language;
use crate::model::ProseFormat;
use crate::render::html::Html;

/// How the prose of one record or article is read.
#[derive(Clone, Copy)]
pub struct Prose {
    pub format: ProseFormat,
    /// For a fence that names none.
    pub language: Option<Language>,
    /// What the highest heading in the prose becomes: 3 under an `<h2>`.
    pub heading_level: usize,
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

impl Prose {
    /// For the config's texts.
    pub const MARKDOWN: Self = Self { format: ProseFormat::Markdown, language: None, heading_level: 2 };

    pub fn blocks(self, text: &str) -> Html {
        self.render(text, Opening::Paragraph)
    }

    pub fn labelled(self, label: &str, text: &str) -> Html {
        self.render(text, Opening::Labelled(label))
    }

    /// The content of a list item.
    pub fn item(self, text: &str) -> Html {
        self.render(text, Opening::Bare)
    }

    /// The first paragraph on one line and without markup, for a preview.
    pub fn plain(self, text: &str) -> String {
        let text = text.trim_start().split("\n\n").next().unwrap_or(text);
        let mut plain = String::with_capacity(text.len());
        self.parse(text, |events| {
            for (event, range) in events {
                match event {
                    Event::Text(_) if self.format.is_text() => plain.push_str(&text[range]),
                    Event::Code(_) if self.format.is_text() => {
                        plain.push_str(writer::code_span(&text[range]))
                    }
                    Event::Text(words)
                    | Event::Code(words)
                    | Event::Html(words)
                    | Event::InlineHtml(words) => {
                        plain.push_str(&words);
                    }
                    Event::Start(_) | Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link) => {}
                    _ => plain.push(' '),
                }
            }
        });
        plain.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn render(self, text: &str, opening: Opening) -> Html {
        self.parse(text, |events| Writer::new(self, text).write(events, opening))
    }

    fn parse<T>(self, text: &str, consume: impl FnOnce(Vec<(Event, std::ops::Range<usize>)>) -> T) -> T {
        let masked;
        let parser = match self.format {
            ProseFormat::Markdown => {
                Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
            }
            ProseFormat::Text => {
                masked = mask::mask(text);
                Parser::new(&masked)
            }
        };
        consume(parser.into_offset_iter().collect())
    }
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
