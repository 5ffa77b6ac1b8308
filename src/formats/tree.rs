//! What JSON, TOML and YAML are all parsed into. Unlike a `serde_json::Value`, it keeps the order
//! of keys and their repeats, so that a value can be found again in the file by its position.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

pub type Parsed<'a> = Result<(Node<'a>, Spans), super::Fault>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Node<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    /// An unquoted YAML scalar. Its field decides its type, so a commit such as `0012e45` stays text.
    Plain(String),
    List(Vec<Node<'a>>),
    Object(Members<'a>),
}

pub type Members<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

impl Node<'_> {
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Plain(text) => Some(text),
            _ => None,
        }
    }

    pub fn into_owned(self) -> Node<'static> {
        match self {
            Self::Null => Node::Null,
            Self::Bool(value) => Node::Bool(value),
            Self::Number(number) => Node::Number(number),
            Self::Text(text) => text.into_owned().into(),
            Self::Plain(text) => Node::Plain(text),
            Self::List(items) => Node::List(items.into_iter().map(Self::into_owned).collect()),
            Self::Object(members) => Node::Object(
                members
                    .into_iter()
                    .map(|(key, value)| (key.into_owned().into(), value.into_owned()))
                    .collect(),
            ),
        }
    }

    /// A few words for a diagnostic.
    pub fn describe(&self) -> String {
        match self {
            Self::List(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
            _ => match self.as_text() {
                Some(text) if text.chars().nth(40).is_some() => format!("\"{text:.40}…\""),
                Some(text) => format!("\"{text}\""),
                None => Value::from(self.clone()).to_string(),
            },
        }
    }

    /// Whether this is one of the ways to write that there is no value.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Null => true,
            Self::List(items) => items.is_empty(),
            _ => self.as_text().is_some_and(|text| text.trim_start().is_empty()),
        }
    }
}

impl From<String> for Node<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Node<'_>> for Value {
    fn from(node: Node) -> Self {
        match node {
            Node::Null => Self::Null,
            Node::Bool(value) => value.into(),
            Node::Number(number) => number.into(),
            Node::Text(text) => text.into(),
            Node::Plain(text) => match serde_json::from_str(&text.to_lowercase()) {
                Ok(value @ (Self::Bool(_) | Self::Number(_))) => value,
                _ => text.into(),
            },
            Node::List(items) => items.into_iter().collect(),
            Node::Object(members) => members.into_iter().collect(),
        }
    }
}

/// Where a node stands in its text. `children` has the order of the node's items or members.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    /// Empty but for a member of an object.
    pub key: Range<usize>,
    pub value: Range<usize>,
    pub children: Vec<Spans>,
}

impl Spans {
    pub fn leaf(value: Range<usize>) -> Self {
        Self { value, ..Self::default() }
    }

    /// The spans at the end of `path`, or of the last node on it that has any.
    pub fn descend(&self, path: &[usize]) -> &Self {
        match path.split_first() {
            Some((&index, rest)) => self.children.get(index).map_or(self, |child| child.descend(rest)),
            None => self,
        }
    }
}

impl<'de> Deserialize<'de> for Node<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

/// serde borrows a `Cow` only where it is a field.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Node::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Node::Number(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Node::Number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Number::from_f64(value).map_or(Node::Null, Node::Number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.to_owned().into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((Key(key), node)) = object.next_entry()? {
            members.push((key, node));
        }
        Ok(Node::Object(members))
    }
}
