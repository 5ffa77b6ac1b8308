//! The fences of Markdown: their titles and marked lines, rustdoc's hidden lines, and tabs.

use std::borrow::Cow;

use super::Prose;
use crate::markdown::{Fence, Outcome};
use crate::model::Language;
use crate::render::highlight;
use crate::render::html::Html;

/// These fences show what the code beside them prints or changes, and so are never a tab.
const OUTPUT: [&str; 5] = ["console", "shell-session", "diff", "patch", "log"];

/// Appends fences that stand together. Those in different languages become tabs, which without scripts show one
/// under the other, each with its name.
pub fn push_fences(html: &mut Html, prose: &Prose, mut fences: &[&Fence], is_example: bool) {
    while let Some(first) = fences.first() {
        let mut names = Vec::new();
        for fence in fences {
            let Some(name) = tab_name(fence).filter(|name| !names.contains(name)) else { break };
            names.push(name);
        }
        if names.len() > 1 {
            html.push_markup("<div class=\"tabs\">\n");
            fences
                .iter()
                .zip(&names)
                .for_each(|(fence, name)| push_fence(html, prose, fence, Some(name), is_example));
            html.push_markup("</div>\n");
        } else {
            push_fence(html, prose, first, None, is_example);
        }
        fences = &fences[names.len().max(1)..];
    }
}

fn tab_name(fence: &Fence) -> Option<&'static str> {
    let written = fence.language.as_deref().filter(|name| !OUTPUT.contains(name))?;
    match written.to_ascii_lowercase().as_str() {
        // Node's two kinds of module are alternatives, though of one language.
        "mjs" => Some("ESM"),
        "cjs" => Some("CommonJS"),
        // They have no grammar, but are the usual alternatives to a Unix shell.
        "powershell" | "pwsh" | "ps1" => Some("PowerShell"),
        _ => Language::from_name(written).map(Language::name),
    }
}

fn push_fence(html: &mut Html, prose: &Prose, fence: &Fence, tab: Option<&str>, is_example: bool) {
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
