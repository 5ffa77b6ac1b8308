//! The answer as a comment for an issue.
//!
//! A forge finds mentions, references and links after it has undone Markdown's escapes, and leaves only
//! code alone. So every word that is more than plain prose is set as code.

use super::{Answer, GUESSES, LIKELY_CAUSE, MATCHES, NO_MATCH, Report, WRAPPERS, one_line};
use crate::diagnostic::printable;
use crate::text::delimiter;

/// Keep a comment well within what a forge accepts.
const MESSAGE_LINES: usize = 20;
const LINE_LENGTH: usize = 500;
const PROSE_LENGTH: usize = 2000;

impl Report {
    pub fn markdown(&self) -> String {
        let outline = self.outline();
        let mut blocks = Vec::new();
        if let Some(cause) = outline.likely_cause {
            blocks.extend([LIKELY_CAUSE.to_owned(), cause.list_item(), WRAPPERS.to_owned()]);
        }
        blocks.extend(outline.best.map_or_else(|| vec![NO_MATCH.to_owned()], Answer::comment));
        let near = "Nearly the same message, with `[-what yours lacks-]` and `{+what it adds+}`:";
        let lists = match outline.best {
            Some(_) => vec![(WRAPPERS, outline.wrappers), (MATCHES, outline.matches), (near, outline.near)],
            None => vec![(near, outline.near), (GUESSES, outline.guesses)],
        };
        for (title, answers) in lists.into_iter().filter(|(_, answers)| !answers.is_empty()) {
            blocks.push(title.to_owned());
            blocks.push(answers.into_iter().map(Answer::list_item).collect::<Vec<_>>().join("\n"));
        }
        blocks.join("\n\n")
    }
}

impl Answer {
    fn comment(&self) -> Vec<String> {
        let mut blocks =
            vec![format!("This matches a documented error of {}:", code(&self.repo)), fence(&self.filled)];
        if !self.releases.is_empty() {
            blocks.push(prose(&format!("It was {}.", self.releases.join(", and "))));
        }
        blocks.extend(
            self.prose.documentation.as_deref().map(|text| format!("**What it means:** {}", prose(text))),
        );
        if let Some(text) = self.prose.whole_solutions() {
            blocks.push("**Solutions**".to_owned());
            blocks.extend(paragraphs(text));
        } else if !self.prose.solutions.is_empty() {
            let fixes = (1..).zip(&self.prose.solutions).map(|(n, fix)| format!("\n{n}. {}", prose(fix)));
            blocks.push(format!("**Solutions**\n{}", fixes.collect::<String>()));
        }
        blocks.push(format!("[Read the full page]({})", destination(&self.url)));
        blocks
    }

    fn list_item(&self) -> String {
        let message =
            code(if self.is_near { &self.filled } else { self.matched.as_ref().unwrap_or(&self.message) });
        let releases: String = self.releases.iter().map(|note| format!(", {}", prose(note))).collect();
        format!("- {message} in {}{releases} ([page]({}))", code(&self.repo), destination(&self.url))
    }
}

fn fence(text: &str) -> String {
    let cut = |line: &str| printable(line).chars().take(LINE_LENGTH).collect::<String>();
    let text = text.lines().take(MESSAGE_LINES).map(cut).collect::<Vec<_>>().join("\n");
    let fence = delimiter(&text, '`', 3);
    format!("{fence}text\n{text}\n{fence}")
}

fn code(text: &str) -> String {
    let text = printable(&one_line(text, LINE_LENGTH)).into_owned();
    let (ticks, pad) = (delimiter(&text, '`', 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn destination(url: &str) -> String {
    url.replace('(', "%28").replace(')', "%29").replace(' ', "%20")
}

/// The start of `text`, with a paragraph for each of its headings, items and paragraphs.
fn paragraphs(text: &str) -> Vec<String> {
    let mut blocks: Vec<String> = Vec::new();
    let mut follows_gap = true;
    for line in text[..text.floor_char_boundary(3 * PROSE_LENGTH)].lines() {
        let is_item = line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', '-', '*']);
        match blocks.last_mut() {
            Some(block) if !follows_gap && !is_item => block.extend([" ", line]),
            _ => blocks.push(line.to_owned()),
        }
        follows_gap = line.trim().is_empty();
    }
    let paragraph = |block: &String| match block.trim_start_matches('#') {
        title if title.len() < block.len() => format!("**{}**", prose(title)),
        _ => prose(block),
    };
    blocks.iter().filter(|block| !block.trim().is_empty()).map(paragraph).collect()
}

/// `text` on one line, keeping its code spans.
fn prose(text: &str) -> String {
    let line = printable(&one_line(text, PROSE_LENGTH)).into_owned();
    let mut words = Vec::new();
    let mut rest = line.as_str();
    while !rest.is_empty() {
        let (lead, span, after) = code_span(rest).unwrap_or(("", "", rest));
        let (word, after) = after.split_once(' ').unwrap_or((after, ""));
        // At the start of a line, `-` or `1.` would begin a list.
        let is_marker = words.is_empty() && span.is_empty() && !word.contains(char::is_alphabetic);
        words.push(match span {
            _ if is_marker || !is_plain(word) => code(&format!("{lead}{span}{word}")),
            "" => word.to_owned(),
            _ => format!("{lead}{}{word}", code(span)),
        });
        rest = after;
    }
    words.join(" ")
}

/// If `text` starts with a code span: the bracket before it if any, its content, and the rest.
fn code_span(text: &str) -> Option<(&str, &str, &str)> {
    let (lead, rest) = text.split_at(usize::from(text.starts_with('(')));
    let (span, after) = rest.strip_prefix('`')?.split_once('`')?;
    (!span.trim().is_empty()).then_some((lead, span, after))
}

fn is_plain(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_plain =
        |c: char| c.is_alphanumeric() || !c.is_ascii() && !c.is_control() || ".,;!?'\"()-/%".contains(c);
    word.trim_end_matches(':').chars().all(is_plain) && !lower.contains("www.") && !lower.contains("gh-")
}
