//! Turns a loaded site into the content of its files. Nothing here writes to disk.
//!
//! 1. [`Site::load`] reads and checks all input.
//! 2. [`Batch::all`] lists what the site consists of. Each batch gives a few [`Artifact`]s.
//! 3. An artifact renders when it is asked to. For a page, its module in `pages` builds a view of plain
//!    data, and a template prints that with the phrases of `strings`.
//!
//! No artifact depends on another, so `output` renders them on all threads and `serve` one at a time.

mod artifact;
mod assets;
mod batches;
mod custom;
mod highlight;
mod html;
mod pages;
mod prose;
mod search_index;
mod site;
mod strings;

pub use artifact::{Artifact, Content, Group, Role};
pub use batches::Batch;
pub use prose::as_comment;
pub use site::Site;
pub use strings::Strings;
