//! The facts of a project's tree that the rules ask for: its code, its packages and its licences.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::manifest::Manifest;
use super::{squashed, stem};
use crate::model::language::Row;
use crate::scan::extract::may_be_script;
use crate::scan::names::words;
use crate::text::is_among;

/// How the name of a program ends that is made for users.
const PROGRAM_ENDINGS: &str =
    "api app cli console daemon desktop gui host launcher server service shell tool tools web worker";

pub struct Code<'a> {
    pub path: &'a str,
    /// The family of its language, or the language's name if it has none.
    pub family: &'static str,
}

impl Code<'_> {
    pub fn is_header(&self) -> bool {
        self.family == "c" && self.path.rsplit('.').next().is_some_and(|end| end.starts_with('h'))
    }
}

pub struct Tree<'a> {
    /// Sorted by path.
    pub code: Vec<Code<'a>>,
    /// By folder. Only those with code in or below it.
    pub packages: BTreeMap<&'a str, Vec<Manifest>>,
    /// How many files of code each package has in the family of its manifest, without those of inner packages.
    sizes: BTreeMap<(&'a str, &'static str), usize>,
    /// The folders with a licence that is not the project's.
    pub licensed_apart: BTreeSet<&'a str>,
    /// What the licences at the root are for, squashed: `zlib` for `LICENSE.zlib.txt`.
    pub licensed_names: BTreeSet<String>,
    /// Squashed.
    project: String,
}

impl<'a> Tree<'a> {
    pub fn new(paths: &[&'a str], project: &str, read: &mut dyn FnMut(&str) -> Option<String>) -> Self {
        let (evidence, others): (Vec<&str>, Vec<&str>) =
            paths.iter().partition(|path| super::is_evidence(path));
        let mut rows = HashMap::default();
        let code = others.into_iter().filter_map(|path| {
            let row = match may_be_script(path) {
                true => Row::of_script(&read(path)?),
                false => {
                    *rows.entry(path.rsplit('.').next()?).or_insert_with_key(|end| Row::with_extension(end))
                }
            }?;
            Some(Code { path, family: if row.family.is_empty() { row.name } else { row.family } })
        });
        let mut tree = Self {
            code: code.collect(),
            packages: BTreeMap::new(),
            sizes: BTreeMap::new(),
            licensed_apart: BTreeSet::new(),
            licensed_names: BTreeSet::new(),
            project: squashed(project),
        };
        tree.code.sort_by_key(|code| code.path);

        let mut licences = Vec::new();
        for path in evidence.into_iter().filter(|path| !super::programs::is_build_file(path)) {
            let folder = parent(path);
            if tree.code_in(folder).is_empty() {
                continue;
            }
            let Some(text) = read(path) else { continue };
            match licence_subject(path) {
                Some(subject) if folder.is_empty() && !subject.is_empty() => {
                    tree.licensed_names.insert(squashed(subject));
                    licences.push((folder, terms(&text)));
                }
                Some(_) => licences.push((folder, terms(&text))),
                None => {
                    if let Some(manifest) = Manifest::read(path, text) {
                        tree.packages.entry(folder).or_default().push(manifest);
                    }
                }
            }
        }
        let mut sizes = BTreeMap::new();
        for package in tree.code.iter().filter_map(|code| Some((tree.package_of(code)?, code.family))) {
            *sizes.entry(package).or_default() += 1;
        }
        tree.sizes = sizes;
        let (own, others): (Vec<_>, Vec<_>) = licences.into_iter().partition(|(folder, _)| folder.is_empty());
        let is_apart = |terms: &String| !own.is_empty() && own.iter().all(|(_, own)| own != terms);
        tree.licensed_apart =
            others.iter().filter(|(_, terms)| is_apart(terms)).map(|(folder, _)| *folder).collect();
        tree
    }

    /// All that have code in or below them, but for the root.
    pub fn folders(&self) -> BTreeSet<&'a str> {
        let parents: BTreeSet<_> = self.code.iter().map(|code| parent(code.path)).collect();
        parents.into_iter().flat_map(folders_above).filter(|folder| !folder.is_empty()).collect()
    }

    pub fn code_in(&self, folder: &str) -> &[Code<'a>] {
        let rest = &self.code[self.code.partition_point(|code| code.path < folder)..];
        &rest[..rest.partition_point(|code| code.path.starts_with(folder))]
    }

    pub fn has(&self, path: &str) -> bool {
        self.code.binary_search_by_key(&path, |code| code.path).is_ok()
    }

    /// Whether the folder has at most one in `parts` of the project's files of code.
    pub fn is_within_share(&self, folder: &str, parts: usize) -> bool {
        self.code_in(folder).len() * parts <= self.code.len()
    }

    /// Whether most files of code are in packages of which `holds` is true, given their folder and family.
    pub fn is_mostly_in(&self, holds: impl Fn(&str, &str) -> bool) -> bool {
        let sizes = self.sizes.iter().filter(|((package, family), _)| holds(package, family));
        sizes.map(|(_, size)| size).sum::<usize>() * 2 > self.code.len()
    }

    pub fn manifests(&self, folder: &str) -> &[Manifest] {
        self.packages.get(folder).map_or(&[], Vec::as_slice)
    }

    /// The nearest folder above the file with a manifest for its language.
    pub fn package_of(&self, code: &Code<'a>) -> Option<&'a str> {
        let has_manifest = |folder: &&str| self.manifests(folder).iter().any(|own| own.family == code.family);
        folders_above(code.path).rev().find(has_manifest)
    }

    /// Whether the project's name has `word`: tests are what `testcontainers` ships.
    pub fn is_about(&self, word: &str) -> bool {
        self.project.contains(&squashed(word))
    }

    /// Whether `name` is the project's own.
    pub fn is_called(&self, name: &str) -> bool {
        squashed(name) == self.project
    }

    /// Whether a program's name says that it is for users, who may well get it in a way that no manifest shows.
    pub fn is_product(&self, program: &str) -> bool {
        let name = squashed(program);
        self.is_called(program) || PROGRAM_ENDINGS.split(' ').any(|ending| name.ends_with(ending))
    }

    /// As `git-bisect.sh` is in `git`, and `redis/` in `redis-py`.
    pub fn is_named_after_project(&self, name: &str) -> bool {
        words(stem(name)).next().is_some_and(|word| word.len() > 2 && self.is_about(word))
    }
}

/// From the root down. A folder is among those above itself.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    std::iter::once("").chain(path.match_indices('/').map(|(at, _)| &path[..=at]))
}

pub fn parent(path: &str) -> &str {
    &path[..path.trim_end_matches('/').rfind('/').map_or(0, |at| at + 1)]
}

pub fn name(path: &str) -> &str {
    path[parent(path).len()..].trim_end_matches('/')
}

/// For a licence file, what its name adds: nothing in `LICENSE.md`, and `zlib` in `LICENSE.zlib.txt`.
pub fn licence_subject(path: &str) -> Option<&str> {
    let name = name(path);
    let name = name.strip_suffix(".txt").or_else(|| name.strip_suffix(".md")).unwrap_or(name);
    let (kind, subject) = name.split_once(['.', '-', '_']).unwrap_or((name, ""));
    // `license.go` and `License.java` are code.
    let is_capitals = || subject.is_empty() || !kind.contains(char::is_lowercase);
    (is_among(kind, "license licence copying copyright") && is_capitals()).then_some(subject)
}

/// A licence without its years, which copies of it seldom keep up with.
fn terms(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).collect()
}
