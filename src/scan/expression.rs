//! Reads the message that an expression makes: literals joined and decoded, format calls looked
//! into, variables followed, and a placeholder for all else.
//!
//! No input makes this recurse deeper than [`MAX_STEPS`].

use std::cell::Cell;
use std::collections::HashMap;

use tree_sitter::{Node, Query};

use super::escape::{self, Decoded};
use super::member::Members;
use super::message_text::{self, PLACEHOLDER};
use super::pattern::Match;

/// How many wrappers, choices and variables are followed for one message.
const MAX_STEPS: u32 = 64;

pub struct Message<'a> {
    pub text: String,
    /// The arm or the argument that holds it, where it is one of several errors in a statement.
    pub place: Option<Node<'a>>,
}

impl<'a> Message<'a> {
    fn placed(self, node: Node<'a>) -> Self {
        Self { place: self.place.or(Some(node)), ..self }
    }
}

pub struct Reader<'a> {
    forms: &'a Query,
    text: &'a str,
    /// The matches that give each variable a value, in the order of the file.
    assignments: HashMap<&'a str, Vec<&'a Match<'a>>>,
    members: Members<'a>,
    steps_left: Cell<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(forms: &'a Query, text: &'a str, whole_file: &'a [Match<'a>]) -> Self {
        let mut assignments: HashMap<_, Vec<_>> = HashMap::new();
        for found in whole_file {
            if let Some(variable) = found.node("variable") {
                // A parameter may be captured with its type and its default.
                let name =
                    text.get(variable.byte_range()).and_then(|code| code.split([':', '=', '?']).next());
                assignments.entry(name.unwrap_or("").trim()).or_default().push(found);
            }
        }
        for list in assignments.values_mut() {
            list.sort_by_key(|found| assignment_end(found));
        }
        Self { forms, text, assignments, members: Members::new(text, whole_file), steps_left: Cell::new(0) }
    }

    pub fn source(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or("")
    }

    /// The messages that `node` can make: several where it chooses between literals.
    pub fn messages(&self, node: Node<'a>) -> Vec<Message<'a>> {
        self.steps_left.set(MAX_STEPS);
        let mut messages = self.read(node);
        messages.retain(|message| message_text::has_literal_text(&message.text));
        messages
    }

    /// The messages of the one argument in `list` that is the message, not counting the first `after`.
    pub fn messages_among(&self, list: Node<'a>, after: usize) -> Vec<Message<'a>> {
        let arguments = arguments(list);
        let mut texts = Vec::new();
        for &argument in arguments.iter().skip(after) {
            let messages = self.messages(argument);
            match self.form(argument).and_then(|form| form.node("keyword")) {
                Some(keyword) if message_text::is_message_keyword(self.source(keyword)) => {
                    return messages;
                }
                _ if messages.is_empty() => {}
                keyword => texts.push((messages, keyword.is_none(), argument == arguments[0])),
            }
        }
        let sentence = texts
            .iter()
            .position(|(messages, ..)| messages.iter().any(|m| message_text::is_sentence(&m.text)));
        // One word among many arguments is likelier a name or a code than the message.
        let word = matches!(texts[..], [(_, true, is_first)] if is_first || arguments.len() <= 2);
        sentence.or(word.then_some(0)).map(|index| texts.swap_remove(index).0).unwrap_or_default()
    }

    /// The sentences in `list` after its first, as in `Error("while reading a key", at, "found a tab")`.
    pub fn further_messages(&self, list: Node<'a>) -> Vec<Message<'a>> {
        let mut sentences = Vec::new();
        for argument in arguments(list) {
            let form = self.form(argument);
            if form.as_ref().is_none_or(|form| form.has("keyword")) {
                continue;
            }
            let mut messages = self.messages(argument);
            messages.retain(|message| message_text::is_sentence(&message.text));
            let is_formatted = form.is_some_and(|form| form.has("message") && !form.has("otherwise"));
            let is_template =
                !is_formatted && messages.iter().any(|message| message_text::takes_values(&message.text));
            if !messages.is_empty() {
                sentences.push(messages.into_iter().map(move |message| message.placed(argument)));
            }
            // What follows a template only fills it.
            if is_template {
                break;
            }
        }
        sentences
            .into_iter()
            .skip(1)
            .flatten()
            .filter(|message| message_text::stands_alone(&message.text))
            .collect()
    }

    /// The part that `node` has in a message. Of two patterns the later wins, as the more specific.
    fn form(&self, node: Node<'a>) -> Option<Match<'a>> {
        let forms = Match::at(self.forms, node, self.text).into_iter();
        forms.filter(|form| !form.has("scope") && !form.has("block")).max_by_key(|form| form.pattern)
    }

    fn take_step(&self) -> bool {
        self.steps_left.replace(self.steps_left.get().saturating_sub(1)) > 0
    }

    fn read(&self, node: Node<'a>) -> Vec<Message<'a>> {
        let Some(form) = self.form(node) else { return Vec::new() };
        // A literal costs no step, since a choice may have hundreds.
        if !form.has("string") && !self.take_step() {
            Vec::new()
        } else if form.has("name") {
            self.value(node, node.start_byte())
        } else if form.has("property") {
            self.member_value(&form).map_or_else(Vec::new, |value| self.read(value))
        } else if let Some(arms) = form.node("arms") {
            let values = operands(arms).into_iter().filter_map(|arm| self.form(arm)?.node("message"));
            values
                .flat_map(|value| self.read(value).into_iter().map(move |message| message.placed(value)))
                .collect()
        } else if form.has("message") {
            let choices = [form.node("message"), form.node("otherwise")];
            let mut messages: Vec<_> =
                choices.into_iter().flatten().flat_map(|choice| self.read(choice)).collect();
            if form.is("apostrophes-quote") {
                messages.iter_mut().for_each(|message| message.text = escape::without_quoting(&message.text));
            }
            messages
        } else {
            vec![Message { text: self.joined(node), place: None }]
        }
    }

    /// `node` as one message. Chains of `+` can be thousands deep, so this keeps its own stack.
    fn joined(&self, node: Node<'a>) -> String {
        let mut message = String::new();
        let mut follows_expression = false;
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let form = self.form(node).filter(|form| !form.has("otherwise"));
            let capture = |name| form.as_ref().and_then(|form| form.node(name));
            if let Some(join) = capture("join") {
                let pieces =
                    operands(join).into_iter().rev().flat_map(|piece| [capture("separator"), Some(piece)]);
                pending.extend(pieces.skip(1).flatten());
            } else if let Some(suffix) = capture("suffix") {
                pending.extend([Some(suffix), capture("prefix")].into_iter().flatten());
            } else if let Some(inner) = capture("message") {
                if form.is_some_and(|form| form.is("apostrophes-quote")) && self.take_step() {
                    message.push_str(&escape::without_quoting(&self.joined(inner)));
                    follows_expression = message.ends_with(PLACEHOLDER);
                } else {
                    pending.push(inner);
                }
            } else if let Some(literal) = form.and_then(|form| self.literal(node, &form)) {
                follows_expression &= literal.is_empty();
                message.push_str(&literal);
            } else if !std::mem::replace(&mut follows_expression, true) {
                message.push_str(PLACEHOLDER);
            }
        }
        message
    }

    fn literal(&self, node: Node<'a>, form: &Match) -> Option<String> {
        let mut decoded = Decoded::default();
        if form.has("character") {
            decoded.push_escaped(self.source(node).strip_prefix('\'')?.strip_suffix('\'')?);
        } else if form.has("text_block") {
            decoded.push_escaped(&unindented(self.source(node).strip_suffix(r#"""""#)?));
        } else {
            let mut is_continued = false;
            for piece in self.pieces(form.node("string")?) {
                match piece {
                    Piece::Text(text) if is_continued => decoded.push_text(text.trim_start()),
                    Piece::Text(text) => decoded.push_text(text),
                    Piece::Escape(escape) => decoded.push_escape(escape),
                }
                is_continued = matches!(piece, Piece::Escape("\\\n")) && form.is("continuation-trims");
            }
        }
        Some(decoded.finish())
    }

    /// What is between a string's quotes. Grammars put escapes either beside the text or inside it.
    fn pieces(&self, string: Node<'a>) -> Vec<Piece<'a>> {
        let is_escape = |node: &Node<'a>| self.form(*node).is_some_and(|form| form.has("escape"));
        let mut pieces = Vec::new();
        for child in operands(string) {
            let Some(form) = self.form(child) else { continue };
            let source = self.source(child);
            if form.has("text") {
                let mut start = child.start_byte();
                for escape in operands(child).into_iter().filter(is_escape) {
                    pieces.push(Piece::Text(self.text.get(start..escape.start_byte()).unwrap_or("")));
                    pieces.push(Piece::Escape(self.source(escape)));
                    start = escape.end_byte();
                }
                pieces.push(Piece::Text(self.text.get(start..child.end_byte()).unwrap_or("")));
            } else if form.has("interpolation") {
                let is_placeholder = message_text::placeholders(source).next() == Some(source);
                pieces.push(Piece::Text(if is_placeholder { source } else { PLACEHOLDER }));
            } else if form.has("escape") {
                pieces.push(Piece::Escape(source));
            }
        }
        pieces
    }

    /// What the variable `name` can hold at the byte `at`, as far as its file shows.
    fn value(&self, name: Node<'a>, at: usize) -> Vec<Message<'a>> {
        let all = self.assignments.get(self.source(name)).map_or(&[][..], Vec::as_slice);
        let earlier = match all {
            // A constant may be declared below its use.
            [_] if at == name.start_byte() => all,
            _ => &all[..all.partition_point(|found| assignment_end(found) <= at)],
        };
        let Some(last) = earlier.last().filter(|_| self.take_step()) else { return Vec::new() };
        let Some(variable) = last.node("variable") else { return Vec::new() };
        match (self.reach(variable, name), last.node("appended")) {
            (Reach::Never, _) => Vec::new(),
            (Reach::Always, None) => last.node("value").map_or_else(Vec::new, |value| self.read(value)),
            (Reach::Branch(statement), None) => {
                let branches = earlier.iter().filter(|found| assignment_end(found) > statement.start_byte());
                let values: Option<Vec<_>> = branches.map(|found| found.node("value")).collect();
                values.into_iter().flatten().flat_map(|value| self.read(value)).collect()
            }
            (reach, Some(appended)) => {
                let end = if reach == Reach::Always { self.joined(appended) } else { PLACEHOLDER.to_owned() };
                let is_repeat = |start: &str| start.ends_with(PLACEHOLDER) && end == PLACEHOLDER;
                let mut starts = self.value(name, variable.start_byte());
                starts
                    .iter_mut()
                    .filter(|start| !is_repeat(&start.text))
                    .for_each(|start| start.text += &end);
                starts
            }
        }
    }

    fn member_value(&self, access: &Match<'a>) -> Option<Node<'a>> {
        let member = self.members.declaration(access)?;
        let (owner, used) = (member.node("owner")?, access.node("property")?);
        // Where the owner is a variable, another one may have its name.
        let is_in_sight = match self.assignments.get(self.source(owner)).map(Vec::as_slice) {
            None => true,
            Some([only]) => only.node("variable") == Some(owner) && self.reach(owner, used) == Reach::Always,
            Some(_) => false,
        };
        member.node("value").filter(|_| is_in_sight)
    }

    fn reach(&self, assigned: Node<'a>, used: Node<'a>) -> Reach<'a> {
        let (mut node, mut is_in_branch) = (assigned, false);
        for parent in std::iter::successors(assigned.parent(), Node::parent).take(MAX_STEPS as usize) {
            if parent.byte_range().contains(&used.start_byte()) {
                // One arm of an `if` tells nothing of another.
                let is_block = Match::at(self.forms, parent, self.text).iter().any(|form| form.has("block"));
                return match (is_in_branch, is_block && node.end_byte() <= used.start_byte()) {
                    (false, _) => Reach::Always,
                    (true, true) => Reach::Branch(node),
                    (true, false) => Reach::Never,
                };
            }
            let forms = Match::at(self.forms, parent, self.text);
            if forms.iter().any(|form| form.has("scope")) {
                break;
            }
            is_in_branch |= forms.iter().any(|form| form.has("block"));
            node = parent;
        }
        Reach::Never
    }
}

/// Whether an assignment has been made when its variable is used.
#[derive(Clone, Copy, PartialEq)]
enum Reach<'a> {
    Always,
    /// It is in one branch of this earlier statement.
    Branch(Node<'a>),
    Never,
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a str),
    Escape(&'a str),
}

fn assignment_end(assignment: &Match) -> usize {
    let last = ["value", "appended", "variable"].into_iter().find_map(|name| assignment.node(name));
    last.map_or(0, |node| node.end_byte())
}

/// The named children of `node`, but for comments.
fn operands(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The first named node after each comma, which is the whole argument in all but a list of tokens.
fn arguments(list: Node) -> Vec<Node> {
    let children: Vec<Node> = list.children(&mut list.walk()).filter(|child| !child.is_extra()).collect();
    let groups = children.split(|child| child.kind() == ",");
    groups.filter_map(|group| group.iter().copied().find(Node::is_named)).collect()
}

/// The lines of a text block after its opening, without the indentation that they share.
/// The line of the closing quotes counts even if nothing else is on it.
fn unindented(block: &str) -> String {
    let lines: Vec<&str> = block.split('\n').skip(1).collect();
    let counted = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last());
    let indent =
        counted.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    lines.iter().map(|line| line.get(indent..).unwrap_or("").trim_end()).collect::<Vec<_>>().join("\n")
}
