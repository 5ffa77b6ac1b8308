//! Lists the files of a folder of docs, and keeps links from leading out of the project.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::document::Document;
use super::evidence;
use super::problem::DocsProblem;
use crate::config::catalogue::CatalogueConfig;
use crate::diagnostic::{Diagnostic, Location};
use crate::records::catalogue::{CatalogueProblem, Reading, decode, problem_in, read_bytes};

/// A file that cannot be read is accounted for in `reading`.
pub fn read(config: &CatalogueConfig, reading: &mut Reading) -> Result<Vec<Document>, Diagnostic> {
    let (root, project) = (&config.path, project_of(&config.path));
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', '_']);
    let mut documents = Vec::new();
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_shown(entry)) {
        let entry = entry
            .map_err(|cause| problem_in(root, CatalogueProblem::Unreadable { cause: cause.to_string() }))?;
        let path = entry.path();
        if entry.depth() == 0 || entry.file_type().is_dir() {
            continue;
        }
        if let Some(problem) = link_problem(path, &project).filter(|_| is_document(path) || path.is_dir()) {
            reading.problems.push(Diagnostic::warning(problem).at(Location::whole(path)));
        } else if is_document(path) {
            match read_bytes(path).and_then(|bytes| decode(config, path, &bytes, &mut reading.problems)) {
                Ok(text) if has_extension(path, &["rst"]) => documents.push(Document::of_rst(path, &text)),
                Ok(text) => documents.push(Document::of_markdown(path, &text)),
                Err(problem) => reading.problems.push(problem),
            }
        } else if has_extension(path, &["adoc", "html", "txt"])
            && evidence::is_code(&path.file_stem().unwrap_or_default().to_string_lossy())
        {
            reading.left_out.push(entry.file_name().to_string_lossy().into_owned());
            reading.missed += 1;
        }
    }
    Ok(documents)
}

/// The real path of the nearest folder around `catalogue` that has a config, is a checkout or is the current one.
/// Without any, the catalogue's own folder.
pub fn project_of(catalogue: &Path) -> PathBuf {
    let folder = if catalogue.is_dir() { catalogue } else { catalogue.parent().unwrap_or(catalogue) };
    let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_owned());
    let (folder, current) = (real(folder), real(Path::new(".")));
    let is_project = |folder: &&Path| {
        *folder == current || [crate::config::FILE_NAME, ".git"].iter().any(|name| folder.join(name).exists())
    };
    folder.ancestors().find(is_project).unwrap_or(&folder).to_owned()
}

/// A link that someone commits must not publish a file of the machine that builds the site, nor the project's `.env`.
pub fn link_problem(path: &Path, project: &Path) -> Option<DocsProblem> {
    let is_inside = |target: PathBuf| target.starts_with(project) && target.is_file() && is_document(&target);
    (path.is_symlink() && !path.canonicalize().is_ok_and(is_inside)).then_some(DocsProblem::LinkNotFollowed)
}

fn is_document(path: &Path) -> bool {
    has_extension(path, &["md", "mdx", "markdown", "rst"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}
