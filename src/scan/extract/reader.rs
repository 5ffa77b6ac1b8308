//! Indexes the matches of a file's query, for the other modules here to read nodes by.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use tree_sitter::Node;

use super::call::Callee;
use super::pattern::{Forms, Match, line_of};
use super::shapes::Shapes;
use super::structure::{Structure, simple_name};
use super::variables::{Assigned, Assignment, Variables};
use crate::scan::facts;
use crate::scan::languages::{Role, Syntax};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Expr, Name, Place, Qualifier};

pub struct Reader<'a> {
    pub syntax: &'static Syntax,
    path: &'a str,
    pub text: &'a str,
    pub root: Node<'a>,
    pub matches: &'a [Match<'a>],
    pub forms: Forms<'a>,
    pub shapes: &'a Shapes<'a>,
    pub structure: Structure<'a>,
    pub variables: Variables<'a>,
    /// The parameters of each scope that has any.
    pub parameters: HashMap<usize, Vec<&'a str>>,
    /// By the id of the node, as are the next three.
    pub calls: HashMap<usize, (&'a Match<'a>, Callee<'a>)>,
    pub thrown: HashSet<usize>,
    /// The values of declarations, with the declared name.
    pub declared_names: HashMap<usize, &'a str>,
    pub read: RefCell<HashMap<usize, Expr>>,
    /// Where the statements start that leave a function or the program.
    pub exits: BTreeSet<usize>,
    /// By the name in this file: the name that it has in its module, and that module's.
    pub imports: HashMap<&'a str, (&'a str, &'a str)>,
    pub depth: Cell<u8>,
    names: RefCell<HashSet<Name>>,
}

