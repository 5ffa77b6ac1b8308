//! Reads the records folder.
//!
//! 1. `walk` lists the files, and `ignored` and `derived` leave out those that hold no records.
//! 2. `stream` unpacks and decodes each file.
//! 3. `json` or `markdown` parses it into a `tree`.
//! 4. `items` reads the fields of a record, an article or a library from the tree.
//! 5. `sink` hands each item on. One with an error is reported, and handed on as [`Item::Broken`].

mod derived;
mod ignored;
pub(super) mod items;
pub(super) mod json;
pub(super) mod markdown;
mod problem;
mod sink;
mod stream;
mod walk;

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use derived::Derived;
pub use ignored::is_junk;
pub use markdown::headings::field_of_heading;
pub use markdown::page::Page;
use problem::InputProblem;
use sink::Sink;
use stream::Stream;

use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Location, Problem};
use crate::formats::MAX_DEPTH;
use crate::fs::encoding;
use crate::model::{Article, ErrorId, LibraryInfo, Record};

const MAX_RECORD_BYTES: usize = 1 << 20;
/// After decompression.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// One thing that a file holds.
pub enum Item {
    Record {
        record: Box<Record>,
        /// False where the id is the default one.
        id_is_stated: bool,
        /// The `datasetVersion` of the API response in which the record came.
        dataset_version: Option<String>,
    },
    Article(Box<Article>),
    Library(Box<LibraryInfo>),
    /// Something that has an error, and so is left out. The id is there if it could be told.
    Broken(Option<ErrorId>),
}

/// Hands every item of the records folder to `on_item`, from many threads and in no fixed order.
/// Nothing is held after `on_item` returns, so memory does not grow with the input.
/// With `only`, the folder's other files are passed over.
pub fn read(
    settings: &Settings,
    only: Option<&[PathBuf]>,
    on_item: &(impl Fn(Item, Location) + Sync),
) -> Vec<Diagnostic> {
    let (root, sink) = (settings.records.as_path(), Sink::new(on_item, settings));
    let files = walk::files(root, &settings.paths_without_records(), only, &sink);
    files.par_iter().for_each(|path| {
        read_file(root, path, &sink).unwrap_or_else(|cause| sink.unreadable(path, cause));
    });
    sink.into_diagnostics()
}

/// Whether `diagnostic` says only that something is not a record.
pub fn is_skip(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == InputProblem::NotARecord { what: String::new() }.code()
}

/// The error for a record that is over the limit, though it was not read from a file of its own.
pub(super) fn size_problem(record: &Record) -> Option<Diagnostic> {
    let is_too_large = serde_json::to_vec(record).is_ok_and(|json| json.len() > MAX_RECORD_BYTES);
    is_too_large.then(|| Diagnostic::error(InputProblem::RecordTooLarge))
}

fn read_file(root: &Path, path: &Path, sink: &Sink) -> io::Result<()> {
    let Some(mut stream) = open_unless_hidden(root, path, sink)? else { return Ok(()) };
    let extension = extension(path);
    let is_named_json = matches!(extension.as_str(), "json" | "jsonl" | "ndjson");
    let is_json = json::is_likely(stream.window(), is_named_json);
    let derived = derived::by_place(root, path);
    if (is_json || is_named_json) && derived != Derived::Likely && stream.is_too_large(path) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let is_markdown = matches!(extension.as_str(), "md" | "markdown");
    // To skip such a file would take its pages off the site.
    if (is_json || is_named_json || is_markdown)
        && let Some(error) = encoding::missing_mark(path, stream.window())
    {
        sink.give_up(error);
        return Ok(());
    }
    let is_read = if is_markdown {
        stream.check()?;
        markdown::read(stream.window(), path, sink)
    } else {
        is_json && json::read(&mut stream, path, derived, sink)
    };
    let is_derived = derived == Derived::Likely || (is_json && derived == Derived::Perhaps);
    if is_read {
        stream.check()?;
    } else if !is_derived && !ignored::is_readme(path) && !is_image(&extension, stream.window()) {
        stream.check()?;
        let reason = match stream.window().trim_ascii() {
            [] => "it is empty",
            _ => "a record is JSON, or a `.md` file with `repo` and `errorMessage` in its front matter",
        };
        sink.skipped(path, reason);
    }
    Ok(())
}

/// Images stand beside the records that show them.
fn is_image(extension: &str, head: &[u8]) -> bool {
    extension == "svg" || imagesize::image_type(head).is_ok()
}

fn open_unless_hidden(root: &Path, path: &Path, sink: &Sink) -> io::Result<Option<Stream>> {
    let Some(name) = ignored::hidden_name(root, path) else { return Stream::open(path).map(Some) };
    let Ok(mut stream) = Stream::open(path) else { return Ok(None) };
    if ignored::is_named_after_its_repo(name, stream.window()) {
        return Ok(Some(stream));
    }
    if ignored::may_be_hidden_by_accident(root, path, stream.window()) {
        sink.skipped(path, "its name starts with a dot, which hides it; if it is a record, rename it");
    }
    Ok(None)
}

/// In lower case, and before any `.gz`.
fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
