//! The test that leads to a throw site.
//!
//! The search goes outwards from the site, as far as its function, and ends at the first of:
//!
//! | Around the site | Condition |
//! |---|---|
//! | An assertion | The opposite of what it asserts |
//! | `if (a)`, `a && …` | `a` |
//! | `else`, `a or …` | The opposite of every test before it |
//! | A `catch`, an arm of a `switch` | Its head: `catch (IOException e)`, `switch (kind) { default: … }` |
//!
//! An `if` that is all there is in another one's branch only narrows that test, so both are given: in
//! `if (table == null) { if (!quiet) throw … }` the outer test is the cause.
//!
//! An early return on the way, `if (b) return`, adds the opposite of `b`. After any other jump, such as a `return`
//! in a loop, an `if` further out no longer says when the error comes, and there is no condition.

use tree_sitter::Node;

use super::File;
use super::assertion::{self, Call};
use super::negation::Test;
use super::tokens::{Token, line};
use crate::scan::languages::Mark;

/// A longer condition is easier to read in the excerpt.
const MAX_LENGTH: usize = 240;

/// With a longer one, an outer test makes the condition harder to read than it helps.
const MAX_NESTED_LENGTH: usize = 140;

/// How many statements may stand between an early return and the site.
const MAX_STATEMENTS_BETWEEN: usize = 3;

/// How many nodes of a statement are searched for a jump. A larger one is taken to have one.
const MAX_SEARCHED_NODES: usize = 2000;

/// The tokens that end the label of an arm.
const LABEL_ENDS: [&str; 3] = [":", "->", "=>"];

/// `lineage` is the site and the nodes around it, innermost first.
pub fn of<'a>(file: &File<'a>, lineage: &[Node<'a>]) -> Option<String> {
    let search = Search { file, tests: Vec::new(), has_passed_jump: false };
    search.run(lineage).filter(|text| !text.is_empty() && text.len() <= MAX_LENGTH)
}

struct Search<'f, 'a> {
    file: &'f File<'a>,
    /// All of them hold at the site. The last in the source comes first.
    tests: Vec<Test>,
    has_passed_jump: bool,
}

impl<'a> Search<'_, 'a> {
    fn run(mut self, lineage: &[Node<'a>]) -> Option<String> {
        let (file, language, site) = (self.file, self.file.language, lineage[0]);
        for (index, &node) in lineage.iter().enumerate() {
            let outer = &lineage[index + 1..];
            if file.is(node, Mark::Assert) && !assertion::always_fails(file, node) {
                return self.ending_with(Test::negated(
                    language,
                    &file.tokens(*file.named_children(node).first()?)?,
                ));
            }
            if file.is_call(node)
                && let Call::Checking(test) = assertion::read(file, node, site)
            {
                return self.ending_with(test);
            }
            let Some(&child) = index.checked_sub(1).map(|inner| &lineage[inner]) else { continue };
            if file.shapes.is_function(node) {
                let call = outer.iter().take(3).find(|&&outer| file.is_call(outer));
                return self.ending_with(call.and_then(|&call| assertion::fallback_test(file, call)));
            }
            if let Some(branch) = Branch::of(file, node, child, site) {
                let Some(test) = branch.test(file, outer).filter(|_| !self.has_passed_jump) else {
                    return self.ending_with(None);
                };
                self.tests.push(test);
                let outer_test = enclosing_test(file, &lineage[index..], site);
                let alone = self.text();
                self.tests.extend(outer_test);
                return Some(self.text()).filter(|both| both.len() <= MAX_NESTED_LENGTH).or(Some(alone));
            }
            if let Some(test) = short_circuit(file, node, child).or_else(|| mismatch(file, node, child)) {
                return self.ending_with(Some(test));
            }
            self.has_passed_jump |= file.is(node, Mark::Label);
            if file.is_block(node) || file.is(node, Mark::Arm) {
                self.pass_statements_before(node, child);
            }
            // What was caught is the cause. After `if not must_exist: return`, "when `must_exist`" would hide it.
            if let Some(head) = catch_head(file, node, child) {
                return Some(head);
            }
            if let Some(head) = arm_head(file, node, outer) {
                return if self.tests.is_empty() { Some(head) } else { self.ending_with(None) };
            }
        }
        self.ending_with(None)
    }

    fn ending_with(mut self, outermost: Option<Test>) -> Option<String> {
        self.tests.extend(outermost.filter(|_| !self.has_passed_jump));
        Some(self.text())
    }

    fn text(&mut self) -> String {
        self.tests.reverse();
        let text = Test::all(self.file.language, &self.tests).into_text();
        self.tests.reverse();
        text
    }

    fn pass_statements_before(&mut self, block: Node<'a>, child: Node<'a>) {
        let file = self.file;
        let mut between = 0;
        for statement in file.named_children(block).into_iter().rev().skip_while(|it| *it != child).skip(1) {
            self.has_passed_jump |= file.is(statement, Mark::Label);
            if self.has_passed_jump {
                return;
            }
            if !may_jump(file, statement) {
                between += 1;
                continue;
            }
            match early_return(file, statement).filter(|_| between <= MAX_STATEMENTS_BETWEEN) {
                Some(test) => self.tests.push(test),
                None => self.has_passed_jump = true,
            }
        }
    }
}

