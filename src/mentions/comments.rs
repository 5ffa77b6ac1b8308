//! The comment that explains a throw statement, or the test that guards it.

use super::code_comments::{self, Comment, is_comment_line};
use super::{Source, Subject, has_stem, indent, quote};
use crate::model::Mention;
use crate::model::message::literals;
use crate::scan::source::SourceFile;
use crate::text;

/// How many lines above its statement a guard may start.
const MAX_GUARD_LINES: u32 = 8;
const GUARDS: [&str; 6] = ["if", "unless", "guard", "elif", "elsif", "elseif"];
const MIN_NEW_WORDS: usize = 3;
/// With the message or the condition, for a comment whose place does not show that it is about them.
const MIN_SHARED_WORDS: usize = 2;

/// A comment above a guard often tells the next step of the work: "Load the chart". One that gives a rule has one of these.
const RULE_STEMS: &str = "must cannot can't never fail invalid illegal prevent reject forbid disallow refuse protect \
    unsupported violat throw raise";
/// These give a rule only beside a word of the message: "Subtract here to avoid an overflow" is about the test itself.
const REASON_STEMS: &str = "not don't doesn't isn't no require because otherwise error avoid limit exceed";

pub struct Comments;

impl Source for Comments {
    fn mentions(&self, subject: Subject) -> Vec<Mention> {
        let Subject { file, site, facts } = subject;
        let known = [Some(&site.message), facts.condition.as_ref(), facts.function_doc.as_ref()];
        let known: Vec<&str> = known.into_iter().flatten().map(String::as_str).collect();
        let adds =
            |comment: &Comment| !comment.is_doc && text::new_words(&comment.text, &known) >= MIN_NEW_WORDS;
        let topic = [&*site.message, facts.condition.as_deref().unwrap_or_default()];
        let shared = |comment: &Comment| text::shared_words(&comment.text, &topic);
        let gives_rule = |comment: &Comment| {
            // "Check for unsupported features" heads several guards, and a line that logs has other things to explain.
            let is_loose = has_stem(&comment.text, "check") || does_more(file.code_line(site.line));
            let wording: Vec<&str> = literals(&site.message).collect();
            let gives_reason =
                has_stem(&comment.text, REASON_STEMS) && text::shared_words(&comment.text, &wording) > 0;
            (has_stem(&comment.text, RULE_STEMS) || gives_reason)
                && (!is_loose || shared(comment) >= MIN_SHARED_WORDS)
        };
        // Outside a function, a comment above the line is that of a declaration.
        let own = || code_comments::above(file, site.line).or_else(|| code_comments::beside(file, site.line));
        let own = facts.function.as_ref().and_then(|_| own()).filter(|comment| {
            adds(comment)
                && !declares(file.code_line(site.line))
                && (gives_rule(comment) || !does_more(file.code_line(site.line)))
        });
        let of_guard = || {
            // An assertion is its own guard, and the `if` above it is there for other reasons.
            let guard = guard(file, site.line).filter(|_| !has_stem(file.code_line(site.line), "assert"))?;
            // Above `if err := load(); err != nil`, even a rule is about the call.
            let passes_on =
                facts.condition.as_deref().is_none_or(|it| it.contains("err") && it.contains("!= nil"));
            code_comments::above(file, guard).filter(|it| !passes_on && adds(it) && gives_rule(it))
        };
        Vec::from_iter(own.or_else(of_guard).map(|it| quote(Mention::COMMENT, None, file, it.line, it.text)))
    }
}

/// Whether the line is a step of the work that may fail, as `let file = open(path).context("…")?` is. Its comment tells
/// of that step.
fn declares(line: &str) -> bool {
    text::words(line).next().is_some_and(|first| ["let", "const", "var", "val"].contains(&first))
}

/// Whether the line may do more than raise the error, as one that logs or asserts does.
fn does_more(line: &str) -> bool {
    let first = text::words(line).next().unwrap_or_default();
    !["throw", "raise", "return", "panic", "bail", "Err"].contains(&first)
}

/// The line of the `if` whose block starts with the statement on `line`.
fn guard(file: &SourceFile, line: u32) -> Option<u32> {
    let depth = indent(file.line(line));
    let is_code = |&number: &u32| !is_comment_line(file, number) && !file.line(number).trim().is_empty();
    let mut above = (line.saturating_sub(MAX_GUARD_LINES).max(1)..line).rev().filter(is_code);
    // A test of several lines is indented further than its block, or ends with a bracket or an operator.
    let continues = |code: &str| {
        indent(code) > depth && code.trim_end().ends_with(['{', ':', '&', '|'])
            || code.trim_end().ends_with(['&', '|'])
            || code.trim_start().starts_with([')', '{', '&', '|'])
    };
    let is_guard = |code: &str| {
        indent(code) < depth && text::words(code).next().is_some_and(|first| GUARDS.contains(&first))
    };
    let start =
        above.find(|&number| is_guard(file.code_line(number)) || !continues(file.code_line(number)))?;
    // With an `else`, the comment is about both branches.
    let after = (line + 1..=line + MAX_GUARD_LINES).map(|number| file.code_line(number));
    let mut after = after.filter(|code| !code.trim().is_empty() && indent(code) < depth);
    let has_else =
        after.next().is_some_and(|code| text::words(code).next().is_some_and(|it| it.starts_with("el")));
    (is_guard(file.code_line(start)) && !has_else).then_some(start)
}
