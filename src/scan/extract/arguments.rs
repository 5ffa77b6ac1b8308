//! Reads the arguments of a call, which inside a macro are only runs of tokens.

use tree_sitter::Node;

use super::call::Callee;
use super::pattern::Match;
use super::reader::Reader;
use crate::scan::outline::{Argument, Expr, Operation};
use crate::scan::{message_text, names};

impl<'a> Reader<'a> {
    pub fn first_argument(&self, found: &Match<'a>) -> Option<Node<'a>> {
        self.argument_nodes(found).first()?.iter().copied().find(Node::is_named)
    }

    pub fn argument_nodes(&self, found: &Match<'a>) -> Vec<Vec<Node<'a>>> {
        match (found.node("argument"), found.node("arguments")) {
            (Some(first), _) if found.is("spaced") => {
                std::iter::successors(Some(first), Node::next_named_sibling).map(|word| vec![word]).collect()
            }
            (Some(only), _) => vec![vec![only]],
            // A tagged template is a string in place of the list.
            (_, Some(list)) if self.source(list).starts_with('`') => vec![vec![list]],
            (_, list) => list.map(|list| groups(list, self.text)).unwrap_or_default(),
        }
    }

    pub fn arguments(&self, found: &Match<'a>) -> Vec<Argument> {
        let is_macro = found.node("callee").is_some_and(|name| self.text[name.end_byte()..].starts_with('!'));
        self.arguments_in(&self.argument_nodes(found), is_macro && self.syntax.language.templates_capture)
    }

    pub fn arguments_in(&self, groups: &[Vec<Node<'a>>], captures: bool) -> Vec<Argument> {
        let mut arguments: Vec<_> = groups.iter().map(|group| self.argument(group)).collect();
        // `panic!("{why}")` is `panic!("{why}", why = why)`.
        for template in groups.iter().map(|group| group[0]).filter(|_| captures) {
            let source =
                Some(self.source(template)).filter(|source| source.ends_with(['"', '#'])).unwrap_or("");
            let names = message_text::placeholders(source).map(|text| text.trim_matches(['{', '}']));
            for name in names.filter(|name| name.starts_with(char::is_alphabetic) && names::is_path(name)) {
                arguments
                    .push(Argument { keyword: Some(self.name(name)), value: self.variable(name, template) });
            }
        }
        arguments
    }

    /// Makes one argument of those that `callee` prints with spaces between them, from its first text on:
    /// `console.error("slot", name, "is lost")`. A logger is taken to do so only after a colon, and one value after a
    /// whole sentence is its cause.
    pub fn join_printed(&self, node: Node<'a>, callee: &Callee, arguments: &mut Vec<Argument>) {
        let end = arguments.iter().position(|it| it.keyword.is_some()).unwrap_or(arguments.len());
        let is_text = |it: &Argument| {
            matches!(it.value, Expr::Text(_) | Expr::Compound(_)) && !it.value.literals().is_empty()
        };
        let asserts = &*callee.name == "assert";
        let prints_all = asserts
            || &*callee.name == "print"
            || callee.name.ends_with("ln")
            || callee.qualifier.last() == Some("console");
        if !prints_all && !matches!(&*callee.name, "error" | "warn") {
            return;
        }
        let Some(start) = (usize::from(asserts)..end.saturating_sub(1)).find(|&at| is_text(&arguments[at]))
        else {
            return;
        };
        let first = arguments[start].value.literals();
        let goes_on = asserts
            || first.last().is_some_and(|it| it.text.trim_end_matches(' ').ends_with(':'))
            || prints_all && arguments[start + 1..end].iter().any(|it| matches!(it.value, Expr::Text(_)));
        if goes_on && !first.iter().any(|it| message_text::takes_values(&it.text)) {
            let space = self.text_at(node, " ".to_owned());
            let pieces = arguments.drain(start..end).flat_map(|it| [space.clone(), it.value]);
            let joined = Expr::of(Operation::Join, pieces.skip(1));
            arguments.insert(start, joined.into());
        }
    }

    /// `group` is one node, but in a list of tokens.
    fn argument(&self, group: &[Node<'a>]) -> Argument {
        let named: Vec<_> = group.iter().copied().filter(Node::is_named).collect();
        if let [only] = named[..] {
            let is_plain = self.calls.contains_key(&only.id())
                || self.source(only).starts_with('"') && only.named_child_count() < 2;
            let keyword =
                if is_plain { None } else { self.forms.of(only).and_then(|form| form.node("keyword")) };
            return Argument {
                keyword: keyword.map(|keyword| self.keyword(keyword)),
                value: self.expression(only),
            };
        }
        if let [keyword, sign, value @ ..] = group
            && matches!(self.source(*sign), "=" | ":")
            && !value.is_empty()
        {
            return Argument { keyword: Some(self.keyword(*keyword)), ..self.argument(value) };
        }
        let source = &self.text[group[0].start_byte()..group[group.len() - 1].end_byte()];
        let is_call = |node: &&Node| self.calls.contains_key(&node.id());
        let is_text = source.starts_with('"') && group.get(1).is_some_and(|sign| self.source(*sign) == ".");
        let call = named.iter().find(is_call).map(|call| self.expression(*call));
        match call.filter(|call| call.contents().may_be_text()) {
            _ if is_text => self.expression(group[0]).into(),
            Some(call) if !source.contains("==") || call.contents().sentence => call.into(),
            _ => {
                let label = source.trim_start_matches(['&', '*']);
                let is_short =
                    label.len() <= 30 && names::is_path(label.trim_end_matches("()")) && !label.contains(':');
                Expr::Unknown(is_short.then(|| self.name(label))).into()
            }
        }
    }
}

/// The nodes between the commas of `list`, from the first that is named.
pub fn groups<'a>(list: Node<'a>, text: &str) -> Vec<Vec<Node<'a>>> {
    let mut children: Vec<Node> = list.children(&mut list.walk()).filter(|child| !child.is_extra()).collect();
    children.pop_if(|last| !last.is_named());
    let groups = children.split(|child| text.get(child.byte_range()) == Some(",")).enumerate().map(
        |(index, group)| {
            let opening = usize::from(index == 0 && group.first().is_some_and(|first| !first.is_named()));
            group[opening..].to_vec()
        },
    );
    groups.filter(|group| !group.is_empty()).collect()
}

/// Makes one argument of the pieces in `fail(code, "no slot ", index, " in ", name)`.
pub fn join_pieces(arguments: &mut Vec<Argument>) {
    if let Some(start) = start_of_pieces(arguments) {
        let joined = Expr::compound(Operation::Join, arguments.split_off(start));
        arguments.push(joined.into());
    }
}

/// Where `arguments` start to be the pieces of one text: at a text that is no template and is plainly unfinished,
/// or at the value before a text that goes on from it.
pub fn start_of_pieces(arguments: &[Argument]) -> Option<usize> {
    let text_at = |at: usize| if let Expr::Text(it) = &arguments[at].value { Some(&*it.text) } else { None };
    let goes_on = |text: &str| text.trim_start_matches(['\'', '"', '`']).starts_with([' ', ':']);
    let (at, text) = (0..arguments.len())
        .find_map(|at| Some((at, text_at(at).filter(|_| arguments[at].value.contents().sentence)?)))?;
    let mut start = match at {
        _ if message_text::takes_values(text) => return None,
        1.. if goes_on(text) => at - 1,
        _ if at + 1 < arguments.len() && is_unfinished(text) => return Some(at),
        _ => return None,
    };
    // Signs may join further values before it: `path, ":", line, ": no slot"`.
    while let Some(sign) =
        start.checked_sub(1).and_then(text_at).filter(|it| !it.contains(char::is_alphabetic))
    {
        start = start.saturating_sub(if sign.starts_with([' ', ':']) { 2 } else { 1 });
    }
    Some(start)
}

fn is_unfinished(text: &str) -> bool {
    text.trim_end_matches(['\'', '"', '`']).ends_with([' ', '=', '(', '[', ':'])
}
