//! A library's repository: running git in it, reading its address, and linking to its pages on a forge.

#[cfg(feature = "scan-core")]
pub mod checkout;
pub mod forge;
pub mod git;
pub mod issues;
#[cfg(feature = "scan-core")]
pub mod objects;
pub mod remote;
pub mod tracker;
pub mod url;
