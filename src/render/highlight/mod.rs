//! Syntax highlighting for fragments of code.
//!
//! syntect tokenises each line, with a small grammar from `grammars/` or else one of two-face's.
//! The text is never changed, but for a CR at the end of a line. A token is one `<span>` that holds
//! no other and stays within its line. What cannot be highlighted is shown as plain text.

mod class;
mod example;
mod grammar;
mod languages;
mod line;
mod names;
mod penalty;
mod reader;
mod sniff;
mod start;

use std::ops::RangeInclusive;

use crate::model::Language;
use crate::render::html::Html;

/// Source lines that may start inside a comment or a string.
pub struct Excerpt<'a> {
    pub code: &'a str,
    pub language: Option<Language>,
    /// The number of the first line in its file.
    pub first_line: u32,
    /// The lines of the throw statement, which are marked.
    pub throw_lines: Option<RangeInclusive<u32>>,
}

/// The content of `<pre><code>` for an excerpt: one `<span id="L233">` a line.
pub fn excerpt(excerpt: &Excerpt) -> Html {
    let texts = split_lines(excerpt.code);
    let index_of = |line: &u32| line.checked_sub(excerpt.first_line).map(|index| index as usize);
    let throw_index = excerpt.throw_lines.as_ref().and_then(|lines| index_of(lines.start()));
    let marked = excerpt.throw_lines.as_ref().and_then(|lines| Some(throw_index?..=index_of(lines.end())?));
    let mut html = Html::with_capacity(excerpt.code.len() * 4);
    reader::with(excerpt.language, |reader| {
        for (index, line) in start::likeliest_reading(reader, &texts, throw_index).iter().enumerate() {
            let number = u64::from(excerpt.first_line) + index as u64;
            html.push_markup("<span id=\"L");
            html.push_number(number);
            html.push_markup("\" data-n=\"");
            html.push_number(number);
            let is_marked = marked.as_ref().is_some_and(|marked| marked.contains(&index));
            html.push_markup(if is_marked { "\" class=\"hl\">" } else { "\">" });
            reader.push(&mut html, texts[index], line);
            html.push_markup(if index + 1 < texts.len() { "\n</span>" } else { "</span>" });
        }
    });
    html
}

/// The content of `<pre><code>` for a fenced block.
pub fn block(code: &str, language: Option<Language>) -> Html {
    marked_block(code, language, |_| false)
}

/// Like [`block`], with each line for which `is_marked` in a `<mark>`. Lines count from 1.
pub fn marked_block(code: &str, language: Option<Language>, is_marked: impl Fn(usize) -> bool) -> Html {
    let mut html = Html::with_capacity(code.len() * 2);
    push_lines(&mut html, &split_lines(code), language, is_marked);
    html
}

/// Like [`block`] for a record's example code, which is in `language` unless it is plainly shell,
/// JSON or YAML. Its `before` and `after` halves are marked.
pub fn example(code: &str, language: Option<Language>) -> Html {
    halves(code, |lines| sniff::language(lines).or(language))
}

/// Like [`example`], for code whose fence names its language.
pub fn example_in(code: &str, language: Option<Language>) -> Html {
    halves(code, |_| language)
}

fn halves(code: &str, language_of: impl Fn(&[&str]) -> Option<Language>) -> Html {
    let texts = split_lines(code);
    let mut html = Html::with_capacity(code.len() * 2);
    let mut parts = example::parts(&texts).into_iter().peekable();
    while let Some(example::Part { half, label, lines }) = parts.next() {
        html.push_markup(half.map_or("", example::Half::start_tag));
        if let Some(label) = label {
            class::Class::Comment.push_token(&mut html, label);
            html.push_markup(if lines.is_empty() { "" } else { "\n" });
        }
        push_lines(&mut html, lines, language_of(lines), |_| false);
        html.push_markup(if parts.peek().is_some() { "\n" } else { "" });
        html.push_markup(if half.is_some() { "</span>" } else { "" });
    }
    html
}

fn split_lines(code: &str) -> Vec<&str> {
    let mut start = 0;
    let line = |end: usize| {
        let line = &code[std::mem::replace(&mut start, end + 1)..end];
        line.strip_suffix('\r').unwrap_or(line)
    };
    memchr::memchr_iter(b'\n', code.as_bytes()).chain([code.len()]).map(line).collect()
}

/// Appends lines that start in code, with a newline between each two.
fn push_lines(
    html: &mut Html,
    texts: &[&str],
    language: Option<Language>,
    is_marked: impl Fn(usize) -> bool,
) {
    reader::with(language, |reader| {
        let mut state = reader.state_after("");
        for (index, text) in texts.iter().enumerate() {
            let line = reader.read(state, text);
            let (start, end) = if is_marked(index + 1) { ("<mark>", "</mark>") } else { ("", "") };
            html.push_markup(start);
            reader.push(html, text, &line);
            html.push_markup(if index + 1 < texts.len() { "\n" } else { "" });
            html.push_markup(end);
            state = line.end;
        }
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    const LANGUAGES: &str =
        "c cpp cs dart ex go java js json kt php py rb rs scala sh sql swift toml ts yml lua html";
    /// What opens, closes or escapes something in one language or another.
    const PIECES: &str = r##"" ' ` """ ''' \ / /* */ // # #{ ${ \( { } ( ) [ ] < > & % %q ~r r#" "# R"( @" f" <<A A ?> : | é 1 if"##;

    fn code() -> impl Strategy<Value = String> {
        let pieces: Vec<_> =
            PIECES.split(' ').chain([" ", "\t", "\n", "\n", "\n// before\n", "\n# after"]).collect();
        proptest::collection::vec(select(pieces), 0..40).prop_map(|pieces| pieces.concat())
    }

    fn language() -> impl Strategy<Value = Option<Language>> {
        select(LANGUAGES.split(' ').map(Language::from_name).collect::<Vec<_>>())
    }

    fn text_of(html: &Html) -> String {
        scraper::Html::parse_fragment(&html.to_string()).root_element().text().collect()
    }

    proptest! {
        #[test]
        fn the_text_is_never_changed(code in code(), language in language()) {
            let cut = Excerpt { code: &code, language, first_line: u32::MAX - 1, throw_lines: Some(u32::MAX..=u32::MAX) };
            for html in [excerpt(&cut), block(&code, language), example(&code, language)] {
                prop_assert_eq!(&text_of(&html), &code);
            }
        }

        #[test]
        fn no_rule_matches_in_a_line_without_its_grammar_s_signs(text in "([ -~]|[a-zR1é .*=>-]|if |\\.\\.\\.|===|>>>){1,5}") {
            for grammar in LANGUAGES.split(' ').filter_map(Language::from_name).filter_map(languages::grammar) {
                if grammar.signs.as_ref().is_some_and(|signs| !signs.are_in(&text)) {
                    let in_code = line::parse(grammar, &grammar.first_state(), "").unwrap().end.unwrap();
                    let parsed = line::parse(grammar, &in_code, &text).unwrap();
                    prop_assert!(parsed.operations.is_empty() && parsed.end == Some(in_code));
                }
            }
        }

        #[test]
        fn a_used_memo_gives_what_an_empty_one_does(code in code(), language in language()) {
            let render = || excerpt(&Excerpt { code: &code, language, first_line: 2, throw_lines: Some(4..=5) });
            let on_a_new_thread = std::thread::scope(|scope| scope.spawn(render).join().unwrap());
            prop_assert_eq!(render(), on_a_new_thread);
        }
    }
}
