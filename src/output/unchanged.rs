//! Confirms, without a survey of the folder, that the last build's files are still right.
//!
//! The survey makes sure that no symlink or user's file stands where the site's files belong. It looks up each file
//! once more than comparing does, and a build that writes nothing has no need of it. Only Linux can open a path
//! and refuse every symlink on it in one step, so other systems always survey.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::compare::length_if_same;
use super::folder::Folder;
use super::task;
use super::totals::{Totals, Written};
use crate::diagnostic::Failure;
use crate::render::{Batch, Site};

/// A file differs or cannot be rendered. Writing the site will mend or report that.
struct NotConfirmed;

impl From<Failure> for NotConfirmed {
    fn from(_: Failure) -> Self {
        Self
    }
}

/// For each task, its totals if all its files are right. No task starts once one has found a difference.
pub fn tasks(
    site: &Site,
    folder: &Folder,
    tasks: &[&[Batch]],
    progress: &ProgressBar,
) -> Vec<Option<Totals>> {
    // The old page of a broken record is kept unread, so only the survey can vouch for it.
    let can_confirm = site.collection.left_out.broken == 0 && folder.lists_the_planned_files();
    let open = can_confirm.then(|| opener(folder)).flatten();
    let is_changed = AtomicBool::new(false);
    let confirm = |batches: &&[Batch]| {
        let open = open.as_ref().filter(|_| !is_changed.load(Ordering::Relaxed))?;
        let totals = task::run(site, folder, batches, |path, content| {
            let bytes = open(path).and_then(|file| length_if_same(&file, content)).ok_or(NotConfirmed)?;
            Ok(Written { bytes, changed: false })
        });
        match totals {
            Ok(_) => progress.inc(batches.len() as u64),
            Err(NotConfirmed) => is_changed.store(true, Ordering::Relaxed),
        }
        totals.ok()
    };
    tasks.par_iter().with_max_len(1).map(confirm).collect()
}

/// Opens the folder's files for reading, unless there is a symlink on the way.
#[cfg(target_os = "linux")]
fn opener(folder: &Folder) -> Option<impl Fn(&str) -> Option<std::fs::File> + Sync> {
    use rustix::fs::{Mode, OFlags, ResolveFlags, openat2};

    let root = std::fs::File::open(&folder.path).ok()?;
    // A named pipe must not block, and reading must not make the disk store a new access time for each file.
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK | OFlags::NOATIME;
    Some(move |path: &str| {
        openat2(&root, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS).ok().map(Into::into)
    })
}

#[cfg(not(target_os = "linux"))]
fn opener(_: &Folder) -> Option<fn(&str) -> Option<std::fs::File>> {
    None
}
