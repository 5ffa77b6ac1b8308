//! Infers which files a project does not ship, or did not write, from its manifests, its licences and the shape of
//! its tree. `skip` has the rules that go by one path alone.
//!
//! No evidence here is certain, so a rule only ever leaves out a small part of the code, and a scan names that part.
//! Folders end with `/`, and the root is empty.

pub mod copied;
mod manifest;
mod rules;
mod tree;

use std::collections::BTreeMap;

use super::selection;
use crate::config::scan::ScanConfig;
use tree::Tree;

/// How much of a manifest, a licence or a file without an extension is looked at.
pub const EVIDENCE_BYTES: usize = 256 << 10;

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
    manifest::family_of(path).is_some() || tree::licence_subject(path).is_some()
}

/// The verdicts on those of `paths` that are left out. `project` is the repository's name.
/// `read` is asked only for manifests, licences and files without an extension.
pub fn left_out<'a>(
    paths: &[&'a str],
    project: &str,
    read: &mut dyn FnMut(&str) -> Option<String>,
) -> BTreeMap<&'a str, Verdict<'a>> {
    let tree = Tree::new(paths, project, read);
    let folders =
        tree.folders().into_iter().filter_map(|place| Some((place, rules::of_folder(&tree, place)?)));
    let folders: BTreeMap<_, _> = folders.collect();
    let strays = rules::strays(&tree);
    let verdict = |path: &'a str| {
        let whole =
            tree::folders_above(path).find_map(|place| Some(Verdict { reason: *folders.get(place)?, place }));
        whole.or_else(|| Some(Verdict { reason: Reason::Upkeep, place: strays.get(path)? }))
    };
    paths.iter().filter_map(|path| Some((*path, verdict(path)?))).collect()
}

fn stem(name: &str) -> &str {
    name.split(['.', '/']).next().unwrap_or(name)
}

/// Letters and digits in lower case, so that `SSH.NET` and `ssh-net` are one name.
fn squashed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
