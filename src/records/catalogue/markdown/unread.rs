//! Finds what looks like a code in docs, so that the summary can name each one that got no page.

use std::collections::BTreeSet;

use foldhash::HashSet;
use pulldown_cmark::{Event, Parser};

use super::headings::{line_text, plain_text};
use super::{evidence, facts, join};
use crate::markdown::CodeRanges;
use crate::records::catalogue::row::Row;
use crate::records::catalogue::{names, statuses};

/// The words that are written as the codes of `rows` are: in code `outside` any error, or as a label anywhere in
/// `text`. Settings are written so too, so one without a number has to speak of a failure or follow a status.
pub fn like_codes(text: &str, outside: &str, rows: &[Row]) -> BTreeSet<String> {
    let series: HashSet<String> = rows.iter().filter_map(|row| join::series(row.code.as_deref()?)).collect();
    let is_alike = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.ends_with(char::is_alphanumeric)
            && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
            && join::series(word).is_some_and(|own| series.contains(&own))
    };
    let is_sure = |word: &str| names::has_digit(word) || evidence::names_a_failure(word);
    let labels = text.lines().filter_map(facts::bold_label).map(|(label, _)| plain_text(label));
    let mut codes: BTreeSet<String> = labels.filter(|it| is_alike(it) && is_sure(it)).collect();
    for event in Parser::new(outside) {
        let Event::Code(span) = event else { continue };
        let has_status = span.split(' ').any(statuses::is_failing);
        codes.extend(
            span.split(' ').filter(|it| is_alike(it) && (has_status || is_sure(it))).map(str::to_owned),
        );
    }
    codes
}

/// One of the codes that a block of code in `text` lists, as an enum does.
pub fn in_block_of_code(text: &str) -> Option<&str> {
    text.split("```").skip(1).step_by(2).find_map(|block| {
        let words = block.lines().filter_map(|line| line.trim().split([' ', ',', ':', '=']).next());
        let codes: Vec<&str> = words.filter(|word| evidence::is_error_code(word)).collect();
        (codes.len() > 2).then(|| codes[0])
    })
}

/// The codes that start a line of `text`, such as an item or a row.
pub fn leading_codes(text: &str) -> BTreeSet<String> {
    let (code, mut start, mut unread) = (CodeRanges::of(text), 0, BTreeSet::new());
    for line in text.split_inclusive('\n') {
        let content =
            line.trim().trim_start_matches("<tr>").trim_start_matches("<td>").trim_end_matches("</td>");
        let words = line_text(content.trim_start_matches(['#', '|', '-', '+', ' ']).trim_start_matches("* "));
        let word = words.split([' ', '|', ':', '<']).next().unwrap_or("").trim_matches('`');
        let is_code = evidence::is_code(word) && !word.starts_with(char::is_lowercase)
            || content.starts_with(['|', '-', '*'])
                && evidence::is_name(word)
                && evidence::tells_of_failure(word);
        if is_code && !word.starts_with("--") && !code.contains(start + line.len() - 1) {
            unread.insert(word.to_owned());
        }
        start += line.len();
    }
    unread
}
