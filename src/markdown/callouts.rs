//! Callouts. `:::note` and `!!! note` are rewritten as `> [!note]`, so that the parser nests them as it does quotes.
//!
//! The wrappers of tabs have the same shapes, `::: code-group` and `=== "Name"`. They become quotes too, which
//! `tabs` reads.

use std::borrow::Cow;
use std::ops::Range;

use super::code_ranges::{CodeRanges, lines};
use super::tree::{Callout, CalloutStyle, Kind, Node};

/// Each round of rewriting takes the outermost callouts.
const MAX_NESTING: usize = 6;

const TAB: &str = "===";
/// The words of a tab and of a group of them: those of MkDocs, VitePress and MyST.
const TABS: [&str; 3] = [TAB, "tab", "tab-item"];
const TAB_GROUPS: [&str; 3] = ["code-group", "tabs", "tab-set"];

/// What becomes of tabs.
#[derive(Clone, Copy, PartialEq)]
pub enum Tabs {
    Quoted,
    /// One under the other, each with its name in bold, for a place that has no tabs.
    Stacked,
}

/// The first word of each style is GitHub's. The others are those of MkDocs, Docusaurus and VitePress.
const WORDS: [(CalloutStyle, &[&str]); 5] = [
    (
        CalloutStyle::Note,
        &[
            "note", "info", "abstract", "summary", "tldr", "todo", "example", "quote", "question", "faq",
            "details",
        ],
    ),
    (CalloutStyle::Tip, &["tip", "hint", "success", "check"]),
    (CalloutStyle::Important, &["important"]),
    (CalloutStyle::Warning, &["warning", "warn", "attention", "deprecated"]),
    (CalloutStyle::Caution, &["caution", "danger", "error", "failure", "bug"]),
];

/// A callout in one of the two spellings that are not quotes.
pub struct Container<'a> {
    /// From its marker to the end of its last line.
    pub span: Range<usize>,
    /// What stands before the marker on its line.
    prefix: &'a str,
    opening: Opening<'a>,
    body: Range<usize>,
}

struct Opening<'a> {
    word: &'a str,
    /// `+` for one that folds and starts open, `-` for one that starts closed.
    fold: &'static str,
    title: &'a str,
    /// Whether its body is indented, or else closed by `:::`.
    is_indented: bool,
}

fn style_of(word: &str) -> Option<(CalloutStyle, bool)> {
    WORDS.iter().find_map(|(style, words)| {
        words
            .iter()
            .position(|known| known.eq_ignore_ascii_case(word))
            .map(|position| (*style, position == 0))
    })
}

/// The indentation, quote marks and list markers at the start of `line`.
pub(super) fn prefix(line: &str) -> &str {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '>']);
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let marks: &[char] = if after_number.len() < rest.len() { &['.', ')'] } else { &['-', '*', '+'] };
        match after_number.strip_prefix(marks).filter(|item| item.starts_with(' ')) {
            Some(item) => rest = item,
            None => return &line[..line.len() - rest.len()],
        }
    }
}

pub(super) fn opens_indented(content: &str) -> bool {
    Opening::of(content).is_some_and(|opening| opening.is_indented) && content.is_char_boundary(5)
}

impl<'a> Opening<'a> {
    fn of(content: &'a str) -> Option<Self> {
        if let Some(quoted) = content.strip_prefix(TAB).and_then(|rest| rest.trim().strip_prefix('"')) {
            let title = quoted.strip_suffix('"')?;
            // `:material-language-java: Java` starts with an icon.
            let after_icon = title.strip_prefix(':').and_then(|rest| rest.split_once(": "));
            let title = after_icon.map_or(title, |(_, name)| name).trim();
            return Some(Self { word: TAB, fold: "", title, is_indented: true });
        }
        let markers = [(":::", ""), ("!!!", ""), ("???+", "+"), ("???", "-")];
        let (marker, fold) = markers.into_iter().find(|(marker, _)| content.starts_with(marker))?;
        let rest = content[marker.len()..].trim_start_matches([':', ' ', '{']).trim_end();
        let (word, rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(rest.len()));
        let between = |start, end| Some(rest.split_once(start)?.1.rsplit_once(end)?.0);
        let is_indented = marker != ":::";
        let title = match rest.trim_start_matches('}').trim_start() {
            _ if is_indented && rest.ends_with('"') => between("\"", '"')?,
            // `!!! Do not do this` is a sentence.
            _ if is_indented && style_of(word).is_none() => return None,
            bracketed if bracketed.starts_with('[') => between("[", ']')?,
            braced if braced.starts_with('{') => between("title=\"", '"').unwrap_or(""),
            title => title,
        };
        (!word.is_empty()).then_some(Self { word, fold, title, is_indented })
    }
}

