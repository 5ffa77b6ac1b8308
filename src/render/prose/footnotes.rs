//! The footnotes of one page, numbered in the order of their first mention.

use foldhash::HashMap;

use super::writer::Writer;
use super::{Opening, Prose};
use crate::markdown::{self, Kind, Node};
use crate::render::html::Html;

#[derive(Default)]
pub struct Footnotes {
    notes: Vec<Note>,
    /// The note that each label stands for in the text being written.
    by_label: HashMap<String, usize>,
    /// Indexes of `notes`, in the order of their numbers.
    numbered: Vec<usize>,
}

struct Note {
    content: Vec<Node>,
    words: String,
    mention: Option<Mention>,
}

#[derive(Clone)]
struct Mention {
    number: usize,
    note_id: String,
    first_mention_id: String,
}

impl Footnotes {
    /// Each field has its own copy of the definitions that it uses. Equal ones are one note.
    pub fn take_definitions(&mut self, nodes: &mut Vec<Node>) {
        for node in nodes.iter_mut() {
            if let Node::Parent(_, children) = node {
                self.take_definitions(children);
            }
        }
        for node in nodes.extract_if(.., |node| matches!(node, Node::Parent(Kind::Footnote(_), _))) {
            let Node::Parent(Kind::Footnote(label), content) = node else { continue };
            let words = markdown::plain(&content);
            if self.by_label.get(&label).is_none_or(|&known| self.notes[known].words != words) {
                self.by_label.insert(label, self.notes.len());
                self.notes.push(Note { content, words, mention: None });
            }
        }
    }
}

/// The raised number that leads to the note `label`.
pub fn reference(prose: &Prose, label: &str) -> Html {
    let Footnotes { notes, by_label, numbered } = &mut *prose.footnotes.borrow_mut();
    let Some(&index) = by_label.get(label) else { return Html::text(&format!("[^{label}]")) };
    let is_first = notes[index].mention.is_none();
    let mention = notes[index].mention.get_or_insert_with(|| {
        numbered.push(index);
        let (number, mut ids) = (numbered.len(), prose.ids.borrow_mut());
        Mention {
            number,
            note_id: ids.claim(&format!("fn-{number}")),
            first_mention_id: ids.claim(&format!("fnref-{number}")),
        }
    });
    let mut html = Html::default();
    html.push_markup("<sup class=\"footnote\"><a");
    html.push_named_attribute("href", &format!("#{}", mention.note_id));
    if is_first {
        html.push_named_attribute("id", &mention.first_mention_id);
    }
    html.push_markup(">");
    html.push_number(mention.number as u64);
    html.push_markup("</a></sup>");
    html
}

/// Notes that nothing mentions come last.
pub fn list(prose: &Prose) -> Option<Html> {
    let count = Some(prose.footnotes.borrow().notes.len()).filter(|count| *count > 0)?;
    let mut html = Html::default();
    html.push_markup("<ol class=\"footnotes\">\n");
    // Writing a note may number others, which it mentions.
    for position in 0..count {
        let (content, mention) = {
            let Footnotes { notes, numbered, .. } = &mut *prose.footnotes.borrow_mut();
            let Some(&index) = numbered.get(position) else { break };
            (std::mem::take(&mut notes[index].content), notes[index].mention.clone())
        };
        push_note(&mut html, prose, &content, mention);
    }
    let rest = prose.footnotes.take().notes;
    for note in rest.iter().filter(|note| note.mention.is_none()) {
        push_note(&mut html, prose, &note.content, None);
    }
    html.push_markup("</ol>\n");
    Some(html)
}

fn push_note(html: &mut Html, prose: &Prose, content: &[Node], mention: Option<Mention>) {
    html.push_markup("<li");
    if let Some(mention) = &mention {
        html.push_named_attribute("id", &mention.note_id);
    }
    html.push_markup(">");
    html.push(&Writer::new(prose, prose.heading_level()).write(content, Opening::Bare));
    if let Some(Mention { number, first_mention_id, .. }) = mention {
        html.push_markup(" <a");
        html.push_named_attribute("href", &format!("#{first_mention_id}"));
        html.push_named_attribute(
            "aria-label",
            &prose.site.strings.back_to_mention.with("number", number).text(),
        );
        html.push_markup(">↩\u{fe0e}</a>");
    }
    html.push_markup("</li>\n");
}
