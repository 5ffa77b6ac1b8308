//! A folder of data files that each list some of the errors, such as a sheet for each HTTP status.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::WalkDir;

use super::{Outcome, Reading, evidence, limits, not_a_list, read_file};
use crate::config::catalogue::{CatalogueConfig, CatalogueFormat};
use crate::diagnostic::Diagnostic;

/// All files below `folder` but the hidden ones, if some hold data and no other docs than a README stand beside them.
pub fn files(folder: &Path) -> Option<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', '_']);
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_shown(entry)) {
        let entry = entry.ok()?;
        let is_readme = entry.depth() == 1 && entry.path().file_stem()?.eq_ignore_ascii_case("readme");
        if is_docs(entry.path()) == Some(true) && !is_readme {
            return None;
        }
        files.extend((entry.depth() > 0 && !entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    files.iter().any(|file| is_docs(file) == Some(false)).then_some(files)
}

/// `None` for a file in no format that is read.
fn is_docs(file: &Path) -> Option<bool> {
    let format = CatalogueFormat::parse(file.extension()?.to_str()?)?;
    Some(matches!(format, CatalogueFormat::Markdown | CatalogueFormat::Rst))
}

pub fn read(config: &CatalogueConfig, files: Vec<PathBuf>, notes: &mut Vec<Diagnostic>) -> Outcome {
    limits::check_folder(&config.path, &files)?;
    let mut all = Reading { shape: "a folder of files that each list errors".into(), ..Reading::default() };
    let (mut keys, mut repeated) = (HashSet::default(), 0);
    for path in files {
        if is_docs(&path) != Some(false) || path.is_symlink() {
            all.left_out.push(path.strip_prefix(&config.path).unwrap_or(&path).display().to_string());
            continue;
        }
        let file = CatalogueConfig { path, ..config.clone() };
        let part = read_file(&file, if evidence::is_vouched(config) { config } else { &file }, notes)
            .map_err(|problem| problem.help(format!("this is about {}", file.path.display())))?;
        let own: HashSet<String> = part.rows.iter().filter_map(|row| row.key()).map(str::to_owned).collect();
        repeated += own.into_iter().filter(|key| !keys.insert(key.clone())).count();
        all.add(part);
        limits::check_entries(&config.path, all.rows.len())?;
    }
    if 4 * repeated > keys.len() {
        let reason = "its files have the same keys, as translations or versions do";
        return Err(not_a_list(&config.path, reason).help("name one of the files"));
    }
    Ok(all)
}
