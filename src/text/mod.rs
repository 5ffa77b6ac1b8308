//! Formats plain text for people: shortened lines, counts, commit ids and Markdown fences.

mod natural_order;
mod words;

pub use natural_order::NaturalOrder;
#[cfg(feature = "scan-core")]
pub use words::shared_words;
pub use words::{is_among, name_words, new_words, words};

/// The words of `text`, with one space between each two.
pub fn single_spaced(text: &str) -> String {
    if is_single_spaced_ascii(text) {
        text.trim().to_owned()
    } else {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Most texts are, and need not be taken apart. A fold, unlike `all`, looks at many bytes at once.
fn is_single_spaced_ascii(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) && !text.contains("  ")
}

/// `text` on one line, cut at a word to at most `length` characters and an ellipsis.
pub fn shorten(text: &str, length: usize) -> String {
    // However long the text is, only its start can be shown.
    let text = text.trim();
    let line = if is_single_spaced_ascii(text) {
        text[..text.len().min(length + 1)].to_owned()
    } else {
        text.split_whitespace().take(length + 1).collect::<Vec<_>>().join(" ")
    };
    if line.len() <= length {
        return line;
    }
    let Some((limit, next)) = line.char_indices().nth(length) else { return line };
    let end = if next == ' ' { limit } else { line[..limit].rfind(' ').unwrap_or(limit) };
    let kept = line[..end].trim_end_matches(|c| " .,;:!?-—。，：；、".contains(c));
    format!("{}…", if kept.is_empty() { &line[..limit] } else { kept })
}

/// A Markdown fence that `text` cannot close: at least `least` marks, and more than any run of them in `text`.
pub fn delimiter(text: &str, mark: char, least: usize) -> String {
    let length = text.split(|c| c != mark).map(|run| run.len() + 1).fold(least, usize::max);
    mark.to_string().repeat(length)
}

/// `1 error`, `12,000 errors`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn short_commit(sha: &str) -> &str {
    sha.get(..10).unwrap_or(sha)
}

/// A Markdown code span that shows `text`, which is one line.
pub fn as_code(text: &str) -> String {
    let (ticks, pad) = (delimiter(text, '`', 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// `text` as one word of a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-./:@+".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
