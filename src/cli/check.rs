//! `errbook check`: loads the site as a build does, reports on it, and writes nothing.

use std::collections::BTreeSet;

use serde::Serialize;

use super::context::{Context, InputArgs};
use crate::collection::{Collection, Drift, Library};
use crate::config::{Flags, Settings};
use crate::console::Console;
use crate::diagnostic::{self, Diagnostic, Failure, Level};
use crate::model::Repo;
use crate::render::Site;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Diagnostics on stderr, and the counts on stdout
    Human,
    /// One object on stdout
    Json,
    /// Annotations for GitHub Actions on stdout
    Github,
}

#[derive(Serialize)]
struct Report<'a> {
    errors: usize,
    warnings: usize,
    #[serde(serialize_with = "diagnostic::serialize")]
    diagnostics: &'a [Diagnostic],
    libraries: Vec<Coverage>,
}

#[derive(Serialize)]
struct Coverage {
    repo: Repo,
    records: usize,
    explained: usize,
    #[serde(flatten)]
    drift: Option<Drift>,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let flags = Flags { strict: args.strict, ..args.input.flags(context) };
    let (libraries, diagnostics) = match Settings::resolve(&flags).and_then(Site::load) {
        Ok((site, diagnostics)) => {
            super::notes::on_site(&site, context.console);
            (coverage(&site.collection), diagnostics)
        }
        Err(Failure::Input(diagnostics)) => (Vec::new(), diagnostics),
        Err(Failure::Environment(fault)) => {
            if args.format != Format::Human {
                Report::new(std::slice::from_ref(&fault), Vec::new()).print(args.format, context.console)?;
            }
            return Err(Failure::Environment(fault));
        }
    };
    let report = Report::new(&diagnostics, libraries);
    report.print(args.format, context.console)?;
    if report.errors == 0 { Ok(()) } else { Err(Failure::Input(Vec::new())) }
}

fn coverage(collection: &Collection) -> Vec<Coverage> {
    let of = |library: &Library| {
        let errors = collection.errors_of(library);
        let explained = errors.iter().filter(|error| error.is_explained).count();
        Coverage {
            repo: library.repo.clone(),
            records: errors.len(),
            explained,
            drift: collection.drift.get(&library.repo.key()).cloned(),
        }
    };
    collection.libraries.iter().map(of).collect()
}

fn drift_lines(Drift { undocumented, unraised }: &Drift) -> String {
    let lists =
        [(undocumented, "raised, and not documented"), (unraised, "documented, with no throw site found")];
    let line = |(codes, what): (&BTreeSet<String>, &str)| {
        let list = Vec::from_iter(codes.iter().map(String::as_str)).join(", ");
        format!("  {what} ({}): {}\n", codes.len(), diagnostic::printable(&list))
    };
    lists.into_iter().filter(|(codes, _)| !codes.is_empty()).map(line).collect()
}

impl<'a> Report<'a> {
    fn new(diagnostics: &'a [Diagnostic], libraries: Vec<Coverage>) -> Self {
        let count = |level| diagnostic::count(diagnostics, level);
        Self { errors: count(Level::Error), warnings: count(Level::Warning), diagnostics, libraries }
    }

    fn print(&self, format: Format, console: Console) -> Result<(), Failure> {
        match format {
            Format::Json => return console.result(serde_json::to_string_pretty(self).unwrap_or_default()),
            Format::Human => console.report(self.diagnostics),
            Format::Github => {
                diagnostic::annotations(self.diagnostics).try_for_each(|line| console.result(line))?
            }
        }
        console.summary(self.counts())
    }

    fn counts(&self) -> String {
        let width = self.libraries.iter().map(|library| library.records.to_string().len()).max().unwrap_or(0);
        let line = |Coverage { repo, records, explained, drift }: &Coverage| {
            let repo = diagnostic::printable(repo.as_str());
            let drift = drift.as_ref().map(drift_lines).unwrap_or_default();
            format!("{explained:width$} of {records:width$} explained  {repo}\n{drift}")
        };
        let lines: String = self.libraries.iter().map(line).collect();
        let records =
            counted(self.libraries.iter().map(|library| library.records).sum(), "record", "records");
        let errors = counted(self.errors, "error", "errors");
        format!("{lines}Checked {records}: {errors}, {}", counted(self.warnings, "warning", "warnings"))
    }
}
