//! `errbook sync`: brings a library's records up to date with its code, or checks that they are.

use std::path::PathBuf;

use super::Context;
use super::scan::Library;
use crate::diagnostic::{Diagnostic, Failure};
use crate::scan::{Checkout, ScanProblem};
use crate::sync::{self, Change, Existing, Plan, report};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the library's code
    checkout: PathBuf,
    #[command(flatten)]
    library: Library,
    /// Write nothing, and exit with 1 if a message has changed or is gone
    #[arg(long)]
    check: bool,
    /// With --check, also exit with 1 for moved lines and for errors that have no record
    #[arg(long, requires = "check")]
    strict: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let settings = args.library.settings(context)?;
    let checkout = Checkout::open(&args.checkout, args.library.repo, &settings)?;
    let repo = checkout.repo.clone();
    let existing = Existing::read(&settings, &repo)?;
    if existing.records.is_empty() {
        let problem = Diagnostic::error(ScanProblem::NothingToSync { repo, records: settings.records });
        return Err(Failure::Input(vec![problem.help("`errbook scan` writes the first records")]));
    }
    let matches = sync::match_records(&checkout, &existing);
    let (plan, new) = (Plan::new(&checkout, &existing, &matches), matches.unrecorded());
    let failures = if args.check { Vec::new() } else { plan.apply() };

    let console = context.console;
    // A file that could not be read may be why an error seems gone.
    if plan.count(Change::Gone) > 0 {
        console.report(&matches.warnings);
    }
    let fails = |change| change >= Change::Reworded || args.strict && change == Change::Moved;
    for entry in plan.entries.iter().filter(|entry| entry.change != Change::None) {
        let line = report::change(entry);
        if fails(entry.change) { console.result(line) } else { console.summary(line) }?;
    }
    for line in new.iter().map(|(source, site)| report::new_site(source, site)) {
        if args.strict { console.result(line) } else { console.summary(line) }?;
    }
    let verb = if args.check { "Checked" } else { "Synced" };
    let totals = report::totals(&plan, new.len());
    console.summary(format!(
        "{verb} {} of {repo}: {totals}",
        counted(plan.entries.len(), "record", "records")
    ))?;

    if !args.check {
        console.report(&checkout.warn_of_uncommitted(plan.updates().map(|(_, place)| &*place.source.path)));
        return if failures.is_empty() { Ok(()) } else { Err(Failure::Input(failures)) };
    }
    if plan.entries.iter().any(|entry| fails(entry.change)) || args.strict && !new.is_empty() {
        let help = "`errbook sync` updates records and `errbook scan` adds them; one that is gone is yours to delete";
        return Err(Failure::Input(vec![Diagnostic::error(ScanProblem::OutOfDate { repo }).help(help)]));
    }
    Ok(())
}
