//! `links.tsv`: the links that have been published, and so must stay alive. The format is frozen.
//!
//! After the header, each line is `id`, `url`, `repo`, `code`, `message` and, where it is known,
//! `file`, with tabs between them. Further lines with the same id, URL and code hold the link's former messages.

use std::fmt::{self, Write};
use std::fs::File;
use std::io;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Failure, Location, Problem};
use crate::fs::{encoding, limited, lock};
use crate::model::{ErrorId, Repo};
use crate::route::Route;

pub const HEADER: &str = "# errbook links 1";
const HEADER_START: &str = "# errbook links ";
/// The file is meant to be committed, and GitHub refuses a larger one.
const MAX_FILE_BYTES: u64 = 100 << 20;
const MAX_LINES: usize = 500_000;

/// An error as it was when its link was pinned.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    pub id: ErrorId,
    pub route: Route,
    pub repo: Repo,
    pub code: Option<String>,
    pub message: String,
    pub file_path: Option<String>,
    /// What the same link was pinned with before, the latest first.
    pub former_messages: Vec<String>,
}

impl Pin {
    /// All that it was ever pinned with, the latest first.
    pub fn messages(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.message).chain(&self.former_messages)
    }

    fn links(&self) -> (ErrorId, &Route, &Option<String>) {
        (self.id, &self.route, &self.code)
    }

    fn parse(line: &str) -> Result<Self, &'static str> {
        let columns: Vec<&str> = line.split('\t').collect();
        let ([id, url, repo, code, message] | [id, url, repo, code, message, _]) = columns[..] else {
            return Err("it must have five or six columns, with tabs between them");
        };
        Ok(Self {
            id: ErrorId::parse(id).ok_or("the id must be 16 hex digits")?,
            route: Route::parse_error(url).ok_or("the URL must be that of an error page")?,
            repo: Repo::parse(repo).ok_or("the library must be owner/name")?,
            code: (!code.is_empty()).then(|| unescape(code)),
            message: unescape(message),
            file_path: columns.get(5).map(|path| unescape(path)),
            former_messages: Vec::new(),
        })
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = escape(self.code.as_deref().unwrap_or(""));
        self.messages().try_for_each(|message| {
            write!(f, "{}\t/{}\t{}\t{code}\t{}", self.id, self.route, self.repo, escape(message))?;
            self.file_path.iter().try_for_each(|path| write!(f, "\t{}", escape(path)))?;
            writeln!(f)
        })
    }
}

#[derive(Default)]
pub struct PinFile {
    /// Sorted.
    pub pins: Vec<Pin>,
    /// The user's own `#` lines, which are kept under the header.
    comments: Vec<String>,
}

impl PinFile {
    /// Keeps other runs from changing `file` between its reading and its writing, until the result is dropped.
    pub fn lock(file: &Path, on_wait: impl FnOnce()) -> Result<File, Failure> {
        // The file itself is replaced on writing, so the lock is on its folder.
        let real = file.canonicalize().or_else(|_| std::path::absolute(file));
        real.and_then(|real| lock::lock_folder(real.parent().unwrap_or(&real), on_wait))
            .map_err(|cause| inaccessible(file, cause))
    }

