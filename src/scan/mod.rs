//! Finds the errors that a library's code raises. Nothing here writes a file.
//!
//! 1. `listing` gives the library's own files in a `checkout`, as `selection`, `skip` and `layout` choose them.
//! 2. `extract` reads each file by itself into an `outline`, with its language's query from `languages`.
//!    `facts` adds what the code says about each place: its function, its condition.
//! 3. `resolve` reads all the outlines together, and gives the throw sites. `project` runs these two steps.
//!
//! `run` does it all, and gives a [`Scan`].
//! `plain` reads a message without a grammar, on a line that a person or a record points at.

mod checkout;
pub mod comments;
pub mod extract;
mod facts;
mod languages;
pub mod layout;
mod listing;
pub mod message_text;
mod names;
pub mod outline;
pub mod plain;
mod problem;
pub mod project;
pub mod report;
pub mod resolve;
mod run;
pub mod selection;
pub mod skip;
pub mod source;
mod text_kind;
pub mod throw_site;
mod translation;

pub use checkout::Checkout;
pub use facts::FunctionSpan;
pub use facts::doc_summary;
pub use listing::Listing;
pub use problem::ScanProblem;
pub use run::{Scan, ScanOptions};
pub use text_kind::reports_failure;
