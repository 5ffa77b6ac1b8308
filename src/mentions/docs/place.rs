//! Decides whether a block of the docs is about an error that it quotes.

use super::quotes::{Quote, SURE_WORDS};
use super::sections::{Block, CELL_BREAK, Shape};
use crate::mentions::has_stem;
use crate::text;

/// A longer fence shows more than an error.
const MAX_OUTPUT_LINES: usize = 10;
pub const TROUBLE_STEMS: &str =
    "error exception fail warn raise throw panic fatal reject complain crash problem troubleshoot deprecat";
/// A sentence with one of these tells that the error comes about. One without may only use it to speak of something else.
const OCCURRENCE_STEMS: &str = "get got see throw raise fail yield return occur happen cause mean result show print report \
    emit receive encounter contain give produce trigger reject exit log indicate signal fix avoid prevent if when";

pub struct Place<'a> {
    pub block: &'a Block,
    /// Of its section.
    pub title: &'a str,
    /// The prose that leads up to it.
    pub before: Option<&'a str>,
    /// Whether the whole file is about problems.
    pub is_in_guide: bool,
}

impl Place<'_> {
    pub fn is_about(&self, quote: &Quote) -> bool {
        let Self { block, title, before, is_in_guide } = *self;
        let around = [before.unwrap_or_default(), title];
        let tells_of_trouble = around.iter().chain([&&*block.text]).any(|text| has_stem(text, TROUBLE_STEMS));
        let (is_topic, is_long) = (is_topic(block, quote), quote.word_count >= SURE_WORDS);
        if is_fence(block) {
            // "You will get this error" announces one. "Errors have this format" only takes one for an example.
            let is_announced =
                around.iter().any(|text| has_stem(text, TROUBLE_STEMS) && has_stem(text, OCCURRENCE_STEMS));
            // The prose beside a whole example is about what that shows, unless it takes up the error's words.
            let is_example = block.shape == Shape::Code || block.text.lines().count() > MAX_OUTPUT_LINES;
            let takes_it_up =
                is_announced && text::shared_words(&block.text[quote.span.clone()], &around) >= 2;
            // Output that the docs show for other reasons has warnings and errors in it too.
            let is_meant = is_announced || tells_of_trouble && is_in_guide;
            return is_printed(block, quote) && is_meant && (!is_example || is_in_guide || takes_it_up);
        }
        let occurs = tells_of_trouble && tells_of(&block.text, quote);
        match quote.word_count {
            0 => quote.is_own_code && (is_topic || occurs),
            _ => {
                is_set_off(&block.text, quote)
                    && (occurs || is_topic && (is_long || tells_of_trouble) || is_long && is_in_guide)
            }
        }
    }
}

/// Whether the error starts the row or the paragraph.
pub fn is_topic(block: &Block, quote: &Quote) -> bool {
    !is_fence(block) && opens(&block.text, quote)
}

pub fn is_fence(block: &Block) -> bool {
    matches!(block.shape, Shape::Output | Shape::Code)
}

pub fn opens(text: &str, quote: &Quote) -> bool {
    !text[..quote.span.start].contains(char::is_alphanumeric)
}

/// Whether the sentence that holds the quote starts with it, as in "The error `…` asks", or says that it comes about.
fn tells_of(text: &str, quote: &Quote) -> bool {
    let before = text[..quote.span.start].rsplit(". ").next().unwrap_or_default();
    let after = text[quote.span.end..].split(". ").next().unwrap_or_default();
    text::new_words(before, &["warning message code"]) == 0
        || [before, after].iter().any(|part| has_stem(part, OCCURRENCE_STEMS))
}

/// Whether the message stands in quotes or in a code span, or by itself. Docs also state a rule in the words of its error.
fn is_set_off(text: &str, quote: &Quote) -> bool {
    let (before, after) = (&text[..quote.span.start], &text[quote.span.end..]);
    let is_inside = |mark: char| before.matches(mark).count() % 2 == 1 && after.contains(mark);
    let is_alone = after.trim_start_matches(['.', '!', '?']).starts_with(CELL_BREAK)
        || !after.contains(char::is_alphanumeric);
    is_inside('`')
        || is_inside('"')
        || before.ends_with(['\'', '‘'])
        || before.matches('“').count() > before.matches('”').count()
        || before.ends_with(": ") && has_stem(before.rsplit(' ').nth(1).unwrap_or_default(), TROUBLE_STEMS)
        || opens(text, quote) && is_alone && has_stem(text, TROUBLE_STEMS)
}

/// Whether a fence shows the error as output. A program that raises or tests for the same text explains nothing.
fn is_printed(block: &Block, quote: &Quote) -> bool {
    let before = block.text[..quote.span.start].rsplit('\n').next().unwrap_or_default().trim();
    let is_argument = before.trim_end_matches(['"', '\'', '`', ' ', 'f']).ends_with(['(', '=', ',']);
    let is_comment = ["//", "#", "*", "--"].iter().any(|sign| before.starts_with(sign));
    // Output has a label before its quotes, as in `"message": "…"`.
    let is_string = before.matches(['"', '\'']).count() % 2 == 1 && !is_comment && !before.contains(':');
    let is_remark = is_comment && !has_stem(before, TROUBLE_STEMS) && !before.contains('>');
    let is_command = before.starts_with(['$', '%']);
    // Output is copied and not retold, so a short message in other capitals is another program's.
    let is_same = quote.is_exact || quote.word_count >= SURE_WORDS;
    is_same
        && !is_argument
        && !is_string
        && !is_remark
        && !is_command
        && (quote.word_count > 0 || quote.is_own_code && block.shape == Shape::Output)
}
