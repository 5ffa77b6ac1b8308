//! One thread's turn at rendering and writing: a run of neighbouring batches.
//!
//! Like work is done together. Files of one group are rendered in a row, and many are then written in a row. A thread
//! that goes from page to JSON to kernel and back for each error takes a fifth longer.

use std::cmp::Reverse;

use super::folder::Folder;
use super::may_serve_a_broken_record;
use super::totals::{Totals, Written};
use super::writer::Writer;
use crate::collection;
use crate::diagnostic::Failure;
use crate::render::{Artifact, Batch, Content, Role, Site};

/// Neighbouring pages also quote the same source, which the highlighter caches within a thread.
pub const BATCHES: usize = 64;
/// Rendered files are written once they take this much memory.
const MAX_HELD_BYTES: usize = 512 << 10;

pub fn run(site: &Site, folder: &Folder, writer: &Writer, batches: &[Batch]) -> Result<Totals, Failure> {
    let mut artifacts: Vec<Artifact> = batches.iter().flat_map(|batch| batch.artifacts(site)).collect();
    // Pages come last, when their records have all been read for the lighter files.
    artifacts.sort_by_key(|artifact| Reverse(artifact.group));
    let write_all = |held: &mut Vec<(Artifact, Content)>, totals: &mut Totals| {
        held.drain(..).try_for_each(|(artifact, content)| {
            writer.write(&artifact.route.file(), &content).map(|written| totals.add(&artifact, &written))
        })
    };
    let mut totals = Totals::default();
    let (mut held, mut held_bytes) = (Vec::new(), 0);
    for artifact in artifacts {
        if let Some(kept) = kept_page(site, folder, &artifact) {
            totals.add(&artifact, &kept);
            continue;
        }
        let content = artifact.render().map_err(collection::spool_failure)?;
        held_bytes += content.bytes_in_memory();
        held.push((artifact, content));
        if held_bytes >= MAX_HELD_BYTES {
            write_all(&mut held, &mut totals)?;
            held_bytes = 0;
        }
    }
    write_all(&mut held, &mut totals).map(|()| totals)
}

/// A pinned error that seems gone may only have a broken record. Then its old page stays.
fn kept_page(site: &Site, folder: &Folder, artifact: &Artifact) -> Option<Written> {
    let path = (artifact.role == Role::MissingErrorPage).then(|| artifact.route.file())?;
    may_serve_a_broken_record(site, &path).then(|| folder.existing(&path))?
}
