//! Turns the sections of a Markdown file into fields. Nothing that is written is lost, and within a section nothing
//! moves. A section that does not fit its heading's field becomes a further one, or in an article a part of the
//! background.

use std::collections::BTreeMap;
use std::ops::Range;

use super::blocks::{self, Block, BlockKind};
use super::headings::{Content, TitleKind};
use super::layout::{Layout, Role, Section};
use crate::formats::tree::{Members, Node, Spans};
use crate::markdown;
use crate::records::read::items::keys;
use crate::text::single_spaced;

/// The fields of a record's body, each with the place of its heading. Only a field's own heading contradicts what
/// the front matter has `stated`: under a synonym, the text becomes a further section.
pub fn record(text: &str, layout: &Layout, stated: &Members) -> (Members<'static>, Vec<Spans>) {
    let mut body = Body::new(text, layout, stated);
    let mut above = BTreeMap::new();
    for section in &layout.sections {
        let (title, own_sections) = (body.title(section), body.own_sections());
        let is_placed = match (section.role, section.heading) {
            (Role::Title | Role::Wrapper, _) if body.stated("documentation").is_none() => {
                body.add_opening(section)
            }
            (_, None) if title.is_empty() => {
                body.add_prose("documentation", section, body.prose(&section.body))
            }
            (_, Some(_)) if title.to_lowercase().starts_with("when it happens") => {
                body.add_circumstances(section)
            }
            _ => body.add(section),
        };
        if !is_placed {
            body.add_section(section, title, body.prose(&section.body));
        } else if let Some(field) = section.heading.map(|it| it.field).filter(|field| *field != "sourceCode")
        {
            let part = part_with(field);
            if own_sections > *above.entry(part).or_insert(own_sections) && part == "solutions" {
                above.entry(field).or_insert(own_sections);
            }
        } else if body.has("documentation") {
            // It is the introduction, which has no heading.
            above.entry("documentation").or_insert(own_sections);
        }
    }
    above.retain(|_, count| *count > 0);
    let is_stated = body.stated("sectionsAbove").is_some();
    let (mut members, spans) = body.finish();
    if !above.is_empty() && !is_stated {
        let counts =
            above.into_iter().map(|(part, count)| (part.into(), Node::Number((count as u64).into())));
        members.push(("sectionsAbove".into(), Node::Object(counts.collect())));
    }
    (members, spans)
}

/// The first field of the part of the page that shows `field`: "What it means", "Solutions" or "When it happens".
fn part_with(field: &str) -> &'static str {
    match field {
        "documentation" => "documentation",
        "triggerScenarios" | "commonSituations" => "triggerScenarios",
        _ => "solutions",
    }
}

/// The fields of an article's body. A heading of the first level at its top is its title.
pub fn article(text: &str, layout: &Layout, stated: &Members) -> (Members<'static>, Vec<Spans>) {
    let mut body = Body::new(text, layout, stated);
    for (index, section) in layout.sections.iter().enumerate() {
        if body.add(section) {
            continue;
        }
        let title = body.title(section);
        let is_title = (index, section.level) == (1, 1) && section.heading.is_none();
        let rest = if is_title && body.stated("title").is_none_or(|stated| stated.as_text() == Some(&title)) {
            body.add_prose("title", section, title);
            body.prose(&section.body)
        } else if title.is_empty() || section.blocks.is_empty() {
            body.prose(&section.body)
        } else {
            format!("## {title}\n\n{}", body.prose(&section.body))
        };
        body.add_prose("background", section, rest);
    }
    body.finish()
}

struct Body<'a> {
    text: &'a str,
    layout: &'a Layout,
    stated: &'a Members<'a>,
    members: Members<'static>,
    spans: Vec<Spans>,
    /// The sections of each list. Whether they give items is known only when all are there.
    lists: Vec<(&'static str, Vec<&'a Section>)>,
}

impl<'a> Body<'a> {
    fn new(text: &'a str, layout: &'a Layout, stated: &'a Members<'a>) -> Self {
        Self { text, layout, stated, members: Vec::new(), spans: Vec::new(), lists: Vec::new() }
    }

    fn stated(&self, field: &str) -> Option<&'a Node<'a>> {
        keys::value(self.stated, field)
    }

    fn has(&self, field: &str) -> bool {
        self.members.iter().any(|(key, node)| key == field && !node.is_blank())
    }

    /// How many further sections there are so far.
    fn own_sections(&self) -> usize {
        match self.members.iter().find(|(key, _)| key == "sections") {
            Some((_, Node::List(sections))) => sections.len(),
            _ => 0,
        }
    }

