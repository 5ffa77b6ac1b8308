//! `errbook new`: a record for the error on one line.

use std::path::PathBuf;

use super::Context;
use super::scan::Library;
use crate::diagnostic::{Diagnostic, Failure};
use crate::scan::{Checkout, ScanProblem};
use crate::sync::{Existing, NewRecords};

#[derive(clap::Args)]
pub struct Args {
    /// A source file, and the line that throws the error or holds its message
    #[arg(value_name = "FILE:LINE", value_parser = parse_place)]
    place: (PathBuf, u32),
    #[command(flatten)]
    library: Library,
}

/// Takes `FILE:LINE:COLUMN` too, which is what editors and compilers print.
fn parse_place(text: &str) -> Result<(PathBuf, u32), &'static str> {
    fn split(text: &str) -> Option<(&str, u32)> {
        let (file, number) = text.rsplit_once(':')?;
        Some((file, number.parse().ok()?))
    }
    let place = split(text).map(|(file, line)| split(file).unwrap_or((file, line)));
    let place = place.filter(|(file, line)| !file.is_empty() && *line > 0);
    place.map(|(file, line)| (file.into(), line)).ok_or("expected a file and a line, such as src/pool.rs:42")
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let (file, line) = args.place;
    let settings = args.library.settings(context)?;
    let (checkout, source) = Checkout::around(&file, args.library.repo, &settings)?;
    let sites = checkout.sites_at(&source, line)?;
    let existing = Existing::read(&settings, &checkout.repo)?;
    let Some(site) = sites.iter().find(|site| existing.file_of(&source.path, &site.message).is_none()) else {
        let records = sites.iter().filter_map(|site| existing.file_of(&source.path, &site.message));
        let problems =
            records.map(|record| Diagnostic::error(ScanProblem::Recorded { record: record.into() }));
        return Err(Failure::Input(problems.collect()));
    };
    let written = NewRecords::new(&checkout, &existing, &[(&source, site)]).write(&settings.records)?;
    context.console.report(&checkout.warn_of_uncommitted([&*source.path].into_iter()));
    checkout.forge_advice().into_iter().for_each(|advice| context.console.note(advice));
    written.iter().try_for_each(|file| context.console.result(file.display()))
}
