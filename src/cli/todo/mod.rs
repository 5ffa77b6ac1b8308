//! `errbook todo`: the unexplained errors that are most worth explaining.
//!
//! 1. `logs` opens the files of `--logs`, and `tally` looks up each of their events as `lookup` would.
//! 2. `ranking` orders the unexplained errors: by hits, then tests, public functions and number of places.
//! 3. `report` prints the first of them, and the frequent events that matched nothing.

mod headline;
mod logs;
mod problem;
mod ranking;
mod report;
mod tally;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use self::report::Report;
use self::tally::Tally;
use super::context::{Context, InputArgs};
use crate::collection::spool_failure;
use crate::config::{Settings, Unexplained};
use crate::diagnostic::{Diagnostic, Failure};
use crate::render::Site;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Count hits in a log, a folder of logs, or the JSON of `gh issue list --json title,body`; - is standard input
    #[arg(long, value_name = "PATH")]
    logs: Vec<PathBuf>,
    /// The most errors to list
    #[arg(long, value_name = "N", default_value = "20")]
    limit: NonZeroUsize,
    /// How to print the list
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each error with its reasons and the file to open
    Human,
    /// One object, with each error's whole record
    Json,
}

/// The unexplained errors, the most wanted first.
#[cfg(feature = "scan-core")]
pub fn order<'a>(
    site: &'a Site,
    logs: &[PathBuf],
    console: crate::console::Console,
) -> Result<Vec<&'a crate::collection::Entry>, Failure> {
    let tally = (!logs.is_empty()).then(|| Tally::of(site, logs, console)).transpose()?;
    let ranked = ranking::unexplained(&site.collection, tally.as_ref()).map_err(spool_failure)?;
    Ok(ranked.into_iter().map(|(entry, _)| entry).collect())
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let console = context.console;
    let flags = args.input.flags(context);
    let mut settings = Settings::resolve(&flags)?;
    settings.config.unexplained = Unexplained::Listed;
    let (site, diagnostics) = Site::load(settings)?;
    // A broken record may be the very one that the logs ask for.
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Failure::Input(diagnostics));
    }
    let tally = (!args.logs.is_empty()).then(|| Tally::of(&site, &args.logs, console)).transpose()?;
    let ranked = ranking::unexplained(&site.collection, tally.as_ref()).map_err(spool_failure)?;
    let report =
        Report::new(&site, &flags, &ranked, tally.as_ref(), args.limit.get()).map_err(spool_failure)?;
    console.result(match args.format {
        Format::Human => report.human(),
        Format::Json => report.json(),
    })
}
