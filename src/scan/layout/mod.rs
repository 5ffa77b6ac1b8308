//! Infers which files a project does not ship, or did not write, from its manifests, its licences and the shape of
//! its tree. `skip` has the rules that go by one path alone.
//!
//! No evidence here is certain, so a rule only ever leaves out a small part of the code, and a scan names that part.
//! Folders end with `/`, and the root is empty.

pub mod copied;
mod go;
mod holders;
mod manifest;
mod programs;
mod rules;
mod strays;
mod tree;

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{extract, selection};
use crate::config::scan::ScanConfig;
use crate::model::language::Row;
use holders::Notice;
use tree::Tree;

/// How much of a manifest, a licence or a file without an extension is looked at.
pub const EVIDENCE_BYTES: usize = 256 << 10;

/// How much of the start of a file of code is looked at.
const HEAD_BYTES: usize = 4096;

/// Gives so many bytes of the start of a file, as text.
type Head<'a> = &'a (dyn Fn(&str, usize) -> Option<String> + Sync);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Upkeep,
    Unpublished,
    Copied,
}

/// Why a file is left out, and the folder that this holds for, or else the file's own path.
#[derive(Clone, Copy)]
pub struct Verdict<'a> {
    pub reason: Reason,
    pub place: &'a str,
}

impl Verdict<'_> {
    /// Whether `include` brings back the file at `path`. `src/**` asks for all own code in `src`, but for no copies.
    pub fn is_overruled(&self, config: &ScanConfig, path: &str) -> bool {
        let is_asked_for = |name: &str| selection::is_asked_for(config, name);
        match self.reason {
            Reason::Copied => is_asked_for(path) || is_asked_for(self.place.trim_end_matches('/')),
            _ => path.split('/').any(is_asked_for),
        }
    }
}

/// Whether the file tells about others, so that [`left_out`] needs it even if a scan does not read it.
pub fn is_evidence(path: &str) -> bool {
    manifest::family_of(path).is_some()
        || tree::licence_subject(path).is_some()
        || programs::is_build_file(path)
}

/// The verdicts on those of `paths` that are left out. `project` is the repository's name.
/// `read` is asked only for evidence, for files without an extension, and for the sources of a few programs.
pub fn left_out<'a>(
    paths: &[&'a str],
    project: &str,
    read: &mut dyn FnMut(&str) -> Option<String>,
) -> BTreeMap<&'a str, Verdict<'a>> {
    let tree = Tree::new(paths, project, read);
    let folders =
        tree.folders().into_iter().filter_map(|place| Some((place, rules::of_folder(&tree, place)?)));
    let folders: BTreeMap<_, _> = folders.collect();
    let mut strays = strays::find(&tree);
    strays.extend(programs::uninstalled(&tree, paths, read));
    let verdict = |path: &'a str| {
        let whole =
            tree::folders_above(path).find_map(|place| Some(Verdict { reason: *folders.get(place)?, place }));
        whole.or_else(|| Some(Verdict { reason: Reason::Upkeep, place: strays.get(path)? }))
    };
    paths.iter().filter_map(|path| Some((*path, verdict(path)?))).collect()
}

/// The verdicts that need the top of every file of code, which is too much to read for each old release.
/// `importers` are the files of Go that may be compiled into the product, whether a scan reads them or not.
pub fn left_out_by_heads<'a>(
    paths: &[&'a str],
    importers: &[&'a str],
    project: &str,
    head: Head,
) -> BTreeMap<&'a str, Verdict<'a>> {
    let read = paths.par_iter().filter(|path| extract::can_read(path)).filter_map(|&path| {
        let text = head(path, HEAD_BYTES)?;
        let notice =
            (!Row::of_path(path).family.is_empty()).then(|| (path, Notice::read(path, &text, project)));
        Some((copied::verdict(path, project, |_| Some(text)).map(|it| it.place), notice))
    });
    let (stated, notices): (Vec<_>, Vec<_>) = read.unzip();
    let licences = paths.iter().filter(|path| !path.contains('/') && tree::licence_subject(path).is_some());
    let licences: Vec<_> = licences.filter_map(|path| head(path, HEAD_BYTES)).collect();
    let signed =
        holders::copies(&Vec::from_iter(notices.into_iter().flatten()), &licences.join("\n"), project);
    let copies = stated.into_iter().flatten().chain(signed).map(|place| (Reason::Copied, place));
    let unshipped = go::unshipped(importers, head).into_iter().map(|place| (Reason::Upkeep, place));
    unshipped.chain(copies).map(|(reason, place)| (place, Verdict { reason, place })).collect()
}

fn stem(name: &str) -> &str {
    name.split(['.', '/']).next().unwrap_or(name)
}

/// Letters and digits in lower case, so that `SSH.NET` and `ssh-net` are one name.
fn squashed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
