//! The quoting of Java's `MessageFormat`: two apostrophes print one, and `'{'` prints a brace.

/// What `text` prints, where it is not known whether it goes through `MessageFormat`. As in ICU, an apostrophe
/// quotes only before a brace, so `can't` stays. So does `'{name}'`, unless more of the text shows it to be a pattern.
pub fn unquote(text: &str) -> String {
    let is_pattern = ["''", "'{'", "'}'"].iter().any(|quoting| text.contains(quoting))
        || text.split('{').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (mut printed, mut rest, mut is_quoted) = (String::new(), text, false);
    while let Some((before, after)) = rest.split_once('\'').filter(|_| is_pattern) {
        printed += before;
        rest = after.strip_prefix('\'').unwrap_or(after);
        if !after.starts_with('\'') && (is_quoted || after.starts_with(['{', '}']) && after.contains('\'')) {
            is_quoted = !is_quoted;
        } else {
            printed.push('\'');
        }
    }
    printed + rest
}

/// What a piece of a pattern prints that is known to go through `MessageFormat`, where every single apostrophe quotes.
#[cfg(feature = "scan-core")]
pub fn unquote_known(piece: &str) -> String {
    piece.split("''").map(|part| part.replace('\'', "")).collect::<Vec<_>>().join("'")
}