/// The outermost callouts of `text`, in order.
pub fn find(text: &str) -> Vec<Container<'_>> {
    let mut found = Vec::new();
    if ![":::", "!!!", "???", "=== \""].iter().any(|marker| text.contains(marker)) {
        return found;
    }
    let (code, lines) = (CodeRanges::of(text), lines(text).collect::<Vec<_>>());
    let content = |&(start, line): &(usize, &'_ str)| {
        let marker = start + prefix(line).len();
        if code.contains(marker) { "" } else { text[marker..start + line.len()].trim_end() }
    };
    let (mut closers, mut open) = (vec![None; lines.len()], Vec::new());
    for (index, content) in lines.iter().map(content).enumerate().filter(|(_, line)| line.starts_with(":::"))
    {
        if Opening::of(content).is_some() {
            open.push(index);
        } else if let Some(opening) = open.pop_if(|_| content.bytes().all(|byte| byte == b':')) {
            closers[opening] = Some(index);
        }
    }
    let mut next = 0;
    while let Some(line @ &(start, typed)) = lines.get(next) {
        next += 1;
        let Some(opening) = Opening::of(content(line)) else { continue };
        let (prefix, rest) = (prefix(typed), &lines[next..]);
        let (body_lines, closing_lines) = match closers[next - 1] {
            Some(closer) => (closer - next, 1),
            None if opening.is_indented => (indented_lines(prefix, rest), 0),
            // Left open, it takes one paragraph and not the sections after it.
            None if style_of(opening.word).is_some() => (paragraph_lines(rest), 0),
            None => continue,
        };
        let end_of = |count: usize| lines.get(next + count).map_or(text.len(), |(start, _)| *start);
        let span = start + prefix.len()..text[..end_of(body_lines + closing_lines)].trim_end().len();
        found.push(Container { span, prefix, opening, body: end_of(0)..end_of(body_lines) });
        next += body_lines + closing_lines;
    }
    found
}

fn is_blank(line: &str) -> bool {
    line.trim_matches(|c: char| c.is_whitespace() || c == '>').is_empty()
}

fn paragraph_lines(lines: &[(usize, &str)]) -> usize {
    lines.iter().take_while(|(_, line)| !is_blank(line) && !line.starts_with(['#', '`', '~'])).count()
}

fn indented_lines(prefix: &str, lines: &[(usize, &str)]) -> usize {
    let is_inside = |line: &str| is_blank(line) || after_prefix(line, prefix).starts_with([' ', '\t']);
    let inside = &lines[..lines.iter().take_while(|(_, line)| is_inside(line)).count()];
    inside.iter().rposition(|(_, line)| !is_blank(line)).map_or(0, |last| last + 1)
}

/// `line` without as much of `prefix` as it repeats. A list marker is repeated as spaces.
fn after_prefix<'a>(line: &'a str, prefix: &str) -> &'a str {
    let repeats = |(own, first): &(u8, u8)| {
        matches!((own, first), (b'>', b'>')) || *first != b'>' && b" \t".contains(own)
    };
    &line[line.bytes().zip(prefix.bytes()).take_while(repeats).count()..]
}

