//! What a build wrote, for its summary and for the limits of a host.

use std::collections::BTreeMap;

use crate::config::OptionalOutput;
use crate::config::host::Size;
use crate::render::{Artifact, Group, Role};

/// One file of the site, as it now lies in the folder.
pub struct Written {
    pub bytes: u64,
    pub changed: bool,
}

#[derive(Default)]
pub struct Totals {
    pub size: Size,
    /// HTML files that are not redirects.
    pub pages: usize,
    pub changed: usize,
    pub removed: usize,
    /// What turning each of these off would save.
    pub optional: BTreeMap<OptionalOutput, Size>,
}

impl Totals {
    pub(super) fn add(&mut self, artifact: &Artifact, written: &Written) {
        self.size.add_file(written.bytes);
        if let Group::Optional(output) = artifact.group {
            self.optional.entry(output).or_default().add_file(written.bytes);
        }
        self.pages += usize::from(artifact.role != Role::Other);
        self.changed += usize::from(written.changed);
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.size.add(other.size);
        for (output, size) in other.optional {
            self.optional.entry(output).or_default().add(size);
        }
        self.pages += other.pages;
        self.changed += other.changed;
        self
    }
}
