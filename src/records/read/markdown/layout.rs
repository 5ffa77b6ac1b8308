//! Finds the parts of a Markdown file. All ranges are bytes of the text that was given, so that
//! a part can be replaced in place.

use std::ops::Range;

use super::blocks::{self, Asides, Block, BlockKind};
use super::headings::{self, Heading, TitleKind};
use super::translated::TranslatedTitles;
use crate::formats::toml;
use crate::formats::tree::Parsed;
use crate::formats::yaml::{self, Loss};

pub struct Layout {
    /// The first is the text before any heading, and has no title.
    pub sections: Vec<Section>,
    pub asides: Asides,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Toml,
    Yaml,
}

pub struct FrontMatter {
    pub syntax: Notation,
    /// The opening `+++` or `---`.
    pub opening: Range<usize>,
    /// The whole lines between that and the closing line; `None` if nothing closes it.
    pub content: Option<Range<usize>>,
    pub end: usize,
}

pub struct Section {
    /// `None` where the title is not a known one.
    pub heading: Option<&'static Heading>,
    pub title_kind: TitleKind,
    pub role: Role,
    pub title: Range<usize>,
    pub level: usize,
    /// From the end of the heading to the start of the next section.
    pub body: Range<usize>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The text before any heading.
    Start,
    /// The `# Title` of the file, with the introduction under it.
    Title,
    /// A first heading with the known ones under it, such as `## E12` over `### Cause` and `### Fix`.
    Wrapper,
    Part,
}

/// A heading, and where it stands among the others.
struct Outlined {
    level: usize,
    known: Option<(&'static Heading, TitleKind)>,
    parent: Option<usize>,
    known_children: usize,
}

impl Layout {
    pub fn of(text: &str, headings: &'static [Heading]) -> Self {
        Self::with_titles(text, headings, &TranslatedTitles::default())
    }

