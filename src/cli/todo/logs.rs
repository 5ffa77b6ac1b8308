//! Finds the files of `--logs`, and tells a log, which is streamed, from a tracker's export.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use walkdir::WalkDir;

use super::problem::LogsProblem;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Location, shown_path};
use crate::fs::encoding;
use crate::repo::issues;
use crate::search::{Event, Events};

/// How much of a file decides what kind it is.
const HEAD_BYTES: u64 = 1024;

pub struct Issue {
    pub text: String,
    /// Its address or its number.
    pub source: String,
}

pub enum Input<'a> {
    Log(&'a Path, &'a mut dyn Iterator<Item = Result<Event, Failure>>),
    Issues(Vec<Issue>),
}

type Sink<'a> = dyn FnMut(Input) -> Result<(), Failure> + 'a;

/// Gives `sink` the file at `path`, or those of the folder in the order of their names.
pub fn read(path: &Path, console: Console, sink: &mut Sink) -> Result<(), Failure> {
    if path == Path::new("-") {
        return read_stream(Path::new("<stdin>"), io::stdin().lock(), console, sink);
    }
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
        let entry = entry.map_err(|fault| {
            let path = fault.path().unwrap_or(path).to_owned();
            unreadable(&path, fault.into_io_error().unwrap_or(io::Error::other("its links form a loop")))
        })?;
        // A pipe is read only where it is named, as by `<(gh issue list …)`.
        if entry.file_type().is_file() || entry.depth() == 0 && !entry.file_type().is_dir() {
            let file = File::open(entry.path()).map_err(|cause| unreadable(entry.path(), cause))?;
            read_stream(entry.path(), file, console, sink)?;
        }
    }
    Ok(())
}

fn read_stream(path: &Path, input: impl Read, console: Console, sink: &mut Sink) -> Result<(), Failure> {
    let (mut input, mut head) = (encoding::without_mark(input), Vec::new());
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|cause| unreadable(path, cause))?;
    let start = encoding::decode(&head, None).text;
    // NULs alone say nothing: a crash or a rotation leaves them in many a log.
    if start.contains('\0') && start.contains(|c| ('\u{1}'..='\u{8}').contains(&c)) {
        let warning = Diagnostic::warning(LogsProblem::NotText).at(Location::whole(path));
        console.report(&[warning.help("unpack it first, or pipe its text to `--logs -`")]);
        return Ok(());
    }
    if let Some(error) = encoding::missing_mark(path, &head) {
        return Err(Failure::Input(vec![error]));
    }
    let text = head.as_slice().chain(input);
    if issues::is_export(&start) {
        return sink(Input::Issues(read_issues(path, BufReader::new(text))?));
    }
    let mut events = Events::read(text, path);
    sink(Input::Log(path, &mut events.by_ref().map(|event| event.map_err(|cause| unreadable(path, cause)))))?;
    console.report(&events.notes);
    Ok(())
}

fn read_issues(path: &Path, text: impl Read) -> Result<Vec<Issue>, Failure> {
    let issues = issues::read(text).map_err(|cause| {
        let place =
            Location { line: cause.line() as u32, column: cause.column() as u32, ..Location::whole(path) };
        let help =
            "write it again with `gh issue list --state all --limit 1000 --json title,body,url,comments`";
        Failure::Input(vec![Diagnostic::error(LogsProblem::BrokenIssues { cause }).at(place).help(help)])
    })?;
    let issues = issues.into_iter().zip(1..).map(|(issue, position)| {
        let source = match (issue.url, issue.number) {
            (Some(url), _) => url,
            (None, Some(number)) => format!("#{number}"),
            (None, None) => format!("{}, item {position}", shown_path(path)),
        };
        Issue { text: issue.text, source }
    });
    Ok(issues.collect())
}

fn unreadable(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(LogsProblem::Unreadable { path: path.to_owned(), cause }))
}
