//! Tells which error has taken the place of one that is gone.

use std::collections::BTreeMap;

use super::code_errors::CodeError;
use super::file::IndexedFile;
use super::rewording;
use super::target::Target;

/// Half of the words in common are enough, and so are fewer in the same function and like code.
const LIKELY_SCORE: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct Successor<'a> {
    pub error: &'a CodeError,
    /// It is the same error in other words. Otherwise it is only likely to be raised in its place.
    pub is_sure: bool,
}

/// For each of `targets`, its successor among `candidates`.
pub fn find<'a>(targets: &[&Target], candidates: &[&'a CodeError]) -> Vec<Option<Successor<'a>>> {
    let mut successors = vec![None; targets.len()];
    if targets.is_empty() || candidates.is_empty() {
        return successors;
    }
    let sites: Vec<_> =
        candidates.iter().flat_map(|&error| error.sites().map(move |site| (error, site))).collect();
    let files: BTreeMap<_, _> =
        sites.iter().map(|(_, (source, _))| (&source.path, IndexedFile::new((*source).clone()))).collect();
    let places: Vec<_> = sites.iter().map(|(_, (source, site))| (&files[&source.path], *site)).collect();
    for pair in rewording::assign(targets, &places) {
        if pair.is_sure || pair.score >= LIKELY_SCORE {
            successors[pair.target] = Some(Successor { error: sites[pair.place].0, is_sure: pair.is_sure });
        }
    }
    successors
}
