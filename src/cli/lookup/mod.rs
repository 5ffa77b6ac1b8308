//! `errbook lookup`: finds the error behind a message or a log in a built site.

mod report;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use self::report::Report;
use super::Context;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure};
use crate::search::{self, Paste, SearchProblem, Shards};

#[derive(clap::Args)]
pub struct Args {
    /// A message, a log, a code, an id or a few words [default: standard input]
    text: Option<OsString>,
    /// The built site [default: site]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// How to print the answer; markdown is a comment ready for an issue
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// The most hits to print
    #[arg(long, value_name = "N", default_value = "5")]
    limit: NonZeroUsize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Markdown,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let console = context.console;
    let site = match args.site {
        Some(site) => site,
        None => Settings::resolve(&context.flags())?.output_dir,
    };
    let mut shards = Shards::open(&site)?;
    let mut notes = Vec::new();
    let paste = match args.text {
        Some(text) => Paste::new(&text.to_string_lossy()),
        None => {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                console.note(format!("paste the message or the log, then press {keys} on an empty line"));
            }
            Paste::read(io::stdin().lock(), &mut notes).map_err(|cause| {
                Failure::environment(Diagnostic::error(SearchProblem::UnreadableInput { cause }))
            })?
        }
    };
    console.report(&notes);
    if paste.is_clipped {
        console.note("the text is over 256 KiB, so only its head and tail were searched");
    }

    let hits = search::search(&mut shards, &paste, args.limit.get())?;
    let report = Report::new(hits, &site.canonicalize().unwrap_or(site), shards.base_url());
    console.result(match args.format {
        Format::Human => report.human(),
        Format::Json => report.json(),
        Format::Markdown => report.markdown(),
    })?;
    if report.has_match() { Ok(()) } else { Err(Failure::Input(Vec::new())) }
}
