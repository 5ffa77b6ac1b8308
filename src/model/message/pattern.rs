//! Reads a record's `messagePattern` as literals and gaps. It is never run as a regular expression.

use std::ops::Range;
use std::str::Chars;

/// The words of `message` that `pattern` leaves open. None, if the pattern does not describe the message.
pub fn gaps(message: &str, pattern: &str) -> Vec<Range<usize>> {
    let mut gaps = literals(pattern).and_then(|literals| between(message, &literals)).unwrap_or_default();
    gaps.retain(|gap| is_one_value(&message[gap.clone()]));
    gaps
}

/// The literal runs of `pattern`, with a gap between each two. The first and the last may be empty.
fn literals(pattern: &str) -> Option<Vec<String>> {
    let mut literals = Vec::new();
    let mut literal = String::new();
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        let plain = match character {
            '^' | '$' => continue,
            '|' => return None,
            '\\' => match characters.next()? {
                'n' => Some('\n'),
                't' => Some('\t'),
                escaped => Some(escaped).filter(|escaped| !escaped.is_ascii_alphanumeric()),
            },
            '(' => skip_group(&mut characters, '(', ')').map(|()| None)?,
            '[' => skip_group(&mut characters, '[', ']').map(|()| None)?,
            '{' => skip_group(&mut characters, '{', '}').map(|()| None)?,
            '.' | '*' | '+' | '?' => None,
            _ => Some(character),
        };
        match plain {
            Some(plain) => literal.push(plain),
            None if literal.is_empty() && !literals.is_empty() => {}
            None => literals.push(std::mem::take(&mut literal)),
        }
    }
    literals.push(literal);
    literals.iter().any(|literal| !literal.is_empty()).then_some(literals)
}

fn skip_group(characters: &mut Chars, open: char, close: char) -> Option<()> {
    let mut depth = 1;
    while depth > 0 {
        match characters.next()? {
            '\\' => drop(characters.next()),
            character => depth += i32::from(character == open) - i32::from(character == close),
        }
    }
    Some(())
}

/// What lies between `literals` in `message`, each taken where it first occurs.
fn between(message: &str, literals: &[String]) -> Option<Vec<Range<usize>>> {
    let (first, rest) = literals.split_first()?;
    let mut at = message.find(first)? + first.len();
    let mut gaps = Vec::new();
    for literal in rest {
        let start = if literal.is_empty() { message.len() } else { at + message[at..].find(literal)? };
        gaps.push(at..start);
        at = start + literal.len();
    }
    Some(gaps)
}

/// A loose pattern skips whole phrases, and exports take JSON for a placeholder. Both are still literal.
fn is_one_value(text: &str) -> bool {
    let is_marked = |open, close| text.starts_with(open) && text.ends_with(close);
    let is_word =
        text.contains(char::is_alphanumeric) && !text.contains(|c: char| c.is_whitespace() || c == '{');
    is_word || is_marked("<", ">") || is_marked("{{", "}}")
}
