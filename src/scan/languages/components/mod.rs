//! Vue, Svelte and Astro, whose files are markup around scripts. The scripts are read as TypeScript.

use std::ops::Range;

use super::Language;
use super::typescript::TYPESCRIPT;
use crate::model::language::Row;

pub const VUE: Language = Language { row: Row::named("Vue"), prepare: only_scripts, ..TYPESCRIPT };
pub const SVELTE: Language = Language { row: Row::named("Svelte"), ..VUE };
pub const ASTRO: Language = Language { row: Row::named("Astro"), ..VUE };

fn only_scripts(text: &str) -> Option<String> {
    let mut code = String::new();
    let front = front_matter(text);
    let markup = front.as_ref().map_or(0, |front| front.end);
    for script in front.into_iter().chain(scripts(text, markup)) {
        code += &super::blanks(&text[code.len()..script.start]);
        code += &text[script];
    }
    (TYPESCRIPT.prepare)(&code).or(Some(code))
}

/// Astro's script between two lines of `---`.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let start = text.len() - text.trim_start().strip_prefix("---")?.len();
    Some(start..start + text[start..].find("\n---")?)
}

/// The code in the `<script>` elements after the byte `at`, but for those in comments and those that hold data.
fn scripts(text: &str, mut at: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        loop {
            at += text[at..].find('<')? + 1;
            let rest = &text[at..];
            if rest.starts_with("!--") {
                at += rest.find("-->")?;
            } else if rest.strip_prefix("script").is_some_and(|tag| tag.starts_with([' ', '\t', '\n', '>'])) {
                let tag = &rest[..tag_length(rest)?];
                let start = at + tag.len();
                at = if tag.ends_with("/>") { start } else { start + text[start..].find("</script")? };
                if !tag.contains("json") {
                    return Some(start..at);
                }
            }
        }
    })
}

/// An attribute may hold a `>`, as `generic="T extends Row<Id>"` does.
fn tag_length(tag: &str) -> Option<usize> {
    let mut quote = None;
    let is_end = |c| {
        match quote {
            None if matches!(c, '"' | '\'') => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
        quote.is_none() && c == '>'
    };
    Some(tag.find(is_end)? + 1)
}
