//! The few lines of a test that provoke an error. Statements are told by their indentation, in any language.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Source, Subject, has_stem, indent, quote};
use crate::model::{Mention, ProvokingTest};
use crate::scan::Scan;
use crate::scan::source::SourceFile;
use crate::text;
use crate::text::is_among;

const MAX_LINES: usize = 14;
/// Where the test's start does not fit, fewer lines show only the last call, and not what makes it fail.
const MIN_LINES_OF_PART: usize = 5;
const MAX_LINE_LENGTH: usize = 200;
/// A statement with one of these runs the code and expects the error in one.
const CATCHING_STEMS: &str = "raise throw reject panic catch try rescue";
/// One that starts with any of these only looks at a result.
const CHECKING_STEMS: &str = "assert expect require should check verify if t is fail";

pub struct TestExamples {
    /// By the file and the line that expects the error.
    examples: HashMap<(String, Option<u32>), Mention>,
}

impl TestExamples {
    pub fn read(scan: &Scan) -> Self {
        let sites = scan.sources.iter().flat_map(|file| &file.sites);
        let mut tests: Vec<&ProvokingTest> =
            sites.filter_map(|site| site.facts.provoked_by.as_ref()).collect();
        tests.retain(|test| !scan.config.exclude.set.is_match(&test.file_path));
        tests.sort_by_key(|test| (&test.file_path, test.line_number));
        tests.dedup();
        let in_file = |tests: &[&ProvokingTest]| {
            let file = scan.checkout.read(&tests[0].file_path).ok()?;
            let lines: Vec<&str> = file.text.lines().collect();
            let of_test = |test: &&ProvokingTest| {
                Some(((test.file_path.clone(), test.line_number), example(&file, &lines, test)?))
            };
            Some(tests.iter().filter_map(of_test).collect::<Vec<_>>())
        };
        let found: Vec<_> =
            tests.par_chunk_by(|a, b| a.file_path == b.file_path).filter_map(in_file).flatten().collect();
        Self { examples: found.into_iter().collect() }
    }
}

impl Source for TestExamples {
    fn mentions(&self, subject: Subject) -> Vec<Mention> {
        let example = |test: &ProvokingTest| self.examples.get(&(test.file_path.clone(), test.line_number));
        Vec::from_iter(subject.facts.provoked_by.as_ref().and_then(example).cloned())
    }
}

fn example(file: &SourceFile, lines: &[&str], test: &ProvokingTest) -> Option<Mention> {
    let (at, name) = (test.line_number? as usize - 1, test.name.as_deref()?);
    // The name may have lost its backslashes, or have been put together from two.
    let start_of_name = name.split(['.', '\'', '"']).next()?;
    let names_it = |&index: &usize| lines[index].contains(start_of_name);
    if denies(lines.get(at)?) {
        return None;
    }
    let shown = if is_annotation(lines.get(at)?) {
        let whole = at..body(lines, (at..lines.len()).find(names_it)?).end + 1;
        Some(whole).filter(|whole| whole.len() <= MAX_LINES && whole.end <= lines.len())?
    } else {
        provoking(lines, body(lines, (0..at).rev().find(names_it)?), at)?
    };
    let code = &lines[shown.clone()];
    let margin = code.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min()?;
    let code: Vec<&str> = code.iter().map(|line| line.get(margin..).unwrap_or("").trim_end()).collect();
    let is_readable = code.iter().all(|line| line.len() <= MAX_LINE_LENGTH);
    is_readable.then(|| {
        quote(Mention::TEST, Some(name), file, shown.start as u32 + 1, code.join("\n").trim_end().to_owned())
    })
}

/// Whether the line expects the message to be absent, or prints the same words when the test itself fails.
fn denies(line: &str) -> bool {
    let denials = [".not.", ".not_to ", " not in ", "NotIn", "NotContain", "assert_not", "refute", "NoError"];
    ["t.Fatal", "t.Error"].iter().any(|call| line.trim_start().starts_with(call))
        || line.split(['"', '\'', '`', '/']).step_by(2).any(|code| denials.iter().any(|it| code.contains(it)))
}

fn is_comment(line: &str) -> bool {
    ["#", "*", "//"].iter().any(|sign| line.trim_start().starts_with(sign))
}

/// Such as `@Test(…)`, `#[should_panic(…)]` or `[ExpectedException(…)]`, and not a list.
fn is_annotation(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['@', '#'])
        || line.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The lines that are indented below the one at `head`.
fn body(lines: &[&str], head: usize) -> Range<usize> {
    let is_outer = |line: &str| !line.trim().is_empty() && indent(line) <= indent(lines[head]);
    let opens =
        |line: &str| line.trim() == "{" || line.trim_start().starts_with(')') && line.ends_with([':', '{']);
    let end = (head + 1..lines.len()).find(|&index| is_outer(lines[index]) && !opens(lines[index]));
    let end = end.unwrap_or(lines.len());
    (head..end).rfind(|&index| is_outer(lines[index])).unwrap_or(head) + 1..end
}

