//! The function around a throw site: its name and its signature. A closure counts as a part of its function.

use tree_sitter::Node;

use super::File;
use super::tokens::line;
use crate::scan::extract::{Match, simple_name};
use crate::scan::languages::{Mark, Module};
use crate::text::shorten;

/// `Outer.Inner.method` says enough.
const MAX_NAMES: usize = 3;
const MAX_NAME_LENGTH: usize = 80;
const MAX_SIGNATURE_LENGTH: usize = 400;

/// What turns any value into text. It raises nothing, but unlike a describing method it need not give a message:
/// an exception's `toString` often only adds its fields to one.
const CONVERSIONS: [&str; 5] = ["toString", "ToString", "String", "__repr__", "as_str"];

pub struct Function<'a> {
    /// With its classes, or else its module.
    pub name: String,
    pub declaration: Declaration<'a>,
    /// It is an error type's constructor, or a `toString`: other code raises the error.
    pub only_holds_the_text: bool,
}

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub function: Node<'a>,
    /// The function, or the statement that gives it its name.
    pub whole: Node<'a>,
    pub body: Option<Node<'a>>,
}

/// A function or an owner that has a name.
struct Named<'a> {
    name: String,
    declaration: Declaration<'a>,
    /// What goes between its owner's name and its own.
    separator: &'a str,
    is_constructor: bool,
}

impl<'a> Named<'a> {
    /// For the first node of `lineage`. A `@title` goes before a `@name`, which counts only inside the node.
    fn of(file: &File<'a>, lineage: &[Node<'a>]) -> Option<Self> {
        let function =
            Some(lineage[0]).filter(|&it| file.shapes.is_function(it) || file.shapes.is_owner(it))?;
        let matches = file.shapes.describing(lineage);
        let title = |found: &Match<'a>| {
            let title = found.text("title", file.text).or(found.property("title"))?;
            Some(((file.language.title)(title)?, found.node("whole").unwrap_or(function)))
        };
        let name = |found: &Match<'a>| {
            let name = found
                .node("name")
                .filter(|name| name.start_byte() >= function.start_byte() && !found.has("title"))?;
            let owner = found.text("owner", file.text).map(|owner| format!("{}.", simple_name(owner)));
            Some((owner.unwrap_or_default() + file.text_of(name), function))
        };
        let (name, whole) = matches.iter().find_map(title).or_else(|| matches.iter().find_map(name))?;
        let declares_it_alone = |&outer: &Node<'a>| {
            file.is(outer, Mark::Declaration)
                && file.children(outer).iter().all(|&it| file.text_of(it) != ",")
        };
        let outer = lineage.iter().skip_while(|node| **node != whole).nth(1).copied();
        let body = matches.iter().find_map(|found| found.node("body"));
        Some(Self {
            name,
            declaration: Declaration {
                function,
                whole: outer.filter(declares_it_alone).unwrap_or(whole),
                body: body.or_else(|| file.named_children(function).pop()),
            },
            separator: matches
                .iter()
                .find_map(|found| found.property("separator"))
                .unwrap_or(file.language.separator),
            is_constructor: matches.iter().any(|found| found.is("constructor")),
        })
    }
}

/// `lineage` is the site and the nodes around it, innermost first.
pub fn around<'a>(file: &File<'a>, lineage: &[Node<'a>]) -> Option<Function<'a>> {
    let mut named = (0..lineage.len()).filter_map(|start| Named::of(file, &lineage[start..])).filter(
        |Named { name, .. }| !name.is_empty() && name.len() <= MAX_NAME_LENGTH && !name.contains('\n'),
    );
    let Named { mut name, declaration, separator, is_constructor } =
        named.next().filter(|first| file.shapes.is_function(first.declaration.function))?;
    let (mut between, mut has_owner) = (separator, name.contains(['.', ':']));
    for outer in named.take(MAX_NAMES - 1) {
        name = format!("{}{between}{name}", outer.name);
        (between, has_owner) =
            (outer.separator, has_owner || file.shapes.is_owner(outer.declaration.function));
    }
    let only_holds_the_text = only_holds_the_text(file, &name, is_constructor, lineage);
    // A constructor `Table.Table` reads better as `Table`.
    if let Some((owners, own)) = name.rsplit_once('.')
        && owners.rsplit('.').next() == Some(own)
    {
        name.truncate(owners.len());
    }
    if !has_owner && let Some(module) = module(file) {
        name = format!("{module}{separator}{name}");
    }
    Some(Function { name, declaration, only_holds_the_text })
}

fn module(file: &File) -> Option<String> {
    match file.language.module {
        Module::None => None,
        Module::Package => {
            let clause = file.root.children(&mut file.root.walk()).find(|&it| file.is(it, Mark::Package))?;
            Some(file.text_of(clause.named_child(0)?).to_owned())
        }
        Module::File { index_files } => {
            let mut names = file.path.rsplit_once('.')?.0.rsplit('/').filter(|name| *name != "src");
            let name = names.next().filter(|stem| !index_files.contains(stem)).or_else(|| names.next())?;
            Some(name.replace('-', "_"))
        }
    }
}

fn only_holds_the_text<'a>(file: &File<'a>, name: &str, is_constructor: bool, lineage: &[Node<'a>]) -> bool {
    let mut names = name.rsplit(['.', ':', '#']).filter(|name| !name.is_empty());
    let (Some(own), Some(owner)) = (names.next(), names.next()) else { return false };
    let is_error_type = ["Err", "err", "Exception"].iter().any(|word| owner.contains(word));
    let gives_text = file.language.describing_methods.contains(&own) || CONVERSIONS.contains(&own);
    (is_error_type && (is_constructor || own == owner) || gives_text)
        && !lineage.iter().any(|&node| file.is(node, Mark::Throw))
}

/// The declaration as far as the body, on one line and without annotations.
pub fn signature<'a>(file: &File<'a>, Declaration { whole, body, .. }: Declaration<'a>) -> Option<String> {
    let signature = line(&file.tokens_in(whole, whole.start_byte()..body?.start_byte())?);
    Some(shorten(signature.trim_end_matches([':', ';']), MAX_SIGNATURE_LENGTH))
}
