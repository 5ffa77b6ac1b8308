//! Placeholders in a style that the config gives by example, such as `%1` or `[name]`.

use crate::config::catalogue::PlaceholderStyle;
use crate::model::message;

/// The `messagePattern` that leaves such placeholders of `text` open. `None` if it has none.
pub fn pattern(PlaceholderStyle { opening, closing }: &PlaceholderStyle, text: &str) -> Option<String> {
    let (mut literals, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(opening.as_str()) {
        let name = &text[at + opening.len()..];
        let after_name = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if let Some(rest) = after_name.strip_prefix(closing.as_str())
            && after_name.len() < name.len()
            && at >= start
        {
            literals.push(message::pattern(&text[start..at]));
            start = text.len() - rest.len();
        }
    }
    literals.push(message::pattern(&text[start..]));
    (literals.len() > 1).then(|| literals.join("(.+?)"))
}

/// The same for `{{name}}`, `{{ user.name }}` and `{{count, number}}`.
pub fn mustache_pattern(text: &str) -> Option<String> {
    let (mut literals, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices("{{") {
        let inside = &text[at + 2..];
        let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || " _.,-$|".contains(c));
        if let Some(rest) = after.strip_prefix("}}").filter(|_| after.len() < inside.len()) {
            literals.push(message::pattern(&text[start..at]));
            start = text.len() - rest.len();
        }
    }
    literals.push(message::pattern(&text[start..]));
    (literals.len() > 1).then(|| literals.join("(.+?)"))
}

/// The same for `%1` and `%2`, as Windows, Qt and Redfish write them, and for Firebird's `@1`. `%1$s` and `%1d` are
/// printf's, `%20` may be a part of an address, and `jar@1` is a version.
pub fn numbered_pattern(text: &str) -> Option<String> {
    let is_numbered = |rest: &str| match rest.as_bytes() {
        [b'1'..=b'9', b'.', next, ..] => !next.is_ascii_digit(),
        [b'1'..=b'9', next, ..] => !next.is_ascii_alphanumeric() && *next != b'$',
        other => matches!(other, [b'1'..=b'9']),
    };
    let has_version = text.split('@').rev().skip(1).any(|before| before.ends_with(char::is_alphabetic));
    ["%", "@"].into_iter().filter(|sign| *sign == "%" || !has_version).find_map(|sign| {
        let style = PlaceholderStyle { opening: sign.into(), closing: String::new() };
        text.split(sign).skip(1).all(is_numbered).then(|| pattern(&style, text)).flatten()
    })
}
