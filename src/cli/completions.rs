//! `errbook completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Context;
use crate::cli::Cli;
use crate::diagnostic::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    // The generator panics when a write fails, as it does in a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "errbook", &mut script);
    context.console.result(String::from_utf8_lossy(&script).trim_end())
}