pub fn as_quotes(text: &str, tabs: Tabs) -> Cow<'_, str> {
    let mut text = super::tabs::as_containers(text);
    for _ in 0..MAX_NESTING {
        let containers = find(&text);
        if containers.is_empty() {
            break;
        }
        let (mut rewritten, mut done) = (String::new(), 0);
        for container in containers {
            rewritten.push_str(&text[done..container.span.start]);
            container.push_as_quote(&text, tabs, &mut rewritten);
            done = container.span.end;
        }
        text = (rewritten + &text[done..]).into();
    }
    text
}

impl Container<'_> {
    fn push_as_quote(&self, text: &str, tabs: Tabs, out: &mut String) {
        let Opening { word, fold, title, is_indented } = self.opening;
        let indent = self.prefix.replace(|c| c != '>' && c != '\t', " ");
        let unindented = |line| {
            let line = after_prefix(line, self.prefix);
            if is_indented {
                line.strip_prefix('\t').unwrap_or_else(|| after_prefix(line, "    "))
            } else {
                line
            }
        };
        let (is_tab, is_group) = (TABS.contains(&word), TAB_GROUPS.contains(&word));
        let quote = if (is_tab || is_group) && tabs == Tabs::Stacked { "" } else { "> " };
        match tabs {
            Tabs::Quoted if is_tab => out.extend(["> [!tab] ", title]),
            Tabs::Quoted if is_group => out.push_str("> [!tabs]"),
            Tabs::Stacked if is_tab && !title.is_empty() => out.extend(["**", title, "**"]),
            _ if quote.is_empty() => {}
            _ if style_of(word).is_some() => out.extend(["> [!", word, "]", fold, " ", title]),
            _ => out.extend(["> [!note]", fold, " ", if title.is_empty() { word } else { title }]),
        }
        out.extend(["\n", &indent, quote, "\n"]);
        let lines = text[self.body.clone()].lines().map(unindented);
        lines.for_each(|line| out.extend([indent.as_str(), quote, line, "\n"]));
        // The blank line keeps the next paragraph out of the quote.
        out.push_str(&indent);
    }
}

/// Takes `[!tip]- Its title` off the start of a quote, if it is there.
pub(super) fn take_from_quote(quote: &mut Vec<Node>) -> Option<Callout> {
    let Node::Parent(Kind::Element { name: "p", .. }, paragraph) = quote.first_mut()? else { return None };
    let Node::Text(first) = paragraph.first_mut()? else { return None };
    let (word, rest) = first.strip_prefix("[!")?.split_once(']')?;
    let (style, is_github) = style_of(word)?;
    let folds = rest.starts_with(['+', '-']);
    let open = (folds || word == "details").then_some(rest.starts_with('+'));
    let name = word[..1].to_uppercase() + &word[1..].to_lowercase();
    *first = rest[usize::from(folds)..].trim_start_matches(' ').to_owned();

    let mut title = take_first_line(paragraph);
    if paragraph.is_empty() {
        quote.remove(0);
    }
    if quote.is_empty() && !title.is_empty() {
        // `> [!NOTE] One sentence.` has no title.
        quote.push(Node::Parent(Kind::element("p"), std::mem::take(&mut title)));
    }
    if title.is_empty() && !is_github {
        title.push(Node::Text(name));
    }
    Some(Callout { style, title, open })
}

fn take_first_line(paragraph: &mut Vec<Node>) -> Vec<Node> {
    let ends_line = |node: &Node| {
        matches!(node, Node::Text(text) if text.contains('\n')) || node.children_of("br").is_some()
    };
    let end = paragraph.iter().position(ends_line).unwrap_or(paragraph.len());
    let mut line: Vec<Node> = paragraph.drain(..end).collect();
    match paragraph.first_mut() {
        Some(Node::Text(text)) => line.push(Node::Text(text.drain(..text.find('\n').unwrap_or(0)).collect())),
        Some(_) => drop(paragraph.remove(0)),
        None => {}
    }
    line.retain(|node| !matches!(node, Node::Text(text) if text.is_empty()));
    line
}
