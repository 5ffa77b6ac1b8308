//! One Markdown file with a heading per error. Headings above those name groups, which become tags.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{after_code, mdx, set_body, tables};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::markdown::{Definitions, heading_id};
use crate::records::catalogue::row::Row;
use crate::records::catalogue::{Lines, Outcome, Reading, names, sheet};
use crate::records::read::field_of_heading;
use crate::records::read::markdown::layout::FrontMatter;

struct Heading {
    level: usize,
    /// Without markup.
    text: String,
    /// The ids that lead to it: its own, and those of the `<a id>` lines just above it.
    ids: Vec<String>,
    /// The one in `{#id}`, which its author chose.
    stated_id: Option<String>,
    /// From the first of those lines to the end of the heading.
    span: Range<usize>,
}

/// Whether `text` has a heading for each of several keys, such as `## pool_closed` or `## E12`.
pub fn is_list(text: &str) -> bool {
    let headings = headings_of(&text[FrontMatter::length(text)..]);
    let below_title = || headings.iter().filter(|heading| heading.level > 1);
    let top = below_title().map(|heading| heading.level).min();
    let entries = || below_title().filter(|heading| Some(heading.level) == top);
    let is_key = |text: &str| code_in(text).is_some() || text.contains('_') && !text.contains(' ');
    entries().count() > 1 && entries().all(|heading| is_key(&heading.text))
}

pub fn read(config: &CatalogueConfig, file: &str) -> Outcome {
    let (start, mut problems) = (FrontMatter::length(file), Vec::new());
    // Empty lines in place of the front matter keep the line numbers.
    let text = "\n".repeat(file[..start].matches('\n').count())
        + &mdx::as_markdown(&config.path, file, start, &mut problems);
    let (headings, lines, definitions) = (headings_of(&text), Lines::of(&text), Definitions::of(&text));

    let candidates = || headings.iter().filter(|heading| field_of_heading(&heading.text).is_none());
    let count = |level: &usize| candidates().filter(|heading| heading.level == *level).count();
    let usual_level = (1..=6).rev().max_by_key(count).unwrap_or(2);
    let by_code =
        2 * candidates().filter(|heading| code_in(&heading.text).is_some()).count() >= count(&usual_level);
    let is_entry = |heading: &Heading| match by_code {
        true => code_in(&heading.text).is_some(),
        false => heading.level == usual_level && field_of_heading(&heading.text).is_none(),
    };
    let has_codes = by_code && headings.iter().any(is_entry);
    if !has_codes && let Some((tables, malformed)) = tables::read(config, &text, &lines) {
        let mut reading = sheet::read(config, "a Markdown table", tables)?;
        reading.problems.extend(problems.into_iter().chain(malformed));
        return Ok(reading);
    }

    let (mut rows, mut above) = (Vec::new(), Vec::<&Heading>::new());
    let below = |heading: &Heading| &text[heading.span.end..];
    let quotes_are_messages = names::most(headings.iter().filter(|heading| is_entry(heading)), |heading| {
        opening_quote(below(heading)).is_some()
    });
    let (mut left_out, mut read_to) = (Vec::new(), 0);
    for (position, heading) in headings.iter().enumerate() {
        above.retain(|other| other.level < heading.level);
        if heading.span.start < read_to && !is_entry(heading) {
            continue;
        }
        if !is_entry(heading) {
            let end = headings.get(position + 1).map_or(text.len(), |next| next.span.start);
            let has_text = text.get(heading.span.end..end).is_some_and(|text| !text.trim().is_empty());
            left_out.extend((has_text && heading.level > 1).then(|| heading.text.clone()));
            above.push(heading);
            continue;
        }
        let mut row = Row::at(config, lines.line(heading.span.end - 1));
        row.tags.extend(above.last().filter(|group| group.level > 1).map(|group| group.text.clone()));
        set_heading(config, &mut row, heading);
        // A heading such as `Solution` belongs to the error above it, also at the same level.
        let ends_entry = |next: &&Heading| {
            is_entry(next)
                || next.level < heading.level
                || next.level == heading.level && field_of_heading(&next.text).is_none()
        };
        read_to = headings[position + 1..].iter().find(ends_entry).map_or(text.len(), |next| next.span.start);
        let mut body = text[heading.span.end..read_to].trim_end();
        if let Some((quote, rest)) =
            opening_quote(body).filter(|_| quotes_are_messages && row.message.is_none())
        {
            row.set(CatalogueField::Message, vec![quote]);
            body = rest;
        }
        let body = definitions.append_to(body.trim_end_matches("\n\n---").to_owned());
        // A link by the code finds the page without an anchor.
        let is_needed = |id: &&String| {
            row.code.as_ref().is_none_or(|code| !code.eq_ignore_ascii_case(id))
                && text.contains(&format!("#{id}"))
        };
        let anchors: String =
            heading.ids.iter().filter(is_needed).map(|id| format!("<a id=\"{id}\"></a>\n\n")).collect();
        set_body(&mut row, &(anchors + &body));
        rows.push(row);
    }
    if rows.iter().map(|row| &row.tags).collect::<BTreeSet<_>>().len() == 1 {
        rows.iter_mut().for_each(|row| row.tags.clear());
    }
    let shape = format!("a Markdown file with a heading for each {}", if by_code { "code" } else { "error" });
    Ok(Reading { shape, rows, left_out, problems, ..Reading::default() })
}

