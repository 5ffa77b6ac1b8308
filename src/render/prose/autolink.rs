//! Makes links of the web addresses in running text.

use std::ops::Range;

use crate::render::html::Html;

/// Appends `text`, with each `http://` and `https://` address as a link.
pub fn push_words(html: &mut Html, mut text: &str) {
    while let Some(address) = bare_address(text) {
        let (before, url, after) = (&text[..address.start], &text[address.clone()], &text[address.end..]);
        html.push_text(before);
        if starts_with_placeholder(after) {
            html.push_text(url)
        } else {
            push_link(html, "", url)
        }
        text = after;
    }
    html.push_text(text);
}

/// Like [`push_words`], and also for `www.example.com` and `me@example.com`, as on GitHub.
pub fn push_markdown_words(html: &mut Html, text: &str) {
    if !text.contains("www.") && !text.contains('@') {
        return push_words(html, text);
    }
    for spaced in text.split_inclusive(char::is_whitespace) {
        let rest = spaced.trim_start_matches('(');
        let word = rest.trim_end_matches(|c: char| c.is_whitespace() || ".,;:!?)".contains(c));
        match implied_scheme(word) {
            Some(scheme) => {
                html.push_text(&spaced[..spaced.len() - rest.len()]);
                push_link(html, scheme, word);
                html.push_text(&rest[word.len()..]);
            }
            None => push_words(html, spaced),
        }
    }
}

fn implied_scheme(word: &str) -> Option<&'static str> {
    let is_name = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    // The last part has only letters, so `react@18.2` is no address.
    let is_host = |host: &str| {
        is_name(host, ".-")
            && host
                .rsplit_once('.')
                .is_some_and(|(_, last)| last.len() > 1 && last.chars().all(char::is_alphabetic))
    };
    match word.strip_prefix("www.") {
        Some(rest) => {
            (is_host(rest.split('/').next()?) && is_name(rest, "./-_~%?=&#+")).then_some("https://")
        }
        None => word
            .split_once('@')
            .filter(|(user, host)| is_name(user, "._+-") && is_host(host))
            .map(|_| "mailto:"),
    }
}

fn push_link(html: &mut Html, scheme: &'static str, address: &str) {
    html.push_markup("<a href=\"");
    html.push_markup(scheme);
    html.push_attribute(address);
    html.push_markup("\">");
    html.push_text(address);
    html.push_markup("</a>");
}

/// The first web address in `text`, without the punctuation of the sentence around it.
fn bare_address(text: &str) -> Option<Range<usize>> {
    let is_after_scheme = |at: &usize| text[*at..].starts_with("://");
    memchr::memchr_iter(b':', text.as_bytes()).filter(is_after_scheme).find_map(|at| {
        let scheme = ["https", "http"].into_iter().find(|scheme| text[..at].ends_with(scheme))?;
        let start = at - scheme.len();
        let has_host = text[at + 3..].starts_with(|c: char| c.is_ascii_alphanumeric());
        if !has_host || text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c)) {
            return None;
        }
        let mut depth = 0;
        let is_past_it = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            // Scripts from U+2000 on put no space between an address and the next word.
            let is_letter = c.is_alphabetic() && c < '\u{2000}';
            depth < 0 || !(c.is_ascii_graphic() || is_letter) || "<>\"`{}[]|\\".contains(c)
        };
        let address = text[start..].split(is_past_it).next()?;
        Some(start..start + address.trim_end_matches(|c| ".,;:!?'*".contains(c)).len())
    })
}

/// An address that goes on with `{id}` or `<id>` is a pattern, and its start leads nowhere.
fn starts_with_placeholder(text: &str) -> bool {
    let name = text.trim_start_matches([':', '?', '.']).strip_prefix(['{', '<']);
    name.is_some_and(|name| !name.starts_with('/'))
}
