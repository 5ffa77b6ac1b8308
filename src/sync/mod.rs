//! Keeps a library's records true to its code.
//!
//! 1. `existing` reads the records that the library has.
//! 2. `code_errors` gathers the throw sites that `scan` read into errors, and `locate` finds each record there.
//! 3. `new_records` writes a record for each error that has none, with its `module_tags`, and `starter_families`
//!    copies the articles that those would join.
//! 4. `update` decides which records change, `fields` and `release_names` say how, and `report` tells of it.
//!
//! `releases` reads the tags, and `history` the errors of each release.
//! Nothing here writes to the checkout, and record files are written only through
//! `records::write`.

mod code_errors;
mod existing;
mod fields;
pub mod history;
mod locate;
mod module_tags;
pub mod new_records;
pub mod release_names;
mod releases;
pub mod report;
pub mod starter_families;
mod update;

pub use code_errors::ErrorKey;
pub use existing::Existing;
pub use locate::match_records;
pub use new_records::NewRecord;
pub use update::{Change, Options, Plan};
