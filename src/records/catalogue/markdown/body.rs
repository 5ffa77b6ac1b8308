//! The text of one error, whether it has a file or a heading.

use super::evidence;
use super::headings::line_text;
use crate::config::catalogue::CatalogueField;
use crate::records::catalogue::row::Row;
use crate::records::read::items::Format;
use crate::records::read::markdown::layout::Layout;
use crate::records::read::markdown::{body, headings};

const MESSAGE_LABELS: &[&str] = &["message", "error message"];

/// The quotation with which a text opens. It may also be a paragraph that is labelled `Message:`, or a fence.
pub struct Quote<'a> {
    /// `DiskFull` of `> **DiskFull**: No room`.
    class: Option<&'a str>,
    message: String,
    /// What stands before and after it.
    around: [&'a str; 2],
}

impl<'a> Quote<'a> {
    /// Only a callout, such as one that says "deprecated", may stand before it.
    pub fn opening(text: &'a str) -> Option<Self> {
        let text = text.trim_start();
        let callout = if text.starts_with(":::") { text.find("\n:::\n")? + "\n:::\n".len() } else { 0 };
        let (before, text) = (&text[..callout], text[callout..].trim_start());
        if let Some((message, after)) = printed_line(text) {
            return Some(Self { class: None, message: message.to_owned(), around: [before, after] });
        }
        let text = after_message_label(text).or_else(|| text.strip_prefix('>'))?.trim_start_matches(' ');
        let labelled = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let (class, text) = match labelled.map(|(label, rest)| (label.trim_end_matches(':'), rest)) {
            Some((label, rest)) if evidence::is_name(label) => (Some(label), rest.trim_start_matches(':')),
            // `> **Note:**` and `> [!NOTE]` open a callout.
            Some(_) => return None,
            None if text.starts_with("[!") || text.starts_with("Note:") => return None,
            None => (None, text),
        };
        // Words right below a quoted line go on with it, also without the sign.
        let is_quoted = |&(index, line): &(usize, &str)| {
            index == 0 || line.starts_with(|c: char| c == '>' || c.is_alphabetic())
        };
        let length = text.split_inclusive('\n').enumerate().take_while(is_quoted).map(|(_, line)| line.len());
        let (quote, after) = text.split_at(length.sum());
        let lines = quote.lines().map(|line| line.strip_prefix('>').unwrap_or(line).trim());
        let lines: Vec<String> = match quote.contains("```") {
            true => lines.filter(|line| !line.starts_with("```")).map(str::to_owned).collect(),
            false => lines.map(|line| line_text(line).trim().to_owned()).collect(),
        };
        let message = lines.join("\n");
        let code = message.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        let message = code.filter(|code| !code.contains('`')).unwrap_or(&message).to_owned();
        Some(Self { class, message, around: [before, after] })
    }

    /// Makes it the message of `row`, and returns the rest of the text.
    pub fn take(self, row: &mut Row) -> String {
        // A log's line has the code before the message.
        let after = row.code.as_ref().and_then(|code| self.message.strip_prefix(&format!("{code}: ")));
        row.set(CatalogueField::Message, vec![after.unwrap_or(&self.message).to_owned()]);
        if !row.has("errorClass") {
            row.set(CatalogueField::Class, Vec::from_iter(self.class.map(str::to_owned)));
        }
        self.around.concat()
    }
}

/// The sentence in the fence with which `text` starts, if that names no language and has one line, and the rest.
fn printed_line(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("```\n").or(text.strip_prefix("```text\n"))?;
    let (line, rest) = inside.split_once('\n')?;
    let is_sentence = line.starts_with(|c: char| c.is_uppercase() || "`'\"%".contains(c))
        && line.contains(char::is_lowercase)
        && line.split(' ').count() > 2
        && !line.ends_with([';', '{', '}']);
    Some((line, rest.strip_prefix("```").filter(|_| is_sentence)?))
}

/// `No room` of `**Message:** No room`.
fn after_message_label(text: &str) -> Option<&str> {
    let (label, rest) = text.split_once(':')?;
    let rest = rest.strip_prefix("**").unwrap_or(rest);
    let is_on_its_line = !rest.trim_start_matches(' ').starts_with('\n');
    (MESSAGE_LABELS.contains(&&*label.trim_matches('*').to_lowercase()) && is_on_its_line).then_some(rest)
}

/// `Disk full` of ``E12: Disk full`` or `` `E12` - Disk full``. A title that does not start with the code stays whole.
pub fn after_code<'a>(title: &'a str, code: &str) -> &'a str {
    let rest = title
        .trim_start_matches(['`', '*', '['])
        .strip_prefix(code)
        .filter(|rest| !rest.starts_with(char::is_alphanumeric));
    rest.map_or(title, |rest| {
        rest.trim_start_matches(['`', '*', ']']).trim_start_matches([' ', ':', '-', '–', '—', '.'])
    })
}

/// Splits `markdown` into fields by its headings, as the body of a record is.
pub fn set_body(row: &mut Row, markdown: &str) {
    row.format = Format::Markdown;
    // A rule at the very start would be taken for front matter.
    let markdown = markdown.trim_start_matches('\n').trim_start_matches("---\n");
    let (members, _) = body::record(markdown, &Layout::of(markdown, headings::RECORD), &Vec::new());
    let stated = std::mem::replace(&mut row.fields, members);
    for (name, value) in stated {
        let is_in_body = row.has(&name);
        if is_in_body { &mut row.others } else { &mut row.fields }.push((name, value));
    }
}
