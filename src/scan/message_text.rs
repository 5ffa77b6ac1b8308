//! Judges and compares messages by their literal text, whatever their placeholders are called.

use std::sync::LazyLock;

use regex::Regex;

use super::names;
use crate::model::message::{self, Part, literals};
use crate::text::{is_among, single_spaced};

/// What stands for an expression that is not a literal.
pub const PLACEHOLDER: &str = "{}";

pub fn placeholders(message: &str) -> impl Iterator<Item = &str> {
    message::parts(message).into_iter().filter_map(|part| match part {
        Part::Placeholder(text) => Some(text),
        Part::Literal(_) => None,
    })
}

pub fn has_literal_text(message: &str) -> bool {
    literals(message).any(|text| text.contains(char::is_alphabetic))
}

/// Whether `message` has a placeholder that is filled by position, such as `%s` or `{0}`.
pub fn takes_values(message: &str) -> bool {
    placeholders(message).any(|text| text.starts_with('%') || !text.contains(char::is_alphabetic))
}

/// Whether `message` is more than a name or a key. Some scripts put no space between words.
pub fn is_sentence(message: &str) -> bool {
    let is_spaced = message.trim().contains(char::is_whitespace);
    has_literal_text(message)
        && (is_spaced || message.contains(|c: char| c.is_alphabetic() && c >= '\u{e00}'))
}

/// Whether `message` goes on from another, as the steps in which an error's text is written do.
pub fn is_continuation(message: &str) -> bool {
    message.starts_with([' ', ',', ':', ';', '\n']) || message.starts_with("See ")
}

/// Whether `message`, beside another one, is more than a label or a piece of that.
pub fn stands_alone(message: &str) -> bool {
    !is_continuation(message) && message.split_whitespace().count() >= 3
}

/// `message` with all placeholders alike and all spacing alike.
pub fn normalized(message: &str) -> String {
    let mut normalized = String::new();
    for part in message::parts(message) {
        match part {
            Part::Literal(text) => normalized.push_str(text),
            Part::Placeholder(_) if normalized.ends_with('\0') => {}
            Part::Placeholder(_) => normalized.push('\0'),
        }
    }
    single_spaced(&normalized)
}

/// `message` without the tag around all of it, which a console turns into a colour: `<error>…</error>`.
/// Tags inside it are styles too if they are closed, by name or by `</>`.
pub fn without_enclosing_style(message: String) -> String {
    let inner = || {
        let (tag, rest) = message.strip_prefix('<')?.split_once('>')?;
        let end = format!("</{tag}>");
        rest.strip_suffix(&end).filter(|inner| is_sentence(inner) && !inner.contains(&end))
    };
    let Some(inner) = inner() else { return message };
    std::iter::successors(Some(inner.to_owned()), |text| without_first_closed_tag(text))
        .last()
        .unwrap_or_default()
}

/// `message` without the escape sequences that set a terminal's colour or move its cursor.
pub fn without_escapes(message: String) -> String {
    static SEQUENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[A-Za-z]").expect("the pattern is valid"));
    if message.contains('\u{1b}') { SEQUENCE.replace_all(&message, "").into_owned() } else { message }
}

/// `message` without the values that only colour it: `${RED}no slot${RESET}`. Unless one of them ends the colour,
/// they may be real values, as in `{red} is out of range`.
pub fn without_colours(message: String) -> String {
    const COLOURS: &str = "red yellow green blue cyan magenta white gray grey bold dim underline ansi";
    const ENDS: &str = "reset nc none normal off endc nocolor";
    let is = |value: &str, list| names::words(value).any(|word| is_among(word, list));
    if !placeholders(&message).any(|it| is(it, ENDS)) || !placeholders(&message).any(|it| is(it, COLOURS)) {
        return message;
    }
    let shown = |part| match part {
        Part::Placeholder(value) if is(value, COLOURS) || is(value, ENDS) => "",
        Part::Placeholder(text) | Part::Literal(text) => text,
    };
    message::parts(&message).into_iter().map(shown).collect()
}

fn without_first_closed_tag(text: &str) -> Option<String> {
    let (before, end_tag) = text.split_once("</")?;
    let (name, after) = end_tag.split_once('>')?;
    let (before, start_tag) = before.rsplit_once(&format!("<{name}"))?;
    Some([before, start_tag.split_once('>')?.1, after].concat())
}

/// The letters and digits of `text`, but for those of `\n` and the like, which exports leave undecoded.
pub fn letters(text: &str) -> String {
    let mut letters = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.chars() {
        if character.is_alphanumeric() && !(previous == '\\' && matches!(character, 'n' | 'r' | 't')) {
            letters.push(character);
        }
        previous = character;
    }
    letters
}

/// The runs of literal text in `message`, each cut down to its [`letters`].
pub fn fragments(message: &str) -> Vec<String> {
    literals(message).map(letters).filter(|fragment| !fragment.is_empty()).collect()
}

/// The operators in the literal text of `message`, which alone tell `must be > {n}` from `must be < {n}`.
pub fn operators(message: &str) -> String {
    literals(message).flat_map(str::chars).filter(|c| "<>=!+*".contains(*c)).collect()
}

/// Whether the literal text of `part` is all there, in order, in that of `whole`.
pub fn is_part_of(part: &str, whole: &str) -> bool {
    let whole = fragments(whole).concat();
    let rest = fragments(part)
        .iter()
        .try_fold(whole.as_str(), |rest, fragment| rest.split_once(fragment).map(|(_, after)| after));
    rest.is_some()
}

/// Whether `message` is `template` with text for some placeholders, as `no key in {x}` is `no {} in {x}`.
pub fn is_filled_in(template: &str, message: &str) -> bool {
    let message = normalized(message);
    let (mut rest, mut is_open) = (message.as_str(), false);
    for part in message::parts(template.trim()) {
        let Part::Literal(text) = part else {
            is_open = true;
            continue;
        };
        match rest.split_once(&normalized(text)) {
            Some((before, after)) if is_open || before.is_empty() => (rest, is_open) = (after, false),
            _ => return false,
        }
    }
    is_open || rest.is_empty()
}
