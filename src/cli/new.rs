//! `errbook new`: a record for the error on one line, or for an entry of a catalogue.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;

use super::library::Library;
use super::{Context, new_for_entry};
use crate::config::{Flags, Settings};
use crate::diagnostic::{Diagnostic, Failure, shown_path};
use crate::matching::{ErrorKey, Existing, match_records};
use crate::new_records::{self, NewRecord};
use crate::scan::{Checkout, Scan, ScanOptions, ScanProblem};

#[derive(clap::Args)]
pub struct Args {
    /// A source file and the line that throws the error or holds its message; or a code of a catalogue
    #[arg(value_name = "FILE:LINE|CODE")]
    error: String,
    /// The catalogue that has the code [default: those of the config, or else the one that has it]
    #[arg(long = "catalog", value_name = "PATH")]
    catalogues: Vec<PathBuf>,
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
    let flags = Flags { catalogues: args.catalogues, ..args.library.flags(context) };
    let settings = Settings::resolve(&flags)?;
    let (file, line) = match parse_place(&args.error) {
        // A code may look like a place, as `PG:23505` does.
        Ok((file, line)) if settings.catalogues.is_empty() || file.exists() => (file, line),
        Err(expected) if settings.catalogues.is_empty() && Path::new(&args.error).is_file() => {
            clap::Error::raw(ErrorKind::ValueValidation, format!("{expected}\n")).exit()
        }
        _ => {
            let settings = match settings.catalogues.is_empty() {
                true => new_for_entry::with_its_catalogue(flags, &settings, &args.error, context.console)?,
                false => settings,
            };
            let file = new_for_entry::create(&settings, &args.error, context.console)?;
            return context.console.result(shown_path(&file));
        }
    };
    let (checkout, path) = Checkout::around(&file, args.library.repo, &settings)?;
    let scan = Scan::of(&checkout, &settings, ScanOptions { wanted: Some(&path), lists_missed: false });
    let no_source =
        |cause| Failure::environment(Diagnostic::error(ScanProblem::NoSource { path: file, cause }));
    let source = scan.load(&path).map_err(no_source)?;
    let sites = scan.sites_at(&source, line)?;
    let folder = super::sync::lock(&settings, context.console)?;
    let existing = Existing::read(&settings, &checkout.repo)?;
    // The error may have its record at another of its places, and a new record lists them all.
    let matches = match_records(&scan, &existing);
    let record_of = |site| matches.record_of(&existing, &source.path, site);
    let Some(site) = sites.iter().find(|site| record_of(site).is_none()) else {
        let files = sites.iter().filter_map(record_of).map(|index| &existing.records[index].location.file);
        let problems =
            files.map(|file| Diagnostic::error(ScanProblem::Recorded { record: file.to_path_buf() }));
        return Err(Failure::Input(problems.collect()));
    };
    let error = matches.errors.get(&ErrorKey::of(site));
    let mut records = [NewRecord::at(&source, site, error, checkout.commit.as_ref())];
    new_records::add_since(&scan, &existing, &mut records);
    let written = new_records::write(&folder, &checkout, &existing, &records)?;
    context.console.report(&checkout.warn_of_uncommitted([&*source.path].into_iter()));
    context.console.report(&new_records::mask_notes(&checkout, &records));
    written.iter().try_for_each(|file| context.console.result(shown_path(file)))
}
