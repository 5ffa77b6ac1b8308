//! Finds a test that expects an error, by its message or its code.
//!
//! Test files are many, so they are not parsed:
//!
//! 1. `expectations` lists the strings on the lines that expect something: `pytest.raises(match="…")`.
//! 2. [`Messages`] finds the one error that such a string fits. A string that fits several counts for none.
//! 3. `test_name` looks upwards from the line for the test's name.

use foldhash::HashMap;

use crate::model::ProvokingTest;
use crate::model::credentials::{self, TextKind};
use crate::model::message::literals;

/// A statement with one of these, in any letter case, expects what its strings say.
const CUES: [&str; 5] = ["raise", "throw", "reject", "panic", "hasmessage"];

/// One with these expects something, and with one of [`ERROR_CUES`] too, an error. With only one of the two, it may
/// check any text or make an error of its own, so it must spell out the whole message.
const CHECK_CUES: [&str; 5] = ["assert", "expect", "should", "contains", "match"];
const ERROR_CUES: [&str; 9] = ["err", "message", "msg", "exc", "fail", "warn", "(e)", "(e.", "cause"];

/// A line that starts with one of these, in lower case, makes an error for a mock or is a comment.
const NON_EXPECTATIONS: [&str; 8] = ["throw ", "raise ", "return ", "panic", "//", "# ", "* ", "log"];

/// How many lines below a cue its argument may start.
const CUE_REACH: usize = 2;

/// A shorter text could be in a test for any reason.
const MIN_SHARED_LENGTH: usize = 14;

/// How much of the start of a message says that it is that one, where values follow.
const MIN_START_LENGTH: usize = 18;

/// How much from the middle of a long message says that it is that one.
const MIN_INNER_LENGTH: usize = 20;

/// A pair of words that more messages have does not help to find one.
const MAX_MESSAGES_PER_PAIR: usize = 64;

/// Longer lines are data.
const MAX_LINE_LENGTH: usize = 1000;

/// The distinct errors of a library. An error is named by its place in the list that this was made from.
pub struct Messages<'a> {
    /// The literal parts of each message.
    literals: Vec<Vec<&'a str>>,
    by_word_pair: HashMap<(&'a str, &'a str), Vec<usize>>,
    /// Nothing for a code that several errors share.
    by_code: HashMap<&'a str, Option<usize>>,
}

pub struct Expecting {
    pub error: usize,
    /// How much of the error's text the test spells out. The test with the most is the best.
    pub shared_length: usize,
    pub test: ProvokingTest,
}

impl<'a> Messages<'a> {
    /// Takes each error's message and code.
    pub fn new(errors: &[(&'a str, Option<&'a str>)]) -> Self {
        let mut all =
            Self { literals: Vec::new(), by_word_pair: HashMap::default(), by_code: HashMap::default() };
        for (error, &(message, code)) in errors.iter().enumerate() {
            let parts: Vec<_> = literals(message).map(str::trim).filter(|part| !part.is_empty()).collect();
            for pair in parts.iter().flat_map(|part| word_pairs(part)) {
                let known = all.by_word_pair.entry(pair).or_default();
                known.extend((known.last() != Some(&error)).then_some(error));
            }
            all.literals.push(parts);
            // A bare number or word is in tests for many reasons.
            let is_distinctive =
                |code: &&str| code.contains(char::is_uppercase) && !code.chars().all(char::is_alphabetic);
            if let Some(code) = code.filter(is_distinctive) {
                all.by_code.entry(code).and_modify(|known| *known = None).or_insert(Some(error));
            }
        }
        all
    }

    /// The errors that the tests in one file expect. Lines before `first_line` are not tests.
    pub fn expected_in(&self, path: &str, text: &str, first_line: usize) -> Vec<Expecting> {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let found = expectations(&lines, first_line).into_iter().filter_map(
            |Expectation { index, text, is_weak }| {
                let (error, shared_length) = self.error_of(&text, is_weak)?;
                let name = credentials::mask(&test_name(&lines, index)?, TextKind::Code).into_owned();
                let (line_number, name) = (Some(index as u32 + 1), Some(name));
                Some(Expecting {
                    error,
                    shared_length,
                    test: ProvokingTest { file_path: path.into(), line_number, name },
                })
            },
        );
        found.collect()
    }

