//! Keeps the records that a library has true to its code, once `matching` has found each of them there.
//!
//! `edits` finds what people changed in them, by comparing with the code `before`.
//! `plan` decides which records change, `fields` and `release_names` say how, and `report` tells of it.
//! `upkeep` narrows a plan for `errbook update`, and mends the links to `stray_commits`.

mod before;
mod edits;
mod excerpt_edits;
mod fields;
mod mentions;
mod other_places;
mod past_code;
mod plan;
mod release_names;
pub mod report;
mod stray_commits;
mod upkeep;

pub use edits::Edits;
pub use plan::{Change, Options, Plan, RecordChange};
pub use stray_commits::StrayCommits;
pub use upkeep::part_unexplained;
