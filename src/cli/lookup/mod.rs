//! `errbook lookup`: finds the error behind a message or a log in a built site.

mod report;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use self::report::Report;
use super::Context;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure};
use crate::fs::encoding;
use crate::repo::issues;
use crate::search::{self, Events, SearchProblem, Shards};

/// How many hits are looked at before `--issue` and `--explained` choose among them.
const CANDIDATES: usize = 20;
/// Far more than a tracker accepts.
const MAX_ISSUE_MEGABYTES: u64 = 20;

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
    /// The text is an issue's Markdown: skip its hidden comments, and give no answer unless it is sure
    #[arg(long)]
    issue: bool,
    /// Only errors with an explanation are hits
    #[arg(long)]
    explained: bool,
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
    let shards = Shards::open(&site)?;
    let unreadable =
        |cause| Failure::environment(Diagnostic::error(SearchProblem::UnreadableInput { cause }));
    let limit = args.limit.get();
    let candidates = if args.issue || args.explained { limit.max(CANDIDATES) } else { limit };
    let hits = match args.text {
        text if args.issue => {
            search::search_text(&shards, &issue_text(text).map_err(unreadable)?, candidates)?
        }
        Some(text) => search::search_text(&shards, &text.to_string_lossy(), candidates)?,
        None => {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                console.note(format!("paste the message or the log, then press {keys} on an empty line"));
            }
            let mut events = Events::read(io::stdin().lock(), Path::new("<stdin>"));
            let hits =
                search::search(&shards, events.by_ref().map(|event| event.map_err(unreadable)), candidates)?;
            console.report(&events.notes);
            hits
        }
    };
    let mut report = Report::new(hits, &site.canonicalize().unwrap_or(site), shards.base_url());
    if let Some(doubt) = report.doubt(args.explained).filter(|_| args.issue) {
        console.note(format!("{doubt}, so there is no answer"));
        report.truncate(0);
    }
    if args.explained {
        report.keep_explained();
    }
    report.truncate(limit);
    console.result(match args.format {
        Format::Human => report.human(),
        Format::Json => report.json(),
        Format::Markdown => report.markdown(),
    })?;
    if report.has_match() { Ok(()) } else { Err(Failure::Input(Vec::new())) }
}

/// What a reader sees of the issue that is `given`, or else on standard input.
fn issue_text(given: Option<OsString>) -> io::Result<String> {
    let (mut bytes, most) = (Vec::new(), MAX_ISSUE_MEGABYTES * 1_000_000);
    match given {
        Some(text) => bytes = text.into_encoded_bytes(),
        None => _ = io::stdin().take(most + 1).read_to_end(&mut bytes)?,
    }
    if bytes.len() as u64 > most {
        let cause = format!(
            "it is over {MAX_ISSUE_MEGABYTES} MB, too long for an issue; leave out `--issue` for a log"
        );
        return Err(io::Error::other(cause));
    }
    Ok(issues::visible(&encoding::decode(&bytes, None).text))
}
