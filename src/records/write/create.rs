//! A new Markdown record, under a name that is safe on Linux, macOS and Windows.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::markdown::{SOURCE_FIELD, fenced};
use super::{Field, FieldValue};
use crate::fs::atomic;
use crate::model::{Repo, Slug};

const PROSE_HEADINGS: [&str; 2] = ["What it means", "Solutions"];

/// Names that Windows keeps for devices, or that mean something else in a records folder.
const RESERVED: [&str; 7] = ["con", "prn", "aux", "nul", "readme", "info", "search"];

pub fn library_folder(records: &Path, repo: &Repo) -> PathBuf {
    let (owner, name) = repo.owner_and_name();
    records.join(safe_name(owner)).join(safe_name(name))
}

/// Writes `fields` to `<slug>.md` in `folder`, or beside it if that file exists.
pub fn create(folder: &Path, slug: &Slug, fields: &[Field]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (stem, text) = (safe_name(slug.as_str()), text(fields));
    let mut path = folder.join(format!("{stem}.md"));
    // No slug that errbook derives has an underscore, so no other new record wants these names.
    for number in 2.. {
        match atomic::create(&path, text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            // A power cut can leave a new file empty. It holds nothing to lose.
            Err(_) if fs::symlink_metadata(&path).is_ok_and(|file| file.is_file() && file.len() == 0) => {
                atomic::replace(&path, text.as_bytes())?;
                break;
            }
            Err(_) => path.set_file_name(format!("{stem}_{number}.md")),
            Ok(()) => break,
        }
    }
    Ok(path)
}

fn text(fields: &[Field]) -> String {
    let (mut front_matter, mut source, mut extension) = (String::new(), String::new(), "");
    for (name, value) in fields {
        if let ("filePath", FieldValue::Text(path)) = (*name, value) {
            extension =
                path.rsplit('.').next().filter(|end| end.chars().all(char::is_alphanumeric)).unwrap_or("");
        }
        match value {
            FieldValue::Text(code) if *name == SOURCE_FIELD => {
                source = format!("\n{}\n", fenced(code, extension))
            }
            _ => front_matter.extend(value.toml().map(|literal| format!("{name} = {literal}\n"))),
        }
    }
    let prose: String = PROSE_HEADINGS.iter().flat_map(|heading| ["## ", heading, "\n\n"]).collect();
    format!("+++\n{front_matter}+++\n\n{prose}## Source\n{source}")
}

fn safe_name(name: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let name: String =
        name.to_lowercase().chars().take(100).map(|c| if is_safe(c) { c } else { '_' }).collect();
    let is_port =
        matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    if is_port || RESERVED.contains(&&*name) { name + "_" } else { name }
}
