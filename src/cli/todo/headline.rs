//! The one line that stands for an event, and the shape by which like events are counted together.

use crate::model::credentials::{self, TextKind};
use crate::search::{Event, Level};
use crate::text;

const MAX_LENGTH: usize = 200;

pub struct Headline {
    pub text: String,
    pub is_failure: bool,
}

impl Headline {
    /// `None` for an event that is routine, or that says next to nothing.
    pub fn of(event: &Event) -> Option<Self> {
        let line = (event.level > Level::Remark).then(|| event.headline())?;
        let message = line.split_whitespace().skip_while(|word| is_time(word)).collect::<Vec<_>>().join(" ");
        (message.contains(' ') && message.contains(char::is_alphabetic)).then(|| {
            let text = text::shorten(&credentials::mask(&message, TextKind::Log), MAX_LENGTH);
            Self { text, is_failure: event.level != Level::Plain }
        })
    }

    /// Its words, less those that vary from one event to the next: numbers, paths and quoted names.
    pub fn shape(&self) -> String {
        let is_value = |word: &str| {
            // A code such as `E0382:` is not a value.
            let is_code = word.starts_with(|c: char| c.is_ascii_uppercase()) && word.ends_with([':', ']']);
            word.contains(|c: char| c.is_ascii_digit()) && !is_code
                || word.contains(['/', '\\']) && !word.contains('"')
                || word.starts_with(['\'', '"', '`']) && !word.contains("\":")
        };
        let masked = |word| if is_value(word) { "*" } else { word };
        self.text.split([' ', ',', '=']).map(masked).collect::<Vec<_>>().join(" ")
    }
}

/// Whether `word` is a date or a time of day, such as `[2026-03-04T05:06:07Z]`.
fn is_time(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        && word.matches([':', '-', '/']).count() >= 2
        && word.chars().all(|c| c.is_ascii_digit() || "-:.,/+TZ[]".contains(c))
}
