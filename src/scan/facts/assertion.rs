//! Calls that test something themselves, such as `checkArgument(size > 0, "…")`, and when they fail.

use tree_sitter::Node;

use super::File;
use super::negation::{Test, is_boolean};
use super::tokens::{Token, split, unwrapped};
use crate::scan::languages::Mark;
use crate::scan::names::words;
use crate::scan::plain::is_word_part;

/// A call with one of these in its name, or in its class's, raises its error only sometimes.
const CHECKING_WORDS: [&str; 16] = [
    "assert",
    "asserts",
    "check",
    "checks",
    "context",
    "enforce",
    "ensure",
    "expect",
    "guard",
    "if",
    "invariant",
    "preconditions",
    "require",
    "unless",
    "validate",
    "verify",
];

/// … unless its name ends in one of these: `checkFailed("…")`.
const FAILING_WORDS: [&str; 6] = ["error", "exception", "fail", "failed", "failure", "unreachable"];

pub enum Call {
    /// It raises whenever it is reached, as far as its name tells.
    Unconditional,
    /// It makes a test, which is known or not.
    Checking(Option<Test>),
}

/// What the call does, if `site` is the call or lies in its name or arguments.
pub fn read<'a>(file: &File<'a>, call: Node<'a>, site: Node<'a>) -> Call {
    let Some(parts) = Parts::of(file, call) else { return Call::Unconditional };
    if site != call && site.end_byte() <= parts.name_start {
        return Call::Unconditional;
    }
    let words = name_words(parts.name);
    let is_checking = |words: &[String]| words.iter().any(|word| CHECKING_WORDS.contains(&&**word));
    let is_listed = file.language.assertions.contains(&parts.name) || parts.template(file).is_some();
    let is_named_so = (is_checking(&words) || is_checking(&name_words(parts.class(file))))
        && !words.last().is_some_and(|last| FAILING_WORDS.contains(&&**last));
    let always_fails = file.language.assertions.contains(&parts.name) && always_fails(file, parts.arguments);
    if (is_listed || is_named_so) && !always_fails {
        Call::Checking(parts.failure(file, &words))
    } else {
        Call::Unconditional
    }
}

/// Whether the first of an assertion's `arguments` is false as it is written. The tests around it then say when.
pub fn always_fails<'a>(file: &File<'a>, arguments: Node<'a>) -> bool {
    file.named_children(arguments)
        .first()
        .is_some_and(|first| matches!(file.text_of(*first), "false" | "False" | "0"))
}

/// When `call` runs the closure that it is given: `value.orElseThrow(() -> …)`.
pub fn fallback_test<'a>(file: &File<'a>, call: Node<'a>) -> Option<Test> {
    let parts = Parts::of(file, call)?;
    parts.template(file).and_then(|_| parts.failure(file, &[]))
}

struct Parts<'a> {
    call: Node<'a>,
    name: &'a str,
    name_start: usize,
    arguments: Node<'a>,
}

impl<'a> Parts<'a> {
    fn of(file: &File<'a>, call: Node<'a>) -> Option<Self> {
        let children = file.children(call);
        let list = children.iter().copied().find(|&child| file.is(child, Mark::ArgumentList));
        let Some(arguments) = list.or_else(|| file.shapes.part(call, "arguments")) else {
            // In `require(a) { "…" }` the closure is given to a call of its own.
            return Self::of(file, *children.first().filter(|&&first| file.is_call(first))?);
        };
        let callee = file.text[call.start_byte()..arguments.start_byte()].trim_end().trim_end_matches('!');
        let name_start = callee.trim_end_matches(is_word_part).len();
        Some(Self {
            call,
            name: &callee[name_start..],
            name_start: call.start_byte() + name_start,
            arguments,
        })
    }

    /// `Validate` in `Validate.notEmpty(…)`.
    fn class(&self, file: &File<'a>) -> &'a str {
        let before = file.text[self.call.start_byte()..self.name_start].trim_end_matches(['.', ':']);
        let class = &before[before.trim_end_matches(is_word_part).len()..];
        // Any other variable's name says nothing of the call: `context.report(…)`.
        let is_class = class.starts_with(char::is_uppercase) || file.language.assertions.contains(&class);
        if is_class { class } else { "" }
    }

    fn template(&self, file: &File) -> Option<&'static str> {
        file.language.checks.iter().find(|(name, _)| *name == self.name).map(|(_, template)| *template)
    }

    fn failure(&self, file: &File<'a>, words: &[String]) -> Option<Test> {
        let language = file.language;
        let tokens = file.tokens(self.arguments).unwrap_or_default();
        let arguments = split(unwrapped(&tokens), &[","]);
        let is_value =
            |tokens: &&[Token]| tokens.first().is_some_and(|first| !first.text.ends_with(['"', '`']));
        let argument = |index: usize| arguments.get(index).copied().filter(|tokens| !tokens.is_empty());
        if let Some(template) = self.template(file) {
            let before = file.tokens_in(self.call, self.call.start_byte()..self.name_start);
            let receiver = before.as_deref().and_then(|tokens| Some(tokens.split_last()?.1));
            return Test::filled(template, &[("0", argument(0)), ("1", argument(1)), ("self", receiver)]);
        }
        let first = argument(0).filter(is_value)?;
        let compared = |operator: &str| {
            // The message is one more argument.
            let operands = [("0", Some(first)), ("1", argument(1).filter(|_| arguments.len() > 2))];
            Test::filled(&format!("{{0}} {operator} {{1}}"), &operands)
        };
        let is_null = || Test::filled(&format!("{{0}} {}", language.is_null), &[("0", Some(first))]);
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [.., "not" | "non" | "if", "null"] => is_null(),
            [.., "ne"] | [.., "not", "equal" | "equals"] => compared("=="),
            [.., "eq" | "equal" | "equals"] => compared("!="),
            [.., "unless" | "true" | "argument" | "state"] | [.., "if", "not" | "false"]
                if !words.ends_with(&["if".to_owned(), "true".to_owned()]) =>
            {
                Test::negated(language, first)
            }
            [.., "if" | "false" | "true"] => Some(Test::as_written(first)),
            _ if language.assertions.contains(&self.name) || is_boolean(first) => {
                Test::negated(language, first)
            }
            _ => None,
        }
    }
}

fn name_words(name: &str) -> Vec<String> {
    words(name).map(str::to_lowercase).collect()
}
