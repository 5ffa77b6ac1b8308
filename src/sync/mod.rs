//! Keeps a library's records true to its code.
//!
//! 1. `existing` reads the records that the library has.
//! 2. `locate` finds each of them in the code that `scan` read.
//! 3. `new_records` writes a record for each throw site that has none.
//! 4. `update` changes the records whose errors moved or were reworded, and `report` says which.
//!
//! Nothing here writes to the checkout, and record files are written only through `records::write`.

mod existing;
mod locate;
mod new_records;
pub mod report;
mod update;

pub use existing::Existing;
pub use locate::match_records;
pub use new_records::NewRecords;
pub use update::{Change, Plan};
