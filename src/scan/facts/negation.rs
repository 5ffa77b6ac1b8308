//! Writes the opposite of a test the way that a person would: `a == null || a.isEmpty()` for
//! `a != null && !a.isEmpty()`. Where no such form is certain, it is `!(…)`.

use super::tokens::{Token, line, outermost, split, unwrapped};
use crate::scan::languages::Language;

const EQUALITIES: [(&str, &str); 6] =
    [("==", "!="), ("===", "!=="), ("=~", "!~"), ("is", "!is"), ("in", "!in"), ("==", "<>")];
const ORDERINGS: [(&str, &str); 2] = [("<", ">="), (">", "<=")];
const ANDS: [&str; 2] = ["&&", "and"];
const ORS: [&str; 2] = ["||", "or"];

/// Operators that bind less tightly than a comparison, apart from `and` and `or`.
const LOOSE: [&str; 13] = ["=", ":=", "??", "?:", "if", "lambda", "=>", "xor", "&", "|", "^", ",", ":"];

/// What may join the parts of one operand, as in `a?.b::c(d)[0]`.
const JOINERS: [&str; 14] = [".", "?.", "&.", "::", "->", "?->", "(", ")", "[", "]", "!", "!!", "?", "$"];

/// A test as text.
pub struct Test {
    text: String,
    /// Whether it needs brackets beside an `and`.
    is_loose: bool,
}

impl Test {
    pub fn as_written(tokens: &[Token]) -> Self {
        let tokens = unwrapped(tokens);
        Self { text: line(tokens), is_loose: has_any(tokens, &ORS) || is_loose(tokens) }
    }

    /// `template` with each `(name, operand)` filled in.
    pub fn filled(template: &str, operands: &[(&str, Option<&[Token]>)]) -> Option<Self> {
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}')?;
            let tokens = operands.iter().find(|(known, _)| *known == name)?.1?;
            let is_argument = after.starts_with([',', ')']);
            let binds = is_argument || !is_loose(tokens) && !is_boolean(tokens);
            text += before;
            text += &if binds { line(tokens) } else { format!("({})", line(tokens)) };
            rest = after;
        }
        Some(Self { text: text + rest, is_loose: false })
    }

    pub fn negated(language: &Language, tokens: &[Token]) -> Option<Self> {
        let tokens = unwrapped(tokens);
        // `if x := f(); x > 0`: the statement stays as it is.
        if let [statement, test] = split(tokens, &[";"])[..] {
            let text = format!("{}; {}", line(statement), Self::negated(language, test)?.text);
            return Some(Self { text, is_loose: true });
        }
        if let Some(template) = language.mismatch.filter(|_| has_any(tokens, &["let"])) {
            let [[_, pattern @ ..], value] = split(tokens, &["="])[..] else { return None };
            let is_chain = tokens[0].text != "let" || has_any(tokens, &ANDS);
            return Self::filled(template, &[("0", Some(value)), ("1", Some(pattern))]).filter(|_| !is_chain);
        }
        let simplified = match (has_any(tokens, &ANDS), has_any(tokens, &ORS)) {
            _ if is_loose(tokens) => None,
            (true, true) => None,
            (true, false) => {
                Self::each_negated(language, tokens, &ANDS).map(|tests| Self::any(language, &tests))
            }
            (false, true) => {
                Self::each_negated(language, tokens, &ORS).map(|tests| Self::all(language, &tests))
            }
            (false, false) => Self::simple_negated(language, tokens),
        };
        let wrapped = || Self { text: format!("{}({})", language.not, line(tokens)), is_loose: false };
        Some(simplified.unwrap_or_else(wrapped))
    }

    pub fn all(language: &Language, tests: &[Self]) -> Self {
        if let [only] = tests {
            return Self { text: only.text.clone(), is_loose: only.is_loose };
        }
        let operand =
            |test: &Self| if test.is_loose { format!("({})", test.text) } else { test.text.clone() };
        let operands: Vec<_> = tests.iter().map(operand).collect();
        Self { text: operands.join(&format!(" {} ", language.and)), is_loose: false }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    fn any(language: &Language, tests: &[Self]) -> Self {
        let operands: Vec<_> = tests.iter().map(|test| &*test.text).collect();
        Self { text: operands.join(&format!(" {} ", language.or)), is_loose: true }
    }

    fn each_negated(language: &Language, tokens: &[Token], operators: &[&str]) -> Option<Vec<Self>> {
        split(tokens, operators).into_iter().map(|operand| Self::negated(language, operand)).collect()
    }

    /// The opposite of a test that has no `and` or `or`.
    fn simple_negated(language: &Language, tokens: &[Token]) -> Option<Self> {
        let (first, rest) = tokens.split_first()?;
        // `not a == b` negates the comparison, and `!a == b` only `a`.
        if first.text == "not" || first.text == "!" && is_operand(rest) {
            return Some(Self::as_written(rest));
        }
        let text = match is_operand(tokens) {
            true => format!("{}{}", language.not, line(tokens)),
            false => flipped(language, tokens)?,
        };
        Some(Self { text, is_loose: false })
    }
}