/// One side of an `if`.
struct Branch<'a> {
    statement: Node<'a>,
    child: Node<'a>,
    is_else: bool,
}

impl<'a> Branch<'a> {
    /// The side that holds `site`, which is `child` or lies in it.
    fn of(file: &File<'a>, statement: Node<'a>, child: Node<'a>, site: Node<'a>) -> Option<Self> {
        let holds_site = |node: Node| node.byte_range().contains(&site.start_byte());
        let is_in = |capture| file.shapes.part(statement, capture).is_some_and(holds_site);
        if !file.is(statement, Mark::If) || holds_site(test_node(file, statement)?) || is_in("initializer") {
            return None;
        }
        let before = file.children(statement).into_iter().take_while(|it| *it != child);
        let before: Vec<_> = before.map(|it| file.text_of(it)).collect();
        let follows_else = before.ends_with(&["else"]) || before.ends_with(&[":"]) && before.contains(&"?");
        Some(Self {
            statement,
            child,
            is_else: follows_else || file.is(child, Mark::Else) || is_in("otherwise"),
        })
    }

    /// `outer` are the nodes around the `if`, which may be an `else if` of theirs.
    fn test(&self, file: &File<'a>, outer: &[Node<'a>]) -> Option<Test> {
        if !self.is_else {
            return test_of(file, self.statement, true);
        }
        let mut tests = Vec::new();
        let (child, outer) = match outer {
            [clause, rest @ ..] if file.is(*clause, Mark::Wrapper) => (*clause, rest),
            _ => (self.statement, outer),
        };
        if let [next, rest @ ..] = outer
            && let Some(earlier) =
                Self::of(file, *next, child, self.statement).filter(|branch| branch.is_else)
        {
            // A chain this long would not be shown.
            tests.push(earlier.test(file, rest.get(..MAX_LENGTH).unwrap_or(rest))?);
        }
        tests.push(test_of(file, self.statement, false)?);
        let before = file.children(self.statement).into_iter().take_while(|it| *it != self.child);
        for elif in before.filter(|&it| file.is(it, Mark::Else) && file.is(it, Mark::If)) {
            tests.push(test_of(file, elif, false)?);
        }
        Some(Test::all(file.language, &tests))
    }
}

/// The test of the `if` whose first branch holds nothing but the `if` that starts `lineage`, or its chain.
fn enclosing_test<'a>(file: &File<'a>, lineage: &[Node<'a>], site: Node<'a>) -> Option<Test> {
    let mut is_in_chain = true;
    for pair in lineage.windows(2) {
        let (child, node) = (pair[0], pair[1]);
        match Branch::of(file, node, child, site) {
            Some(branch) if !branch.is_else => return test_of(file, node, true),
            Some(_) if is_in_chain => {}
            None if (file.is_block(node) || file.is(node, Mark::Wrapper))
                && file.named_children(node).len() == 1 =>
            {
                is_in_chain &= !file.is_block(node);
            }
            _ => return None,
        }
    }
    None
}

fn test_node<'a>(file: &File<'a>, statement: Node<'a>) -> Option<Node<'a>> {
    file.shapes.part(statement, "condition").or_else(|| file.named_children(statement).first().copied())
}

/// What holds when the first branch of an `if` is taken, or is not.
fn test_of<'a>(file: &File<'a>, statement: Node<'a>, is_taken: bool) -> Option<Test> {
    let test = test_node(file, statement)?;
    let start = file.shapes.part(statement, "initializer").unwrap_or(test).start_byte();
    let tokens = file.tokens_in(statement, start..test.end_byte())?;
    match is_taken != file.is(statement, Mark::Unless) {
        true => Some(Test::as_written(&tokens)),
        false => Test::negated(file.language, &tokens),
    }
}

/// What holds after `if (a) return`.
fn early_return<'a>(file: &File<'a>, statement: Node<'a>) -> Option<Test> {
    let statement = match file.named_children(statement)[..] {
        [inner] if file.is(statement, Mark::Wrapper) => inner,
        _ => statement,
    };
    let test = file.is(statement, Mark::If).then(|| test_node(file, statement))??;
    let is_branch = |node: &Node| *node != test && file.shapes.part(statement, "initializer") != Some(*node);
    let branches: Vec<_> = file.named_children(statement).into_iter().filter(is_branch).collect();
    let [mut last] = branches[..] else { return None };
    while file.is_block(last) {
        last = file.named_children(last).pop()?;
    }
    is_exit(file, last).then(|| test_of(file, statement, false))?
}