    pub fn with_titles(text: &str, headings: &'static [Heading], titles: &TranslatedTitles) -> Self {
        let start = FrontMatter::length(text);
        let (blocks, asides) = blocks::parse(text, start);
        let outline = outline(text, &blocks, headings, titles);
        let top_level = outline.iter().filter(|found| found.known.is_some()).map(|found| found.level).min();

        let mut sections = Vec::new();
        let mut open = Section::new(None, Role::Start, start..start, usize::MAX, start..text.len());
        let (mut next, mut opened_by) = (0, None);
        for block in blocks {
            let BlockKind::Heading { title, .. } = &block.kind else {
                open.blocks.push(block);
                continue;
            };
            let (index, found) = (next, &outline[next]);
            next += 1;
            if open.takes(found, found.parent == opened_by, top_level.unwrap_or(usize::MAX)) {
                open.blocks.push(block);
                // With `### Solution` under it, all of `## On Windows` is a part of the solutions.
                let fixes = found
                    .known
                    .filter(|(known, title_kind)| known.is_of_fixes() && *title_kind != TitleKind::Narrower);
                if let (None, Some((fixes, _))) = (open.heading, fixes) {
                    (open.heading, open.title_kind) = (Some(fixes), TitleKind::Narrower);
                }
                continue;
            }
            open.body.end = block.span.start;
            sections.push(open);
            let role = role(&outline, index);
            open = Section::new(found.known, role, title.clone(), found.level, block.span.end..text.len());
            opened_by = Some(index);
        }
        sections.push(open);
        Self { sections, asides }
    }
}

fn outline(
    text: &str,
    blocks: &[Block],
    headings: &'static [Heading],
    titles: &TranslatedTitles,
) -> Vec<Outlined> {
    let (mut outline, mut above) = (Vec::<Outlined>::new(), Vec::<usize>::new());
    for (index, block) in blocks.iter().enumerate() {
        let BlockKind::Heading { level, title } = &block.kind else { continue };
        above.retain(|&other| outline[other].level < *level);
        let (title, parent) = (&text[title.clone()], above.last().copied());
        let known =
            headings::find(title, headings).or_else(|| headings::find_translated(title, headings, titles));
        // Without code, the "Source" under "Connectors" is no excerpt.
        let content = || blocks[index + 1..].iter().take_while(|block| !block.is_heading());
        let is_prose = || content().next().is_some() && content().all(|block| block.code().is_none());
        let known =
            known.filter(|(known, _)| !(known.field == "sourceCode" && parent.is_some() && is_prose()));
        if let (Some((known, _)), Some(parent)) = (known, parent) {
            // `sync` appends the excerpt, under whatever heading comes last.
            outline[parent].known_children += usize::from(known.field != "sourceCode");
        }
        above.push(outline.len());
        outline.push(Outlined { level: *level, known, parent, known_children: 0 });
    }
    outline
}

fn role(outline: &[Outlined], index: usize) -> Role {
    let is_title = || {
        let is_rival =
            |other: &Outlined| other.level == 1 && (other.known.is_some() || other.known_children > 0);
        outline[0].level == 1 && outline[0].known.is_none() && !outline[1..].iter().any(is_rival)
    };
    let is_wrapper = || {
        let is_rival = |other: &Outlined| other.known.is_none() && other.known_children > 0;
        outline[index].known.is_none()
            && outline[index].known_children > 1
            && !outline[index + 1..].iter().any(is_rival)
    };
    match index {
        0 if is_title() => Role::Title,
        0 if is_wrapper() => Role::Wrapper,
        1 if is_title() && is_wrapper() => Role::Wrapper,
        _ => Role::Part,
    }
}

impl Section {
    fn new(
        known: Option<(&'static Heading, TitleKind)>,
        role: Role,
        title: Range<usize>,
        level: usize,
        body: Range<usize>,
    ) -> Self {
        let (heading, title_kind) =
            (known.map(|known| known.0), known.map_or(TitleKind::Synonym, |known| known.1));
        Self { heading, title_kind, role, title, level, body, blocks: Vec::new() }
    }

    /// Whether `found` is a sub-heading that stays in this section. `top_level` is that of the highest known heading.
    fn takes(&self, found: &Outlined, is_child: bool, top_level: usize) -> bool {
        let is_excerpt = |heading: &Heading| heading.field == "sourceCode";
        match (self.heading, found.known) {
            _ if found.level <= self.level => false,
            (_, Some((inner, _))) if is_excerpt(inner) => false,
            (_, known) if self.role != Role::Part => known.is_none() && found.level > top_level,
            (Some(own), _) if is_excerpt(own) => {
                found.known.is_none() && self.blocks.first().is_none_or(Block::is_heading)
            }
            // As on the page, `### Example fix` may stand under `## Solutions`.
            (Some(own), Some((inner, title_kind)))
                if is_child && own.field != inner.field && !self.holds_fixes() =>
            {
                title_kind != TitleKind::Own && own.field != "documentation"
            }
            _ => true,
        }
    }

    fn holds_fixes(&self) -> bool {
        self.title_kind == TitleKind::Narrower && self.heading.is_some_and(Heading::is_of_fixes)
    }
}

impl Notation {
    /// Parses the part `content` of `text`.
    pub fn parse(self, text: &str, content: Range<usize>) -> Parsed<'static> {
        match self {
            Self::Toml => toml::parse(text, content),
            Self::Yaml => yaml::parse(text, content, Loss::Refuse),
        }
    }
}

impl FrontMatter {
    /// Where the body of `text` starts.
    pub fn length(text: &str) -> usize {
        Self::of(text).map_or(0, |front_matter| front_matter.end)
    }

    pub fn of(text: &str) -> Option<Self> {
        let start =
            text.len() - text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').len();
        let mut lines = text[start..].split_inclusive('\n');
        let first = lines.next()?;
        let (syntax, closers) = match first.trim_end() {
            "+++" => (Notation::Toml, ["+++", "+++"]),
            "---" => (Notation::Yaml, ["---", "..."]),
            _ => return None,
        };
        let (opening, content_start) = (start..start + 3, start + first.len());
        let mut end = content_start;
        for line in lines {
            if closers.contains(&line.trim_end()) {
                let content = Some(content_start..end);
                return Some(Self { syntax, opening, content, end: end + line.len() });
            }
            end += line.len();
        }
        Some(Self { syntax, opening, content: None, end })
    }
}
