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

/// Whether `text` has an apostrophe that only `MessageFormat` would double, as in `isn''t` and `''{name}''`.
pub fn doubles_apostrophes(text: &str) -> bool {
    text.match_indices("''").any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
            || before.ends_with('}') && before.contains("''{")
    })
}

/// The texts that `text` can print, where it is one ICU `select` or `plural` from start to end.
pub fn branches(text: &str) -> Option<Vec<String>> {
    /// Far more than any language has forms. It bounds the work, and the errors that one entry becomes.
    const MAX_BRACES: usize = 100;
    let (whole, after) = braced(text.trim()).filter(|_| text.matches('{').count() <= MAX_BRACES)?;
    let (argument, rest) = whole.split_once(',').filter(|_| after.is_empty())?;
    let (kind, mut rest) = rest.split_once(',')?;
    let counts = ["plural", "selectordinal"].contains(&kind.trim());
    if !counts && kind.trim() != "select" {
        return None;
    }
    let mut texts = Vec::new();
    while let Some(start) = rest.find('{') {
        let branch;
        (branch, rest) = braced(&rest[start..])?;
        for text in branches(branch).unwrap_or_else(|| vec![branch.trim().to_owned()]) {
            let text = if counts { text.replace('#', &format!("{{{}}}", argument.trim())) } else { text };
            if !text.is_empty() && !texts.contains(&text) {
                texts.push(text);
            }
        }
    }
    (!texts.is_empty()).then_some(texts)
}

/// What stands inside the braces with which `text` starts, and what follows them.
fn braced(text: &str) -> Option<(&str, &str)> {
    let (inside, mut depth) = (text.strip_prefix('{')?, 1);
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}
