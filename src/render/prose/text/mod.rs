//! Prose in the format `text`: everything shows as typed, but for code spans, fences, lists, links and bold.
//! The parser sees a masked copy, so all that is shown is cut from the original.

mod mask;
mod simple_line;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::{Opening, autolink, is_live};
use crate::model::Language;
use crate::render::highlight;
use crate::render::html::Html;
use crate::text::{as_code, single_spaced};

type Events<'a> = std::vec::IntoIter<(Event<'a>, Range<usize>)>;

/// `language` is for a fence that names none.
pub fn render(text: &str, language: Option<Language>, opening: Opening) -> Html {
    let masked = mask::mask(text);
    let writer =
        Writer { source: text, language, html: Html::with_capacity(text.len() + 64), open: Vec::new() };
    writer.write(events(&masked), opening)
}

/// The first paragraph, on one line and without markup.
pub fn plain(text: &str) -> String {
    let text = text.trim_start().split("\n\n").next().unwrap_or(text);
    let mut plain = String::with_capacity(text.len());
    for (event, range) in events(&mask::mask(text)) {
        match event {
            Event::Text(_) => plain.push_str(&text[range]),
            Event::Code(_) => plain.push_str(code_span(&text[range])),
            Event::Start(_) | Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link) => {}
            _ => plain.push(' '),
        }
    }
    single_spaced(&plain)
}

/// Markdown that shows as `text` does. A word that would be markup or mention someone is set as code, since a forge
/// looks for `@name` after it has undone escapes.
pub fn as_markdown(text: &str) -> String {
    let is_markup = |word: &&str| {
        let is_emoji = word.len() > 2 && word.starts_with(':') && word.ends_with(':');
        is_emoji
            || !(word.starts_with("http") && is_live(word))
                && word.contains(|c| "\\<>&_#~|*[]@$`".contains(c))
    };
    let defused = |words: &str| {
        let code = |word| Some(word).filter(is_markup).map_or_else(|| word.to_owned(), as_code);
        words.split(' ').map(code).collect::<Vec<_>>().join(" ")
    };
    let masked = mask::mask(text);
    let (mut changes, mut is_fenced) = (Vec::new(), false);
    for (event, range) in TextMergeWithOffset::new(events(&masked).into_iter()) {
        let typed = &text[range.clone()];
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_fenced = !is_fenced,
            // The page shows it as a link.
            Event::Start(Tag::Image { .. }) => changes.push((range.start..range.start + 1, String::new())),
            // Backticks at the start of a line could open a fence.
            Event::Code(_) if typed.contains('\n') => {
                changes.push((range, as_code(&single_spaced(code_span(typed)))))
            }
            Event::Text(_) if !is_fenced => changes.push((range, defused(typed))),
            _ => {}
        }
    }
    let (mut markdown, mut done) = (String::new(), 0);
    let mut push = |piece: &str| {
        // The backticks of two code spans would run together.
        markdown.extend((markdown.ends_with('`') && piece.starts_with('`')).then_some(' '));
        markdown += piece;
    };
    for (span, replacement) in changes {
        push(&text[done..span.start]);
        push(&replacement);
        done = span.end;
    }
    push(&text[done..]);
    markdown
}

fn events(masked: &str) -> Vec<(Event<'_>, Range<usize>)> {
    simple_line::events(masked).unwrap_or_else(|| Parser::new(masked).into_offset_iter().collect())
}

struct Writer<'a> {
    source: &'a str,
    language: Option<Language>,
    html: Html,
    /// The end tag of each open element.
    open: Vec<&'static str>,
}

impl Writer<'_> {
    fn write(mut self, events: Vec<(Event, Range<usize>)>, opening: Opening) -> Html {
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
        let typed = &self.source[range];
        match event {
            Event::Start(tag) => self.start(tag, typed, rest),
            Event::End(_) => self.leave(),
            Event::Text(_) if !self.is_in_link() => autolink::push_words(&mut self.html, typed),
            Event::Code(_) => {
                self.html.push_markup("<code>");
                self.html.push_text(code_span(typed));
                self.html.push_markup("</code>");
            }
            Event::SoftBreak | Event::HardBreak => self.line_break(rest),
            _ => self.html.push_text(typed),
        }
    }

    fn start(&mut self, tag: Tag, typed: &str, rest: &mut Events) {
        match tag {
            Tag::Paragraph => self.enter("<p>", "</p>\n"),
            Tag::Emphasis => self.enter("<em>", "</em>"),
            Tag::Strong => self.enter("<strong>", "</strong>"),
            Tag::CodeBlock(kind) => self.code_block(&kind, typed, rest),
            Tag::List(None) => self.enter("<ul>", "</ul>\n"),
            Tag::List(Some(1)) => self.enter("<ol>", "</ol>\n"),
            Tag::List(Some(first)) => self.enter_numbered("<ol start=\"", first, "</ol>\n"),
            // Items keep the numbers that they were typed with.
            Tag::Item => match typed_number(typed) {
                Some(number) => self.enter_numbered("<li value=\"", number, "</li>\n"),
                None => self.enter("<li>", "</li>\n"),
            },
            Tag::Link { .. } | Tag::Image { .. } => self.link(typed, rest),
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

    /// Outside lists, the next line keeps its indentation, as in a stack trace.
    fn line_break(&mut self, rest: &Events) {
        self.html.push_markup("<br>\n");
        let before = &self.source[..rest.as_slice().first().map_or(0, |(_, range)| range.start)];
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        if self.open.len() == 1 && !indent.is_empty() {
            self.html.push_markup("<span class=\"typed\">");
            self.html.push_text(indent);
            self.html.push_markup("</span>");
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind, typed: &str, rest: &mut Events) {
        let mut code = String::new();
        while let Some((Event::Text(text), range)) = rest.next() {
            // The parser makes up the spaces of a tab that it cuts, and gives them no place.
            code.push_str(if range.is_empty() { &text } else { &self.source[range] });
        }
        let info = typed.lines().next().unwrap_or("").trim_start().trim_start_matches(['`', '~']);
        let language = match (kind, info.split([' ', ',', '{']).find(|word| !word.is_empty())) {
            (CodeBlockKind::Fenced(_), Some(name)) => Language::from_name(name),
            (CodeBlockKind::Fenced(_), None) => self.language,
            (CodeBlockKind::Indented, _) => None,
        };
        self.html.push_markup("<pre tabindex=\"0\"><code>");
        self.html.push(&highlight::block(code.trim_end_matches(['\n', '\r']), language));
        self.html.push_markup("</code></pre>\n");
    }

    fn link(&mut self, typed: &str, rest: &mut Events) {
        let address = typed_address(typed);
        if !is_live(address) {
            skip_element(rest);
            return self.html.push_text(typed);
        }
        if self.is_in_link() {
            return self.enter("", "");
        }
        self.html.push_markup("<a href=\"");
        self.html.push_attribute(&address.replace(' ', "%20"));
        self.enter("\">", "</a>");
        if matches!(rest.as_slice().first(), Some((Event::End(_), _))) {
            self.html.push_text(address);
        }
    }

    fn is_in_link(&self) -> bool {
        self.open.iter().rev().take(16).any(|end| *end == "</a>")
    }
}

/// The code in a span as it was typed, backticks and all.
fn code_span(typed: &str) -> &str {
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
