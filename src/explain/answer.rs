//! Takes a model's reply apart, and refuses one that is not an explanation from its first line to its last.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::markdown::OPTIONS;
use crate::records::read::field_of_heading;
use crate::text::shorten;

/// The fields that a draft may fill, in the order of the page.
pub const FIELDS: [&str; 5] =
    ["documentation", "solutions", "exampleFix", "triggerScenarios", "commonSituations"];
const MAX_BYTES: usize = 16_000;
/// How a model speaks of itself or to the one who asked. A reference does neither.
const CHATTER: [&str; 9] =
    ["I ", "I'", "I’", "Let me know", "Hope this", "As an AI", "Sorry", "Feel free", "Would you like"];
/// No sentence ends with one of these.
const DANGLING: [&str; 14] =
    ["a", "an", "the", "and", "or", "to", "of", "with", "that", "if", "by", "your", "is", "when"];

/// A section, or one of the solutions. The checks keep or drop it whole.
pub struct Part {
    pub field: &'static str,
    pub markdown: String,
    /// The language that its fence names and the code in it, for the example.
    pub code: Option<(String, String)>,
}

pub struct Answer {
    pub parts: Vec<Part>,
    /// The titles of sections that a draft may not have.
    pub other_sections: Vec<String>,
}

struct Block<'a> {
    tag: Option<Tag<'a>>,
    span: Range<usize>,
    /// The spans of a list's items.
    items: Vec<Range<usize>>,
    text: String,
}

impl Answer {
    /// Fails with what is wrong.
    pub fn parse(reply: &str) -> Result<Self, String> {
        let reply = reply.replace('\r', "");
        let text = unwrapped(reply.trim_start_matches('\u{feff}').trim());
        if text.is_empty() || text.len() > MAX_BYTES {
            return Err(format!("the answer is empty or longer than {MAX_BYTES} bytes"));
        }
        let blocks = blocks(text);
        let mut answer = Self { parts: Vec::new(), other_sections: Vec::new() };
        for section in blocks.chunk_by(|_, next| !next.is_heading()) {
            let (heading, body) = (&section[0], &section[1..]);
            if !heading.is_heading() {
                return Err(format!(
                    "the answer starts with \"{}\", and not with a heading",
                    shorten(text, 60)
                ));
            }
            match field_of_heading(&heading.text).filter(|field| FIELDS.contains(field)) {
                Some(field) if answer.has(field) => {
                    return Err(format!("the section \"{}\" comes twice", heading.text));
                }
                Some(field) => {
                    answer.add(field, body, text).ok_or_else(|| misshapen(field, &heading.text))?
                }
                None => answer.other_sections.push(shorten(&heading.text, 60)),
            }
        }
        let prose = blocks.iter().filter(|block| !matches!(block.tag, Some(Tag::CodeBlock(_))));
        if let Some(sentence) =
            prose.flat_map(|block| block.text.split(['.', '!', '?', '\n'])).find(|it| is_chatter(it))
        {
            return Err(format!("\"{}\" is no part of an explanation", shorten(sentence, 60)));
        }
        match blocks.last() {
            _ if !answer.has("documentation") => Err("the section \"What it means\" is missing".into()),
            Some(last) if is_cut_off(last, &text[last.span.clone()]) => Err("the answer is cut off".into()),
            _ => Ok(answer),
        }
    }

    pub fn has(&self, field: &str) -> bool {
        self.parts.iter().any(|part| part.field == field)
    }

