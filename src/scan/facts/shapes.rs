//! How a language spells functions, tests and jumps. The lists hold kinds of node in its grammar.

use tree_sitter::Node;

use super::File;

pub struct Shapes {
    /// Functions, methods and closures.
    pub functions: &'static [&'static str],
    /// Classes, modules and the like, whose names go before a function's.
    pub owners: &'static [&'static str],
    /// The name of a function or an owner, with the node that declares it: in `const f = () => {}` that is the
    /// whole statement. A closure has none.
    pub name: for<'a> fn(&File<'a>, Node<'a>) -> Option<(String, Node<'a>)>,
    /// What goes between an owner's name and that of the node.
    pub separator: fn(Node) -> &'static str,
    /// The name that goes before a function that has no owner.
    pub module: fn(&File) -> Option<String>,
    /// Functions that only give an error's text, and so do not raise it.
    pub describers: &'static [&'static str],
    /// What a constructor is called, if not like its class.
    pub constructor: &'static str,
    /// Annotations and attributes, which are no part of a signature.
    pub annotations: &'static [&'static str],
    pub doc: Doc,
    /// Where tests stand at the end of the file that they test: the line that starts them, and a part of the next.
    pub inline_tests: Option<(&'static str, &'static str)>,

    /// Nodes whose children run one after the other.
    pub blocks: &'static [&'static str],
    /// `if`, `elif` and the conditional operator.
    pub ifs: &'static [&'static str],
    /// Those of `ifs` that run their body when the test fails.
    pub inverted_ifs: &'static [&'static str],
    /// Bindings whose `alternative` runs when the pattern does not fit.
    pub refutable_bindings: &'static [&'static str],
    pub switches: &'static [&'static str],
    pub arms: &'static [&'static str],
    /// Whether an empty arm runs the next one.
    pub falls_through: bool,
    pub catches: &'static [&'static str],
    /// The keywords that jump past the rest of a block. `throw` is none of them.
    pub exits: &'static [&'static str],
    /// Labels, at which code is entered from elsewhere.
    pub jump_targets: &'static [&'static str],

    pub calls: &'static [&'static str],
    pub argument_lists: &'static [&'static str],
    pub assert_statements: &'static [&'static str],
    /// Calls that fail when their first argument is false.
    pub assertions: &'static [&'static str],
    /// Other calls that fail, with when they do: `{0}` and `{1}` are arguments, and `{self}` is the receiver.
    pub checks: &'static [(&'static str, &'static str)],

    /// The logical operators. `not` has the space that follows it, if any.
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// What follows a value to test that it is absent.
    pub is_null: &'static str,
    /// The test that `{0}` does not fit the pattern `{1}`, where a condition can be `let PATTERN = VALUE`.
    pub mismatch: Option<&'static str>,
}

pub enum Doc {
    /// Comments above the function that start with one of these.
    Comment(&'static [&'static str]),
    /// A string that opens its body.
    Docstring,
}

impl Shapes {
    /// What most grammars with braces have in common.
    pub const C_LIKE: Self = Self {
        functions: &[],
        owners: &[],
        name: name_field,
        separator: |_| ".",
        module: |_| None,
        describers: &[],
        constructor: "",
        annotations: &[],
        doc: Doc::Comment(&["/**"]),
        inline_tests: None,
        blocks: &["block"],
        ifs: &["if_statement", "conditional_expression"],
        inverted_ifs: &[],
        refutable_bindings: &[],
        switches: &["switch_statement"],
        arms: &[],
        falls_through: true,
        catches: &["catch_clause"],
        exits: &["return", "continue", "break", "goto"],
        jump_targets: &[],
        calls: &["call_expression"],
        argument_lists: &["argument_list", "arguments"],
        assert_statements: &[],
        assertions: &["assert"],
        checks: &[],
        not: "!",
        and: "&&",
        or: "||",
        is_null: "== null",
        mismatch: None,
    };
}

/// The name of a node that has it in the field `name`.
pub fn name_field<'a>(file: &File<'a>, node: Node<'a>) -> Option<(String, Node<'a>)> {
    Some((file.text_of(node.child_by_field_name("name")?).to_owned(), node))
}

/// The module that a file is: its own name, or its folder's if it is one of `index_files`.
pub fn module_of_file(path: &str, index_files: &[&str]) -> Option<String> {
    let mut names = path.rsplit_once('.')?.0.rsplit('/').filter(|name| *name != "src");
    let name = names.next().filter(|stem| !index_files.contains(stem)).or_else(|| names.next())?;
    Some(name.replace('-', "_"))
}
