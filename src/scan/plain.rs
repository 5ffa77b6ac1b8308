//! Reads a message off a line without a grammar, for the idioms and languages that no query knows.
//! It is used only on a line that a person or a record points at.

use super::comments;
use super::message_text::{self, PLACEHOLDER};
use super::names::{is_message_keyword, is_one_of};
use super::source::SourceFile;
use super::throw_site::ThrowSite;
use crate::formats::escape::Escapes;

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What may stand before a quote, as in `f'…'`.
const PREFIXES: [&str; 9] = ["f", "r", "b", "u", "t", "fr", "rf", "br", "rb"];

/// How many lines below its start a call may have its message.
const REACH: u32 = 3;

/// A longer line is data or minified code.
const MAX_LINE_LENGTH: usize = 2000;

pub fn site_at(source: &SourceFile, line: u32) -> Option<ThrowSite> {
    let mut found = Vec::new();
    for number in line..=line.saturating_add(REACH) {
        let code = Some(source.code_line(number)).filter(|code| code.len() <= MAX_LINE_LENGTH)?;
        let text = source.code_from(number);
        let mut at = 0;
        while let Some(start) = code.get(at..).and_then(|rest| rest.find(QUOTES)).map(|offset| at + offset) {
            let (before, word) = (&code[..start], last_word(&code[..start]));
            let is_apostrophe = text[start..].starts_with('\'')
                && (before.ends_with('&') || !word.is_empty() && !is_one_of(word, &PREFIXES));
            let joined = joined(&text[start..]).filter(|_| !is_apostrophe);
            at = joined.as_ref().map_or(start + 1, |(_, rest)| text.len() - rest.len());
            let last_line = number + text[..at].matches('\n').count() as u32;
            let is_in_call = number > line || before.contains('(');
            let is_code =
                |message: &str| is_in_call && has_other_key(before) && !message_text::is_sentence(message);
            found.extend(
                joined.filter(|(message, _)| !is_code(message)).map(|(message, _)| (message, last_line)),
            );
        }
        if !code.trim_end().ends_with(['(', ',', '=']) {
            break;
        }
    }
    let sentence = found.iter().position(|(message, _)| message_text::is_sentence(message));
    let index =
        sentence.or_else(|| found.iter().position(|(message, _)| message_text::has_literal_text(message)))?;
    let (message, last_line) = found.swap_remove(index);
    Some(ThrowSite { line, last_line, message, class: class(source.code_line(line)), ..ThrowSite::default() })
}

/// The code of a line up to its first string: what stays when only the message is reworded.
pub fn opening(line: &str) -> &str {
    line.split(QUOTES).next().unwrap_or(line).trim()
}

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn last_word(code: &str) -> &str {
    &code[code.trim_end_matches(is_word_part).len()..]
}

/// Whether the string after `code` is named as something else than a message, as in `code: "full"`.
fn has_other_key(code: &str) -> bool {
    let named = code.trim_end().strip_suffix([':', '=']).map(|key| last_word(key.trim_end()));
    named.is_some_and(|key| !key.is_empty() && !is_message_keyword(key))
}

/// Only a keyword tells a type from a function such as `ReportError`.
fn class(line: &str) -> Option<String> {
    let opening = opening(line);
    let words = || opening.split(|c| !is_word_part(c));
    let is_class = |word: &&str| match word.starts_with(char::is_uppercase) {
        true => word.ends_with("Error") || word.ends_with("Exception"),
        false => word.ends_with("_error") && opening.contains(&format!("::{word}")),
    };
    let is_made = words().any(|word| matches!(word, "throw" | "raise" | "new"));
    words().find(is_class).filter(|_| is_made).map(str::to_owned)
}

/// The string with which `text` starts and all that is joined to it, and the text after that.
fn joined(text: &str) -> Option<(String, &str)> {
    let (mut message, mut rest) = literal(text)?;
    loop {
        let after_space = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        let operand =
            ["+", "<<", "<>", ".. ", ". ", ".\n"].iter().find_map(|sign| after_space.strip_prefix(sign));
        let next = operand.map_or(after_space, str::trim_start);
        if let Some((text, after)) = literal(next) {
            message.push_str(&text);
            rest = after;
        } else if let Some(length) = operand.map(|_| operand_length(next)).filter(|&length| length > 0) {
            message.push_str(if message.ends_with(PLACEHOLDER) { "" } else { PLACEHOLDER });
            rest = &next[length..];
        } else {
            return Some((message, rest));
        }
    }
}

/// The string with which `text` starts, if it ends on the same line, and the text after it.
fn literal(text: &str) -> Option<(String, &str)> {
    let quoted = text.trim_start_matches(is_word_part);
    let prefix = &text[..text.len() - quoted.len()];
    let is_string = quoted.starts_with(QUOTES) && (prefix.is_empty() || is_one_of(prefix, &PREFIXES));
    let length = is_string.then(|| comments::string_length(quoted))??;
    Some((Escapes::USUAL.decode(&quoted[1..length - 1]), &quoted[length..]))
}

fn operand_length(text: &str) -> usize {
    let mut depth = 0;
    let ends = |character| {
        depth += i32::from(matches!(character, '(' | '[')) - i32::from(matches!(character, ')' | ']'));
        depth < 0 || character == '\n' || depth == 0 && matches!(character, ' ' | ',' | ';' | '+')
    };
    text.find(ends).unwrap_or(text.len())
}
