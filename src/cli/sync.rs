//! `errbook sync`: brings a library's records up to date with its code, or checks that they are.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Context;
use super::library::Library;
use crate::config::Settings;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};
use crate::explain;
use crate::history;
use crate::matching::{ErrorKey, Existing, match_records};
use crate::mentions::Finder;
use crate::records::write::{RecordsFolder, UpdateFailure};
use crate::scan::{Checkout, Scan, ScanOptions, ScanProblem};
use crate::sync::{Change, Edits, Options, Plan, report};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the library's code [default: the config's `[scan] checkout`]
    checkout: Option<PathBuf>,
    #[command(flatten)]
    library: Library,
    /// Write nothing, and exit with 1 if a message has changed or is gone
    #[arg(long)]
    check: bool,
    /// With --check, also exit with 1 for moved lines and for errors that have no record
    #[arg(long, requires = "check")]
    strict: bool,
    /// Rewrite a record only if its message, code, file or condition has changed
    #[arg(long)]
    minimal: bool,
    /// Mark the errors that are gone as removed, so that their pages stay
    #[arg(long)]
    retire: bool,
    /// Also replace what was edited in a record's message, code, facts and excerpt
    #[arg(long)]
    overwrite: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let settings = Settings::resolve(&args.library.flags(context))?;
    let checkout = args.library.open(args.checkout.as_deref(), &settings)?;
    let repo = checkout.repo.clone();
    let console = context.console;
    let folder = (!args.check && settings.records.exists()).then(|| lock(&settings, console)).transpose()?;
    let existing = Existing::read(&settings, &repo)?;
    if existing.records.is_empty() {
        let problem = Diagnostic::error(ScanProblem::NothingToSync { repo, records: settings.records });
        return Err(Failure::Input(vec![problem.help("`errbook scan` writes the first records")]));
    }
    let scan = Scan::of(&checkout, &settings, ScanOptions::default());
    console.report(&super::scan::quoting_untracked(&checkout, &existing));
    let mut matches = match_records(&scan, &existing);
    let edits = if args.overwrite { Vec::new() } else { Edits::find(&scan, &existing, &mut matches) };
    for (index, stored) in existing.records.iter().enumerate().filter(|_| args.overwrite) {
        matches.lead_with_throw_site(index, &stored.record);
    }
    if args.retire {
        history::check_retirement(&scan, &matches)?;
    }
    let options = Options { minimal: args.minimal, retire: args.retire };
    let (mut plan, new) = (Plan::new(&scan, &existing, &matches, &edits, options), matches.unrecorded());
    plan.refresh_mentions(&scan, &Finder::new(&scan, &settings, &matches.errors), !args.overwrite);
    let failures = folder.map(|folder| plan.apply(&folder)).unwrap_or_default();

    // A file that could not be read may be why an error seems gone.
    if plan.count(Change::Gone) + plan.count(Change::Retired) > 0 {
        console.report(&scan.warnings);
    }
    let fails = |change| change >= Change::Restored || args.strict && change == Change::Moved;
    let mut shown = HashSet::new();
    for entry in plan.entries.iter().filter(|entry| entry.change != Change::None) {
        let possible = entry.possible_rewording;
        shown.extend(possible.and_then(|place| place.site.as_ref()).map(ErrorKey::of));
        for line in
            std::iter::once(report::change(entry)).chain(possible.and_then(report::possible_rewording))
        {
            if fails(entry.change) { console.result(line) } else { console.summary(line) }?;
        }
        report::conflicts(entry).into_iter().try_for_each(|line| console.result(line))?;
    }
    for (source, site) in
        new.iter().filter(|error| !shown.contains(&error.key)).map(|error| error.main_site())
    {
        let line = report::new_site(&source.path, site);
        if args.strict { console.result(line) } else { console.summary(line) }?;
    }
    let verb = if args.check { "Checked" } else { "Synced" };
    let totals = report::totals(&plan, new.len());
    console.summary(format!(
        "{verb} {} of {repo}: {totals}",
        counted(plan.entries.len(), "record", "records")
    ))?;
    report::edit_notes(&plan).into_iter().for_each(|note| console.note(note));
    if !shown.is_empty() {
        console.note(
            "if a possible rewording is one, put the new text in its record's `errorMessage`, the old one in \
             `formerMessages`, and sync again; if not, `errbook scan` gives it a record of its own",
        );
    }

    if !args.check {
        console.report(&checkout.warn_of_uncommitted(plan.updated_paths()));
        fail_on(failures, console)?;
        return mark_due(&existing, &checkout, &settings, console);
    }
    if plan.entries.iter().any(|entry| fails(entry.change)) || args.strict && !new.is_empty() {
        let help = "`errbook sync` updates records, `errbook scan` adds them, and `errbook sync --retire` marks \
                    those that are gone as removed";
        return Err(Failure::Input(vec![Diagnostic::error(ScanProblem::OutOfDate { repo }).help(help)]));
    }
    Ok(())
}

/// Marks the explanations whose code has changed. `existing` is from before the sync, which has rewritten the files.
pub fn mark_due(
    existing: &Existing,
    checkout: &Checkout,
    settings: &Settings,
    console: Console,
) -> Result<(), Failure> {
    if existing.records.iter().all(|stored| stored.record.explained_sha.is_none()) {
        return Ok(());
    }
    let folder = lock(settings, console)?;
    let (count, failures) =
        explain::mark_due(&folder, &Existing::read_all(settings, &checkout.repo)?, checkout);
    if count > 0 {
        let explanations = counted(count, "explanation", "explanations");
        console.result(format!(
            "Needs a person: the code has changed under {explanations}; `errbook todo` lists them"
        ))?;
    }
    fail_on(failures, console)
}

pub fn lock(settings: &Settings, console: Console) -> Result<RecordsFolder, Failure> {
    let on_wait =
        || console.note(format!("waiting for another run that writes to {}", settings.records.display()));
    RecordsFolder::lock(&settings.records, on_wait)
}

/// Ends with status 2 if one of `failures` is the system's fault, and with 1 if there are only others.
pub fn fail_on(failures: Vec<UpdateFailure>, console: Console) -> Result<(), Failure> {
    let fault = failures.iter().position(|failure| failure.is_environment);
    let mut diagnostics: Vec<_> = failures.into_iter().map(|failure| failure.diagnostic).collect();
    match fault.map(|index| diagnostics.remove(index)) {
        Some(fault) => {
            console.report(&diagnostics);
            Err(Failure::environment(fault))
        }
        None if diagnostics.is_empty() => Ok(()),
        None => Err(Failure::Input(diagnostics)),
    }
}
