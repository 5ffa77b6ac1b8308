//! The answer as it reads in a terminal.

use clap::builder::styling::{AnsiColor, Style};

use super::{Answer, Report, one_line};
use crate::diagnostic::printable;

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const LINK: Style = AnsiColor::Cyan.on_default();

impl Report {
    pub fn human(&self) -> String {
        let (best, others) = self.split();
        let mut blocks = match best {
            Some(best) => best.in_full(),
            None => vec![format!("{STRONG}No documented error matches this text.{STRONG:#}")],
        };
        let (matches, guesses): (Vec<_>, Vec<_>) = others.into_iter().partition(|answer| answer.is_match());
        for (title, answers) in [("Also matching:", matches), ("Only similar in their words:", guesses)] {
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
        blocks.extend(self.prose.documentation.as_deref().map(|text| lines(text, "")));
        if !self.prose.solutions.is_empty() {
            let fixes =
                (1..).zip(&self.prose.solutions).map(|(n, fix)| format!("\n  {n}. {}", lines(fix, "     ")));
            blocks.push(format!("{STRONG}Solutions{STRONG:#}{}", fixes.collect::<String>()));
        }
        blocks.push(self.link());
        blocks
    }

    fn in_brief(&self) -> String {
        format!("  {}\n  {}\n  {}", printable(&one_line(&self.filled, 200)), self.byline(), self.link())
    }

    fn byline(&self) -> String {
        format!("{FAINT}{}{FAINT:#}", printable(&self.facts.join(" · ")))
    }

    fn link(&self) -> String {
        format!("{LINK}{}{LINK:#}", printable(&self.url))
    }
}

fn lines(text: &str, indent: &str) -> String {
    text.trim().lines().map(printable).collect::<Vec<_>>().join(&format!("\n{indent}"))
}
