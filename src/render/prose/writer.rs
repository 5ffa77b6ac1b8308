//! Turns the parser's events into HTML. pulldown-cmark's own writer would pass raw HTML and any link.

use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::{Opening, Prose, is_live};
use crate::model::Language;
use crate::render::highlight;
use crate::render::html::Html;

const HEADINGS: [(&str, &str); 5] =
    [("<h2>", "</h2>"), ("<h3>", "</h3>"), ("<h4>", "</h4>"), ("<h5>", "</h5>"), ("<h6>", "</h6>")];

type Events<'a> = std::vec::IntoIter<(Event<'a>, Range<usize>)>;

pub struct Writer<'a> {
    prose: Prose,
    /// As it was typed. In plain text, the events hold a masked copy.
    source: &'a str,
    html: Html,
    /// The end tag of each open element.
    open: Vec<&'static str>,
    /// The levels, as typed, of the headings above this place.
    headings: Vec<usize>,
    columns: Vec<Alignment>,
    column: usize,
}

impl<'a> Writer<'a> {
    pub fn new(prose: Prose, source: &'a str) -> Self {
        let html = Html::with_capacity(source.len() + 64);
        Self { prose, source, html, open: Vec::new(), headings: Vec::new(), columns: Vec::new(), column: 0 }
    }

    pub fn write(mut self, events: Vec<(Event, Range<usize>)>, opening: Opening) -> Html {
        let starts_with_paragraph = matches!(events.first(), Some((Event::Start(Tag::Paragraph), _)));
        let first_end = events.iter().position(|(event, _)| *event == Event::End(TagEnd::Paragraph));
        let is_one_paragraph = starts_with_paragraph && first_end == Some(events.len() - 1);
        let mut events = events.into_iter();
        match opening {
            Opening::Bare if is_one_paragraph => {
                events.next();
                self.enter("", "");
            }
            Opening::Labelled(label) => {
                self.enter("<p><strong>", "</p>");
                self.html.push_text(label);
                self.html.push_markup("</strong> ");
                if starts_with_paragraph { drop(events.next()) } else { self.leave() }
            }
            _ => {}
        }
        while let Some((event, range)) = events.next() {
            self.event(event, range, &mut events);
        }
        self.html
    }

    fn event(&mut self, event: Event, range: Range<usize>, rest: &mut Events) {
        let (is_text, typed) = (self.prose.format.is_text(), &self.source[range]);
        match event {
            Event::Start(tag) => self.start(tag, typed, rest),
            Event::End(_) => self.leave(),
            Event::Text(_) if is_text => self.words(typed),
            Event::Text(text) => self.words(&text),
            Event::Html(text) | Event::InlineHtml(text) => self.html.push_text(&text),
            Event::Code(code) => {
                self.html.push_markup("<code>");
                self.html.push_text(if is_text { code_span(typed) } else { &code });
                self.html.push_markup("</code>");
            }
            Event::SoftBreak if !is_text => self.html.push_markup("\n"),
            Event::SoftBreak | Event::HardBreak => self.line_break(rest),
            Event::Rule => self.html.push_markup("<hr>"),
            _ => self.html.push_text(typed),
        }
    }

