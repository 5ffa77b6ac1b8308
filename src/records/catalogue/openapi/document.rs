//! Finds one's way in an OpenAPI description, also along `$ref`.

use percent_encoding::percent_decode_str;

use super::files::{File, NO_FILE, Obstacle};
use crate::formats::tree::{Node, Spans};

/// References may form a circle.
const MAX_HOPS: usize = 16;

/// A value, with its place among the files of the description.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: &'a Node<'a>,
    pub spans: &'a Spans,
    files: &'a [File<'a>],
    file: usize,
    /// The offset in the first file of the reference that led out of it.
    left_at: usize,
}

impl<'a> Place<'a> {
    pub fn root(files: &'a [File<'a>]) -> Self {
        Self { node: &files[0].node, spans: &files[0].spans, files, file: 0, left_at: 0 }
    }

    /// Its file, and its offset in that.
    pub fn at(self) -> (usize, usize) {
        (self.file, if self.spans.key.is_empty() { self.spans.value.start } else { self.spans.key.start })
    }

    /// Its offset in the first file, or that of the reference that led to it.
    pub fn in_first_file(self) -> usize {
        if self.file == 0 { self.at().1 } else { self.left_at }
    }

    pub fn file_text(self) -> &'a str {
        &self.files[self.file].text
    }

    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let members = if let Node::Object(members) = self.node { &members[..] } else { &[] };
        let spans = &self.spans.children;
        members.iter().zip(spans).map(move |((key, node), spans)| (&**key, Self { node, spans, ..self }))
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = if let Node::List(items) = self.node { &items[..] } else { &[] };
        items.iter().zip(&self.spans.children).map(move |(node, spans)| Self { node, spans, ..self })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.get(key)?.node.as_text()
    }

    /// A text or a number.
    pub fn scalar(self) -> Option<String> {
        match self.node {
            Node::Number(number) => Some(number.to_string()),
            node => node.as_text().map(str::to_owned),
        }
    }

    /// What it refers to, or else itself. `None` where that was not found.
    pub fn resolved(self) -> Option<Self> {
        self.target().ok()
    }

    pub fn target(self) -> Result<Self, Obstacle> {
        self.follow(&mut { MAX_HOPS })
    }

    fn follow(mut self, hops: &mut usize) -> Result<Self, Obstacle> {
        const NO_PART: Obstacle = "a file has no such part";
        while let Some(target) = self.text("$ref") {
            *hops = hops.checked_sub(1).ok_or("references form a circle")?;
            let (path, pointer) = target.split_once('#').unwrap_or((target, ""));
            let file = if path.is_empty() {
                self.file
            } else {
                (*self.files[self.file].links.get(path).ok_or(NO_FILE)?)?
            };
            let File { node, spans, .. } = &self.files[file];
            let top = Self { node, spans, file, left_at: self.in_first_file(), ..self };
            let steps = pointer.strip_prefix('/').or(pointer.is_empty().then_some("")).ok_or(NO_PART)?;
            self = steps.split_terminator('/').try_fold(top, |place, step| {
                let step = percent_decode_str(step).decode_utf8_lossy().replace("~1", "/").replace("~0", "~");
                let child = |place: Self| place.get(&step).or_else(|| place.items().nth(step.parse().ok()?));
                // A whole section on the way, such as `responses`, may be a reference itself.
                child(place).map_or_else(|| child(place.follow(hops)?).ok_or(NO_PART), Ok)
            })?;
        }
        Ok(self)
    }
}
