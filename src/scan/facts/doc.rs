//! The first paragraph of a function's doc comment, as plain text.

use tree_sitter::Node;

use super::File;
use super::function::Declaration;
use crate::scan::languages::{Doc, Mark};
use crate::text::shorten;
use crate::text::single_spaced;

const MAX_LENGTH: usize = 400;

/// A line that starts with one of these is no longer a part of the first paragraph.
const SECTION_STARTS: [&str; 24] = [
    "@",
    "\\",
    ":",
    "#",
    "```",
    ">>>",
    "..",
    "- ",
    "* ",
    "---",
    "===",
    "***",
    "<p>",
    "<ul",
    "<ol",
    "<pre",
    "<param",
    "<para>",
    "<remarks",
    "<returns",
    "<exception",
    "Args:",
    "Returns:",
    "Raises:",
];

/// Tags that open the description itself.
const SUMMARY_TAGS: [&str; 4] = ["@brief", "\\brief", "@description", "@summary"];

/// A comment that starts with one of these does not say what the function does.
const REMARKS: [&str; 12] = [
    "todo",
    "fixme",
    "xxx",
    "note",
    "copyright",
    "nolint",
    "go:",
    "rubocop",
    "eslint",
    "inheritdoc",
    "clang-",
    "nodoc",
];

/// The HTML and XML elements of doc comments. Anything else in angle brackets is text: `List<String>`.
const ELEMENTS: [&str; 17] = [
    "a",
    "b",
    "br",
    "c",
    "code",
    "em",
    "i",
    "inheritdoc",
    "p",
    "para",
    "paramref",
    "see",
    "seealso",
    "strong",
    "summary",
    "tt",
    "typeparamref",
];

pub fn of<'a>(file: &File<'a>, declaration: Declaration<'a>) -> Option<String> {
    let lines = match file.language.doc {
        Doc::Comment(markers) => comment_above(file, declaration.whole, markers)?,
        Doc::Docstring => docstring(file, declaration.body?)?,
    };
    summary(&lines)
}

/// The first paragraph of a comment whose `lines` have lost their markers.
pub fn summary(lines: &[&str]) -> Option<String> {
    let text = plain(&first_paragraph(lines));
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let is_description = start.contains(' ') && !REMARKS.iter().any(|remark| start.starts_with(remark));
    is_description.then(|| cut(&text))
}

fn docstring<'a>(file: &File<'a>, body: Node<'a>) -> Option<Vec<&'a str>> {
    let statement = *file.named_children(body).first()?;
    let [string] = file.named_children(statement)[..] else { return None };
    let is_docstring = file.is(statement, Mark::Wrapper) && file.is(string, Mark::Docstring);
    let text = file.text_of(string).trim_start_matches(['r', 'u']).trim_matches(['"', '\'']);
    is_docstring.then(|| text.lines().map(str::trim).collect())
}

/// The lines of the comment directly above `declaration`, without their markers.
fn comment_above<'a>(file: &File<'a>, declaration: Node<'a>, markers: &[&str]) -> Option<Vec<&'a str>> {
    let line_start = |at: usize| file.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let (mut comments, mut start) = (Vec::new(), line_start(declaration.start_byte()));
    while let Some(node) = comment_or_annotation_before(file, start) {
        start = line_start(node.start_byte());
        let text = file.text_of(node);
        let starts_its_line = file.text[start..node.start_byte()].trim().is_empty();
        if starts_its_line
            && file.is(node, Mark::Comment)
            && markers.iter().any(|marker| text.starts_with(marker))
        {
            comments.push(text);
            if text.starts_with("/*") {
                break;
            }
        } else if !starts_its_line || !comments.is_empty() {
            break;
        }
    }
    let lines = comments.into_iter().rev().flat_map(str::lines).map(|line| {
        // An attribute holds its text in a string: `@doc "…"`.
        let quoted = markers.iter().filter(|it| it.starts_with('@')).find_map(|it| line.strip_prefix(it));
        let line = quoted.map_or(line, |it| it.trim().trim_start_matches("~S").trim_matches('"')).trim();
        let line = line.trim_end_matches("*/").trim_end_matches("\"\"\"");
        let marker = line.chars().next().filter(|first| "/*#".contains(*first));
        let rest = marker.map_or(line, |marker| line.trim_start_matches([marker, '*', '!']));
        rest.trim()
    });
    Some(lines.collect())
}

/// The one that ends on the line before `start`.
fn comment_or_annotation_before<'a>(file: &File<'a>, start: usize) -> Option<Node<'a>> {
    let end = file.text[..start].trim_end().len();
    if end == 0 || file.text[end..start].matches('\n').count() > 1 {
        return None;
    }
    let last = file.root.descendant_for_byte_range(end - 1, end)?;
    let is_wanted = |&node: &Node<'a>| file.is(node, Mark::Comment) || file.is(node, Mark::Annotation);
    file.lineage(last).into_iter().rev().find(is_wanted)
}

