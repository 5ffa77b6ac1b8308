//! The calls that give the text of an argument, and have the same names in every language: gettext's family, and
//! those that colour a text for a terminal.

use crate::scan::names;
use crate::scan::outline::{Argument, Expr, Operation};

const STYLES: [&str; 14] = [
    "style",
    "styled",
    "styleText",
    "colored",
    "coloured",
    "colorize",
    "colourise",
    "red",
    "yellow",
    "green",
    "cyan",
    "magenta",
    "bold",
    "dim",
];

/// The text that the function `name` gives, if it is such a call.
pub fn text_of(name: &str, arguments: &[Argument]) -> Option<Expr> {
    let values = || arguments.iter().map(|argument| &argument.value);
    if names::is_one_of(name, &STYLES) {
        // The other arguments name colours, and may come first.
        let only = values().next().filter(|only| arguments.len() == 1 && only.contents().text);
        return values().find(|value| value.contents().sentence).or(only).cloned();
    }
    // Such a macro gives a string the width of the platform's characters.
    if names::is_upper_case(name)
        && names::words(name).last().is_some_and(|last| matches!(last, "T" | "TEXT"))
        && let [Argument { value: text @ Expr::Text(_), .. }] = arguments
    {
        return Some(text.clone());
    }
    // `d` takes a domain first, `p` a context, and `n` a plural after the text: `dnpgettext`.
    let letters = name.trim_end_matches("_lazy").trim_end_matches("_noop").strip_suffix("gettext")?;
    if !letters.chars().all(|letter| "dcnpu".contains(letter)) {
        return None;
    }
    let before = letters.matches(['d', 'p']).count();
    let context = letters.contains('p').then(|| values().nth(before - 1)).flatten();
    let mut texts = values().skip(before).cloned().map(|text| match context {
        Some(Expr::Text(context)) => Expr::of(Operation::InContext((*context.text).into()), [text]),
        _ => text,
    });
    match letters.contains('n') {
        true => Some(Expr::of(Operation::Choice(Vec::new()), texts.take(2))),
        false => texts.next(),
    }
}
