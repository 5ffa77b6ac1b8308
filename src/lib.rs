//! errbook turns records of the errors that a library can raise into a static reference site.
//!
//! The command line is the interface, so the crate exports only [`run`].
//! `docs/architecture.md` shows how the modules fit together.

mod cli;
mod collection;
mod config;
mod console;
mod diagnostic;
#[cfg(feature = "scan-core")]
mod explain;
mod formats;
mod fs;
#[cfg(feature = "scan-core")]
mod history;
mod init;
mod markdown;
#[cfg(feature = "scan-core")]
mod matching;
#[cfg(feature = "scan-core")]
mod mentions;
mod model;
#[cfg(feature = "scan-core")]
mod new_records;
mod output;
mod records;
#[cfg(feature = "scan-core")]
mod releases;
mod render;
mod repo;
mod route;
#[cfg(feature = "scan-core")]
mod scan;
mod search;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "scan-core")]
mod sync;
mod text;

pub use cli::run;
