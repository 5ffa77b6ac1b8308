//! One thread's turn at rendering and writing: a run of neighbouring batches.
//!
//! Like work is done together. Files of one group are rendered in a row, and many are then written in a row. A thread
//! that goes from page to JSON to kernel and back for each error takes a fifth longer.

use std::cmp::Reverse;

use super::folder::{Output, Written};
use super::may_serve_a_broken_record;
use crate::catalog;
use crate::diagnostic::Failure;
use crate::render::{Artifact, Batch, Content, Role, Site};
use crate::sort::Sort;

/// Neighbouring pages also quote the same source, which the highlighter caches within a thread.
pub const BATCHES: usize = 64;
/// Rendered files are written once they take this much memory.
const MAX_HELD_BYTES: usize = 1 << 20;

pub fn run(
    site: &Site,
    output: &Output,
    batches: &[Batch],
    on_written: impl Fn(&Artifact, &Written),
) -> Result<(), Failure> {
    let mut artifacts: Vec<Artifact> = batches.iter().flat_map(|batch| batch.artifacts(site)).collect();
    // Pages come last, when their records have all been read for the lighter files.
    artifacts.order_by_key(|artifact| Reverse(artifact.group));
    let write = |(artifact, content): (Artifact, Content)| {
        output.write(&artifact.route.file(), &content).map(|written| on_written(&artifact, &written))
    };
    let (mut held, mut held_bytes) = (Vec::new(), 0);
    for artifact in artifacts {
        if let Some(kept) = kept_page(site, output, &artifact) {
            on_written(&artifact, &kept);
            continue;
        }
        let content = artifact.render().map_err(catalog::spool_failure)?;
        held_bytes += content.bytes_in_memory();
        held.push((artifact, content));
        if held_bytes >= MAX_HELD_BYTES {
            held.drain(..).try_for_each(write)?;
            held_bytes = 0;
        }
    }
    held.into_iter().try_for_each(write)
}

/// A pinned error that seems gone may only have a broken record. Then its old page stays.
fn kept_page(site: &Site, output: &Output, artifact: &Artifact) -> Option<Written> {
    let path = (artifact.role == Role::MissingErrorPage).then(|| artifact.route.file())?;
    may_serve_a_broken_record(site, &path).then(|| output.existing(&path))?
}
