//! The command line, with one module per command.
//!
//! 1. [`run`] parses the arguments and starts the thread pool.
//! 2. The command's own `run` resolves its settings and calls the modules below.
//! 3. Its outcome becomes the exit status.

mod build;
mod check;
mod completions;
#[cfg(feature = "scan-core")]
mod explain;
mod init;
#[cfg(feature = "scan-core")]
mod library;
mod lookup;
mod man;
#[cfg(feature = "scan-core")]
mod new;
#[cfg(feature = "scan-core")]
mod new_for_entry;
mod pin;
#[cfg(feature = "scan-core")]
mod scan;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "scan-core")]
mod sync;
mod todo;
#[cfg(feature = "scan-core")]
mod update;

mod context;
mod notes;
mod threads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::Context;
use crate::console::Console;
use crate::diagnostic::Failure;

/// Turns records of a library's errors into a reference site with one page per error.
///
/// Without a command, errbook builds the site.
#[derive(Parser)]
#[command(name = "errbook", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    build: build::Args,
    #[command(flatten)]
    global: Global,
}

#[derive(Args)]
struct Global {
    /// The config file [default: errbook.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print only errors and the results that were asked for
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Build the site (the default)
    Build(build::Args),
    /// Report every problem in the records, and write nothing
    Check(check::Args),
    /// Preview the site, and reload it on every change
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Find the error behind a message, a log or a stack trace
    Lookup(lookup::Args),
    /// Start a reference: its config and its GitHub workflows
    Init(init::Args),
    /// Bring the reference up to date with the code: sync, scan and pin in one
    #[cfg(feature = "scan-core")]
    Update(update::Args),
    /// Add today's links to links.tsv, so that later builds keep them alive
    Pin(pin::Args),
    /// Write a record for the error thrown at FILE:LINE, or for a CODE of a catalogue
    #[cfg(feature = "scan-core")]
    New(new::Args),
    /// Write a record for every throw site in a checkout
    #[cfg(feature = "scan-core")]
    Scan(scan::Args),
    /// Bring a library's records up to date with its code
    #[cfg(feature = "scan-core")]
    Sync(sync::Args),
    /// List the unexplained errors that matter most
    Todo(todo::Args),
    /// Draft explanations with a model of your choice, and check them against the code
    #[cfg(feature = "scan-core")]
    Explain(explain::Args),
    /// Print the completion script for a shell
    Completions(completions::Args),
    /// Write the man pages into a folder
    Man(man::Args),
}

/// Runs errbook with the arguments of this process.
///
/// The status is 0 when done, 1 when the input has errors, and 2 for wrong usage or a fault of the
/// environment.
pub fn run() -> ExitCode {
    let Cli { command, build, global } = parse().unwrap_or_else(|error| error.exit());
    let console = Console { quiet: global.quiet };
    let context = Context { config: global.config, console };
    match execute(command.unwrap_or(Command::Build(build)), &context) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Input(diagnostics)) => {
            console.report(&diagnostics);
            ExitCode::from(1)
        }
        Err(Failure::Environment(diagnostic)) => {
            console.report(&[*diagnostic]);
            ExitCode::from(2)
        }
    }
}

fn execute(command: Command, context: &Context) -> Result<(), Failure> {
    threads::start(if let Command::Build(args) = &command { args.jobs } else { None })?;
    match command {
        Command::Build(args) => build::run(args, context),
        Command::Check(args) => check::run(args, context),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, context),
        Command::Lookup(args) => lookup::run(args, context),
        Command::Init(args) => init::run(args, context),
        #[cfg(feature = "scan-core")]
        Command::Update(args) => update::run(args, context),
        Command::Pin(args) => pin::run(args, context),
        #[cfg(feature = "scan-core")]
        Command::New(args) => new::run(args, context),
        #[cfg(feature = "scan-core")]
        Command::Scan(args) => scan::run(args, context),
        #[cfg(feature = "scan-core")]
        Command::Sync(args) => sync::run(args, context),
        #[cfg(feature = "scan-core")]
        Command::Explain(args) => explain::run(args, context),
        Command::Man(args) => man::run(args),
        Command::Todo(args) => todo::run(args, context),
        Command::Completions(args) => completions::run(args, context),
    }
}

/// clap would accept `errbook --records x check` and drop the flag, which belongs to the implied `build`.
fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    let misplaced = command
        .get_arguments()
        .filter(|flag| !flag.is_global_set())
        .filter(|flag| matches.try_contains_id(flag.get_id().as_str()).unwrap_or(false))
        .find(|flag| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine))
        .and_then(|flag| flag.get_long());
    match (misplaced, matches.subcommand_name()) {
        (Some(flag), Some(name)) => {
            let message = format!("'--{flag}' must come after the command: errbook {name} --{flag}");
            Err(command.error(ErrorKind::ArgumentConflict, message))
        }
        _ => Cli::from_arg_matches(&matches),
    }
}
