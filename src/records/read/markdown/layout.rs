//! Finds the parts of a Markdown file. All ranges are bytes of the text that was given, so that
//! a part can be replaced in place.

use std::ops::Range;

use super::blocks::{self, Block, BlockKind, Reference};
use super::headings::{Content, Heading};

pub struct Layout {
    /// The first is the text before any heading, and has no title.
    pub sections: Vec<Section>,
    pub references: Vec<Reference>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Toml,
    Yaml,
}

pub struct FrontMatter {
    pub syntax: Syntax,
    /// The opening `+++` or `---`.
    pub opening: Range<usize>,
    /// The whole lines between that and the closing line; `None` if nothing closes it.
    pub content: Option<Range<usize>>,
    pub end: usize,
}

pub struct Section {
    /// `None` where the title is not a known one.
    pub heading: Option<&'static Heading>,
    pub title: Range<usize>,
    pub level: usize,
    /// From the end of the heading to the start of the next section.
    pub body: Range<usize>,
    pub blocks: Vec<Block>,
}

impl Layout {
    pub fn of(text: &str, headings: &'static [Heading]) -> Self {
        let start = FrontMatter::of(text).map_or(0, |front_matter| front_matter.end);
        let (blocks, references) = blocks::parse(text, start);
        let known =
            |title: &Range<usize>| headings.iter().find(|heading| heading.matches(&text[title.clone()]));
        let levels = blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Heading { level, title } => known(title).map(|_| *level),
            _ => None,
        });
        let top_level = levels.min().unwrap_or(2);

        let mut sections = Vec::new();
        let body = start..text.len();
        let mut open =
            Section { heading: None, title: start..start, level: usize::MAX, body, blocks: Vec::new() };
        for block in blocks {
            match &block.kind {
                BlockKind::Heading { level, title }
                    if known(title).is_some() || *level <= top_level || !open.takes_heading(*level) =>
                {
                    let (heading, body) = (known(title), block.span.end..text.len());
                    open.body.end = block.span.start;
                    sections.push(open);
                    open = Section { heading, title: title.clone(), level: *level, body, blocks: Vec::new() };
                }
                _ => open.blocks.push(block),
            }
        }
        sections.push(open);
        Self { sections, references }
    }
}

impl Section {
    /// Whether an unknown heading of `level` is a part of this section. It ends a list or code.
    fn takes_heading(&self, level: usize) -> bool {
        let is_prose = self.heading.is_none_or(|heading| heading.content == Content::Prose);
        level > self.level && (is_prose || self.blocks.first().is_none_or(Block::is_heading))
    }
}

impl FrontMatter {
    pub fn of(text: &str) -> Option<Self> {
        let start =
            text.len() - text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').len();
        let mut lines = text[start..].split_inclusive('\n');
        let first = lines.next()?;
        let (syntax, closers) = match first.trim_end() {
            "+++" => (Syntax::Toml, ["+++", "+++"]),
            "---" => (Syntax::Yaml, ["---", "..."]),
            _ => return None,
        };
        let (opening, content_start) = (start..start + 3, start + first.len());
        let mut end = content_start;
        for line in lines {
            if closers.contains(&line.trim_end()) {
                return Some(Self {
                    syntax,
                    opening,
                    content: Some(content_start..end),
                    end: end + line.len(),
                });
            }
            end += line.len();
        }
        Some(Self { syntax, opening, content: None, end })
    }
}
