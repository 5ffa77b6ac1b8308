//! `errbook scan`: a record for every throw site in a checkout that has none.

use std::path::PathBuf;

use rayon::prelude::*;

use super::Context;
use super::library::Library;
use super::sync::{fail_on, lock};
use crate::config::Settings;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};
use crate::history::{LibraryHistory, Selection};
use crate::matching::{CodeError, Existing, Matches, match_records};
use crate::mentions::Finder;
use crate::mentions::issues::Threads;
use crate::new_records::{self, NewRecord, starter_families};
use crate::records::write::{RecordsFolder, UpdateFailure};
use crate::scan::{Checkout, Scan, ScanOptions, ScanProblem, report};
use crate::sync::{Change, Edits, Options, Plan};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the library's code [default: the config's `[scan] checkout`]
    checkout: Option<PathBuf>,
    /// Also read the release tags, or those that fit the glob, for former wordings and removed errors
    #[arg(long, value_name = "TAG_GLOB", require_equals = true)]
    history: Option<Option<String>>,
    /// Also list the sentences in the code that got no record, with the config that would add them
    #[arg(long)]
    missed: bool,
    #[command(flatten)]
    issues: Issues,
    #[command(flatten)]
    library: Library,
}

#[derive(clap::Args)]
pub struct Issues {
    /// Link each error to the issues whose logs show it, from a tracker's export such as that of `gh issue list --json`
    #[arg(long = "issues", value_name = "FILE")]
    pub exports: Vec<PathBuf>,
}

/// A warning for each record that would publish code which the repository does not have.
pub fn quoting_untracked(checkout: &Checkout, existing: &Existing) -> Vec<Diagnostic> {
    let quoting = existing.records.iter().filter(|stored| stored.record.source_code.is_some());
    let warnings = quoting.filter_map(|stored| {
        let path = stored.record.file_path.clone().filter(|path| checkout.is_untracked(path))?;
        let warning = Diagnostic::warning(ScanProblem::QuotesUntracked { path }).at(stored.location.clone());
        Some(warning.help("delete the record if the file is private, or else `git add` the file"))
    });
    warnings.collect()
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let settings = Settings::resolve(&args.library.flags(context))?;
    let checkout = args.library.open(args.checkout.as_deref(), &settings)?;
    let selection = args.history.map(|glob| Selection::new(&checkout, glob.as_deref())).transpose()?;
    let threads = Threads::read(&args.issues.exports)?;
    let folder = lock(&settings, context.console)?;
    let existing = Existing::read(&settings, &checkout.repo)?;
    let lists_missed = args.missed || threads.is_some();
    let scan = Scan::of(&checkout, &settings, ScanOptions { lists_missed, wanted: None });
    scan.require_source()?;
    let mut matches = match_records(&scan, &existing);
    let edits = Edits::find(&scan, &existing, &mut matches);
    let (unrecorded, mut records) = (matches.unrecorded(), Vec::new());
    if !unrecorded.is_empty() {
        records = records_for(unrecorded, &checkout, &Finder::new(&scan, &settings, &matches.errors));
    }
    records.extend(records_shown_in(threads.as_ref(), &scan, &matches, &existing)?);
    let uncommitted = checkout.warn_of_uncommitted(records.iter().flat_map(NewRecord::paths));
    let history = selection
        .map(|selection| LibraryHistory::read(&scan, selection, &existing, &matches, context.console));
    match &history {
        Some(history) => history.complete(&mut records, &existing),
        None => new_records::add_since(&scan, &existing, &mut records),
    }
    let written = new_records::write(&folder, &checkout, &existing, &records)?;
    let articles = starter_families::copy(&folder, &existing.articles, &records)?;

    let console = context.console;
    warn(&scan, &existing, &records, &uncommitted, console);
    if written.is_empty() && existing.records.iter().all(|stored| stored.record.repository.is_none()) {
        checkout.forge_advice().into_iter().for_each(|advice| console.note(advice));
    }
    let plan = Plan::new(&scan, &existing, &matches, &edits, Options::default());
    if plan.count(Change::Moved) + plan.count(Change::Reworded) > 0 {
        console.note("some records no longer match the code; `errbook sync` updates them");
    }
    let found = format!("Found {} in {}", counted(matches.error_count(), "error", "errors"), checkout.repo);
    match written.first().and_then(|file| file.parent()) {
        Some(folder) => console.summary(format!(
            "{found}; wrote {} to {}",
            counted(written.len(), "record", "records"),
            folder.display()
        )),
        None => console.summary(format!("{found}; wrote no new record")),
    }?;
    if let Some(folder) = articles.first().and_then(|file| file.parent()) {
        let copied = counted(articles.len(), "starter article", "starter articles");
        console.summary(format!("Copied {copied} on error families to {}", folder.display()))?;
    }
    if let Some(history) = history {
        let (updated, failures) = history.update_existing(&folder, &existing);
        console.report(&history.warnings);
        history.summary(&records, updated).into_iter().try_for_each(|line| console.summary(line))?;
        fail_on(failures, console)?;
    }
    if let Some(threads) = threads {
        let (summary, failures) = add_threads(&threads, folder, &checkout, &settings, console)?;
        console.summary(summary)?;
        fail_on(failures, console)?;
    }
    let findings = &scan.findings;
    report::unread_files(findings, args.missed).into_iter().try_for_each(|line| console.summary(line))?;
    if args.missed { console.result(report::missed(&findings.missed)) } else { Ok(()) }
}

pub fn records_for(errors: Vec<&CodeError>, checkout: &Checkout, finder: &Finder) -> Vec<NewRecord> {
    let commit = checkout.commit.as_ref();
    errors.into_par_iter().map(|error| NewRecord::with_mentions(error, commit, finder)).collect()
}

/// Records for the sentences that the scan took for no error, but which a log in `threads` shows.
pub fn records_shown_in(
    threads: Option<&Threads>,
    scan: &Scan,
    matches: &Matches,
    existing: &Existing,
) -> Result<Vec<NewRecord>, Failure> {
    let Some(threads) = threads else { return Ok(Vec::new()) };
    let shown = threads.missed_sites(scan, &matches.errors, existing)?;
    Ok(shown
        .iter()
        .map(|(source, site)| NewRecord::at(source, site, None, scan.checkout.commit.as_ref()))
        .collect())
}

/// Reports what is doubtful about the code that was read, and about what the records quote of it.
pub fn warn(
    scan: &Scan,
    existing: &Existing,
    new: &[NewRecord],
    uncommitted: &[Diagnostic],
    console: Console,
) {
    console.report(&[&scan.warnings[..], uncommitted, &new_records::mask_notes(scan.checkout, new)].concat());
    console.report(&quoting_untracked(scan.checkout, existing));
}

/// Writes `threads` into all records, also those that were just written to `folder`, and returns a line that tells of it.
pub fn add_threads(
    threads: &Threads,
    folder: RecordsFolder,
    checkout: &Checkout,
    settings: &Settings,
    console: Console,
) -> Result<(String, Vec<UpdateFailure>), Failure> {
    // A folder updates only the files that it had when it was locked.
    drop(folder);
    threads.add_to(&lock(settings, console)?, &Existing::read_all(settings, &checkout.repo)?)
}
