//! The functions, classes and other regions of a file, found by position.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use tree_sitter::Node;

use super::pattern::Match;
use crate::scan::names;

/// Ranges that nest, each with a value.
pub struct Regions<T> {
    /// In the order of their starts, each with the index of the one around it.
    all: Vec<(Range<usize>, Option<usize>, T)>,
}

impl<T> Regions<T> {
    pub fn new(mut regions: Vec<(Range<usize>, T)>) -> Self {
        regions.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
        let mut nested = Self { all: Vec::with_capacity(regions.len()) };
        for (range, value) in regions {
            let outer = nested.around(range.start).next().map(|(index, _)| index);
            nested.all.push((range, outer, value));
        }
        nested
    }

    /// The regions that hold the byte `at`, innermost first, each with its index.
    pub fn around(&self, at: usize) -> impl Iterator<Item = (usize, &T)> {
        let last = self.all.partition_point(|(range, ..)| range.start <= at).checked_sub(1);
        let outwards = std::iter::successors(last, |&index| self.all[index].1);
        outwards.filter(move |&index| at < self.all[index].0.end).map(|index| (index, &self.all[index].2))
    }

    pub fn holds(&self, at: usize) -> bool {
        self.around(at).next().is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.all.iter().map(|(.., value)| value)
    }
}

/// A function or a class.
pub struct Scope<'a> {
    pub node: Node<'a>,
    pub is_class: bool,
    /// Empty for a closure.
    pub name: &'a str,
    /// The type that a method names as its own, outside that type's body.
    pub owner: Option<&'a str>,
    /// The source text of a function's result type, or of a class's bases.
    pub types: &'a str,
    pub is_constructor: bool,
    pub is_macro: bool,
}

pub struct Structure<'a> {
    pub scopes: Regions<Scope<'a>>,
    /// Where the statements start that return a value.
    pub returns: HashSet<usize>,
    pub skipped: Regions<()>,
    pub handlers: Regions<()>,
    /// The cases of switches, each with its label.
    pub cases: Regions<&'a str>,
    /// The arms that choose by the variant of an enum, each with its pattern.
    pub arms: Regions<&'a str>,
}

impl<'a> Structure<'a> {
    pub fn new(matches: &'a [Match<'a>], text: &'a str) -> Self {
        let marked = |capture| {
            Regions::new(Match::having(matches, capture).map(|(node, _)| (node.byte_range(), ())).collect())
        };
        // Several patterns may each say something about one node.
        let mut scopes: HashMap<usize, Scope> = HashMap::default();
        for found in matches {
            let Some(node) = found.node("function").or_else(|| found.node("class")) else { continue };
            let scope = scopes.entry(node.id()).or_insert(Scope {
                node,
                is_class: found.has("class"),
                name: "",
                owner: None,
                types: "",
                is_constructor: false,
                is_macro: false,
            });
            scope.name = found.text("name", text).map_or(scope.name, simple_name);
            scope.owner = found.text("owner", text).map(simple_name).or(scope.owner);
            scope.types =
                found.text("result", text).or_else(|| found.text("base", text)).unwrap_or(scope.types);
            scope.is_constructor |= found.is("constructor");
            scope.is_macro |= found.is("macro");
        }
        let scopes =
            Regions::new(scopes.into_values().map(|scope| (scope.node.byte_range(), scope)).collect());
        let [cases, arms] = ["code", "variant"].map(|label| {
            let case = |(node, found): (Node, &Match)| Some((node.byte_range(), found.text(label, text)?));
            Regions::new(Match::having(matches, "case").filter_map(case).collect())
        });
        let returns = matches.iter().filter_map(|found| found.node("returned").and(found.node("exit")));
        let returns = returns.map(|statement| statement.start_byte()).collect();
        Self { scopes, cases, arms, returns, skipped: marked("skip"), handlers: marked("handler") }
    }

    /// The function that holds the byte `at`, unless a class inside it does.
    pub fn function_at(&self, at: usize) -> Option<(usize, &Scope<'a>)> {
        self.scopes.around(at).next().filter(|(_, scope)| !scope.is_class)
    }

    pub fn class_at(&self, at: usize) -> Option<&'a str> {
        let name = |(_, scope): (_, &Scope<'a>)| if scope.is_class { Some(scope.name) } else { scope.owner };
        self.scopes.around(at).find_map(name)
    }
}

/// A name without its package, its type parameters and the signs around it: `Full` for `*pool.Full[T]`.
pub fn simple_name(source: &str) -> &str {
    let plain = source.trim_start_matches('[').split(['<', '[']).next().unwrap_or(source);
    names::last_segment(plain.trim_end_matches(|c| !names::is_identifier_part(c)))
}

/// The names in a list of bases, but for type parameters: `A` and `B` for `extends A<T> implements b.B`.
pub fn base_names(source: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let words = source.split_inclusive(|c| !names::is_identifier_part(c)).filter_map(move |piece| {
        let is_outside = depth == 0;
        depth += i32::from(piece.ends_with(['<', '['])) - i32::from(piece.ends_with(['>', ']']));
        is_outside.then(|| piece.trim_end_matches(|c| !names::is_identifier_part(c)))
    });
    words.filter(|word| names::is_capitalized(word) || names::is_error_type(word))
}