    /// `None` where `body` is not what the section of `field` holds.
    fn add(&mut self, field: &'static str, body: &[Block], text: &str) -> Option<()> {
        let part = |markdown: &str| Part { field, markdown: markdown.trim().to_owned(), code: None };
        let is_prose = |block: &Block| matches!(block.tag, Some(Tag::Paragraph | Tag::List(_)));
        let paragraphs = body.iter().filter(|block| block.tag == Some(Tag::Paragraph)).count();
        match (field, body) {
            (_, []) => {}
            ("solutions", [list @ Block { tag: Some(Tag::List(_)), .. }]) => {
                self.parts.extend(list.items.iter().map(|item| part(&item_text(&text[item.clone()]))));
            }
            (
                "exampleFix",
                [fence @ Block { tag: Some(Tag::CodeBlock(CodeBlockKind::Fenced(info))), .. }],
            ) => {
                let language =
                    info.split(|c: char| !c.is_alphanumeric() && !"+#".contains(c)).next().unwrap_or("");
                let code = Some((language.to_owned(), fence.text.trim_end().to_owned()));
                self.parts.push(Part { code, ..part(&text[fence.span.clone()]) });
            }
            ("solutions" | "exampleFix", _) => return None,
            // A further paragraph at the end is where a model says goodbye.
            (_, [first, ..])
                if body.iter().all(is_prose)
                    && (field == "documentation"
                        || paragraphs == usize::from(first.tag == Some(Tag::Paragraph))) =>
            {
                self.parts.push(part(&text[first.span.start..body.last()?.span.end]));
            }
            _ => return None,
        }
        Some(())
    }
}

impl Block<'_> {
    fn is_heading(&self) -> bool {
        matches!(self.tag, Some(Tag::Heading { .. }))
    }
}

fn misshapen(field: &str, title: &str) -> String {
    let wanted = match field {
        "solutions" => "one numbered list",
        "exampleFix" => "one code fence",
        "documentation" => "paragraphs",
        _ => "one paragraph",
    };
    format!("the section \"{title}\" must hold {wanted} and nothing else")
}

/// Many models put all their Markdown in a fence.
fn unwrapped(reply: &str) -> &str {
    let (opening, rest) = reply.split_once('\n').unwrap_or((reply, ""));
    let fence = opening.trim_end().trim_end_matches("markdown").trim_end_matches("md");
    let is_fence = fence.len() >= 3 && fence.bytes().all(|byte| byte == b'`');
    rest.strip_suffix(fence).filter(|_| is_fence).map_or(reply, str::trim)
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
    for (event, span) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        if depth == 0 {
            let tag = if let Event::Start(tag) = &event { Some(tag.clone()) } else { None };
            blocks.push(Block { tag, span: span.clone(), items: Vec::new(), text: String::new() });
        }
        let Some(block) = blocks.last_mut() else { continue };
        match event {
            Event::Start(tag) => {
                if depth == 1 && tag == Tag::Item {
                    block.items.push(span);
                    block.text.push('\n');
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(words) => block.text += &words,
            Event::Code(_) => block.text += "`code`",
            _ => block.text.push(' '),
        }
    }
    blocks
}

/// Without its marker, and without the indentation that the marker asks of its later lines.
fn item_text(item: &str) -> String {
    let item = item.trim_start();
    let (marker, rest) = item.split_once([' ', '\n']).unwrap_or((item, ""));
    rest.replace(&format!("\n{}", " ".repeat(marker.len() + 1)), "\n")
}

fn is_chatter(sentence: &str) -> bool {
    sentence.split(',').any(|clause| CHATTER.iter().any(|start| clause.trim_start().starts_with(start)))
        || [" I cannot", " I can't", " I am ", " I don't"].iter().any(|words| sentence.contains(words))
}

/// The items of a list need no full stop, so there only a sentence that cannot have ended tells.
fn is_cut_off(last: &Block, typed: &str) -> bool {
    let typed = typed.trim_end();
    let is_unbalanced = last.text.matches('`').count() % 2 == 1
        || last.text.matches('(').count() > last.text.matches(')').count();
    match last.tag {
        Some(Tag::CodeBlock(_)) => {
            typed.lines().skip(1).last().is_none_or(|line| !line.trim().starts_with(['`', '~']))
        }
        Some(Tag::List(_)) => {
            let word = typed.rsplit(char::is_whitespace).next().unwrap_or("");
            let ends_well = |item: &Range<usize>| {
                typed[..(item.end - last.span.start).min(typed.len())].trim_end().ends_with('.')
            };
            // Where the other items end with a full stop, the last one would too.
            let lacks_stop = matches!(&last.items[..], [first, .., end] if ends_well(first) && !ends_well(end) && !typed.ends_with('`'));
            is_unbalanced
                || lacks_stop
                || DANGLING.contains(&word)
                || typed.ends_with([',', ':'])
                || last.text.ends_with('\n')
        }
        _ => last.is_heading() || is_unbalanced || !typed.ends_with(['.', '!', '?', ')', '`', '"', '。']),
    }
}
