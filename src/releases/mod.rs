//! A library's releases, as its git tags tell them.
//!
//! 1. `tag_name` reads each tag as a series and a version, and sets pre-releases aside.
//! 2. One series is the library's own. Another counts for the folder that has its name, as `python-v0.21.0`
//!    does for `python/`.
//! 3. `sightings` looks for messages in the `shipped` code of each release, and `dating` says what follows.

mod dating;
mod former_messages;
mod shipped;
mod sightings;
mod tag_name;

use std::collections::{BTreeMap, BTreeSet};

pub use dating::Bound;
pub use former_messages::add_former_messages;
pub use shipped::ShippedFiles;
pub use sightings::{Sightings, Sought};

use crate::model::{CodeFacts, Date, History, Repo};
use crate::repo::checkout::{Commit, Git};
use crate::repo::objects::Tag;
use crate::scan::Checkout;
use tag_name::{Kind, TagName};

/// Stands for a release where a change is in none yet.
pub const UNRELEASED: &str = "unreleased";

/// Words of a tag that name no part of a library.
const GENERAL_WORDS: [&str; 9] = ["release", "releases", "rel", "version", "ver", "tag", "r", "v", "stable"];

/// How deep the folder of a series may lie, as `packages/plugins/NAME` does.
const MAX_FOLDER_DEPTH: usize = 3;

#[derive(Clone)]
pub struct Release {
    /// As records state it.
    pub name: String,
    pub tag: String,
    pub commit: String,
    time: i64,
    pub version: Vec<u64>,
}

impl Release {
    pub fn to_commit(&self) -> Commit {
        let date =
            jiff::Timestamp::from_second(self.time).ok().and_then(|time| Date::parse(&time.to_string()));
        Commit { sha: self.commit.clone(), date }
    }

    pub fn is_patch_of(&self, other: &Self) -> bool {
        self.version.len().max(other.version.len()) > 2 && self.version.get(..2) == other.version.get(..2)
    }
}

/// The name of the release at `index`. What comes after the last release is unreleased.
pub fn name_at(releases: &[Release], index: usize) -> String {
    releases.get(index).map_or(UNRELEASED, |release| &release.name).to_owned()
}

/// The reverse of [`name_at`].
pub fn index_of(releases: &[Release], name: &str) -> Option<usize> {
    releases
        .iter()
        .position(|release| release.name == name)
        .or((name == UNRELEASED).then_some(releases.len()))
}

/// The files in which the text of an error in `path` is known to stand.
pub fn paths<'a>(path: &'a str, facts: &'a CodeFacts) -> impl Iterator<Item = &'a str> {
    std::iter::once(path).chain(facts.locations.iter().map(|other| &*other.file_path))
}

pub struct Series {
    /// Nothing for the library's own series, which counts for all files that no other has.
    pub folder: Option<String>,
    /// The oldest first.
    pub releases: Vec<Release>,
}

#[derive(Default)]
pub struct Releases {
    /// The library's own comes first. Empty if there is no release.
    pub series: Vec<Series>,
    /// A tag of each series that is neither the library's own nor a folder's.
    pub left_out: Vec<String>,
    /// Of the library's own series, the oldest first.
    pub pre_releases: Vec<Release>,
    /// The clone lacks the start of the history, and so perhaps earlier releases.
    pub is_shallow: bool,
}

impl Releases {
    /// None if `checkout` has no commit.
    pub fn of_checkout(checkout: &Checkout) -> Self {
        let head = checkout.git.as_ref().zip(checkout.commit.as_ref());
        head.map(|(git, head)| Self::of(git, &head.sha, &checkout.repo, None)).unwrap_or_default()
    }

