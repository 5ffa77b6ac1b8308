//! MkDocs finds the target of `[Name][ref]` anywhere in its site. Only the words of such a link can be shown here.

use foldhash::HashSet;

use crate::markdown::CodeRanges;

/// Of either part of a link.
const MAX_LENGTH: usize = 200;

/// `text` with only the words of each link whose label it does not define. All lines stay where they are.
pub fn as_text(text: &str) -> String {
    if !text.contains("][") {
        return text.to_owned();
    }
    let code = CodeRanges::of(text);
    let definitions = text.lines().filter_map(|line| line.trim_start().strip_prefix('[')?.split_once("]:"));
    let defined: HashSet<String> = definitions.map(|(label, _)| label.to_lowercase()).collect();
    let (mut shown, mut done) = (String::new(), 0);
    for (middle, _) in text.match_indices("][").filter(|(at, _)| !code.contains(*at)) {
        let from = text.floor_char_boundary(middle.saturating_sub(MAX_LENGTH)).max(done).min(middle);
        let start =
            text[from..middle].rmatch_indices('[').map(|(at, _)| from + at).find(|at| !code.contains(*at));
        let after = &text[middle + 2..text.floor_char_boundary(middle + MAX_LENGTH)];
        let (Some(start), Some((label, rest))) = (start, after.split_once(']')) else { continue };
        let words = &text[start + 1..middle];
        // `rows[0][name]` is an index.
        let stands_alone = !text[..start].ends_with(|c: char| c.is_alphanumeric() || "]!\\".contains(c))
            && !rest.starts_with(['[', '(']);
        let name = if label.is_empty() { words } else { label };
        if stands_alone && !defined.contains(&name.to_lowercase()) && is_link(words, name) {
            shown.extend([&text[done..start], words]);
            done = middle + label.len() + "][]".len();
        }
    }
    shown + &text[done..]
}

/// A message may have brackets too: `[WARN][pool]`, `[index][shard]`.
fn is_link(words: &str, name: &str) -> bool {
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || "`_".contains(c))
        && !name.contains(char::is_whitespace);
    let is_phrase =
        words.contains(char::is_lowercase) && words.contains(|c: char| c == ' ' || c.is_uppercase());
    is_name && (words.contains('`') || name.contains(['.', '-']) || is_phrase)
}
