//! The terminal. Results go to stdout; diagnostics and progress go to stderr.
//! Colour is dropped in a pipe, and a reader that has gone away is no error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::diagnostic::{self, Diagnostic, Failure, Problem};

#[derive(Clone, Copy)]
pub struct Console {
    /// Only errors and the results that were asked for.
    pub quiet: bool,
}

impl Console {
    /// Prints what the command was asked for, and a line end.
    pub fn result(self, text: impl Display) -> Result<(), Failure> {
        match writeln!(anstream::stdout().lock(), "{text}") {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::environment(Diagnostic::error(ConsoleProblem::Unwritable { cause })))
            }
            _ => Ok(()),
        }
    }

    /// Prints an account of what the command did, unless it is to be quiet.
    pub fn summary(self, text: impl Display) -> Result<(), Failure> {
        if self.quiet { Ok(()) } else { self.result(text) }
    }

    /// Prints a remark that is neither a result nor a problem.
    pub fn note(self, text: impl Display) {
        if !self.quiet {
            let _ = writeln!(anstream::stderr().lock(), "note: {text}");
        }
    }

    /// Prints figures about the run that were asked for.
    pub fn measurement(self, text: impl Display) {
        let _ = writeln!(anstream::stderr().lock(), "{text}");
    }

    /// A bar for `steps` steps. It is hidden for fewer than `least`, and where stderr is not a terminal.
    pub fn progress(self, label: &'static str, steps: usize, least: usize) -> ProgressBar {
        if self.quiet || steps < least {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%");
        let bar = ProgressBar::new(steps as u64).with_prefix(label).with_finish(ProgressFinish::AndClear);
        bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    }

    pub fn report(self, diagnostics: &[Diagnostic]) {
        let shown: Vec<Diagnostic> =
            diagnostics.iter().filter(|d| d.is_error() || !self.quiet).cloned().collect();
        let _ = write!(anstream::stderr().lock(), "{}", diagnostic::human(&shown));
    }
}

#[derive(Debug, thiserror::Error)]
enum ConsoleProblem {
    #[error("cannot write to standard output: {cause}")]
    Unwritable { cause: io::Error },
}

impl Problem for ConsoleProblem {
    fn code(&self) -> &'static str {
        "EB001"
    }
}