    /// The releases up to the commit `head`, of the tags that fit `glob` if there is one.
    pub fn of(git: &Git, head: &str, repo: &Repo, glob: Option<&str>) -> Self {
        let mut tags = git.tags(glob.unwrap_or("*"));
        if tags.is_empty() {
            return Self::default();
        }
        let later = git.tags_where("--contains", head);
        tags.retain(|tag| tag.commit == head || !later.contains(&tag.name));
        // A shallow clone may have any few tags. Only among those that lead to its commit is none missing.
        let (merged, is_shallow) = (git.tags_where("--merged", head), git.is_shallow());
        tags.retain(|tag| !is_shallow || merged.contains(&tag.name));
        let library = repo.owner_and_name().1.to_lowercase();
        let is_own =
            |name: &str| is_general(name) || name == library || name.ends_with(&format!("-{library}"));
        let pre_releases = pre_releases(&tags, is_own);
        let mut by_name = by_series(tags, glob.is_some());

        let folders = if by_name.len() > 1 { folders(git, head) } else { BTreeMap::new() };
        let folder_of = |name: &str| {
            let short = name.strip_prefix(&format!("{library}-")).or(name.rsplit('/').next());
            let folder = folders.get(name).or_else(|| folders.get(short?));
            folder.filter(|_| name != library && !is_general(name))
        };
        let rank = |(name, releases): &(&String, &Vec<Release>)| (folder_of(name).is_none(), releases.len());
        let Some(largest) = by_name.iter().max_by_key(rank).map(|(name, _)| name.clone()) else {
            return Self::default();
        };

        let (mut own, mut others, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (name, releases) in std::mem::take(&mut by_name) {
            match folder_of(&name).filter(|_| name != largest) {
                Some(folder) => others.push((name, folder.clone(), releases)),
                None if is_own(&name) || name == largest || glob.is_some() => own.extend(releases),
                None => left_out.extend(releases.last().map(|release| release.tag.clone())),
            }
        }
        let own = in_order(own, git, &merged);
        // Those of later versions are not this branch's.
        let is_in_reach = |early: &Release| {
            merged.contains(&early.tag) || own.last().is_some_and(|last| early.version <= last.version)
        };
        let pre_releases = pre_releases.into_iter().filter(is_in_reach).collect();
        let mut series = Vec::new();
        for (name, folder, releases) in others {
            let releases = of_folder(&name, in_order(releases, git, &merged), &own);
            series.push(Series { folder: Some(folder), releases });
        }
        series.insert(0, Series { folder: None, releases: own });
        Self { series, left_out, pre_releases, is_shallow }
    }

    /// Gives the bare numbers in the `history` of an error in `path` the name of its folder's series: `0.2.0` becomes
    /// `python-0.2.0`. A number that the library's own series has too may mean that, and stays.
    pub fn add_series_name(&self, path: &str, history: &mut History) {
        let series @ 1.. = self.series_of(path) else { return };
        let History { since, removed_in, at_least_since, at_least_until, former_messages, .. } = history;
        let formers = former_messages.iter_mut().map(|former| &mut former.until);
        for name in [since, removed_in, at_least_since, at_least_until].into_iter().chain(formers).flatten() {
            let mut releases = self.series[series].releases.iter();
            let release =
                releases.find(|it| it.name.rsplit_once('-').is_some_and(|(_, number)| number == name));
            if let Some(release) = release.filter(|_| index_of(&self.series[0].releases, name).is_none()) {
                name.clone_from(&release.name);
            }
        }
    }

    /// The index of the series that counts for the file at `path`.
    pub fn series_of(&self, path: &str) -> usize {
        let depth = |(index, series): (usize, &Series)| {
            let folder = series.folder.as_ref()?;
            path.strip_prefix(folder)?.starts_with('/').then_some((folder.len(), index))
        };
        self.series.iter().enumerate().filter_map(depth).max().map_or(0, |(_, index)| index)
    }
}

fn pre_releases(tags: &[Tag], is_own: impl Fn(&str) -> bool) -> Vec<Release> {
    let release = |tag: &Tag| {
        let TagName { kind, series, version, release: name } = TagName::parse(&tag.name);
        let release =
            Release { name, tag: tag.name.clone(), commit: tag.commit.clone(), time: tag.time, version };
        (kind == Kind::PreRelease && is_own(&series)).then_some(release)
    };
    let mut releases: Vec<_> = tags.iter().filter_map(release).collect();
    releases.sort_by(|one, other| (&one.version, one.time).cmp(&(&other.version, other.time)));
    releases
}

/// Leaves out pre-releases and tags without a version, unless they were asked for and there are no others.
fn by_series(tags: Vec<Tag>, are_chosen: bool) -> BTreeMap<String, Vec<Release>> {
    let mut tags: Vec<_> = tags.into_iter().map(|tag| (TagName::parse(&tag.name), tag)).collect();
    let best = tags.iter().map(|(name, _)| name.kind).min();
    tags.retain(|(name, _)| Some(name.kind) == best && (are_chosen || name.kind.is_release()));
    let mut by_name: BTreeMap<String, Vec<Release>> = BTreeMap::new();
    for (TagName { series, version, release, .. }, Tag { name: tag, commit, time }) in tags {
        by_name.entry(series).or_default().push(Release { name: release, tag, commit, time, version });
    }
    by_name
}

fn is_general(series: &str) -> bool {
    series.split(['-', '_', '/']).all(|word| word.is_empty() || GENERAL_WORDS.contains(&word))
}

/// The upper folders of `commit`, by their paths and names in lower case. Of two with one name, the higher.
fn folders(git: &Git, commit: &str) -> BTreeMap<String, String> {
    let files = git.tree(commit, &[]).unwrap_or_default();
    let upper = files.iter().flat_map(|file| {
        file.path
            .match_indices('/')
            .take(MAX_FOLDER_DEPTH)
            .enumerate()
            .map(|(depth, (end, _))| (depth, &file.path[..end]))
    });
    let mut folders = BTreeMap::new();
    for (_, path) in upper.collect::<BTreeSet<_>>() {
        for name in [path, path.rsplit('/').next().unwrap_or(path)] {
            folders.entry(name.to_lowercase()).or_insert_with(|| path.to_owned());
        }
    }
    folders
}

/// Sorts `releases` by version. On a maintenance branch, those of later versions are left out: they are
/// higher than the nearest tag, and do not descend from it.
fn in_order(mut releases: Vec<Release>, git: &Git, merged: &BTreeSet<String>) -> Vec<Release> {
    releases.sort_by(|one, other| {
        (&one.version, one.time, &one.tag).cmp(&(&other.version, other.time, &other.tag))
    });
    releases.dedup_by(|one, other| one.name == other.name);
    if let Some(nearest) = releases.iter().rposition(|release| merged.contains(&release.tag))
        && nearest + 1 < releases.len()
    {
        let descendants = git.tags_where("--contains", &releases[nearest].commit);
        let higher = releases.split_off(nearest + 1);
        releases.extend(higher.into_iter().filter(|release| descendants.contains(&release.tag)));
    }
    releases
}

/// The releases of a folder's series. They carry its name, which tells them from the library's `own`.
/// Where the two share numbers and the folder has since gone over to the library's, those releases follow.
fn of_folder(name: &str, mut releases: Vec<Release>, own: &[Release]) -> Vec<Release> {
    let shares_numbers = releases.iter().any(|release| own.iter().any(|other| other.name == release.name));
    let name = name.rsplit('/').next().unwrap_or(name);
    releases.iter_mut().for_each(|release| release.name = format!("{name}-{}", release.name));
    if let Some(last) = releases.last().cloned().filter(|_| shares_numbers) {
        let follows = |other: &&Release| other.time > last.time && other.version > last.version;
        releases.extend(own.iter().filter(follows).cloned());
    }
    releases
}
