//! The one line that stands for an event, and the shape by which like events are counted together.

use crate::text;

const MAX_LENGTH: usize = 200;
/// In lower case. A line that holds one of them speaks of a failure.
const FAILURE_WORDS: [&str; 7] = ["error", "exception", "fatal", "panic", "fail", "cannot", "warn"];
/// As loggers print them, among the first words of a line.
const QUIET_LEVELS: [&str; 4] = ["trace", "debug", "info", "notice"];
const WORDS_BEFORE_MESSAGE: usize = 6;

pub struct Headline {
    pub text: String,
    pub is_failure: bool,
}

impl Headline {
    /// `None` for an event that its logger marked as routine, or that says next to nothing.
    pub fn of(event: &str) -> Option<Self> {
        // Frames name classes such as `Errors`, and an issue's template has headings such as `### Error`.
        let is_prose =
            |line: &&str| !(line.trim().is_empty() || is_frame(line) || line.starts_with(['#', '<']));
        let lines = || event.lines().filter(is_prose);
        // The deepest cause comes last, and source lines that a trace quotes are indented.
        let failures =
            || lines().rev().filter(|line| !line.starts_with([' ', '\t']) && speaks_of_failure(line));
        let failure = failures().find(|line| line.contains(": ")).or_else(|| failures().next());
        let line = failure.or_else(|| lines().next())?;
        let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        let is_routine = words
            .take(WORDS_BEFORE_MESSAGE)
            .take_while(|word| !speaks_of_failure(word))
            .any(|word| QUIET_LEVELS.iter().any(|level| word.eq_ignore_ascii_case(level)));
        let message = line.split_whitespace().skip_while(|word| is_time(word)).collect::<Vec<_>>().join(" ");
        (!is_routine && message.contains(' ') && message.contains(char::is_alphabetic))
            .then(|| Self { text: text::shorten(&message, MAX_LENGTH), is_failure: failure.is_some() })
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

/// Whether `line` is a frame such as `at a.B.c(B.java:12)`, which loses its indentation in many a paste.
pub fn is_frame(line: &str) -> bool {
    let place = line.rsplit_once('(').and_then(|(call, place)| Some((call, place.split_once(')')?.0)));
    let has_line_number =
        |place: &str| place.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    line.trim_start().starts_with("at ")
        || place.is_some_and(|(call, place)| {
            !call.contains(": ") && !call.ends_with(' ') && has_line_number(place)
        })
}

fn speaks_of_failure(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    FAILURE_WORDS.iter().any(|word| text.contains(word))
}

/// Whether `word` is a date or a time of day, such as `[2026-03-04T05:06:07Z]`.
pub fn is_time(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        && word.matches([':', '-', '/']).count() >= 2
        && word.chars().all(|c| c.is_ascii_digit() || "-:.,/+TZ[]".contains(c))
}
