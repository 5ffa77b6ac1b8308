//! The fences of Markdown: their titles and marked lines, rustdoc's hidden lines, and diagrams.

use std::borrow::Cow;

use super::Prose;
use crate::markdown::{Fence, Outcome};
use crate::model::Language;
use crate::render::highlight;
use crate::render::html::Html;

/// What the tab of a fence is called where its author gave it no name.
pub fn language_name(fence: &Fence) -> Option<&str> {
    let written = fence.language.as_deref()?;
    Some(Language::from_name(written).map_or(written, |language| language.name()))
}

/// `tab` is the name of the tab that it is.
pub fn push_fence(html: &mut Html, prose: &Prose, fence: &Fence, tab: Option<&str>, is_example: bool) {
    if fence.is_in("mermaid") {
        // Mermaid's script draws what has this class. Without the script, the diagram reads as its source.
        html.push_markup("<pre class=\"mermaid\" tabindex=\"0\">");
        html.push_text(&fence.code);
        return html.push_markup("</pre>\n");
    }
    let strings = &prose.site.strings;
    let outcome = fence.outcome.map(|outcome| match outcome {
        Outcome::FailsToCompile => strings.fails_to_compile.text(),
        Outcome::Panics => strings.panics.text(),
    });
    let caption = [
        ("<b>", tab, "</b> "),
        ("<span>", fence.title.as_deref().filter(|title| Some(*title) != tab), "</span> "),
        ("<em>", outcome, "</em>"),
    ];
    let has_caption = caption.iter().any(|(_, text, _)| text.is_some());
    if has_caption {
        html.push_markup("<figure class=\"code\"><figcaption>");
        for (start, text, end) in caption {
            let Some(text) = text else { continue };
            html.push_markup(start);
            html.push_text(text);
            html.push_markup(end);
        }
        html.push_markup("</figcaption>\n");
    }
    let language = fence.language.as_deref().map_or(prose.language, Language::from_name);
    let code = visible_code(fence, language);
    html.push_markup("<pre tabindex=\"0\"><code>");
    html.push(&match fence.language {
        _ if fence.has_marks() => highlight::marked_block(&code, language, |line| fence.is_marked(line)),
        Some(_) if is_example => highlight::example_in(&code, language),
        None if is_example => highlight::example(&code, language),
        _ => highlight::block(&code, language),
    });
    html.push_markup(if has_caption { "</code></pre></figure>\n" } else { "</code></pre>\n" });
}

/// rustdoc hides the lines of Rust that start with `# `, and shows `##` as `#`.
fn visible_code(fence: &Fence, language: Option<Language>) -> Cow<'_, str> {
    let hidden = |line: &&str| line.trim() == "#" || line.trim_start().starts_with("# ");
    // A fence that names no language may hold a shell or TOML, whose comments must stay.
    let is_code = |line: &str| line.trim_end().ends_with(['#', ';', '{', '}', ']']);
    let is_rust = language.is_some_and(|language| language.name() == "Rust")
        && (fence.language.is_some()
            || fence.code.lines().filter(hidden).any(|line| line.trim() != "#" && is_code(line)));
    if !is_rust || !fence.code.contains('#') {
        return Cow::Borrowed(&fence.code);
    }
    let shown = |line: &str| {
        if line.trim_start().starts_with("##") { line.replacen('#', "", 1) } else { line.to_owned() }
    };
    let lines: Vec<String> = fence.code.lines().filter(|line| !hidden(line)).map(shown).collect();
    lines.join("\n").trim_matches('\n').to_owned().into()
}
