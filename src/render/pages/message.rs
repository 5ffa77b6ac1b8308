//! An error message as HTML.

use crate::model::message::{self, Part};
use crate::render::html::Html;

/// The message with each placeholder in a `<var>`.
pub fn marked(message: &str) -> Html {
    marked_by(message, None)
}

/// Also marks those that `pattern` adds, so that the page has a place for each value that search finds.
pub fn marked_by(message: &str, pattern: Option<&str>) -> Html {
    let mut html = Html::with_capacity(message.len() + 32);
    for part in message::template(message, pattern) {
        match part {
            Part::Literal(text) => html.push_text(text),
            Part::Placeholder(text) => {
                html.push_markup("<var>");
                html.push_text(text);
                html.push_markup("</var>");
            }
        }
    }
    html
}
