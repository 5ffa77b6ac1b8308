//! What a build wrote, for its summary and for the limits of a host.

use std::collections::BTreeMap;

use super::folder::Written;
use crate::config::OptionalOutput;
use crate::config::host::Size;
use crate::render::{Artifact, Group, Role};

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
}