    /// A missing file holds no pins. A damaged one stops even `--keep-going`, as links would die.
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let bytes = match limited::read(file, MAX_FILE_BYTES) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => return Err(too_large(file)),
            read => read.map_err(|cause| inaccessible(file, cause))?,
        };
        let text =
            encoding::decode_unicode(file, &bytes).map_err(|diagnostic| Failure::Input(vec![*diagnostic]))?;
        drop(bytes);
        if is_too_large(&text) {
            return Err(too_large(file));
        }
        let (mut content, mut problems, mut start) = (Self::default(), Vec::new(), 0);
        for whole_line in text.split_inclusive(['\r', '\n']) {
            let line = whole_line.trim_end_matches(['\r', '\n']);
            let span = start..start + line.len();
            start += whole_line.len();
            match (line.trim_end(), line.trim_end().strip_prefix(HEADER_START)) {
                ("" | HEADER, _) => {}
                (_, Some(version)) => {
                    let problem = Diagnostic::error(LinksProblem::Version { version: version.to_owned() });
                    return Err(Failure::Input(vec![
                        problem.in_text(file, &text, span).help("upgrade errbook"),
                    ]));
                }
                _ if line.starts_with('#') => content.comments.push(line.to_owned()),
                _ => match Pin::parse(line) {
                    Ok(pin) => content.pins.push(pin),
                    // A file of another kind fails on every line, and the first few say it all.
                    Err(_) if problems.len() >= 100 => break,
                    Err(reason) => {
                        problems.push(
                            Diagnostic::error(LinksProblem::BadLine { reason }).in_text(file, &text, span),
                        );
                    }
                },
            }
        }
        content.tidy();
        if problems.is_empty() { Ok(content) } else { Err(Failure::Input(problems)) }
    }

    /// Whether all of `pin`'s links are kept: its page, its permalink and that of its code.
    pub fn has(&self, pin: &Pin) -> bool {
        self.with_id(pin.id)
            .any(|other| other.route == pin.route && (pin.code.is_none() || other.code == pin.code))
    }

    pub fn with_id(&self, id: ErrorId) -> impl Iterator<Item = &Pin> {
        self.pins[self.pins.partition_point(|pin| pin.id < id)..].iter().take_while(move |pin| pin.id == id)
    }

    /// Adds `today`'s pins. One that was pinned before takes today's message and file, by which
    /// it is found if its id changes, and keeps the message that it had.
    pub fn update(&mut self, today: Vec<Pin>) {
        self.pins.splice(..0, today);
        self.tidy();
    }

    fn tidy(&mut self) {
        self.pins.sort_by(|a, b| a.links().cmp(&b.links()));
        self.pins.dedup_by(|older, kept| {
            let is_same_link = older.links() == kept.links();
            for message in older.messages().filter(|_| is_same_link) {
                if !kept.messages().any(|known| known == message) {
                    kept.former_messages.push(message.clone());
                }
            }
            is_same_link
        });
    }

    pub fn write(&self, file: &Path) -> Result<(), Failure> {
        let mut text = format!("{HEADER}\n");
        for comment in &self.comments {
            let _ = writeln!(text, "{comment}");
        }
        text.extend(self.pins.iter().map(Pin::to_string));
        if is_too_large(&text) {
            return Err(too_large(file));
        }
        crate::fs::atomic::replace(file, text.as_bytes()).map_err(|cause| inaccessible(file, cause))
    }
}

fn is_too_large(text: &str) -> bool {
    text.len() as u64 > MAX_FILE_BYTES
        || ['\n', '\r'].iter().any(|&end| text.split_terminator(end).nth(MAX_LINES).is_some())
}

fn too_large(file: &Path) -> Failure {
    let problem = Diagnostic::error(LinksProblem::TooLarge).at(Location::whole(file));
    Failure::Input(vec![problem.help("split the libraries over several sites, each with a file of its own")])
}

fn inaccessible(file: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(LinksProblem::Inaccessible { cause }).at(Location::whole(file)))
}

/// The backslash is first, so that those of the other escapes are not doubled.
const ESCAPES: [(char, char); 5] = [('\\', '\\'), ('\t', 't'), ('\n', 'n'), ('\r', 'r'), ('\0', '0')];

fn escape(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, &(raw, letter)| text.replace(raw, &format!("\\{letter}")))
}

fn unescape(text: &str) -> String {
    let mut characters = text.chars().peekable();
    let next = || match characters.next()? {
        '\\' => {
            let escape = ESCAPES.iter().find(|(_, letter)| characters.next_if_eq(letter).is_some());
            Some(escape.map_or('\\', |(raw, _)| *raw))
        }
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum LinksProblem {
    #[error("cannot use the file of pinned links: {cause}")]
    Inaccessible { cause: io::Error },
    #[error("the pinned links are in format {version}, which this errbook does not know")]
    Version { version: String },
    #[error("this line is not a pinned link: {reason}")]
    BadLine { reason: &'static str },
    #[error("links are published but not pinned: {count} in all, such as /{example}")]
    Unpinned { count: usize, example: Route },
    #[error("the pinned links are more than the limit of 500,000 lines or 100 MiB")]
    TooLarge,
}

impl Problem for LinksProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Inaccessible { .. } => "EB501",
            Self::Version { .. } => "EB502",
            Self::BadLine { .. } => "EB503",
            Self::Unpinned { .. } => "EB504",
            Self::TooLarge => "EB505",
        }
    }
}