    /// Returns false if the section fits no field.
    fn add(&mut self, section: &'a Section) -> bool {
        let is_free = |field| section.title_kind == TitleKind::Own || self.stated(field).is_none();
        let Some(heading) = section.heading.filter(|heading| is_free(heading.field)) else { return false };
        let field = heading.field;
        match heading.content {
            _ if section.blocks.is_empty() => true,
            Content::Prose => {
                let follows_other = section.title_kind != TitleKind::Own && self.has(field);
                let prose = self.part(field, section, follows_other);
                self.add_prose(field, section, prose)
            }
            // A cause is shown in bold, which a whole section should not be.
            Content::List if field == "commonCauses" && self.items(section).is_none() => false,
            Content::List => {
                match self.lists.iter_mut().find(|(name, _)| *name == field) {
                    Some((_, sections)) => sections.push(section),
                    None => self.lists.push((field, vec![section])),
                }
                true
            }
            Content::Code => self.add_code(field, section),
        }
    }

    /// The title, and the introduction under it. A heading that cannot be the title stays above that.
    fn add_opening(&mut self, section: &Section) -> bool {
        let title = markdown::plain(&markdown::parse_heading(&self.title(section)).0);
        let stated = self.stated("title");
        let is_title =
            section.role == Role::Title && stated.is_none_or(|stated| stated.as_text() == Some(&title));
        if is_title && stated.is_none() {
            self.add_prose("title", section, title);
        }
        let prose = self.part("documentation", section, !is_title && !section.blocks.is_empty());
        self.add_prose("documentation", section, prose)
    }

    /// The Markdown of a section that is a part of `field`. Where its heading goes, a stated id is kept apart.
    fn part(&mut self, field: &'static str, section: &Section, with_heading: bool) -> String {
        let (title, prose) = (self.title(section), self.prose(&section.body));
        if with_heading || section.title_kind == TitleKind::Narrower {
            return format!("{} {title}\n\n{prose}", "#".repeat(section.level));
        }
        self.keep_id(field, section);
        prose
    }

    fn keep_id(&mut self, field: &'static str, section: &Section) {
        let title = self.title(section);
        let stated = markdown::split_stated_id(&title).1.map(str::to_owned);
        // A link finds an English heading by its words, and a translated one by this id alone.
        let translated =
            || (section.title_kind == TitleKind::Translated).then(|| markdown::heading_id(&title));
        let Some(id) = stated.or_else(translated) else { return };
        match self.entry("anchors", field, section) {
            Some(Node::List(ids)) => ids.push(id.into()),
            Some(node) => *node = Node::List(vec![id.into()]),
            None => {}
        }
    }

    /// Plain lists give their items. Anything else is one item: all the sections, as they were written.
    fn add_list(&mut self, field: &'static str, sections: &[&Section]) {
        let first = sections[0];
        let is_repeat =
            |section: &Section| section.title_kind == TitleKind::Own && first.title_kind == TitleKind::Own;
        let is_plain = |(index, section): (usize, &&Section)| {
            section.title_kind != TitleKind::Narrower && (index == 0 || is_repeat(section))
        };
        let lists: Option<Vec<Vec<String>>> = sections.iter().map(|section| self.items(section)).collect();
        let items = match lists.filter(|_| sections.iter().enumerate().all(is_plain)) {
            Some(lists) => {
                sections.iter().for_each(|section| self.keep_id(field, section));
                lists.concat()
            }
            None => {
                let parts =
                    sections.iter().enumerate().map(|(index, section)| self.part(field, section, index > 0));
                vec![parts.collect::<Vec<_>>().join("\n\n")]
            }
        };
        for item in items {
            self.add_item(field, first, if field == "commonCauses" { cause(item) } else { item.into() });
        }
    }

    /// The items of a section that is one list, or has none. People often forget to indent what belongs to an item,
    /// so code, a table or a callout stays with the item before it. So does a paragraph, if the numbers go on after it.
    fn items(&self, section: &Section) -> Option<Vec<String>> {
        let is_list = |block: &Block| matches!(block.kind, BlockKind::List { .. });
        if !section.blocks.iter().any(|block| is_list(block) || block.is_heading()) {
            return Some(vec![self.prose(&section.body)]);
        }
        let (mut items, mut follows_paragraph) = (Vec::<String>::new(), false);
        for block in &section.blocks {
            match &block.kind {
                BlockKind::Heading { .. } => return None,
                BlockKind::List { first_number, items: spans } => {
                    if std::mem::take(&mut follows_paragraph) && first_number.is_none_or(|number| number < 2)
                    {
                        return None;
                    }
                    items.extend(
                        spans.iter().map(|span| blocks::item_text(&self.cut(span)).trim().to_owned()),
                    );
                }
                kind => {
                    follows_paragraph |= matches!(kind, BlockKind::Paragraph);
                    items.last_mut()?.extend(["\n\n", self.cut(&block.span).trim_end()]);
                }
            }
        }
        (!follows_paragraph).then(|| items.iter().map(|item| self.whole(item)).collect())
    }