    fn error_of(&self, expected: &str, must_be_whole: bool) -> Option<(usize, usize)> {
        let candidates = word_pairs(expected).filter_map(|pair| self.by_word_pair.get(&pair));
        let mut candidates: Vec<_> =
            candidates.filter(|errors| errors.len() <= MAX_MESSAGES_PER_PAIR).flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let pieces: Vec<_> =
            expected.split(".*").flat_map(|piece| piece.split(".+")).map(str::trim).collect();
        let mut fitting: Vec<_> = candidates
            .into_iter()
            .filter_map(|error| Some((fit(&self.literals[error], expected, &pieces)?, error)))
            .collect();
        fitting.retain(|&((_, is_whole), _)| is_whole || !must_be_whole);
        fitting.sort_unstable();
        match fitting[..] {
            [.., (second, _), (best, _)] if second == best => None,
            [.., ((length, _), error)] => Some((error, length)),
            [] => {
                let mut words = expected.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
                words.find_map(|word| Some(((*self.by_code.get(word)?)?, word.len())))
            }
        }
    }
}

/// How much text `expected` shares with a message, and whether that is all of the message. It must be the message
/// with values in it, or a part of it. `pieces` are its parts around a pattern's `.*`, which stands for anything.
fn fit(literals: &[&str], expected: &str, pieces: &[&str]) -> Option<(usize, bool)> {
    let length = |pieces: &[&str]| pieces.iter().map(|piece| piece.len()).sum::<usize>();
    // The test may stop after a value: `Cannot add field id` for `Cannot add field %s as an identifier`.
    let spelled = Some(count_in_order(expected, literals)).filter(|&count| count > 0);
    let fit = match spelled {
        Some(count) if count == literals.len() => (length(literals), true),
        _ if count_in_order(&literals.join("\n"), pieces) == pieces.len() => {
            // A few words from the middle, such as `has been removed`, are as likely those of another text.
            let shared = length(pieces);
            let is_telling = shared >= MIN_INNER_LENGTH
                || shared * 2 >= length(literals)
                || literals[0].starts_with(pieces[0]);
            is_telling.then_some((shared, false))?
        }
        Some(count) => {
            let rest = expected.rsplit_once(literals[count - 1])?.1.trim();
            let ends_with_value =
                rest.split_once(' ').is_none_or(|(_, more)| literals[count].starts_with(more));
            let start = length(&literals[..count]);
            (ends_with_value && start >= MIN_START_LENGTH).then_some((start, false))?
        }
        None => return None,
    };
    // A short wrapper, such as `Invalid input: {}`, is not what a long expectation is about.
    Some(fit).filter(|&(shared, _)| shared >= MIN_SHARED_LENGTH && shared * 3 >= expected.len())
}

/// How many of `pieces`, from the first on, follow each other in `text`.
fn count_in_order(text: &str, pieces: &[&str]) -> usize {
    let after = |rest: &mut &[u8], piece: &&str| {
        *rest = &rest[memchr::memmem::find(rest, piece.as_bytes())? + piece.len()..];
        Some(())
    };
    pieces.iter().scan(text.as_bytes(), after).count()
}

fn word_pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words().zip(words().skip(1))
}

/// A string that a test expects.
struct Expectation {
    /// Of its first line.
    index: usize,
    text: String,
    /// It has only one of [`CHECK_CUES`] and [`ERROR_CUES`].
    is_weak: bool,
}

fn expectations(lines: &[&str], first_line: usize) -> Vec<Expectation> {
    let mut found: Vec<Expectation> = Vec::new();
    let mut continued_line = None;
    for (index, line) in lines.iter().enumerate().skip(first_line) {
        if line.len() > MAX_LINE_LENGTH || !line.contains(['"', '\'', '`', '/']) {
            continue;
        }
        let mut strings = strings_in(line).into_iter();
        let goes_on = line.trim_start_matches(['+', ' ', 'r', 'f']).starts_with(['"', '\''])
            && index > 0
            && continued_line == Some(index - 1)
            && lines[index - 1].ends_with(['"', '\'', '+']);
        if goes_on && let Some(start) = found.last_mut() {
            start.text.extend(strings.next());
            continued_line = Some(index);
        } else if strings
            .as_slice()
            .iter()
            .any(|text| text.contains([' ', '-', '_']) || text.contains(char::is_numeric))
        {
            let lines = &lines[index.saturating_sub(CUE_REACH)..=index];
            let code = expecting_code(lines);
            let has = |cues: &[&str]| cues.iter().any(|cue| code.contains(cue));
            let is_weak = match (has(&CUES), has(&CHECK_CUES), has(&ERROR_CUES)) {
                (true, ..) | (_, true, true) => false,
                (false, false, false) => continue,
                _ => true,
            };
            found.extend(strings.map(|text| Expectation { index, text, is_weak }));
            continued_line = Some(index);
        }
    }
    found
}

