//! The only code that writes the site.
//!
//! 1. List the path of every artifact.
//! 2. Compare the paths with the output folder (`plan`), and refuse before anything is touched.
//! 3. Render the artifacts on all threads (`task`), and write them (`writer`).
//! 4. Remove the files that the site no longer has.

mod compare;
mod file_list;
mod folder;
mod plan;
mod planned;
mod problem;
mod task;
mod timings;
mod totals;
mod walk;
mod writer;

use folder::Folder;
use planned::Planned;
pub use problem::OutputProblem;
use rayon::prelude::*;
pub use timings::Timings;
pub use totals::Totals;
use writer::Writer;

use crate::console::Console;
use crate::diagnostic::Failure;
use crate::render::{Batch, Group, Site};

/// A smaller site is done before a progress bar could be read.
const MIN_BATCHES_FOR_BAR: usize = 3000;

pub fn write_site(site: &Site, console: Console, timings: &mut Timings) -> Result<Totals, Failure> {
    site.search_index();
    timings.end("index for search");

    let batches = Batch::all(site);
    let lists = file_lists(site, &batches);
    let planned = Planned::new(lists.iter().flat_map(|list| list.lines()).collect())?;
    let folders = planned.folder_count();
    let on_wait = || console.note("waiting for another build of the same folder");
    let folder = Folder::lock(&site.settings.output_dir, &site.settings.inputs(), on_wait)?;
    let writer = Writer::prepare(&folder, planned)?;
    drop(lists);
    timings.end("survey the output folder");

    let progress = console.progress("Building", batches.len(), MIN_BATCHES_FOR_BAR);
    let write = |batches: &[Batch]| {
        task::run(site, &folder, &writer, batches).inspect(|_| progress.inc(batches.len() as u64))
    };
    // Threads start far apart in the list, so they seldom wait for the same folder.
    let written = batches.par_chunks(task::BATCHES).with_max_len(1).map(write);
    let mut totals = written.try_reduce(Totals::default, |all, next| Ok(all.merged(next)))?;
    progress.finish_and_clear();
    timings.end("render and write");

    totals.size.folders = folders as u64;
    totals.removed = writer.remove_stale(|path| may_serve_a_broken_record(site, path))?;
    timings.end("remove stale files");
    Ok(totals)
}

/// The paths of the site's files, one a line. A string for each would leave the heap in pieces when it is freed, and
/// that slows the rendering.
fn file_lists(site: &Site, batches: &[Batch]) -> Vec<String> {
    let add = |mut list: String, batch: &Batch| {
        batch.artifacts(site).iter().for_each(|artifact| list.extend([&artifact.route.file(), "\n"]));
        list
    };
    batches.par_iter().fold(String::new, add).collect()
}

/// A broken record is not a removed one, so its old files stay, and so does whatever they may link to.
fn may_serve_a_broken_record(site: &Site, path: &str) -> bool {
    let (left_out, group) = (&site.collection.left_out, Group::of_old_file(path));
    left_out.broken > 0
        && site.has_group(group)
        && group != Group::Search
        && !left_out.unpublished.has_file(path)
}
