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
mod prose;
mod value;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

pub use folder::{RecordsFolder, UpdateFailure};
pub use value::{Field, FieldValue, fact_fields, mentions_field};

use crate::diagnostic::{Location, Problem};
use crate::fs::encoding::{self, Decoded};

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
    // Nothing is guessed: to write by a wrong guess would garble the file for good.
    let Decoded { text, encoding, is_damaged, .. } = encoding::decode(bytes, Some(UTF_8));
    if is_damaged {
        return Err("some of it is not valid UTF-8, and would be lost; save it as UTF-8");
    }
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match edits {
        [edit] if extension == "md" || extension == "markdown" => markdown::edited(&text, &edit.fields)?,
        _ => spliced(&text, json::splices(&text, edits).ok_or("it does not hold them as JSON objects")?),
    };
    let mut edited = bytes[..Encoding::for_bom(bytes).map_or(0, |(_, length)| length)].to_vec();
    match encoding {
        _ if encoding == UTF_8 => edited.extend(text.as_bytes()),
        _ if encoding == UTF_16BE => edited.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => edited.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
    }
    Ok(edited)
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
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
