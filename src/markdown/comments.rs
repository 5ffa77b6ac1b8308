//! Finds HTML comments. Unlike in CommonMark, one that starts within a line may go on over several blocks.

use std::borrow::Cow;
use std::ops::Range;

use super::CodeRanges;

pub fn without_comments(text: &str) -> Cow<'_, str> {
    match &find(text)[..] {
        [] => text.into(),
        comments => cut(text, 0..text.len(), comments).into(),
    }
}

/// What to take out of `text`, in order: each comment that is closed, with the white space that it would leave.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut comments: Vec<Range<usize>> = Vec::new();
    for start in starts(text) {
        let done = comments.last().map_or(0, |last| last.end);
        if start < done {
            continue;
        }
        let Some(length) = text[start + 2..].find("-->") else { break };
        let range = with_space(text, start..start + length + 5);
        comments.push(range.start.max(done)..range.end);
    }
    comments
}

/// Whether a comment starts and never ends. It then shows as typed, so that nothing after it is lost.
pub fn has_unclosed(text: &str) -> bool {
    starts(text).last().is_some_and(|start| !text[start + 2..].contains("-->"))
}

fn starts(text: &str) -> Vec<usize> {
    if !text.contains("<!--") {
        return Vec::new();
    }
    let code = CodeRanges::of(text);
    let starts = text.match_indices("<!--").map(|(start, _)| start);
    starts.filter(|&start| !code.contains(start) && !text[..start].ends_with('\\')).collect()
}

/// The part `span` of `text` without the `holes`, which are in order and do not overlap.
pub fn cut(text: &str, span: Range<usize>, holes: &[Range<usize>]) -> String {
    let first = holes.partition_point(|hole| hole.end <= span.start);
    let (mut kept, mut from) = (String::with_capacity(span.len()), span.start);
    for hole in holes[first..].iter().take_while(|hole| hole.start < span.end) {
        kept.push_str(&text[from..hole.start.max(from)]);
        from = hole.end.min(span.end);
    }
    kept + &text[from..span.end]
}

/// A comment on lines of its own takes those with it, so that a list or a table around it stays whole.
fn with_space(text: &str, comment: Range<usize>) -> Range<usize> {
    let before = text[..comment.start].trim_end_matches([' ', '\t']);
    let after = text[comment.end..].trim_start_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    let next_line =
        after.strip_prefix("\r\n").or(after.strip_prefix('\n')).or(after.is_empty().then_some(""));
    match next_line {
        Some(next) if starts_line => before.len()..text.len() - next.len(),
        Some(_) => before.len()..text.len() - after.len(),
        None if starts_line || before.len() < comment.start => comment.start..text.len() - after.len(),
        None => comment,
    }
}
