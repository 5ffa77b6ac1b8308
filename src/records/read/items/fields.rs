//! Takes the fields out of one object, noting what is wrong with each and going on, so that one
//! run reports everything.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::findings::{FieldPath, Findings, Part};
use super::keys;
use super::values::{NAME, Type};
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::{self, Diagnostic};
use crate::formats::tree::{Members, Node};
use crate::model::UnknownFields;
use crate::records::read::problem::InputProblem;

pub struct Fields<'a, 'text> {
    members: Vec<Member<'text>>,
    names: &'static [&'static str],
    place: &'a FieldPath<'a>,
    findings: &'a mut Findings,
}

struct Member<'text> {
    /// The known key that `key` spells.
    name: Option<&'static str>,
    key: Cow<'text, str>,
    /// `None` where it is blank, or has been taken.
    node: Option<Node<'text>>,
    is_given: bool,
    /// Whether it joins the unknown fields, though it has a known name.
    is_unused: bool,
}

impl<'a, 'text> Fields<'a, 'text> {
    pub fn new(
        members: Members<'text>,
        names: &'static [&'static str],
        place: &'a FieldPath<'a>,
        findings: &'a mut Findings,
    ) -> Self {
        let member = |(key, node): (Cow<'text, str>, Node<'text>)| {
            let (name, is_given) = (keys::find(&key, names), !node.is_blank());
            let node = (is_given || name.is_none()).then_some(node);
            Member { name, key, node, is_given, is_unused: false }
        };
        Self { members: members.into_iter().map(member).collect(), names, place, findings }
    }

    pub fn optional<T>(&mut self, name: &'static str, of: Type<T>) -> Option<T> {
        let (index, node) = self.take(name)?;
        let place = FieldPath::Member { of: self.place, index, key: &self.members[index].key };
        read(node, &of, &place, self.findings)
    }

    pub fn required<T>(&mut self, name: &'static str, of: Type<T>) -> Option<T> {
        if !self.is_given(name) {
            self.report_missing(name);
        }
        self.optional(name, of)
    }

    /// Like [`Self::required`], within [`object`], which discards the result if the field is missing.
    pub fn needed<T: Default>(&mut self, name: &'static str, of: Type<T>) -> T {
        self.required(name, of).unwrap_or_default()
    }

    /// Reads `name` with `read`. Where that finds a fault, the value joins the unknown fields, with a warning.
    pub fn or_unknown<T: Default>(&mut self, name: &'static str, read: fn(&mut Fields) -> T) -> T {
        let Some(first) = self.position(name) else { return T::default() };
        // Earlier releases read the exact spelling alone, so that one counts.
        let chosen = self.members.iter().rposition(|it| it.is_given && it.key == name).unwrap_or(first);
        let (key, node) = (self.members[chosen].key.clone(), self.members[chosen].node.clone());
        let mut findings = Findings::default();
        let member = vec![(key.clone(), node.clone().unwrap_or_default())];
        let value = read(&mut Fields::new(member, self.names, self.place, &mut findings));
        let value = if findings.is_empty() { value } else { T::default() };
        let mut fault = findings.into_diagnostics().into_iter().next().map(|fault| fault.message);
        for index in first..self.members.len() {
            let member = &mut self.members[index];
            let reason = match member.name == Some(name) && member.is_given {
                true if index == chosen => fault.take(),
                true if member.node != node => Some(format!("`{key}` is given too, with another value")),
                _ => None,
            };
            if let Some(reason) = reason {
                member.is_unused = index == chosen || member.key != name;
                let unused = |field| Diagnostic::warning(InputProblem::Unused { field }).help(reason);
                self.report(index, Part::Value, unused);
            }
        }
        value
    }

    /// The text of `name`, which stays to be taken.
    pub fn peek_text(&self, name: &str) -> Option<&str> {
        self.members[self.position(name)?].node.as_ref()?.as_text()
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// Whether `name` is given, or a key that was probably meant for it.
    pub fn is_meant(&self, name: &'static str) -> bool {
        self.is_given(name)
            || self.members.iter().any(|member| member.name.is_none() && keys::stands_for(&member.key, name))
    }

    /// A field with a fixed list of values. Any other value is kept as it is written.
    pub fn choice(&mut self, name: &'static str, choices: &[&'static str]) -> Option<String> {
        let written = self.optional(name, NAME)?;
        if let Some(choice) = keys::find(&written, choices) {
            return Some(choice.to_owned());
        }
        let expected = format!("one of `{}`", choices.join("`, `"));
        let found = Node::from(written.clone()).describe();
        let start: String = written.to_lowercase().chars().take(32).collect();
        let longer = choices.iter().copied().find(|choice| choice.starts_with(&start));
        let meant = longer.or_else(|| diagnostic::nearest(&start, choices.iter().copied()));
        self.warn(
            name,
            |field| InputProblem::UnknownValue { field, found, expected },
            meant.map(did_you_mean),
        );
        Some(written)
    }

    pub fn list<T>(&mut self, name: &'static str, of: Type<T>) -> Vec<T> {
        self.list_with(name, |node, place, findings| read(node, &of, place, findings))
    }

    /// A list of names, without repeats. Where it is one string, commas part them.
    pub fn names<T: Ord + Clone>(&mut self, name: &'static str, of: Type<T>) -> Vec<T> {
        let node = self.position(name).and_then(|index| self.members[index].node.as_mut());
        if let Some(node) = node
            && let Some(text) = node.as_text().filter(|text| text.contains(','))
        {
            *node = Node::List(text.split(',').map(|name| name.to_owned().into()).collect());
        }
        let (mut names, mut seen) = (self.list(name, of), BTreeSet::new());
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    /// An object whose keys are fields of this item.
    pub fn map<T>(&mut self, name: &'static str, of: Type<T>) -> BTreeMap<String, T> {
        let Some((index, node)) = self.take(name) else { return BTreeMap::new() };
        let outer = FieldPath::Member { of: self.place, index, key: &self.members[index].key };
        let Node::Object(members) = node else {
            report_bad_value(&node, "an object with fields' names as its keys", &outer, self.findings);
            return BTreeMap::new();
        };
        let entry = |(index, (key, node)): (usize, (Cow<str>, Node))| {
            let value = read(node, &of, &FieldPath::Member { of: &outer, index, key: &key }, self.findings)?;
            Some((keys::find(&key, self.names).unwrap_or(&key).to_owned(), value))
        };
        members.into_iter().enumerate().filter(|(_, (_, node))| !node.is_blank()).filter_map(entry).collect()
    }

    /// The items that are not blank. One value where a list belongs is a list of one.
    pub fn list_with<T>(
        &mut self,
        name: &'static str,
        read_item: impl Fn(Node<'text>, &FieldPath, &mut Findings) -> Option<T>,
    ) -> Vec<T> {
        let Some((index, node)) = self.take(name) else { return Vec::new() };
        let place = FieldPath::Member { of: self.place, index, key: &self.members[index].key };
        let Node::List(items) = node else { return Vec::from_iter(read_item(node, &place, self.findings)) };
        let items = items.into_iter().enumerate().filter(|(_, item)| !item.is_blank());
        let place_of = |index| FieldPath::Item { of: &place, index };
        items.filter_map(|(index, item)| read_item(item, &place_of(index), self.findings)).collect()
    }

    /// Warns of the value of `name`. `problem` is given the field's path.
    pub fn warn(&mut self, name: &str, problem: impl FnOnce(String) -> InputProblem, help: Option<String>) {
        if let Some(index) = self.position(name) {
            let diagnostic = |field| Diagnostic::warning(problem(field)).helps(help);
            self.report(index, Part::Value, diagnostic);
        }
    }

    /// The fields that are not known, less the `$schema` with which an editor finds the format.
    pub fn finish(mut self) -> UnknownFields {
        let mut unknown = UnknownFields::new();
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            let is_unknown = member.name.is_none() && member.key != "$schema";
            let Some(node) = member.node.take().filter(|_| is_unknown || member.is_unused) else { continue };
            if is_unknown && let Some(meant) = keys::typo_of(&member.key, self.names) {
                let misspelt = |field| Diagnostic::warning(InputProblem::Misspelt { field });
                self.report(index, Part::Key, |field| misspelt(field).help(did_you_mean(meant)));
            }
            unknown.insert(mem::take(&mut self.members[index].key).into_owned(), node.into());
        }
        unknown
    }

    /// Like [`Self::finish`], for an object that has nowhere to keep unknown fields.
    pub fn finish_closed(mut self) {
        let is_extra = |member: &Member| member.name.is_none() && member.is_given && member.node.is_some();
        if let Some(index) = self.members.iter().position(is_extra) {
            let help = format!("only `{}` are kept here", self.names.join("` and `"));
            self.report(index, Part::Key, |field| {
                Diagnostic::warning(InputProblem::Dropped { field }).help(help)
            });
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.is_given && member.name == Some(name))
    }

    fn take(&mut self, name: &str) -> Option<(usize, Node<'text>)> {
        let first = self.position(name)?;
        let node = self.members[first].node.take()?;
        let differs = |member: &Member| {
            member.name == Some(name) && member.node.as_ref().is_some_and(|other| *other != node)
        };
        if let Some(offset) = self.members[first..].iter().position(differs) {
            let repeated =
                |field| Diagnostic::error(InputProblem::Repeated { field }).help("keep one of them");
            self.report(first + offset, Part::Key, repeated);
        }
        Some((first, node))
    }

    fn report_missing(&mut self, name: &'static str) {
        let field = FieldPath::Member { of: self.place, index: 0, key: name }.name();
        let missing = Diagnostic::error(InputProblem::MissingField { field: field.clone() }).in_field(&field);
        let is_meant = |member: &Member| member.name.is_none() && keys::stands_for(&member.key, name);
        let at = |index| FieldPath::Member { of: self.place, index, key: name };
        if let Some(blank) = self.members.iter().position(|member| member.name == Some(name)) {
            self.findings.add(missing, &at(blank), Part::Value);
        } else if let Some(typo) = self.members.iter().position(is_meant) {
            self.findings.add(missing.help(did_you_mean(name)), &at(typo), Part::Key);
            // So that it is not reported again as an unknown field.
            self.members[typo].node = None;
        } else {
            self.findings.add(missing, self.place, Part::Start);
        }
    }

    fn report(&mut self, index: usize, part: Part, diagnostic: impl FnOnce(String) -> Diagnostic) {
        let place = FieldPath::Member { of: self.place, index, key: &self.members[index].key };
        let field = place.name();
        self.findings.add(diagnostic(field.clone()).in_field(&field), &place, part);
    }
}

/// What `read` makes of `node`, if that is an object with no fault and no key but `names`.
pub fn object<T>(node: &Node, names: &'static [&'static str], read: fn(&mut Fields) -> T) -> Option<T> {
    let Node::Object(members) = node else { return None };
    let mut findings = Findings::default();
    let mut fields = Fields::new(members.clone(), names, &FieldPath::Top, &mut findings);
    let value = read(&mut fields);
    fields.finish_closed();
    findings.is_empty().then_some(value)
}

pub fn read<T>(mut node: Node, of: &Type<T>, place: &FieldPath, findings: &mut Findings) -> Option<T> {
    let value = (of.read)(&mut node);
    if value.is_none() {
        report_bad_value(&node, of.expected, place, findings);
    }
    value
}

pub fn report_bad_value(node: &Node, expected: &'static str, place: &FieldPath, findings: &mut Findings) {
    let field = place.name();
    let diagnostic =
        Diagnostic::error(InputProblem::BadValue { field: field.clone(), expected, found: node.describe() });
    findings.add(diagnostic.in_field(&field), place, Part::Value);
}
