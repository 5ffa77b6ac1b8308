//! Finds the errors that a library's code raises. Nothing here writes a file.
//!
//! 1. `checkout` lists the library's own files, without those that `skip` rules out.
//! 2. `throw_site` parses each file, and runs its language's query from `languages`.
//! 3. `expression` reads the message that each match builds.
//!
//! `plain` reads a message without a grammar, on a line that a person or a record points at.

mod checkout;
pub mod comments;
pub mod escape;
mod expression;
mod languages;
mod member;
pub mod message_text;
mod pattern;
pub mod plain;
mod problem;
pub mod skip;
pub mod source;
pub mod throw_site;

pub use checkout::Checkout;
pub use problem::ScanProblem;
