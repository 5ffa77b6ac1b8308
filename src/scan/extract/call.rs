//! Reads a call: whom it calls, with which arguments, and what a builtin makes of them.

use std::sync::Arc;

use tree_sitter::Node;

use super::arguments::{groups, join_pieces};
use super::pattern::Match;
use super::reader::Reader;
use super::structure::{Scope, simple_name};
use super::wrappers;
use crate::scan::languages::{Declared, DeclaredMessage, Mark, Raises, Role};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{
    Argument, Call, CallKind, Contents, Expr, Name, Operation, Place, Qualifier, Variant,
};
use crate::text::single_spaced;

/// How many lines after a report of a failure the function or the program may end.
const EXIT_REACH: usize = 3;

/// What stands for an attribute that declares an error.
static DECLARES: Role = Role::Raises(Raises::ERROR);

pub struct Callee<'a> {
    pub name: Name,
    pub qualifier: Qualifier,
    pub receiver: Option<Node<'a>>,
    pub builtin: Option<&'static Role>,
    /// Where the call is taken to start. In a chain of calls, that is the method's name.
    start: Option<Node<'a>>,
}

impl<'a> Reader<'a> {
    pub fn callee(&self, found: &Match<'a>) -> Callee<'a> {
        let mut name = found.node("callee");
        let mut receiver = found.node("receiver");
        if let Some((whole, form)) =
            name.filter(|name| name.child_count() > 0).map(|name| self.forms.unwrapped(name))
        {
            let member = form.and_then(|form| form.node("object").zip(form.node("property")));
            (receiver, name) =
                member.map_or((receiver, Some(whole)), |(object, name)| (Some(object), Some(name)));
        }
        let written = name.map_or("", |name| self.source(name));
        let path = written.split(['<', '[']).next().unwrap_or(written).trim_end_matches([':', '!', '?']);
        let simple = if names::is_path(path) { simple_name(path) } else { "" };
        let qualifier = match (receiver, name) {
            _ if let Some(stated) = found.property("receiver") => self.qualifier_of(stated),
            (Some(receiver), _) => self.qualifier(receiver),
            (None, Some(name)) if found.is("tokens") => {
                self.qualifier_ending(&self.text[..name.start_byte()])
            }
            _ => self.qualifier_ending(&path[..path.len() - simple.len()]),
        };
        let is_macro =
            written.ends_with('!') || name.is_some_and(|name| self.text[name.end_byte()..].starts_with('!'));
        let mut stated = found.property("callee").unwrap_or(simple);
        // `new self(…)` makes an object of the class that it is in.
        if found.is("new") && self.syntax.language.own_names.contains(&stated) {
            let class = found.node("call").and_then(|call| self.structure.class_at(call.start_byte()));
            stated = class.unwrap_or(stated);
        }
        let own_name = if is_macro { self.name(&format!("{stated}!")) } else { self.name(stated) };
        let before = (qualifier != Qualifier::None).then(|| qualifier.last().unwrap_or(""));
        // The package of a class is no receiver, and `chalk.red.bold` is a function of `chalk`.
        let builtin = self.syntax.builtin(before.filter(|_| !found.is("new")), &own_name).or_else(|| {
            let first = qualifier.path()?.split('.').next()?;
            self.syntax.builtin(Some(first), "*").filter(|role| matches!(role, Role::Formats))
        });
        let builtin =
            builtin.filter(|role| before.is_some() || !self.is_hidden(role, found, stated, is_macro));
        let start = name.filter(|_| found.is("tokens") || qualifier == Qualifier::Other || builtin.is_some());
        Callee { name: own_name, qualifier, receiver, builtin, start }
    }

    /// Whether the file's own `fun error(type, name)` or `macro_rules! assert` hides the language's, which has `role`.
    /// A check such as `require(…) { … }` is not hidden by a function that takes other arguments.
    fn is_hidden(&self, role: &Role, found: &Match<'a>, name: &str, is_macro: bool) -> bool {
        let class = || found.node("call").and_then(|call| self.structure.class_at(call.start_byte()));
        let hides = |scope: &Scope| {
            (scope.name, scope.is_macro, scope.is_class, scope.owner) == (name, is_macro, false, None)
                && self.structure.class_at(scope.node.start_byte()).is_none_or(|own| Some(own) == class())
        };
        matches!(role, Role::Raises(raises) if raises.takes_word || is_macro)
            && !found.is("new")
            && self.structure.scopes.iter().any(hides)
    }

    /// The path at the end of `before`, if that ends in a sign such as `.` or `::`.
    fn qualifier_ending(&self, before: &str) -> Qualifier {
        let Some(rest) = [".", "::", "->", "\\"].iter().find_map(|sign| before.strip_suffix(sign)) else {
            return Qualifier::None;
        };
        let start = rest.trim_end_matches(|c| names::is_identifier_part(c) || matches!(c, '.' | ':')).len();
        self.qualifier_of(&rest[start..])
    }

    pub fn call(&self, node: Node<'a>, found: &Match<'a>, callee: &Callee<'a>) -> Expr {
        let role = callee.builtin.copied();
        if matches!(role, Some(Role::Appends)) {
            return self.appending(node, callee);
        }
        if let Some(Role::Spells) = role
            && let Some(named) = self.first_argument(found)
        {
            // As a number is, it is a part of a message, and never the message.
            return Expr::Number(self.name(simple_name(self.source(named))));
        }
        let mut arguments = self.arguments(found);
        if self.syntax.language.joins_arguments && found.has("callee") {
            join_pieces(&mut arguments);
        } else if self.syntax.language.spaces_arguments
            && arguments.len() > 1
            && !self.thrown.contains(&node.id())
        {
            self.join_printed(node, callee, &mut arguments);
        }
        let receiver = callee.receiver.map(|receiver| self.expression(receiver));
        let by_role = role.and_then(|role| shaped(role, receiver.as_ref(), &arguments));
        if let Some(text) = by_role.or_else(|| wrappers::text_of(&callee.name, &arguments)) {
            let is_text = text.contents().may_be_text()
                || matches!(text, Expr::Text(_))
                || matches!(role, Some(Role::Concatenates));
            return if is_text { text } else { self.unknown(node) };
        }
        if let Some(Role::Raises(Raises { after, by_default: Some(template), .. })) = role
            && arguments.len() == after
            && let Some(condition) = self.argument_nodes(found).first()
        {
            let source = &self.text[condition[0].start_byte()..condition[condition.len() - 1].end_byte()];
            let source = single_spaced(source);
            arguments.push(self.text_at(node, template.replace("{}", &source)).into());
        }
        let kind = match found.has("callee") || found.is("callee") {
            _ if found.is("new") => CallKind::New,
            true => CallKind::Function,
            false => CallKind::Record,
        };
        // Of a chain of calls, only a start that can be text is kept.
        let receiver = receiver.filter(|receiver| receiver.contents().may_be_text());
        let is_thrown = self.thrown.contains(&node.id());
        let (before, after) = (self.text[..node.start_byte()].trim_end(), &self.text[node.end_byte()..]);
        let is_pattern = found.is("tokens") && after.trim_start_matches([')', ' ']).starts_with("=>")
            || ["==", "!="].iter().any(|sign| before.ends_with(sign));
        let mut call =
            Call { receiver, is_thrown, is_pattern, ..self.bare_call(kind, callee, node, arguments) };
        call.contents.constant |= callee.qualifier.last().is_some_and(names::is_translator);
        let may_give_text = kind == CallKind::Function && Meaning::of(&callee.name).is_about_messages();
        let is_kept = is_thrown || may_give_text || call.receiver.is_some() || call.contents.may_be_text();
        let is_raiser = matches!(role, Some(Role::Raises(_))) || names::is_error_type(&callee.name);
        let start = callee.start.filter(|_| !is_thrown).unwrap_or(node);
        match is_kept || is_raiser || kind != CallKind::Record && call.qualifier != Qualifier::Other {
            true if !node.has_error() || !found.node("arguments").is_some_and(|list| list.has_error()) => {
                self.finished(call, start, node)
            }
            _ => self.unknown(node),
        }
    }

    fn bare_call(&self, kind: CallKind, callee: &Callee, node: Node<'a>, arguments: Vec<Argument>) -> Call {
        let at = node.start_byte();
        let mut functions = self.structure.scopes.around(at).take_while(|(_, scope)| !scope.is_class);
        let function = functions.find(|(_, scope)| !scope.name.is_empty() || scope.is_constructor);
        let scope_end =
            self.structure.function_at(at).map_or(self.text.len(), |(_, scope)| scope.node.end_byte());
        let is_near = |&exit: &usize| {
            exit < scope_end
                && self.text[node.end_byte()..exit]
                    .bytes()
                    .filter(|&byte| byte == b'\n')
                    .nth(EXIT_REACH)
                    .is_none()
                && !enters_other_branch(&self.text[node.end_byte()..exit])
        };
        let is_before_exit = || {
            kind == CallKind::Function
                && self.exits.range(node.end_byte()..node.end_byte() + 400).next().is_some_and(is_near)
        };
        let contents = Contents::around(arguments.iter().map(|argument| &argument.value));
        let is_handled = self.structure.handlers.holds(at);
        let is_in_error_case = || {
            self.structure
                .cases
                .around(at)
                .next()
                .is_some_and(|(_, label)| Meaning::of(label).has(Sense::Error))
        };
        Call {
            kind,
            name: callee.name.clone(),
            qualifier: callee.qualifier.clone(),
            receiver: None,
            contents,
            arguments,
            builtin: callee.builtin,
            class: self.declared_names.get(&node.id()).map(|name| self.name(name)),
            function: function.map(|(index, _)| index as u32),
            within: self.class_at(node),
            is_thrown: false,
            is_on_failure: (is_handled || is_before_exit())
                && !(kind == CallKind::Function && contents.sentence && self.is_tested(node)),
            is_in_handler: is_handled || is_in_error_case(),
            is_pattern: false,
            label: self.label(node),
            place: Default::default(),
        }
    }

    /// Whether `node` is in the test of an `if`, and so decides whether the work fails: `if (same(path, "no file"))`.
    fn is_tested(&self, node: Node<'a>) -> bool {
        // Most calls are statements, and finding a node's parent takes time.
        if self.text[node.end_byte()..].starts_with([';', '\n']) {
            return false;
        }
        let mut outer = std::iter::successors(node.parent(), Node::parent).take(4);
        let statement = outer.find(|&it| self.shapes.is(it, Mark::If) || self.shapes.is(it, Mark::Block));
        let test = statement
            .filter(|&it| self.shapes.is(it, Mark::If))
            .and_then(|it| self.shapes.part(it, "condition").or_else(|| it.named_child(0)));
        test.is_some_and(|test| test.byte_range().contains(&node.start_byte()))
    }

    fn finished(&self, mut call: Call, start: Node<'a>, node: Node<'a>) -> Expr {
        if let Some(receiver) = &call.receiver {
            let of_receiver = receiver.contents();
            call.contents.depth = call.contents.depth.max(of_receiver.depth + 1);
            let is_accessor = Meaning::of(&call.name).has(Sense::Message);
            let is_writer = matches!(call.builtin, Some(Role::Writes));
            if is_accessor || is_writer {
                call.contents =
                    Contents::around(call.arguments.iter().map(|argument| &argument.value).chain([receiver]));
            }
        }
        if call.contents.depth > Expr::MAX_DEPTH {
            return Expr::Unknown(None);
        }
        call.place = self.place(start, node, self.needs_facts(&call));
        // A project's outlines are all in memory at once, and are mostly calls.
        call.arguments.shrink_to_fit();
        Expr::Call(Arc::new(call))
    }

    /// A call that is only the name of a method.
    pub fn call_by_name(&self, name: &str, node: Node<'a>) -> Expr {
        let callee = Callee {
            name: self.name(name),
            qualifier: Qualifier::None,
            receiver: None,
            builtin: None,
            start: None,
        };
        let mut call = self.bare_call(CallKind::Function, &callee, node, Vec::new());
        call.contents.constant = true;
        self.finished(call, node, node)
    }

    /// A statement that hands on `value`, if that can be text.
    pub fn statement(
        &self,
        kind: CallKind,
        start: Node<'a>,
        value: Node<'a>,
        qualifier: Qualifier,
        name: &str,
    ) -> Option<Arc<Call>> {
        let expression = Some(self.expression(value)).filter(|value| value.contents().may_be_text())?;
        let callee = Callee { name: self.name(name), qualifier, receiver: None, builtin: None, start: None };
        let code =
            self.case_code(value).filter(|_| kind != CallKind::Throw && expression.contents().sentence);
        let arguments = std::iter::once(expression.into()).chain(code).collect();
        let call = Call { class: None, ..self.bare_call(kind, &callee, value, arguments) };
        if let Expr::Call(call) = self.finished(call, start, value) { Some(call) } else { None }
    }

    /// The label of the `case` that holds `value`, if that is the code of an error: by its own name, as
    /// `POOL_ERR_FULL` is, or by that of the function, as in `pool_strerror`.
    fn case_code(&self, value: Node<'a>) -> Option<Argument> {
        let (_, label) = self.structure.cases.around(value.start_byte()).next()?;
        let (_, function) = self.structure.function_at(value.start_byte())?;
        let is_description = Meaning::of(function.name).has(Sense::Error) && !function.types.contains("void");
        let is_code = names::is_path(label) && (is_description || Meaning::of(label).has(Sense::Error));
        let code = is_code.then(|| self.text_at(value, simple_name(label).to_owned()))?;
        Some(Argument { keyword: Some(self.name("code")), value: code })
    }

    pub fn declared(&self, declared: Declared<'a>) -> Arc<Call> {
        let Declared { site, class, variant, code, message } = declared;
        let mut arguments = match message {
            DeclaredMessage::Arguments(list) => self.arguments_in(&groups(list, self.text), false),
            DeclaredMessage::Text(text) => vec![self.text_at(site, text).into()],
        };
        arguments.extend(
            code.map(|code| Argument { keyword: Some(self.name("code")), value: self.text_at(site, code) }),
        );
        let name = self.name("");
        let callee = Callee {
            name,
            qualifier: Qualifier::None,
            receiver: None,
            builtin: Some(&DECLARES),
            start: None,
        };
        let call = self.bare_call(CallKind::Function, &callee, site, arguments);
        let class = self.name(&class);
        let variant =
            variant.map(|name| Variant { owner: class.clone(), name: self.name(&name), code: None });
        let place = Place { variants: variant.map(|it| Arc::from([it])), ..self.place(site, site, true) };
        Arc::new(Call { class: Some(class), place, ..call })
    }

    /// What a chain of appends starts with, and the calls of the chain from the last one back.
    pub fn appended_to(&self, last: Node<'a>) -> (Option<Node<'a>>, Vec<&'a Match<'a>>) {
        let (mut node, mut chain) = (Some(last), Vec::new());
        while let Some((found, callee)) = node.and_then(|node| self.calls.get(&node.id()))
            && matches!(callee.builtin, Some(Role::Appends))
        {
            chain.push(*found);
            node = callee.receiver;
        }
        (node, chain)
    }

    /// A chain of appends is text, unless it starts with a call or a stream, which is then given that text.
    fn appending(&self, node: Node<'a>, callee: &Callee<'a>) -> Expr {
        let (first, chain) = self.appended_to(node);
        let added =
            chain.into_iter().rev().flat_map(|found| self.arguments(found)).map(|argument| argument.value);
        let added = Expr::of(Operation::Join, added);
        let Some(first) = first else { return added };
        match self.expression(first) {
            Expr::Call(start) if start.builtin.is_some() || start.qualifier == Qualifier::None => {
                let mut call = Call::clone(&start);
                call.arguments.push(added.into());
                call.contents = Contents::around(call.arguments.iter().map(|argument| &argument.value));
                call.is_on_failure = self.bare_call(call.kind, callee, node, Vec::new()).is_on_failure;
                self.finished(call, node, node)
            }
            start @ (Expr::Text(_) | Expr::Compound(_) | Expr::Parameter { .. }) => {
                Expr::of(Operation::Join, [start, added])
            }
            _ => {
                let call = self.bare_call(CallKind::Function, callee, node, vec![added.into()]);
                self.finished(Call { qualifier: self.qualifier(first), builtin: None, ..call }, node, node)
            }
        }
    }
}

/// Whether the code `between` a call and an exit opens another branch, and the exit is indented into that.
fn enters_other_branch(between: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let opens =
        |line: &&str| ["else", "elif", "} else"].iter().any(|word| line.trim_start().starts_with(word));
    let exit = between.rsplit('\n').next().map_or(0, indent);
    between.split('\n').skip(1).filter(opens).any(|line| indent(line) < exit)
}

/// The text that a builtin makes, if that is all it does.
fn shaped(role: Role, receiver: Option<&Expr>, arguments: &[Argument]) -> Option<Expr> {
    let values = || arguments.iter().map(|argument| argument.value.clone());
    let format = |apostrophes_quote: bool, parts: Vec<Argument>| match &parts[..] {
        [only] if !apostrophes_quote => only.value.clone(),
        _ => Expr::compound(Operation::Format { apostrophes_quote }, parts),
    };
    match role {
        Role::Formats | Role::FormatsQuoted => {
            // A locale may come first.
            let is_template = |argument: &Argument| argument.value.contents().text;
            let is_locale = |first: &Argument| match &first.value {
                Expr::Reference(name) => {
                    let last = name.qualifier.last().unwrap_or(&name.name);
                    last.eq_ignore_ascii_case("locale") || last == "CultureInfo"
                }
                Expr::Call(call) => call.qualifier.last() == Some("Locale"),
                Expr::Unknown(_) => arguments
                    .get(1)
                    .is_some_and(|second| is_template(second) && second.value.contents().sentence),
                _ => false,
            };
            let parts = &arguments[usize::from(is_locale(arguments.first()?))..];
            (!parts.is_empty()).then(|| format(matches!(role, Role::FormatsQuoted), parts.to_vec()))
        }
        Role::FormatsReceiver => Some(format(
            false,
            std::iter::once(receiver?.clone().into()).chain(arguments.iter().cloned()).collect(),
        )),
        Role::Plural => Some(Expr::of(Operation::Choice(Vec::new()), values().take(2))),
        Role::Concatenates => {
            Some(Expr::of(Operation::Join, values().filter(|value| !matches!(value, Expr::Number(_)))))
        }
        Role::Joins => {
            let (one, other) = (receiver?, &arguments.first()?.value);
            let (list, separator) = if matches!(one, Expr::Text(_)) { (other, one) } else { (one, other) };
            // A list in a variable has usually grown since it was made.
            let Expr::Call(list) = list else { return Some(Expr::Unknown(None)) };
            let pieces = list.arguments.iter().flat_map(|item| [separator.clone(), item.value.clone()]);
            Some(if list.kind == CallKind::Record {
                Expr::of(Operation::Join, pieces.skip(1))
            } else {
                Expr::Unknown(None)
            })
        }
        _ => None,
    }
}