impl<'a> Reader<'a> {
    pub fn new(
        syntax: &'static Syntax,
        path: &'a str,
        text: &'a str,
        root: Node<'a>,
        matches: &'a [Match<'a>],
        shapes: &'a Shapes<'a>,
    ) -> Self {
        let mut reader = Self {
            syntax,
            path,
            text,
            root,
            matches,
            forms: Forms::new(&syntax.forms, text),
            shapes,
            structure: Structure::new(matches, text),
            variables: Variables::default(),
            parameters: HashMap::default(),
            calls: HashMap::default(),
            thrown: HashSet::default(),
            declared_names: HashMap::default(),
            read: RefCell::default(),
            exits: Match::having(matches, "exit").map(|(node, _)| node.start_byte()).collect(),
            imports: matches.iter().filter_map(|found| import(found, text)).collect(),
            depth: Cell::new(0),
            names: RefCell::default(),
        };
        for (node, found) in reader.captured("call") {
            reader.calls.insert(node.id(), (found, reader.callee(found)));
        }
        reader.index_parameters();
        reader.index_assignments();
        reader.index_effects_of_calls();
        reader.variables.sort();
        for (node, _) in reader.captured("thrown") {
            reader.mark_thrown(node);
        }
        reader
    }

    pub fn source(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or("")
    }

    /// One copy of each name serves the whole file.
    pub fn name(&self, text: &str) -> Name {
        let mut names = self.names.borrow_mut();
        names.get(text).cloned().unwrap_or_else(|| {
            let name = Name::from(text);
            names.insert(name.clone());
            name
        })
    }

    pub fn class_at(&self, node: Node) -> Option<Name> {
        self.structure.class_at(node.start_byte()).map(|class| self.name(class))
    }

    /// The place of `node`. This is where the facts of an error are taken from the tree.
    pub fn place(&self, start: Node<'a>, node: Node<'a>, may_raise: bool) -> Place {
        let file = facts::File {
            language: self.syntax.language,
            shapes: self.shapes,
            path: self.path,
            text: self.text,
            root: self.root,
        };
        let facts = may_raise.then(|| Arc::new(file.facts(node)));
        let last_line = node.end_position().row as u32 + u32::from(node.end_position().column > 0);
        let variants = may_raise.then(|| self.variants_at(node)).flatten();
        Place { line: line_of(start), last_line: last_line.max(line_of(start)), facts, variants }
    }

    /// The nodes with `capture` outside skipped code, in the order of the file.
    pub fn captured(&self, capture: &str) -> Vec<(Node<'a>, &'a Match<'a>)> {
        let all = Match::having(self.matches, capture);
        let mut kept: Vec<_> =
            all.filter(|(node, _)| !self.structure.skipped.holds(node.start_byte())).collect();
        kept.sort_by_key(|(node, _)| (node.start_byte(), std::cmp::Reverse(node.end_byte())));
        kept
    }

    fn assign(&mut self, name: &'a str, variable: Node<'a>, from: usize, assigned: Assigned<'a>) {
        let scope = self.structure.scopes.around(variable.start_byte()).next();
        if scope.is_none_or(|(_, scope)| !scope.is_class) {
            self.variables.add(scope.map(|(index, _)| index), name, Assignment { variable, from, assigned });
        }
    }

    fn index_parameters(&mut self) {
        let variables: HashSet<_> = self.captured("variable").iter().map(|(node, _)| node.id()).collect();
        let defaults: HashMap<_, _> = (self.captured("parameter").into_iter())
            .filter_map(|(node, found)| Some((node.id(), found.node("default")?)))
            .collect();
        let mut parameters = self.captured("parameter");
        parameters.dedup_by_key(|(node, _)| node.id());
        for (node, found) in parameters {
            let Some((scope, function)) = self.structure.function_at(node.start_byte()) else { continue };
            let is_closure = function.name.is_empty() && !function.is_constructor;
            // A parameter may be captured with its modifiers, its type and its default.
            let mut written =
                found.property("name").unwrap_or(self.source(node)).split([':', '=']).map(str::trim);
            let pattern = written.next().unwrap_or("");
            let name = if pattern.starts_with(['{', '[', '(']) { "" } else { simple_name(pattern) };
            if self.syntax.language.own_names.contains(&name) || variables.contains(&node.id()) {
                continue;
            }
            let written_type =
                found.text("type", self.text).or(written.next().filter(|_| self.source(node).contains(':')));
            let may_be_text =
                written_type.is_none_or(names::is_text_type) || Meaning::of(name).has(Sense::Message);
            let list = self.parameters.entry(scope).or_default();
            let index = u8::try_from(list.len()).ok().filter(|_| may_be_text && !is_closure);
            list.push(name);
            match index.filter(|_| !name.is_empty()) {
                Some(index) => {
                    let default =
                        defaults.get(&node.id()).copied().filter(|_| Meaning::of(name).is_about_messages());
                    for name in found.property("aliases").unwrap_or(name).split(' ') {
                        self.assign(
                            name,
                            node,
                            node.end_byte(),
                            Assigned::Parameter { scope, index, default },
                        );
                    }
                }
                None => self.assign_unknown(pattern, node, node.end_byte()),
            }
        }
    }

    /// Every name in `pattern` gets a value that is not known. `self.size` and `@size` are fields, and no `size`.
    fn assign_unknown(&mut self, pattern: &'a str, node: Node<'a>, from: usize) {
        let paths = pattern.split(|c| !names::is_identifier_part(c) && !matches!(c, '.' | '@'));
        let names = paths.map(|path| path.trim_start_matches("..."));
        for name in names.filter(|name| !name.is_empty() && !name.contains(['.', '@'])) {
            self.assign(name, node, from, Assigned::Unknown);
        }
    }

    fn index_assignments(&mut self) {
        for (node, found) in self.captured("variable") {
            let (value, appended) = (found.node("value"), found.node("appended"));
            let from = value.or(appended).unwrap_or(node).end_byte();
            let assigned = value.map(Assigned::Value).or(appended.map(Assigned::Appended));
            let assigned =
                assigned.unwrap_or(if found.is("empty") { Assigned::Empty } else { Assigned::Unknown });
            match self.target(node, found) {
                Target::Variable(name) => {
                    self.assign(name, node, from, assigned);
                    if let Some(value) =
                        value.filter(|_| self.structure.function_at(node.start_byte()).is_none())
                    {
                        self.declared_names.insert(self.forms.unwrapped(value).0.id(), name);
                    }
                }
                Target::Pattern => self.assign_unknown(self.source(node), node, from),
                Target::Field(..) => {}
            }
        }
    }

    /// Notes the calls that add to a variable's text, and those that end the program.
    fn index_effects_of_calls(&mut self) {
        for (node, found) in self.captured("call") {
            let appended = match self.calls[&node.id()].1.builtin.copied() {
                Some(Role::Raises(raises)) if raises.exits => {
                    self.exits.insert(node.start_byte());
                    None
                }
                Some(Role::Appends) => self.appended_to(node).0.zip(self.first_argument(found)),
                Some(Role::FormatsInto) => self.first_argument(found).map(|variable| (variable, node)),
                _ => None,
            };
            if let Some((variable, value)) = appended {
                let name = self.source(self.forms.unwrapped(variable).0);
                self.assign(name, variable, node.end_byte(), Assigned::Appended(value));
            }
        }
    }

    /// Marks the calls that `node` can be, and those on whose results they are made.
    fn mark_thrown(&mut self, node: Node<'a>) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            if let Some((_, callee)) = self.calls.get(&node.id()) {
                self.thrown.insert(node.id());
                pending.extend(callee.receiver);
            } else if let Some(form) = self.forms.of(node) {
                pending.extend(["inner", "otherwise"].into_iter().filter_map(|capture| form.node(capture)));
            }
        }
    }

    pub fn target(&self, node: Node<'a>, found: &Match<'a>) -> Target<'a> {
        let source = self.source(node);
        if let Some(name) =
            found.property("name").or(Some(source).filter(|s| s.chars().all(names::is_identifier_part)))
        {
            return Target::Variable(name);
        }
        let Some(form) = self.forms.unwrapped(node).1 else { return Target::Pattern };
        let member = form.node("object").zip(form.node("property"));
        match member.or_else(|| form.node("table").zip(form.node("key"))) {
            Some((object, name)) => Target::Field(self.qualifier(object), self.keyword(name)),
            None if form.has("field") => Target::Field(Qualifier::Own, self.keyword(node)),
            None if form.has("name") => Target::Variable(source),
            None => Target::Pattern,
        }
    }
}

pub enum Target<'a> {
    Variable(&'a str),
    Field(Qualifier, Name),
    /// Several variables at once.
    Pattern,
}

fn import<'a>(found: &Match, text: &'a str) -> Option<(&'a str, (&'a str, &'a str))> {
    let name = found.text("import", text)?;
    let written = found.text("module", text)?.trim_matches(['"', '\'']);
    let file = written.rsplit_once('/').and_then(|(_, file)| file.split('.').next());
    Some((found.text("alias", text).unwrap_or(name), (name, file.unwrap_or(names::last_segment(written)))))
}
