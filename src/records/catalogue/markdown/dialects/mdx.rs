//! Makes MDX plain Markdown: imports, exports and comments go, and of a component only its text stays.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::rewrite;
use crate::diagnostic::Diagnostic;
use crate::records::catalogue::CatalogueProblem;
use crate::text::is_among;

/// Properties whose value a component shows.
const TEXT_PROPERTIES: &[&str] = &["title", "label", "alt", "text"];
/// Those of HTML that only lay out or embed something.
const ELEMENTS: &str =
    "article aside audio center font footer head header iframe main meta nav section video";

/// The text of `file` from `start` on, with as many lines as it had. Warns once of each component.
pub fn as_markdown(path: &Path, file: &str, start: usize, problems: &mut Vec<Diagnostic>) -> String {
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("mdx")) {
        return file[start..].to_owned();
    }
    let (mut markdown, mut rest, mut reported) = (String::new(), &file[start..], BTreeSet::new());
    // MDX has no indented code, so a component's children may be indented. That is taken off.
    let (mut depth, mut indent) = (0_usize, None::<usize>);
    let mut open_elements = Vec::new();
    while !rest.is_empty() {
        let is_line_start = file[..file.len() - rest.len()].chars().next_back().is_none_or(|c| c == '\n');
        if is_line_start && depth > 0 && !rest.starts_with('\n') {
            let spaces = rest.len() - rest.trim_start_matches([' ', '\t']).len();
            rest = &rest[spaces.min(*indent.get_or_insert(spaces))..];
        }
        let (length, shown) = if let Some(length) = code_length(rest, is_line_start) {
            let unindented = format!("\n{}", " ".repeat(indent.unwrap_or(0)));
            (length, rest[..length].replace(&unindented, "\n"))
        } else if is_line_start && (rest.starts_with("import ") || rest.starts_with("export ")) {
            (rest.find("\n\n").unwrap_or(rest.len()), String::new())
        } else if let Some(end) = rest.strip_prefix("{/*").and_then(|comment| comment.find("*/}")) {
            (end + "{/**/}".len(), String::new())
        } else if let Some(text) = string_in_braces(rest) {
            (text.len() + "{''}".len(), text.to_owned())
        } else if let Some((name, tag)) =
            tag_at(rest).filter(|(name, tag)| is_jsx(name, tag, &mut open_elements))
        {
            if reported.insert(name) {
                let at = file.len() - rest.len();
                let problem = Diagnostic::warning(CatalogueProblem::Component { name: name.to_owned() });
                problems.push(problem.in_text(path, file, at..at + tag.len()));
            }
            depth = if tag.starts_with("</") {
                depth.saturating_sub(1)
            } else {
                depth + usize::from(!tag.ends_with("/>"))
            };
            indent = None;
            (tag.len(), shown_property(tag).map(|text| format!("**{text}** ")).unwrap_or_default())
        } else {
            let length = rest.ceil_char_boundary(if rest.starts_with('\\') { 2 } else { 1 });
            (length, rest[..length].to_owned())
        };
        let dropped_lines = rest[..length].matches('\n').count().saturating_sub(shown.matches('\n').count());
        markdown.extend([shown, "\n".repeat(dropped_lines)]);
        rest = &rest[length..];
    }
    markdown
}

/// Docusaurus, VitePress and Mintlify have components in `.md` files too, and any docs may have elements that pages do
/// not know. As `<Name>` may be a placeholder, a tag goes only if it is closed and starts its line or is HTML's, if it is
/// empty and has a line to itself, or if it only shows a text, as `<Badge text="New" />` does. Pages know `<Tabs>`.
pub fn without_components(text: String) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(^ *)?<(/?)([A-Za-z][a-z][A-Za-z0-9.-]*)(?:[ \n][^<>]*)?/?>( *$)?")
            .expect("a valid pattern")
    });
    let ends = TAG.captures_iter(&text).filter(|tag| !tag[2].is_empty());
    let (closed, mut open): (BTreeSet<String>, _) = (ends.map(|tag| tag[3].to_owned()).collect(), Vec::new());
    rewrite(text, &TAG, |tag| {
        let (name, indent) = (&tag[3], tag.get(1).map(|it| it.as_str()));
        let is_element = is_among(name, ELEMENTS) && name.starts_with(char::is_lowercase);
        let is_component = name.starts_with(char::is_uppercase) && !["Tabs", "TabItem"].contains(&name)
            || name.contains('-');
        let shown = shown_property(&tag[0]).filter(|_| is_component);
        let goes = match (!tag[2].is_empty(), tag[0].trim_end().ends_with("/>")) {
            _ if !is_element && !is_component => false,
            (true, _) => open.pop_if(|open| open == name).is_some(),
            (_, true) => shown.is_some() || indent.is_some() && tag.get(4).is_some(),
            _ => {
                let goes = (indent.is_some() || is_element) && closed.contains(name);
                open.extend(goes.then(|| name.to_owned()));
                goes
            }
        };
        // Within a line, its text only decorates the words before it.
        let title = indent.zip(shown).map(|(indent, text)| format!("{indent}**{text}** "));
        goes.then(|| title.unwrap_or_else(|| indent.unwrap_or_default().to_owned()))
    })
}

