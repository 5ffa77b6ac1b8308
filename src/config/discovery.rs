//! Finds the config of a reference that lives in a subfolder, for a command that is run above it.

use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::settings::MAX_FILE_BYTES;
use super::{ConfigProblem, FILE_NAME};
use crate::diagnostic::{Diagnostic, Failure, shown_path};
use crate::fs::{encoding, limited};
use crate::repo::git;

/// The config below the current folder whose `[scan] checkout` holds the current folder, if that is in a repository
/// and has no config of its own.
pub fn in_subfolder() -> Result<Option<PathBuf>, Failure> {
    // Below the root, a folder with records is a project of its own.
    let is_project = Path::new("records").exists() && !Path::new(".git").exists();
    if Path::new(FILE_NAME).exists() || is_project {
        return Ok(None);
    }
    let mut files: Vec<PathBuf> =
        git::files(Path::new("."), &format!("*/{FILE_NAME}")).into_iter().map(PathBuf::from).collect();
    files.retain(|file| is_for_current_folder(file));
    if files.len() > 1 {
        let files = files.iter().map(|file| shown_path(file)).collect::<Vec<_>>().join(", ");
        let problem = Diagnostic::error(ConfigProblem::SeveralProjects { files });
        return Err(Failure::environment(
            problem.help("name one with --config, or run errbook in its folder"),
        ));
    }
    Ok(files.pop())
}

/// A mistake elsewhere in the file does not hide it, so that the mistake is reported.
fn is_for_current_folder(file: &Path) -> bool {
    let checkout = || {
        let text = encoding::decode_unicode(file, &limited::read(file, MAX_FILE_BYTES).ok()?).ok()?;
        let (table, _errors) = DeTable::parse_recoverable(&text);
        let scan = table.get_ref().get("scan")?.get_ref().as_table()?;
        file.with_file_name(scan.get("checkout")?.get_ref().as_str()?.trim()).canonicalize().ok()
    };
    checkout().is_some_and(|checkout| {
        Path::new(".").canonicalize().is_ok_and(|current| current.starts_with(checkout))
    })
}
