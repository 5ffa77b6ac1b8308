//! Drafts explanations with a model that the owner brings, and checks them against the code.
//!
//! 1. `library` holds the checkout's text, and `evidence` gathers from it what bears on one error.
//! 2. `prompt` puts that into a template, and `command` runs the owner's command on it.
//! 3. `answer` takes the reply apart, and `check` leaves out each part that the code does not bear out.
//! 4. `draft` writes the rest into the record. `due` tells when the code has changed under an explanation.

mod answer;
mod check;
mod command;
mod draft;
mod due;
mod evidence;
mod library;
mod names;
mod problem;
mod prompt;

use std::path::PathBuf;

pub use command::ModelCommand;
pub use draft::{may_write, write};
pub use due::{is_due, mark_due};
pub use library::Library;
pub use problem::ExplainProblem;
pub use prompt::Template;

use self::answer::Answer;
use crate::model::{Article, Record};
use crate::repo::issues::Issue;

/// One error to explain.
pub struct Task {
    /// As the site has it.
    pub record: Record,
    /// The file that holds the record.
    pub file: PathBuf,
    evidence: String,
}

/// What is left of an answer after the checks.
pub struct Checked {
    pub answer: Option<Answer>,
    /// Why it or some parts of it were left out.
    pub findings: Vec<String>,
    /// Why the command failed. An answer beside it is that of the first call.
    pub failure: Option<String>,
}

impl Task {
    pub fn new(
        record: Record,
        file: PathBuf,
        family: Option<&Article>,
        library: &Library,
        reports: &[&Issue],
    ) -> Self {
        Self { evidence: evidence::of(&record, family, library, reports), record, file }
    }

    pub fn prompt(&self, template: &Template) -> String {
        template.fill(&self.record, &self.evidence)
    }

    pub fn check(&self, reply: &str, library: &Library) -> Checked {
        match Answer::parse(reply) {
            Ok(answer) => check::check(answer, self, library),
            Err(finding) => Checked { answer: None, findings: vec![finding], failure: None },
        }
    }

    /// Asks, and once more if the checks find something.
    pub fn ask(&self, command: &ModelCommand, template: &Template, library: &Library) -> Checked {
        let prompt = self.prompt(template);
        let reply = match command.run(&prompt) {
            Ok(reply) => reply,
            Err(failure) => return Checked { answer: None, findings: Vec::new(), failure: Some(failure) },
        };
        let first = self.check(&reply, library);
        if first.findings.is_empty() {
            return first;
        }
        let second = command.run(&prompt::again(&prompt, &reply, &first.findings));
        match second.map(|reply| self.check(&reply, library)) {
            Ok(second) if second.answer.is_some() => second,
            Err(failure) => Checked { failure: Some(failure), ..first },
            Ok(_) => first,
        }
    }
}
