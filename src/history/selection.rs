//! Chooses the releases whose code is parsed, and says which they are.

use std::collections::BTreeSet;

use super::HistoryProblem;
use crate::diagnostic::{Diagnostic, Failure, printable};
use crate::releases::{Release, Releases};
use crate::scan::Checkout;
use crate::text::counted;

/// Of a series with more releases, only the last patch of each minor release is parsed.
const READ_ALL_UP_TO: usize = 12;

pub struct Selection {
    pub(super) releases: Releases,
    /// For each series, the indexes of those that are parsed.
    pub(super) to_read: Vec<Vec<usize>>,
    /// Whether a glob chose them.
    is_chosen: bool,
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
        let mut releases = Releases::of(git, &head.sha, &checkout.repo, None);
        let Some(glob) = glob else { return Ok(Self::usual(releases)) };
        let chosen = Releases::of(git, &head.sha, &checkout.repo, Some(glob));
        if chosen.series.is_empty() {
            let problem = Diagnostic::error(HistoryProblem::NoMatch { glob: glob.to_owned() });
            return Err(Failure::environment(problem.help("`git tag --list` shows the tags of this clone")));
        }
        let tags = |releases: &Releases| -> BTreeSet<_> {
            releases
                .series
                .iter()
                .flat_map(|series| &series.releases)
                .map(|release| release.tag.clone())
                .collect()
        };
        // The releases that the glob leaves out still have their say in when an error came and went.
        let chosen_tags = tags(&chosen);
        if !chosen_tags.is_subset(&tags(&releases)) {
            releases = chosen;
        }
        releases.pre_releases.clear();
        let to_read =
            |all: &[Release]| (0..all.len()).filter(|&index| chosen_tags.contains(&all[index].tag)).collect();
        let to_read = releases.series.iter().map(|series| to_read(&series.releases)).collect();
        Ok(Self { releases, to_read, is_chosen: true })
    }

    fn usual(mut releases: Releases) -> Self {
        let to_read = |all: &[Release]| {
            let is_last_patch =
                |index: usize| all.get(index + 1).is_none_or(|next| !next.is_patch_of(&all[index]));
            (0..all.len()).filter(|&index| all.len() <= READ_ALL_UP_TO || is_last_patch(index)).collect()
        };
        let to_read = releases.series.iter().map(|series| to_read(&series.releases)).collect();
        // Of many, the last pre-release stands for a version that never came out.
        let (own, early) =
            (releases.series.first().map_or(&[][..], |own| &own.releases), &mut releases.pre_releases);
        if own.len() + early.len() > READ_ALL_UP_TO {
            early.retain(|early| own.iter().all(|release| release.version != early.version));
            early.reverse();
            early.dedup_by(|one, other| one.version == other.version);
            early.reverse();
        }
        Self { releases, to_read, is_chosen: false }
    }

    /// The releases of a series that are parsed, and after them its pre-releases.
    pub(super) fn to_parse(&self, series: usize) -> impl Iterator<Item = &Release> {
        let all = &self.releases.series[series].releases;
        let early = self.releases.pre_releases.iter().filter(move |_| series == 0);
        self.to_read[series].iter().map(move |&index| &all[index]).chain(early)
    }

    /// A line for each series.
    pub fn describe(&self) -> Vec<String> {
        let series =
            self.releases.series.iter().zip(&self.to_read).filter(|(_, to_read)| !to_read.is_empty());
        let series = series.map(|(series, to_read)| {
            let all = &series.releases;
            let tags: Vec<_> = to_read.iter().map(|&index| &*all[index].tag).collect();
            let folder = series.folder.as_ref().map_or(String::new(), |folder| format!(" for {folder}/"));
            let patches = if tags.len() < all.len() && !self.is_chosen {
                ", the last patch of each minor release"
            } else {
                ""
            };
            format!(
                "Read {}{folder}{patches}: {}",
                counted(tags.len(), "release", "releases"),
                tags.join(" ")
            )
        });
        let early: Vec<_> = self.releases.pre_releases.iter().map(|release| &*release.tag).collect();
        let early = (!early.is_empty()).then(|| {
            format!("Read {}: {}", counted(early.len(), "pre-release", "pre-releases"), early.join(" "))
        });
        let left_out =
            Some(&self.releases.left_out).filter(|tags| !tags.is_empty() && !self.is_chosen).map(|tags| {
                format!("Left out tags like {}; --history=GLOB reads the tags that you name", tags.join(", "))
            });
        series.chain(early).chain(left_out).map(|line| printable(&line).into_owned()).collect()
    }
}
