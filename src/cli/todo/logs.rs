//! Cuts logs into events: one issue, or one line of a log with the trace that follows it.
//! A log is streamed, so it may be of any size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use walkdir::WalkDir;

use super::headline;
use super::line_ends::WithLineFeeds;
use super::problem::LogsProblem;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Location, shown_path};
use crate::fs::encoding;
use crate::repo::issues;

/// A longer line counts as several, and a longer event loses its middle.
const MAX_EVENT_BYTES: usize = 64 << 10;
/// How much of a file decides what kind it is.
const HEAD_BYTES: u64 = 1024;
/// The start of lines that are not indented, and yet go on with a trace.
const CONTINUATIONS: [&str; 7] = [
    "Caused by",
    "Suppressed:",
    "Traceback (",
    "During handling of the above",
    "The above exception was",
    "Stack backtrace:",
    "stack backtrace:",
];

pub struct Event {
    pub text: String,
    /// `app.log:12`, or the address or number of an issue.
    pub source: String,
}

type Sink<'a> = dyn FnMut(Event) -> Result<(), Failure> + 'a;

/// Gives `sink` the events of the file or folder at `path`, in the order of the files' names.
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
    let text = BufReader::new(WithLineFeeds::new(head.as_slice().chain(input)));
    if issues::is_export(&start) {
        read_issues(path, text, sink)
    } else {
        read_log(path, text, console, sink)
    }
}

fn read_issues(path: &Path, text: impl Read, sink: &mut Sink) -> Result<(), Failure> {
    let issues = issues::read(text).map_err(|cause| {
        let place =
            Location { line: cause.line() as u32, column: cause.column() as u32, ..Location::whole(path) };
        let help =
            "write it again with `gh issue list --state all --limit 1000 --json title,body,url,comments`";
        Failure::Input(vec![Diagnostic::error(LogsProblem::BrokenIssues { cause }).at(place).help(help)])
    })?;
    issues.into_iter().zip(1..).try_for_each(|(issue, position)| {
        let source = match (issue.url, issue.number) {
            (Some(url), _) => url,
            (None, Some(number)) => format!("#{number}"),
            (None, None) => format!("{}, item {position}", shown_path(path)),
        };
        sink(Event { text: issue.text, source })
    })
}

fn read_log(path: &Path, mut text: impl BufRead, console: Console, sink: &mut Sink) -> Result<(), Failure> {
    let (mut bytes, mut line_number) = (Vec::new(), 1);
    let mut event: Option<Event> = None;
    let mut guesses = Vec::new();
    // Python ends a trace with the error itself, on a line that is not indented.
    let mut awaits_error = false;
    loop {
        bytes.clear();
        let read = text.by_ref().take(MAX_EVENT_BYTES as u64).read_until(b'\n', &mut bytes);
        if read.map_err(|cause| unreadable(path, cause))? == 0 {
            return event.map_or(Ok(()), sink);
        }
        // Line by line, since programs that share a log need not share an encoding.
        let decoded = encoding::decode(&bytes, None);
        if let Some(note) = decoded.note(path).filter(|_| !guesses.contains(&decoded.encoding)) {
            guesses.push(decoded.encoding);
            console.report(&[note]);
        }
        let line = decoded.text;
        let is_indented = line.starts_with(char::is_whitespace);
        let starts_trace = line.starts_with("Traceback (");
        let goes_on = is_indented
            || awaits_error
            || headline::is_frame(&line)
            || CONTINUATIONS.iter().any(|start| line.starts_with(start));
        match &mut event {
            // Of two traces in a row, the second is an event of its own unless Python says that they are chained.
            Some(event) if goes_on && !(starts_trace && is_whole_trace(&event.text)) => {
                if event.text.len() > MAX_EVENT_BYTES {
                    event.text.truncate(event.text.floor_char_boundary(MAX_EVENT_BYTES / 2));
                    event.text.push('\n');
                }
                event.text.push_str(&line);
            }
            _ if line.trim().is_empty() => {}
            _ => {
                let source = format!("{}:{line_number}", shown_path(path));
                event.replace(Event { text: line.to_string(), source }).map_or(Ok(()), &mut *sink)?;
            }
        }
        awaits_error = starts_trace || awaits_error && is_indented;
        line_number += usize::from(bytes.ends_with(b"\n"));
    }
}

fn is_whole_trace(text: &str) -> bool {
    text.contains("Traceback (") && !text.trim_end().ends_with(':')
}

fn unreadable(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(LogsProblem::Unreadable { path: path.to_owned(), cause }))
}
