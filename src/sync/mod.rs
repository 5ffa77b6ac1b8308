//! Keeps the records that a library has true to its code, once `matching` has found each of them there.
//!
//! `plan` decides which records change, `fields` and `release_names` say how, and `report` tells of it.

mod fields;
mod plan;
mod release_names;
pub mod report;

pub use plan::{Change, Options, Plan};
