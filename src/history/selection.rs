//! Chooses the releases whose code is parsed, and says which they are.

use super::HistoryProblem;
use crate::diagnostic::{Diagnostic, Failure, printable};
use crate::releases::{Release, Releases};
use crate::scan::Checkout;
use crate::text::counted;

/// Of a series with more releases, only the last patch of each minor release is read.
const READ_ALL_UP_TO: usize = 12;

pub struct Selection {
    pub(super) releases: Releases,
    /// For each series, the indexes of those that are parsed.
    pub(super) to_read: Vec<Vec<usize>>,
}

impl Selection {
    /// The tags that fit `glob`, or else those that look like releases.
    pub fn new(checkout: &Checkout, glob: Option<&str>) -> Result<Self, Failure> {
        let (Some(git), Some(head)) = (&checkout.git, &checkout.commit) else {
            let problem = Diagnostic::error(HistoryProblem::NoCommits);
            return Err(Failure::environment(
                problem.help("scan a clone of the library, or leave out --history"),
            ));
        };
        let releases = Releases::of(git, &head.sha, &checkout.repo, glob);
        if let Some(glob) = glob.filter(|_| releases.series.is_empty()) {
            let problem = Diagnostic::error(HistoryProblem::NoMatch { glob: glob.to_owned() });
            return Err(Failure::environment(problem.help("`git tag --list` shows the tags of this clone")));
        }
        let to_read = |all: &[Release]| {
            let reads_all = glob.is_some() || all.len() <= READ_ALL_UP_TO;
            let is_last_patch =
                |index: usize| all.get(index + 1).is_none_or(|next| !next.is_patch_of(&all[index]));
            (0..all.len()).filter(|&index| reads_all || is_last_patch(index)).collect()
        };
        let to_read = releases.series.iter().map(|series| to_read(&series.releases)).collect();
        Ok(Self { releases, to_read })
    }

    /// A line for each series.
    pub fn describe(&self) -> Vec<String> {
        let series = self.releases.series.iter().zip(&self.to_read).map(|(series, to_read)| {
            let all = &series.releases;
            let tags: Vec<_> = to_read.iter().map(|&index| &*all[index].tag).collect();
            let folder = series.folder.as_ref().map_or(String::new(), |folder| format!(" for {folder}/"));
            let patches = if tags.len() < all.len() { ", the last patch of each minor release" } else { "" };
            format!(
                "Read {}{folder}{patches}: {}",
                counted(tags.len(), "release", "releases"),
                tags.join(" ")
            )
        });
        let left_out = Some(&self.releases.left_out).filter(|tags| !tags.is_empty()).map(|tags| {
            format!("Left out tags like {}; --history=GLOB reads the tags that you name", tags.join(", "))
        });
        series.chain(left_out).map(|line| printable(&line).into_owned()).collect()
    }
}