/// Whether `statement` is a jump. One that passes on an error does not count: it is like a `throw`, and that no
/// earlier error came says nothing about this one.
fn is_exit(file: &File, statement: Node) -> bool {
    let mut words = file.text_of(statement).split(|c: char| !c.is_alphanumeric() && c != '_');
    let names_error = |word: &str| {
        ["err", "Err"].iter().any(|start| word.starts_with(start))
            || ["Err", "Error", "Errorf"].iter().any(|end| word.ends_with(end))
    };
    words.next().is_some_and(|first| file.language.jumps.contains(&first)) && !words.any(names_error)
}

fn may_jump<'a>(file: &File<'a>, statement: Node<'a>) -> bool {
    if !file.language.jumps.iter().any(|exit| file.text_of(statement).contains(exit)) {
        return false;
    }
    let mut pending = vec![statement];
    for _ in 0..MAX_SEARCHED_NODES {
        let Some(node) = pending.pop() else { return false };
        if is_exit(file, node) {
            return true;
        }
        if !file.is(node, Mark::Jump) && !file.is(node, Mark::Literal) && !file.shapes.is_function(node) {
            pending.extend(file.named_children(node));
        }
    }
    true
}

/// What holds where `child` is the right side of `a || …`, `a && …` or `a ?? …`.
fn short_circuit<'a>(file: &File<'a>, node: Node<'a>, child: Node<'a>) -> Option<Test> {
    let [left, operator, right] = file.is(node, Mark::Binary).then(|| file.children(node))?[..] else {
        return None;
    };
    let left = || file.tokens(left).filter(|_| right == child);
    match &*file.text_of(operator).to_ascii_lowercase() {
        "&&" | "and" => Some(Test::as_written(&left()?)),
        "||" | "or" => Test::negated(file.language, &left()?),
        "??" | "?:" => Test::filled(&format!("{{0}} {}", file.language.is_null), &[("0", Some(&left()?))]),
        _ => None,
    }
}

/// What holds in the `else` of `let Some(a) = b else { … }`.
fn mismatch<'a>(file: &File<'a>, node: Node<'a>, child: Node<'a>) -> Option<Test> {
    let children = file.is(node, Mark::Binding).then(|| file.children(node))?;
    let value = children.windows(3).find(|it| file.text_of(it[1]) == "else" && it[2] == child)?[0];
    Test::negated(file.language, &file.tokens_in(node, node.start_byte()..value.end_byte())?)
}

/// A `rescue` may have an arm for each kind of error. Only that of `child` is then a part of the head.
fn catch_head<'a>(file: &File<'a>, node: Node<'a>, child: Node<'a>) -> Option<String> {
    let children = file.is(node, Mark::Catch).then(|| file.named_children(node))?;
    let head_before = |end: &Node| Some(line(&file.tokens_in(node, node.start_byte()..end.start_byte())?));
    if file.is(child, Mark::Arm) {
        return Some(format!("{} {} …", head_before(children.first()?)?, line(&label(file, child)?)));
    }
    let head = head_before(children.last()?)?;
    Some(head.trim_end_matches([':', '{', ' ']).to_owned())
}

/// `switch (kind) { case A: case B: … }`
fn arm_head<'a>(file: &File<'a>, arm: Node<'a>, outer: &[Node<'a>]) -> Option<String> {
    let switch =
        outer.iter().take(2).find(|&&outer| file.is(arm, Mark::Arm) && file.is(outer, Mark::Switch))?;
    let mut arms = file.named_children(outer[0]);
    arms.retain(|&sibling| file.is(sibling, Mark::Arm) && sibling.start_byte() <= arm.start_byte());
    let head = line(&file.tokens_in(*switch, switch.start_byte()..arms.first()?.start_byte())?);
    arms.pop();
    let falls_through = |arm: &&Node<'a>| {
        file.language.falls_through && file.children(**arm).pop().is_some_and(|it| file.text_of(it) == ":")
    };
    let first = arms.len() - arms.iter().rev().take_while(falls_through).count();
    let labels = arms[first..].iter().chain([&arm]).map(|&arm| label(file, arm).map(|tokens| line(&tokens)));
    let labels = labels.collect::<Option<Vec<_>>>()?.join(" ");
    Some(format!("{head} {labels} …{}", if head.ends_with('{') { " }" } else { "" }))
}

fn label<'a>(file: &File<'a>, arm: Node<'a>) -> Option<Vec<Token<'a>>> {
    let children = file.children(arm);
    let marked =
        children.iter().find(|&&child| LABEL_ENDS.contains(&file.text_of(child))).map(Node::end_byte);
    let before_body = file.shapes.part(arm, "body").map(|body| body.start_byte());
    file.tokens_in(arm, arm.start_byte()..marked.or(before_body).or(children.first().map(Node::end_byte))?)
}
