//! `errbook build`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::context::{Context, InputArgs};
use crate::collection::LeftOut;
use crate::config::host::LimitUsage;
use crate::config::{Flags, Settings};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};
use crate::output::{self, OutputProblem, Timings, Totals};
use crate::render::Site;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Where to write the site [default: site]
    #[arg(short, long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// The address at which the site is published
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Publish the good records even where others have errors
    #[arg(long)]
    keep_going: bool,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    /// Include the records that are marked as drafts
    #[arg(long)]
    drafts: bool,
    /// The number of threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print how long each stage took
    #[arg(long)]
    timings: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let Args { input, output_dir, base_url, strict, drafts, .. } = args;
    let (console, mut timings) = (context.console, Timings::start());
    let settings =
        Settings::resolve(&Flags { output_dir, base_url, drafts, strict, ..input.flags(context) })?;
    let (site, diagnostics) = Site::load(settings)?;
    timings.end("read and check the records");
    console.report(&diagnostics);
    if diagnostics.iter().any(Diagnostic::is_error) && !args.keep_going {
        console.note("nothing was written; --keep-going publishes the good records");
        return Err(Failure::Input(Vec::new()));
    }

    let totals = output::write_site(&site, console, &mut timings)?;
    console.report(&limit_warnings(&site, &totals));
    note_what_is_left_out(&site, console);
    super::notes::on_site(&site, console);
    if args.timings {
        console.measurement(&timings);
    }
    let summary = format!(
        "Built {} of {} in {}: {}, {}, {} ({} written, {} removed) in {:.2} s",
        counted(site.collection.entries.len(), "error", "errors"),
        counted(site.collection.libraries.len(), "library", "libraries"),
        site.settings.output_dir.display(),
        counted(totals.pages, "page", "pages"),
        counted(totals.size.files as usize, "file", "files"),
        bytes(totals.size.bytes),
        totals.changed,
        totals.removed,
        timings.elapsed().as_secs_f64(),
    );
    // Freeing a large collection piece by piece takes a while, and the process is about to end.
    std::mem::forget(site);
    console.summary(summary)
}

fn note_what_is_left_out(site: &Site, console: Console) {
    let LeftOut { drafts, excluded, broken, .. } = site.collection.left_out;
    if broken > 0 {
        let skipped = counted(broken, "broken record", "broken records");
        console.note(format!("skipped {skipped}; pages of earlier builds stay until a build has no errors"));
    }
    if drafts > 0 {
        console.note(format!("left out {}; --drafts includes them", counted(drafts, "draft", "drafts")));
    }
    if excluded > 0 {
        console.note(format!("the config leaves out {}", counted(excluded, "record", "records")));
    }
    if site.settings.base_url.is_none() {
        console.note("no base URL, so no sitemap, feed or canonical links; set base_url or pass --base-url");
    }
}

fn limit_warnings(site: &Site, totals: &Totals) -> Vec<Diagnostic> {
    let savings = totals.optional.iter().map(|(output, size)| {
        let key = output.key();
        format!(
            "`{key} = false` under [outputs] saves {} and {}",
            counted(size.files as usize, "file", "files"),
            bytes(size.bytes)
        )
    });
    let help: Vec<String> =
        savings.chain(["`include` and `exclude` leave out whole libraries".to_owned()]).collect();
    let warning = |usage: LimitUsage| {
        let problem =
            OutputProblem::NearLimit { percent: usage.percent, host: usage.host, limit: usage.limit };
        Diagnostic::warning(problem).helps(help.iter().cloned())
    };
    site.settings.config.host.near_limits(totals.size).into_iter().map(warning).collect()
}

fn bytes(count: u64) -> String {
    match count as f64 {
        count if count >= 1e9 => format!("{:.2} GB", count / 1e9),
        count if count >= 1e6 => format!("{:.1} MB", count / 1e6),
        count => format!("{:.0} kB", (count / 1e3).ceil()),
    }
}
