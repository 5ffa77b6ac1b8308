//! `errbook explain`: drafts for the errors that nobody has explained, from a model that the owner brings.

use std::collections::BTreeMap;
use std::fs;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::context::Context;
use super::library::Library as LibraryArgs;
use super::todo;
use crate::collection::{Entry, spool_failure};
use crate::config::{Settings, Unexplained};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Location, printable};
use crate::explain::{self, Checked, ExplainProblem, Library, ModelCommand, Task, Template};
use crate::fs::{encoding, limited};
use crate::mentions::issues::Threads;
use crate::model::Record;
use crate::render::Site;
use crate::scan::Checkout;
use crate::text::counted;

const DEFAULT_LIMIT: usize = 20;
/// After this many in a row, the rest would most likely fail too.
const MAX_FAILURES: usize = 3;
const MAX_ANSWER_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("model").required(true))]
pub struct Args {
    /// The folder with the library's code [default: the config's `[scan] checkout`]
    checkout: Option<PathBuf>,
    /// A shell command that reads a prompt on standard input and prints the answer
    #[arg(long, value_name = "COMMAND", group = "model")]
    with: Option<String>,
    /// Write each prompt to DIR/<id>.md, and run nothing
    #[arg(long, value_name = "DIR", group = "model")]
    write_prompts: Option<PathBuf>,
    /// Check and store the answers in DIR/<id>.md
    #[arg(long, value_name = "DIR", group = "model")]
    read_answers: Option<PathBuf>,
    /// Take only this error; may be repeated
    #[arg(long, value_name = "ID_OR_CODE")]
    only: Vec<String>,
    /// The most errors to take [default: 20, or all that are named or answered]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Take first the errors that these logs hit most
    #[arg(long, value_name = "PATH")]
    logs: Vec<PathBuf>,
    /// A tracker's export: it counts as logs, and its maintainers' replies go into the prompts
    #[arg(long, value_name = "FILE")]
    issues: Vec<PathBuf>,
    /// How many calls run at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// The time limit of one call
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    timeout: NonZeroU64,
    /// Your own prompt, with {{evidence}} where the code goes
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    #[command(flatten)]
    library: LibraryArgs,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let console = context.console;
    let template = args.template.as_deref().map(Template::read).transpose()?.unwrap_or_default();
    let threads = Threads::read(&args.issues)?;
    let mut settings = Settings::resolve(&args.library.flags(context))?;
    // The site's choices of what to show do not bind the model.
    (settings.config.unexplained, settings.config.outputs.source) = (Unexplained::Listed, true);
    let checkout = args.library.open(args.checkout.as_deref(), &settings)?;
    let (site, diagnostics) = Site::load(settings)?;
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Failure::Input(diagnostics));
    }
    let chosen = choose(&args, &site, &checkout, console)?;
    if chosen.is_empty() {
        return console
            .summary("Nothing to explain: these errors have an explanation, or no place in the code");
    }
    let library = Library::read(&checkout, &site.settings);
    let reports = match &threads {
        Some(threads) => threads.reports(&records_of(&checkout, &site)?)?,
        None => BTreeMap::new(),
    };
    let task = |(entry, record): (&Entry, Record)| {
        let family = site.collection.family_of(entry).and_then(|family| family.article.as_ref());
        let reports = reports.get(&record.id).map_or(&[][..], Vec::as_slice);
        Task::new(record, entry.location.file.to_path_buf(), family, &library, reports)
    };
    let tasks: Vec<Task> = chosen.into_par_iter().map(task).collect();
    let mut run = Run { settings: &site.settings, checkout: &checkout, console, tally: Tally::default() };

    if let Some(folder) = &args.write_prompts {
        fs::create_dir_all(folder).map_err(|cause| ExplainProblem::file(folder, cause))?;
        for task in &tasks {
            let file = file_in(folder, &task.record);
            fs::write(&file, task.prompt(&template)).map_err(|cause| ExplainProblem::file(&file, cause))?;
        }
        let prompts = counted(tasks.len(), "prompt", "prompts");
        return console.summary(format!(
            "Wrote {prompts} to {}; --read-answers takes a folder with the same names",
            folder.display()
        ));
    }
    if let Some(folder) = &args.read_answers {
        for task in &tasks {
            let file = file_in(folder, &task.record);
            let reply =
                limited::read(&file, MAX_ANSWER_BYTES).map_err(|cause| ExplainProblem::file(&file, cause))?;
            run.store(task, task.check(&encoding::decode(&reply, None).text, &library));
        }
    }
    if let Some(line) = args.with {
        let prompts = counted(tasks.len(), "prompt", "prompts");
        console.note(format!(
            "sending {prompts} to `{}`, and a second one where the checks find a fault",
            printable(&line)
        ));
        let command = ModelCommand { line, time_limit: Duration::from_secs(args.timeout.get()) };
        run.ask_all(&tasks, args.jobs.get(), |task| task.ask(&command, &template, &library));
    }
    run.finish(tasks.len())
}

fn records_of(checkout: &Checkout, site: &Site) -> Result<Vec<Record>, Failure> {
    let entries = site.collection.entries.iter().filter(|entry| entry.repo.key() == checkout.repo.key());
    entries.map(|entry| site.collection.record(entry).map_err(spool_failure)).collect()
}

fn file_in(folder: &Path, record: &Record) -> PathBuf {
    folder.join(format!("{}.md", record.id))
}

