//! Finds the throw sites in one file, by its language's query.

use std::collections::HashSet;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::expression::{Message, Reader};
use super::languages::Syntax;
use super::message_text;
use super::pattern::Match;
use crate::model::CodeFacts;

/// No one reads a longer message, and a record has a limit of its own.
const MAX_MESSAGE_LENGTH: usize = 8 * 1024;

const MAX_LOOSE_TOKENS: u32 = 10_000;

/// A place in a file that makes an error with a message.
#[derive(Clone, Debug)]
pub struct ThrowSite {
    /// Lines count from 1.
    pub line: u32,
    /// The line on which the arguments end.
    pub last_line: u32,
    pub message: String,
    /// As users see it in logs.
    pub code: Option<String>,
    pub facts: CodeFacts,
    pub class: Option<String>,
    pub error_type: Option<String>,
}

impl ThrowSite {
    pub fn spans(&self, line: u32) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}

pub struct Parsed {
    /// In the order of their lines.
    pub sites: Vec<ThrowSite>,
    /// The first line that the grammar could not read. Sites around it are still found.
    pub unreadable_line: Option<u32>,
}

pub fn find(syntax: &Syntax, text: &str) -> Parsed {
    let Some(tree) = parse(syntax, text).filter(|tree| !has_long_error_run(tree)) else {
        return Parsed { sites: Vec::new(), unreadable_line: Some(1) };
    };
    let mut matches = Match::all(&syntax.whole_file, tree.root_node(), text);
    matches.sort_by_key(|found| found.pattern);
    let reader = Reader::new(&syntax.forms, text, &matches);
    let error_classes: HashSet<_> =
        matches.iter().filter_map(|found| class_name(found.text("error_class", text)?)).collect();
    let class_of = |found: &Match| class_name(found.text("class", text)?);
    let holds = |found: &&Match| {
        !found.is("error-class") || class_of(found).is_some_and(|class| error_classes.contains(class))
    };
    let regions = |capture| -> Vec<_> {
        matches
            .iter()
            .filter(holds)
            .filter_map(|found| Some((found.node(capture)?.byte_range(), found)))
            .collect()
    };
    let (skipped, contexts, loggers) = (regions("skip"), regions("context"), regions("logger"));

    let mut sites = Vec::new();
    // Several patterns may fit one call. The first of them decides.
    let mut seen = HashSet::new();
    let mut classes_with_template = HashSet::new();
    for found in matches.iter().filter(holds) {
        let Some(start) = found.node("site") else { continue };
        let Some(argument) = found.node("message").or(found.node("arguments")) else { continue };
        let at = start.start_byte();
        let context = found.is("in-context").then(|| contexts.iter().find(|(range, _)| range.contains(&at)));
        if matches!(context, Some(None))
            || skipped.iter().any(|(range, _)| range.contains(&at))
            || found.is("helper") && loggers.iter().any(|(range, _)| range.contains(&at))
            || argument.has_error()
            || !seen.insert(argument.id())
        {
            continue;
        }
        let class =
            class_of(context.flatten().map_or(found, |(_, context)| context)).or(found.property("class"));
        for Message { text, place } in messages(&reader, found, argument) {
            if context.is_some() && message_text::placeholders(&text).next().is_some() {
                classes_with_template.extend(class);
            }
            sites.push(ThrowSite {
                line: line_of(place.unwrap_or(start)),
                last_line: place.unwrap_or(argument).end_position().row as u32 + 1,
                message: text,
                code: None,
                facts: CodeFacts::default(),
                class: class.map(str::to_owned),
                error_type: Some(found.property("type").unwrap_or("exception").to_owned()),
            });
        }
    }
    // A word that is given to such a class is only a value in its message.
    sites.retain(|site| {
        site.class.as_deref().is_none_or(|class| !classes_with_template.contains(class))
            || message_text::is_sentence(&site.message)
    });
    sites.sort_by_key(|site| site.line);
    Parsed { sites, unreadable_line: first_error(&tree).map(line_of) }
}

fn messages<'a>(reader: &Reader<'a>, found: &Match<'a>, argument: Node<'a>) -> Vec<Message<'a>> {
    let after = found.property("after").and_then(|count| count.parse().ok()).unwrap_or(0);
    let mut messages =
        if found.has("message") { reader.messages(argument) } else { reader.messages_among(argument, after) };
    if found.is("several") {
        messages.extend(reader.further_messages(argument));
    }
    messages.retain(|Message { text: message, .. }| {
        let is_continuation =
            (found.is("in-context") || found.is("helper")) && message_text::is_continuation(message);
        let is_mere_word =
            (found.is("sentence") || found.is("helper")) && !message_text::is_sentence(message);
        message.len() <= MAX_MESSAGE_LENGTH && !is_continuation && !is_mere_word
    });
    messages
}

/// Gives up after a number of steps that no real code needs. Steps, unlike time, are the same on every run.
fn parse(syntax: &Syntax, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&syntax.grammar).ok()?;
    let mut rounds = 0..1000 + text.len() / 10;
    let mut go_on =
        |_: &ParseState| rounds.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut go_on)))
}

/// Whether the parser left a run of loose tokens so long that a query over it would take minutes.
fn has_long_error_run(tree: &Tree) -> bool {
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if node.is_error() && node.child_count() > MAX_LOOSE_TOKENS {
            return true;
        }
        pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
    }
    false
}

fn first_error(tree: &Tree) -> Option<Node<'_>> {
    let mut node = Some(tree.root_node()).filter(Node::has_error)?;
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    Some(node)
}

fn line_of(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

/// The name of a type without its package and parameters; nothing for a function or an expression.
fn class_name(source: &str) -> Option<&str> {
    let name = source.split(['<', '[']).next()?.rsplit('.').next()?.trim_start_matches('*').trim();
    let is_path = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$' | ':'));
    let last = name.rsplit(':').next()?.trim_start_matches('_');
    (is_path && last.starts_with(char::is_uppercase)).then_some(name)
}
