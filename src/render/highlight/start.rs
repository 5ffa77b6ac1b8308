//! Infers whether an excerpt starts in code, or inside a comment or string that opened above it.
//!
//! The excerpt is read from each state in which its language can start a line, and the reading that
//! has the lowest penalty wins. Only the best reading so far is continued, so the others
//! cost nothing unless the code is at odds with the first.

use super::names::first_word;
use super::penalty;
use super::reader::{Line, Reader};

/// In an opener, stands for a heredoc's label.
const LABEL: &str = "LABEL";
const MAX_LABELS: usize = 3;

struct Reading {
    opener: String,
    lines: Vec<Line>,
    penalty: u32,
}

pub fn likeliest_reading(reader: &mut Reader, texts: &[&str], throw_index: Option<usize>) -> Vec<Line> {
    let inside = openers(reader.openers(), texts).into_iter().map(|opener| (opener, penalty::STARTS_INSIDE));
    let starts = [(String::new(), 0)].into_iter().chain(inside);
    let mut readings: Vec<_> =
        starts.map(|(opener, penalty)| Reading { opener, lines: Vec::new(), penalty }).collect();

    // Of readings with the same penalty, the first is taken.
    while let Some(reading) = readings.iter_mut().min_by_key(|reading| reading.penalty) {
        let index = reading.lines.len();
        let Some(text) = texts.get(index) else { return std::mem::take(&mut reading.lines) };
        let state = match reading.lines.last() {
            Some(line) => line.end,
            None => {
                reading.lines.reserve(texts.len());
                reader.state_after(&reading.opener)
            }
        };
        if Some(index) == throw_index && !reader.is_in_code(state) {
            reading.penalty += penalty::THROW_LINE_IN_TEXT;
        }
        let line = reader.read(state, text);
        reading.penalty = reading.penalty.saturating_add(line.penalty);
        reading.lines.push(line);
    }
    Vec::new()
}

/// The grammar's openers, with one for each label in the excerpt that could end a heredoc.
fn openers(templates: &[String], texts: &[&str]) -> Vec<String> {
    let mut openers = Vec::new();
    for template in templates {
        if template.contains(LABEL) {
            let labels = texts.iter().filter_map(|text| heredoc_label(text)).take(MAX_LABELS);
            openers.extend(labels.map(|label| template.replace(LABEL, label)));
        } else {
            openers.push(template.clone());
        }
    }
    openers
}

fn heredoc_label(text: &str) -> Option<&str> {
    let text = text.trim_ascii().trim_end_matches([';', ',', ')']);
    let is_upper_case = text.starts_with(|first: char| first.is_ascii_uppercase() || first == '_')
        && !text.bytes().any(|byte| byte.is_ascii_lowercase());
    (is_upper_case && first_word(text) == text).then_some(text)
}
