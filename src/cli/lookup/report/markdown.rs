//! The answer as a comment for an issue.
//!
//! The owner's prose stands as they wrote it. The reporter's text is only ever set as code: a forge finds mentions,
//! references and links after it has undone Markdown's escapes, and leaves only code alone.

use std::collections::BTreeMap;

use super::{Answer, GUESSES, MATCHES, NO_MATCH, Report, WRAPPERS, one_line};
use crate::diagnostic::printable;
use crate::model::ProseFormat;
use crate::render::as_comment;
use crate::text::{as_code, delimiter};

/// Keep a comment well within what a forge accepts.
const MESSAGE_LINES: usize = 20;
const LINE_LENGTH: usize = 500;
/// A longer section is left to the page, since Markdown cannot be cut safely.
const SECTION_BYTES: usize = 20_000;

impl Report {
    pub fn markdown(&self) -> String {
        let outline = self.outline();
        let mut blocks = Vec::new();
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
        let kind = if self.prose.is_explained() { "a documented error" } else { "an error" };
        let mut blocks = vec![format!("This matches {kind} of {}:", code(&self.repo)), fence(&self.filled)];
        if !self.releases.is_empty() {
            blocks.push(plain(&format!("It was {}.", self.releases.join(", and "))));
        }
        let markdown = |text: &str| self.prose.as_comment(text, &self.url);
        let item = |(number, fix): (u32, &String)| {
            let marker = format!("{number}. ");
            let indent = format!("\n{}", " ".repeat(marker.len()));
            marker + &markdown(fix).replace('\n', &indent)
        };
        let solutions = self.prose.whole_solutions().map_or_else(
            || (1..).zip(&self.prose.record.solutions).map(item).collect::<Vec<_>>().join("\n"),
            markdown,
        );
        let meaning = self.prose.record.documentation.as_deref().map(markdown).unwrap_or_default();
        for (title, text) in [("What it means", meaning), ("Solutions", solutions)] {
            if (1..=SECTION_BYTES).contains(&text.len()) {
                blocks.extend([format!("**{title}**"), text]);
            }
        }
        blocks.extend(self.prose.draft_notice().map(|notice| format!("*{notice}*")));
        blocks.push(format!("[Read the full page]({})", destination(&self.url)));
        blocks
    }

    fn list_item(&self) -> String {
        let message =
            code(if self.is_near { &self.filled } else { self.matched.as_ref().unwrap_or(&self.message) });
        let releases: String = self.releases.iter().map(|note| format!(", {}", plain(note))).collect();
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
    as_code(&printable(&one_line(text, LINE_LENGTH)))
}

fn destination(url: &str) -> String {
    url.replace('(', "%28").replace(')', "%29").replace(' ', "%20")
}

fn plain(text: &str) -> String {
    as_comment(ProseFormat::Text, &one_line(text, LINE_LENGTH), &BTreeMap::new())
}
