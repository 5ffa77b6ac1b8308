//! `errbook man`.

use std::fs;
use std::io;
use std::path::PathBuf;

use clap::CommandFactory;

use super::Cli;
use crate::diagnostic::{Diagnostic, Failure, Problem};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for errbook.1 and a page for each command, such as ~/.local/share/man/man1
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> Result<(), Failure> {
    let written = fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(Cli::command(), &dir));
    written.map_err(|cause| Failure::environment(Diagnostic::error(ManProblem::Unwritable { dir, cause })))
}

#[derive(Debug, thiserror::Error)]
enum ManProblem {
    #[error("cannot write the man pages to {dir}: {cause}")]
    Unwritable { dir: PathBuf, cause: io::Error },
}

impl Problem for ManProblem {
    fn code(&self) -> &'static str {
        "EB003"
    }
}