    fn start(&mut self, tag: Tag, typed: &str, rest: &mut Events) {
        match tag {
            Tag::Paragraph => self.enter("<p>", "</p>\n"),
            Tag::HtmlBlock => self.enter("<p class=\"typed\">", "</p>\n"),
            Tag::BlockQuote(_) => self.enter("<blockquote>", "</blockquote>\n"),
            Tag::Emphasis => self.enter("<em>", "</em>"),
            Tag::Strong => self.enter("<strong>", "</strong>"),
            Tag::Strikethrough => self.enter("<del>", "</del>"),
            Tag::Heading { level, .. } => self.heading(level as usize),
            Tag::CodeBlock(kind) => self.code_block(&kind, typed, rest),
            Tag::List(None) => self.enter("<ul>", "</ul>\n"),
            Tag::List(Some(1)) => self.enter("<ol>", "</ol>\n"),
            Tag::List(Some(first)) => self.enter_numbered("<ol start=\"", first, "</ol>\n"),
            // Plain text keeps the numbers that it was typed with.
            Tag::Item => match typed_number(typed).filter(|_| self.prose.format.is_text()) {
                Some(number) => self.enter_numbered("<li value=\"", number, "</li>\n"),
                None => self.enter("<li>", "</li>\n"),
            },
            Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. } => {
                let address = match link_type {
                    _ if self.prose.format.is_text() => typed_address(typed).to_owned(),
                    LinkType::Email => format!("mailto:{dest_url}"),
                    _ => dest_url.into_string(),
                };
                self.link(&address, &title, typed, rest);
            }
            Tag::Table(columns) => {
                self.columns = columns;
                self.enter("<div class=\"table\" tabindex=\"0\"><table>", "</tbody></table></div>\n");
            }
            Tag::TableHead => self.row("<thead><tr>", "</tr></thead>\n<tbody>"),
            Tag::TableRow => self.row("<tr>", "</tr>\n"),
            Tag::TableCell => self.cell(),
            _ => self.enter("", ""),
        }
    }

    fn enter(&mut self, start: &'static str, end: &'static str) {
        self.html.push_markup(start);
        self.open.push(end);
    }

    fn enter_numbered(&mut self, start: &'static str, number: u64, end: &'static str) {
        self.html.push_markup(start);
        self.html.push_number(number);
        self.enter("\">", end);
    }

    fn leave(&mut self) {
        self.html.push_markup(self.open.pop().unwrap_or(""));
    }

    /// Outside lists, the next line of plain text keeps its indentation, as in a stack trace.
    fn line_break(&mut self, rest: &Events) {
        self.html.push_markup("<br>\n");
        let before = &self.source[..rest.as_slice().first().map_or(0, |(_, range)| range.start)];
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        if self.prose.format.is_text() && self.open.len() == 1 && !indent.is_empty() {
            self.html.push_markup("<span class=\"typed\">");
            self.html.push_text(indent);
            self.html.push_markup("</span>");
        }
    }

    /// Headings keep their nesting, but fit under the page's own and skip no level.
    fn heading(&mut self, typed_level: usize) {
        self.headings.retain(|&above| above < typed_level);
        let (start, end) = HEADINGS[(self.prose.heading_level + self.headings.len()).clamp(2, 6) - 2];
        self.headings.push(typed_level);
        self.enter(start, end);
    }

    fn code_block(&mut self, kind: &CodeBlockKind, typed: &str, rest: &mut Events) {
        let mut code = String::new();
        while let Some((Event::Text(text), range)) = rest.next() {
            // The parser makes up the spaces of a tab that it cuts, and gives them no place.
            code.push_str(if self.prose.format.is_text() && !range.is_empty() {
                &self.source[range]
            } else {
                &text
            });
        }
        let info = typed.lines().next().unwrap_or("").trim_start().trim_start_matches(['`', '~']);
        let language = match (kind, info.split([' ', ',', '{']).find(|word| !word.is_empty())) {
            (CodeBlockKind::Fenced(_), Some(name)) => Language::from_name(name),
            (CodeBlockKind::Fenced(_), None) => self.prose.language,
            (CodeBlockKind::Indented, _) => None,
        };
        self.html.push_markup("<pre tabindex=\"0\"><code>");
        self.html.push(&highlight::block(code.trim_end_matches(['\n', '\r']), language));
        self.html.push_markup("</code></pre>\n");
    }

    fn link(&mut self, address: &str, title: &str, typed: &str, rest: &mut Events) {
        if !is_live(address) {
            skip_element(rest);
            return self.html.push_text(typed);
        }
        if self.is_in_link() {
            return self.enter("", "");
        }
        self.html.push_markup("<a href=\"");
        self.html.push_attribute(&address.replace(' ', "%20"));
        if !title.is_empty() {
            self.html.push_markup("\" title=\"");
            self.html.push_attribute(title);
        }
        self.enter("\">", "</a>");
        if matches!(rest.as_slice().first(), Some((Event::End(_), _))) {
            self.html.push_text(address);
        }
    }

    fn is_in_link(&self) -> bool {
        self.open.iter().rev().take(16).any(|end| *end == "</a>")
    }

    /// Text, with the web addresses in it made links.
    fn words(&mut self, mut text: &str) {
        while let Some(address) = bare_address(text).filter(|_| !self.is_in_link()) {
            let (before, url, after) = (&text[..address.start], &text[address.clone()], &text[address.end..]);
            self.html.push_text(before);
            if starts_with_placeholder(after) {
                self.html.push_text(url);
            } else {
                self.html.push_markup("<a href=\"");
                self.html.push_attribute(url);
                self.html.push_markup("\">");
                self.html.push_text(url);
                self.html.push_markup("</a>");
            }
            text = after;
        }
        self.html.push_text(text);
    }

    fn row(&mut self, start: &'static str, end: &'static str) {
        self.column = 0;
        self.enter(start, end);
    }

    fn cell(&mut self) {
        let is_head = self.open.last().is_some_and(|end| end.contains("</thead>"));
        self.html.push_markup(if is_head { "<th scope=\"col\"" } else { "<td" });
        let class = match self.columns.get(self.column) {
            Some(Alignment::Center) => " class=\"center\">",
            Some(Alignment::Right) => " class=\"right\">",
            _ => ">",
        };
        self.column += 1;
        self.enter(class, if is_head { "</th>" } else { "</td>" });
    }
}

