//! Puts a file's outline together, and leaves out what cannot matter to an error.

use std::sync::Arc;

use foldhash::HashSet;
use tree_sitter::Node;

use super::pattern::{Match, line_of};
use super::reader::{Reader, Target};
use super::structure::{Scope, base_names, simple_name};
use crate::scan::languages::Role;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Class, Declaration, Expr, Function, Name, Outline, Qualifier};
use crate::scan::text_kind;

impl Reader<'_> {
    pub fn outline(self) -> Outline {
        let mut outline = Outline { language: Some(self.syntax.language), ..Outline::default() };
        outline.functions =
            self.structure.scopes.iter().enumerate().map(|(at, scope)| self.function(at, scope)).collect();
        for scope in self.structure.scopes.iter().filter(|scope| scope.is_class) {
            let bases = base_names(scope.types).map(|base| self.name(base)).collect();
            outline.classes.push(Class { name: self.name(scope.name), bases });
        }
        let test_modules = Match::having(self.matches, "test_module");
        outline.test_modules = test_modules.map(|(name, _)| self.name(self.source(name))).collect();
        self.add_calls(&mut outline);
        self.add_assignments(&mut outline);
        for (node, found) in self.captured("thrown") {
            if !self.thrown.contains(&node.id()) {
                let start = found.node("exit").unwrap_or(node);
                outline.calls.extend(self.statement(CallKind::Throw, start, node, Qualifier::None, ""));
            }
        }
        for (node, _) in self.captured("returned") {
            let Some((index, _)) = self.structure.function_at(node.start_byte()) else { continue };
            let call = self.statement(CallKind::Return, node, node, Qualifier::None, "");
            outline.functions[index].returns_more |= call.is_none();
            outline.functions[index].returns.extend(call.clone());
            outline.calls.extend(call);
        }
        for (_, found) in self.captured("special") {
            let declared = (self.syntax.language.special)(found, self.shapes, self.text);
            outline.calls.extend(declared.into_iter().map(|declared| self.declared(declared)));
        }
        outline.calls.sort_by_key(|call| call.place.line);
        outline.calls.shrink_to_fit();
        outline
    }

    /// A class and a closure have an empty name, so that every scope has the same index in the outline.
    fn function(&self, index: usize, scope: &Scope) -> Function {
        let owner = self.class_at(scope.node);
        let name = match &owner {
            _ if scope.is_class => self.name(""),
            Some(owner) if scope.is_constructor => owner.clone(),
            _ if scope.is_macro => self.name(&format!("{}!", scope.name)),
            _ => self.name(scope.name),
        };
        let parameters =
            self.parameters.get(&index).into_iter().flatten().map(|name| self.name(name)).collect();
        let result =
            if scope.types.starts_with("Box<") { scope.types.split(['+', '>']).next() } else { None };
        let returns_error = !scope.types.contains(',')
            && names::is_error_type(simple_name(result.map_or(scope.types, |boxed| &boxed[4..])));
        let is_for_errors = || Meaning::of(&name).has(Sense::Error) || name.ends_with("strerror");
        let describes_errors = scope.types == "char" && is_for_errors();
        let is_empty_macro = self.syntax.language.logs_errors
            && self.source(scope.node).ends_with(") {}")
            && names::is_upper_case(&name);
        Function {
            is_empty_macro,
            name,
            owner,
            parameters,
            returns_error,
            describes_errors,
            returns: Vec::new(),
            returns_more: false,
        }
    }

    fn add_calls(&self, outline: &mut Outline) {
        let mut seen = HashSet::default();
        let mut inner_appends = HashSet::default();
        let mut loggers = HashSet::default();
        let mut debugged_until = 0;
        for (node, _) in self.captured("call") {
            let callee = &self.calls[&node.id()].1;
            // Only a build for debugging has the code in `POOL_DBG(report_error("…"))`.
            if node.start_byte() < debugged_until {
                continue;
            }
            if names::is_debug_macro(&callee.name) {
                debugged_until = node.end_byte();
            }
            if names::is_one_of(&callee.name, &["info", "debug", "infof", "debugf"]) {
                loggers.extend(callee.qualifier.last().map(|last| self.name(last)));
            }
            // Only the last call in a chain of appends has the whole text.
            if matches!(callee.builtin, Some(Role::Appends)) {
                let is_inner = |receiver: &Node| {
                    let role = self.calls.get(&receiver.id()).and_then(|(_, inner)| inner.builtin);
                    matches!(role, Some(Role::Appends))
                };
                inner_appends.extend(callee.receiver.filter(is_inner).map(|receiver| receiver.id()));
                if inner_appends.contains(&node.id()) {
                    continue;
                }
            }
            if let Expr::Call(call) = self.expression(node)
                && (is_worth_keeping(&call) || self.may_make_error(&call))
                && seen.insert(Arc::as_ptr(&call).addr())
            {
                outline.calls.push(call);
            }
        }
        outline.loggers = loggers.into_iter().collect();
        let called: HashSet<_> = self.calls.values().map(|(_, it)| names::fingerprint(&it.name)).collect();
        outline.called = called.into_iter().collect();
    }

    fn add_assignments(&self, outline: &mut Outline) {
        let mut seen = HashSet::default();
        for (node, found) in self.captured("variable") {
            let Some(value) = found.node("value").filter(|value| seen.insert(value.id())) else { continue };
            let is_local = self.structure.function_at(node.start_byte()).is_some();
            let (owner, name) = match self.target(node, found) {
                Target::Variable(name) if !is_local => (self.class_at(node), self.name(name)),
                Target::Variable(name)
                    if Meaning::of(name).is_about_messages()
                        || self.syntax.language.logs_errors
                            && names::is_result(name)
                            && text_kind::is_code(self.source(value)) =>
                {
                    outline.calls.extend(self.statement(
                        CallKind::Assignment,
                        node,
                        value,
                        Qualifier::None,
                        name,
                    ));
                    continue;
                }
                Target::Field(qualifier, name) => {
                    let call = self.statement(CallKind::Assignment, node, value, qualifier.clone(), &name);
                    outline.calls.extend(call.filter(|call| is_worth_keeping(call)));
                    match &qualifier {
                        Qualifier::Own => (self.class_at(node), name),
                        _ if is_local => continue,
                        _ => (qualifier.last().map(|last| self.name(last)), name),
                    }
                }
                _ => continue,
            };
            // A word or a number that users can set is only a default, which a message need not show.
            let is_default = |value: &Expr| match value {
                Expr::Text(it) => !value.contents().sentence && !text_kind::is_code(&it.text),
                _ => matches!(value, Expr::Number(_)) && !Meaning::of(&name).has(Sense::Code),
            };
            let value =
                Some(self.expression(value)).filter(|value| !(found.is("settable") && is_default(value)));
            let value = value.unwrap_or(Expr::Unknown(None));
            outline.declarations.push(Declaration { owner, name, value, line: line_of(node) });
        }
        // A value that is no text matters only where it contradicts one that is.
        let has_value = |declaration: &Declaration| match &declaration.value {
            Expr::Number(_) => true,
            value => value.contents().text || value.contents().constant || matches!(value, Expr::Text(_)),
        };
        let named: HashSet<_> =
            outline.declarations.iter().filter(|d| has_value(d)).map(|d| d.name.clone()).collect();
        outline.declarations.retain(|declaration| named.contains(&declaration.name));
        outline.declarations.shrink_to_fit();
    }
}

fn is_worth_keeping(call: &Call) -> bool {
    let is_message =
        |keyword: &Name| Meaning::of(keyword).is_about_messages() || Meaning::of(keyword).has(Sense::Code);
    let is_named = call.arguments.iter().any(|argument| argument.keyword.as_ref().is_some_and(is_message));
    match call.kind {
        CallKind::Record => {
            call.contents.sentence || call.is_thrown || is_named && call.contents.may_be_text()
        }
        CallKind::Assignment => call.contents.sentence || is_message(&call.name),
        _ => call.is_thrown || call.contents.may_be_text() || call.builtin.is_some(),
    }
}
