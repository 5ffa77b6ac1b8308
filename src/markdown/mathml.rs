//! Turns a formula into MathML, which browsers show without a script or a font of ours.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, RenderConfig, Storage};

use super::Formula;

/// The converter recurses into arguments, so this also bounds its depth.
const MAX_BYTES: usize = 2000;
/// A macro may call itself, and the converter would follow it for ever.
const DEFINITIONS: [&str; 6] = ["def", "let", "futurelet", "newcommand", "renewcommand", "providecommand"];

/// A `<math>` element, in which nothing of the formula's own is markup.
pub struct MathMl(String);

impl MathMl {
    /// `None` for a formula that is not understood in full.
    pub fn of(formula: &Formula) -> Option<Self> {
        let source = &formula.source;
        let mut commands = source
            .split('\\')
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
        if source.len() > MAX_BYTES || commands.any(|name| DEFINITIONS.contains(&name)) {
            return None;
        }
        // The converter panics on some malformed formulas.
        let markup = std::panic::catch_unwind(|| convert(formula)).ok()??;
        Some(Self(escape_signs(&markup)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn convert(formula: &Formula) -> Option<String> {
    let storage = Storage::new();
    let events: Vec<Event> = Parser::new(&formula.source, &storage).collect::<Result<_, _>>().ok()?;
    // The converter writes these as they are, so `\operatorname{<img>}` would be an element.
    let is_markup = |event: &Event| matches!(event, Event::Content(Content::Function(text) | Content::Number(text)) if text.contains(['<', '>', '&']));
    if events.iter().any(is_markup) {
        return None;
    }
    let display_mode = if formula.is_display { DisplayMode::Block } else { DisplayMode::Inline };
    let (mut markup, config) = (String::new(), RenderConfig { display_mode, ..RenderConfig::default() });
    pulldown_latex::push_mathml(&mut markup, events.into_iter().map(Ok::<_, std::fmt::Error>), config)
        .ok()?;
    Some(markup)
}

/// The converter also leaves a lone sign as it is: `<mo><</mo>`. Every tag of its own starts with `<m` or `</m`.
fn escape_signs(markup: &str) -> String {
    let (mut escaped, mut is_in_tag) = (String::with_capacity(markup.len()), false);
    for (at, character) in markup.char_indices() {
        let rest = &markup[at..];
        match character {
            '<' if !rest.starts_with("<m") && !rest.starts_with("</m") => escaped.push_str("&lt;"),
            '>' if !is_in_tag => escaped.push_str("&gt;"),
            '&' if rest.starts_with("&<") => escaped.push_str("&amp;"),
            _ => {
                is_in_tag = character == '<' || is_in_tag && character != '>';
                escaped.push(character);
            }
        }
    }
    escaped
}