/// The code in a span as it was typed, backticks and all.
pub fn code_span(typed: &str) -> &str {
    let code = typed.trim_matches('`');
    code.strip_prefix(' ')
        .and_then(|code| code.strip_suffix(' '))
        .filter(|code| !code.trim().is_empty())
        .unwrap_or(code)
}

fn typed_number(item: &str) -> Option<u64> {
    item.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn typed_address(link: &str) -> &str {
    link.strip_suffix(')').and_then(|link| link.rsplit_once("](")).map_or("", |(_, address)| address)
}

fn skip_element(events: &mut Events) {
    let mut depth = 1;
    while depth > 0 {
        match events.next() {
            Some((Event::Start(_), _)) => depth += 1,
            Some((Event::End(_), _)) | None => depth -= 1,
            Some(_) => {}
        }
    }
}

/// The first web address in `text`, without the punctuation of the sentence around it.
fn bare_address(text: &str) -> Option<Range<usize>> {
    text.match_indices("://").find_map(|(at, _)| {
        let scheme = ["https", "http"].into_iter().find(|scheme| text[..at].ends_with(scheme))?;
        let start = at - scheme.len();
        let has_host = text[at + 3..].starts_with(|c: char| c.is_ascii_alphanumeric());
        if !has_host || text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c)) {
            return None;
        }
        let mut depth = 0;
        let is_past_it = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            // Scripts from U+2000 on put no space between an address and the next word.
            let is_letter = c.is_alphabetic() && c < '\u{2000}';
            depth < 0 || !(c.is_ascii_graphic() || is_letter) || "<>\"`{}[]|\\".contains(c)
        };
        let address = text[start..].split(is_past_it).next()?;
        Some(start..start + address.trim_end_matches(|c| ".,;:!?'*".contains(c)).len())
    })
}

/// An address that goes on with `{id}` or `<id>` is a pattern, and its start leads nowhere.
fn starts_with_placeholder(text: &str) -> bool {
    let name = text.trim_start_matches([':', '?', '.']).strip_prefix(['{', '<']);
    name.is_some_and(|name| !name.starts_with('/'))
}
