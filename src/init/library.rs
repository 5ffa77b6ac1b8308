//! What the repository around a new project holds for it: a name, code to scan, and error docs.

use std::collections::BTreeMap;
use std::path::Path;

use super::repository::Repository;
use crate::model::language::Row;
use crate::records::catalogue;
use crate::repo::remote::Remote;
use crate::text::is_among;

/// A word of the name of a file or folder that may list errors.
const TOPICS: &str = "error errors errcodes errorcodes errno exceptions diagnostics troubleshooting";
const DOCS_EXTENSIONS: &str = "md mdx rst";
const DATA_EXTENSIONS: &str = "json yaml yml toml csv tsv";
/// Folders whose lists of errors are not the library's own, or not today's.
const FOREIGN_FOLDERS: &str = "test tests testdata testing fixtures snapshots spec specs e2e example examples samples \
    demo bench benchmarks vendor vendored third party thirdparty deps external modules versioned archive blog rfcs";
/// With fewer, a guide to error handling could pass for a list.
const MIN_ERRORS: usize = 5;

#[derive(Default)]
pub struct Library {
    pub remote: Option<Remote>,
    /// The way from the project to the repository's root, if there is code in it.
    pub checkout: Option<String>,
    pub catalogues: Vec<Catalogue>,
}

pub struct Catalogue {
    /// From the project's folder.
    pub path: String,
    pub errors: usize,
    /// Another has the same name, so this may be its translation or an older version.
    pub is_doubtful: bool,
}

impl Library {
    /// `inside` leads from the root of the repository to the project.
    pub fn find(repository: &Repository, inside: &Path) -> Self {
        if repository.files.is_empty() {
            return Self::default();
        }
        let is_source = |path: &String| Row::with_extension(extension(path)).is_some();
        let root = if inside.as_os_str().is_empty() { ".".to_owned() } else { way(inside, "") };
        Self {
            remote: Remote::of(&repository.root),
            checkout: repository.files.iter().any(is_source).then_some(root),
            catalogues: catalogues(repository, inside),
        }
    }

    /// As the config's `repo` has it: an address also says where the library lives.
    pub fn name_or_address(&self) -> Option<&str> {
        self.remote.as_ref().map(|remote| remote.page_elsewhere.as_deref().unwrap_or(remote.repo.as_str()))
    }
}

fn catalogues(repository: &Repository, project: &Path) -> Vec<Catalogue> {
    let mut candidates: Vec<&str> = Vec::new();
    for path in &repository.files {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_hidden = path.split('/').any(|name| name.starts_with('.'));
        let is_docs = is_among(extension(path), DOCS_EXTENSIONS);
        if is_hidden
            || has_word(folder, FOREIGN_FOLDERS)
            || Path::new(path).starts_with(project.join("records"))
        {
            continue;
        }
        // Generated API docs have a folder `errors` too, with nothing but its index directly in it.
        let is_page = is_docs && !is_among(stem(path), "readme index");
        if is_page && has_word(stem(folder), TOPICS) && !project.starts_with(folder) {
            candidates.push(folder);
        }
        if (is_docs || is_among(extension(path), DATA_EXTENSIONS)) && has_word(stem(path), TOPICS) {
            candidates.push(path);
        }
    }
    // A folder comes before what is in it.
    candidates.sort_unstable();
    candidates.dedup();
    let mut found: BTreeMap<&str, usize> = BTreeMap::new();
    for path in candidates {
        if !found.keys().any(|folder| Path::new(path).starts_with(folder)) {
            let errors = catalogue::recognise(&repository.root.join(path));
            found.extend(errors.filter(|errors| *errors >= MIN_ERRORS).map(|errors| (path, errors)));
        }
    }
    // Of `docs/errors.md`, `docs/errors.de.md` and `docs/de/errors.md`, the first is the original.
    let rank = |path: &str| (path.matches(['/', '.']).count(), !has_word(path, "en"));
    let is_doubtful = |path: &str| {
        let is_namesake = |other: &str| other != path && stem(other).eq_ignore_ascii_case(stem(path));
        found.keys().any(|other| is_namesake(other) && rank(other) <= rank(path))
    };
    let catalogue = |(path, errors): (&&str, &usize)| Catalogue {
        path: way(project, path),
        errors: *errors,
        is_doubtful: is_doubtful(path),
    };
    found.iter().map(catalogue).collect()
}

/// The way from the folder `from` to `to`. Both start at the repository's root.
fn way(from: &Path, to: &str) -> String {
    let to: Vec<&str> = to.split('/').filter(|name| !name.is_empty()).collect();
    let shared = from.iter().zip(&to).take_while(|(one, other)| *one == **other).count();
    let up = from.iter().skip(shared).map(|_| "..");
    up.chain(to[shared..].iter().copied()).collect::<Vec<_>>().join("/")
}

pub fn extension(path: &str) -> &str {
    Path::new(path).extension().and_then(|extension| extension.to_str()).unwrap_or("")
}

/// The last name in `path`, up to its first dot.
pub fn stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(path)
}

fn has_word(text: &str, list: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(word, list))
}
