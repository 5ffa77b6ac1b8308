//! Turns the sections of a Markdown file into fields. Nothing that is written is lost: what does
//! not fit its heading's field becomes a further section, or in an article a part of the background.

use std::collections::BTreeSet;
use std::ops::Range;

use super::blocks::{self, Block, BlockKind};
use super::headings::Content;
use super::layout::{Layout, Section};
use crate::records::read::tree::{Members, Node, Spans};

/// The fields of a record's body, each with the place of its heading.
pub fn record(text: &str, layout: &Layout) -> (Members<'static>, Vec<Spans>) {
    let mut body = Body::new(text, layout);
    for section in &layout.sections {
        let title = body.title(section);
        match section.heading {
            None if title.is_empty() => body.add_prose("documentation", section, body.prose(&section.body)),
            Some(_) if title.eq_ignore_ascii_case("when it happens") => body.add_circumstances(section),
            _ => {
                let (title, rest) = match body.add(section) {
                    Rest::Whole => (title, body.prose(&section.body)),
                    Rest::Notes(notes) => (format!("{}: notes", title.trim_end_matches(':')), notes),
                };
                if !rest.is_empty() {
                    body.add_item("sections", section, object([("title", title), ("body", rest)]));
                }
            }
        }
    }
    (body.members, body.spans)
}

/// The fields of an article's body. A heading of the first level at its top is its title.
pub fn article(text: &str, layout: &Layout, stated_title: Option<&str>) -> (Members<'static>, Vec<Spans>) {
    let mut body = Body::new(text, layout);
    for (index, section) in layout.sections.iter().enumerate() {
        let title = body.title(section);
        let is_title = (index, section.level) == (1, 1) && section.heading.is_none();
        let rest = match body.add(section) {
            Rest::Notes(notes) => notes,
            Rest::Whole if is_title && stated_title.is_none_or(|stated| stated == title) => {
                body.add_prose("title", section, title);
                body.prose(&section.body)
            }
            Rest::Whole if title.is_empty() || section.blocks.is_empty() => body.prose(&section.body),
            Rest::Whole => format!("## {title}\n\n{}", body.prose(&section.body)),
        };
        body.add_prose("background", section, rest);
    }
    (body.members, body.spans)
}

/// The part of a section that does not fit into its field.
enum Rest {
    Whole,
    Notes(String),
}

struct Body<'a> {
    text: &'a str,
    layout: &'a Layout,
    members: Members<'static>,
    spans: Vec<Spans>,
}

impl<'a> Body<'a> {
    fn new(text: &'a str, layout: &'a Layout) -> Self {
        Self { text, layout, members: Vec::new(), spans: Vec::new() }
    }

    fn add(&mut self, section: &Section) -> Rest {
        let Some(heading) = section.heading else { return Rest::Whole };
        let notes = match heading.content {
            _ if section.blocks.is_empty() => Vec::new(),
            Content::Prose => {
                self.add_prose(heading.field, section, self.prose(&section.body));
                Vec::new()
            }
            _ if section.blocks.iter().any(Block::is_heading) => return Rest::Whole,
            Content::List => self.add_list(heading.field, section),
            Content::Code => match self.add_code(heading.field, section) {
                Some(notes) => notes,
                None => return Rest::Whole,
            },
        };
        let notes: Vec<String> = notes.into_iter().map(|block| self.prose(&block.span)).collect();
        Rest::Notes(notes.join("\n\n"))
    }

    /// Returns the blocks beside the list. Without a list, the whole section is one item.
    fn add_list<'s>(&mut self, field: &'static str, section: &'s Section) -> Vec<&'s Block> {
        let (mut items, mut notes, mut follows_item) = (Vec::<String>::new(), Vec::new(), false);
        for block in &section.blocks {
            match (&block.kind, items.last_mut()) {
                (BlockKind::List { items: spans }, _) => {
                    let text =
                        |span: &Range<usize>| self.finish(&blocks::item_text(&self.text[span.clone()]), span);
                    items.extend(spans.iter().map(text));
                    follows_item = true;
                }
                // People often forget to indent the code of an item.
                (BlockKind::Code(_), Some(item)) if follows_item => {
                    *item += &format!("\n\n{}", self.prose(&block.span))
                }
                _ => {
                    notes.push(block);
                    follows_item = false;
                }
            }
        }
        if items.is_empty() {
            (items, notes) = (vec![self.prose(&section.body)], Vec::new());
        }
        for item in items {
            self.add_item(field, section, if field == "commonCauses" { cause(item) } else { item.into() });
        }
        notes
    }

