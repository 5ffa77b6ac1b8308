//! Carries what a person changed in an excerpt over to the excerpt of today's code, line by line.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::past_code::PastFile;
use crate::scan::source::{Excerpt, SourceFile};

/// What people write in place of text that they take out, in lower case.
const REDACTION_MARKS: [&str; 8] = ["redacted", "removed", "hidden", "omitted", "***", "xxx", "...", "…"];

pub struct EditedExcerpt {
    pub excerpt: Excerpt,
    /// Whether the code has changed a line that the person changed too.
    pub has_conflict: bool,
}

/// Today's excerpt of `line` with the edits that `stored` has against the excerpt of `old_line` in `past`.
/// Nothing where it has none.
pub fn carry_over(
    stored: &str,
    (past, old_line): (&PastFile, u32),
    (source, line): (&SourceFile, u32),
) -> Option<EditedExcerpt> {
    let (old_excerpt, new_excerpt) = (past.source.excerpt(old_line)?, source.excerpt(line)?);
    let (stored, old, new) = (lines(stored), lines(&old_excerpt.code), lines(&new_excerpt.code));
    // A longer excerpt, or one from before credentials were masked, still quotes the code.
    let code = [lines(&past.raw_text), lines(&past.source.text)].concat();
    let mut edits = differences(&old, &stored);
    edits.retain(|(from, to)| match &stored[to.clone()] {
        [] => old[from.clone()].iter().any(|line| !line.is_empty()),
        written => written.iter().any(|line| !code.contains(line)),
    });
    if edits.is_empty() {
        return None;
    }

    let (changes, today) = (capture_diff_slices(Algorithm::Myers, &old, &new), lines(&source.text));
    let (mut shown, mut placed, mut has_conflict) = (0..new.len(), Vec::new(), false);
    for (from, to) in edits {
        // An excerpt that was cut short keeps its reach, so that no other lines slide in.
        let new_index = |old_index: usize| {
            let new_line = (old_excerpt.start + old_index as u32 + line).saturating_sub(old_line);
            (new_line.saturating_sub(new_excerpt.start) as usize).min(new.len())
        };
        if to.is_empty() && from.start == 0 {
            shown.start = new_index(from.end);
            continue;
        } else if to.is_empty() && from.end == old.len() {
            shown.end = new_index(from.start);
            continue;
        }
        let (replaced, mapped) = (&old[from.clone()], map(&changes, from));
        let place = match find(&new, replaced) {
            _ if new[mapped.clone()] == *replaced => mapped,
            Some(moved) => moved,
            None if find(&today, replaced).is_some() => continue,
            None => {
                has_conflict |= new[mapped.clone()] != stored[to.clone()];
                mapped
            }
        };
        placed.push((place, &stored[to]));
    }
    Some(EditedExcerpt { excerpt: apply(&new_excerpt, shown, placed), has_conflict })
}

/// What becomes of a line that differs from today's, where either a person or the code may have changed it.
#[derive(PartialEq)]
pub enum Doubt {
    TakeCode,
    /// The excerpt ends before it. Today's line might undo a redaction, and the stored one might be stale.
    Cut,
}

/// Where the old code is not known, a line counts as edited only if it shows it: it has a mark such as
/// `REDACTED`, or it is today's line with a comment after it.
pub fn carry_over_marked(
    stored: &str,
    source: &SourceFile,
    line: u32,
    in_doubt: Doubt,
) -> Option<EditedExcerpt> {
    let excerpt = source.excerpt(line)?;
    let (stored, new) = (lines(stored), lines(&excerpt.code));
    let is_edit_of = |written: &str, code: &str| {
        let shared = written.bytes().zip(code.bytes()).take_while(|(a, b)| a == b).count();
        let rest = written.strip_prefix(code).map_or("", str::trim_start);
        let is_noted = !code.is_empty() && ["#", "//", "/*"].iter().any(|sign| rest.starts_with(sign));
        let indent = code.len() - code.trim_start().len();
        is_noted || shared > indent + 3 && is_redacted(written, code)
    };
    let (mut shown, mut placed, throw) = (0..new.len(), Vec::new(), (line - excerpt.start) as usize);
    for (from, to) in differences(&new, &stored) {
        for index in from {
            match to.clone().find(|&written| is_edit_of(stored[written], new[index])) {
                Some(written) => placed.push((index..index + 1, &stored[written..=written])),
                None if in_doubt == Doubt::Cut && index < throw => shown.start = index + 1,
                None if in_doubt == Doubt::Cut && index > throw => shown.end = shown.end.min(index),
                None => {}
            }
        }
    }
    placed.retain(|(range, _)| shown.contains(&range.start));
    let has_edits = !placed.is_empty() || shown.len() < new.len();
    has_edits.then(|| EditedExcerpt { excerpt: apply(&excerpt, shown, placed), has_conflict: false })
}

/// Whether `written` has a mark of redaction that `code` lacks.
pub fn is_redacted(written: &str, code: &str) -> bool {
    let (written, code) = (written.to_lowercase(), code.to_lowercase());
    REDACTION_MARKS.iter().any(|mark| written.contains(mark) && !code.contains(mark))
}

/// Editors trim the ends of lines, and that is no edit.
pub fn lines(text: &str) -> Vec<&str> {
    text.split('\n').map(str::trim_end).collect()
}

/// The runs of lines that differ, each as its range in `old` and in `new`.
fn differences(old: &[&str], new: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let all = capture_diff_slices(Algorithm::Myers, old, new).into_iter();
    all.filter(|op| op.tag() != DiffTag::Equal).map(|op| (op.old_range(), op.new_range())).collect()
}

/// The lines that stand where `range` stood before `changes`.
fn map(changes: &[DiffOp], range: Range<usize>) -> Range<usize> {
    let of_line = |index: usize| {
        let op = changes.iter().find(|op| op.old_range().contains(&index))?;
        let (old, new) = (op.old_range(), op.new_range());
        let same = new.start + index - old.start;
        Some(if old.len() == new.len() { same..same + 1 } else { new })
    };
    let end = range.end.checked_sub(1).and_then(of_line).map_or(0, |last| last.end);
    of_line(range.start).map_or(end, |first| first.start).min(end)..end
}

fn find(lines: &[&str], run: &[&str]) -> Option<Range<usize>> {
    let start = lines.windows(run.len().max(1)).position(|window| window == run)?;
    Some(start..start + run.len())
}

/// The `shown` lines of `excerpt`, with each range of `placed` replaced by its lines.
fn apply(excerpt: &Excerpt, shown: Range<usize>, mut placed: Vec<(Range<usize>, &[&str])>) -> Excerpt {
    let code: Vec<&str> = excerpt.code.split('\n').collect();
    placed.sort_by_key(|(range, _)| range.start);
    let (mut merged, mut next) = (Vec::new(), shown.start);
    for (range, written) in placed {
        merged.extend_from_slice(code.get(next..range.start.min(shown.end)).unwrap_or_default());
        merged.extend_from_slice(written);
        next = next.max(range.end);
    }
    merged.extend_from_slice(code.get(next..shown.end).unwrap_or_default());
    let (start, end) = (excerpt.start + shown.start as u32, excerpt.start + shown.end as u32 - 1);
    Excerpt { code: merged.join("\n"), start, end: end.max(start) }
}