/// The statement that the last of `lines` is in, in lower case and without its strings. It is empty if the statement
/// plainly expects nothing.
fn expecting_code(lines: &[&str]) -> String {
    let is_open = |line: &&&str| line.ends_with(['(', ',', '=', '{', ':', '+', '[']);
    let start = lines.len() - 1 - lines.iter().rev().skip(1).take_while(is_open).count();
    let statement: Vec<_> = lines[start..].iter().map(|line| line.to_lowercase()).collect();
    let code = statement.iter().flat_map(|line| line.split(['"', '\'']).step_by(2));
    let is_mock = |line: &String| {
        ["thenthrow", "dothrow", "side_effect", "and_raise"].iter().any(|it| line.contains(it))
    };
    let last = &statement[statement.len() - 1];
    let may_expect = !statement.iter().any(is_mock)
        && !statement.iter().any(|line| NON_EXPECTATIONS[..4].iter().any(|start| line.starts_with(start)))
        && !NON_EXPECTATIONS.iter().any(|start| last.starts_with(start))
        && declared_test(lines[lines.len() - 1]).is_none();
    if may_expect { code.collect::<Vec<_>>().join(" ") } else { String::new() }
}

/// The strings and regular expressions on a line, without their backslashes and anchors.
fn strings_in(line: &str) -> Vec<String> {
    let (mut strings, mut characters) = (Vec::new(), line.char_indices());
    while let Some((at, quote)) = characters.next() {
        let opens_pattern = quote == '/' && line[..at].trim_end().ends_with(['(', ',', ':', '=', '~']);
        if !opens_pattern && !matches!(quote, '"' | '\'' | '`') {
            continue;
        }
        let mut string = String::new();
        while let Some((_, character)) = characters.next().filter(|&(_, character)| character != quote) {
            let escaped = (character == '\\').then(|| characters.next()).flatten();
            string.extend(Some(escaped.map_or(character, |(_, escaped)| escaped)).filter(|&it| it != '\\'));
        }
        strings.push(string.trim_start_matches('^').trim_end_matches('$').to_owned());
    }
    strings
}

/// The test that holds a line. An attribute belongs to the function below it: `#[should_panic(expected = "…")]`.
fn test_name(lines: &[&str], index: usize) -> Option<String> {
    let is_attribute = |line: &&str| line.starts_with(['@', '[']) || line.starts_with("#[");
    let declared = |at: usize| Some((at, declared_test(lines[at])?));
    let (at, name) = match is_attribute(&lines[index]) {
        true => (index..lines.len()).find_map(declared)?,
        false => (0..index).rev().find_map(declared)?,
    };
    // Any other function is a helper or a mock.
    let says_test =
        |text: &str| ["test", "fact", "theory", "spec"].iter().any(|it| text.to_lowercase().contains(it));
    let mut attributes =
        lines[..at].iter().copied().rev().take_while(|line| !line.is_empty()).take(8).filter(is_attribute);
    let is_described = lines[at].starts_with("it") || lines[at].starts_with("t.Run");
    (is_described || says_test(lines[at]) || attributes.any(says_test)).then_some(name)
}

/// The name in `def test_merge():`, `public void merges() {`, `it("merges", …)` or `TEST(Table, Merges)`.
fn declared_test(line: &str) -> Option<String> {
    let (head, rest) = line.split_at(line.find(['(', '"', '\''])?);
    let words: Vec<_> = head.split_whitespace().collect();
    let is_keyword =
        |word: &&str| matches!(*word, "def" | "fn" | "func" | "fun" | "function" | "void" | "Task");
    match words[..] {
        ["it" | "test" | "specify" | "it.only" | "test.only" | "t.Run" | "TEST_CASE"] => {
            strings_in(rest).into_iter().next()
        }
        ["TEST" | "TEST_F" | "TEST_P" | "DEFINE_TEST"] => {
            Some(rest.get(1..)?.split_once(')')?.0.replace(", ", "."))
        }
        // A method of a Go suite: `func (s *Suite) TestMerge(`.
        ["func"] => {
            Some(rest.split_once(") ")?.1.split_once('(')?.0.to_owned()).filter(|it| it.starts_with("Test"))
        }
        _ => {
            let name = words[words.iter().position(is_keyword)? + 1..].join(" ");
            // Python's tests hold functions of their own.
            let is_helper = words.contains(&"def") && !name.starts_with("test");
            let is_name = name.starts_with('`') || name.chars().all(|c| c.is_alphanumeric() || c == '_');
            (is_name && !is_helper).then(|| name.trim_matches('`').to_owned())
        }
    }
    .filter(|name| !name.is_empty())
}
