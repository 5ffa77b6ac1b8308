//! Finds one's way in an OpenAPI description, also along `$ref`.

use percent_encoding::percent_decode_str;

use crate::formats::tree::{Node, Spans};

/// References may form a circle.
const MAX_HOPS: usize = 16;

/// A value, with its place in the file and the document that its references start from.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: &'a Node<'a>,
    pub spans: &'a Spans,
    root: (&'a Node<'a>, &'a Spans),
}

impl<'a> Place<'a> {
    pub fn root(node: &'a Node<'a>, spans: &'a Spans) -> Self {
        Self { node, spans, root: (node, spans) }
    }

    /// Its offset in the file.
    pub fn at(self) -> usize {
        if self.spans.key.is_empty() { self.spans.value.start } else { self.spans.key.start }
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

    /// What it refers to, or else itself. `None` where that is not in this file.
    pub fn resolved(mut self) -> Option<Self> {
        for _ in 0..MAX_HOPS {
            let Some(target) = self.text("$ref") else { return Some(self) };
            let mut steps = target.strip_prefix("#/")?.split('/');
            self = steps.try_fold(Self::root(self.root.0, self.root.1), |place, step| {
                let step = percent_decode_str(step).decode_utf8_lossy().replace("~1", "/").replace("~0", "~");
                place.get(&step).or_else(|| place.items().nth(step.parse().ok()?))
            })?;
        }
        None
    }
}
