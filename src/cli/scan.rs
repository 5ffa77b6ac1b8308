//! `errbook scan`: a record for every throw site in a checkout that has none.

use std::path::PathBuf;

use rayon::prelude::*;

use super::context::{Context, parse_repo};
use crate::config::{Flags, Settings};
use crate::diagnostic::{Diagnostic, Failure};
use crate::history::{LibraryHistory, Selection};
use crate::matching::{Existing, match_records};
use crate::mentions::Finder;
use crate::mentions::issues::Threads;
use crate::model::Repo;
use crate::new_records::{self, NewRecord, starter_families};
use crate::scan::{Checkout, Scan, ScanOptions, ScanProblem, report};
use crate::sync::{Change, Edits, Options, Plan};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the library's code
    checkout: PathBuf,
    /// Also read the release tags, or those that fit the glob, for former wordings and removed errors
    #[arg(long, value_name = "TAG_GLOB", require_equals = true)]
    history: Option<Option<String>>,
    /// Also list the sentences in the code that got no record, with the config that would add them
    #[arg(long)]
    missed: bool,
    /// Link each error to the issues whose logs show it, from a tracker's export such as that of `gh issue list --json`
    #[arg(long, value_name = "FILE")]
    issues: Vec<PathBuf>,
    #[command(flatten)]
    library: Library,
}

/// The flags that `new`, `scan` and `sync` share.
#[derive(clap::Args)]
pub struct Library {
    /// The library [default: the one that the git remote names]
    #[arg(long, value_name = "OWNER/NAME", value_parser = parse_repo)]
    pub repo: Option<Repo>,
    /// The records folder [default: records]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
}

impl Library {
    pub fn flags(&self, context: &Context) -> Flags {
        Flags { records: self.records.clone(), repo: self.repo.clone(), ..context.flags() }
    }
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
    let checkout = Checkout::open(&args.checkout, args.library.repo, &settings)?;
    let selection = args.history.map(|glob| Selection::new(&checkout, glob.as_deref())).transpose()?;
    let threads = Threads::read(&args.issues)?;
    let folder = super::sync::lock(&settings, context.console)?;
    let existing = Existing::read(&settings, &checkout.repo)?;
    let lists_missed = args.missed || threads.is_some();
    let scan = Scan::of(&checkout, &settings, ScanOptions { lists_missed, wanted: None });
    scan.require_source()?;
    let mut matches = match_records(&scan, &existing);
    let edits = Edits::find(&scan, &existing, &mut matches);
    let (unrecorded, commit) = (matches.unrecorded(), checkout.commit.as_ref());
    let mut records = Vec::new();
    if !unrecorded.is_empty() {
        let finder = Finder::new(&scan, &settings, &matches.errors);
        records.par_extend(
            unrecorded.into_par_iter().map(|error| NewRecord::with_mentions(error, commit, &finder)),
        );
    }
    if let Some(threads) = &threads {
        let shown = threads.missed_sites(&scan, &matches.errors, &existing)?;
        records.extend(shown.iter().map(|(source, site)| NewRecord::at(source, site, None, commit)));
    }
    let uncommitted = checkout.warn_of_uncommitted(records.iter().flat_map(NewRecord::paths));
    let history =
        selection.map(|selection| LibraryHistory::read(&scan, selection, &matches, context.console));
    match &history {
        Some(history) => history.complete(&mut records, &existing),
        None => new_records::add_since(&checkout, &existing, &mut records),
    }
    let written = new_records::write(&folder, &checkout, &existing, &records)?;
    let articles = starter_families::copy(&folder, &existing.articles, &records)?;

    let console = context.console;
    console
        .report(&[&scan.warnings[..], &uncommitted, &new_records::mask_notes(&checkout, &records)].concat());
    console.report(&quoting_untracked(&checkout, &existing));
    if written.is_empty() && existing.records.iter().all(|stored| stored.record.repository.is_none()) {
        checkout.forge_advice().into_iter().for_each(|advice| console.note(advice));
    }
    let plan = Plan::new(&checkout, &existing, &matches, &edits, Options::default());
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
        let (updated, failures) = history.add_to_existing(&folder, &existing, &matches);
        console.report(&history.warnings);
        history.summary(&records, updated).into_iter().try_for_each(|line| console.summary(line))?;
        super::sync::fail_on(failures, console)?;
    }
    if let Some(threads) = threads {
        // A folder updates only the files that it had when it was locked.
        drop(folder);
        let folder = super::sync::lock(&settings, console)?;
        let (summary, failures) = threads.add_to(&folder, &Existing::read_all(&settings, &checkout.repo)?)?;
        console.summary(summary)?;
        super::sync::fail_on(failures, console)?;
    }
    let findings = &scan.findings;
    report::unread_files(findings, args.missed).into_iter().try_for_each(|line| console.summary(line))?;
    if args.missed { console.result(report::missed(&findings.missed)) } else { Ok(()) }
}
