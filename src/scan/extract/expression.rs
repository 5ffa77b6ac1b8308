//! Reads an expression by its form, and follows local variables to their values.

use std::sync::Arc;

use tree_sitter::Node;

use super::pattern::{Match, operands};
use super::reader::Reader;
use super::variables::{Assigned, Reaching};
use crate::scan::names;
use crate::scan::outline::{Argument, CallKind, Expr, Name, Operation, Qualifier, Reference};

/// A longer expression makes a placeholder harder to read than `{}` is.
const MAX_LABEL_LENGTH: usize = 30;

/// No one reads a message of more pieces.
const MAX_PIECES: usize = 20_000;

impl<'a> Reader<'a> {
    pub fn expression(&self, node: Node<'a>) -> Expr {
        if let Some(known) = self.read.borrow().get(&node.id()) {
            return known.clone();
        }
        if self.depth.get() > Expr::MAX_DEPTH {
            return Expr::Unknown(None);
        }
        self.depth.set(self.depth.get() + 1);
        let expression = match self.calls.get(&node.id()) {
            Some((found, callee)) => Some(self.call(node, found, callee)),
            None => self.forms.of(node).and_then(|form| self.by_form(node, &form)),
        };
        self.depth.set(self.depth.get() - 1);
        let expression = expression.unwrap_or_else(|| self.unknown(node));
        if node.child_count() > 0 {
            self.read.borrow_mut().insert(node.id(), expression.clone());
        }
        expression
    }

    pub fn unknown(&self, node: Node) -> Expr {
        Expr::Unknown(self.label(node))
    }

