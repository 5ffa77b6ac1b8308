//! The only code that knows the formats of the user's files: records, articles and `links.tsv`.

pub mod catalogue;
pub mod links;
pub mod read;
mod schema;
#[cfg(feature = "scan-core")]
pub mod write;

pub use schema::schema;
