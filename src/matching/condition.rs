//! The condition under which an error is thrown, which tells a reworded error from another in its place.

use crate::scan::plain::{self, is_word_part};
use crate::scan::source::SourceFile;

const KEYWORDS: [&str; 11] =
    ["if", "elif", "elsif", "else", "unless", "case", "when", "default", "catch", "except", "rescue"];

/// How many lines with code above a throw its condition may be.
const REACH: usize = 3;

pub struct Condition<'a> {
    code: &'a str,
    /// What stands before the message, where that is on another line.
    statement: Option<&'a str>,
}

impl<'a> Condition<'a> {
    pub fn of(source: &'a SourceFile, line: u32) -> Option<Self> {
        let is_condition = |code: &&str| tokens(code).iter().any(|token| KEYWORDS.contains(token));
        let opening = plain::opening(source.code_line(line));
        // An assertion has its condition as the argument before the message.
        if is_condition(&opening) || opening.ends_with(',') && opening.contains(['<', '>', '=', '!']) {
            return Some(Self { code: opening, statement: None });
        }
        let above = (1..line).rev().map(|number| source.code_line(number).trim());
        let code =
            above.filter(|code| code.contains(char::is_alphanumeric)).take(REACH).find(is_condition)?;
        Some(Self { code, statement: Some(opening) })
    }

    /// Whether it stands on the throw line itself.
    pub fn is_in_statement(&self) -> bool {
        self.statement.is_none()
    }

    /// Whether `self` is `old`, which was read from `excerpt`, after one small edit at most.
    pub fn succeeds(&self, old: &Self, excerpt: &SourceFile) -> bool {
        let is_neighbour = || excerpt.code().lines().any(|line| line.trim().starts_with(self.code));
        self.code == old.code
            || self.statement == old.statement && is_small_edit(old.code, self.code) && !is_neighbour()
    }
}

/// One operator or number is another, or a clause has come or gone. Another name makes another check.
fn is_small_edit(one: &str, other: &str) -> bool {
    let mut both = [tokens(one), tokens(other)];
    both.sort_by_key(Vec::len);
    let [short, long] = both;
    if short.len() == long.len() {
        let is_name = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let changes: Vec<_> = short.into_iter().zip(long).filter(|(one, other)| one != other).collect();
        return changes.len() <= 1 && changes.iter().all(|(one, other)| !is_name(one) && !is_name(other));
    }
    let joins = |tokens: &[&str]| tokens.iter().filter(|t| ["and", "or", "&&", "||"].contains(t)).count();
    let mut rest = long.iter();
    joins(&long) > joins(&short) && short.iter().all(|token| rest.any(|other| other == token))
}

/// Words, operators and single other signs.
fn tokens(code: &str) -> Vec<&str> {
    let is_operator = |c: char| "<>=!&|".contains(c);
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let goes_on = |c| is_word_part(first) && is_word_part(c) || is_operator(first) && is_operator(c);
        let (token, after) =
            rest.split_at(rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}
