//! Finds the names of functions, options, flags and keys in a model's prose and examples.

use super::library::places;

/// Words that start a definition, by which an example's own names are told from the library's.
const DEFINERS: [&str; 12] =
    ["def", "defp", "fn", "fun", "func", "function", "let", "const", "var", "val", "class", "struct"];

fn is_in_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c| !is_in_identifier(c)).filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

/// `max_size`, `maxSize` or `MaxSize`, and not `macOS`.
pub fn is_compound(name: &str) -> bool {
    let is_hump = |three: &[u8]| {
        three[0].is_ascii_lowercase() && three[1].is_ascii_uppercase() && three[2].is_ascii_lowercase()
    };
    name.trim_matches('_').contains('_') || name.as_bytes().windows(3).any(is_hump)
}

/// Each run of a name's characters with its dots and dashes, with the text before and after it.
fn words(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let runs =
        text.split(|c| !is_in_identifier(c) && !"-.".contains(c)).map(|run| run.trim_end_matches(['.', '-']));
    runs.filter(|run| run.contains(|c: char| c.is_ascii_alphabetic())).map(|run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        (&text[..start], run, &text[start + run.len()..])
    })
}

/// `pool.max.size` is one key, though each of its parts may be a word of the code. Of `table.flush()`, the first part
/// is the user's own variable, and of `Table.open()` a class.
fn parts<'a>(word: &'a str, after: &str) -> Vec<&'a str> {
    let is_key =
        word.matches('.').count() >= 2 && !after.starts_with('(') && !word.contains(char::is_uppercase);
    match word.split_once('.') {
        _ if word.starts_with("--") || is_key => vec![word],
        Some(_) if word.starts_with(char::is_uppercase) => identifiers(word).collect(),
        Some((_, members)) => identifiers(members).collect(),
        None => vec![word],
    }
}

/// What a sentence names outside code spans: only what no ordinary word looks like.
pub fn in_sentence(text: &str) -> Vec<&str> {
    let is_name = |word: &str, after: &str| {
        word.starts_with("--")
            || after.starts_with("()")
            || is_compound(word)
            || word.split('.').filter(|part| part.len() > 2).count() > 2
    };
    let named = words(text).filter(|(before, word, after)| is_name(word, after) && !is_in_address(before));
    named.flat_map(|(_, word, after)| parts(word, after)).collect()
}

/// All of a span that is one name, and of a longer one what [`in_example`] finds.
pub fn in_span(code: &str) -> Vec<&str> {
    // In `overflow true` the first word is a setting, and in `ulimit -n` another program.
    let is_value = |rest: &str| {
        ["=", "true", "false", "\""].iter().any(|start| rest.starts_with(start))
            || rest.starts_with(char::is_numeric)
    };
    match &words(code).collect::<Vec<_>>()[..] {
        [("" | "$" | "@" | ":", word, after), ..] if after.strip_prefix(' ').is_none_or(is_value) => {
            parts(word, after).into_iter().chain(in_example(code)).collect()
        }
        _ => in_example(code),
    }
}

/// What an example takes from elsewhere: classes, members, calls, keywords of arguments, keys, flags and constants. Variables
/// and what the example itself defines are the user's.
pub fn in_example(code: &str) -> Vec<&str> {
    let is_defined = |name: &str| {
        places(code, name).any(|at| {
            let before = code[..at].trim_end_matches([' ', '*', '&']);
            let word = before.rsplit(|c| !is_in_identifier(c)).next().unwrap_or("");
            DEFINERS.contains(&word) && name.contains(char::is_lowercase)
        })
    };
    let mut names = Vec::new();
    for (before, word, after) in words(code).filter(|(before, ..)| !is_in_address(before)) {
        let is_quoted = before.ends_with(['"', '\'']);
        let is_member = word.contains('.') && !is_quoted || before.ends_with("::") || before.ends_with("->");
        let follows_bracket = before.trim_end().ends_with(['(', ',', '{']);
        let is_key = follows_bracket
            && after.trim_start().starts_with(['=', ':'])
            && !after.trim_start().starts_with("==");
        let is_quoted_key =
            is_quoted && after.get(1..).is_some_and(|rest| rest.starts_with(':')) && is_compound(word);
        let is_class = !is_quoted && word.starts_with(char::is_uppercase) && is_compound(word);
        let is_constant = word.contains('_') && !word.contains(char::is_lowercase);
        if word.starts_with("--")
            || is_constant
            || is_quoted_key
            || is_key
            || is_class
            || after.starts_with('(')
        {
            names.extend(parts(word, "("));
        } else if is_member {
            names.extend(
                parts(word, "(").into_iter().filter(|name| is_compound(name) || after.starts_with('(')),
            );
        }
    }
    names.retain(|name| !is_defined(name));
    names
}

/// Addresses have a check of their own.
fn is_in_address(before: &str) -> bool {
    before.rsplit(char::is_whitespace).next().is_some_and(|start| start.contains("://"))
}
