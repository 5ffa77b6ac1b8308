//! An error message as HTML.

use crate::collection::Entry;
use crate::model::message::{Part, Style, readable};
use crate::render::html::Html;

/// The message with each placeholder in a `<var>`.
pub fn marked(message: &str) -> Html {
    marked_by(message, Style::ANY, None)
}

/// Marks exactly those that search fills with values: by the error's own style, and those that `pattern` adds.
pub fn marked_by(message: &str, style: Style, pattern: Option<&str>) -> Html {
    let mut html = Html::with_capacity(message.len() + 32);
    for part in style.template(message, pattern) {
        match part {
            Part::Literal(text) => html.push_text(text),
            Part::Placeholder(text) => {
                html.push_markup("<var>");
                html.push_text(&readable(text));
                html.push_markup("</var>");
            }
        }
    }
    html
}

pub fn has_placeholders(entry: &Entry) -> bool {
    let parts = entry.placeholder_style().template(&entry.message, entry.pattern.as_deref());
    parts.iter().any(|part| matches!(part, Part::Placeholder(_)))
}
