//! What to do about the mistakes that people make in typing or pasting, where a parser's own message
//! does not name the cause.

/// For a name that is unknown, and close to `meant`.
pub fn did_you_mean(meant: &str) -> String {
    format!("did you mean `{meant}`?")
}

/// For the character at the byte `at` of `text`, which a parser has refused.
pub fn for_character(text: &str, at: usize) -> Option<String> {
    match text.get(at..)?.chars().next()? {
        '“' | '”' | '„' | '‘' | '’' => Some("use straight double quotes".into()),
        c if !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')) => {
            Some(format!(
                "this is U+{:04X}, a no-break or other special space; use a plain one",
                u32::from(c)
            ))
        }
        _ => None,
    }
}

/// For `error`, which is from parsing `text`.
pub fn for_toml(text: &str, error: &toml::de::Error) -> Option<String> {
    let is_escape = ["escape", "unicode"].iter().any(|word| error.message().contains(word));
    let backslash = r"write a backslash as `\\`, or put the text in single quotes";
    for_character(text, error.span()?.start).or_else(|| is_escape.then(|| backslash.into()))
}