    /// Returns the blocks beside the code, or `None` if the section is not one piece of code.
    fn add_code<'s>(&mut self, field: &'static str, section: &'s Section) -> Option<Vec<&'s Block>> {
        let (code, notes): (Vec<&Block>, _) = section.blocks.iter().partition(|block| block.code().is_some());
        let [block] = code[..] else { return None };
        let slot = self.slot(field, section.title.clone());
        let text = block.code()?.text(self.text);
        let node = &mut self.members[slot].1;
        node.is_blank().then(|| *node = text.into())?;
        Some(notes)
    }

    /// "When it happens" is written as on the page, with a label before each of its two fields.
    fn add_circumstances(&mut self, section: &Section) {
        let prose = self.prose(&section.body);
        let (mut field, mut part) = ("triggerScenarios", String::new());
        for line in prose.split_inclusive('\n') {
            let labelled = [("triggerScenarios", "trigger"), ("commonSituations", "common situations")]
                .into_iter()
                .find_map(|(field, label)| Some((field, after_label(line, label)?)));
            match labelled {
                Some((next, rest)) => {
                    self.add_prose(field, section, part.trim().to_owned());
                    (field, part) = (next, rest.to_owned());
                }
                None => part.push_str(line),
            }
        }
        self.add_prose(field, section, part.trim().to_owned());
    }

    fn add_prose(&mut self, field: &'static str, section: &Section, prose: String) {
        if !prose.is_empty() {
            let slot = self.slot(field, section.title.clone());
            match &mut self.members[slot].1 {
                Node::Text(text) => text.to_mut().extend(["\n\n", &prose]),
                node => *node = prose.into(),
            }
        }
    }

    fn add_item(&mut self, field: &'static str, section: &Section, item: Node<'static>) {
        let slot = self.slot(field, section.title.clone());
        match &mut self.members[slot].1 {
            Node::List(items) => items.push(item),
            node => *node = Node::List(vec![item]),
        }
    }

    /// The position of `field`, which is added if it is new.
    fn slot(&mut self, field: &'static str, title: Range<usize>) -> usize {
        self.members.iter().position(|(key, _)| key == field).unwrap_or_else(|| {
            self.members.push((field.into(), Node::Null));
            self.spans.push(Spans { key: title.clone(), ..Spans::leaf(title) });
            self.members.len() - 1
        })
    }

    fn title(&self, section: &Section) -> String {
        self.text[section.title.clone()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn prose(&self, span: &Range<usize>) -> String {
        self.finish(&self.text[span.clone()], span)
    }

    /// Trims `markdown`, which is from `span`. Each field is rendered by itself, so it is given the
    /// definitions of its links that stand elsewhere in the file.
    fn finish(&self, markdown: &str, span: &Range<usize>) -> String {
        let blank_lines =
            markdown[..markdown.len() - markdown.trim_start().len()].rfind('\n').map_or(0, |at| at + 1);
        let mut prose = markdown[blank_lines..].trim_end().replace("\r\n", "\n");
        let references = &self.layout.references;
        let first = references.partition_point(|reference| reference.link.start < span.start);
        let within = references[first..].iter().take_while(|reference| reference.link.start < span.end);
        let definitions: BTreeSet<_> =
            within.map(|reference| (reference.definition.start, reference.definition.end)).collect();
        for (start, end) in definitions.into_iter().filter(|(start, _)| !span.contains(start)) {
            prose.extend(["\n\n", self.text[start..end].trim()]);
        }
        prose
    }
}

/// What follows `Label:`, which may be in bold.
fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (written, rest) = line.split_once(':')?;
    let is_open_bold = written.starts_with("**") && !written.ends_with("**");
    let rest = if is_open_bold { rest.strip_prefix("**")? } else { rest };
    written.trim_matches('*').eq_ignore_ascii_case(label).then_some(rest)
}

/// In `**The cause**: its detail`, the words in bold are the cause.
fn cause(item: String) -> Node<'static> {
    let parts = item.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let Some((cause, detail)) = parts else { return item.into() };
    let detail = detail.trim_start_matches([':', '.', '—', '–', ' ', '\n']);
    object([("cause", cause.trim_end_matches([':', '.']).to_owned()), ("detail", detail.to_owned())])
}

fn object(members: [(&'static str, String); 2]) -> Node<'static> {
    Node::Object(members.into_iter().map(|(key, text)| (key.into(), text.into())).collect())
}
