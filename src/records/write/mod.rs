//! Writes record files: a new one in Markdown, or some fields of one that exists.
//!
//! A change is spliced into the file's own text, so every other byte stays as it was. A file is
//! replaced in one step or not at all, and a new one never takes the place of another.

pub mod changes;
mod create;
mod folder;
mod front_matter;
mod json;
mod markdown;
mod value;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_16BE;

pub use folder::{RecordsFolder, UpdateFailure};
pub use value::{Field, FieldValue, fact_fields};

use crate::diagnostic::{Location, Problem};
use crate::fs::encoding;
use crate::sort::Sort;

/// The changes to the record that was read at `location`.
pub struct Edit<'a> {
    pub location: &'a Location,
    pub fields: Vec<Field>,
}

/// Text that takes the place of some bytes of a file.
type Splice = (Range<usize>, String);

/// Fails with the reason where the edits could harm the rest of the file.
fn edited(file: &Path, bytes: &[u8], edits: &[Edit]) -> Result<Vec<u8>, &'static str> {
    if bytes.starts_with(b"\x1f\x8b") {
        return Err("it is compressed; unpack it first");
    }
    let (utf16, mark) = encoding::detect(bytes);
    let text = utf16
        .unwrap_or(encoding_rs::UTF_8)
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.ok_or("some of it is not valid text, and would be lost")?;
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match edits {
        [edit] if extension == "md" || extension == "markdown" => markdown::edited(&text, &edit.fields)?,
        _ => spliced(&text, json::splices(&text, edits).ok_or("it does not hold them as JSON objects")?),
    };
    let mut edited = bytes[..mark].to_vec();
    match utf16 {
        None => edited.extend(text.as_bytes()),
        Some(order) if order == UTF_16BE => edited.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        Some(_) => edited.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
    }
    Ok(edited)
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.order_by_key(|(span, _)| (span.start, span.end));
    let (mut result, mut at) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in splices {
        result.push_str(text.get(at..span.start).unwrap_or(""));
        result.push_str(&replacement);
        at = span.end;
    }
    result + &text[at..]
}

#[derive(Debug, thiserror::Error)]
enum RewriteProblem {
    #[error("cannot write a new record to {path}: {cause}")]
    Unwritten { path: PathBuf, cause: io::Error },
    #[error("cannot update the records in this file: {cause}")]
    Unchanged { cause: io::Error },
}

impl Problem for RewriteProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Unwritten { .. } => "EB710",
            Self::Unchanged { .. } => "EB711",
        }
    }
}