/// In `todo`'s order: the errors with no answer, and then the drafts whose code has changed.
fn choose<'a>(
    args: &Args,
    site: &'a Site,
    checkout: &Checkout,
    console: Console,
) -> Result<Vec<(&'a Entry, Record)>, Failure> {
    let is_in_checkout = |entry: &&Entry| {
        entry.repo.key() == checkout.repo.key() && entry.file_path.is_some() && !entry.is_removed()
    };
    let is_named = |entry: &Entry, name: &String| {
        entry.id.to_string() == *name || entry.code.as_deref() == Some(name) || entry.slug.as_str() == name
    };
    let own = || site.collection.entries.iter().filter(is_in_checkout);
    if let Some(name) = args.only.iter().find(|name| !own().any(|entry| is_named(entry, name))) {
        return Err(Failure::Input(vec![Diagnostic::error(ExplainProblem::UnknownError {
            name: name.clone(),
        })]));
    }
    if let Some(folder) = &args.read_answers {
        folder.read_dir().map_err(|cause| ExplainProblem::file(folder, cause))?;
    }
    let takes_all = !args.only.is_empty() || args.read_answers.is_some();
    let limit = args.limit.map_or(if takes_all { usize::MAX } else { DEFAULT_LIMIT }, NonZeroUsize::get);
    let ranked = todo::order(site, &[&args.logs[..], &args.issues].concat(), console)?;
    let candidates =
        ranked.into_iter().filter(is_in_checkout).chain(own().filter(|entry| entry.is_explained));
    let mut chosen = Vec::new();
    for entry in
        candidates.filter(|entry| args.only.is_empty() || args.only.iter().any(|name| is_named(entry, name)))
    {
        let record = site.collection.record(entry).map_err(spool_failure)?;
        let is_answered = args.read_answers.as_ref().is_none_or(|folder| file_in(folder, &record).exists());
        let is_in_catalogue =
            site.settings.catalogues.iter().any(|catalogue| entry.location.file.starts_with(&catalogue.path));
        let is_wanted =
            || !record.has_answer() || record.is_explained() && explain::is_due(&record, checkout);
        if is_answered && !is_in_catalogue && explain::may_write(&record) && is_wanted() {
            chosen.push((entry, record));
        }
        if chosen.len() == limit {
            break;
        }
    }
    Ok(chosen)
}

struct Run<'a> {
    settings: &'a Settings,
    checkout: &'a Checkout,
    console: Console,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    written: usize,
    rejected: usize,
    /// Calls that failed, and records that could not be written.
    failed: usize,
    failures_in_a_row: usize,
}

impl Run<'_> {
    /// Each draft is stored as it comes, so an interrupted run loses none.
    fn ask_all(&mut self, tasks: &[Task], jobs: usize, ask: impl Fn(&Task) -> Checked + Sync) {
        let progress = self.console.progress("Drafting", tasks.len(), 2);
        let shared = Mutex::new((self, tasks.iter()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (run, tasks) = &mut *lock();
            tasks.next().filter(|_| run.tally.failures_in_a_row < MAX_FAILURES)
        };
        let work = || {
            while let Some(task) = next() {
                let outcome = ask(task);
                progress.suspend(|| lock().0.store(task, outcome));
                progress.inc(1);
            }
        };
        std::thread::scope(|scope| (0..jobs.min(tasks.len())).for_each(|_| drop(scope.spawn(work))));
    }

    fn store(&mut self, task: &Task, Checked { answer, findings, failure }: Checked) {
        let (tally, place) = (&mut self.tally, Location::whole(&task.file));
        tally.failures_in_a_row += 1;
        if let Some(reason) = failure {
            tally.failed += 1;
            self.console
                .report(&[Diagnostic::error(ExplainProblem::CommandFailed { reason }).at(place.clone())]);
            if answer.is_none() {
                return;
            }
        }
        if !findings.is_empty() {
            let what = if answer.is_some() { "some of the answer is" } else { "the answer is" };
            self.console
                .report(&[Diagnostic::warning(ExplainProblem::Rejected { what }).at(place).helps(findings)]);
        }
        match answer.map(|answer| explain::write(task, &answer, self.checkout, self.settings)) {
            None => tally.rejected += 1,
            Some(Ok(is_written)) => {
                (tally.written, tally.failures_in_a_row) = (tally.written + usize::from(is_written), 0)
            }
            Some(Err(failure)) => {
                tally.failed += 1;
                self.console.report(&match failure {
                    Failure::Input(diagnostics) => diagnostics,
                    Failure::Environment(diagnostic) => vec![*diagnostic],
                });
            }
        }
    }

    fn finish(self, total: usize) -> Result<(), Failure> {
        let Tally { written, rejected, failed, failures_in_a_row } = self.tally;
        let is_stopped = failures_in_a_row >= MAX_FAILURES && written + rejected + failed < total;
        if is_stopped {
            self.console.note(format!("stopped after {MAX_FAILURES} failures in a row"));
        }
        let errors = counted(total, "error", "errors");
        self.console
            .summary(format!("Drafted {written} of {errors}; {rejected} rejected, {failed} failed"))?;
        if written > 0 {
            self.console.summary("Read each draft, and set `reviewed = true` in its record")?;
        }
        if failed > 0 || is_stopped || written == 0 && rejected > 0 {
            Err(Failure::Input(Vec::new()))
        } else {
            Ok(())
        }
    }
}