/// The length of the fenced block or the code span with which `text` starts.
fn code_length(text: &str, is_line_start: bool) -> Option<usize> {
    let content = if is_line_start { text.trim_start_matches(' ') } else { text };
    let mark = content.chars().next().filter(|&mark| mark == '`' || mark == '~' && is_line_start)?;
    let after = content.trim_start_matches(mark);
    let (run, opening) = (&content[..content.len() - after.len()], text.len() - after.len());
    if is_line_start && run.len() >= 3 {
        let mut lines = after.split_inclusive('\n');
        let mut length = opening + lines.next().map_or(0, str::len);
        for line in lines {
            if line.trim().starts_with(run) && line.trim().chars().all(|c| c == mark) {
                return Some(length + line.trim_end().len());
            }
            length += line.len();
        }
        return Some(length);
    }
    let line = after.split('\n').next().unwrap_or(after);
    (mark == '`').then(|| opening + line.find(run).map_or(0, |at| at + run.len()))
}

/// The text of `{' '}`, with which a formatter keeps a space at the end of a line.
fn string_in_braces(text: &str) -> Option<&str> {
    let quoted = text.strip_prefix('{')?;
    let quote = quoted.chars().next().filter(|quote| matches!(quote, '\'' | '"'))?;
    let (string, after) = quoted[1..].split_at(quoted[1..].find([quote, '\n'])?);
    after.strip_prefix(quote)?.starts_with('}').then_some(string)
}

/// Whether `tag` is no HTML: it is a component's, whose name is capitalised, or it has JSX's attributes, as
/// `<div style={{…}}>` does, or it is a mere `<div>`, whose text is Markdown in MDX alone. `open_elements` are those
/// of the last two kinds whose end tags are still to come.
fn is_jsx<'a>(name: &'a str, tag: &str, open_elements: &mut Vec<&'a str>) -> bool {
    if name.starts_with(char::is_uppercase) {
        return true;
    }
    if tag.starts_with("</") {
        return open_elements.pop_if(|open| *open == name).is_some();
    }
    let is_jsx = tag.contains("={") || tag.contains("className=") || name == "div" && !tag.contains(" id=");
    open_elements.extend((is_jsx && !tag.ends_with("/>")).then_some(name));
    is_jsx
}

/// The name and the whole of the tag with which `text` starts.
pub fn tag_at(text: &str) -> Option<(&str, &str)> {
    let inside = text
        .strip_prefix("</")
        .or(text.strip_prefix('<'))
        .filter(|rest| rest.starts_with(char::is_alphabetic))?;
    let name = &inside[..inside.find(|c: char| !c.is_alphanumeric() && c != '.')?];
    let (mut braces, mut quote) = (0, None);
    let end = text[..text.floor_char_boundary(4096)].find(|c: char| {
        match (c, quote) {
            (_, Some(open)) => quote = Some(open).filter(|&open| open != c),
            ('"' | '\'' | '`', None) => quote = Some(c),
            ('{', None) => braces += 1,
            ('}', None) => braces -= 1,
            _ => {}
        }
        c == '>' && braces == 0 && quote.is_none()
    })?;
    Some((name, &text[..=end]))
}

pub fn shown_property(tag: &str) -> Option<&str> {
    let value = |name: &&str| tag.split_once(&format!(" {name}=\""))?.1.split('"').next();
    TEXT_PROPERTIES.iter().find_map(value).filter(|text| !text.trim().is_empty())
}
