//! A document as its sections, each a heading with blocks of plain text. Of the markup, only code spans stay.

use foldhash::HashMap;

use super::files;
use crate::formats::rst;
use crate::markdown::{self, Kind, Node};
use crate::records::catalogue::{autorefs, mdx};
use crate::text::{self, single_spaced};

#[derive(Default)]
pub struct Section {
    pub title: Option<String>,
    /// By which a link names the heading.
    pub id: Option<String>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub shape: Shape,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Paragraph,
    /// The first paragraph of an item of a list.
    Item,
    /// Its cells have [`CELL_BREAK`] between them.
    Row,
    /// A fence that names no programming language.
    Output,
    Code,
}

pub const CELL_BREAK: &str = " — ";
/// Guides part what they say of one problem under these headings, which so start no section of their own.
const PART_HEADINGS: [&str; 8] =
    ["symptom", "problem", "cause", "reason", "solution", "fix", "resolution", "workaround"];
const OUTPUT_LANGUAGES: [&str; 12] =
    ["", "text", "txt", "plain", "plaintext", "none", "console", "log", "sh", "bash", "shell", "pytb"];

/// None of a draft, and none of those that list a release's changes.
pub fn of(path: &str, file: &str) -> Vec<Section> {
    let front_matter = ["---\n", "+++\n"].iter().find_map(|fence| {
        let rest = file.strip_prefix(fence)?;
        Some(&file[..rest.find(&format!("\n{fence}"))? + 2 * fence.len() + 1])
    });
    let stated = |key: &str| {
        let value = front_matter?
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim_start().strip_prefix([':', '=']))?;
        Some(value.trim().trim_matches(['"', '\'']))
    };
    if stated("draft") == Some("true")
        || stated("published") == Some("false")
        || stated("unlisted") == Some("true")
    {
        return Vec::new();
    }
    // To Sphinx, a `!` before a name only turns off its link.
    let markdown = match path.ends_with(".rst") {
        true => rst::to_markdown(file).markdown.replace(" `!", " `"),
        false => mdx::as_markdown(path.as_ref(), file, front_matter.map_or(0, str::len), &mut Vec::new()),
    };
    let first = Section { title: stated("title").map(str::to_owned), ..Section::default() };
    let mut reader = Reader { sections: vec![first], ids: HashMap::default(), level: 0, skipped_level: None };
    reader.read(&markdown::parse(&autorefs::as_text(&markdown)).nodes, Shape::Paragraph);
    reader.sections
}

struct Reader {
    sections: Vec<Section>,
    /// How many headings had each id, since a forge numbers the later ones.
    ids: HashMap<String, usize>,
    /// Of the last section's heading.
    level: usize,
    /// Of the release's heading below which the reader is.
    skipped_level: Option<usize>,
}

impl Reader {
    /// `shape` is that of the first run of text.
    fn read(&mut self, nodes: &[Node], mut shape: Shape) {
        for run in nodes.chunk_by(|a, b| !a.is_block() && !b.is_block()) {
            match &run[0] {
                Node::Fence(fence) => {
                    let is_output = OUTPUT_LANGUAGES.contains(&fence.language.as_deref().unwrap_or(""));
                    self.add(if is_output { Shape::Output } else { Shape::Code }, fence.code.clone());
                }
                Node::Typed(_) | Node::Parent(Kind::Footnote(_), _) => {}
                Node::Parent(Kind::Heading { level, .. }, content) => self.start(*level, content),
                Node::Parent(Kind::Element { name: "tr", .. }, cells) => {
                    let cells = cells.chunks(1).map(inline).filter(|cell| cell.contains(char::is_alphabetic));
                    self.add(Shape::Row, cells.collect::<Vec<_>>().join(CELL_BREAK));
                }
                Node::Parent(Kind::Element { name: "li", .. }, content) => self.read(content, Shape::Item),
                block @ Node::Parent(_, content) if block.is_block() => self.read(content, shape),
                _ if inline(run).is_empty() => continue,
                _ => self.add(shape, inline(run)),
            }
            shape = Shape::Paragraph;
        }
    }

    fn start(&mut self, level: usize, content: &[Node]) {
        let title = markdown::plain(content);
        let id = markdown::heading_id(&title);
        let earlier = *self.ids.entry(id.clone()).and_modify(|count| *count += 1).or_default();
        if level > self.level && PART_HEADINGS.contains(&id.trim_end_matches('s')) {
            return;
        }
        self.level = level;
        let outer = self.skipped_level.filter(|skipped| *skipped < level);
        self.skipped_level = outer.or(files::is_release_heading(&title).then_some(level));
        let id = if earlier == 0 { id } else { format!("{id}-{earlier}") };
        self.sections.push(Section {
            title: Some(inline(content)).filter(|it| !it.is_empty()),
            id: Some(id),
            blocks: Vec::new(),
        });
    }

    fn add(&mut self, shape: Shape, text: String) {
        if let (Some(section), None) = (self.sections.last_mut(), self.skipped_level) {
            section.blocks.push(Block { shape, text });
        }
    }
}

fn inline(nodes: &[Node]) -> String {
    let mut line = String::new();
    markdown::walk(nodes, &mut |node| match node {
        Node::Text(words) => line.push_str(words),
        Node::Code(code) => line.push_str(&text::as_code(code)),
        Node::Parent(..) if node.is_block() || node.children_of("br").is_some() => line.push(' '),
        _ => {}
    });
    // The tags of GitBook, Jekyll and Hugo.
    for (open, close) in [("{{%", "%}}"), ("{{<", ">}}"), ("{%", "%}")] {
        while let Some((before, after)) =
            line.split_once(open).filter(|(before, _)| before.matches('`').count() % 2 == 0)
            && let Some((_, after)) = after.split_once(close)
        {
            line = [before, after].concat();
        }
    }
    single_spaced(&line)
}