    /// The source text of `node`, if it can name a placeholder: `name`, `slot.size()`.
    pub fn label(&self, node: Node) -> Option<Name> {
        let source = Some(self.source(node)).filter(|source| source.len() <= MAX_LABEL_LENGTH)?;
        let source = source.trim_start_matches('$');
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '(' | ')');
        let is_plain = source.split("->").all(|part| part.chars().all(is_part));
        (is_plain && source.starts_with(|c: char| c.is_alphabetic() || c == '_')).then(|| self.name(source))
    }

    fn by_form(&self, node: Node<'a>, form: &Match<'a>) -> Option<Expr> {
        let read =
            |capture| form.node(capture).filter(|part| *part != node).map(|part| self.expression(part));
        if form.has("name") {
            Some(self.variable(self.source(node), node))
        } else if form.has("field") {
            Some(self.reference(Qualifier::Own, super::structure::simple_name(self.source(node)), node))
        } else if form.has("string") {
            Some(self.string(node))
        } else if form.has("number") {
            Some(Expr::Number(self.name(self.source(node))))
        } else if form.has("join") {
            Some(self.join(form))
        } else if let Some(otherwise) = read("otherwise") {
            Some(Expr::of(Operation::Choice(Vec::new()), [read("inner")?, otherwise]))
        } else if let Some(arms) = form.node("arms") {
            let values = operands(arms).into_iter().filter_map(|arm| self.forms.of(arm)?.node("inner"));
            let arm = |value| {
                let expression = self.expression(value);
                (self.place(value, value, expression.contents().sentence), expression)
            };
            let (places, values): (Vec<_>, Vec<_>) = values.map(arm).unzip();
            Some(Expr::of(Operation::Choice(places), values))
        } else if let Some(object) = form.node("object") {
            Some(self.member(node, object, self.source(form.node("property")?)))
        } else if let Some(table) = read("table") {
            Some(Expr::of(Operation::Lookup, [table, read("key")?]))
        } else if let Some(template) = read("template") {
            let values = match read("values")? {
                Expr::Call(record) if record.kind == CallKind::Record => record.arguments.clone(),
                value => vec![value.into()],
            };
            let parts = std::iter::once(template.into()).chain(values).collect();
            Some(Expr::compound(Operation::Format { apostrophes_quote: false }, parts))
        } else {
            read("inner")
        }
    }

    /// Chains of `+` can be thousands deep, so this keeps its own stack.
    fn join(&self, join: &Match<'a>) -> Expr {
        let backwards = |form: &Match<'a>| {
            let mut parts: Vec<_> = form.nodes("operand").collect();
            if parts.is_empty() {
                parts.extend(form.nodes("join").flat_map(operands));
            }
            parts.into_iter().rev()
        };
        let kind = join.node("join").map(|node| node.kind_id());
        let mut pieces = Vec::new();
        let mut pending: Vec<_> = backwards(join).collect();
        while let Some(node) = pending.pop().filter(|_| pieces.len() < MAX_PIECES) {
            let is_alike = Some(node.kind_id()) == kind;
            match is_alike.then(|| self.forms.of(node)).flatten().filter(|form| form.has("join")) {
                Some(inner) => pending.extend(backwards(&inner)),
                None => pieces.push(self.expression(node)),
            }
        }
        let joined = Expr::of(Operation::Join, pieces);
        if joined.contents().may_be_text() { joined } else { Expr::Unknown(None) }
    }

    /// The value of `name` where it is `used`.
    pub fn variable(&self, name: &'a str, used: Node<'a>) -> Expr {
        let Some((reaching, is_reassigned)) =
            self.variables.reaching(name, used, self.root, &self.structure, self.shapes)
        else {
            let may_be_method = self.syntax.language.calls_by_name_alone
                && !names::is_capitalized(name)
                && names::Meaning::of(name).is_about_messages();
            return if may_be_method {
                self.call_by_name(name, used)
            } else {
                self.reference(Qualifier::None, name, used)
            };
        };
        let label = Some(name.trim_start_matches('$')).filter(|name| name.len() <= MAX_LABEL_LENGTH);
        match (self.assigned(&reaching), label) {
            (parameter @ Expr::Parameter { .. }, _) => parameter,
            // In a loop or after a jump it may be another text, so it can be a message but fills none.
            (text @ Expr::Text(_), Some(label)) if is_reassigned => {
                let either = Expr::of(Operation::Choice(Vec::new()), [text, Expr::Unknown(None)]);
                Expr::of(Operation::Named(self.name(&format!("{{{label}}}"))), [either])
            }
            (value, Some(label)) if value.contents().may_be_text() || matches!(value, Expr::Call(_)) => {
                Expr::of(Operation::Named(self.name(&format!("{{{label}}}"))), [value])
            }
            _ => Expr::Unknown(label.map(|label| self.name(label))),
        }
    }

    /// What a run of assignments leaves in their variable. Text that is added in a branch is a placeholder.
    fn assigned(&self, reaching: &[Reaching<'a>]) -> Expr {
        let mut choices: Vec<Vec<Expr>> = Vec::new();
        for Reaching { assigned, is_conditional } in reaching {
            match *assigned {
                Assigned::Value(node) => choices.push(vec![self.expression(node)]),
                Assigned::Parameter { scope, index, default } => {
                    choices.push(vec![Expr::Parameter { function: scope as u32, index }]);
                    let default = default.map(|default| self.expression(default));
                    choices.extend(
                        default
                            .filter(|text| text.contents().sentence || text.contents().constant)
                            .map(|text| vec![text]),
                    );
                }
                Assigned::Empty => choices.push(Vec::new()),
                Assigned::Unknown => choices.push(vec![Expr::Unknown(None)]),
                Assigned::Appended(node) => {
                    let added = self.expression(node);
                    let is_blank =
                        |pieces: &Vec<Expr>| !pieces.iter().any(|piece| piece.contents().may_be_text());
                    // With nothing before it, such text is one of the messages that the variable can hold.
                    let goes_on = || added.literals().first().is_some_and(|it| it.text.starts_with(' '));
                    let starts = *is_conditional
                        && added.contents().sentence
                        && !goes_on()
                        && choices.first().is_some_and(is_blank);
                    let end = if *is_conditional { Expr::Unknown(None) } else { added.clone() };
                    choices.iter_mut().for_each(|pieces| pieces.push(end.clone()));
                    choices.extend((starts && choices.len() == 1).then(|| vec![added]));
                }
            }
        }
        let joined = |mut pieces: Vec<Expr>| match pieces.len() {
            1 => pieces.remove(0),
            _ => Expr::of(Operation::Join, pieces),
        };
        let mut choices: Vec<_> = choices.into_iter().map(joined).collect();
        if choices.len() == 1 { choices.remove(0) } else { Expr::of(Operation::Choice(Vec::new()), choices) }
    }

    fn member(&self, node: Node<'a>, object: Node<'a>, name: &str) -> Expr {
        let qualifier = self.qualifier(object);
        if qualifier == Qualifier::Own {
            return self.reference(qualifier, name, node);
        }
        let value = self.expression(object);
        let own = match value.unnamed() {
            Expr::Reference(_) if qualifier.path().is_some() => return self.reference(qualifier, name, node),
            Expr::Call(record) => {
                record.arguments.iter().find(|field| field.keyword.as_deref() == Some(name))
            }
            _ => None,
        };
        match own {
            Some(Argument { value, .. }) => value.clone(),
            // The message of an entry, as in `code.message` or `MESSAGES[code].text`.
            None if names::is_message_keyword(name) && !matches!(value, Expr::Unknown(_)) => {
                let shown = self.label(node).map_or_else(|| "{}".to_owned(), |label| format!("{{{label}}}"));
                Expr::of(Operation::Named(self.name(&shown)), [value])
            }
            None => self.unknown(node),
        }
    }

    fn reference(&self, qualifier: Qualifier, name: &str, node: Node) -> Expr {
        if self.syntax.language.line_breaks.contains(&name) {
            return self.text_at(node, "\n".to_owned());
        }
        let import = self.imports.get(name).filter(|_| qualifier == Qualifier::None);
        let (name, module) =
            import.map_or((name, None), |(original, module)| (original, Some(self.name(module))));
        Expr::Reference(Arc::new(Reference {
            qualifier,
            name: self.name(name),
            within: self.class_at(node),
            module,
        }))
    }

    pub fn qualifier(&self, receiver: Node) -> Qualifier {
        self.qualifier_of(self.source(receiver))
    }

    pub fn qualifier_of(&self, source: &str) -> Qualifier {
        // A logger is often got by a call, and a chain of calls is often broken into lines.
        let path = source.strip_suffix("()").unwrap_or(source);
        match source {
            _ if self.syntax.language.own_names.contains(&source) => Qualifier::Own,
            _ if path.len() <= 120 && names::is_path(path) => Qualifier::Path(self.name(path)),
            _ => Qualifier::Other,
        }
    }

    /// The name of an argument or a field: `closed` for `closed`, `"closed"` and `[Reason.closed]`.
    pub fn keyword(&self, node: Node<'a>) -> Name {
        let source = self.source(node);
        match source.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_suffix(['"', '\''])) {
            Some(quoted) => self.name(quoted),
            None => self.name(super::structure::simple_name(source)),
        }
    }
}