fn first_paragraph(lines: &[&str]) -> String {
    let mut paragraph = Vec::new();
    for &line in lines {
        let line = SUMMARY_TAGS.iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
        let line = line.trim_start_matches("<summary>").trim();
        if paragraph.is_empty() && !line.contains(char::is_alphanumeric) {
            continue;
        }
        if line.is_empty()
            || SECTION_STARTS.iter().any(|start| line.starts_with(start)) && role(line).is_none()
        {
            // A line of dashes makes the line above it a heading.
            paragraph.truncate(paragraph.len().saturating_sub(usize::from(line.starts_with("---"))));
            break;
        }
        let end = ["</summary>", "<p>", " @param", " @return", " @throws"]
            .iter()
            .filter_map(|it| line.find(it))
            .min();
        paragraph.push(&line[..end.unwrap_or(line.len())]);
        if end.is_some() {
            break;
        }
    }
    paragraph.join(" ")
}

/// Without the markup of Javadoc, XML docs, Markdown and reStructuredText.
fn plain(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(next) = text.chars().next() {
        let (shown, rest) = inline_tag(text)
            .or_else(|| element(text))
            .or_else(|| link(text))
            .or_else(|| role(text))
            .unwrap_or_else(|| text.split_at(next.len_utf8()));
        plain.push_str(shown);
        text = rest;
    }
    let plain = plain.replace('`', "").replace("**", "").replace("&lt;", "<").replace("&gt;", ">");
    single_spaced(&plain.replace("&amp;", "&"))
}

/// `{@code a}` shows `a`, and `{@link A#b(int) label}` its label or else its target.
fn inline_tag(text: &str) -> Option<(&str, &str)> {
    let (tag, rest) = text.strip_prefix("{@")?.split_once('}')?;
    let (name, content) = tag.split_once(' ').unwrap_or((tag, ""));
    let content = content.trim();
    let target_end = content.find(')').map(|at| at + 1).or(content.find(' ')).unwrap_or(content.len());
    let label =
        Some(content[target_end..].trim()).filter(|label| name.starts_with("link") && !label.is_empty());
    Some((label.unwrap_or(content.trim_start_matches('#')), rest))
}

/// `<b>` shows nothing, and `<see cref="A"/>` shows `A`.
fn element(text: &str) -> Option<(&str, &str)> {
    let (tag, rest) = text.strip_prefix('<')?.split_once('>')?;
    let name = tag.trim_start_matches('/').split([' ', '/']).next()?;
    let target = tag.split('"').nth(1).filter(|_| tag.ends_with('/') && name != "inheritdoc");
    ELEMENTS.contains(&name).then(|| (target.unwrap_or(""), rest))
}

/// `[text](address)`, ``[`Name`]`` and `[Name]` show their text.
fn link(text: &str) -> Option<(&str, &str)> {
    let (shown, rest) = text.strip_prefix('[')?.split_once(']')?;
    if let Some((_, rest)) = rest.strip_prefix('(').and_then(|address| address.split_once(')')) {
        return Some((shown, rest));
    }
    let is_name =
        shown.starts_with('`') || shown.starts_with(char::is_uppercase) && !shown.contains([' ', ',']);
    let reference = rest.strip_prefix('[').and_then(|reference| reference.split_once(']'));
    (is_name || reference.is_some()).then(|| (shown, reference.map_or(rest, |(_, rest)| rest)))
}

/// ``:class:`.Name` `` and `` `.Name` `` show `Name`.
fn role(text: &str) -> Option<(&str, &str)> {
    let is_role = |name: &str| name.chars().all(|c| c.is_ascii_lowercase() || c == ':');
    let after_role =
        text.strip_prefix(':').and_then(|it| it.split_once(":`")).filter(|(name, _)| is_role(name));
    let content = after_role
        .map(|(_, content)| content)
        .or_else(|| text.strip_prefix("`.").filter(|name| name.starts_with(char::is_uppercase)))?;
    let (shown, rest) = content.split_once('`')?;
    Some((shown.split(" <").next()?.trim_start_matches(['~', '.']), rest))
}

/// A long paragraph ends with its last sentence that fits.
fn cut(text: &str) -> String {
    let ends = text.match_indices(". ").map(|(at, _)| at + 1);
    match ends.take_while(|&end| end <= MAX_LENGTH).last().filter(|_| text.len() > MAX_LENGTH) {
        Some(end) => text[..end].to_owned(),
        None => shorten(text, MAX_LENGTH),
    }
}