/// The statements of `block`, each with the lines that continue it.
fn statements(lines: &[&str], block: Range<usize>) -> Vec<Range<usize>> {
    let filled = || block.clone().filter(|&index| !lines[index].trim().is_empty());
    let margin = filled().map(|index| indent(lines[index])).min();
    let continues = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        first.starts_with([')', '}', ']', '.', '`'])
            || ["end", "end.", "catch", "except", "rescue", "else", "finally"]
                .contains(&first.trim_end_matches(':'))
            || first.starts_with("end.")
    };
    let opens_block = |index: usize| lines[index].trim() == "{" && !lines[index - 1].ends_with([',', '{']);
    let is_start = |&index: &usize| {
        Some(indent(lines[index])) == margin && !continues(lines[index]) && !opens_block(index)
    };
    let starts: Vec<usize> = filled().filter(is_start).chain([block.end]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The statement that expects the error on the line `at`, with those before it that set it up. Nothing where they
/// would only show a check of the message, and not what went wrong.
fn provoking(lines: &[&str], block: Range<usize>, at: usize) -> Option<Range<usize>> {
    let statements = statements(lines, block);
    let position = statements.iter().position(|statement| statement.contains(&at))?;
    let own = statements[position].clone();
    if own.len() > MAX_LINES {
        let head = (own.start..at).rfind(|&index| {
            !lines[index].trim().is_empty() && indent(lines[index]) == indent(lines[own.start])
        })?;
        return provoking(lines, body(lines, head), at);
    }
    let is_row = lines[own.clone()].iter().rfind(|line| !line.trim().is_empty())?.ends_with(',');
    if is_row {
        // One case of a table is whole. One argument or field of a longer statement is not.
        return lines[own.start].trim_start().starts_with(['{', '(', '[']).then_some(own);
    }
    let code = |statement: &Range<usize>| {
        lines[statement.clone()]
            .iter()
            .filter(|line| !is_comment(line))
            .flat_map(|line| line.split(['"', '\'']).step_by(2))
    };
    // `raises.exception` is what an earlier statement has caught.
    let catches = |statement: &Range<usize>| {
        code(statement).any(|code| has_stem(&code.replace("raises.", ""), CATCHING_STEMS))
    };
    let checks = |statement: &Range<usize>| {
        let mut first =
            text::words(lines[statement.start]).filter(|word| !["self", "this", "await"].contains(word));
        first.next().is_some_and(|word| is_among(word, CHECKING_STEMS))
            || [".should", ".assert"].iter().any(|call| lines[statement.start].contains(call))
    };
    // Such as `text = output.read_errors()` or `error = calls[0]`.
    let reads = |statement: &Range<usize>| {
        let (name, value) = lines[statement.start].split_once('=').unwrap_or_default();
        let calls = value.matches('(').count() - value.matches(".unwrap(").count();
        calls <= 1 && has_stem(value, "err stderr output message json readouterr")
            || calls == 0 && value.contains("[0]")
            || has_stem(name, "msg message")
    };
    // PHPUnit's `expectException` comes before the call that throws, which ends the test.
    if lines[own.start].contains("expectException") {
        let end = statements.last()?.end;
        let fitting = statements[..=position].iter().find(|first| end - first.start <= MAX_LINES)?;
        return Some(fitting.start..end);
    }
    if !catches(&own) && !checks(&own) {
        return None;
    }
    // Such as `result = run()`, before `assert "…" in result.stderr`.
    let gives_result = |statement: &Range<usize>| {
        let names = lines[statement.start].split_once('=').map_or("", |(names, _)| names);
        text::words(names).any(|name| code(&own).flat_map(text::words).any(|used| used == name))
    };
    let (mut start, mut is_provoked, mut acts) = (own.start, catches(&own) && own.len() > 1, false);
    for before in statements[..position].iter().rev() {
        let first_line = lines[before.start].trim_start();
        let is_code = !is_comment(first_line);
        let is_docstring =
            first_line.starts_with("\"\"\"") || first_line.ends_with("\"\"\"") && before.len() == 1;
        if is_docstring || is_provoked && is_code && (checks(before) || catches(before)) {
            break;
        }
        if own.end - before.start > MAX_LINES {
            let is_enough = own.end - start >= MIN_LINES_OF_PART;
            return (is_enough && (is_provoked || catches(&own))).then_some(start..own.end);
        }
        let is_action = is_code && !checks(before) && !reads(before);
        is_provoked |= is_code && catches(before) || is_action && gives_result(before);
        acts |= is_action;
        start = before.start;
    }
    // Unless it was provoked, the loop has reached the start of the test, so one of its actions is the cause.
    (is_provoked || acts || catches(&own)).then_some(start..own.end)
}
