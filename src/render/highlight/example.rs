//! Finds the `before` and `after` halves of an example, each of which starts at a comment.

/// How comments open and close. Two dashes need a third or a space, or they start an option.
const COMMENTS: &[(&str, &str)] = &[
    ("//", ""),
    ("#", ""),
    ("-- ", ""),
    ("---", ""),
    (";", ""),
    ("%", ""),
    ("' ", ""),
    ("REM ", ""),
    ("/*", "*/"),
    ("{/*", "*/}"),
    ("<!--", "-->"),
    ("(*", "*)"),
    ("{-", "-}"),
    ("<#", "#>"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Before,
    After,
}

impl Half {
    pub fn start_tag(self) -> &'static str {
        match self {
            Self::Before => r#"<span class="before">"#,
            Self::After => r#"<span class="after">"#,
        }
    }
}

pub struct Part<'a> {
    pub half: Option<Half>,
    /// The line that starts the half, if it is a whole comment, perhaps in another language's syntax.
    pub label: Option<&'a str>,
    pub lines: &'a [&'a str],
}

#[derive(Clone, Copy)]
struct Label {
    index: usize,
    half: Half,
    /// Whether it runs on like a sentence (`// before the fix`), and so may be an ordinary comment.
    runs_on: bool,
    /// Whether the comment ends with the line.
    is_whole: bool,
}

pub fn parts<'a>(lines: &'a [&'a str]) -> Vec<Part<'a>> {
    let labels = labels(lines);
    let end = |next: usize| labels.get(next).map_or(lines.len(), |label| label.index);
    let lead = (end(0) > 0).then(|| Part { half: None, label: None, lines: &lines[..end(0)] });
    let halves = labels.iter().enumerate().map(|(nth, label)| Part {
        half: Some(label.half),
        label: label.is_whole.then(|| lines[label.index]),
        lines: &lines[label.index + usize::from(label.is_whole)..end(nth + 1)],
    });
    lead.into_iter().chain(halves).collect()
}

/// A label that runs on counts only to complete a pair, so `// before retrying, wait` starts no half.
fn labels(lines: &[&str]) -> Vec<Label> {
    let mut labels: Vec<_> =
        lines.iter().enumerate().filter_map(|(index, line)| label(index, line)).collect();
    let surest = |half: Half, from: usize| {
        let labels = labels.iter().filter(|label| label.half == half && label.index >= from);
        labels.min_by_key(|label| label.runs_on).map(|label| label.index)
    };
    let pair = surest(Half::Before, 0).and_then(|before| Some([before, surest(Half::After, before)?]));
    labels.retain(|label| !label.runs_on || pair.is_some_and(|pair| pair.contains(&label.index)));
    labels
}

fn label(index: usize, line: &str) -> Option<Label> {
    let line = line.trim_start();
    let (comment, closer) =
        COMMENTS.iter().find_map(|(opener, closer)| Some((line.strip_prefix(opener)?, closer)))?;
    let is_between_words = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let text = comment.trim_start_matches(is_between_words);
    let (word, rest) = text.split_at(text.find(is_between_words).unwrap_or(text.len()));
    let half = match word {
        _ if word.eq_ignore_ascii_case("before") => Half::Before,
        _ if word.eq_ignore_ascii_case("after") => Half::After,
        _ => return None,
    };
    // Not `before(:each)`, `after-save` or `before/after`.
    if matches!(rest.as_bytes(), [b'(' | b'-' | b'.' | b'/', next, ..] if !b" -.".contains(next)) {
        return None;
    }
    let runs_on = rest.trim_start().starts_with(|next: char| next.is_alphanumeric() || "`'\"".contains(next));
    Some(Label { index, half, runs_on, is_whole: line.trim_end().ends_with(closer) })
}
