//! GitHub's emoji codes, such as `:warning:`.

use std::borrow::Cow;

/// `text` with emoji for its codes. A code stands apart from the words around it, so `12:100:3` and `a::link::b`
/// have none.
pub fn with_emoji(text: &str) -> Cow<'_, str> {
    let (mut replaced, mut done) = (String::new(), 0);
    for at in memchr::memchr_iter(b':', text.as_bytes()) {
        if at < done || text[done..at].ends_with(|c: char| c.is_ascii_graphic() && !"([\"".contains(c)) {
            continue;
        }
        let Some((code, after)) = text[at + 1..].split_once(':') else { break };
        let is_apart = !after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
        if let Some(emoji) = emojis::get_by_shortcode(code).filter(|_| is_apart) {
            replaced.extend([&text[done..at], emoji.as_str()]);
            done = text.len() - after.len();
        }
    }
    if done == 0 { text.into() } else { (replaced + &text[done..]).into() }
}