    /// The field gets the code. If the section has more, or its fence names a language, it is kept as written too.
    fn add_code(&mut self, field: &'static str, section: &Section) -> bool {
        let fences: Vec<_> = section.blocks.iter().filter_map(|block| Some((block, block.code()?))).collect();
        let code = fences.iter().map(|(_, code)| code.text(self.text)).collect::<Vec<_>>().join("\n\n");
        let is_excerpt = field == "sourceCode";
        let is_one_excerpt = fences.len() == 1 && !section.blocks.iter().any(Block::is_heading);
        let is_blank = code.trim().is_empty();
        if self.has(field) || is_excerpt && !is_one_excerpt || is_blank && fences.len() < section.blocks.len()
        {
            return false;
        }
        *self.slot(field, section) = code.into();
        self.keep_id(field, section);
        let is_bare = matches!(fences[..], [(block, code)] if code.info(self.text, block).is_empty());
        if is_excerpt {
            // The excerpt stands in the appendix, where `sync` replaces it.
            let notes = section.blocks.iter().filter(|block| block.code().is_none());
            let notes = notes.map(|block| self.prose(&block.span)).collect::<Vec<_>>().join("\n\n");
            self.add_section(section, format!("{}: notes", self.title(section).trim_end_matches(':')), notes);
        } else if !is_blank && (!is_bare || section.blocks.len() > 1) {
            let written = self.prose(&section.body);
            if let Some(node) = self.entry("codeSections", field, section) {
                *node = written.into();
            }
        }
        true
    }

    fn add_section(&mut self, section: &Section, title: String, body: String) {
        if !body.is_empty() {
            self.add_item("sections", section, object([("title", title), ("body", body)]));
        }
    }

    /// "When it happens" is written as on the page, with a label before each of its two fields.
    fn add_circumstances(&mut self, section: &Section) -> bool {
        self.keep_id("triggerScenarios", section);
        let prose = self.cut(&section.body);
        let (mut field, mut part) = ("triggerScenarios", String::new());
        for line in prose.split_inclusive('\n') {
            let labelled = [("triggerScenarios", "trigger"), ("commonSituations", "common situations")]
                .into_iter()
                .find_map(|(field, label)| Some((field, after_label(line, label)?)));
            match labelled {
                Some((next, rest)) => {
                    self.add_prose(field, section, self.whole(part.trim()));
                    (field, part) = (next, rest.to_owned());
                }
                None => part.push_str(line),
            }
        }
        self.add_prose(field, section, self.whole(part.trim()))
    }

    /// Returns true, as prose always fits.
    fn add_prose(&mut self, field: &'static str, section: &Section, prose: String) -> bool {
        if !prose.is_empty() {
            match self.slot(field, section) {
                Node::Text(text) => text.to_mut().extend(["\n\n", &prose]),
                node => *node = prose.into(),
            }
        }
        true
    }

    fn add_item(&mut self, field: &'static str, section: &Section, item: Node<'static>) {
        match self.slot(field, section) {
            Node::List(items) => items.push(item),
            node => *node = Node::List(vec![item]),
        }
    }

    /// The value of `field`, which is added if it is new.
    fn slot(&mut self, field: &'static str, Section { title, .. }: &Section) -> &mut Node<'static> {
        let index = self.members.iter().position(|(key, _)| key == field).unwrap_or_else(|| {
            self.members.push((field.into(), Node::Null));
            self.spans.push(Spans { key: title.clone(), ..Spans::leaf(title.clone()) });
            self.members.len() - 1
        });
        &mut self.members[index].1
    }

    /// The value of `key` in the object `field`. `None` if the front matter has a field of that name.
    fn entry(
        &mut self,
        field: &'static str,
        key: &'static str,
        section: &Section,
    ) -> Option<&mut Node<'static>> {
        self.stated(field).is_none().then_some(())?;
        let node = self.slot(field, section);
        if *node == Node::Null {
            *node = Node::Object(Vec::new());
        }
        let Node::Object(entries) = node else { return None };
        if entries.iter().all(|(known, _)| known != key) {
            entries.push((key.into(), Node::Null));
        }
        entries.iter_mut().find(|(known, _)| known == key).map(|(_, node)| node)
    }

    fn finish(mut self) -> (Members<'static>, Vec<Spans>) {
        for (field, sections) in std::mem::take(&mut self.lists) {
            self.add_list(field, &sections);
        }
        (self.members, self.spans)
    }

    fn title(&self, section: &Section) -> String {
        single_spaced(&self.cut(&section.title))
    }

    fn prose(&self, span: &Range<usize>) -> String {
        self.whole(&self.cut(span))
    }

    /// Without comments and definitions.
    fn cut(&self, span: &Range<usize>) -> String {
        self.layout.asides.cut(self.text, span)
    }

    /// Trims `markdown`. Each field is rendered by itself, so it is given the definitions of its links and footnotes.
    fn whole(&self, markdown: &str) -> String {
        let blank_lines =
            markdown[..markdown.len() - markdown.trim_start().len()].rfind('\n').map_or(0, |at| at + 1);
        self.layout.asides.definitions.append_to(markdown[blank_lines..].trim_end().replace("\r\n", "\n"))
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
