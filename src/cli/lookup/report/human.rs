//! The answer as it reads in a terminal.

use clap::builder::styling::{AnsiColor, Style};

use super::{Answer, GUESSES, MATCHES, NEAR, NO_MATCH, Report, WRAPPERS, one_line};
use crate::diagnostic::printable;

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const LINK: Style = AnsiColor::Cyan.on_default();

impl Report {
    pub fn human(&self) -> String {
        let outline = self.outline();
        let mut blocks = Vec::new();
        blocks.extend(
            outline.best.map_or_else(|| vec![format!("{STRONG}{NO_MATCH}{STRONG:#}")], Answer::in_full),
        );
        let lists = [
            (WRAPPERS, outline.wrappers),
            (MATCHES, outline.matches),
            (NEAR, outline.near),
            (GUESSES, outline.guesses),
        ];
        for (title, answers) in lists {
            if !answers.is_empty() {
                blocks.push(title.to_owned());
                blocks.extend(answers.into_iter().map(Answer::in_brief));
            }
        }
        blocks.join("\n\n")
    }
}

impl Answer {
    fn in_full(&self) -> Vec<String> {
        let mut blocks = vec![format!("{STRONG}{}{STRONG:#}\n{}", lines(&self.filled, ""), self.byline())];
        if self.matched.as_ref().is_some_and(|matched| *matched != self.message) {
            blocks.push(format!("Later worded: {}", lines(&self.message, "  ")));
        }
        blocks.extend(self.prose.record.documentation.as_deref().map(|text| lines(text, "")));
        if let Some(text) = self.prose.whole_solutions() {
            blocks.push(format!("{STRONG}Solutions{STRONG:#}\n  {}", lines(text, "  ")));
        } else if !self.prose.first_solutions().is_empty() {
            let fixes = (1..)
                .zip(self.prose.first_solutions())
                .map(|(n, fix)| format!("\n  {n}. {}", lines(fix, "     ")));
            blocks.push(format!("{STRONG}Solutions{STRONG:#}{}", fixes.collect::<String>()));
        }
        blocks.extend(self.prose.draft_notice().map(|notice| format!("{FAINT}{notice}{FAINT:#}")));
        blocks.push(self.link());
        blocks
    }

    fn in_brief(&self) -> String {
        format!("  {}\n  {}\n  {}", printable(&one_line(&self.filled, 200)), self.byline(), self.link())
    }

    fn byline(&self) -> String {
        format!("{FAINT}{}{FAINT:#}", printable(&[&self.facts[..], &self.releases].concat().join(" · ")))
    }

    fn link(&self) -> String {
        format!("{LINK}{}{LINK:#}", printable(&self.url))
    }
}

fn lines(text: &str, indent: &str) -> String {
    text.trim().lines().map(printable).collect::<Vec<_>>().join(&format!("\n{indent}"))
}