/// The text of the quotation with which `body` starts, and what follows it.
fn opening_quote(body: &str) -> Option<(String, &str)> {
    let body = body.trim_start();
    // `> [!NOTE]` and `> **Note:**` open a callout.
    body.strip_prefix('>')
        .filter(|text| !["[!", "**"].iter().any(|sign| text.trim_start().starts_with(sign)))?;
    // Words right below a quoted line go on with it, also without the sign.
    let is_quoted = |line: &&str| line.starts_with(|c: char| c == '>' || c.is_alphabetic());
    let lines = body.split_inclusive('\n').take_while(is_quoted);
    let (quote, rest) = body.split_at(lines.map(str::len).sum());
    let lines: Vec<_> = quote.lines().map(|line| line.strip_prefix('>').unwrap_or(line).trim()).collect();
    Some((lines.join("\n"), rest))
}

/// A heading is a code, perhaps with its message, or one word that names the error, or the message alone.
/// In the last case a stated id is the code, since it is what a log's link to the docs ends in.
fn set_heading(config: &CatalogueConfig, row: &mut Row, heading: &Heading) {
    let class = heading.text.strip_prefix("Class: ").filter(|class| !class.contains(' '));
    row.set(CatalogueField::Class, class.map(str::to_owned).into_iter().collect());
    let text = class.unwrap_or(&heading.text);
    let key = code_in(text).or((!text.contains(' ')).then_some(text));
    let message = key.map_or(text, |key| after_code(&text[text.find(key).unwrap_or(0)..], key));
    // `E3 (deprecated)` has a remark, which no log shows.
    match key.is_some() && message.starts_with('(') && message.find(')') == Some(message.len() - 1) {
        true => row.set(CatalogueField::Title, vec![text.to_owned()]),
        false => row.set(CatalogueField::Message, vec![message.to_owned()]),
    }
    *(if config.keys_are_codes == Some(false) { &mut row.name } else { &mut row.code }) =
        key.map(str::to_owned).or_else(|| heading.stated_id.clone());
}

/// The code with which a heading starts, also after a word such as `Error`. `2.1` only numbers a chapter.
fn code_in(heading: &str) -> Option<&str> {
    let is_label =
        |word: &&str| ["error", "warning", "code"].iter().any(|label| word.eq_ignore_ascii_case(label));
    let mut words = heading.split_whitespace().map(|word| word.trim_matches([':', '[', ']', '#', ',']));
    let word = words.find(|word| !is_label(word))?;
    let is_chapter =
        word.split('.').all(|part| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit()))
            && (word.contains('.') || !heading.contains(':') && heading != word);
    (names::is_code(word) && !is_chapter).then_some(word.trim_end_matches('.'))
}

fn headings_of(text: &str) -> Vec<Heading> {
    let (mut headings, mut open, mut depth) = (Vec::new(), None::<Heading>, 0);
    for (event, span) in Parser::new_ext(text, Options::ENABLE_HEADING_ATTRIBUTES).into_offset_iter() {
        match (&event, &mut open) {
            (Event::Start(Tag::Heading { level, id, .. }), _) if depth == 0 => {
                let (start, mut ids) = anchors_above(text, span.start);
                let stated_id = id.as_deref().map(str::to_owned);
                ids.extend(stated_id.clone());
                open = Some(Heading {
                    level: *level as usize,
                    text: String::new(),
                    ids,
                    stated_id,
                    span: start..span.end,
                });
            }
            (Event::Text(words) | Event::Code(words), Some(heading)) => heading.text += words,
            // `<name>` in a message is a placeholder, and no tag.
            (Event::InlineHtml(html), Some(heading)) => match anchor_id(html) {
                Some(id) => heading.ids.push(id.to_owned()),
                None if &**html == "</a>" => {}
                None => heading.text += html,
            },
            (Event::End(TagEnd::Heading(_)), Some(heading)) => {
                heading.text = heading.text.trim().to_owned();
                heading.ids.push(heading_id(&heading.text));
                headings.extend(open.take());
            }
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    headings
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