/// A single comparison with the opposite operator.
fn flipped(language: &Language, tokens: &[Token]) -> Option<String> {
    let places: Vec<_> =
        outermost(tokens).filter(|(_, token)| is_comparison(token)).map(|(at, _)| at).collect();
    let (&start, &end) = (places.first()?, places.last()?);
    let (left, operator, right) = (&tokens[..start], line(&tokens[start..=end]), &tokens[end + 1..]);
    let opposite_in = |pairs: &[(&'static str, &'static str)]| {
        pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|(known, _)| *known == operator).map(|it| it.1)
    };
    let opposite = match &*operator {
        "is" | "is not" | "in" | "not in" if language.not == "not " => {
            opposite_in(&[("is", "is not"), ("in", "not in")])?
        }
        // Their opposites are spelled in too many ways: `!is`, `is not`, `!(a in b)`.
        "is" | "in" => return None,
        // Of two sets, `a < b` and `a >= b` may both be false. Beside a number, it is about numbers.
        _ if [left, right].iter().any(|side| is_number(side)) => {
            opposite_in(&EQUALITIES).or(opposite_in(&ORDERINGS))?
        }
        _ => opposite_in(&EQUALITIES)?,
    };
    Some(format!("{} {opposite} {}", line(left), line(right)))
}

/// Whether the tokens can only be a truth value.
pub fn is_boolean(tokens: &[Token]) -> bool {
    let tokens = unwrapped(tokens);
    let is_logical = |token: &Token| ANDS.contains(&token.text) || ORS.contains(&token.text);
    tokens.first().is_some_and(|first| matches!(first.text, "!" | "not"))
        || outermost(tokens).any(|(_, token)| is_comparison(token) || is_logical(token))
}

fn is_comparison(token: &Token) -> bool {
    let is_among = |pairs: &[(&str, &str)]| pairs.iter().any(|&(a, b)| token.text == a || token.text == b);
    // Without a space, `<` opens the parameters of a type.
    is_among(&EQUALITIES)
        || is_among(&ORDERINGS) && (token.is_spaced() || token.text.ends_with('='))
        || matches!(token.text, "not" | "instanceof" | "is not" | "not in")
}

fn is_number(tokens: &[Token]) -> bool {
    let is_size = |token: &Token| {
        matches!(&*token.text.to_lowercase(), "len" | "length" | "size" | "count" | "sizeof" | "strlen")
    };
    outermost(tokens).any(|(_, token)| token.text.starts_with(|c: char| c.is_ascii_digit()) || is_size(token))
}

/// Whether the tokens are a name, a call or the like, which `!` can go before without brackets.
fn is_operand(tokens: &[Token]) -> bool {
    let is_word = |token: &Token| token.text.starts_with(|c: char| c.is_alphanumeric() || "_$@#".contains(c));
    let mut previous_is_word = false;
    tokens.len() == 1
        || outermost(tokens).all(|(_, token)| {
            let follows_word = std::mem::replace(&mut previous_is_word, is_word(token));
            if is_word(token) { !follows_word } else { JOINERS.contains(&token.text) }
        })
}

fn is_loose(tokens: &[Token]) -> bool {
    has_any(tokens, &LOOSE) || has_any(tokens, &[";"])
}

fn has_any(tokens: &[Token], texts: &[&str]) -> bool {
    outermost(tokens).any(|(_, token)| texts.contains(&token.text))
}
