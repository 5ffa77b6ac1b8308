//! Compares what the output folder holds with what the build is about to write, before anything is
//! touched.

use std::cell::LazyCell;
use std::fs::FileType;
use std::hash::BuildHasher;
use std::path::Path;

use foldhash::HashSet;
use foldhash::quality::RandomState;

use super::problem::{OutputProblem, unwritable};
use super::{file_list, walk};
use crate::diagnostic::Failure;
use crate::route::FILE_LIST;

/// Users often make this file themselves, and theirs does as well as ours.
const NO_JEKYLL: &str = ".nojekyll";

#[derive(Default)]
pub struct Plan {
    /// Files and folders of ours that must go before the new ones can be written.
    pub in_the_way: Vec<String>,
    /// Those of ours that the site no longer has. In both lists, a folder follows what it holds.
    pub stale: Vec<String>,
    /// A planned file that is the user's, and is left alone.
    pub users_own: Option<&'static str>,
}

/// Refuses a folder without a file list, unless it holds only what a fresh Pages branch would.
pub fn check_unused(folder: &Path) -> Result<(), Failure> {
    const HARMLESS: [&str; 13] = [
        ".git",
        ".ds_store",
        ".domains",
        NO_JEKYLL,
        ".well-known",
        ".keep",
        "cname",
        "readme",
        "license",
        "licence",
        "thumbs.db",
        "desktop.ini",
        "lost+found",
    ];
    let mut others = Vec::new();
    for entry in folder.read_dir().map_err(unwritable(folder))? {
        let name = entry.map_err(unwritable(folder))?.file_name().to_string_lossy().into_owned();
        let lower = name.to_lowercase();
        if !name.starts_with(file_list::NEXT_NAME)
            && !HARMLESS.iter().any(|harmless| lower.starts_with(harmless))
        {
            others.push(name);
        }
    }
    others.into_iter().min().map_or(Ok(()), |example| {
        let problem = OutputProblem::Foreign { folder: folder.to_owned(), example };
        Err(problem.failure("name a new or empty folder with --output-dir"))
    })
}

/// `owned` and `planned` are sorted paths from `folder`.
pub fn plan(folder: &Path, owned: &[&str], planned: &[&str]) -> Result<Plan, Failure> {
    plan_as_spelled(folder, owned, planned).or_else(|_| {
        let on_disk = spelled_as_on_disk(folder, owned)?;
        plan_as_spelled(folder, &on_disk.iter().map(String::as_str).collect::<Vec<_>>(), planned)
    })
}

/// Where letter case is ignored, a file that was written as `acme/x` into the folder `Acme` is found as `Acme/x`.
/// It is ours if the list names it in another case, and no file is spelled as the list has it.
fn spelled_as_on_disk(folder: &Path, owned: &[&str]) -> Result<Vec<String>, Failure> {
    let files = walk::entries(folder, &|_, kind| kind.is_file()).map_err(unwritable(folder))?;
    let files: HashSet<String> = files.into_iter().map(|(path, _)| path).collect();
    let absent: HashSet<String> =
        owned.iter().filter(|path| !files.contains(**path)).map(|path| path.to_lowercase()).collect();
    let respelled = files.into_iter().filter(|path| absent.contains(&path.to_lowercase()));
    let mut on_disk: Vec<String> = owned.iter().map(|path| (*path).to_owned()).chain(respelled).collect();
    on_disk.sort_unstable();
    Ok(on_disk)
}

fn plan_as_spelled(folder: &Path, owned: &[&str], planned: &[&str]) -> Result<Plan, Failure> {
    let is_planned = |path: &str| planned.binary_search(&path).is_ok();
    let is_owned = |path: &str| owned.binary_search(&path).is_ok();
    let planned_paths = LazyCell::new(|| PathSet::new(planned.iter().copied()));
    let retired = PathSet::new(owned.iter().copied().filter(|path| !is_planned(path)));
    let needs_a_look = |path: &str, kind: FileType| match kind.is_dir() {
        true => retired.has_folder(path) || is_planned(path),
        false => !(kind.is_file() && is_owned(path) && is_planned(path)),
    };

    // Unless such a folder goes first, a file system that ignores case keeps its old spelling.
    let changes_case = |path: &str| {
        let prefix = format!("{path}/");
        let next = planned.get(planned.partition_point(|other| *other < prefix.as_str()));
        !next.is_some_and(|next| next.starts_with(&prefix)) && planned_paths.has_folder(path)
    };

    let mut plan = Plan::default();
    for (path, kind) in walk::entries(folder, &needs_a_look).map_err(unwritable(folder))? {
        if kind.is_dir() {
            if !retired.has_folder(&path) {
                return Err(in_the_way(&folder.join(path)));
            }
            let must_go_first = planned_paths.has_file(&path) || changes_case(&path);
            if must_go_first { &mut plan.in_the_way } else { &mut plan.stale }.push(path);
        } else if is_owned(&path) || path.starts_with(file_list::NEXT_NAME) {
            let must_go_first =
                path.starts_with(file_list::NEXT_NAME) || planned_paths.collides_with_file(&path);
            if must_go_first { &mut plan.in_the_way } else { &mut plan.stale }.push(path);
        } else if path == NO_JEKYLL {
            plan.users_own = Some(NO_JEKYLL);
        } else if path != FILE_LIST && planned_paths.collides_with_file(&path) {
            return Err(in_the_way(&folder.join(path)));
        }
    }
    Ok(plan)
}

fn in_the_way(path: &Path) -> Failure {
    let problem = OutputProblem::InTheWay { path: path.to_owned() };
    problem.failure(
        "move it away; a file that is to replace one of errbook's belongs in the config's `static_dir`",
    )
}

/// The files of a list and the folders above them. Letter case is ignored, as macOS and Windows
/// ignore it, and only hashes are held, as a large site has hundreds of thousands.
#[derive(Default)]
struct PathSet {
    hasher: RandomState,
    files: HashSet<u64>,
    folders: HashSet<u64>,
}

impl PathSet {
    fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut set = Self::default();
        for path in paths {
            set.files.insert(set.hash(path));
            for folder in folders_above(path) {
                if !set.folders.insert(set.hash(folder)) {
                    break;
                }
            }
        }
        set
    }

    fn hash(&self, path: &str) -> u64 {
        self.hasher.hash_one(path.to_lowercase())
    }

    fn has_file(&self, path: &str) -> bool {
        self.files.contains(&self.hash(path))
    }

    fn has_folder(&self, path: &str) -> bool {
        !self.folders.is_empty() && self.folders.contains(&self.hash(path))
    }

    /// Whether a file or symlink at `path` would stand where these files or their folders belong.
    fn collides_with_file(&self, path: &str) -> bool {
        self.has_file(path)
            || self.has_folder(path)
            || folders_above(path).any(|folder| self.has_file(folder))
    }
}

/// From the nearest to the outermost.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash])
}
