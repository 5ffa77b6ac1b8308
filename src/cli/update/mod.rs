//! `errbook update`: a sync, a scan and a pin in one, from one reading of the code.

mod summary;

use std::collections::HashSet;
use std::path::PathBuf;

use self::summary::Summary;
use super::Context;
use super::library::Library;
use super::{pin, scan, sync};
use crate::config::Settings;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Problem};
use crate::history;
use crate::matching::{ErrorKey, Existing, match_records};
use crate::mentions::Finder;
use crate::mentions::issues::Threads;
use crate::model::Repo;
use crate::new_records::{self, NewRecord, starter_families};
use crate::records::write::UpdateFailure;
use crate::releases::Releases;
use crate::scan::{Checkout, Scan, ScanOptions, report};
use crate::sync::{Edits, Options, Plan, StrayCommits, part_unexplained};

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the library's code [default: the config's `[scan] checkout`]
    checkout: Option<PathBuf>,
    /// Write nothing, and exit with 1 if a message or a link would change
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    issues: scan::Issues,
    #[command(flatten)]
    library: Library,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let (settings, console) = (Settings::resolve(&args.library.flags(context))?, context.console);
    let checkout = args.library.open(args.checkout.as_deref(), &settings)?;
    let (summary, failures) = update_records(&args, &checkout, &settings, console)?;
    summary.print(args.check, console)?;
    sync::fail_on(failures, console)?;
    if args.check && summary.changes_a_message {
        let problem = Diagnostic::error(UpdateProblem::OutOfDate { repo: checkout.repo });
        return Err(Failure::Input(vec![problem.help("run `errbook update`, and commit what it changes")]));
    }
    // Only now are the addresses known, as they follow from all records together.
    pin::pin(settings, args.check, console)
}

fn update_records(
    args: &Args,
    checkout: &Checkout,
    settings: &Settings,
    console: Console,
) -> Result<(Summary, Vec<UpdateFailure>), Failure> {
    let threads = Threads::read(&args.issues.exports)?;
    let folder = (!args.check).then(|| sync::lock(settings, console)).transpose()?;
    let mut existing = Existing::read(settings, &checkout.repo)?;
    let strays = StrayCommits::find(checkout, &mut existing);
    let scan = Scan::of(checkout, settings, ScanOptions { lists_missed: threads.is_some(), wanted: None });
    scan.require_source()?;
    let mut matches = match_records(&scan, &existing);
    let edits = Edits::find(&scan, &existing, &mut matches);
    part_unexplained(&existing, &mut matches);
    history::check_retirement(&scan, &matches)?;
    let mut plan = Plan::new(&scan, &existing, &matches, &edits, Options { minimal: false, retire: true });
    let finder = Finder::new(&scan, settings, &matches.errors);
    plan.refresh_mentions(&scan, &finder, true);
    plan.keep_needed(&strays);

    let undecided = plan.entries.iter().filter_map(|entry| entry.possible_rewording?.site.as_ref());
    let undecided: HashSet<_> = undecided.map(ErrorKey::of).collect();
    let mut errors = matches.unrecorded();
    errors.retain(|error| !undecided.contains(&error.key));
    let mut records = scan::records_for(errors, checkout, &finder);
    records.extend(scan::records_shown_in(threads.as_ref(), &scan, &matches, &existing)?);
    let quoted = records.iter().flat_map(NewRecord::paths).chain(plan.updated_paths());
    scan::warn(&scan, &existing, &records, &checkout.warn_of_uncommitted(quoted), console);

    let (mut failures, mut remarks) = (Vec::new(), Vec::new());
    if let Some(folder) = folder {
        failures = plan.apply(&folder);
        new_records::add_since(&scan, &existing, &mut records);
        new_records::write(&folder, checkout, &existing, &records)?;
        starter_families::copy(&folder, &existing.articles, &records)?;
        if let Some(threads) = &threads {
            let (remark, refused) = scan::add_threads(threads, folder, checkout, settings, console)?;
            remarks.push(remark);
            failures.extend(refused);
        }
    }
    if !args.check {
        sync::mark_due(&existing, checkout, settings, console)?;
    }
    if existing.records.is_empty() {
        remarks.extend(report::unread_files(&scan.findings, false));
        if !args.check && !Releases::of_checkout(checkout).series.is_empty() {
            let command = if args.checkout.is_some() { "scan CHECKOUT --history" } else { "scan --history" };
            remarks.push(format!("To answer logs from earlier releases too, run `errbook {command}` once"));
        }
    } else if checkout.git.as_ref().is_some_and(|git| git.is_shallow()) {
        console.note("the clone is shallow, so releases and squashed commits may go unseen; `git fetch --tags --unshallow` completes it");
    }
    Ok((Summary::of(&checkout.repo, &plan, &records, remarks), failures))
}

#[derive(Debug, thiserror::Error)]
enum UpdateProblem {
    #[error("the reference of {repo} does not have the messages that the code has")]
    OutOfDate { repo: Repo },
}

impl Problem for UpdateProblem {
    fn code(&self) -> &'static str {
        "EB815"
    }
}
